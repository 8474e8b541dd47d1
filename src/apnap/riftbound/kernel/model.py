"""What a card is: its printed facts, and abilities composed of words."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from apnap.riftbound.kernel.table import Scope

DOMAINS = ("fury", "calm", "mind", "body", "chaos", "order")
MAIN_DECK_KINDS = ("unit", "spell", "gear")
KINDS = (*MAIN_DECK_KINDS, "legend", "battlefield", "rune")
ANY = "any"  # Power of any domain (135.2.e.5)

# The keywords that take no cost, and the rule that defines each.
KEYWORDS = {
    "accelerate": "805",
    "action": "806",
    "assault": "807",
    "deflect": "809",
    "ganking": "810",
    "hidden": "811",
    "reaction": "813",
    "shield": "814",
    "tank": "815",
    "temporary": "816",
    "vision": "817",
    "quick_draw": "819",
    "ambush": "822",
    "hunt": "823",
    "backline": "826",
}


class Speed(IntEnum):
    PLAIN = 0
    ACTION = 1
    REACTION = 2


class Null(Exception):
    """What an instruction refers to is no longer there, so it is ignored (359.3.e.12)."""


@dataclass(frozen=True, eq=False)
class Expr:
    """A word with its arguments by name, `*` for those that repeat, after the `leading` ones.

    Those in `lazy` reach the word unevaluated.
    """

    name: str
    kind: str
    function: Callable[..., Any]
    arguments: Mapping[str, Any]
    lazy: frozenset[str]
    leading: tuple[str, ...]

    def __call__(self, scope: Scope | None) -> Any:
        values = {
            name: value if name in self.lazy else _evaluated(value, scope)
            for name, value in self.arguments.items()
        }
        leading = [values.pop(name) for name in self.leading]
        return self.function(scope, *leading, *values.pop("*", ()), **values)

    @property
    def names_a_player(self) -> bool:
        return any(each.name in ("they", "each_player") for each in self.walk())

    def walk(self) -> Iterator[Expr]:
        yield self
        for value in self.arguments.values():
            for each in value if isinstance(value, tuple) else (value,):
                if isinstance(each, Expr):
                    yield from each.walk()


def _evaluated(value: Any, scope: Scope | None) -> Any:
    if isinstance(value, tuple):
        return tuple(_evaluated(each, scope) for each in value)
    return value(scope) if isinstance(value, Expr) else value


class Form(StrEnum):
    KEYWORD = "keyword"
    SPELL = "spell"
    ACTIVATED = "activated"
    TRIGGERED = "triggered"
    PASSIVE = "passive"
    INSTEAD_OF_DEATH = "instead of death"
    AS_SEEN = "as seen"
    EXTRA = "extra"
    MANDATORY = "mandatory"
    REPEAT = "repeat"
    FLOW = "flow"
    ATTACHED = "attached"


@dataclass(frozen=True, eq=False)
class Ability:
    """One clause of a card. `slots` are its targets and destinations, in the order chosen."""

    form: Form
    effects: tuple[Expr, ...] = ()
    slots: Mapping[str, Expr] = field(default_factory=dict)
    cost: Expr | None = None
    trigger: Expr | None = None
    only: Expr | None = None
    speed: Speed = Speed.PLAIN
    may: bool = False
    theirs: bool = False  # controlled by the player of its event (190.6.c)
    first: bool = False  # only for each player's first such event in a turn
    keyword: str = ""
    amount: int = 0

    @property
    def adds(self) -> bool:
        return self.form != Form.SPELL and any(each.name == "add" for each in self.effects)


@dataclass(frozen=True, eq=False)
class Card:
    """`gaps` says what is not modelled, and `attached_gaps` what matters only once attached."""

    name: str
    kind: str
    domains: frozenset[str] = frozenset()
    tags: frozenset[str] = frozenset()
    supertype: str = ""
    energy: int = 0
    power: int = 0
    might: int = 0
    abilities: tuple[Ability, ...] = ()
    gaps: tuple[str, ...] = ()
    attached_gaps: tuple[str, ...] = ()
    is_blanked: bool = False

    @property
    def is_token(self) -> bool:
        return self.supertype == "token"

    def having(self, form: Form) -> list[Ability]:
        return [each for each in self.abilities if each.form == form]


UNKNOWN_CARD = Card("unknown card", "unknown")
UNKNOWN_RUNE = Card("unknown rune", "rune")
