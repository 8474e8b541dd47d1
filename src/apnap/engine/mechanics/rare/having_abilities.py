"""Which abilities an object has, and which rules apply to it."""

from dataclasses import dataclass

from apnap.engine.mechanics.changes import Boost
from apnap.engine.mechanics.filters import IsSubtype, IsType
from apnap.engine.mechanics.keyword_abilities import Landwalk
from apnap.engine.mechanics.measures import Measure
from apnap.engine.rules.questions import applies, total
from apnap.engine.state.abilities import Keyword, Triggered
from apnap.engine.state.card import words_within
from apnap.engine.state.context import Context
from apnap.engine.state.event import TAP_FOR_MANA
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.perpetual import Perpetual
from apnap.engine.state.state import State
from apnap.engine.state.statics import QUESTION_NAMES, RULE_NAMES, TOXIC
from apnap.engine.state.terms import index_of
from apnap.engine.state.words import ABILITY_LAYER, Filter


@dataclass(eq=False)
class HasNoAbilities(Filter):
    """It has no abilities at all (CR 113.1)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        traits = state.traits(entity)
        return not traits.keywords and all(
            isinstance(each, Perpetual) for each in traits.kit.abilities
        )

    def layers_read(self) -> int:
        return 1 << ABILITY_LAYER


@dataclass(eq=False)
class HasManaAbility(Filter):
    """It has a mana ability, activated or triggered (CR 605.1)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        kit = state.kit(entity)
        return bool(kit.mana) or any(
            isinstance(each, Triggered)
            and each.immediate
            and each.when.kinds() == 1 << TAP_FOR_MANA
            for each in kit.abilities
        )

    def layers_read(self) -> int:
        return 1 << ABILITY_LAYER


@dataclass(eq=False)
class HasLandwalk(Filter):
    """It has the landwalk ability for one land `subtype`, such as islandwalk (CR 702.14a)."""

    subtype: str

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        lands = [each.land for each in state.kit(entity).abilities if isinstance(each, Landwalk)]
        return any(isinstance(land, IsSubtype) and land.subtype == self.subtype for land in lands)

    def layers_read(self) -> int:
        return 1 << ABILITY_LAYER


@dataclass(eq=False)
class EnchantsOnly(Filter):
    """Its enchant ability names one card `type` and no more, as "enchant creature" does."""

    type: str

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        enchant = state.kit(entity).enchant
        if enchant is None or enchant.zones != ("battlefield",):
            return False
        return isinstance(enchant.filter, IsType) and enchant.filter.types == (self.type,)

    def layers_read(self) -> int:
        return 1 << ABILITY_LAYER


@dataclass(eq=False)
class HasActivatedAbility(Filter):
    """It has an activated ability, which may be a mana ability unless `no_mana` (CR 602.1).

    The ability has the keyword `name` if one is given and, with `tap`, {T} in its cost.
    """

    no_mana: bool = False
    name: str = ""
    tap: bool = False

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        kit = state.traits(entity).kit
        found = [(each.name, each.cost) for each in kit.activated if not each.special]
        found += [] if self.no_mana else [(each.name, each.cost) for each in kit.mana]
        return any(self.name in ("", name) and (cost.tap or not self.tap) for name, cost in found)

    def layers_read(self) -> int:
        return 1 << ABILITY_LAYER


@dataclass(eq=False)
class TotalToxic(Measure):
    """Its total toxic value (CR 702.164b)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return total(state, TOXIC, entity)


@dataclass(eq=False)
class BushidoPoints(Measure):
    """How many points of bushido it has (CR 702.45)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return sum(
            word.power.value(state, ctx)
            for ability in state.kit(entity).abilities
            if isinstance(ability, Keyword) and ability.keyword() == "bushido"
            for word in dict.fromkeys(words_within(ability))
            if isinstance(word, Boost)
        )

    def layers_read(self) -> int:
        return 1 << ABILITY_LAYER

    def reads(self) -> int:
        return PERMANENTS


@dataclass(eq=False)
class AbilitiesToActivate(Measure):
    """How many activated abilities it has, mana abilities included (CR 602.1)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        kit = state.kit(entity)
        return len(kit.mana) + sum(not ability.special for ability in kit.activated)

    def layers_read(self) -> int:
        return 1 << ABILITY_LAYER


@dataclass(eq=False)
class IsRuled(Filter):
    """A `rule` such as `cant_gain_life` applies to it (CR 613.11)."""

    rule: str

    def __post_init__(self) -> None:
        index_of(self.rule, RULE_NAMES, "rule")
        self.question = QUESTION_NAMES.index(self.rule)

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return applies(state, self.question, entity)
