"""All that a condition may ask: the public names of the state and of a card."""

from inspect import Signature, signature
from typing import Any, get_origin

from apnap.goldfish.search.chronicle import EVENT_KINDS
from apnap.goldfish.state import VIA_KINDS, Card, State


def _without_self(method: Any) -> Signature:
    return Signature(list(signature(method).parameters.values())[1:])


_PUBLIC = {name: member for name, member in vars(State).items() if not name.startswith("_")}

STATE_NAMES = frozenset(_PUBLIC)
STATE_METHODS = {name: _without_self(each) for name, each in _PUBLIC.items() if callable(each)}
LISTING_METHODS = frozenset(
    name for name in STATE_METHODS if get_origin(signature(_PUBLIC[name]).return_annotation) is list
)
STATE_ATTRIBUTES = STATE_NAMES.difference(STATE_METHODS)
CARD_ATTRIBUTES = frozenset(
    name for name in (*Card.__annotations__, *vars(Card)) if not name.startswith("_")
)
# The values that an argument of this name can have.
CHOICES = {"kind": EVENT_KINDS, "via_kind": VIA_KINDS}
