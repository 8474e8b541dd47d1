"""What a permanent could produce or does, and changes to that (CR 106.7, 106.12)."""

from dataclasses import dataclass

from apnap.engine.mechanics.adding_mana import ManaTheyCouldProduce
from apnap.engine.mechanics.rare.choosing import chosen_color
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.asking import ask_mana
from apnap.engine.state.abilities import ManaRewrite
from apnap.engine.state.context import Context
from apnap.engine.state.event import Event
from apnap.engine.state.mana_cost import (
    MOST_OF_A_TYPE,
    common_part,
    parse_mana,
    times,
    total_of,
    types_in,
)
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    MANA_LETTERS,
    names_in,
)
from apnap.engine.state.words import Filter, Pattern, Selector


@dataclass(eq=False)
class CouldProduce(Filter):
    """It could produce mana of one of some `types` (CR 106.7)."""

    types: str

    def __post_init__(self) -> None:
        self.type_bits = types_in(parse_mana(self.types))
        self.own = ManaTheyCouldProduce(SOURCE, any_type=True)

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        view = Context(state.ref(entity), state.controller(entity), None)
        return self.own.types(state, view, []) & self.type_bits != 0


@dataclass(eq=False)
class Produces(Pattern):
    """An `event` of tapping for mana, if it is for `least` mana or more (CR 106.12, 106.12a).

    Some of it must be of one of the `types` and, with `chosen`, of the source's chosen colour.
    """

    event: Pattern
    least: int = 1
    types: str = MANA_LETTERS
    chosen: bool = False

    def __post_init__(self) -> None:
        self.type_bits = types_in(parse_mana(self.types))

    def kinds(self) -> int:
        return self.event.kinds()

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        if total_of(event.amount) < self.least or not types_in(event.amount) & self.type_bits:
            return False
        if self.chosen and not types_in(event.amount) & chosen_color(state, ctx):
            return False
        return self.event.matches(state, ctx, event)


@dataclass(eq=False)
class ManaInstead(ManaRewrite):
    """It produces one of `options` instead, or else `times` as much (CR 106.12b).

    With `same_amount`, an option is one type, and the amount is as it would have been. If there
    are `only` some types that it replaces, the rest stay.
    """

    options: tuple[str, ...] = ()
    same_amount: bool = False
    times: int = 1
    only: str = ""

    def __post_init__(self) -> None:
        self.units = [parse_mana(letters) for letters in self.options]

    def outcomes(self, mana: int) -> list[int]:
        if self.only:
            changed = common_part(mana, times(parse_mana(self.only), MOST_OF_A_TYPE))
            return [mana - changed + times(unit, total_of(changed)) for unit in self.units]
        if not self.units:
            return [times(mana, self.times)]
        return [times(unit, total_of(mana) if self.same_amount else 1) for unit in self.units]

    def commutes(self) -> bool:
        return not self.units

    def apply(self, state: State, active: Active, event: Event) -> None:
        options = self.outcomes(event.amount)
        if event.pending is not None and event.pending.mana_needed in options:
            options = [event.pending.mana_needed]
        event.amount = ask_mana(state, active.ctx, event.player, "add_mana", options)


@dataclass(eq=False)
class CouldProduceAs(Filter):
    """It could produce a type of mana that one of some permanents could (CR 106.7)."""

    of: Selector

    def __post_init__(self) -> None:
        self.theirs = ManaTheyCouldProduce(self.of, any_type=True)

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        types = self.theirs.types(state, ctx, [])
        letters = "".join(names_in(types, tuple(MANA_LETTERS)))
        return letters != "" and CouldProduce(letters).matches(state, ctx, entity)
