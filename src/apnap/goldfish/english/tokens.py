"""A sentence as words, with the differences of spelling that mean nothing taken out."""

import re
import unicodedata
from typing import NamedTuple

from apnap.core.spelling import fold

_PIECE = re.compile(
    r"""
    "(?P<quoted>[^"]+)" | \[\[(?P<linked>[^]]+)]]
    | (?<!\w)'(?P<single>\w(?:[^']|'(?=\w))*)'(?!\w)
    | \d{1,3}(?:,\d{3})+(?!\d) | \d+\.\d+ | (?:[^\W\d]\.){2,}(?:[^\W\d]\b)?
    | (?i:and/or) | \w+(?:'\w+)*'? | [<>=!]= | // | \S
    """,
    re.VERBOSE,
)
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u2011", "''\"\"---")
_RESPELLED = {
    "&": "and",
    "\N{GREATER-THAN OR EQUAL TO}": ">=",
    "\N{LESS-THAN OR EQUAL TO}": "<=",
    "==": "=",
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "colour": "color",
    "colourless": "colorless",
    "multicoloured": "multicolored",
    "monocoloured": "monocolored",
    "atleast": "at least",
}
_SPLITS = (
    (r"(\w+)n't", r"\1 not"),
    (r"(i|we|you)'ve", r"\1 have"),
    (r"(i|we|you)'ll", r"\1 will"),
    (r"i'm", "i am"),
    (r"(we|you)'re", r"\1 are"),
    (r"(there|it)'s", r"\1 is"),
    (r"(.+)'s", r"\1 's"),
    (r"(.+s)'", r"\1 's"),
    (r"(?:t|turn)(\d+)", r"turn \1"),
    (r"(\d+)x", r"\1"),
    (r"(\d+),([\d,]+)", r"\1\2"),
)


class Token(NamedTuple):
    """`word` is in lower case. `written` is as the user wrote it."""

    word: str
    written: str
    is_quoted: bool = False


def tokens_of(text: str) -> list[Token]:
    text = unicodedata.normalize("NFC", text).translate(_PLAIN).strip().rstrip(".?! ")
    tokens = []
    for piece in _PIECE.finditer(text):
        if name := piece["quoted"] or piece["linked"] or piece["single"]:
            tokens.append(Token(f'"{name}"', name, is_quoted=True))
        elif piece[0] == "-":
            tokens += _hyphen(text[: piece.start()], text[piece.end() :])
        else:
            tokens += [Token(word, piece[0]) for word in _words(fold(piece[0]))]
    return tokens


def _hyphen(before: str, after: str) -> list[Token]:
    """It joins words, makes a range of numbers, or is a minus sign."""
    if re.search(r"\d ?$", before) and re.match(r" ?[tT]?\d", after):
        return [Token("to", "-")]
    return [] if before[-1:].isalnum() and after[:1].isalnum() else [Token("-", "-")]


def _words(piece: str) -> list[str]:
    if piece in _RESPELLED:
        return _RESPELLED[piece].split()
    for pattern, replacement in _SPLITS:
        if found := re.fullmatch(pattern, piece):
            return found.expand(replacement).replace(",", "").split()
    return piece.split()


def singulars(word: str) -> list[str]:
    """`word`, and whatever it may be the plural of."""
    endings = (
        *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("i", "us")),
        *(("en", ""), ("mice", "mouse")),
    )
    return [word] + [word.removesuffix(many) + one for many, one in endings if word.endswith(many)]
