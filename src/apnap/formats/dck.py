"""Forge's `.dck` deck lists. Names are kept as written: no card is looked up here.

    [metadata]
    Name=Burn
    [Main]
    4 Lightning Bolt|M10|1

A list writes back with its printings, metadata, comments and other sections, in their order.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted

# A large cube has 1,000 cards: 30 KB as text, and 2 MB as JSON that carries them all.
MAX_DECK_BYTES = 4 << 20
MAX_CARDS = 10_000

_PLAYED = ("main", "sideboard", "commander")
_VARIANTS = ("attractions", "avatar", "conspiracy", "contraptions", "dungeon", "planes", "schemes")
_CARD_SECTIONS = _PLAYED + _VARIANTS
_TEXT_SECTIONS = ("metadata", "duel", "quest", "shop")
SECTIONS = _CARD_SECTIONS + _TEXT_SECTIONS

_COMMENT_MARKS = ("#", ";", "//")
_HEADER = re.compile(r"\[([^\[\]]*)\]")
_COUNT = re.compile(r"([0-9]+)[xX\N{MULTIPLICATION SIGN}]?\s+")


@dataclass(frozen=True)
class Entry:
    """One line of cards. `printing` follows the name: a set's code, then an art's number."""

    count: int
    name: str
    printing: tuple[str, ...] = ()
    foil: bool = False
    line: int = field(default=0, compare=False)

    def __str__(self) -> str:
        return "|".join([f"{self.count} {self.name}{'+' if self.foil else ''}", *self.printing])


@dataclass(frozen=True)
class Section:
    """A `[title]` and its lines: entries, or text such as settings and comments.

    Comments above the first title are in a section whose title is "".
    """

    title: str
    lines: tuple[Entry | str, ...]


@dataclass(frozen=True)
class DeckList:
    """A deck as its file has it. `source` is the file's name, for messages."""

    sections: tuple[Section, ...]
    source: str = field(default="<deck>", compare=False)

    @property
    def metadata(self) -> dict[str, str]:
        """The `Key=value` lines of `[metadata]`, with the keys in lower case."""
        texts = (str(line) for line in self._lines("metadata"))
        pairs = (text.partition("=") for text in texts if not text.startswith(_COMMENT_MARKS))
        return {key.strip().lower(): value.strip() for key, equals, value in pairs if equals}

    @property
    def variant_sections(self) -> list[str]:
        """The other sections that hold cards, such as `avatar` and `planes`."""
        return [title for title in _VARIANTS if any(e.count for e in self.entries(title))]

    def entries(self, title: str) -> list[Entry]:
        """The card lines of a section, whose title may be in any case."""
        return [line for line in self._lines(title) if isinstance(line, Entry)]

    def _lines(self, title: str) -> Iterator[Entry | str]:
        for section in self.sections:
            if section.title.lower() == title.lower():
                yield from section.lines


def parse_deck(text: str, source: str = "<deck>") -> DeckList:
    """The deck in `text`, which came from `source`."""
    title = ""
    sections: list[tuple[str, list[Entry | str]]] = [(title, [])]
    total = 0
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if header := _HEADER.fullmatch(line):
            title = header[1].strip()
            sections.append((title, []))
        elif line:
            try:
                parsed = _parse_line(line, number, title)
            except ValueError as error:
                raise InvalidInput(f"{source}:{number}: {error}") from None
            sections[-1][1].append(parsed)
            total += parsed.count if isinstance(parsed, Entry) else 0
            if total > MAX_CARDS:
                raise InvalidInput(f"{source}:{number}: the deck has over {MAX_CARDS:,} cards")
    if total == 0:
        raise InvalidInput(f"{source}: lists no cards; they go under a [Main] line")
    kept = (Section(title, tuple(lines)) for title, lines in sections if title or lines)
    return DeckList(tuple(kept), source)


def _parse_line(line: str, number: int, title: str) -> Entry | str:
    kind = title.lower()
    if line.startswith(_COMMENT_MARKS):
        return line
    if kind in _CARD_SECTIONS:
        return _parse_entry(line, number)
    if not kind:
        raise ValueError(f"a Forge deck starts with [metadata] or [Main], not with {quoted(line)}")
    # Descriptions run over several lines, so any text is kept unless it looks like a lost card.
    if "=" in line or (kind in _TEXT_SECTIONS and not _COUNT.match(line)):
        return line
    hint = "" if kind in _TEXT_SECTIONS else did_you_mean(title, map(str.title, _CARD_SECTIONS))
    raise ValueError(
        f"{quoted(line)} is under {quoted(f'[{title}]')}, which is no section of cards"
        + (hint or "; cards go under [Main], [Sideboard] or [Commander]")
    )


def _parse_entry(line: str, number: int) -> Entry:
    counted = _COUNT.match(line)
    if not counted and re.match(r"-?[0-9]|\[", line):
        raise ValueError(f"expected a count and a name, as in '4 Mountain', not {quoted(line)}")
    digits = counted[1] if counted else "1"
    if len(digits) > 9:
        raise ValueError(f"the deck has over {MAX_CARDS:,} cards")
    written, *printing = map(str.strip, line[counted.end() if counted else 0 :].split("|"))
    name = " ".join(written.rstrip("+").split())
    if not name:
        raise ValueError(f"{quoted(line)} names no card")
    return Entry(int(digits), name, tuple(printing), written.endswith("+"), number)


def format_deck(deck: DeckList) -> str:
    """The text of a deck. Raises InvalidInput for one that would read back as another."""
    lines: list[str] = []
    for section in deck.sections:
        lines += [f"[{section.title}]"] if section.title else []
        for line in section.lines:
            if isinstance(line, Entry) and not _reads_back(line):
                raise InvalidInput(f"{deck.source}: a .dck file cannot hold {quoted(str(line))}")
            lines.append(str(line))
    return "".join(f"{line}\n" for line in lines)


def _reads_back(entry: Entry) -> bool:
    try:
        return not re.search("[\r\n\0]", str(entry)) and _parse_entry(str(entry), 0) == entry
    except ValueError:
        return False
