"""Reading a `.pzl` file: every key is understood, or refused by name."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from apnap.core.errors import InvalidInput, Unsupported
from apnap.core.files import StrPath, read_text
from apnap.core.spelling import did_you_mean, quoted
from apnap.formats.pzl import values
from apnap.formats.pzl.cards import parse_card
from apnap.formats.pzl.position import ZONES, CardSpec, Position, Seat

# Forge's largest puzzle has 110 KB.
MAX_POSITION_BYTES = 1 << 20
MAX_OBJECTS = 10_000  # as many as a game holds
MAX_REFUSALS = 50

_Fields = dict[str, tuple[str, Callable[[str], Any]]]

_GAME_KEYS: _Fields = {
    "turn": ("turn", lambda text: values.parse_number(text, least=1)),
    "activeplayer": ("active_player", values.parse_seat),
    "activephase": ("step", values.parse_step),
    "activephaseadvance": ("advance_to", values.parse_step),
    "removesummoningsickness": ("remove_summoning_sickness", values.parse_truth),
}
_SEAT_KEYS: _Fields = {
    "life": ("life", values.parse_signed),
    "counters": ("counters", values.parse_counters),
    "manapool": ("mana_pool", values.parse_mana),
    "landsplayed": ("lands_played", values.parse_number),
    "numringtemptedyou": ("temptations", lambda text: values.parse_number(text or "0")),
    "persistentmana": ("persistent_mana", values.parse_mana),
    "precast": ("precast", values.parse_precast),
    "speed": ("speed", lambda text: values.parse_number(text or "0", most=4)),
}
_ZONE_KEYS = {zone: zone for zone in ZONES} | {"play": "battlefield"}

# Not modelled, but Forge writes them in every position. Empty or zero, they say nothing.
_IDLE_SEAT_KEYS = ("landsplayedlastturn", "putonstack")

_SECTIONS = ("metadata", "state")
_SEAT_KEY = re.compile(f"({values.SEAT})([a-z]+)")


def read_position(path: StrPath) -> Position:
    """The position in a file.

    Raises InvalidInput for a malformed file, and Unsupported, naming each with its line, for keys
    and attributes that are not modelled.
    """
    return parse_position(read_text(path, MAX_POSITION_BYTES), str(path))


def parse_position(text: str, source: str = "<position>", first_line: int = 1) -> Position:
    """The position in `text`, which is a part of `source`. It raises as `read_position` does."""
    reader = _Reader(source)
    for number, line in _logical_lines(text, first_line):
        try:
            reader.read_line(number, line)
        except ValueError as error:
            raise InvalidInput(f"{source}:{number}: {error}") from None
    return reader.finish()


def _logical_lines(text: str, first: int) -> Iterator[tuple[int, str]]:
    """The numbered lines, without comments. One that starts with | or ; continues the last."""
    start, parts = 0, list[str]()
    for number, line in enumerate(map(str.strip, text.split("\n")), start=first):
        if not line or line.startswith("#"):
            continue
        if parts and line.startswith(("|", ";")):
            parts.append(line)
            continue
        if parts:
            yield start, "".join(parts)
        start, parts = number, [line]
    if parts:
        yield start, "".join(parts)


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.line = 0
        self.section = "state"  # Forge's saved game states have no section titles.
        self.metadata: dict[str, str] = {}
        self.game: dict[str, Any] = {}
        self.seats: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        self.objects = 0
        self.refused: dict[str, int] = {}

    def read_line(self, number: int, line: str) -> None:
        self.line = number
        if line.startswith("[") and line.endswith("]"):
            self.section = line[1:-1].strip().lower()
            if self.section not in _SECTIONS:
                hint = did_you_mean(self.section, _SECTIONS) or "; there are [metadata] and [state]"
                raise ValueError(f"no section is named {quoted(line)}{hint}")
        elif self.section == "metadata":
            self.read_metadata(line)
        else:
            key, equals, value = map(str.strip, line.partition("="))
            if not equals or not key:
                raise ValueError(f"expected key=value, as in p0life=20, not {quoted(line)}")
            try:
                self.read_state(key, value)
            except ValueError as error:
                raise ValueError(f"{key}: {error}") from None

    def read_metadata(self, line: str) -> None:
        key, colon, value = map(str.strip, line.partition(":"))
        if not colon or not key or "=" in key:
            raise ValueError(
                f"expected Key:value, not {quoted(line)}; the position goes under a [state] line"
            )
        _set_once(self.metadata, key, value)

    def read_state(self, written: str, value: str) -> None:
        key = values.squeezed(written)
        seat, name = match.groups() if (match := _SEAT_KEY.fullmatch(key)) else ("", "")
        if key in _GAME_KEYS:
            field, parse = _GAME_KEYS[key]
            _set_once(self.game, field, parse(value))
        elif name in _SEAT_KEYS:
            field, parse = _SEAT_KEYS[name]
            _set_once(self.seats[values.parse_seat(seat)], field, parse(value))
        elif zone := _ZONE_KEYS.get(name):
            _set_once(self.seats[values.parse_seat(seat)], zone, self.read_zone(zone, value))
        elif name not in _IDLE_SEAT_KEYS or value not in ("", "0"):
            self.refuse(f"key {quoted(written)}{_nearest_key(seat, name or key)}")

    def read_zone(self, zone: str, text: str) -> tuple[CardSpec, ...]:
        items = values.pieces(text, ";")
        self.objects += len(items)
        if self.objects > MAX_OBJECTS:
            raise ValueError(f"the position has over {MAX_OBJECTS:,} objects")
        return tuple(parse_card(item, zone, self.line, self.refuse) for item in items)

    def refuse(self, piece: str) -> None:
        self.refused.setdefault(piece, self.line)
        if len(self.refused) >= MAX_REFUSALS:
            raise self.unsupported()

    def unsupported(self) -> Unsupported:
        lines = [f"{self.source}:{n}: not modelled: {piece}" for piece, n in self.refused.items()]
        return Unsupported("\n".join(lines), {self.source: list(self.refused)})

    def finish(self) -> Position:
        if self.refused:
            raise self.unsupported()
        if not self.game and not self.seats:
            raise InvalidInput(f"{self.source}: holds no position: no line such as p0life=20")
        count = max([1, *self.seats]) + 1
        seats = tuple(Seat(**self.seats[index]) for index in range(count))
        position = Position(seats, metadata=self.metadata, source=self.source, **self.game)
        _check_references(position)
        return position


def _set_once(fields: dict[str, Any], field: str, value: Any) -> None:
    if field in fields:
        raise ValueError(f"{quoted(field)} is given twice")
    fields[field] = value


def _nearest_key(seat: str, name: str) -> str:
    if name in _IDLE_SEAT_KEYS:  # Forge's own, and no misspellings.
        return ""
    valid = [seat + key for key in (*_SEAT_KEYS, *ZONES)] if seat else _GAME_KEYS
    return did_you_mean(seat + name, valid)


def _check_references(position: Position) -> None:
    """Every seat and id that is mentioned must lead to one player or one other object."""
    players = len(position.seats)
    if position.active_player >= players:
        raise InvalidInput(f"{position.source}: the active player is not one of the {players} here")
    holders = Counter(spec.id for _, _, spec in position.cards())
    scripts = [script for seat in position.seats for _, script in seat.precast]
    for script in scripts + [spec.script for _, _, spec in position.cards() if spec.script]:
        if script.target_seat is not None and script.target_seat >= players:
            raise InvalidInput(f"{position.source}: a script's target is not one of the players")
    for target in (script.target_id for script in scripts if script.target_id is not None):
        if holders[target] != 1:
            raise InvalidInput(f"{position.source}: precast: not just one object has Id:{target}")
    for _, _, spec in position.cards():
        where = position.where(spec)
        for seat in (spec.owner, spec.enchanting_player):
            if seat is not None and seat >= players:
                raise InvalidInput(f"{where}: p{seat} is not one of the {players} players here")
        for name, target in spec.links():
            if holders[target] != 1:
                how_many = "several objects have" if holders[target] else "no object has"
                raise InvalidInput(f"{where}: {name}:{target}: {how_many} Id:{target}")
            if target == spec.id:
                raise InvalidInput(f"{where}: {name}:{target}: that is the object's own Id")
