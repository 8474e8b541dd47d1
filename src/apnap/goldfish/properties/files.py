"""Files of properties: plain lines, or the compiled form, which holds the code for review."""

import hashlib
import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from apnap.api.deck import Deck
from apnap.core import files
from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.goldfish.conditions import as_function
from apnap.goldfish.english.meaning import CONFIDENCES
from apnap.goldfish.english.models import Model
from apnap.goldfish.english.names import DeckNames
from apnap.goldfish.english.offline import deadline_meant
from apnap.goldfish.properties.model import Property
from apnap.goldfish.properties.reading import (
    manual_property,
    property_from,
    read_deadline,
    read_property,
)

FORMAT = "apnap-properties"
VERSION = 1
MAX_BYTES = 1 << 20
MAX_PROPERTIES = 100

_HEADING = re.compile(r"(?m)^[ \t]*\[\[[ \t]*property[ \t]*]]")
# Our keys have one part. The parser's time and memory grow with the square of a key's parts.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){30}""")
_TEXTS = ("when", "english", "code", "mark", "problem", "generated")
_PREAMBLE = f"""\
# Edit any code as you like: a run uses it as it stands. Delete it to have the English read again.
format = "{FORMAT}"
version = {VERSION}
"""


def load_properties(
    path: files.StrPath, deck: Deck, model: Model | None = None, *, life: int | None = None
) -> list[Property]:
    """Only English that has no code yet is translated. Invalid properties are returned too."""
    return parse_properties(files.read_text(path, MAX_BYTES), deck, model, str(path), life=life)


def parse_properties(
    text: str,
    deck: Deck,
    model: Model | None = None,
    source: str = "the properties",
    *,
    life: int | None = None,
) -> list[Property]:
    text = files.with_line_feeds(text)
    is_compiled = _HEADING.search(text) or re.search(r"(?m)^[ \t]*(format|version)[ \t]*=", text)
    entries = list(_tables(text, source) if is_compiled else _lines(text))
    if not 1 <= len(entries) <= MAX_PROPERTIES:
        raise InvalidInput(f"{source}: has {len(entries)} properties, not 1 to {MAX_PROPERTIES}")
    names, found = DeckNames(deck, life), []
    for line, entry in entries:
        try:
            if isinstance(entry, str):
                found.append(read_property(entry, deck, model, life=life))
            else:
                found.append(_from_table(entry, names, model))
        except InvalidInput as error:
            raise InvalidInput(f"{source}:{line}: {error}") from None
        found[-1] = replace(found[-1], place=f"{source}:{line}")
    return found


def save_properties(path: files.StrPath, properties: Iterable[Property]) -> None:
    files.write_text(path, properties_text(properties))


def properties_text(properties: Iterable[Property]) -> str:
    """The compiled form."""
    return "\n".join([_PREAMBLE, *map(_table, properties)])


def _lines(text: str) -> Iterator[tuple[int, Any]]:
    """A property goes on over the lines that are indented further than its first."""
    start, depth, lines, has_code = 0, 0, list[str](), False
    for number, line in enumerate(text.split("\n"), 1):
        indent = len(line) - len(line.lstrip())
        is_skipped = not line.strip() or line.lstrip().startswith("#")
        if lines and (indent > depth or is_skipped):
            lines.append("" if is_skipped and not (has_code and indent > depth) else line)
            has_code = has_code or "def " in lines[-1]
        elif not is_skipped:
            if lines:
                yield start, "\n".join(lines)
            start, depth, lines = number, indent, [re.sub(r"^([-*•]|\d+[.)])\s+", "", line.strip())]
            has_code = "def " in line
    if lines:
        yield start, "\n".join(lines)


def _tables(text: str, source: str) -> Iterator[tuple[int, Any]]:
    if found := _LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise InvalidInput(f"{source}:{line}: is nested too deeply")
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{source}: is not valid TOML: {error}") from None
    if document.get("format", FORMAT) != FORMAT:
        raise InvalidInput(f"{source}: its format is not {FORMAT!r}")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise InvalidInput(f"{source}: needs `version = {VERSION}` before its first property")
    if version > VERSION:
        raise InvalidInput(f"{source}: is of version {version}, which needs a newer apnap")
    _check_keys(document, ("format", "version", "property"), f"{source}: ")
    tables = document.get("property", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InvalidInput(f"{source}: each property must begin with [[property]]")
    lines = [number for number, line in enumerate(text.split("\n"), 1) if _HEADING.match(line)]
    return zip([*lines, *[1] * len(tables)], tables, strict=False)


def _check_keys(table: dict[str, Any], known: tuple[str, ...], where: str = "") -> None:
    for key in table:
        if key not in known:
            raise InvalidInput(f"{where}the key {quoted(key)} is unknown{did_you_mean(key, known)}")


def _from_table(table: dict[str, Any], names: DeckNames, model: Model | None) -> Property:
    _check_keys(table, (*_TEXTS, "notes"))
    for key in _TEXTS:
        if not isinstance(table.get(key, ""), str):
            raise InvalidInput(f"{key} must be text in quotes")
    notes = table.get("notes", [])
    if not isinstance(notes, list) or not all(isinstance(note, str) for note in notes):
        raise InvalidInput("notes must be a list of texts")
    when, english, code = (table.get(key, "") for key in ("when", "english", "code"))
    if not code.strip():
        return property_from(when, english, names, model)
    if not when:
        raise InvalidInput('a property with code needs a deadline, such as when = "by turn 4"')
    confidence = next((each for each in CONFIDENCES if each in table.get("mark", "")), None)
    if confidence is None or table.get("generated") != _checksum(english, code):
        return manual_property(when, code, english, names)
    return Property(read_deadline(when), code, english, confidence, tuple(notes), when=when)


def _checksum(english: str, code: str) -> str:
    """Of both, since code that no longer goes with its English is not that English's code."""
    lines = [line.rstrip() for line in as_function(code).split("\n") if line.strip()]
    whole = "\n".join([" ".join(english.split()), *lines])
    return hashlib.sha256(whole.encode(errors="replace")).hexdigest()[:8]


def _table(each: Property) -> str:
    when = each.when if deadline_meant(each.when) == each.deadline else str(each.deadline)
    lines = ["[[property]]", f"when = {_string(when)}"]
    if each.text:
        lines.append(f"english = {_string(each.text)}")
    if each.code:
        is_verbatim = "'''" not in each.code and re.sub("[\n\t]", "", each.code).isprintable()
        lines.append(
            f"code = '''\n{each.code}'''" if is_verbatim else f"code = {_string(each.code)}"
        )
    lines.append(f"mark = {_string(each.mark)}")
    if each.problem:
        lines.append(f"problem = {_string(each.problem)}")
    if each.notes:
        lines += ["notes = [", *(f"    {_string(note)}," for note in each.notes), "]"]
    if each.is_generated and each.code:
        lines.append(f'generated = "{_checksum(each.text, each.code)}"')
    return "\n".join(lines) + "\n"


def _string(text: str) -> str:
    """JSON's escapes are TOML's too, but it leaves out that of DEL."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
