"""What several targets must be together (CR 115.1)."""

from dataclasses import dataclass

from apnap.engine.mechanics.measures import Measure, mana_value
from apnap.engine.mechanics.rare.creature_types import creature_types_of
from apnap.engine.state.abilities import TargetGroup
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import CARD_TYPES, index_of
from apnap.engine.state.words import Amount

_QUALITIES = (
    "controller",
    "name",
    "mana_value",
    "toughness",
    "card_type",
    "creature_type",
    "color",
)


def _values(state: State, entity: int, quality: str) -> set[object]:
    traits = state.traits(entity)
    if quality == "controller":
        return {state.controller(entity)}
    if quality == "name":
        return set(traits.names())
    if quality == "mana_value":
        return {mana_value(state, entity)}
    if quality == "toughness":
        return {state.toughness(entity)}
    if quality in ("card_type", "color"):
        types = int(traits.colors if quality == "color" else traits.types & CARD_TYPES)
        return {bit for bit in range(types.bit_length()) if types >> bit & 1}
    return set(creature_types_of(traits))


@dataclass(eq=False)
class AllAlike(TargetGroup):
    """The targets share a `quality` (CR 115.1, 601.2c).

    It is `controller`, `name`, `mana_value`, `toughness`, `card_type`, `creature_type` or `color`.
    """

    quality: str

    def __post_init__(self) -> None:
        index_of(self.quality, _QUALITIES, "quality of targets")

    def allows(self, state: State, ctx: Context, entities: list[int]) -> bool:
        values = [_values(state, entity, self.quality) for entity in entities]
        return len(values) < 2 or bool(set.intersection(*values))


@dataclass(eq=False)
class AllUnlike(TargetGroup):
    """No two of the targets share a `quality`, as for `all_alike` (CR 115.1, 601.2c).

    With `per_player`, each is chosen for its controller, and must keep that one (CR 608.2b).
    """

    quality: str
    per_player: bool = False

    def __post_init__(self) -> None:
        index_of(self.quality, _QUALITIES, "quality of targets")

    def pins_controllers(self) -> bool:
        return self.per_player

    def allows(self, state: State, ctx: Context, entities: list[int]) -> bool:
        values = [_values(state, entity, self.quality) for entity in entities]
        return sum(map(len, values)) == len(set().union(*values))


@dataclass(eq=False)
class TotalAtMost(TargetGroup):
    """A `measure` of the targets adds up to `amount` or less (CR 115.1, 601.2c)."""

    measure: Measure
    amount: Amount

    def allows(self, state: State, ctx: Context, entities: list[int]) -> bool:
        total = sum(self.measure.of(state, ctx, entity) for entity in entities)
        return not entities or total <= self.amount.value(state, ctx)
