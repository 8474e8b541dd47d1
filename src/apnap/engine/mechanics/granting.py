"""Giving abilities to spells as they are cast."""

from dataclasses import dataclass

from mypy_extensions import i64

from apnap.engine.mechanics.changes import Gain
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules import lasting
from apnap.engine.state.abilities import FOREVER, Ability
from apnap.engine.state.context import Context
from apnap.engine.state.kit import Kit
from apnap.engine.state.permissions import SpellGrant
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.words import Filter


@dataclass(eq=False)
class SpellsHave(SpellGrant):
    """Matching `spells` have some `abilities` from when they are proposed (CR 601.2, 610.5)."""

    spells: Filter
    abilities: tuple[Ability, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        self.kit = Kit(self.abilities)
        self.gift = Continuous(SOURCE, (Gain(abilities=self.abilities),))

    def applies(self, state: State, ctx: Context, subject: i64, other: i64) -> bool:
        return self.spells.matches(state, ctx, subject)

    def granted(self) -> Kit:
        return self.kit

    def bestow_on(self, state: State, ctx: Context, spell: i64) -> None:
        lasting.begin_for(state, ctx, self.gift, FOREVER, 0, [spell])
