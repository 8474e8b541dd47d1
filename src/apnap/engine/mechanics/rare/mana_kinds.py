"""Rarer kinds of mana that an ability or effect adds (CR 106.3)."""

import itertools
from dataclasses import dataclass

from apnap.engine.rules.asking import ask_mana
from apnap.engine.state.abilities import ManaOutput
from apnap.engine.state.context import CHOSEN_COLOR, Context
from apnap.engine.state.mana_cost import (
    MOST_OF_A_TYPE,
    ManaCost,
    count_in,
    mana_of,
    parse_mana,
    times,
    types_in,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import COLOR_NAMES, COLORLESS, names_in
from apnap.engine.state.words import Amount, Condition, Selector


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
    """`amount` mana in any combination of some `types`, such as `UR` (CR 106.3)."""

    types: str
    amount: Amount

    def __post_init__(self) -> None:
        self.units = [parse_mana(letter) for letter in self.types]
        if len(self.units) < 2:
            raise ValueError("a combination takes two or more types of mana")

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        amount = self._amount(state, ctx)
        if self.is_piecemeal():
            return [times(unit, amount) for unit in self.units if amount]
        first, second = self.units
        shares = range(amount + 1 if amount else 0)
        return [times(first, amount - share) + times(second, share) for share in shares]

    def is_piecemeal(self) -> bool:
        return len(self.units) > 2

    def choose(self, state: State, ctx: Context) -> int:
        """One at a time, in the order of the types, so that each combination is reached one way."""
        mana, units = 0, self.units
        for _ in range(self._amount(state, ctx)):
            unit = ask_mana(state, ctx, ctx.controller, "add_mana", units)
            mana, units = mana + unit, units[units.index(unit) :]
        return mana

    def _amount(self, state: State, ctx: Context) -> int:
        return max(min(self.amount.value(state, ctx), MOST_OF_A_TYPE), 0)


@dataclass(eq=False)
class ManaOfColorChosen(ManaOutput):
    """You choose a colour, which is noted as `chosen color`, and add `amount` of it (CR 106.3)."""

    amount: Amount

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        view, found = ctx.copy(), []
        for color in range(COLORLESS):
            self.note_choice(view, mana_of(color, 1))
            found.append(mana_of(color, max(self.amount.value(state, view), 0)))
        return [mana for mana in found if mana]

    def note_choice(self, ctx: Context, mana: int) -> None:
        if mana:
            name = names_in(types_in(mana), COLOR_NAMES)[0]
            ctx.notes = ctx.notes.with_word(CHOSEN_COLOR, name)


@dataclass(eq=False)
class ManaIf(ManaOutput):
    """Some mana if a condition holds, and otherwise none (CR 106.3)."""

    condition: Condition
    mana: ManaOutput

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        return self.mana.alternatives(state, ctx) if self.condition.holds(state, ctx) else []


@dataclass(eq=False)
class ManaTogether(ManaOutput):
    """The mana of each of several `parts` (CR 106.3)."""

    parts: tuple[ManaOutput, ...]

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        choices = [part.alternatives(state, ctx) or [0] for part in self.parts]
        return [mana for mana in dict.fromkeys(map(sum, itertools.product(*choices))) if mana]


@dataclass(eq=False)
class ManaOfCost(ManaOutput):
    """The mana that an object's mana cost shows, or `only_colored` of it (CR 106.8-106.10)."""

    of: Selector
    only_colored: bool = False

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        costs = [state.traits(row).cost for row in self.of.last_known(state, ctx)]
        found = []
        for cost in [each.mana_cost for each in costs if each is not None]:
            choices = [
                [self._mana(way) for way in symbol if not way.life and self._mana(way)]
                for symbol in cost.flexible
            ]
            found += [self._mana(cost) + sum(halves) for halves in itertools.product(*choices)]
        return [mana for mana in dict.fromkeys(found) if mana]

    def _mana(self, cost: ManaCost) -> int:
        if self.only_colored:
            return cost.pips - mana_of(COLORLESS, count_in(cost.pips, COLORLESS))
        return cost.pips + mana_of(COLORLESS, cost.generic)
