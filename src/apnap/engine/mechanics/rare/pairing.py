"""Soulbond (CR 702.95)."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.filters import IS_CREATURE, AllOf, InZone
from apnap.engine.mechanics.keyword_abilities import YOURS
from apnap.engine.mechanics.selectors import SOURCE, AsTheyAre, Noted, Those
from apnap.engine.rules import lasting
from apnap.engine.rules.layers import refresh
from apnap.engine.state.abilities import Duration
from apnap.engine.state.context import Context
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.words import Effect, Filter, Number, Selector

_PAIR: Final = "pair"


@dataclass(eq=False)
class PairedWith(Selector):
    """The creatures that some creatures are paired with (CR 702.95b)."""

    of: Selector = SOURCE

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [other for ref in self.of.refs(state, ctx) for other in _partners(state, ref)]

    def reads(self) -> int:
        return PERMANENTS | self.parts_read()


@dataclass(eq=False)
class IsPaired(Filter):
    """It is paired with another creature (CR 702.95b)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return len(_partners(state, state.ref(entity))) > 0

    def reads(self) -> int:
        return PERMANENTS


def _partners(state: State, ref: int) -> list[int]:
    pairs = [active.ctx.notes.refs_of(_PAIR) for active in state.lasting()]
    return [other for pair in pairs if ref in pair for other in pair if other != ref]


_PAIRED: Final = Continuous(Noted(_PAIR), (), text="Paired")


_YOUR_CREATURE: Final = AllOf((IS_CREATURE, YOURS))


_BOTH_REMAIN: Final = Compare(
    Count(Those(AsTheyAre(Noted(_PAIR)), AllOf((InZone(("battlefield",)), _YOUR_CREATURE)))),
    "=",
    Number(2),
)


@dataclass(eq=False)
class Pair(Effect):
    """Pairs two unpaired creatures for as long as both are creatures of yours (CR 702.95c-e)."""

    creatures: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        pair = tuple(state.ref(card) for card in self.creatures.present(state, ctx))
        if len(pair) == 2 and not any(_partners(state, ref) for ref in pair):
            bond = Context(ctx.source, ctx.controller, _PAIRED)
            bond.notes = bond.notes.with_refs(_PAIR, pair)
            lasting.begin(state, bond, _PAIRED, Duration(as_long_as=_BOTH_REMAIN))
            refresh(state)
