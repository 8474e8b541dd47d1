"""Tests and numbers that few cards ask of an object."""

import collections
from dataclasses import dataclass

from apnap.engine.mechanics.conditions import is_related, relation_bits
from apnap.engine.mechanics.filters import IsSubtype, IsType
from apnap.engine.mechanics.keyword_abilities import Landwalk
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.selectors import YOU, Noted
from apnap.engine.rules.attaching import can_attach
from apnap.engine.rules.questions import applies
from apnap.engine.state.abilities import Triggered
from apnap.engine.state.context import Context
from apnap.engine.state.event import TAP_FOR_MANA
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.keywords import CHANGELING
from apnap.engine.state.mana_cost import ManaCost, parse_cost
from apnap.engine.state.perpetual import Perpetual
from apnap.engine.state.state import State
from apnap.engine.state.statics import QUESTION_NAMES
from apnap.engine.state.subtypes import CREATURE_TYPES, carriers_of
from apnap.engine.state.terms import CREATURE, LARGEST_NUMBER, LIBRARY, bounded, index_of
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import ABILITY_LAYER, ONE, Amount, Filter, Selector


@dataclass(eq=False)
class ComparedWithItself(Filter):
    """One of its numbers stands in a `relation` to another, as in "toughness above its power"."""

    left: Measure
    relation: str
    right: Measure

    def __post_init__(self) -> None:
        self.bits = relation_bits(self.relation)

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        left, right = self.left.of(state, ctx, entity), self.right.of(state, ctx, entity)
        return is_related(left, self.bits, right)

    def reads(self) -> int:
        return PERMANENTS | self.parts_read()


MEASURED = Noted("measured")  # the object that a `Reckoned` is about, unless it names another note


@dataclass(eq=False)
class Reckoned(Measure):
    """An `amount` that is worked out with the object noted as `name`."""

    amount: Amount
    name: str = MEASURED.name

    def of(self, state: State, ctx: Context, entity: int) -> int:
        view = ctx.copy()
        view.notes = ctx.notes.with_refs(self.name, (state.ref(entity),))
        return self.amount.value(state, view)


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
class DamageMarked(Measure):
    """The damage that is marked on a creature (CR 120.3e)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return state.damage(entity)


@dataclass(eq=False)
class HasManaCost(Filter):
    """Its mana cost is exactly `cost` (CR 202.1)."""

    cost: str

    def __post_init__(self) -> None:
        self.wanted = parse_cost(self.cost)

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        cost = state.traits(entity).cost
        return cost is not None and _symbols(cost.mana_cost) == _symbols(self.wanted)

    def reads(self) -> int:
        return PERMANENTS


def _symbols(cost: ManaCost) -> tuple[int, int, int, int]:
    return cost.generic, cost.pips, cost.x_count, len(cost.flexible)


@dataclass(eq=False)
class CouldBeAttachedTo(Filter):
    """It is an Aura or Equipment that one of these objects could carry (CR 301.5, 303.4)."""

    of: Selector

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return any(can_attach(state, entity, host) for host in self.of.present(state, ctx))


def _creature_types(traits: Traits) -> list[str]:
    if traits.keywords & CHANGELING:
        return [name for name in CREATURE_TYPES if traits.has_subtype(name)]
    return [name for name in traits.subtypes if carriers_of(name) & CREATURE]


@dataclass(eq=False)
class CreatureTypesAmong(Amount):
    """How many creature types some objects have or, if `commonest`, the most that share one."""

    of: Selector
    commonest: bool = False

    def value(self, state: State, ctx: Context) -> int:
        rows = self.of.last_known(state, ctx)
        names = collections.Counter(n for row in rows for n in _creature_types(state.traits(row)))
        return max(names.values(), default=0) if self.commonest else len(names)

    def reads(self) -> int:
        return PERMANENTS | self.parts_read()


@dataclass(eq=False)
class HasCommonestType(Filter):
    """It has a creature type than which none is more common among some objects (CR 205.3m)."""

    of: Selector

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        rows = self.of.last_known(state, ctx)
        names = collections.Counter(n for row in rows for n in _creature_types(state.traits(row)))
        most = max(names.values(), default=1)
        return any(names[name] == most for name in _creature_types(state.traits(entity)))


@dataclass(eq=False)
class KindsOfCounter(Amount):
    """How many different kinds of counter there are among some objects (CR 122.1)."""

    of: Selector

    def value(self, state: State, ctx: Context) -> int:
        rows = self.of.last_known(state, ctx)
        return len({kind for row in rows for kind in state.details(row).counters})

    def reads(self) -> int:
        return PERMANENTS | self.parts_read()


@dataclass(eq=False)
class PowerOfTwo(Amount):
    """Two to the power of a number (CR 107.1)."""

    exponent: Amount

    def value(self, state: State, ctx: Context) -> int:
        exponent = max(self.exponent.value(state, ctx), 0)
        return bounded(1 << min(exponent, LARGEST_NUMBER.bit_length()))


@dataclass(eq=False)
class IsUnderRule(Filter):
    """A `rule` such as `cant_be_beamed_up` applies to it (CR 613.11)."""

    rule: str

    def __post_init__(self) -> None:
        self.question = index_of(self.rule, QUESTION_NAMES, "rule")
        if not self.rule.startswith(("cant_be_", "cant_enter")):
            raise ValueError(f"{self.rule!r} is not a rule about what can be done to an object")

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return applies(state, self.question, entity)


@dataclass(eq=False)
class MostWithOneName(Amount):
    """The greatest number of some objects that have the same name (CR 201.2)."""

    of: Selector

    def value(self, state: State, ctx: Context) -> int:
        names = [state.traits(row).name for row in self.of.last_known(state, ctx)]
        return max(collections.Counter(filter(None, names)).values(), default=0)


@dataclass(eq=False)
class BottomOfLibrary(Selector):
    """The bottom `count` cards of each of some players' libraries (CR 401.2)."""

    of: Selector = YOU
    count: Amount = ONE

    def refs(self, state: State, ctx: Context) -> list[int]:
        count = max(self.count.value(state, ctx), 0)
        libraries = [state.cards(player, LIBRARY) for player in self.of.players(state, ctx)]
        return [state.ref(card) for cards in libraries for card in cards[:count]]
