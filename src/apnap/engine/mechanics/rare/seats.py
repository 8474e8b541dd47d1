"""Players by where they sit (CR 101.4, 103.1)."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import YOU
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.words import Selector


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
class Neighbor(Selector):
    """The next player in turn order, who is to your left, or the one to your `right` (CR 103.1).

    It may be the neighbour `of` another player.
    """

    right: bool = False
    of: Selector = YOU

    def refs(self, state: State, ctx: Context) -> list[int]:
        found = []
        for player in self.of.refs(state, ctx):
            seats = [(player + step) % state.player_count for step in range(1, state.player_count)]
            others = [seat for seat in seats if seat in state.players()]
            found += others[-1:] if self.right else others[:1]
        return found


@dataclass(eq=False)
class StartingPlayer(Selector):
    """The player who takes the first turn (CR 103.1)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [state.starting_player()]
