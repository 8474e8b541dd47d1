"""Working out and paying the total cost of a spell or ability (CR 601.2f-h), and other costs."""

from typing import final

from apnap.engine.rules.asking import ask, question
from apnap.engine.rules.attempts import Attempt
from apnap.engine.rules.commanders import commander_tax
from apnap.engine.rules.mana_abilities import can_pay_besides_mana, pay_besides_mana
from apnap.engine.rules.paying import pay_mana
from apnap.engine.rules.purse import Purse
from apnap.engine.state.abilities import Cost, Spell
from apnap.engine.state.choice import YES_NO
from apnap.engine.state.context import Context
from apnap.engine.state.mana_cost import FREE, ManaCost
from apnap.engine.state.state import State
from apnap.engine.state.statics import COST_CHANGE, CostRule
from apnap.engine.state.terms import COMMAND, NOBODY


@final
class Bill:
    """The costs that a spell or ability has gathered so far."""

    def __init__(self, state: State, play: Context, cost: Cost) -> None:
        self._state = state
        self._play = play
        self.costs = [cost]

    def is_adjustable(self) -> bool:
        return self._state.is_answered(COST_CHANGE) or len(self._own_rules()) > 0

    def _own_rules(self) -> list[CostRule]:
        if not isinstance(self._play.ability, Spell):
            return []
        return self._state.traits(self._state.entity_of(self._play.source)).kit.own_cost_rules

    def total_mana(self) -> ManaCost:
        mana = self.costs[0].mana_cost
        for index in range(1, len(self.costs)):
            mana = mana.plus(self.costs[index].mana_cost)
        if self._play.cast_from == COMMAND:
            mana = mana.with_generic(mana.generic + commander_tax(self._state, self._play))
        for_x = mana.x_count * self._play.x
        if for_x:
            mana = mana.with_generic(mana.generic + for_x)
        if self.is_adjustable():
            mana = self._adjusted(mana, False)
            before_reductions = mana.generic
            mana = self._adjusted(mana, True)
            for_x = max(for_x - (before_reductions - mana.generic), 0)
        if for_x and self.costs[0].x_mana:
            mana = mana.with_generic(mana.generic - for_x)
            for _ in range(for_x):
                mana = mana.plus(self.costs[0].x_cost)
        return mana

    def _adjusted(self, mana: ManaCost, reductions: bool) -> ManaCost:
        state = self._state
        play = self._play
        for own in self._own_rules():
            if own.is_reduction() == reductions and own.holds(state, play):
                mana = own.adjusted(state, play, play, mana)
        for active in state.roster().rule_changes:
            rule = active.ability
            if isinstance(rule, CostRule) and rule.is_reduction() == reductions:
                if rule.holds(state, active.ctx):
                    mana = rule.adjusted(state, active.ctx, play, mana)
        return mana

    def _tapped_source(self) -> int:
        for cost in self.costs:
            if cost.tap:
                return self._state.entity_of(self._play.source)
        return NOBODY

    def is_affordable(self, purse: Purse) -> bool:
        for cost in self.costs:
            if not can_pay_besides_mana(self._state, self._play, cost):
                return False
        return purse.can_pay(self.total_mana(), self._play, self._tapped_source())

    def may_have_x(self) -> bool:
        for cost in self.costs:
            if cost.mana_cost.x_count or cost.parts:
                return True
        return False

    def largest_x(self, purse: Purse) -> int:
        """The largest X that can be paid for, or -1 if the costs have no X to announce."""
        play = self._play
        largest = -1
        has_mana_x = False
        for cost in self.costs:
            has_mana_x = has_mana_x or cost.mana_cost.x_count > 0
            for part in cost.parts:
                limit = part.largest_x(self._state, play)
                if limit >= 0:
                    largest = limit if largest < 0 else min(largest, limit)
        if not has_mana_x:
            return largest

        # Double X while it can be paid, then halve the gap.
        announced = play.x
        payable = 0
        unpayable = 1
        while (largest < 0 or unpayable <= largest) and self._can_pay_x(purse, unpayable):
            payable = unpayable
            unpayable *= 2
        if largest >= 0:
            unpayable = min(unpayable, largest + 1)
        while unpayable - payable > 1:
            middle = (payable + unpayable) // 2
            if self._can_pay_x(purse, middle):
                payable = middle
            else:
                unpayable = middle
        play.x = announced
        return payable

    def _can_pay_x(self, purse: Purse, x: int) -> bool:
        self._play.x = x
        return purse.can_pay(self.total_mana(), self._play, self._tapped_source())

    def pay(self) -> bool:
        mana = self.total_mana()
        if mana.least and self._taps_others():
            return self._pay_either_way(mana)
        return self._pay_mana(mana) and self._pay_the_rest()

    def _pay_mana(self, mana: ManaCost) -> bool:
        play = self._play
        return pay_mana(self._state, play.controller, mana, play, self._tapped_source())

    def _pay_the_rest(self) -> bool:
        for cost in self.costs:
            if not pay_besides_mana(self._state, self._play, cost):
                return False
        return True

    def _taps_others(self) -> bool:
        for cost in self.costs:
            for part in cost.parts:
                if part.taps_permanents():
                    return True
        return False

    def _pay_either_way(self, mana: ManaCost) -> bool:
        """If the mana used up what had to be tapped, start again with the tapping."""
        play = self._play
        notes = play.notes
        moved = play.moved
        attempt = Attempt(self._state)
        if attempt.finish(self._pay_mana(mana) and self._pay_the_rest()):
            return True
        play.notes = notes
        play.moved = moved
        return self._pay_the_rest() and self._pay_mana(mana)


def offer_to_pay(state: State, ctx: Context, player: int, cost: Cost, times: int = 1) -> bool:
    """Let a player pay a cost during a resolution (CR 118.12). Its mana is due `times` over."""
    payer = ctx.copy()
    payer.controller = player
    once = cost.mana_cost.with_generic(cost.mana_cost.generic + cost.mana_cost.x_count * ctx.x)
    mana = FREE
    if once.pips or once.flexible:
        for _ in range(times):
            mana = mana.plus(once)
    else:
        mana = once.with_generic(once.generic * max(times, 0))
    tapped = state.entity_of(ctx.source) if cost.tap else NOBODY
    if not can_pay_besides_mana(state, payer, cost):
        return False
    if not Purse(state, player).can_pay(mana, None, tapped):
        return False
    offer = question(ctx, player, "pay", YES_NO, [1, 0])
    offer.items = [cost] if times == 1 and not cost.mana_cost.x_count else [mana, *cost.parts]
    if ask(state, offer) == 0:
        return False
    attempt = Attempt(state)
    is_paid = pay_mana(state, player, mana, None, tapped) and pay_besides_mana(state, payer, cost)
    if is_paid:
        ctx.notes = payer.notes
        ctx.moved = payer.moved
    return attempt.finish(is_paid)
