"""What a saved run must hold. Other keys are let through, so that a release can add some."""

from dataclasses import dataclass
from typing import Any

from apnap.formats.strict_json import Node

_LARGEST = 10**18


@dataclass(frozen=True)
class _OrNull:
    shape: Any


_COUNT = range(_LARGEST)
_ENDS = (float, float)
_RATE = {"rate": _OrNull(float), "interval": _ENDS}
_PROPERTY = {
    **dict.fromkeys(("when", "text", "code", "mark"), str),
    **dict.fromkeys(("possible", "timeouts", "games_with_errors"), _COUNT),
    **_RATE,
    "notes": [str],
    "errors": [{"message": str, "games": _COUNT}],
}
_LINE = {
    "game": _COUNT,
    "mulligans": _COUNT,
    "hand": [str],
    "turns": [{"turn": _COUNT, "steps": [str]}],
}
_DECKS_RESULT = {
    "deck": str,
    **dict.fromkeys(("games", "possible", "timeouts", "nodes"), _COUNT),
    "achievable": _OrNull(_COUNT),
    "rates": {"possible": _RATE, "possible_or_timeout": _RATE, "achievable": _OrNull(_RATE)},
    "properties": [_PROPERTY],
    "by_turn": [{"turn": _COUNT, "possible": _COUNT, "achievable": _OrNull(_COUNT)}],
    "deaths": [{"property": _OrNull(_COUNT), "reason": str, "games": _COUNT}],
    "line": _OrNull(_LINE),
    "blanks": [str],
    "warnings": [str],
}
_DIFFERENCE = {
    **dict.fromkeys(("only_first", "only_second"), _COUNT),
    **dict.fromkeys(("interval", "left_open"), _ENDS),
    "difference": float,
}
_SETTINGS = {
    **dict.fromkeys(("games", "mulligans", "worlds"), _COUNT),
    **dict.fromkeys(("on_the_draw", "instant_speed", "blanks"), bool),
    "seed": int,
    "keep": _OrNull((int, int)),
    "hand": [str],
    "position": _OrNull(str),
    "mode": str,
    "nodes": _OrNull(_COUNT),
}
_OBJECT = {
    "name": str,
    **dict.fromkeys(("tapped", "token"), bool),
    **dict.fromkeys(("power", "toughness"), _OrNull(int)),
    "counters": {"*": int},
}
RUN = {
    "decks": [{"name": str, **{part: {"*": _COUNT} for part in ("main", "commanders")}}],
    "limits": {"card_data": str, "card_models": {"*": [str]}},
    "result": {
        **_DECKS_RESULT,
        "settings": _SETTINGS,
        "versus": _OrNull(_DECKS_RESULT),
        "comparison": _OrNull(
            {"possible": _DIFFERENCE, "achievable": _OrNull(_DIFFERENCE), "shuffles_alike": float}
        ),
    },
    "trees": [
        {
            **dict.fromkeys(("deck", "game"), _COUNT),
            "outcome": str,
            "is_whole": bool,
            "words": [str],
            "objects": [_OBJECT],
            "piles": [[int]],
        }
    ],
}


def check_shape(node: Node, shape: Any) -> None:
    """A list stands for any number of its item, a tuple for just its own, and `*` for any key."""
    if isinstance(shape, _OrNull):
        if node.value is not None:
            check_shape(node, shape.shape)
    elif isinstance(shape, dict):
        for key, part in node.entries() if "*" in shape else [(key, node[key]) for key in shape]:
            check_shape(part, shape.get("*") or shape[key])
    elif isinstance(shape, (list, tuple)):
        if isinstance(shape, tuple) and len(node.items()) != len(shape):
            node.expected(f"a list of {len(shape)}")
        for item in node.items():
            check_shape(item, shape[0])
    elif isinstance(shape, range):
        node.integer(0, _LARGEST)
    elif shape is int:
        node.integer()
    elif shape is str:
        node.text()
    elif shape is bool:
        node.boolean()
    elif type(node.value) not in (int, float) or not -1 <= node.value <= 1:
        node.expected("a number from -1 to 1")
