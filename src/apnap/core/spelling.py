"""Names as people type them: comparing them loosely, and finding the nearest valid spelling."""

import heapq
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

_PLAIN = str.maketrans(
    {
        "\N{LEFT SINGLE QUOTATION MARK}": "'",
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
        "\N{MODIFIER LETTER APOSTROPHE}": "'",
        "\N{ACUTE ACCENT}": "'",
        "\N{LEFT DOUBLE QUOTATION MARK}": '"',
        "\N{RIGHT DOUBLE QUOTATION MARK}": '"',
        "\N{HYPHEN}": "-",
        "\N{NON-BREAKING HYPHEN}": "-",
        "\N{EN DASH}": "-",
        "\N{EM DASH}": "-",
        "\N{MINUS SIGN}": "-",
        "\N{LATIN SMALL LETTER AE}": "ae",
        "\N{MODIFIER LETTER COLON}": ":",
        "\N{REGISTERED SIGN}": None,
        "\N{SOFT HYPHEN}": None,
        "\N{ZERO WIDTH SPACE}": None,
        "\N{ZERO WIDTH NO-BREAK SPACE}": None,
    }
)

# Longer text is no misspelling of any name, and comparing it would take quadratic time.
_LONGEST_COMPARED = 200
_LONGEST_QUOTED = 80


def fold(name: str) -> str:
    """`name` without the differences of case, accents, curly quotes and spacing."""
    if not name.isascii():
        # Translated twice, since decomposing both hides and uncovers letters of the table.
        letters = unicodedata.normalize("NFKD", name.translate(_PLAIN)).casefold().translate(_PLAIN)
        name = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(name.lower().split())


def nearest(word: str, valid: Iterable[str], limit: int = 3) -> list[str]:
    """Up to `limit` of the `valid` spellings that resemble `word`, the closest first."""
    import difflib

    if len(word) > _LONGEST_COMPARED:
        return []
    by_folded = {fold(spelling): spelling for spelling in valid}
    matches = difflib.get_close_matches(fold(word), by_folded, n=limit, cutoff=0.7)
    return [by_folded[match] for match in matches]


def shortlist(word: str, valid: Sequence[str], size: int = 200) -> list[str]:
    """Those of many folded spellings that are worth `nearest`'s time, by ends and letter pairs."""
    shared = Counter(each for each in valid if each[:1] == word[:1] and each[-1:] == word[-1:])
    for pair in sorted({word[at : at + 2] for at in range(min(len(word), _LONGEST_QUOTED) - 1)}):
        shared.update([spelling for spelling in valid if pair in spelling])
    return heapq.nlargest(size, shared, key=lambda each: shared[each] / (len(each) + len(word)))


def did_you_mean(word: str, valid: Iterable[str]) -> str:
    """A suggestion to append to an error message, or "" when nothing is close."""
    matches = nearest(word, valid, limit=1)
    return f"; did you mean {quoted(matches[0])}?" if matches else ""


def quoted(text: str) -> str:
    """Users' text made fit for a message: in quotes, short, with control characters escaped."""
    return repr(text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "...")
