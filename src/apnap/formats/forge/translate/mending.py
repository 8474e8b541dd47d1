"""Correcting a script, where its card's text settles what was meant. `respellings` has the entries.

A script that is refused gets proposals, from each `respell` and `mends` that is about the piece it
lacks. One is taken only if it is the sole proposal that then translates in full and agrees with the
text. An `amend` is for a script that would translate, into something that its card does not say.
"""

import re
from collections.abc import Callable, Iterator

from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.formats.forge.translate.printed import without_reminders

DISAGREES = "script that disagrees with its text: "  # begins a piece of `contradictions`
# Patterns: the end of a parameter's value, and the step by which an `Effect` ends itself.
VALUE_END = r"(?= \||$)"
ENDING_STEP = r"^SVar:\w+:DB\$ ChangeZone(?=.*Defined\$ Self)(?=.*Origin\$ Command).*$"

_Edit = tuple[str, str]  # a pattern, and its replacement
_Mend = Callable[[str, str, "re.Match[str]"], Iterator[str]]
_AMENDMENTS: list[tuple[str, tuple[_Edit, ...]]] = []
_RESPELLINGS: list[tuple[str, str, tuple[_Edit, ...]]] = []
_MENDS: list[tuple[str, _Mend]] = []


# Applying the corrections


def amended(script: str) -> str:
    """The script with every amendment that fits it."""
    text = _text_of(script)
    for phrase, edits in _AMENDMENTS:
        if phrase in text:
            script = _edited(script, edits) or script
    return script


def proposals(script: str, piece: str) -> list[str]:
    """Scripts that might have been meant, given one reason why this one was refused."""
    text = without_reminders(_text_of(script))
    if not text:
        return []
    found = [
        _edited(script, edits)
        for lacked, phrase, edits in _RESPELLINGS
        if re.fullmatch(lacked, piece) and re.search(phrase, text)
    ]
    for pattern, mend in _MENDS:
        if match := re.fullmatch(pattern, piece):
            found += mend(script, text, match)
    return [each for each in dict.fromkeys(found) if each is not None and each != script]


def doubts(name: str, piece: str) -> tuple[str, ...]:
    """What to tell users where script and text each make sense, so that either may be wrong."""
    keyword = piece.rpartition(": ")[2]
    if piece.startswith("script that") and keyword in KEYWORD_NAMES:
        return (f"{name} has {keyword}, as Forge's script says, though Forge's text omits it.",)
    if piece.startswith(("script that", "target unlike")):
        return (f"{name} follows Forge's text, with which Forge's script disagrees.",)
    return ()


def _text_of(script: str) -> str:
    return " ".join(re.findall(r"^Oracle:(.*)$", script, re.MULTILINE)).lower()


def _edited(script: str, edits: tuple[_Edit, ...]) -> str | None:
    for pattern, replacement in edits:
        script, count = re.subn(pattern, replacement, script, flags=re.MULTILINE)
        if not count:
            return None
    return script


# Registering one


def amend(phrase: str, *edits: _Edit) -> None:
    """Made in any script whose text has `phrase` as it stands, if every edit applies."""
    _AMENDMENTS.append((phrase, edits))


def respell(piece: str, phrase: str, *edits: _Edit) -> None:
    """`piece`, `phrase` and the first of each edit are patterns. Every edit must apply."""
    _RESPELLINGS.append((piece, phrase, edits))


def supply(what: str, phrase: str, *edits: _Edit) -> None:
    """As `respell`, for a script that `crosscheck` finds to leave out `what`."""
    respell(re.escape(f'script that leaves out "{what}"'), phrase, *edits)


def mends(pattern: str) -> Callable[[_Mend], _Mend]:
    """Registers a function of the script, its text in lower case, and the match of its piece."""

    def register(mend: _Mend) -> _Mend:
        _MENDS.append((pattern, mend))
        return mend

    return register


# Common edits


def without(*parameters: str) -> _Edit:
    """The edit that takes out some parameters, each a pattern of a key and perhaps its value."""
    return rf" \| (?:{'|'.join(parameters)})(?:\$ [^|\n]*?)?{VALUE_END}", ""


def adding(effects: str, parameters: str) -> _Edit:
    """The edit that gives more parameters to the effects whose name matches a pattern."""
    return rf"(?:AB|SP|DB)\$ (?:{effects}){VALUE_END}", rf"\g<0> | {parameters}"


def with_step(name: str, text: str) -> _Edit:
    """The edit that gives a variable another body."""
    return rf"^SVar:{name}:.*$", f"SVar:{name}:DB$ {text}"


def without_variables(*names: str) -> _Edit:
    """The edit that takes out some variables, each a pattern of a name."""
    return rf"^SVar:(?:{'|'.join(names)}):.*$", ""


def each_place(script: str, pattern: str, replacement: str) -> Iterator[str]:
    """The script with one place changed, for each place."""
    for match in re.finditer(pattern, script, re.MULTILINE):
        yield script[: match.start()] + match.expand(replacement) + script[match.end() :]
