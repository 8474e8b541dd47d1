"""The line-by-line text that positions, logs, cases and packs share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from apnap.core.errors import InvalidInput
from apnap.core.files import with_line_feeds

DATA = Path(__file__).parent.parent / "data" / "riftbound"
VERSION = 1
MOST_BYTES = 1 << 20
_LONGEST_LINE = 2000


@dataclass(frozen=True)
class Line:
    source: str
    number: int
    text: str

    @property
    def where(self) -> str:
        return f"{self.source}:{self.number}"

    def fail(self, cause: str) -> NoReturn:
        raise InvalidInput(f"{self.where}: {cause}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Adds this line's place to a complaint."""
        try:
            yield
        except InvalidInput as error:
            raise InvalidInput(f"{self.where}: {error}") from None


def read_lines(text: str, source: str, kind: str) -> list[Line]:
    """The lines after the heading `riftbound KIND 1`, less blank ones and `#` comments."""
    if len(text) > MOST_BYTES:
        raise InvalidInput(f"{source}: is larger than the limit of {MOST_BYTES:,} characters")
    lines = []
    for number, raw in enumerate(with_line_feeds(text).split("\n"), 1):
        # A name may end in a number, as in `Squire #2`.
        line = Line(
            source, number, " ".join(re.split(r"^\s*#|\s#(?!\d)", raw[:_LONGEST_LINE])[0].split())
        )
        if len(raw) > _LONGEST_LINE:
            line.fail(f"is longer than the limit of {_LONGEST_LINE:,} characters")
        if line.text:
            lines.append(line)
    heading = (
        re.fullmatch(rf"riftbound {kind} ([1-9]\d{{0,5}})", lines[0].text.lower())
        if lines
        else None
    )
    if not heading:
        first = lines[0] if lines else Line(source, 1, "")
        first.fail(f"expected the heading `riftbound {kind} {VERSION}`")
    if int(heading[1]) > VERSION:
        lines[0].fail(f"is in version {heading[1]} of its format: upgrade apnap")
    return lines[1:]
