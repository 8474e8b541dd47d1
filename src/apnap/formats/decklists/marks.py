"""What lists write around a card's name: its count, its printing, and where it belongs."""

import re
from collections.abc import Sequence
from dataclasses import replace

from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.formats.decklists.listing import Line, Zone

# The longest name has 141 letters. The bound keeps the patterns below quick.
LONGEST_LINE = 500

COMPANION = "companion"
_SIDEBOARDS_ABROAD = ("banquillo", "reserva", "reserve", "réserve")
_BOARDS = {
    Zone.MAIN: ("deck", "main", "maindeck", "mainboard", "decklist", "md"),
    Zone.SIDEBOARD: (
        "sideboard",
        "side",
        "sb",
        "sidedeck",
        *_SIDEBOARDS_ABROAD,
        COMPANION,
        "companions",
    ),
    Zone.COMMANDERS: ("commander", "commanders", "commandzone", "cmdr"),
    Zone.MAYBEBOARD: ("maybeboard", "maybe", "considering", "wishlist"),
}
_ZONES = {word: zone for zone, words in _BOARDS.items() for word in words}

_KIND = (
    r"(?:artifact|battle|card|creature|enchantment|instant|(?:non)?land|other|planeswalker|spell|token)s?"
    r"|sorcery|sorceries|sorc\.|basic|nonbasic|total"
)
_KINDS = re.compile(rf"(?:{_KIND})(?:(?: and | & | ?/ ?| )(?:{_KIND})){{0,3}}", re.IGNORECASE)

_SET = r"(?P<set>\w{2,8}|[A-Z])"
_NUMBER = r"(?P<number>[^\s\])]{0,9}[0-9][^\s\])]{0,9})"
_PRINTINGS = tuple(
    map(
        re.compile,
        (
            rf"\[{_SET}?(?:[:#](?P<number>[^\]]*))?\] ?(?P<name>.+)",  # XMage, Workstation
            rf"(?P<name>.+?) ?\({_SET}?\)(?: #?{_NUMBER})?",  # Arena, Moxfield, Archidekt
            rf"(?P<name>.+?) ?\({_SET}[:#]{_NUMBER}\)",  # TappedOut
            rf"(?P<name>[^|]+?) ?\|{_SET}?(?:\|.*)?",  # Forge
        ),
    )
)
_FINISH = re.compile(r" (?:\*[FE]\*|\([FE]\))$", re.IGNORECASE)
_ART = re.compile(r"(?<=.) (?:<[^<>]*>|\([0-9]\))$")


def board_key(title: str) -> str:
    return re.sub(r"[\s_-]|\(s\)", "", title.lower())


def zone_named(title: str) -> Zone | None:
    return _ZONES.get(board_key(title))


def is_kind_of_card(title: str) -> bool:
    """Whether it is a heading such as "Lands" or "Other spells"."""
    return bool(_KINDS.fullmatch(title))


def put_on_board(line: Line, title: str) -> Line:
    """`title` is one that `zone_named` knows."""
    key = board_key(title)
    return replace(line, zone=_ZONES[key], is_companion=key.startswith(COMPANION))


def put_in_categories(line: Line, categories: Sequence[str]) -> Line:
    """Archidekt's way: the first category places a card, and `{noDeck}` sets it aside."""
    titles = [category.partition("{")[0].strip() for category in categories]
    if not titles:
        return line
    flags = categories[0].lower()
    if zone_named(titles[0]):
        return put_on_board(line, titles[0])
    if "{nodeck}" in flags:
        return replace(line, zone=Zone.TOKENS if flags.startswith("token") else Zone.MAYBEBOARD)
    if "{top}" in flags or Zone.COMMANDERS in map(zone_named, titles):
        return replace(line, zone=Zone.COMMANDERS)
    return line


def card_line(count: int, text: str, where: str) -> Line:
    """The line for a name that may have a printing and a finish around it."""
    if len(text) > LONGEST_LINE:
        raise InvalidInput(f"{where}: {quoted(text)} is too long for a card's name")
    name = " ".join(text.split())
    written, is_foil = _FINISH.subn("", name)
    line = Line(count, written, is_foil=bool(is_foil), written=written, where=where)
    for pattern in _PRINTINGS:
        if found := pattern.fullmatch(written):
            parts = found.groupdict("")
            name = _ART.sub("", parts["name"])
            return replace(line, name=name, set_code=parts["set"], number=parts.get("number", ""))
    return replace(line, name=_ART.sub("", written))


def count_in(text: str, where: str) -> int:
    """A spreadsheet may make `4.0` of 4. Whether `1.000` is one or a thousand cannot be told."""
    found = re.fullmatch(r"([0-9]{1,9})(?:[.,]00?|x)?", text.strip(), re.IGNORECASE)
    if not found:
        raise InvalidInput(f"{where}: a count is a whole number such as 4, not {quoted(text)}")
    return int(found[1])


def truth_in(text: str, where: str) -> bool:
    word = text.strip().lower()
    if word not in ("true", "yes", "1", "false", "no", "0", ""):
        raise InvalidInput(f"{where}: expected true or false, not {quoted(text)}")
    return word in ("true", "yes", "1")


def with_printing(line: Line, set_code: str | None, number: str | None) -> Line:
    """For forms that give them apart. What is no set's code, such as its name, is left out."""
    if not re.fullmatch(r"\w{2,6}", set_code or ""):
        return line
    is_number = re.fullmatch(_NUMBER, number or "")
    return replace(line, set_code=set_code or "", number=is_number[0] if is_number else "")


def put_on_named_board(line: Line, title: str) -> Line:
    """For forms in which `title` can only be that of a board."""
    if board_key(title) in ("token", "tokens"):
        return replace(line, zone=Zone.TOKENS)
    if not zone_named(title):
        boards = "main, sideboard, commander, companion, maybeboard or tokens"
        raise InvalidInput(f"{line.where}: {quoted(title)} is no part of a deck; use {boards}")
    return put_on_board(line, title)
