"""What can be told of a condition from its code: what it reads, and what it cannot do without."""

import ast
import functools
import inspect
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from apnap.goldfish.search import chronicle as kinds
from apnap.goldfish.search.needs import LANDS, MANA, PERMANENTS, TO_HOLD, TO_PLAY
from apnap.goldfish.state import State

_CASTS = 1 << kinds.CAST
_ENTRIES = 1 << kinds.ENTER
# The kinds of entry that each question reads in the chronicle.
_PAST = {
    **dict.fromkeys(
        ("creature_spells_cast_this_turn", "noncreature_spells_cast_this_turn", "storm_count"),
        _CASTS,
    ),
    "cast_on": _CASTS,
    "played_on": _CASTS | 1 << kinds.PLAY_LAND,
    "spell_resolved": 1 << kinds.SPELL_RESOLVED,
    **dict.fromkeys(("cards_drawn", "cards_drawn_by"), 1 << kinds.DRAW),
    **dict.fromkeys(("entered_battlefield", "permanents_put_by", "cards_put_by"), _ENTRIES),
    **dict.fromkeys(
        ("permanents_entered_on", "creatures_entered_on", "lands_entered_on"), _ENTRIES
    ),
    "ability_activated": 1 << kinds.ACTIVATED,
    "ability_succeeded": _ENTRIES | 1 << kinds.FOUND,
    "trigger_resolved": 1 << kinds.TRIGGER_RESOLVED,
    "graveyard_added_on": 1 << kinds.BURIED,
    **dict.fromkeys(("count_events", "events_matching"), kinds.EVERY_KIND),
}
# Each is true only of a card that has been played or has entered the battlefield.
_OF_PLAYED = (
    "has_permanent_named",
    "cast_on",
    "played_on",
    "entered_battlefield",
    "spell_resolved",
)
_ABOUT_ONE_CARD = (
    *_OF_PLAYED,
    *("permanents_put_by", "cards_put_by", "cards_drawn_by"),
    *("ability_activated", "ability_succeeded", "trigger_resolved"),
)
_TIMELESS = ("commander_name", "turn", "turns_played", "each_turn", "some_turn")
_NAMES_IN = {"hand_names": TO_HOLD, "graveyard_names": TO_HOLD, "battlefield_names": TO_PLAY}
_COUNTS = {"lands_in_play": LANDS, "available_mana": MANA}
# Each counts some of the permanents that have these words in their type lines.
_KINDS = {
    "permanents_in_play": (),
    "creatures_in_play": ("Creature",),
    "creatures_with_power_at_least": ("Creature",),
}
_FLAGS = {"is_creature": "Creature", "is_land": "Land"}
# With only these, there is nothing to gain from a card that brings no mana and no cards.
_NARROW = {*_OF_PLAYED, *_COUNTS, "hand_names", "commander_in_play", "commander_name", "turn"}
_NARROW |= {"cards_in_hand", "life", "lands_played_this_turn", "lands_entered_on", "each_turn"}
_NARROW_IF_NEEDED = {"permanents_in_play", "creatures_in_play"}  # besides the cards that count
_LARGEST = 1000
_MARGINS: dict[type | None, int] = {ast.GtE: 0, ast.Eq: 0, ast.Gt: 1}
_MIRRORED: dict[type, type] = {ast.LtE: ast.GtE, ast.Lt: ast.Gt, ast.Eq: ast.Eq}


class TheCommander:
    """Stands in a name's place."""


Name = str | type[TheCommander]


@dataclass(frozen=True)
class Requirement:
    """One of the sorts of need, for a card or a count, and by a turn if the code names one."""

    sort: int
    name: Name = ""
    count: int = 0
    turn: int | None = None
    is_in_hand: bool = False
    words: tuple[str, ...] = ()  # in the type line of each permanent that is counted


@dataclass
class Reading:
    """`names` are the cards whose past is read, or None if it may be any card's."""

    questions: set[str] = field(default_factory=set)
    names: set[Name] | None = field(default_factory=set)
    mentioned: set[Name] = field(default_factory=set)
    requirements: list[Requirement] = field(default_factory=list)
    wants_only_more_mana: bool = True

    @property
    def past_kinds(self) -> int:
        return functools.reduce(operator.or_, (_PAST.get(each, 0) for each in self.questions), 0)

    @property
    def minds_order(self) -> bool:
        return not self.questions.isdisjoint(("count_events", "events_matching"))

    @property
    def is_of_the_past(self) -> bool:
        """Whether the chronicle and the turn settle it."""
        return all(each in _PAST or each in _TIMELESS for each in self.questions) and (
            "noncreature_spells_cast_this_turn" not in self.questions
        )

    @property
    def is_narrow(self) -> bool:
        is_counted = any(each.sort == PERMANENTS for each in self.requirements)
        return self.questions <= (_NARROW | _NARROW_IF_NEEDED if is_counted else _NARROW)


def read_condition(code: str) -> Reading:
    """The code is valid, so it reaches the game only through attributes that it spells out."""
    module = ast.parse(code)
    nodes = list(ast.walk(module))
    asked = [node for node in nodes if isinstance(node, ast.Attribute)]
    reading = Reading({node.attr for node in asked if hasattr(State, node.attr)})
    state, result = _result_of(module)
    calls = {id(node.func): node for node in nodes if isinstance(node, ast.Call)}
    for node in (each for each in asked if each.attr in _PAST):
        call = calls.get(id(node)) if node.attr in _ABOUT_ONE_CARD else None
        name = None if call is None else _name_in(_arguments(call), state)
        reading.names = None if name is None or reading.names is None else reading.names | {name}
    texts = (node.value for node in nodes if isinstance(node, ast.Constant))
    reading.mentioned = {text for text in texts if isinstance(text, str)}
    if any(each.startswith("commander_") for each in reading.questions):
        reading.mentioned.add(TheCommander)
    reading.requirements = [] if result is None else list(_required_by(result, state))
    lower_bounds = sum(each.sort == MANA for each in reading.requirements)
    reading.wants_only_more_mana = lower_bounds == sum(n.attr == "available_mana" for n in asked)
    return reading


def _result_of(module: ast.Module) -> tuple[str, ast.expr | None]:
    """The name of the state, and what `check` returns if that is all that the code does."""
    match module.body:
        case [ast.FunctionDef(args=ast.arguments(args=[state]), body=[ast.Return(value=result)])]:
            is_rebound = any(
                isinstance(node, ast.NamedExpr) and node.target.id == state.arg
                for node in ast.walk(module)
            )
            return state.arg, None if is_rebound else result
    return "", None


def _required_by(test: ast.expr, state: str) -> Iterator[Requirement]:
    match test:
        case ast.BoolOp(op=ast.And(), values=parts):
            for part in parts:
                yield from _required_by(part, state)
        case ast.Call() if _asked(test, state) == "commander_in_play":
            yield Requirement(TO_PLAY, TheCommander)
        case ast.Call() if _asked(test, state) in _OF_PLAYED:
            arguments = _arguments(test)
            turns = [_number(arguments.get(each)) for each in ("turn", "max_turn")]
            if name := _name_in(arguments, state):
                yield Requirement(TO_PLAY, name, turn=min(filter(None, turns), default=None))
        case ast.Compare(left=ast.Constant(value=str(name)), ops=[ast.In()], comparators=[names]):
            if (zone := _asked(names, state)) in _NAMES_IN:
                yield Requirement(_NAMES_IN[zone], name, is_in_hand=zone == "hand_names")
        case ast.Compare(left=left, ops=[comparison], comparators=[right]):
            sort: type | None = type(comparison)
            if _number(left) is not None:
                left, right, sort = right, left, _MIRRORED.get(type(comparison))
            count, asked = _number(right), _asked(left, state)
            if count is None or sort not in _MARGINS:
                return
            count += _MARGINS[sort]
            if asked in _COUNTS and (asked != "available_mana" or sort is not ast.Eq):
                yield Requirement(_COUNTS[asked], count=count)
            elif count and (asked in _KINDS or asked == "count_on_battlefield"):
                words = _KINDS.get(asked) or _words_wanted(left)
                yield Requirement(PERMANENTS, count=count, words=words)


def _words_wanted(call: ast.expr) -> tuple[str, ...]:
    """Those that a card's type line must have for it to pass the call's predicate."""
    match call:
        case ast.Call(args=[ast.Lambda(args=ast.arguments(posonlyargs=[], args=[card])) as pred]):
            if not any(isinstance(node, ast.NamedExpr) for node in ast.walk(pred)):
                return tuple(dict.fromkeys(_words_in(pred.body, card.arg)))
    return ()


def _words_in(test: ast.expr, card: str) -> Iterator[str]:
    match test:
        case ast.BoolOp(op=ast.And(), values=parts):
            for part in parts:
                yield from _words_in(part, card)
        case ast.Attribute() if _asked(test, card) in _FLAGS:
            yield _FLAGS[test.attr]
        case ast.Compare(left=ast.Constant(value=str(word)), ops=[ast.In()], comparators=[line]):
            is_of_line = ast.unparse(line) in (f"{card}.type_line", f"{card}.type_line.split()")
            if is_of_line and word.isalpha():
                yield word


def _asked(node: ast.expr, state: str) -> str:
    """The method that is called on the state, or its attribute that is read."""
    match node.func if isinstance(node, ast.Call) else node:
        case ast.Attribute(value=ast.Name(id=owner), attr=question) if owner == state:
            return question
    return ""


def _arguments(call: ast.Call) -> dict[str, ast.expr]:
    assert isinstance(call.func, ast.Attribute)
    parameters: Sequence[str] = list(inspect.signature(getattr(State, call.func.attr)).parameters)
    if any(isinstance(each, ast.Starred) for each in call.args):
        return {}
    named = {each.arg: each.value for each in call.keywords if each.arg}
    return dict(zip(parameters[1:], call.args, strict=False)) | named


def _name_in(arguments: dict[str, ast.expr], state: str) -> Name | None:
    match arguments.get("name") or arguments.get("source"):
        case ast.Constant(value=str(name)):
            return name
        case ast.Call() as call if _asked(call, state) == "commander_name":
            return TheCommander
    return None


def _number(node: ast.expr | None) -> int | None:
    match node:
        case ast.Constant(value=int(number)) if number < _LARGEST:
            return int(number)
    return None
