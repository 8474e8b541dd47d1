"""The rarer things that continuous effects do to objects (CR 613.1)."""

import functools
from dataclasses import dataclass, replace

from apnap.engine.mechanics.changes import ChangeTypes, Gain, SetColors
from apnap.engine.mechanics.filters import IsColor
from apnap.engine.mechanics.keyword_abilities import Protection
from apnap.engine.rules.asking import ask_listed
from apnap.engine.state.abilities import Ability, Activated, Cost, Keyword, ManaAbility, Triggered
from apnap.engine.state.context import CHOSEN, Context
from apnap.engine.state.digest import fingerprint
from apnap.engine.state.inputs import NO_INPUTS, NOTES
from apnap.engine.state.keywords import CHANGELING, keyword_bits
from apnap.engine.state.kit import Kit
from apnap.engine.state.state import State
from apnap.engine.state.subtypes import carriers_of
from apnap.engine.state.terms import COLOR_NAMES, CREATURE, NOBODY, index_of
from apnap.engine.state.words import (
    ABILITY_LAYER,
    COLOR_LAYER,
    SET_SIZE_LAYER,
    TEXT_LAYER,
    TYPE_LAYER,
    Change,
    Selector,
)

_NAME = CHOSEN + "name"


@dataclass(eq=False)
class Rename(Change):
    """It has this name and no other (CR 612.8, 613.1c)."""

    name: str

    def layer(self) -> int:
        return TEXT_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        state.draft(entity).name = self.name

    def reads(self) -> int:
        return NO_INPUTS


@dataclass(eq=False)
class TakeChosenName(Change):
    """It has the name that was last chosen for the source, if any was (CR 607.2d, 612.8)."""

    def layer(self) -> int:
        return TEXT_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        if name := ctx.source_word(state, _NAME):
            state.draft(entity).name = name

    def reads(self) -> int:
        return NOTES


@dataclass(eq=False)
class CannotHave(Change):
    """It does not have these keywords, whenever they were granted (CR 113.11)."""

    keywords: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = keyword_bits(self.keywords)

    def layer(self) -> int:
        return SET_SIZE_LAYER  # after every grant, and before sizes that go by keywords change

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        state.draft(entity).keywords &= ~self.bits

    def reads(self) -> int:
        return NO_INPUTS


@dataclass(eq=False)
class LoseAbility(Change):
    """It loses one `ability`: the one that is resolving, if none is given (CR 613.1f)."""

    ability: Ability | None = None

    def layer(self) -> int:
        return ABILITY_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        abilities = state.kit(entity).abilities
        if self.ability in abilities:
            kept = tuple(each for each in abilities if each is not self.ability)
            state.draft(entity).kit = Kit(kept)

    def locked_in(self, state: State, ctx: Context) -> Change:
        return LoseAbility(self.ability or ctx.ability)

    def reads(self) -> int:
        return NO_INPUTS


@dataclass(eq=False)
class GainAbilitiesOf(Change):
    """It has all activated abilities of some objects, and `triggered` ones too (CR 113.10).

    With `only_loyalty`, it has only their loyalty abilities. It has none of the kind `without`,
    which is `loyalty` or `mana`. With `once_a_turn`, each can be activated only that often.
    """

    of: Selector
    triggered: bool = False
    only_loyalty: bool = False
    without: str = ""
    once_a_turn: bool = False

    def __post_init__(self) -> None:
        index_of(self.without, ("", "loyalty", "mana"), "kind of ability")

    def layer(self) -> int:
        return ABILITY_LAYER

    def moves_statics(self) -> bool:
        return False

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        others = [each for each in self.of.present(state, ctx) if each != entity]
        if gained := self._of(state, others):
            traits = state.draft(entity)
            traits.kit = Kit(traits.kit.abilities + gained)

    def locked_in(self, state: State, ctx: Context) -> Change:
        return Gain(abilities=self._of(state, self.of.last_known(state, ctx)))

    def _of(self, state: State, others: list[int]) -> tuple[Ability, ...]:
        found = [each for other in others for each in self._among(state.kit(other).abilities)]
        return tuple(map(_once_a_turn, found)) if self.once_a_turn else tuple(found)

    def _among(self, abilities: tuple[Ability, ...]) -> list[Ability]:
        found: list[Ability] = []
        for ability in abilities:
            if isinstance(ability, Keyword):
                found += self._among(ability.abilities)
            elif self._is_wanted(ability):
                found.append(ability)
        return found

    def _is_wanted(self, ability: Ability) -> bool:
        if isinstance(ability, Activated):
            is_barred = self.without == "loyalty" if ability.loyalty else self.only_loyalty
            return not ability.special and not is_barred
        if isinstance(ability, Triggered):
            return self.triggered and not ability.immediate
        return isinstance(ability, ManaAbility) and not self.only_loyalty and self.without != "mana"


@functools.lru_cache(maxsize=256)
def _once_a_turn(ability: Ability) -> Ability:
    return (
        replace(ability, per_turn=1) if isinstance(ability, (Activated, ManaAbility)) else ability
    )


@dataclass(eq=False)
class LoseLike(Change):
    """It loses the abilities that say what these say, such as swampwalk (CR 613.1f).

    With `all_but_mana`, it loses every ability that is no mana ability.
    """

    abilities: tuple[Ability, ...] = ()
    all_but_mana: bool = False

    def layer(self) -> int:
        return ABILITY_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        traits, lost = state.draft(entity), [fingerprint(each) for each in self.abilities]
        if self.all_but_mana:
            traits.keywords &= CHANGELING  # its types were settled in an earlier layer
            traits.kit = Kit(tuple(traits.kit.mana))
        else:
            kept = [a for each in traits.kit.abilities for a in _singly(each)]
            traits.kit = Kit(tuple(each for each in kept if fingerprint(each) not in lost))

    def reads(self) -> int:
        return NO_INPUTS


@functools.lru_cache(maxsize=256)
def _singly(ability: Ability) -> tuple[Ability, ...]:
    """Protection from several colours is several abilities (CR 702.16g-h)."""
    if isinstance(ability, Protection) and isinstance(ability.against, IsColor):
        if len(ability.against.colors) > 1:
            return tuple(Protection(IsColor((color,))) for color in ability.against.colors)
    return (ability,)


@dataclass(eq=False)
class TakeCreatureTypes(Change):
    """Its creature types are those of some objects, and those that it `keeps` (CR 613.1d)."""

    of: Selector
    keeps: tuple[str, ...] = ()

    def layer(self) -> int:
        return TYPE_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        others = [state.traits(each) for each in self.of.present(state, ctx)]
        names = [name for each in others for name in each.subtypes if carriers_of(name) & CREATURE]
        is_every = any(each.keywords & CHANGELING for each in others)
        taken = tuple(dict.fromkeys([*self.keeps, *names]))
        retyping = ChangeTypes((), taken, (), ("creature",), every_creature_type=is_every)
        retyping.retype(state.draft(entity), "")


@dataclass(eq=False)
class ColorsOfChoice(Change):
    """It is the one or more colours that you choose as the effect begins (CR 105.3, 105.4)."""

    def layer(self) -> int:
        return COLOR_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        return  # in a static ability nothing has been chosen

    def locked_in(self, state: State, ctx: Context) -> Change:
        chosen: list[int] = []
        left = list(range(len(COLOR_NAMES)))
        while left:
            offered = [*left, NOBODY] if chosen else left
            index = ask_listed(state, ctx, ctx.controller, "color", list(COLOR_NAMES), offered)
            if index == NOBODY:
                break
            chosen.append(index)
            left.remove(index)
        return SetColors(tuple(COLOR_NAMES[index] for index in sorted(chosen)))


@dataclass(eq=False)
class SetCost(Change):
    """This is its mana cost, or is part of it `as_well`. Its colours stay as they are."""

    mana: str
    as_well: bool = False

    def __post_init__(self) -> None:
        self.cost = Cost(self.mana)

    def layer(self) -> int:
        return TEXT_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        traits = state.draft(entity)
        if not self.as_well:
            traits.cost = self.cost
        elif traits.cost is not None:
            traits.cost = replace(traits.cost, mana=traits.cost.mana + self.mana)

    def reads(self) -> int:
        return NO_INPUTS
