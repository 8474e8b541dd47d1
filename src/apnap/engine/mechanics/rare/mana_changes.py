"""Rarer kinds of mana, and changes to what a permanent produces."""

from dataclasses import dataclass

from apnap.engine.mechanics.measures import Measure
from apnap.engine.rules.asking import ask_mana
from apnap.engine.state.abilities import ManaOutput, ManaRewrite
from apnap.engine.state.context import Context
from apnap.engine.state.event import Event
from apnap.engine.state.mana_cost import (
    MOST_OF_A_TYPE,
    count_in,
    mana_of,
    parse_mana,
    times,
    total_of,
    types_in,
)
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.terms import COLORLESS, MANA_LETTERS, MANA_TYPES
from apnap.engine.state.words import Amount, Pattern, Selector


@dataclass(eq=False)
class ManaOfEachColor(ManaOutput):
    """One mana of each colour among some objects (CR 106.3)."""

    of: Selector

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        colors = 0
        for row in self.of.last_known(state, ctx):
            colors |= state.traits(row).colors
        mana = sum(mana_of(color, 1) for color in range(COLORLESS) if colors >> color & 1)
        return [mana] if mana else []


@dataclass(eq=False)
class ManaInCombination(ManaOutput):
    """`amount` mana in any combination of two types, such as `U` and `R` (CR 106.3)."""

    first: str
    second: str
    amount: Amount

    def __post_init__(self) -> None:
        self.units = parse_mana(self.first), parse_mana(self.second)

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        amount = min(self.amount.value(state, ctx), MOST_OF_A_TYPE)
        first, second = self.units
        shares = range(amount + 1 if amount > 0 else 0)
        return [times(first, amount - share) + times(second, share) for share in shares]


@dataclass(eq=False)
class Produces(Pattern):
    """An `event` of tapping for mana, if it is for `least` mana or more (CR 106.12, 106.12a).

    Some of it must be of one of the `types`.
    """

    event: Pattern
    least: int = 1
    types: str = MANA_LETTERS

    def __post_init__(self) -> None:
        self.type_bits = types_in(parse_mana(self.types))

    def kinds(self) -> int:
        return self.event.kinds()

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        if total_of(event.amount) < self.least or not types_in(event.amount) & self.type_bits:
            return False
        return self.event.matches(state, ctx, event)


@dataclass(eq=False)
class ManaInstead(ManaRewrite):
    """It produces one of `options` instead, or else `times` as much (CR 106.12b).

    With `same_amount`, an option is one type, and the amount is as it would have been.
    """

    options: tuple[str, ...] = ()
    same_amount: bool = False
    times: int = 1

    def __post_init__(self) -> None:
        self.units = [parse_mana(letters) for letters in self.options]

    def outcomes(self, mana: int) -> list[int]:
        if not self.units:
            return [times(mana, self.times)]
        return [times(unit, total_of(mana) if self.same_amount else 1) for unit in self.units]

    def commutes(self) -> bool:
        return not self.units

    def apply(self, state: State, active: Active, event: Event) -> None:
        options = self.outcomes(event.amount)
        event.amount = ask_mana(state, active.ctx, event.player, "add_mana", options)


@dataclass(eq=False)
class UnspentMana(Measure):
    """How much mana of some `types` is in a player's pool (CR 106.4)."""

    types: str = MANA_LETTERS

    def __post_init__(self) -> None:
        self.type_bits = types_in(parse_mana(self.types))

    def of(self, state: State, ctx: Context, entity: int) -> int:
        if not state.is_player(entity):
            return 0
        special = [pool.mana for pool in state.restricted_mana() if pool.player == entity]
        return sum(
            state.pool_count(entity, each) + sum(count_in(mana, each) for mana in special)
            for each in range(MANA_TYPES)
            if self.type_bits >> each & 1
        )


@dataclass(eq=False)
class ColorlessSpent(Measure):
    """How much colourless mana was spent to cast it (CR 106.1b, 601.2h)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        play = state.play(entity)
        return 0 if play is None else count_in(play.mana_spent, COLORLESS)
