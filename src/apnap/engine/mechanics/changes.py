"""What continuous effects do to objects, layer by layer (CR 613.1)."""

from dataclasses import dataclass

from mypy_extensions import i64

from apnap.engine.mechanics.selectors import YOU, InSeat
from apnap.engine.state.abilities import Ability, Enchant, Keyword
from apnap.engine.state.context import CHOSEN, CHOSEN_COLOR, Context
from apnap.engine.state.inputs import COUNTERS, NO_INPUTS, NOTES
from apnap.engine.state.keywords import CHANGELING, KEYWORD_NAMES, keyword_bits
from apnap.engine.state.kit import NO_ABILITIES, Kit
from apnap.engine.state.outcomes import Outcomes
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_BLOCK, PROTECTION, RuleChange
from apnap.engine.state.subtypes import BASIC_LAND_TYPES, carriers_of
from apnap.engine.state.terms import (
    BATTLE,
    COLOR_NAMES,
    CREATURE,
    LAND,
    NOBODY,
    TYPE_NAMES,
    bits_of,
    bounded,
)
from apnap.engine.state.traits import Traits, intrinsic_abilities
from apnap.engine.state.words import (
    ABILITY_LAYER,
    COLOR_LAYER,
    CONTROL_LAYER,
    DEFINE_SIZE_LAYER,
    MODIFY_SIZE_LAYER,
    SET_SIZE_LAYER,
    SWITCH_SIZE_LAYER,
    TYPE_LAYER,
    ZERO,
    Amount,
    Change,
    Number,
    Selector,
)


def _as_source(state: State, ctx: Context, entity: i64) -> Context:
    view = ctx.copy()
    view.source = state.ref(entity)
    return view


def _resize(
    state: State, entity: i64, power: i64, toughness: i64, outcomes: Outcomes, is_base: bool
) -> None:
    before = state.traits(entity)
    if before.power == power and before.toughness == toughness:
        return
    after = outcomes.after(before)
    if after is None or after.power != power or after.toughness != toughness:
        after = before.copy()
        after.power = power
        after.toughness = toughness
        after.unmodified = None if is_base else before.unmodified or before
        after = outcomes.keep(before, after)
    state.alter(entity, after)


@dataclass(eq=False)
class SetController(Change):
    """A player controls it (CR 613.1b)."""

    player: Selector = YOU

    def layer(self) -> i64:
        return CONTROL_LAYER

    def new_controller(self, state: State, ctx: Context) -> i64:
        players = self.player.players(state, ctx)
        return players[0] if players else NOBODY

    def locked_in(self, state: State, ctx: Context) -> Change:
        return SetController(InSeat(self.new_controller(state, ctx)))

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class ChangeTypes(Change):
    """It loses some types and then gains others (CR 205.1, 305.7, 613.1d).

    `loses_subtypes_of` names the card types whose subtypes all go. `chosen` adds the type that was
    chosen for the source, as a `type` or, by `chosen_as`, as a `word`.
    """

    types: tuple[str, ...] = ()
    subtypes: tuple[str, ...] = ()
    loses: tuple[str, ...] = ()
    loses_subtypes_of: tuple[str, ...] = ()
    chosen: bool = False
    every_creature_type: bool = False
    loses_subtypes: tuple[str, ...] = ()
    chosen_as: str = "type"

    def __post_init__(self) -> None:
        self.gained = bits_of(self.types, TYPE_NAMES, "type")
        self.lost = bits_of(self.loses, TYPE_NAMES, "type")
        self.cleared = bits_of(self.loses_subtypes_of, TYPE_NAMES, "type")
        self.outcomes = Outcomes()
        self.outcomes_by_choice: dict[str, Outcomes] = {}

    def layer(self) -> i64:
        return TYPE_LAYER

    def comes_before(self) -> i64:
        has_land_type = any(each in BASIC_LAND_TYPES for each in self.subtypes)
        if self.chosen or self.lost or has_land_type or self.cleared & LAND or self.gained & BATTLE:
            return -1
        if self.loses_subtypes:
            return -1
        return 1 << ABILITY_LAYER if self.cleared or self.every_creature_type else 0  # changeling

    def apply(self, state: State, ctx: Context, entity: i64) -> None:
        chosen = ctx.source_word(state, CHOSEN + self.chosen_as) if self.chosen else ""
        outcomes = self.outcomes_by_choice.get(chosen) if self.chosen else self.outcomes
        if outcomes is None:
            outcomes = self.outcomes_by_choice[chosen] = Outcomes()
        before = state.traits(entity)
        after = outcomes.after(before)
        if after is None:
            after = before.copy()
            self.retype(after, chosen)
            after = outcomes.keep(before, after)
        state.alter(entity, after)

    def retype(self, traits: Traits, chosen: str) -> None:
        traits.types = traits.types & ~self.lost | self.gained
        added = self.subtypes
        if chosen in TYPE_NAMES:
            traits.types |= 1 << TYPE_NAMES.index(chosen)
        elif chosen:
            added = (*added, chosen)

        subtypes = [each for each in traits.subtypes if not carriers_of(each) & self.cleared]
        subtypes = [each for each in subtypes if each not in self.loses_subtypes]
        subtypes += [each for each in added if each not in subtypes]
        mana_before = intrinsic_abilities(traits.subtypes)
        traits.subtypes = tuple([each for each in subtypes if carriers_of(each) & traits.types])
        if self.cleared & CREATURE:
            traits.keywords &= ~CHANGELING
        if self.every_creature_type:
            traits.keywords |= CHANGELING

        mana = intrinsic_abilities(traits.subtypes)
        if self.cleared & LAND and [each for each in added if each in BASIC_LAND_TYPES]:
            traits.keywords &= CHANGELING  # CR 305.7
            traits.kit = Kit(mana)
        elif mana != mana_before:  # CR 305.6
            others = [each for each in traits.kit.abilities if each not in mana_before]
            traits.kit = Kit(mana + tuple(others))

    def reads(self) -> i64:
        return NOTES if self.chosen else NO_INPUTS


@dataclass(eq=False)
class SetColors(Change):
    """It is these colours, and the `chosen` one, instead of or `as_well` as its own (CR 105.3)."""

    colors: tuple[str, ...] = ()
    as_well: bool = False
    chosen: bool = False

    def __post_init__(self) -> None:
        self.bits = bits_of(self.colors, COLOR_NAMES, "colour")

    def layer(self) -> i64:
        return COLOR_LAYER

    def comes_before(self) -> i64:
        return -1 if self.chosen else 0

    def colors_given(self) -> i64:
        return self.bits

    def apply(self, state: State, ctx: Context, entity: i64) -> None:
        colors = self.bits
        if self.chosen:
            name = ctx.source_word(state, CHOSEN_COLOR)
            if name not in COLOR_NAMES:
                return  # CR 607.5a
            colors |= 1 << COLOR_NAMES.index(name)
        traits = state.draft(entity)
        traits.colors = colors | (traits.colors if self.as_well else 0)

    def reads(self) -> i64:
        return NOTES if self.chosen else NO_INPUTS


def _adds_up(ability: Ability) -> bool:
    """Whether a second instance of it could matter. Evasion and protection are redundant."""
    if isinstance(ability, Keyword):
        return any(_adds_up(part) for part in ability.abilities)
    return not isinstance(ability, RuleChange) or ability.question not in (CANT_BLOCK, PROTECTION)


@dataclass(eq=False)
class Gain(Change):
    """It has these keywords and abilities as well (CR 613.1f)."""

    keywords: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()

    def __post_init__(self) -> None:
        self.bits = keyword_bits(self.keywords)
        self.adds_up = any(_adds_up(ability) for ability in self.abilities)
        self.outcomes = Outcomes()

    def layer(self) -> i64:
        return ABILITY_LAYER

    def comes_before(self) -> i64:
        if self.abilities or self.bits & CHANGELING:
            return -1
        return 1 << SET_SIZE_LAYER  # where "can't have" is applied

    def apply(self, state: State, ctx: Context, entity: i64) -> None:
        before = state.traits(entity)
        after = self.outcomes.after(before)
        if after is None:
            after = before.copy()
            after.keywords |= self.bits
            if self.abilities and (self.adds_up or self._is_new_to(after.kit)):
                after.kit = Kit(after.kit.abilities + self.abilities)
            after = self.outcomes.keep(before, after)
        state.alter(entity, after)

    def _is_new_to(self, kit: Kit) -> bool:
        return any(ability not in kit.abilities for ability in self.abilities)

    def moves_statics(self) -> bool:
        kit = Kit(self.abilities)
        return len(kit.continuous) + len(kit.own_replacements) > 0

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class Lose(Change):
    """It loses these keywords, or all its abilities if none is named (CR 613.1f)."""

    keywords: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.bits = keyword_bits(tuple([name for name in self.keywords if name in KEYWORD_NAMES]))

    def layer(self) -> i64:
        return ABILITY_LAYER

    def apply(self, state: State, ctx: Context, entity: i64) -> None:
        traits = state.draft(entity)
        if not self.keywords:
            traits.keywords &= CHANGELING  # its types were settled in an earlier layer
            traits.kit = NO_ABILITIES
            return
        traits.keywords &= ~self.bits
        kept = [
            each
            for each in traits.kit.abilities
            if not (isinstance(each, Keyword) and each.keyword() in self.keywords)
            and not (isinstance(each, Enchant) and "enchant" in self.keywords)
        ]
        if len(kept) < len(traits.kit.abilities):
            traits.kit = Kit(tuple(kept))

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class SetSize(Change):
    """Sets base power, toughness or both: as a `defining` ability, or later (CR 613.4a-b).

    With `each_its_own`, a static ability works them out with the object in the source's place.
    """

    power: Amount | None = None
    toughness: Amount | None = None
    defining: bool = False
    each_its_own: bool = False

    def __post_init__(self) -> None:
        self.outcomes = Outcomes()

    def layer(self) -> i64:
        return DEFINE_SIZE_LAYER if self.defining else SET_SIZE_LAYER

    def comes_before(self) -> i64:
        return -1 if self.defining else 1 << MODIFY_SIZE_LAYER | 1 << SWITCH_SIZE_LAYER

    def apply(self, state: State, ctx: Context, entity: i64) -> None:
        if self.each_its_own:
            ctx = _as_source(state, ctx, entity)
        before = state.traits(entity)
        power = before.power if self.power is None else self.power.value(state, ctx)
        toughness = before.toughness if self.toughness is None else self.toughness.value(state, ctx)
        _resize(state, entity, power, toughness, self.outcomes, True)

    def locked_in(self, state: State, ctx: Context) -> Change:
        if isinstance(self.power, Number) and isinstance(self.toughness, Number):
            return self
        return SetSize(
            None if self.power is None else Number(self.power.value(state, ctx)),
            None if self.toughness is None else Number(self.toughness.value(state, ctx)),
            self.defining,
        )

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class Boost(Change):
    """It gets +`power`/+`toughness` (CR 613.4c).

    With `each_its_own`, a static ability works them out with the object in the source's place.
    """

    power: Amount = ZERO
    toughness: Amount = ZERO
    each_its_own: bool = False

    def __post_init__(self) -> None:
        self.outcomes = Outcomes()

    def layer(self) -> i64:
        return MODIFY_SIZE_LAYER

    def comes_before(self) -> i64:
        return 1 << SWITCH_SIZE_LAYER

    def apply(self, state: State, ctx: Context, entity: i64) -> None:
        if self.each_its_own:
            ctx = _as_source(state, ctx, entity)
        before = state.traits(entity)
        power = bounded(before.power + self.power.value(state, ctx))
        toughness = bounded(before.toughness + self.toughness.value(state, ctx))
        _resize(state, entity, power, toughness, self.outcomes, False)

    def locked_in(self, state: State, ctx: Context) -> Change:
        if isinstance(self.power, Number) and isinstance(self.toughness, Number):
            return self
        return Boost(Number(self.power.value(state, ctx)), Number(self.toughness.value(state, ctx)))

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class SwitchSize(Change):
    """Its power and toughness are switched (CR 613.4d)."""

    def layer(self) -> i64:
        return SWITCH_SIZE_LAYER

    def apply(self, state: State, ctx: Context, entity: i64) -> None:
        before = state.traits(entity)
        traits = state.draft(entity)
        traits.unmodified = before.unmodified or before
        skew = state.toughness_bonus(entity) - state.power_bonus(entity)  # counters are added later
        power = traits.power
        traits.power = bounded(traits.toughness + skew)
        traits.toughness = bounded(power - skew)

    def reads(self) -> i64:
        return COUNTERS
