"""Adding, skipping and counting turns, and ending the game."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.selectors import YOU, in_turn_order
from apnap.engine.rules.losing import eliminate, win, would_lose
from apnap.engine.state.context import Context
from apnap.engine.state.flags import BY_EFFECT
from apnap.engine.state.state import State
from apnap.engine.state.words import ONE, Amount, Effect, Selector

_MOST_EXTRA_TURNS: Final = 10_000  # far beyond any limit on a game's turns


@dataclass(eq=False)
class TakeExtraTurns(Effect):
    """Each of some players takes `count` extra turns after this one (CR 500.7)."""

    count: Amount = ONE
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        count = min(self.count.value(state, ctx), _MOST_EXTRA_TURNS)
        for player in in_turn_order(state, self.player.players(state, ctx)):
            state.set_extra_turns(state.extra_turns() + tuple([player] * count))


@dataclass(eq=False)
class SkipTurns(Effect):
    """Each of some players skips their next `count` turns (CR 500.11, 614.10)."""

    count: Amount = ONE
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        count = max(self.count.value(state, ctx), 0)
        for player in self.player.players(state, ctx):
            state.set_turns_to_skip(player, state.turns_to_skip(player) + count)


@dataclass(eq=False)
class WinGame(Effect):
    """A player wins the game (CR 104.2b)."""

    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            win(state, player)


@dataclass(eq=False)
class LoseGame(Effect):
    """Some players lose the game, all at once (CR 104.3e)."""

    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        losers = [each for each in self.player.players(state, ctx) if would_lose(state, each)]
        if losers:
            eliminate(state, losers, BY_EFFECT)


@dataclass(eq=False)
class TurnNumber(Amount):
    """Which turn of the game it is, counting every player's (CR 500.1)."""

    def value(self, state: State, ctx: Context) -> i64:
        return state.turn()
