"""Reading a `.pzl` file that holds one position and its script, or several cases."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from apnap.api.origins import VARIANTS
from apnap.core.clauses import CLAUSE, is_clause
from apnap.core.errors import InvalidInput, Unsupported
from apnap.core.files import StrPath, read_text
from apnap.core.spelling import quoted
from apnap.engine.state.settings import MANA_MODE_NAMES
from apnap.formats.card_json.files import FORMAT, VERSION
from apnap.formats.pzl import ZONES, CardSpec, Position, parse_position, values
from apnap.formats.pzl.reader import MAX_OBJECTS, MAX_POSITION_BYTES
from apnap.formats.strict_json import suggestion
from apnap.proof.cases.case import CLAIMS, Case, Line, Options
from apnap.proof.cases.claims import repeated
from apnap.proof.cases.statements import parse_statements
from apnap.proof.driving.phrases import items

FILLER = (CardSpec("Plains"),) * 20
MOST_COPIES = 100_000  # that a file's multiples, such as `3x Mountain`, stand for in all

_HEADER = re.compile(r"\[case ([\w.:/+-]{1,100})\]\s*(.*)", re.IGNORECASE)
_KEY = re.compile(r"([\w ]++)\s*+=(.*)")
_MULTIPLE = re.compile(r"(?<!\d)(\d{1,3})x ")
_SEAT_KEY = re.compile(f"({values.SEAT})([a-z]+)")


@dataclass
class _Draft:
    id: str
    title: str
    number: int
    is_titled: bool
    rules: list[str] = field(default_factory=list)
    state: dict[int, str] = field(default_factory=dict)
    options: Options = field(default_factory=Options)
    decks: dict[int, tuple[str, ...]] = field(default_factory=dict)
    libraries: set[int] = field(default_factory=set)
    lines: list[Line] = field(default_factory=list)
    objects: int = 0


def read_cases(path: StrPath, needs_claims: bool = True) -> list[Case]:
    return parse_cases(read_text(path, MAX_POSITION_BYTES), str(path), needs_claims)


def parse_cases(text: str, source: str = "<cases>", needs_claims: bool = True) -> list[Case]:
    if sum(map(int, _MULTIPLE.findall(text))) > MOST_COPIES:
        raise InvalidInput(f"{source}: its multiples stand for over {MOST_COPIES:,} cards")
    drafts = [_Draft(Path(source).stem, "", 1, False)]
    own: dict[int, str] = {}
    section = "state"
    lines = text.replace("\N{NO-BREAK SPACE}", " ").split("\n")
    for number, line in enumerate(map(str.strip, lines), start=1):
        if not line or line.startswith("#"):
            continue
        try:
            if header := _HEADER.fullmatch(line):
                drafts.append(_Draft(header[1], header[2], number, True))
                section = "state"
            elif re.match(r"\[\s*case\b", line, re.IGNORECASE):
                raise ValueError("a case begins `[case ID] Title`, and its id has no spaces")
            elif line.lower() in ("[cards]", "[moves]", "[state]", "[metadata]"):
                section = line[1:-1].lower()
                if section in ("state", "metadata"):
                    drafts[-1].state[number] = line
            elif section == "cards":
                own[number] = line
            elif section == "metadata":
                drafts[-1].state[number] = line
            else:
                _read_line(drafts[-1], number, line)
        except ValueError as error:
            raise InvalidInput(f"{source}:{number}: {error}") from None
    if len(drafts) > 1:
        stray = drafts.pop(0)
        if stray.state or stray.lines or stray.rules or stray.decks or stray.options != Options():
            raise InvalidInput(f"{source}: only [cards] may come before the first [case ID]")
    cards = _card_json(own)
    return [_finish(draft, source, cards, needs_claims) for draft in drafts]


def _read_line(draft: _Draft, number: int, line: str) -> None:
    key = _KEY.fullmatch(line)
    is_statement = re.match(r"(p\d|expect) [a-z]+ [^=]", line)
    if line.startswith("rules "):
        draft.rules += map(_clause, re.split(r"[\s,;]+", line.removeprefix("rules ").strip()))
    elif is_statement or not (key or line.startswith(("|", ";"))):
        draft.lines += [Line(number, *each) for each in parse_statements(line)]
    elif draft.lines:
        raise ValueError("the position must come before the first move or expectation")
    elif key is None:
        draft.state[number] = line
    else:
        _read_key(draft, number, key[1].rstrip(), key[2].strip())


def _clause(text: str) -> str:
    if not re.fullmatch(CLAUSE, text) or not is_clause(text):
        raise ValueError(f"{quoted(text)} is not the number of a rule, such as 704.5a")
    return text


def _read_key(draft: _Draft, number: int, written: str, value: str) -> None:
    key = values.squeezed(written)
    seat, name = found.groups() if (found := _SEAT_KEY.fullmatch(key)) else ("", "")
    if name in (*ZONES, "deck"):
        listed = repeated(items(value))
        draft.objects += len(listed)
        if draft.objects > MAX_OBJECTS:
            raise ValueError(f"a case has at most {MAX_OBJECTS:,} objects")
        value = ";".join(listed)
    if name == "library":
        draft.libraries.add(values.parse_seat(seat))
    if name == "deck":
        draft.decks[values.parse_seat(seat)] = tuple(items(value))
        draft.state[number] = f"{seat}library="
    elif key == "seed":
        draft.options = replace(draft.options, seed=values.parse_number(value))
    elif key == "firstplayer":
        draft.options = replace(draft.options, first_player=values.parse_seat(value))
    elif key == "mana":
        draft.options = replace(draft.options, mana=_one_of(value, MANA_MODE_NAMES))
    elif key == "variant":
        draft.options = replace(draft.options, variant=_one_of(value, VARIANTS))
    else:
        draft.state[number] = f"{written}={value}"


def _one_of(value: str, valid: tuple[str, ...]) -> str:
    if value.lower() not in valid:
        raise ValueError(f"{quoted(value)} is not known here{suggestion(value, valid)}")
    return value.lower()


def _in_place(lines: dict[int, str], first: int = 1) -> str:
    """The lines at their own numbers, so that another reader's errors name the right one."""
    parts, last = [], first
    for number, line in lines.items():
        parts.append("\n" * (number - last) + line)
        last = number
    return "".join(parts)


def _card_json(lines: dict[int, str]) -> str:
    head = f'{{"format": "{FORMAT}", "version": {VERSION}, "cards": ['
    return head + _in_place(lines).removesuffix(",") + "]}" if lines else ""


def _finish(draft: _Draft, source: str, own_cards: str, needs_claims: bool) -> Case:
    where = f"{source}:{draft.number}"
    if needs_claims and not any(isinstance(line.statement, CLAIMS) for line in draft.lines):
        raise InvalidInput(f"{where}: {quoted(draft.id)} expects nothing: add an `expect` line")
    position: Position | str
    try:
        is_bare = draft.is_titled and not draft.state
        position = Position(source=source) if is_bare else _position(draft, source)
    except Unsupported as error:
        position = str(error)
    else:
        if draft.is_titled and not draft.decks:
            seats = [
                seat if index in draft.libraries else replace(seat, library=FILLER)
                for index, seat in enumerate(position.seats)
            ]
            position = replace(position, seats=tuple(seats))
        if draft.decks:
            _check_dealt(draft, position, where)
        elif draft.options.variant or draft.options.first_player is not None:
            raise InvalidInput(
                f"{where}: `variant` and `firstplayer` go with decks, such as p0deck"
            )
    decks = tuple(draft.decks[seat] for seat in sorted(draft.decks))
    options = replace(draft.options, decks=decks)
    rules, lines = tuple(dict.fromkeys(draft.rules)), tuple(draft.lines)
    return Case(
        draft.id, draft.title, rules, position, options, lines, own_cards, source, draft.number
    )


def _position(draft: _Draft, source: str) -> Position:
    return parse_position(_in_place(draft.state, draft.number), source, draft.number)


def _check_dealt(draft: _Draft, position: Position, where: str) -> None:
    if len(draft.decks) != len(position.seats):
        raise InvalidInput(f"{where}: if one player has a deck, each needs one")
    plain = Position().seats[0]
    is_plain = all(replace(seat, command=(), sideboard=()) == plain for seat in position.seats)
    if not is_plain or replace(position, seats=Position().seats) != Position():
        raise InvalidInput(f"{where}: beside decks, only `command` and `sideboard` may be given")
