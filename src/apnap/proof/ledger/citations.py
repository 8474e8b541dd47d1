"""Finding where source, docs and cases cite the rules."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from apnap.core.clauses import CLAUSE, DATA
from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath, read_text

PACKAGE = DATA.parent.parent

_SUFFIXES = (".py", ".md", ".pzl", ".txt")
_OTHER_GAME = "riftbound"  # Files named for it cite rules of its own.
_NUMBER = r"[1-9]\d\d(?:\.\d+[a-z]{0,2})?"
_RANGE = rf"{_NUMBER}(?:-(?:{_NUMBER}|[a-z]\b))?(?!\d)"
_GAP = r"(?:[ \t]+|[ \t]*\n[ \t#]*)"
_LISTS = re.compile(
    rf"\bCR{_GAP}{_RANGE}(?:(?:,|,?{_GAP}and|{_GAP}to){_GAP}{_RANGE})*"  # in prose
    rf'|"{CLAUSE}"'  # in a verdict
    rf"|^rules(?:[ ,;]+{CLAUSE})+| because {CLAUSE}"  # in a case
    rf"|^{_NUMBER}\*?(?: {_NUMBER}\*?)*$",  # in the ledger's scope
    re.MULTILINE,
)
_ITEM = re.compile(rf"({_NUMBER})(?:-([a-z])\b)?")


class Citation(NamedTuple):
    """`cited` is a clause or a section."""

    cited: str
    where: str


def citations_in(paths: Iterable[StrPath]) -> list[Citation]:
    """Both ends of a range are cited."""
    found = []
    for file in _files(paths):
        text = read_text(file)
        line, last = 1, 0
        for listed in _LISTS.finditer(text):
            line, last = line + text.count("\n", last, listed.start()), listed.start()
            for item in _ITEM.finditer(listed[0]):
                ends = [item[1], item[1][:-1] + item[2]] if item[2] else [item[1]]
                found += [Citation(end, f"{file}:{line}") for end in ends]
    return found


def _files(paths: Iterable[StrPath]) -> Iterator[Path]:
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
            yield Path(path)
            continue
        files = sorted(each for each in Path(path).rglob("[!.]*") if each.suffix in _SUFFIXES)
        if not files:
            raise InvalidInput(f"{path}: holds no source, docs or cases")
        for file in files:
            is_other_games = _OTHER_GAME in str(file.relative_to(path))
            if file.name != "clauses.txt" and file.is_file() and not is_other_games:
                yield file


def dangling(citations: Iterable[Citation], clauses: Iterable[str]) -> list[Citation]:
    """Those that cite what is not among the clauses, nor a section of them."""
    known = {part for clause in clauses for part in (clause, clause[:3])}
    return [each for each in citations if each.cited not in known]
