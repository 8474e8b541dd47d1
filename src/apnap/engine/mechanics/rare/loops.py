"""Loops that few cards use."""

from dataclasses import dataclass
from itertools import cycle
from typing import Final

from apnap.engine.mechanics.damage import shares_in
from apnap.engine.mechanics.establishing import IT
from apnap.engine.mechanics.naming import resolve_naming
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import ask_yes_no
from apnap.engine.rules.triggering import EndlessLoop
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.words import Amount, Condition, Effect, Selector

MOST_ROUNDS: Final = 1_000


@dataclass(eq=False)
class RepeatWhile(Effect):
    """Follows an instruction, and again while the condition holds and, if `optional`, you wish.

    It is followed at `most` so often. One that never stops makes the game a draw (CR 104.4b).
    The `decider` is asked in your place.
    """

    effect: Effect
    condition: Condition | None = None
    optional: bool = False
    most: Amount | None = None
    decider: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        most = MOST_ROUNDS + 1 if self.most is None else self.most.value(state, ctx)
        for done in range(1, MOST_ROUNDS + 1):
            self.effect.resolve(state, ctx)
            if done >= most:
                return
            if self.condition is not None and not self.condition.holds(state, ctx):
                return
            deciders = self.decider.players(state, ctx)
            if self.optional and not any(
                ask_yes_no(state, ctx, each, "repeat") for each in deciders
            ):
                return
        if not self.optional:
            raise EndlessLoop


@dataclass(eq=False)
class ForEachShare(Effect):
    """Follows an instruction for each target in `slot`, as `it`, with its `share` noted.

    That is the part of a divided amount that was announced for it (CR 601.2d).
    """

    slot: int
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        for entity, share in shares_in(state, ctx, self.slot):
            ctx.notes = ctx.notes.with_number("share", share)
            resolve_naming(state, ctx, IT, [state.ref(entity)], self.effect)


@dataclass(eq=False)
class ShareOut(Effect):
    """Deals some objects evenly among players, and follows an instruction for each (CR 608.2f).

    The object is noted as `name`, and its player as `player_name`.
    """

    what: Selector
    among: Selector
    name: str
    player_name: str
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        players = self.among.players(state, ctx)
        for ref, player in zip(self.what.refs(state, ctx), cycle(players)):
            ctx.notes = ctx.notes.with_refs(self.player_name, (player,))
            resolve_naming(state, ctx, self.name, [ref], self.effect)
