"""Rarer kinds of mana, and changes to what a permanent produces."""

import itertools
from dataclasses import dataclass

from apnap.engine.mechanics.adding_mana import ManaTheyCouldProduce
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.mechanics.variety import ManaSymbols
from apnap.engine.rules.asking import ask_mana
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.mana_pool import announce_pool, change_pool
from apnap.engine.state.abilities import ManaOutput, ManaRewrite
from apnap.engine.state.context import Context
from apnap.engine.state.event import Event
from apnap.engine.state.mana_cost import (
    MOST_OF_A_TYPE,
    common_part,
    count_in,
    mana_of,
    parse_mana,
    times,
    total_of,
    types_in,
)
from apnap.engine.state.permissions import KeepsMana
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    COLOR_NAMES,
    COLORLESS,
    MANA_LETTERS,
    MANA_TYPES,
    NOBODY,
    bits_of,
    names_in,
)
from apnap.engine.state.words import Amount, Condition, Effect, Filter, Pattern, Selector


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
            ctx.notes = ctx.notes.with_word("chosen color", name)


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
class ChosenSymbols(Measure):
    """The symbols of the source's chosen colour in its mana cost (CR 700.5)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        color = ctx.source_notes(state, "chosen color").word("chosen color")
        return ManaSymbols((color,)).of(state, ctx, entity) if color else 0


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


def chosen_color(state: State, ctx: Context) -> int:
    """The source's, as a bit."""
    name = ctx.source_notes(state, "chosen color").word("chosen color")
    return 1 << COLOR_NAMES.index(name) if name else 0


@dataclass(eq=False)
class ColorWasChosen(Condition):
    """This `color` is the one that was chosen for the source (CR 607.2d)."""

    color: str

    def __post_init__(self) -> None:
        self.bit = bits_of((self.color,), COLOR_NAMES, "colour")

    def holds(self, state: State, ctx: Context) -> bool:
        return chosen_color(state, ctx) == self.bit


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


@dataclass(eq=False)
class LoseMana(Effect):
    """Some players lose all their unspent mana, unless it becomes another type (CR 106.4)."""

    player: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            pools = state.restricted_mana()
            plain, had = state.pool(player), state.pool_total(player)
            theirs = [pool for pool in pools if pool.player == player]
            others = tuple(pool for pool in pools if pool.player != player)
            change_pool(state, player, plain, -1)
            state.set_restricted_mana(others, player, -sum(total_of(pool.mana) for pool in theirs))
            for becomes in _types_instead_of_loss(state, player)[-1:]:
                change_pool(state, player, mana_of(becomes, total_of(plain)), 1)
                for pool in theirs:
                    size = total_of(pool.mana)
                    kept = (*state.restricted_mana(), pool.with_mana(mana_of(becomes, size)))
                    state.set_restricted_mana(kept, player, size)
            announce_pool(state, player, state.pool_total(player) - had)
        refresh(state)


def _types_instead_of_loss(state: State, player: int) -> list[int]:
    return [
        MANA_LETTERS.index(rule.becomes)
        for active in state.roster().rule_changes
        if isinstance(rule := active.ability, KeepsMana)
        and rule.becomes
        and rule.applies(state, active.ctx, player, NOBODY)
        and rule.holds(state, active.ctx)
    ]
