"""Preparation cards (CR 722)."""

from dataclasses import dataclass

from apnap.engine.mechanics.rewrites import being_replaced
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules import faces
from apnap.engine.rules.layers import refresh
from apnap.engine.state.context import Context
from apnap.engine.state.event import ENTERS_PREPARED, MOVE
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD
from apnap.engine.state.words import Effect, Selector


@dataclass(eq=False)
class Prepare(Effect):
    """Permanents that have a prepare spell become prepared, or with `undo` not (CR 722.3)."""

    what: Selector = SOURCE
    undo: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present_in(state, ctx, BATTLEFIELD):
            (faces.unprepare if self.undo else faces.prepare)(state, card)
        refresh(state)


@dataclass(eq=False)
class EnterPrepared(Effect):
    """The permanent that is entering does so prepared (CR 722.3a)."""

    def resolve(self, state: State, ctx: Context) -> None:
        if (event := being_replaced(state, ctx, 1 << MOVE)) is not None:
            event.flags |= ENTERS_PREPARED
