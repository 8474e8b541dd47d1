"""Reading scenarios from JSON Lines. Every field is understood, or refused by name."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from apnap.api.origins import MOST_CARDS
from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath, read_text
from apnap.engine.rules.chance import HEADS, TAILS
from apnap.engine.state.terms import (
    BATTLEFIELD,
    LARGEST_NUMBER,
    MANA_LETTERS,
    PAST,
    STEP_NAMES,
    TYPE_NAMES,
    ZONE_NAMES,
    zone_named,
)
from apnap.formats.strict_json import Node, parse_json
from apnap.proof.driving.expectations import Expectation
from apnap.proof.driving.moves import VERBS, Move
from apnap.proof.driving.phrases import mana_in
from apnap.proof.driving.references import Ref
from apnap.proof.scenarios.scenario import COMBAT_ENTRIES, Entry, Hint, Placement, Scenario

MAX_FILE_BYTES = 64 << 20
MOST_TURNS = 500

_SEATS = ("p0", "p1")
_ZONES = ("battlefield", "hand", "library", "graveyard", "exile", "command")
_FIELDS = ("id", "variant", "cards", "setup", "script", "answers", "stop", "expect")
_DOINGS = (*VERBS, *COMBAT_ENTRIES, "resolve_stack", "pass", "add_counters", "check")
_MOVE_FIELDS = ("do", "card", "using", "granted", "object", "cost", "keyword", "nth", "mana")
_ENTRY_FIELDS = (
    *_MOVE_FIELDS,
    *("turn", "step", "player", "targets", "in_response_to", "after"),
    *("defender", "attacker", "counter", "count", "expect"),
)
_HINTS = (
    *("yes", "targets", "objects", "number", "mode", "word", "alternative_cost", "source"),
    *("keyword", "coin", "die"),
)
_FILTERS = ("player", "card", "zone", "tapped", "token", "all")
# Each fact, with the fields that it needs.
_FACTS = {
    "count": ("zone",),
    **dict.fromkeys(("life", "emblems", "won", "lost"), ("player",)),
    "player_counters": ("player", "counter"),
    "mana": ("player", "color"),
    **dict.fromkeys(("active_player", "monarch"), ()),
    "playable": ("move",),
    **dict.fromkeys(("pt", "base_pt", "power", "toughness", "damage"), ("card",)),
    **dict.fromkeys(("tapped", "attacking"), ("card",)),
    "counters": ("card", "counter"),
    **{name: ("card", name) for name in ("keyword", "type", "subtype", "color")},
    "attached": ("card", "attachment"),
}


def read_scenarios(path: StrPath) -> list[Scenario]:
    return parse_scenarios(read_text(path, MAX_FILE_BYTES), str(path))


def parse_scenarios(text: str, source: str = "<scenarios>") -> list[Scenario]:
    scenarios = []
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            where = f"{source}:{number}"
            try:
                value = parse_json(line, where)
            except InvalidInput as error:
                raise InvalidInput(str(error).replace(f"{where}:1:", f"{where}:", 1)) from None
            scenarios.append(_scenario(Node(value, where).only(_FIELDS)))
    if not scenarios:
        raise InvalidInput(f"{source}: holds no scenarios")
    return scenarios


def _scenario(node: Node) -> Scenario:
    seats = [node["setup"].only(_SEATS)[seat].only(("life", *_ZONES)) for seat in _SEATS]
    answers = [node.get("answers", {}).only(_SEATS).get(seat, []).items() for seat in _SEATS]
    stop = node["stop"].only(("turn", "step"))
    placements = tuple(
        _placement(seat, zone, each)
        for seat, setup in enumerate(seats)
        for zone in _ZONES
        for each in setup.get(zone, []).items()
    )
    if sum(each.count for each in placements) > MOST_CARDS:
        node["setup"].fail(f"a game holds at most {MOST_CARDS:,} cards")
    return Scenario(
        node["id"].text(),
        node.get("variant", "duel").index_in(("duel", "commander")) == 1,
        tuple(each.text() for each in node.get("cards", []).items()),
        tuple(each.get("life", 20).integer(-LARGEST_NUMBER, LARGEST_NUMBER) for each in seats),
        placements,
        tuple(map(_entry, node.get("script", []).items())),
        tuple(tuple(hint for each in given for hint in _hints(each)) for given in answers),
        tuple(tuple(result for each in given for result in _chance(each)) for given in answers),
        stop["turn"].integer(1, MOST_TURNS),
        stop["step"].index_in(STEP_NAMES),
        tuple(map(_expectation, node.get("expect", []).items())),
        node.where,
    )


def _placement(seat: int, zone: str, node: Node) -> Placement:
    node.only(("card", "count", "label", "tapped", "face"))
    label = node.get("label", "").text()
    return Placement(
        seat,
        zone_named(zone),
        node["card"].text(),
        node.get("count", 1).integer(0, MOST_CARDS),
        label and "@" + label.removeprefix("@"),
        node.get("tapped", False).boolean(),
        node.get("face", "").text(),
    )


def _ref(node: Node) -> Ref:
    if not isinstance(node.value, dict):
        return Ref(node.text())
    if "ability_of" in node.value:
        source = node.only(("ability_of",))["ability_of"]
        return Ref("" if source.value is None else source.text(), is_ability=True)
    node.only(("name", "copy", "nth"))
    return replace(
        _ref(node["name"]),
        is_copy=_flag(node, "copy"),
        nth=node["nth"].integer(1) if "nth" in node.value else None,
    )


def _ref_at(node: Node, key: str) -> Ref | None:
    return _ref(node[key]) if key in node.value else None


def _flag(node: Node, key: str) -> bool | None:
    return node[key].boolean() if key in node.value else None


def _text(node: Node, key: str) -> str | None:
    return node[key].text() if key in node.value else None


def _shown(node: Node) -> str:
    return json.dumps(node.value, ensure_ascii=False)


def _entry(node: Node) -> Entry:
    do = _DOINGS[node.only(_ENTRY_FIELDS)["do"].index_in(_DOINGS)]
    entry = Entry(
        node["turn"].integer(1, MOST_TURNS),
        node["step"].index_in(STEP_NAMES),
        node["player"].index_in(_SEATS),
        do,
        _shown(node),
        in_response_to=_ref_at(node, "in_response_to"),
        after=_ref_at(node, "after"),
    )
    if do in VERBS:
        return replace(entry, move=_move(node))
    if do in ("attack", "block"):
        foe = node["defender" if do == "attack" else "attacker"]
        return replace(entry, card=_ref(node["card"]), foe=_ref(foe))
    if do == "add_counters":
        count = node["count"].integer(0, LARGEST_NUMBER)
        return replace(entry, card=_ref(node["card"]), counter=_counter(node), count=count)
    return replace(entry, expect=_expectation(node["expect"])) if do == "check" else entry


def _counter(node: Node) -> str:
    kind = node["counter"].text()
    if not re.fullmatch(r"[+-]\d{1,3}/[+-]\d{1,3}|\w.*", kind):
        node["counter"].expected("a kind of counter, such as +1/+1 or charge")
    return kind


def _move(node: Node) -> Move:
    card, source = node.get("card", "").text(), _text(node, "object")
    if card.startswith("@"):
        card, source = "", card
    try:
        mana = mana_in(node["mana"].text()) if "mana" in node.value else 0
    except ValueError as error:
        node["mana"].fail(str(error))
    return Move(
        VERBS[node["do"].index_in(VERBS)],
        card,
        None if source is None else Ref("@" + source.removeprefix("@")),
        _text(node, "using"),
        _text(node, "cost"),
        _text(node, "keyword"),
        node["nth"].integer(1) if "nth" in node.value else None,
        mana,
        tuple(map(_ref, node.get("targets", []).items())),
    )


def _hints(node: Node) -> Iterator[Hint]:
    node.only((*_HINTS, "amount"))
    kind = next((each for each in _HINTS if each in node.value), None)
    if kind is None:
        node.expected(f"a hint with one of {', '.join(_HINTS)}")
    value = node[kind]
    if kind in ("targets", "objects"):
        share = node["amount"].integer(0) if "amount" in node.value else None
        yield from [Hint("object", _ref(each), share) for each in value.items()] or [Hint("none")]
    elif kind in ("yes", "alternative_cost"):
        yield Hint(kind, number=int(value.boolean()))
    elif kind in ("number", "mode"):
        yield Hint("none") if value.value is None else Hint(kind, number=value.integer())
    elif kind == "source":
        yield Hint(kind, _ref(value))
    elif kind in ("word", "keyword"):
        yield Hint(kind, word=value.text())


def _chance(node: Node) -> Iterator[int]:
    if "coin" in node.value:
        yield (HEADS, TAILS)[node["coin"].index_in(("heads", "tails"))]
    if "die" in node.value:
        yield node["die"].integer(1, LARGEST_NUMBER)


def _expectation(node: Node) -> Expectation:
    what = list(_FACTS)[node["what"].index_in(tuple(_FACTS))]
    needed = {key: node[key] for key in _FACTS[what]}
    node.only(("what", "is", *_FILTERS, *needed))
    detail = ""
    if "counter" in needed:
        detail = _counter(node)
    elif "color" in needed:
        detail = MANA_LETTERS[node["color"].index_in(tuple(MANA_LETTERS))]
    elif what == "type":
        detail = TYPE_NAMES[node[what].index_in(tuple(map(str.title, TYPE_NAMES)))]
    elif what in needed:
        detail = node[what].text()
    return Expectation(
        what,
        node["is"].value,
        node["player"].index_in(_SEATS) if "player" in node.value else None,
        _ref_at(node, "card"),
        (node["zone"].index_in(ZONE_NAMES[:PAST]) if "zone" in node.value else BATTLEFIELD,),
        detail,
        _flag(node, "tapped"),
        _flag(node, "token"),
        bool(_flag(node, "all")),
        _ref_at(node, "attachment"),
        _move(node["move"].only(_MOVE_FIELDS)) if "move" in needed else None,
        _shown(node),
    )
