"""The small words and phrases that translations of every family are made of."""

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.establishing import IT
from apnap.engine.mechanics.filters import (
    Among,
    Has,
    HasStatus,
    IsSubtype,
    IsType,
    Not,
    OwnedBy,
    Provided,
)
from apnap.engine.mechanics.looking_back import InvolvedThisTurn
from apnap.engine.mechanics.measures import Measure, TimesPaid
from apnap.engine.mechanics.selectors import SOURCE, YOU, AsTheyAre, Every, Noted, Those
from apnap.engine.state.abilities import Duration
from apnap.engine.state.words import ZERO, Amount, Condition, Filter, Pattern, Selector
from apnap.formats.forge.translate.compose import all_of

BATTLEFIELD = ("battlefield",)
EXILE = ("exile",)
GRAVEYARD = ("graveyard",)
HAND = ("hand",)
LIBRARY = ("library",)
STACK = ("stack",)

IS_YOU = Among(YOU)
IS_LAND = IsType(("land",))
IS_NONLAND = Not(IS_LAND)
IS_ATTACKING = HasStatus(("attacking",))
IS_BLOCKING = HasStatus(("blocking",))
IS_TAPPED = HasStatus(("tapped",))
PARTY = tuple(IsSubtype(name) for name in ("Cleric", "Rogue", "Warrior", "Wizard"))  # CR 700.8

YOUR_HAND = Every(OwnedBy(YOU), HAND)
NOTED_IT = Noted(IT)  # what a delayed trigger or a lasting effect is about
SEEN = Noted("seen")  # the cards that are looked at
PICKED = Noted("picked")  # those of them that are taken

WHILE_IT_STAYS = Duration(as_long_as=Exists(AsTheyAre(NOTED_IT)))


def is_some(amount: Amount) -> Condition:
    return Compare(amount, ">", ZERO)


def is_none(amount: Amount) -> Condition:
    return Compare(amount, "=", ZERO)


def times_paid(name: str) -> Amount:
    return Measured(TimesPaid(name), SOURCE)


def was_paid(name: str) -> Condition:
    """Whether the source was cast for such a cost, or with it."""
    return is_some(times_paid(name))


def took_part(pattern: Pattern, role: str = "card") -> Filter:
    """It had that role in such an event this turn."""
    return Among(InvolvedThisTurn(pattern, role))


def tops(measure: Measure, among: Selector, end: str = "greatest") -> Filter:
    """None of them has more of a measure, or with `least` has less."""
    return Has(measure, "=", Measured(measure, among, end))


def like(others: Selector, kind: Filter) -> Filter:
    """It is of a kind, and so is one of the others."""
    return all_of(kind, Provided(Exists(Those(others, kind))))
