"""A card's role as plain values, which know nothing of any deck."""

from typing import Any, NamedTuple

# Whom a deed is done to, and whom it pays.
YOU = "you"
OPPONENT = "the opponent"
EACH = "each player"
LEADER = "whoever is ahead"
CHOSEN = "whom you choose"  # never a payee: you would choose well

ON_CAST = "on casting"
ON_ENTERING = "on entering"
ACTIVATED = "when activated"
ALWAYS = "always"

MANA = "mana "  # begins a need that is for mana of one colour
ONE = "one "  # begins a need that a single card meets

Reach = tuple[tuple[str, float], ...]


class Deed(NamedTuple):
    """One thing that a card does.

    `reach` is the share of each kind of object that it can be done to. `mana` is all that its first
    use costs, with other costs as mana, and `saving` is what another way to pay takes off in a deck
    that has the `saving_needs`. `odds` is how far it can be counted on in a deck that has its
    `needs`, and `upside` is what a condition adds to its size. A need is some qualities of one
    card, such as `creature Elf|Goblin`.
    """

    what: str
    manner: str = ""
    size: float = 1.0
    upside: float = 0.0
    upside_needs: tuple[str, ...] = ()
    reach: Reach = ()
    pays: str = YOU
    is_harm: bool = False
    when: str = ON_CAST
    repeats: bool = False
    is_instant: bool = False
    mana: float = 0.0
    saving: float = 0.0
    saving_needs: tuple[str, ...] = ()
    odds: float = 1.0
    needs: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()


class Drawback(NamedTuple):
    """`weight` is about what it is worth in mana."""

    text: str
    weight: float


class Role(NamedTuple):
    deeds: tuple[Deed, ...]
    drawbacks: tuple[Drawback, ...]

    @classmethod
    def from_json(cls, row: list[Any]) -> "Role":
        deeds, drawbacks = _frozen(row)
        return cls(tuple(map(Deed._make, deeds)), tuple(map(Drawback._make, drawbacks)))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if type(value) is list else value


def payee(party: str, is_harm: bool) -> str:
    """Who gains when that party is helped or harmed."""
    if party in (EACH, LEADER):
        return EACH if is_harm else party
    if party == CHOSEN:
        return YOU
    return YOU if (party == OPPONENT) == is_harm else OPPONENT
