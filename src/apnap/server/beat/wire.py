"""What crosses a socket: one JSON object a message, told apart by its `kind`."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from apnap.beat.guide import Lesson
from apnap.beat.shapes import Drafted, SeatView
from apnap.formats.strict_json import Node, parse_json

SLOWEST, FASTEST = 0.25, 16.0  # times the usual pace

Hold = Literal["paused", "lesson", "invitation", "away", "countdown", "over"]


@dataclass(slots=True)
class Pulse:
    """`rate` is in ticks a second. It is 0 if there is a `hold`, which says why time stands."""

    tick: int
    rate: float
    pace: float
    hold: Hold | None
    is_ready: bool = False
    lesson: Lesson | None = None


@dataclass(slots=True)
class Update:
    """It has a `view` if that has changed, with the faces that this socket has yet to be sent."""

    kind: Literal["update"]
    pulse: Pulse
    view: SeatView | None


@dataclass(slots=True)
class DraftReply:
    """`number` is the request's. It has a `draft`, or the `reason` why there can be none."""

    kind: Literal["draft"]
    number: int
    draft: Drafted | None
    reason: str


@dataclass(slots=True)
class Rebuff:
    """A message or a command was refused, or else the socket is about to be closed for good."""

    kind: Literal["refused", "closed"]
    reason: str


Told = Update | DraftReply | Rebuff


def written(message: Told) -> str:
    return json.dumps(message, separators=(",", ":"), default=_fields)


def _fields(record: Any) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.__slots__}


def read_message(text: str, fields: dict[str, tuple[str, ...]]) -> tuple[str, Node]:
    """Its kind, which must be a key of `fields`, and the message."""
    node = Node(parse_json(text, "the message"), "the message")
    kinds = tuple(fields)
    kind = kinds[node["kind"].index_in(kinds)]
    return kind, node.only(("kind", *fields[kind]))


def read_pace(node: Node) -> float:
    if type(node.value) not in (int, float) or not SLOWEST <= node.value <= FASTEST:
        node.expected(f"a number from {SLOWEST:g} to {FASTEST:g}")
    return float(node.value)
