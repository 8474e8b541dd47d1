"""An object's characteristics (CR 109.3)."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state import frames
from apnap.engine.state.abilities import (
    Ability,
    Cost,
    Mana,
    ManaAbility,
    Modal,
    Mode,
    Spell,
)
from apnap.engine.state.context import Record
from apnap.engine.state.keywords import CHANGELING, FLASH
from apnap.engine.state.kit import NO_ABILITIES, Kit
from apnap.engine.state.subtypes import BASIC_LAND_TYPES, carriers_of, subtype_bits
from apnap.engine.state.terms import CREATURE, HAND, INSTANT, LAND, MANA_LETTERS
from apnap.engine.state.words import Number

# The sorts of card in a hand.
LAND_CARD: Final = 1 << 0
SLOW_SPELL: Final = 1 << 1
QUICK_SPELL: Final = 1 << 2
UNUSUAL_IN_HAND: Final = 1 << 3
PRICE_SHIFT: Final = 4

# CR 305.6
BASIC_MANA_ABILITIES: Final = {
    BASIC_LAND_TYPES[color]: ManaAbility(Cost(tap=True), Mana((MANA_LETTERS[color],)))
    for color in range(len(BASIC_LAND_TYPES))
}


@final
class Traits(Record):
    """Characteristics. Immutable, except for a draft while the layer system fills it in.

    `cost` is None for an object with no mana cost. Power and toughness leave counters out.
    With `sides` it is one `face` of something that has several.
    """

    def __init__(
        self,
        name: str,
        cost: Cost | None,
        colors: i64,
        types: i64,
        subtypes: tuple[str, ...],
        keywords: i64,
        kit: Kit,
        power: i64,
        toughness: i64,
        loyalty: i64,
    ) -> None:
        self.name = name
        self.cost = cost
        self.colors = colors
        self.types = types
        self._subtypes = subtypes
        self.subtype_bits = subtype_bits(subtypes)
        self.keywords = keywords
        self.kit = kit
        self.power = power
        self.toughness = toughness
        self.loyalty = loyalty
        self.sides: Sides | None = None
        self.face: i64 = frames.USUAL
        self.unmodified: Traits | None = None  # as they were before layer 7c changed them
        self.sort: i64 = 0  # see `find_sort`
        self.last_change: object = None  # and what it made of these: see `Outcomes`
        self.last_outcome: Traits | None = None

    @property
    def subtypes(self) -> tuple[str, ...]:
        return self._subtypes

    @subtypes.setter
    def subtypes(self, subtypes: tuple[str, ...]) -> None:
        self._subtypes = subtypes
        self.subtype_bits = subtype_bits(subtypes)

    def copy(self) -> Traits:
        twin = self.alone()
        twin.sides = self.sides
        twin.face = self.face
        twin.unmodified = self.unmodified
        return twin

    def alone(self) -> Traits:
        """A copy that has no other face."""
        return Traits(
            self.name,
            self.cost,
            self.colors,
            self.types,
            self.subtypes,
            self.keywords,
            self.kit,
            self.power,
            self.toughness,
            self.loyalty,
        )

    def is_same_as(self, other: Traits) -> bool:
        return self is other or (
            self.power == other.power
            and self.toughness == other.toughness
            and self.differs_only_in_size(other)
        )

    def differs_only_in_size(self, other: Traits) -> bool:
        return (
            self.keywords == other.keywords
            and self.types == other.types
            and self.colors == other.colors
            and self.subtype_bits == other.subtype_bits
            and self.face == other.face
            and self.name == other.name
            and (self._subtypes is other._subtypes or self._subtypes == other._subtypes)
            and (self.kit is other.kit or self.kit.abilities == other.kit.abilities)
        )

    def layout(self) -> i64:
        return i64(frames.SINGLE) if self.sides is None else self.sides.layout

    def names(self) -> list[str]:
        """Two for both halves of a split card, and none if it is face down (CR 708.2a, 709.4a)."""
        if frames.HALVED >> self.layout() & 1 and frames.HALVES_JOINER in self.name:
            return self.name.split(frames.HALVES_JOINER)
        return [self.name] if self.name else []

    def has_name(self, name: str) -> bool:
        return name in self.names() if self.sides is not None else name == self.name != ""

    def is_quick(self) -> bool:
        """Whether it can be cast whenever its player has priority (CR 117.1a, 702.8a)."""
        return self.types & INSTANT != 0 or self.keywords & FLASH != 0

    def find_sort(self) -> i64:
        """How it might be played from a hand, and the least mana that takes. Kept as `sort`."""
        cost = self.cost
        if self.sides is not None or self.kit.action_zones >> HAND & 1:
            self.sort = UNUSUAL_IN_HAND
        elif self.types & LAND:
            self.sort = LAND_CARD
        else:
            self.sort = QUICK_SPELL if self.is_quick() else SLOW_SPELL
            if cost is not None and not self.kit.may_cost_less:
                self.sort |= cost.mana_cost.least << PRICE_SHIFT
        return self.sort

    def has_ways_in(self, zone: i64) -> bool:
        """Whether any of its faces has an ability to be activated or cast by there."""
        sides = self.sides
        if sides is not None and sides.action_zones >> zone & 1:
            return True
        return self.kit.action_zones >> zone & 1 != 0

    def is_of_use(self) -> bool:
        """Whether, as a permanent, it may have anything to activate or a face to turn to."""
        return self.kit.is_of_use or self.face != frames.USUAL

    def has_subtype(self, subtype: str) -> bool:
        for each in self._subtypes:
            if each == subtype:
                return True
        if not self.keywords & CHANGELING:
            return False
        carriers = carriers_of(subtype)
        return carriers & CREATURE != 0 and carriers & self.types != 0  # CR 702.73a

    def fields(self) -> dict[str, object]:
        return {
            "name": self.name,
            "cost": self.cost,
            "colors": self.colors,
            "types": self.types,
            "subtypes": self.subtypes,
            "keywords": self.keywords,
            "kit": self.kit,
            "power": self.power,
            "toughness": self.toughness,
            "loyalty": self.loyalty,
            "sides": self.sides,
            "face": self.face,
        }


@final
class Sides(Record):
    """Two sets of characteristics in one layout, and each way that an object can show them."""

    def __init__(self, layout: i64, first: Traits, second: Traits) -> None:
        self.layout = layout
        self.first = first
        self.second = second
        shown = [first, first, second]
        if frames.HALVED >> layout & 1:
            whole = _combined(first, second)
            locked = Traits("", None, 0, first.types, first.subtypes, 0, NO_ABILITIES, 0, 0, 0)
            both = _fused(whole, first.kit.spell, second.kit.spell)
            shown = [whole, first, second, both if layout == frames.SPLIT else whole, locked]
        self._shown = [each.alone() for each in shown]
        self.action_zones = first.kit.action_zones | second.kit.action_zones
        self.has_quick_face = first.is_quick() or second.is_quick()
        for face in range(len(shown)):
            self._shown[face].sides = self
            self._shown[face].face = face

    def shown(self, face: i64) -> Traits:
        return self._shown[face]

    def fields(self) -> dict[str, object]:
        return {"layout": self.layout, "first": self.first, "second": self.second}


def _combined(left: Traits, right: Traits) -> Traits:
    """CR 709.4."""
    costs = [half.cost.mana for half in (left, right) if half.cost is not None]
    return Traits(
        left.name + frames.HALVES_JOINER + right.name,
        Cost("".join(costs)) if costs else None,
        left.colors | right.colors,
        left.types | right.types,
        left.subtypes + tuple([each for each in right.subtypes if each not in left.subtypes]),
        left.keywords | right.keywords,
        Kit(
            left.kit.abilities + tuple([a for a in right.kit.abilities if not _is_shared(a, left)])
        ),
        left.power,
        left.toughness,
        left.loyalty,
    )


def _is_shared(ability: Ability, half: Traits) -> bool:
    """A perpetual change is on both halves of a card, and applies once."""
    return ability in half.kit.continuous


def _fused(whole: Traits, left: Spell, right: Spell) -> Traits:
    """The halves are followed in turn, each with its own targets, as modes are (CR 702.102d)."""
    if "fuse" not in whole.kit.keyword_names:
        return whole
    if left.modal is not None or right.modal is not None:
        raise ValueError("a half with fuse cannot be modal")
    halves = tuple([Mode(half.effect, half.targets, half.text) for half in (left, right)])
    others = tuple([each for each in whole.kit.abilities if not isinstance(each, Spell)])
    fused = whole.alone()
    fused.kit = Kit((*others, Spell(modal=Modal(halves, Number(2), Number(2)))))
    return fused


def intrinsic_abilities(subtypes: tuple[str, ...]) -> tuple[Ability, ...]:
    """The mana abilities that basic land types bring (CR 305.6)."""
    return tuple([BASIC_MANA_ABILITIES[name] for name in subtypes if name in BASIC_MANA_ABILITIES])
