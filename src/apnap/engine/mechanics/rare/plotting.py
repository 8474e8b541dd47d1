"""Plotting a card from where its own ability could not be used."""

from __future__ import annotations

from dataclasses import dataclass

from apnap.engine.rules.paying import pay_mana
from apnap.engine.rules.purse import Purse
from apnap.engine.state.context import Context
from apnap.engine.state.mana_cost import ManaCost, parse_cost
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import CostPart, Selector


@dataclass(eq=False)
class PlotCostOf(CostPart):
    """Pay a card's mana cost or, with `own`, the mana of its own plot ability (CR 702.170f)."""

    card: Selector
    own: bool = False

    def _due(self, state: State, ctx: Context) -> ManaCost | None:
        for card in self.card.present(state, ctx):
            costs = [each.cost for each in state.kit(card).activated if each.name == "plot"]
            cost = next(iter(costs), None) if self.own else state.traits(card).cost
            if cost is not None:
                return parse_cost(cost.mana.replace("{X}", ""))
        return None

    def can_pay(self, state: State, ctx: Context) -> bool:
        due = self._due(state, ctx)
        return due is not None and Purse(state, ctx.controller).can_pay(due, None, NOBODY)

    def pay(self, state: State, ctx: Context) -> None:
        if (due := self._due(state, ctx)) is not None:
            pay_mana(state, ctx.controller, due, None, NOBODY)
