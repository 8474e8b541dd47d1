"""The text of the Comprehensive Rules, from the user's copy, and what a newer edition moved."""

import difflib
import re
from dataclasses import dataclass

from apnap.core.clauses import CLAUSE
from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath, read_text
from apnap.core.spelling import fold

_PARAGRAPH = re.compile(rf"({CLAUSE})\.?\s+(\S.*)")
_DATE = re.compile(r"effective as of ([^.\n]{1,40})\.")
# A reference to another rule changes whenever that one moves, which is no change of wording.
_REFERENCE = re.compile(r"\b[1-9]\d\d(\.\d+[a-z]*(-[a-z]\b)?)?")
_LEAST_LIKENESS = 0.6
_MOST_COMPARISONS = 4_000_000
_MOST_WORDS = 400


@dataclass(frozen=True)
class Edition:
    date: str
    texts: dict[str, str]


@dataclass(frozen=True)
class Change:
    """`kind` is `moved`, `reworded`, `moved_and_reworded`, `removed` or `added`."""

    kind: str
    old: str | None
    new: str | None


def read_edition(path: StrPath) -> Edition:
    text = read_text(path)
    texts: dict[str, str] = {}
    for line in text.split("\n"):
        if found := _PARAGRAPH.fullmatch(line.strip()):
            texts.setdefault(found[1], found[2])
    if not texts:
        raise InvalidInput(f"{path}: holds no numbered rules: give the rules as a plain text file")
    date = _DATE.search(text)
    return Edition(date[1] if date else "unknown", texts)


def changes(old: Edition, new: Edition) -> list[Change]:
    """Clauses are paired by their words: the same ones first, then the most alike."""
    before = {clause: _words(text) for clause, text in old.texts.items()}
    after = {clause: _words(text) for clause, text in new.texts.items()}
    paired = {clause: clause for clause in before if before[clause] == after.get(clause)}
    free: dict[tuple[str, ...], list[str]] = {}
    for clause in after:
        if clause not in paired:
            free.setdefault(after[clause], []).append(clause)
    for clause in before:
        if clause not in paired and free.get(before[clause]):
            paired[clause] = free[before[clause]].pop(0)
    left = {clause: words for words, clauses in free.items() for clause in clauses}
    paired |= _most_alike({key: before[key] for key in before if key not in paired}, left)

    found = []
    for clause, words in before.items():
        now = paired.get(clause)
        if now is None:
            found.append(Change("removed", clause, None))
        elif kinds := ["moved"] * (now != clause) + ["reworded"] * (words != after[now]):
            found.append(Change("_and_".join(kinds), clause, now))
    taken = set(paired.values())
    return found + [Change("added", None, clause) for clause in after if clause not in taken]


def _words(text: str) -> tuple[str, ...]:
    return tuple(_REFERENCE.sub("#", fold(text)).split())


def _most_alike(
    before: dict[str, tuple[str, ...]], after: dict[str, tuple[str, ...]]
) -> dict[str, str]:
    if len(before) * len(after) > _MOST_COMPARISONS:
        raise InvalidInput("the two files differ too much to be editions of the same rules")
    scored = []
    vocabularies = {clause: set(words) for clause, words in after.items()}
    for old, words in before.items():
        mine = set(words)
        for new, theirs in vocabularies.items():
            if 3 * len(mine & theirs) >= len(mine | theirs):
                pair = words[:_MOST_WORDS], after[new][:_MOST_WORDS]
                likeness = difflib.SequenceMatcher(None, *pair, autojunk=False).ratio()
                scored.append((-likeness, old != new, old, new))
    paired: dict[str, str] = {}
    taken = set()
    for unlikeness, _, old, new in sorted(scored):
        if -unlikeness >= _LEAST_LIKENESS and old not in paired and new not in taken:
            paired[old] = new
            taken.add(new)
    return paired
