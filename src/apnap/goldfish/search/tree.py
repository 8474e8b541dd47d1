"""The search for a line that meets every property, in a game whose every card is known.

It dives along the options that look best, and leaves the others behind, each with a price for its
departures from that order. A position that does something new halves the price so far. The cheapest
is taken up next, and with nothing left there is no line.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state.choice import PASS
from apnap.engine.state.hashing import mix
from apnap.engine.state.key import position_key
from apnap.engine.state.state import State
from apnap.engine.state.terms import MAIN1, MAIN2, NOBODY, STACK, count_bits
from apnap.goldfish.search.chronicle import OPPONENT, PLAYER, latest
from apnap.goldfish.search.gains import Promises
from apnap.goldfish.search.needs import Need
from apnap.goldfish.search.novelty import Novelty
from apnap.goldfish.search.ordering import Taste
from apnap.goldfish.search.outlook import Outlook
from apnap.goldfish.search.peace import AFTERMATH, ATTACKS, TIMING
from apnap.goldfish.search.watch import Watch

# What has become of a node.
OPEN: Final = 0
WON: Final = 1
MISSED: Final = 2  # a property's last chance has passed
HOPELESS: Final = 3  # what a property needs is out of reach
REPEATED: Final = 4  # another line came to the same position with the same past
ENDED: Final = 5  # the game is over
FATES: Final[tuple[str, ...]] = ("open", "won", "missed", "hopeless", "repeated", "ended")

_LONGEST_DIVE: Final = 100  # so that an endless loop of moves cannot take the whole budget
# What a departure counts for.
_DECISION: Final = 2
_DETAIL: Final = 5
_UNLIKELY: Final = 3
_DETAILS: Final = frozenset(
    {"pay_with", "add_mana", "spend_mana", "discard", "order", "new_target", "type", "x", "attack"}
)
_LIFE_RANGE: Final = 1 << 31
_MOST_LEFT: Final = 2000  # positions, after which it goes depth first, to bound its memory


@final
class Node:
    """The position after option `index` of its parent's choice. `blamed` is a property."""

    def __init__(self, parent: Node | None, index: i64) -> None:
        self.parent = parent
        self.index = index
        self.fate: i64 = OPEN
        self.met: i64 = 0
        self.blamed: i64 = NOBODY
        self.need: Need | None = None  # that is out of reach
        self.is_unlikely = False  # only something wild could bring what is needed within reach
        self.is_new = False
        self.is_quiet = (
            False  # nothing has happened since the player passed in the first main phase
        )
        self.price: i64 = 0  # of taking another option than its best
        self.turn: i64 = 0
        self.state: State | None = None  # for as long as it has options left to try
        self.options: list[int] = []

    def line(self) -> list[int]:
        indexes: list[int] = []
        node = self
        while node.parent is not None:
            indexes.append(node.index)
            node = node.parent
        indexes.reverse()
        return indexes


@final
class Quest:
    """What is searched for, and how. With no `needs`, no line is given up early.

    Unless something `minds_life`, a position is no better for either player's having less of it.
    """

    def __init__(
        self, watch: Watch, taste: Taste, promises: Promises, needs: list[Need], minds_life: bool
    ) -> None:
        self.peace = taste.peace
        self.minds_life = minds_life
        self.watch = watch
        self.taste = taste
        self.promises = promises
        self.needs = needs

    def options(self, state: State) -> list[int]:
        """Those that are searched, the best last."""
        choice = state.choice
        assert choice is not None
        return self.taste.order(state, choice, self.watch.searched(state, choice))

    def outlook(self, state: State) -> Outlook | None:
        """None in the middle of anything, or if nothing more is known to be needed."""
        choice = state.choice
        if not self.needs or choice is None or choice.kind != "priority" or state.count(0, STACK):
            return None
        met = latest(state).met
        needs = [need for need in self.needs if not met >> need.index & 1]
        return Outlook(state, self.promises, needs) if needs else None


@final
class Search:
    """It takes the state over. The first `most_kept` nodes are kept in `nodes`."""

    def __init__(self, quest: Quest, state: State, most_kept: i64 = 0) -> None:
        self.winner: Node | None = None
        self.won: State | None = None  # the winner's position
        self.count: i64 = 0
        self.nodes: list[Node] = []
        self.furthest: Node | None = None  # the dead end that had got the furthest
        self._quest = quest
        self._most_kept = most_kept
        self._seen: dict[int, int] = {}  # with the life totals
        self._waiting: list[list[Node]] = []  # by their departures from the best order
        self._least: i64 = 0
        self._novelty = Novelty()
        self._left: i64 = 0
        self._minded: i64 = 0  # by any card that has come into sight, on any line
        self._assumed: i64 = 0  # to be minded by none, in leaving options out
        self._start = state.clone()
        self.root = Node(None, NOBODY)
        self._visit(self.root, state)
        if self.root.fate == OPEN:
            self._leave(self.root, 0)

    def is_over(self) -> bool:
        while self._least < len(self._waiting) and not self._waiting[self._least]:
            self._least += 1
        if self.winner is not None or self._least < len(self._waiting):
            return self.winner is not None
        if not self._assumed & self._minded:
            return True
        # What was left out may matter after all.
        self.root.state, self.root.options = self._start.clone(), self._quest.options(self._start)
        self._assumed = 0
        self._seen.clear()
        self._leave(self.root, 0)
        return False

    def run(self, budget: i64) -> None:
        """Go on until `count` has reached the budget at the latest."""
        while self.count < budget and not self.is_over():
            self._left -= 1
            self._dive(self._waiting[self._least].pop(), self._least, budget)

    def _dive(self, node: Node, departures: i64, budget: i64) -> None:
        budget = min(budget, self.count + _LONGEST_DIVE)
        while node.state is not None and self.winner is None:
            if self.count >= budget:
                self._leave(node, departures + 1)
                return
            state = node.state
            index, turn = node.options.pop(), state.turn()
            if node.options:
                state = state.clone()
            else:
                node.state = None
            is_idle, past = _does_nothing(node, state, index), latest(state)
            self._quest.watch.take(state, index)
            child = Node(node, index)
            child.is_quiet = is_idle and latest(state) is past and state.turn() == turn
            self._visit(child, state)
            if child.fate == OPEN and child.is_unlikely and not node.is_unlikely:
                self._leave(child, departures + _UNLIKELY)
            elif child.fate == OPEN:
                if node.options:
                    self._leave(node, departures + (node.price if self._left < _MOST_LEFT else 0))
                node = child
                departures = departures // 2 if child.is_new else departures

    def _leave(self, node: Node, departures: i64) -> None:
        while len(self._waiting) <= departures:
            self._waiting.append([])
        self._waiting[departures].append(node)
        self._left += 1
        self._least = min(self._least, departures)

    def _visit(self, node: Node, state: State) -> None:
        self.count += 1
        if len(self.nodes) < self._most_kept:
            self.nodes.append(node)
        node.met = latest(state).met
        node.turn = state.turns_taken(PLAYER)
        node.fate = self._fate_of(node, state)
        minded = self._minded
        if minded != AFTERMATH | TIMING:
            minded |= self._quest.peace.minded(state)
            self._minded = minded & ~ATTACKS
        if node.fate == OPEN:
            node.state = state
            node.options = self._quest.options(state)
            self._leave_out(node, state, minded)
            node.is_new = not state.is_mid_step and self._novelty.is_new(state)
            node.price = _price_of_departing(state)
        elif node.fate == WON:
            self.winner = node
            self.won = state
        elif node.fate != REPEATED and _is_further(node, self.furthest):
            self.furthest = node

    def _leave_out(self, node: Node, state: State, minded: i64) -> None:
        """Attacks that nothing minds, and plays after a quiet combat that could come before it."""
        choice = state.choice
        assert choice is not None
        if choice.kind == "attack" and NOBODY in choice.values:
            if not minded & (ATTACKS | AFTERMATH):
                node.options = [choice.values.index(NOBODY)]
                self._assumed |= AFTERMATH
        elif node.is_quiet and _waits_in(state, MAIN2) and not minded & TIMING:
            node.options = [choice.values.index(PASS)]
            self._assumed |= TIMING

    def _fate_of(self, node: Node, state: State) -> i64:
        past = latest(state)
        if self._quest.watch.has_won(state):
            return WON
        if past.missed != NOBODY:
            node.blamed = past.missed
            return MISSED
        if state.is_over():
            return ENDED
        if not state.is_mid_step and self._is_repeated(state):
            return REPEATED
        outlook = None if node.is_quiet else self._quest.outlook(state)
        if outlook is None:
            node.is_unlikely = node.parent is not None and node.parent.is_unlikely
            return OPEN
        need = outlook.first_unreached()
        if need is None or outlook.is_wild:
            node.is_unlikely = need is not None
            return OPEN
        node.need = need
        node.blamed = need.index
        return HOPELESS

    def _is_repeated(self, state: State) -> bool:
        past = latest(state)
        position = position_key(state, self._quest.minds_life)
        key = int(mix(mix(position, past.met), past.digest))
        mine: i64 = state.life(PLAYER) + _LIFE_RANGE // 2
        theirs: i64 = state.life(OPPONENT) + _LIFE_RANGE // 2
        before: i64 = self._seen.get(key, 0)
        if mine <= before // _LIFE_RANGE and theirs <= before % _LIFE_RANGE:
            return True
        self._seen[key] = mine * _LIFE_RANGE + theirs
        return False


def _waits_in(state: State, step: i64) -> bool:
    choice = state.choice
    has_priority = choice is not None and choice.kind == "priority" and not state.count(0, STACK)
    return has_priority and state.step() == step and state.active_player() == PLAYER


def _does_nothing(node: Node, state: State, index: i64) -> bool:
    """Whether an option ends the first main phase, or keeps the combat after it quiet."""
    choice = state.choice
    if choice is None or state.has_unspent_mana():
        return False
    if choice.kind == "attack":
        return node.is_quiet and choice.values[index] == NOBODY
    is_between = node.is_quiet and _waits_in(state, state.step())
    return (is_between or _waits_in(state, MAIN1)) and choice.values[index] == PASS


def _price_of_departing(state: State) -> i64:
    choice = state.choice
    return i64(_DETAIL) if choice is not None and choice.kind in _DETAILS else i64(_DECISION)


def _is_further(node: Node, other: Node | None) -> bool:
    if other is None:
        return True
    ahead = count_bits(node.met) - count_bits(other.met)
    return ahead > 0 or (ahead == 0 and node.turn > other.turn)
