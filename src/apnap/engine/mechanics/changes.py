"""What continuous effects do to objects, layer by layer (CR 613.1)."""

from dataclasses import dataclass

from apnap.engine.state.abilities import Ability
from apnap.engine.state.context import Context
from apnap.engine.state.keywords import keyword_bits
from apnap.engine.state.state import State
from apnap.engine.state.terms import bounded
from apnap.engine.state.traits import Kit
from apnap.engine.state.words import ABILITY_LAYER, MODIFY_SIZE_LAYER, ZERO, Amount, Change, Number


@dataclass(eq=False)
class Gain(Change):
    """It has these keywords and abilities as well (CR 613.1f)."""

    keywords: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()

    def __post_init__(self) -> None:
        self.bits = keyword_bits(self.keywords)

    def layer(self) -> int:
        return ABILITY_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        traits = state.draft(entity)
        traits.keywords |= self.bits
        if self.abilities:
            traits.kit = Kit(traits.kit.abilities + self.abilities)

    def is_steady(self) -> bool:
        return True


@dataclass(eq=False)
class Boost(Change):
    """It gets +`power`/+`toughness` (CR 613.4c)."""

    power: Amount = ZERO
    toughness: Amount = ZERO

    def layer(self) -> int:
        return MODIFY_SIZE_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        power = self.power.value(state, ctx)
        toughness = self.toughness.value(state, ctx)
        traits = state.draft(entity)
        traits.power = bounded(traits.power + power)
        traits.toughness = bounded(traits.toughness + toughness)

    def locked_in(self, state: State, ctx: Context) -> Change:
        if isinstance(self.power, Number) and isinstance(self.toughness, Number):
            return self
        return Boost(Number(self.power.value(state, ctx)), Number(self.toughness.value(state, ctx)))

    def is_steady(self) -> bool:
        return self.power.is_steady() and self.toughness.is_steady()
