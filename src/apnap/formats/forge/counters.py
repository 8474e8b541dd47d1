"""Kinds of counter, between Forge's spelling (`P1P1`, `CHARGE`) and ours (`+1/+1`, `charge`)."""

import re

from apnap.core.spelling import quoted

_FORGE_BOOST = re.compile(r"([PM])([0-9]+)([PM])([0-9]+)")
_BOOST = re.compile(r"([+-])([0-9]+)/([+-])([0-9]+)")
_SIGNS = {"P": "+", "M": "-"}
_LETTERS = {"+": "P", "-": "M"}

# Forge's names that are not simply the counter's name in capitals.
_IRREGULAR = {"ACQUIREDTASTE": "acquired taste", "REPR": "reprieve"}
_FORGE_IRREGULAR = {kind: name for name, kind in _IRREGULAR.items()}

# CR 122.1b. Forge spells these as it spells the keyword.
KEYWORD_COUNTERS = frozenset(
    {
        "deathtouch",
        "decayed",
        "double strike",
        "exalted",
        "first strike",
        "flying",
        "haste",
        "hexproof",
        "indestructible",
        "lifelink",
        "menace",
        "reach",
        "shadow",
        "trample",
        "vigilance",
    }
)

# Kinds of counter that come with rules of their own which the engine lacks (CR 122.1).
UNMODELLED_COUNTERS = ("rad", "decayed", "exalted", "manabond")


def counter_kind(forge_name: str) -> str:
    """Our name for one kind of counter. Raises ValueError for text that names no single kind.

    That covers lists (`Flying,P1P1`) and selectors (`Any`, `EachFromSource`), which Forge writes
    in the same places.
    """
    name = forge_name.strip()
    if boost := _FORGE_BOOST.fullmatch(name.upper()):
        return f"{_SIGNS[boost[1]]}{boost[2]}/{_SIGNS[boost[3]]}{boost[4]}"
    kind = _IRREGULAR.get(name.upper(), name.lower())
    if kind in KEYWORD_COUNTERS or kind in _FORGE_IRREGULAR or _BOOST.fullmatch(kind):
        return kind
    is_one_word = re.fullmatch(r"[A-Z]+|[A-Za-z][a-z]*", name)
    if not is_one_word or kind in ("all", "any", "true"):
        raise ValueError(f"not a kind of counter: {quoted(forge_name)}")
    return kind


def forge_counter_name(kind: str) -> str:
    """Forge's name for a kind of counter: the inverse of `counter_kind`."""
    if boost := _BOOST.fullmatch(kind):
        return f"{_LETTERS[boost[1]]}{boost[2]}{_LETTERS[boost[3]]}{boost[4]}"
    if kind in KEYWORD_COUNTERS:
        return kind.title()
    return _FORGE_IRREGULAR.get(kind, kind.upper())
