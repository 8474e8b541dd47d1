"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from apnap.core.files import StrPath, write_text

# What starts a formula, also in full width, or has no letter and may pass for a number or a date.
_MISREAD = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]|[\W\d]+([eE][+-]?\d+)?\Z")


def write_csv(path: StrPath, rows: Sequence[Mapping[str, object]]) -> None:
    write_text(path, format_csv(rows))


def format_csv(rows: Sequence[Mapping[str, object]]) -> str:
    """The first row's keys are the columns. Text that would be misread gets a leading `'`."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def text_in(cell: str) -> str:
    """A cell's text, without the `'` that kept it text."""
    return cell[1:] if cell.startswith("'") and _MISREAD.match(cell, 1) else cell


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = value.encode(errors="backslashreplace").decode()  # A file's name may not be Unicode.
    return f"'{text}" if _MISREAD.match(text) else text
