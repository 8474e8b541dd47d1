"""Rarer things that are done to a spell on the stack."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import SOURCE, YOU
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.moving import move_all, planned_move
from apnap.engine.rules.resolution import begin_countering, counter
from apnap.engine.state.context import EXILE_AFTER, IN_PLACE_OF_GRAVEYARD, Context
from apnap.engine.state.event import TO_BOTTOM
from apnap.engine.state.flags import ABILITY, COPY, RELAYER
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, LIBRARY, NOBODY, STACK, index_of
from apnap.engine.state.words import Amount, Effect, Selector


@dataclass(eq=False)
class ControlSpell(Effect):
    """A player gains control of spells (CR 110.2b, 112.2)."""

    what: Selector
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx)[:1]:
            for item in self.what.present_in(state, ctx, STACK):
                state.set_controller(item, player)
                ctx.acted_on(state.ref(item))
        state.add_chore(RELAYER)
        refresh(state)


@dataclass(eq=False)
class SetX(Effect):
    """The value of X becomes `amount` for some spells or abilities (CR 107.3)."""

    what: Selector
    amount: Amount

    def resolve(self, state: State, ctx: Context) -> None:
        for item in self.what.present_in(state, ctx, STACK):
            if (play := state.play(item)) is not None:
                changed = play.copy()
                changed.x = self.amount.value(state, ctx)
                state.set_play(item, changed)
        state.add_chore(RELAYER)
        refresh(state)


@dataclass(eq=False)
class CounterAndTake(Effect):
    """Counters spells, whose cards go to the `bottom` of a library or to your `battlefield`.

    That is in place of the graveyard (CR 614.1a, 701.6a).
    """

    what: Selector
    to: str

    def __post_init__(self) -> None:
        index_of(self.to, ("bottom", "battlefield"), "place for a countered card")

    def resolve(self, state: State, ctx: Context) -> None:
        for item in self.what.present_in(state, ctx, STACK):
            ref = state.ref(item)
            if state.has_flag(item, COPY | ABILITY):
                counter(state, item, ctx)
                continue
            if not begin_countering(state, item, ctx):
                continue
            move = planned_move(state, item, LIBRARY if self.to == "bottom" else BATTLEFIELD)
            if self.to == "bottom":
                move.flags |= TO_BOTTOM
            else:
                move.player = ctx.controller
            move_all(state, [move], ctx)
            ctx.acted_on(ref)


@dataclass(eq=False)
class ExileAfterward(Effect):
    """Spells are exiled if they would be put into a graveyard (CR 614.1a)."""

    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for spell in self.what.present_in(state, ctx, STACK):
            play = state.play(spell)
            if play is not None and not play.notes.number(EXILE_AFTER):
                # A spell that is being cast must stay the play that its caster is filling in.
                changed = play if state.ref(spell) in ctx.notes.refs_of("played") else play.copy()
                changed.notes = play.notes.with_number(EXILE_AFTER, IN_PLACE_OF_GRAVEYARD)
                state.set_play(spell, changed)


@dataclass(eq=False)
class KeepLastKnown(Effect):
    """The lasting effects of this resolving spell can copy it once it is gone (CR 702.50a)."""

    def resolve(self, state: State, ctx: Context) -> None:
        spell = state.find(ctx.source)
        if spell != NOBODY and state.zone(spell) == STACK:
            state.remember(spell)
