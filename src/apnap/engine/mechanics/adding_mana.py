"""Adding mana, and the kinds of mana that depend on the game."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.selectors import YOU, Every
from apnap.engine.rules.asking import ask_mana
from apnap.engine.rules.finding import next_match
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.mana_abilities import announce_mana
from apnap.engine.rules.mana_pool import add_mana
from apnap.engine.state.abilities import ManaAbility, ManaOutput, ManaRider, SpendOnly, is_one
from apnap.engine.state.context import CHOSEN_COLOR, Context
from apnap.engine.state.event import TAP_FOR_MANA
from apnap.engine.state.inputs import BOARD
from apnap.engine.state.mana_cost import mana_of, parse_mana, types_in
from apnap.engine.state.state import State
from apnap.engine.state.terms import ALL_COLORS, COLOR_NAMES, MANA_TYPES, NOBODY
from apnap.engine.state.words import ONE, Amount, Effect, Selector

_NONE: Final[list[ManaAbility]] = []
_EVERY_TYPE: Final = (1 << MANA_TYPES) - 1


@dataclass(eq=False)
class AddMana(Effect):
    """Each of some players adds mana, which they choose unless `you_choose` (CR 106.3, 106.4)."""

    mana: ManaOutput
    player: Selector = YOU
    spend_only: SpendOnly | None = None
    rider: ManaRider | None = None
    you_choose: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            options = self.mana.alternatives(state, ctx)
            if self.mana.is_piecemeal():
                options = [self.mana.choose(state, ctx)]
            elif len(options) > 1:
                chooser = ctx.controller if self.you_choose else player
                options = [ask_mana(state, ctx, chooser, "add_mana", options)]
            if options:
                add_mana(state, ctx, player, options[0], self.spend_only, self.rider)
                announce_mana(state, ctx, player, options[0])
        refresh(state)


def _of_one_type(types: i64, amount: i64) -> list[int]:
    if amount <= 0:
        return []
    return [mana_of(each, amount) for each in range(i64(MANA_TYPES)) if types >> each & 1]


@dataclass(eq=False)
class ChosenMana(ManaOutput):
    """Mana of the colour chosen for the source, or else of a type in `others` (CR 607.2d)."""

    amount: Amount = ONE
    others: str = ""

    def __post_init__(self) -> None:
        self.other_types = types_in(parse_mana(self.others)) if self.others else 0

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        chosen = ctx.source_word(state, CHOSEN_COLOR)
        types = self.other_types | (1 << COLOR_NAMES.index(chosen) if chosen else 0)
        return _of_one_type(types, self.amount.value(state, ctx))


@dataclass(eq=False)
class ManaOfColors(ManaOutput):
    """Mana of any one colour among some objects (CR 106.5)."""

    of: Selector
    amount: Amount = ONE

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        colors = 0
        for row in self.of.last_known(state, ctx):
            colors |= state.traits(row).colors
        return _of_one_type(colors, self.amount.value(state, ctx))


@dataclass(eq=False)
class ManaJustProduced(ManaOutput):
    """Mana of any one type that the permanent just tapped for mana produced (CR 106.12a)."""

    amount: Amount = ONE

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        event = ctx.event
        types = types_in(event.amount) if event is not None and event.kind == TAP_FOR_MANA else 0
        return _of_one_type(types, self.amount.value(state, ctx))


@dataclass(eq=False)
class ManaTheyCouldProduce(ManaOutput):
    """Mana of any one colour, or `any_type`, that some permanents could produce (CR 106.7)."""

    of: Selector
    any_type: bool = False
    amount: Amount = ONE

    def __post_init__(self) -> None:
        self.is_steady = is_one(self.amount) and not self.parts_read() & ~BOARD

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        return _of_one_type(self.types(state, ctx, []), self.amount.value(state, ctx))

    def types_of_one(self, state: State, ctx: Context) -> i64:
        of = self.of
        if not self.is_steady or not isinstance(of, Every):
            return -1
        types: i64 = 0
        row = next_match(state, ctx, of.sieve, of.zone_bits, NOBODY)
        while row != NOBODY:
            if not state.kit(row).has_fixed_mana:
                return -1
            types |= state.kit(row).mana_types
            row = next_match(state, ctx, of.sieve, of.zone_bits, row)
        return types & (_EVERY_TYPE if self.any_type else ALL_COLORS)

    def types(self, state: State, ctx: Context, asking: list[int]) -> i64:
        """`asking` holds the permanents whose own answer waits on this one."""
        types: i64 = 0
        for row in self.of.last_known(state, ctx):
            kit = state.kit(row)
            types |= kit.mana_types
            for ability in _NONE if kit.has_fixed_mana else kit.mana:
                if ability.fixed is None and row not in asking:
                    types |= _varying_types(state, row, ability, asking)
        return types & (_EVERY_TYPE if self.any_type else ALL_COLORS)


def _varying_types(state: State, row: i64, ability: ManaAbility, asking: list[int]) -> i64:
    ctx = Context(state.ref(row), state.controller(row), ability)
    adds = ability.adds
    if isinstance(adds, ManaTheyCouldProduce):
        asking.append(row)
        return adds.types(state, ctx, asking)
    types = 0
    for mana in adds.alternatives(state, ctx):
        types |= types_in(mana)
    return types
