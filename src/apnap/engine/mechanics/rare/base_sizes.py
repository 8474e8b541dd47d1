"""Base power and toughness (CR 208.4b)."""

from dataclasses import dataclass

from apnap.engine.mechanics.measures import Measure
from apnap.engine.rules.layers import base_size
from apnap.engine.state.context import Context
from apnap.engine.state.inputs import NO_INPUTS
from apnap.engine.state.state import State
from apnap.engine.state.terms import CREATURE, PAST
from apnap.engine.state.words import MODIFY_SIZE_LAYER, SIZE_LAYERS


@dataclass(eq=False)
class BaseSize(Measure):
    """A creature's power, or `toughness`, before anything modifies or switches it (CR 208.4b)."""

    toughness: bool = False

    def of(self, state: State, ctx: Context, entity: int) -> int:
        traits = state.traits(entity)
        if not traits.types & CREATURE:
            return 0
        is_altered = traits is not state.details(entity).base and state.zone(entity) != PAST
        may_be_modified = is_altered and state.roster().layers >> MODIFY_SIZE_LAYER != 0
        if traits.unmodified is None and may_be_modified and state.drafted is None:
            return base_size(state, entity)[self.toughness]  # a save does not keep `unmodified`
        traits = traits.unmodified or traits
        return traits.toughness if self.toughness else traits.power

    def layers_read(self) -> int:
        return SIZE_LAYERS

    def reads(self) -> int:
        return NO_INPUTS
