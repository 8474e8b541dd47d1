"""Tries a deck on some shuffles: has each a line that meets the properties, and is it found?"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from apnap.agents.match import derived_seed
from apnap.api.deck import Deck
from apnap.api.origins import number_within, one_of
from apnap.core.errors import InvalidInput
from apnap.core.garbage import no_collections
from apnap.engine.state.state import State
from apnap.goldfish.deaths import Death, death_of
from apnap.goldfish.properties import Property, require_valid
from apnap.goldfish.quests import Quests, window_of
from apnap.goldfish.search.chronicle import PLAYER
from apnap.goldfish.search.pilot import Pilot
from apnap.goldfish.search.tree import Quest, Search
from apnap.goldfish.search.watch import STEPS_A_TURN
from apnap.goldfish.table import Start, Table

MODES = ("best-first", "exhaustive")
MOST_PROPERTIES = 16
MOST_NODES = 100_000_000
MOST_WORLDS = 1000
BATCH = 50  # games that share their nodes
NODES_A_GAME = 300  # on average, unless a budget is given
_FEW_GAMES = 5  # that are left, for which a batch has its nodes once more
_FIRST_LOOK = 100  # nodes, before the rest are shared out
_SIDE_LOOK = 200  # for an earlier turn, or for one property alone
_PILOTS_LOOK = 60  # in each of its worlds, or else this fraction of the nodes for a game
_PILOTS_SHARE = 50
_EARLIER_SHARE = 10


@dataclass(frozen=True)
class Effort:
    """With no `nodes` for each game, a batch has NODES_A_GAME for each, and shares them out.

    The pilot imagines `worlds` shuffles. With none, it does not play, and nor does it in a game
    with no known line.
    """

    mode: str = "best-first"
    nodes: int | None = None
    instant_speed: bool = False
    worlds: int = 6

    def __post_init__(self) -> None:
        one_of(self.mode, "the mode", MODES)
        number_within(1 if self.nodes is None else self.nodes, "nodes", 1, MOST_NODES)
        number_within(self.worlds, "worlds", 0, MOST_WORLDS)


@dataclass
class Trial:
    """One shuffle. Where it says whether there is a line, None means that the nodes ran out.

    `line` is a winning one, as indexes of options, and `turn` the earliest by which one was found
    to end. `alone` says it for each property by itself. `death` is that of the line that got the
    furthest. `errors` are what the conditions raised, each with its property's index.
    """

    seed: int
    possible: bool | None = None
    turn: int | None = None
    line: list[int] = field(default_factory=list)
    pilots_turn: int | None = None
    alone: list[bool | None] = field(default_factory=list)
    death: Death | None = None
    errors: set[tuple[int, str]] = field(default_factory=set)
    nodes: int = 0

    @property
    def achieved(self) -> bool:
        """Whether the pilot met the properties."""
        return self.pilots_turn is not None


_Searches = list[tuple[Trial, Search]]


class Tester:
    """Raises at once for a property with no valid code, and for a card that is not modelled."""

    def __init__(
        self, deck: Deck, properties: Sequence[Property], start: Start, effort: Effort
    ) -> None:
        if not 1 <= len(properties) <= MOST_PROPERTIES:
            raise InvalidInput(
                f"a run takes 1 to {MOST_PROPERTIES} properties, not {len(properties)}"
            )
        require_valid(properties)
        self.table = Table(deck, start)
        self._properties = properties
        self._effort = effort
        is_pruned = effort.mode == "best-first"
        self._quests = Quests(self.table, properties, is_pruned, effort.instant_speed)
        self._quest = self._quests.quest()
        self._first_turn = max(window_of(each.deadline)[0] for each in properties) // STEPS_A_TURN

    def game(self, seed: int) -> State:
        """A shuffle, at the choice with which its lines begin."""
        return self.table.game(seed, self._quest.watch)

    def take(self, state: State, index: int) -> None:
        """Go one step down a line."""
        self._quest.watch.take(state, index)

    def search(self, seed: int, most_kept: int = 0) -> Search:
        """It has yet to be run."""
        return Search(self._quest, self.game(seed), most_kept)

    def pilot(self, seed: int) -> Pilot:
        budget = max(_PILOTS_LOOK, (self._effort.nodes or 0) // _PILOTS_SHARE)
        worlds = self._effort.worlds
        return Pilot(self._quest, derived_seed(seed, PLAYER), worlds, (worlds + 1) // 2, budget)

    def trials(self, seeds: Sequence[int]) -> list[Trial]:
        """One batch. Its results depend on nothing but its seeds."""
        with no_collections():
            return self._trials(seeds)

    def _trials(self, seeds: Sequence[int]) -> list[Trial]:
        trials = [Trial(seed) for seed in seeds]
        fixed = self._effort.nodes
        unsettled = []
        for trial in trials:
            self._quests.errors = trial.errors
            search = self.search(trial.seed)
            self._go_on(trial, search, fixed or _FIRST_LOOK)
            if trial.possible is None and fixed is None:
                unsettled.append((trial, search))
        spare = NODES_A_GAME * len(trials)
        unsettled = self._share_out(unsettled, spare - sum(trial.nodes for trial in trials))
        if len(unsettled) <= _FEW_GAMES:  # Among more, it would be spread too thin to settle many.
            self._share_out(unsettled, spare)
        for trial in trials:
            self._quests.errors = trial.errors
            if trial.possible and self._effort.worlds:
                self._let_pilot_play(trial)
            self._look_earlier(trial)
            trial.alone = [self._alone(trial, index) for index in range(len(self._properties))]
        return trials

    def _let_pilot_play(self, trial: Trial) -> None:
        state, pilot = self.game(trial.seed), self.pilot(trial.seed)
        if pilot.play(state):
            trial.pilots_turn = state.turns_taken(PLAYER)
            if trial.turn is None or trial.pilots_turn < trial.turn:
                trial.turn, trial.line = trial.pilots_turn, pilot.line

    def _go_on(self, trial: Trial, search: Search, budget: int) -> None:
        self._quests.errors = trial.errors
        search.run(budget)
        trial.nodes = search.count
        if search.winner is not None:
            trial.possible, trial.turn, trial.line = True, search.winner.turn, search.winner.line()
        elif search.is_over():
            trial.possible = False
            trial.death = None if search.furthest is None else death_of(search.furthest)

    def _share_out(self, unsettled: _Searches, spare: int) -> _Searches:
        """In equal parts, and again whatever the searches that end leave over. Gives the rest."""
        while unsettled and spare >= len(unsettled):
            part = spare // len(unsettled)
            for trial, search in unsettled:
                spare += search.count
                self._go_on(trial, search, search.count + part)
                spare -= search.count
            unsettled = [each for each in unsettled if each[0].possible is None]
        return unsettled

    def _look_earlier(self, trial: Trial) -> None:
        while trial.turn is not None and trial.turn > max(self._first_turn, 1):
            quest = self._quests.quest(by_turn=trial.turn - 1)
            winner = self._side_search(quest, trial, _EARLIER_SHARE).winner
            if winner is None:
                return
            trial.turn, trial.line = winner.turn, winner.line()

    def _alone(self, trial: Trial, index: int) -> bool | None:
        if trial.possible or len(self._properties) == 1:
            return trial.possible
        search = self._side_search(self._quests.quest(only=index), trial)
        return search.winner is not None if search.is_over() else None

    def _side_search(self, quest: Quest, trial: Trial, share: int = 1) -> Search:
        search = Search(quest, self.table.game(trial.seed, quest.watch))
        search.run(max(_SIDE_LOOK, (self._effort.nodes or 0) // share))
        return search
