"""Commands, which are a world's only input, and their form as JSON."""

from dataclasses import dataclass
from typing import Any, Final

from apnap.formats.strict_json import Node

NONE: Final = -1
VERBS: Final = ("", "play", "cast", "activate", "activate_mana", "turn_over")  # as the engine's

_LARGEST: Final = 1 << 62
_MOST_ANSWERS: Final = 200
# The fields that each kind must have, and those that it may.
_FIELDS: Final[dict[str, tuple[tuple[str, ...], tuple[str, ...]]]] = {
    "move": (("unit", "hex"), ()),
    "attack": (("unit", "target"), ()),
    "hold": (("unit",), ()),
    "block": (("unit",), ("target",)),
    "play": (("card", "verb"), ("way", "hex", "answers", "auto_pay")),
    "answer": (("question", "option"), ()),
    "concede": ((), ()),
}


@dataclass(frozen=True, slots=True)
class Command:
    """`unit`, `card` and `target` are ids from a view, in which a Nexus has its seat's number."""

    kind: str
    unit: int = NONE
    target: int = NONE
    hex: int = NONE
    card: int = NONE
    verb: str = ""
    way: int = 0
    answers: tuple[int, ...] = ()
    auto_pay: bool = False
    question: int = NONE
    option: int = NONE

    def to_dict(self) -> dict[str, Any]:
        needed, optional = _FIELDS[self.kind]
        given = [name for name in optional if getattr(self, name) != getattr(_BLANK, name)]
        fields = {name: getattr(self, name) for name in ("kind", *needed, *given)}
        return fields | ({"answers": list(self.answers)} if "answers" in fields else {})


_BLANK: Final = Command("")


def read_command(node: Node) -> Command:
    """Raises InvalidInput for a malformed one. Whether it is legal is the world's to say."""
    kinds = tuple(_FIELDS)
    kind = kinds[node["kind"].index_in(kinds)]
    needed, optional = _FIELDS[kind]
    node.only(("kind", *needed, *optional))
    given = [*needed, *(name for name in optional if name in node.value)]
    return Command(kind, **{name: _read_field(name, node[name]) for name in given})


def _read_field(name: str, node: Node) -> Any:
    if name == "verb":
        return VERBS[1 + node.index_in(VERBS[1:])]
    if name == "auto_pay":
        return node.boolean()
    if name != "answers":
        return node.integer(-_LARGEST, _LARGEST)
    if len(items := node.items()) > _MOST_ANSWERS:
        node.fail(f"holds more than {_MOST_ANSWERS} answers")
    return tuple(item.integer(-_LARGEST, _LARGEST) for item in items)
