"""An object's characteristics (CR 109.3), with its abilities sorted by kind."""

from __future__ import annotations

from typing import Final, final

from apnap.engine.state.abilities import (
    Ability,
    Activated,
    CastOption,
    Cost,
    Enchant,
    ExtraCost,
    Keyword,
    Mana,
    ManaAbility,
    Spell,
    Target,
    Triggered,
)
from apnap.engine.state.context import Record
from apnap.engine.state.keywords import CHANGELING, FLASH
from apnap.engine.state.statics import Continuous, CostRule, Replacement, RuleChange
from apnap.engine.state.subtypes import BASIC_LAND_TYPES, carriers_of
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, INSTANT, MANA_LETTERS
from apnap.engine.state.words import NEEDS_DECISION

_PLAIN_SPELL: Final = Spell()

# CR 305.6
BASIC_MANA_ABILITIES: Final = {
    BASIC_LAND_TYPES[color]: ManaAbility(Cost(tap=True), Mana((MANA_LETTERS[color],)))
    for color in range(len(BASIC_LAND_TYPES))
}


@final
class Kit(Record):
    """An immutable list of abilities, indexed so that the rules never search it."""

    def __init__(self, abilities: tuple[Ability, ...]) -> None:
        self.abilities = abilities
        self.spell: Spell = _PLAIN_SPELL
        self.enchant: Target | None = None
        self.keyword_names: list[str] = []
        self.activated: list[Activated] = []
        self.mana: list[ManaAbility] = []
        self.cast_options: list[CastOption] = []
        self.extra_costs: list[ExtraCost] = []
        self.own_cost_rules: list[CostRule] = []
        self.own_replacements: list[Replacement] = []
        self.continuous: list[Continuous] = []
        self.watching: list[Ability] = []  # triggered abilities, replacements and rule changes

        # Bit sets of the zones where it has something for the roster, and for its player to do.
        self.roster_zones = 0
        self.action_zones = 0
        self.is_open_to_others = False
        for ability in abilities:
            self._file(ability)

        self.has_plain_mana = True
        self.mana_types = 0
        self.most_mana = 0
        for source in self.mana:
            self.has_plain_mana = self.has_plain_mana and source.is_plain
            self.mana_types |= source.mana_types
            self.most_mana = max(self.most_mana, source.most)
        self.roams = self.is_open_to_others or (
            (self.roster_zones | self.action_zones) & ~(1 << BATTLEFIELD) != 0
        )

    def _file(self, ability: Ability) -> None:
        if isinstance(ability, Keyword):
            self.keyword_names.append(ability.keyword())
            for part in ability.abilities:
                self._file(part)
        elif isinstance(ability, Spell):
            self.spell = ability
        elif isinstance(ability, Enchant):
            self.enchant = ability.target
            self.roster_zones |= 1 << BATTLEFIELD
            self.spell = Spell(targets=(ability.target,), condition=self.spell.condition)
        elif isinstance(ability, Activated):
            self.activated.append(ability)
            self.action_zones |= ability.zone_bits
            if ability.activators is not None:
                self.is_open_to_others = True
                self.roster_zones |= ability.zone_bits
        elif isinstance(ability, ManaAbility):
            self.mana.append(ability)
            if ability.burden == NEEDS_DECISION or ability.zone_bits != 1 << BATTLEFIELD:
                self.action_zones |= ability.zone_bits
        elif isinstance(ability, CastOption):
            self.cast_options.append(ability)
            self.action_zones |= ability.zone_bits
        elif isinstance(ability, ExtraCost):
            self.extra_costs.append(ability)
        elif isinstance(ability, CostRule) and ability.own:
            self.own_cost_rules.append(ability)
        elif isinstance(ability, Replacement) and ability.own:
            self.own_replacements.append(ability)
        elif isinstance(ability, Continuous):
            self.continuous.append(ability)
            self.roster_zones |= ability.zone_bits
        elif isinstance(ability, (Triggered, Replacement, RuleChange)):
            self.watching.append(ability)
            self.roster_zones |= ability.zone_bits
        else:
            raise TypeError(f"{type(ability).__name__} is no kind of ability")

    def fields(self) -> dict[str, object]:
        return {"abilities": self.abilities}


NO_ABILITIES: Final = Kit(())


@final
class Traits(Record):
    """Characteristics. Immutable, except for a draft while the layer system fills it in.

    `cost` is None for an object with no mana cost. Power and toughness leave counters out.
    """

    def __init__(
        self,
        name: str,
        cost: Cost | None,
        colors: int,
        types: int,
        subtypes: tuple[str, ...],
        keywords: int,
        kit: Kit,
        power: int,
        toughness: int,
        loyalty: int,
    ) -> None:
        self.name = name
        self.cost = cost
        self.colors = colors
        self.types = types
        self.subtypes = subtypes
        self.keywords = keywords
        self.kit = kit
        self.power = power
        self.toughness = toughness
        self.loyalty = loyalty

    def copy(self) -> Traits:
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
            and self.keywords == other.keywords
            and self.types == other.types
            and self.colors == other.colors
            and self.name == other.name
            and self.subtypes == other.subtypes
            and (self.kit is other.kit or self.kit.abilities == other.kit.abilities)
        )

    def is_quick(self) -> bool:
        """Whether it can be cast whenever its player has priority (CR 117.1a, 702.8a)."""
        return self.types & INSTANT != 0 or self.keywords & FLASH != 0

    def has_subtype(self, subtype: str) -> bool:
        if subtype in self.subtypes:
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
        }


def intrinsic_abilities(subtypes: tuple[str, ...]) -> tuple[Ability, ...]:
    """The mana abilities that basic land types bring (CR 305.6)."""
    return tuple([BASIC_MANA_ABILITIES[name] for name in subtypes if name in BASIC_MANA_ABILITIES])
