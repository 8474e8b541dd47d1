"""The search of one game, as plain data that needs no engine to be read.

Nodes are stored by column, a parent before its children. Whatever repeats is stored once, in one of
three tables: `words`, `objects`, and `piles`, which are lists of objects.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any, Generic, TypeVar

from apnap.api.labels import describe_choice, describe_move
from apnap.api.sight import Sight
from apnap.engine.rules.mana_pool import unrestricted
from apnap.engine.state import terms
from apnap.engine.state.mana_cost import format_mana
from apnap.engine.state.state import State
from apnap.goldfish.deaths import death_of
from apnap.goldfish.runs.playing import Version
from apnap.goldfish.runs.steps import plain
from apnap.goldfish.runs.tally import OUTCOMES
from apnap.goldfish.runs.tree_format import COLUMNS, MOST_NODES, ZONES
from apnap.goldfish.search.chronicle import OPPONENT, PLAYER, latest
from apnap.goldfish.search.tree import ENDED, FATES, OPEN, REPEATED, WON, Node
from apnap.goldfish.trials import Trial

T = TypeVar("T", bound=Hashable)

_OBJECT_FIELDS = ("name", "tapped", "token", "power", "toughness", "counters")


def tree_of(version: Version, number: int, trial: Trial) -> dict[str, Any]:
    """The game is searched again. A winning line is added if that search has not come to it."""
    room = max(MOST_NODES - len(trial.line), 1)
    search = version.tester.search(trial.seed, room)
    search.run(room if trial.possible is False else min(trial.nodes, room))
    root = search.nodes[0]
    children: defaultdict[Node | None, dict[int, Node]] = defaultdict(dict)
    for node in search.nodes:
        children[node.parent][node.index] = node

    winning = [root] if trial.possible else []
    added = set()
    for index in trial.line[: MOST_NODES - 1]:
        parent = winning[-1]
        if index not in children[parent] or children[parent][index].fate == REPEATED:
            children[parent][index] = Node(parent, index)
            added.add(children[parent][index])
        winning.append(children[parent][index])

    writer, on_the_line = _Writer(len(version.properties)), set(winning)
    waiting: list[tuple[Node, int | None, str, State]]
    waiting = [(root, None, "", version.tester.game(trial.seed))]
    while waiting:
        node, parent_row, move, state = waiting.pop()
        if node is not root:
            state = state.clone()
            version.tester.take(state, node.index)
        if node in added and node is winning[-1]:
            node.fate = WON
        is_left = node in added or node.state is not None
        row = writer.add(node, parent_row, move, state, is_left, node in on_the_line)
        if below := children.get(node):
            choice = describe_choice(state)
            waiting += [
                (below[i], row, plain(describe_move(choice, i)), state) for i in reversed(below)
            ]
    return {
        "game": number,
        "outcome": OUTCOMES[trial.possible],
        "is_whole": search.is_over(),
        **writer.to_dict(),
    }


class _Table(Generic[T]):
    def __init__(self) -> None:
        self.rows: dict[T, int] = {}

    def __call__(self, value: T) -> int:
        return self.rows.setdefault(value, len(self.rows))


class _Writer:
    def __init__(self, property_count: int) -> None:
        self._properties = range(property_count)
        self._columns: dict[str, list[int | None]] = {name: [] for name in COLUMNS}
        self._words: _Table[str] = _Table()
        self._objects: _Table[tuple[Any, ...]] = _Table()
        self._piles: _Table[tuple[int, ...]] = _Table()

    def add(
        self, node: Node, parent: int | None, move: str, state: State, is_left: bool, wins: bool
    ) -> int:
        """A node `is_left` if it has options that were never tried. Returns its number."""
        death, met = death_of(node), latest(state).met
        reason = "" if death is None else death.reason
        if node.fate == REPEATED:
            reason = "another line came to the same position"
        statuses = (_status(node, met, at) for at in self._properties)
        row = {
            "parent": parent,
            "move": self._words(move),
            "turn": state.turns_taken(PLAYER),
            "step": self._words(terms.STEP_NAMES[state.step()] if state.turn() else "opening"),
            "is_own_turn": int(state.active_player() == PLAYER),
            "properties": self._words(" ".join(statuses)),
            "fate": self._words(FATES[node.fate] if is_left or node.fate != OPEN else "searched"),
            "reason": self._words(reason),
            "is_winning": int(wins),
            "life": state.life(PLAYER),
            "opponent_life": state.life(OPPONENT),
            "library": state.count(PLAYER, terms.LIBRARY),
            "mana_pool": self._words(format_mana(unrestricted(state, PLAYER))),
        }
        for name in ZONES:
            cards = state.cards(PLAYER, terms.ZONE_NAMES.index(name))
            row[name] = self._pile(state, sorted(cards) if name == "hand" else cards)
        for name, value in row.items():
            self._columns[name].append(value)
        return len(self._columns["parent"]) - 1

    def to_dict(self) -> dict[str, Any]:
        objects = [dict(zip(_OBJECT_FIELDS, each, strict=True)) for each in self._objects.rows]
        return {
            "words": list(self._words.rows),
            "objects": [each | {"counters": dict(each["counters"])} for each in objects],
            "piles": [list(pile) for pile in self._piles.rows],
            "nodes": self._columns,
        }

    def _pile(self, state: State, cards: Iterable[int]) -> int:
        return self._piles(tuple(self._objects(_object(state, card)) for card in cards))


def _status(node: Node, met: int, index: int) -> str:
    """Of one property."""
    if met >> index & 1:
        return "met"
    return "dead" if index == node.blamed or node.fate == ENDED else "open"


def _object(state: State, card: int) -> tuple[Any, ...]:
    if state.zone(card) == terms.STACK:
        return Sight(state, 0).identify(card)["name"], False, False, None, None, ()
    is_in_play = state.zone(card) == terms.BATTLEFIELD
    has_size = is_in_play and state.has_type(card, terms.CREATURE)
    return (
        state.traits(card).name or state.card(card).name,
        is_in_play and state.is_tapped(card),
        state.is_token(card),
        state.power(card) if has_size else None,
        state.toughness(card) if has_size else None,
        tuple(dict(state.details(card).counters).items()),
    )
