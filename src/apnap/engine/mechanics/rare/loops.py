"""Loops that few cards use."""

from dataclasses import dataclass
from typing import Final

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
class StartingWithYou(Selector):
    """Some players in turn order, starting with you, or with the next `after` you (CR 101.4).

    With `backwards`, it goes on to the right.
    """

    of: Selector
    after: bool = False
    backwards: bool = False

    def refs(self, state: State, ctx: Context) -> list[int]:
        players = self.of.players(state, ctx)
        step = -1 if self.backwards else 1
        first = ctx.controller + step * self.after
        return sorted(players, key=lambda player: step * (player - first) % state.player_count)


@dataclass(eq=False)
class OnlyIf(Effect):
    """An instruction that can be chosen, and is followed, only on a condition (CR 608.2d)."""

    condition: Condition
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        if self.condition.holds(state, ctx):
            self.effect.resolve(state, ctx)

    def is_possible(self, state: State, ctx: Context) -> bool:
        return self.condition.holds(state, ctx)
