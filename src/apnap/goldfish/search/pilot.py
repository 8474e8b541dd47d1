"""A player who plays for the properties without knowing the order of the library.

It deals the unseen cards in several ways, searches each of those worlds, and takes the option that
wins in the most. It keeps its worlds and their lines until it learns something.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.core.rng import Random
from apnap.engine.rules import loop
from apnap.engine.state.state import State
from apnap.engine.state.terms import LIBRARY
from apnap.goldfish.search.chronicle import PLAYER
from apnap.goldfish.search.tree import Quest, Search

MOST_MOVES: Final = 1000
_LAST_TRY: Final = 4  # times the budget
_SEEDS: Final = 1 << 30


@final
class _World:
    """`line` is a way to win from `state`, its first move last."""

    def __init__(self, state: State, line: list[int]) -> None:
        self.state = state
        self.line = line


@final
class _Attempt:
    def __init__(self, state: State, search: Search) -> None:
        self.state = state
        self.search = search


@final
class Pilot:
    """Each search has `budget` nodes. A `quorum` of wins that begin alike settles a move."""

    def __init__(self, quest: Quest, seed: int, world_count: i64, quorum: i64, budget: i64) -> None:
        self._quorum = quorum
        self.line: list[int] = []
        self._quest = quest
        self._random = Random(seed)
        self._world_count = world_count
        self._budget = budget
        self._worlds: list[_World] = []
        self._knowledge: i64 = -1
        self._turn: i64 = -1
        self._nodes_left: i64 = 0  # in this turn, before it makes do with fewer worlds

    def play(self, state: State) -> bool:
        """Says whether it met every property. The game stops early once it cannot."""
        quest = self._quest
        while state.choice is not None and not quest.watch.is_decided(state):
            outlook = quest.outlook(state)
            if len(self.line) == MOST_MOVES or (outlook and outlook.first_hopeless()):
                break
            quest.watch.take(state, self.move(state))
        return quest.watch.has_won(state)

    def move(self, state: State) -> i64:
        """The option that it takes, which the caller must then take."""
        if self._knowledge != _knowledge_of(state) or not self._catch_up(state):
            self._knowledge = _knowledge_of(state)
            self._imagine(state)
        best: i64 = self._quest.options(state)[-1]
        firsts: list[int] = [world.line[-1] for world in self._worlds]
        if firsts.count(best) < len(firsts):
            best = self._best_of(state, firsts)
        self.line.append(best)
        return best

    def _catch_up(self, state: State) -> bool:
        """Make the last move in each world. Says whether all then ask what the game does."""
        for world in self._worlds:
            self._quest.watch.take(world.state, world.line.pop())
            if not world.line or not _asks_alike(world.state, state):
                return False
        return True

    def _imagine(self, state: State) -> None:
        self._worlds = []
        unfinished: list[_Attempt] = []
        is_first = state.turn() != self._turn
        self._turn = state.turn()
        if is_first:
            self._nodes_left = self._world_count * self._budget
        for _ in range(self._world_count if self._nodes_left > 0 else min(self._world_count, 2)):
            world = state.clone()
            self._quest.watch.join(world)
            loop.resample(world, PLAYER, self._random.below(_SEEDS))
            if not _asks_alike(world, state):
                continue
            search = self._search(world.clone())
            if search.winner is not None:
                self._worlds.append(_World(world, search.winner.line()[::-1]))
                if search.won is not None and _knowledge_of(search.won) == _knowledge_of(world):
                    self._worlds = self._worlds[-1:]  # It needs no luck, so it wins in them all.
                    return
                if len(self._worlds) == self._quorum and self._begin_alike():
                    return
            elif not search.is_over() and not search.root.is_unlikely:
                unfinished.append(_Attempt(world, search))
        if is_first and unfinished and not self._worlds:  # Any plan is better than none.
            search = unfinished[0].search
            search.run(self._budget * _LAST_TRY)
            if search.winner is not None:
                self._worlds.append(_World(unfinished[0].state, search.winner.line()[::-1]))

    def _begin_alike(self) -> bool:
        return all(world.line[-1] == self._worlds[0].line[-1] for world in self._worlds)

    def _best_of(self, state: State, firsts: list[int]) -> i64:
        """Of options that win in as many worlds, the one that looked better."""
        options = self._quest.options(state)
        best: list[_World] = []
        for option in reversed(options):
            if option in firsts or option == options[-1]:
                won = self._won_by(option, len(best))
                best = won if len(won) > len(best) else best
        self._worlds = best
        return best[0].line[-1]

    def _won_by(self, option: i64, to_beat: i64) -> list[_World]:
        """It gives up once it can no longer win in more worlds than `to_beat`."""
        won: list[_World] = []
        left = len(self._worlds)
        for world in self._worlds:
            if len(won) + left <= to_beat:
                break
            left -= 1
            if world.line[-1] == option:
                won.append(world)
                continue
            state = world.state.clone()
            self._quest.watch.take(state, option)
            winner = self._search(state).winner
            if winner is not None:
                won.append(_World(world.state, [*winner.line()[::-1], option]))
        return won

    def _search(self, state: State) -> Search:
        search = Search(self._quest, state)
        search.run(self._budget // 3 if search.root.is_unlikely else self._budget)
        self._nodes_left -= search.count
        return search


def _asks_alike(world: State, state: State) -> bool:
    imagined, real = world.choice, state.choice
    return imagined is not None and real is not None and imagined.values == real.values


def _knowledge_of(state: State) -> i64:
    """It changes when the player sees a card of their library, or chance has a say."""
    unseen: i64 = 0
    card = state.first(PLAYER, LIBRARY)
    while card:
        unseen += 0 if state.is_seen_by(card, PLAYER) else 1
        card = state.after(card)
    return state.random_draws() << 16 | unseen
