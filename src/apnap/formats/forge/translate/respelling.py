"""Saying in other words what a refused script says by a slip, or by a device of Forge's own.

A respelling is tried only on a script that lacks its piece and whose text has its phrase. The
entries are in `respellings`, and `mending` takes one if the script then translates in full.

An amendment is for a slip that would translate, into something that the card does not say.
"""

import re

_Edit = tuple[str, str]
_RESPELLINGS: list[tuple[str, str, tuple[_Edit, ...]]] = []
_AMENDMENTS: list[tuple[str, tuple[_Edit, ...]]] = []


def respell(piece: str, phrase: str, *edits: _Edit) -> None:
    """`piece`, `phrase` and the first of each edit are patterns. Every edit must apply."""
    _RESPELLINGS.append((piece, phrase, edits))


def amend(phrase: str, *edits: _Edit) -> None:
    """Made in any script whose text has `phrase` as it stands, if every edit applies."""
    _AMENDMENTS.append((phrase, edits))


def without(*parameters: str) -> _Edit:
    """The edit that takes out some parameters, each a pattern of a key and perhaps its value."""
    return rf" \| (?:{'|'.join(parameters)})(?:\$ [^|\n]*?)?(?= \||$)", ""


def proposals(script: str, text: str, piece: str) -> list[str]:
    """`text` is the card's, in lower case."""
    found = [
        _edited(script, edits)
        for lacked, phrase, edits in _RESPELLINGS
        if re.fullmatch(lacked, piece) and re.search(phrase, text)
    ]
    return [each for each in found if each is not None]


def amended(script: str) -> str:
    text = " ".join(re.findall(r"^Oracle:(.*)$", script, re.MULTILINE)).lower()
    for phrase, edits in _AMENDMENTS:
        if phrase in text:
            script = _edited(script, edits) or script
    return script


def _edited(script: str, edits: tuple[_Edit, ...]) -> str | None:
    for pattern, replacement in edits:
        script, count = re.subn(pattern, replacement, script, flags=re.MULTILINE)
        if not count:
            return None
    return script
