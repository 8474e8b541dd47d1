"""The small values of a `.pzl` file. Each parser raises ValueError with the cause."""

import re
from collections.abc import Mapping

from apnap.core.spelling import did_you_mean, quoted
from apnap.engine.state.terms import STEP_NAMES
from apnap.formats.forge.counters import counter_kind, forge_counter_name
from apnap.formats.pzl.position import Script

# Forge's largest puzzle has ten million life. This bound keeps every number within 32 bits.
MAX_NUMBER = 1_000_000_000

MAX_SCRIPTS = 200

# A seat is one digit, so a position has at most ten players.
SEAT = "human|ai|p[0-9]"

COLOR_NAMES = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
_COLOR_LETTERS = {name: letter for letter, name in COLOR_NAMES.items()} | {"colorless": "C"}

FORGE_STEPS = {step: step.upper() for step in STEP_NAMES} | {
    "begin_combat": "COMBAT_BEGIN",
    "declare_attackers": "COMBAT_DECLARE_ATTACKERS",
    "declare_blockers": "COMBAT_DECLARE_BLOCKERS",
    "first_strike_damage": "COMBAT_FIRST_STRIKE_DAMAGE",
    "end_combat": "COMBAT_END",
    "end": "END_OF_TURN",
}


def squeezed(word: str) -> str:
    """A key without the differences of case, spaces and underscores."""
    return re.sub(r"[\s_]", "", word.lower())


_STEP_SPELLINGS = {
    squeezed(spelling): step for step, forge in FORGE_STEPS.items() for spelling in (step, forge)
}


def parse_number(text: str, least: int = 0, most: int = MAX_NUMBER) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,10}", text) or not least <= int(text) <= most:
        raise ValueError(f"expected a whole number from {least:,} to {most:,}, not {quoted(text)}")
    return int(text)


def parse_numbers(text: str) -> tuple[int, ...]:
    return tuple(parse_number(each) for each in pieces(text, ","))


def format_numbers(numbers: tuple[int, ...]) -> str:
    return ",".join(map(str, numbers))


def parse_signed(text: str) -> int:
    return parse_number(text, -MAX_NUMBER)


def parse_truth(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise ValueError(f"expected true or false, not {quoted(text)}")
    return text.lower() == "true"


def parse_seat(text: str) -> int:
    name = text.lower()
    if not re.fullmatch(SEAT, name):
        raise ValueError(f"expected a player (p0 to p9, Human or AI), not {quoted(text)}")
    return int(name[1]) if name.startswith("p") else int(name == "ai")


def parse_step(text: str) -> str:
    if step := _STEP_SPELLINGS.get(squeezed(text)):
        return step
    hint = did_you_mean(text, [*FORGE_STEPS.values(), *STEP_NAMES])
    raise ValueError(f"no step is named {quoted(text)}{hint}")


def parse_mana(text: str) -> str:
    """`W W C`, `wwc`, `{W}{W}{C}` or `white white colorless`, as `WWC`."""
    letters = []
    for word in re.findall(r"[^\s,{}-]+", text):
        mana = _COLOR_LETTERS.get(word.lower(), word.upper())
        if mana.strip("WUBRGC"):
            raise ValueError(f"{quoted(word)} is no colour{did_you_mean(word, _COLOR_LETTERS)}")
        letters.append(mana)
    return "".join(letters)


def parse_colors(text: str) -> str:
    """Colours as letters in the order WUBRG. Colourless is none."""
    letters = parse_mana(text)
    return "".join(letter for letter in COLOR_NAMES if letter in letters)


def parse_counters(text: str) -> dict[str, int]:
    """`P1P1=2,CHARGE=1`, under our names for the kinds."""
    counters: dict[str, int] = {}
    for item in pieces(text, ","):
        name, equals, amount = item.partition("=")
        if not equals:
            raise ValueError(f"expected a kind and a number, as in P1P1=2, not {quoted(item)}")
        kind = counter_kind(name.upper())
        if kind in counters:
            raise ValueError(f"{quoted(name)} counters are given twice")
        counters[kind] = parse_number(amount.strip())
    return counters


def format_counters(counters: Mapping[str, int]) -> str:
    return ",".join(f"{forge_counter_name(kind)}={amount}" for kind, amount in counters.items())


def pieces(text: str, separator: str) -> list[str]:
    """The items of a list, trimmed, without the empty ones that stray separators leave."""
    return [piece for piece in map(str.strip, text.split(separator)) if piece]


def parse_script(text: str) -> Script:
    part, arrow, target = map(str.strip, text.partition("->"))
    if not arrow:
        return Script(part)
    if target[:1].isdigit():
        return Script(part, target_id=parse_number(target))
    return Script(part, target_seat=parse_seat(target))


def format_script(script: Script) -> str:
    if script.target_seat is not None:
        return f"{script.part}->p{script.target_seat}"
    return script.part if script.target_id is None else f"{script.part}->{script.target_id}"


def parse_precast(text: str) -> tuple[tuple[str, Script], ...]:
    """`Name:part->target`, between semicolons. A colon in a name is written `^`."""
    found = []
    for item in pieces(text, ";"):
        whole = parse_script(item)
        name, _, part = map(str.strip, whole.part.partition(":"))
        found.append((name.replace("^", ":"), Script(part, whole.target_id, whole.target_seat)))
    if len(found) > MAX_SCRIPTS:
        raise ValueError(f"there are over {MAX_SCRIPTS} scripts")
    return tuple(found)


def format_precast(scripts: tuple[tuple[str, Script], ...]) -> str:
    return ";".join(f"{name.replace(':', '^')}:{format_script(each)}" for name, each in scripts)
