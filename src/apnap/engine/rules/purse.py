"""Whether a player could pay a cost, with their pool and the mana abilities that they have."""

from typing import Final, cast, final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.rules.life import can_pay_life
from apnap.engine.rules.mana_solver import Source, solve
from apnap.engine.rules.mana_sources import sources_for
from apnap.engine.rules.pricing import is_spent_freely
from apnap.engine.rules.surveying import means_of
from apnap.engine.state.abilities import Cost
from apnap.engine.state.context import NO_NOTES, SET_ASIDE, Context
from apnap.engine.state.inputs import ALTERED, EVERY_INPUT, NO_INPUTS, UNTRACKED
from apnap.engine.state.kit import Kit
from apnap.engine.state.mana_cost import ManaCost, is_within, total_of
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    ACTIVATES_FREE,
    CANT_PLAY,
    COST_CHANGE,
    REDUCING,
    SPELLS_HAVE,
    CostRule,
)
from apnap.engine.state.terms import LARGEST_NUMBER, NOBODY
from apnap.engine.state.words import USES_UP_SOURCE

_MOST_LIFE_FOR_MANA: Final = 3  # that a printed source asks for


@final
@mypyc_attr(free_list_len=1)
class Purse:
    """Good until the game changes."""

    def __init__(self, state: State, player: i64) -> None:
        self._state = state
        self.player = player
        self.means = means_of(state, player)
        self.is_doubtful = False  # a bill was passed that only a rehearsal can vouch for
        # What the effects in force may do to the player's costs.
        self.is_as_printed = True
        self.is_at_most_printed = True
        self.inputs: i64 = NO_INPUTS  # of what is known here of them
        self.may_cut_generic = False
        self.may_cut_pips = False
        if state.roster().has_rule_changes():
            self._read_the_rules()

    def _read_the_rules(self) -> None:
        state = self._state
        is_lent = state.is_answered(SPELLS_HAVE) or state.is_answered(ACTIVATES_FREE)
        if is_lent or is_spent_freely(state):
            self.may_cut_pips = True
            self.inputs = EVERY_INPUT
        elif state.is_answered(COST_CHANGE):
            for active in state.roster().rule_changes:
                if active.ability.question == COST_CHANGE:
                    self._read_cost_rule(cast(CostRule, active.ability), active.ctx)
        is_limited = state.is_answered(CANT_PLAY)
        self.is_as_printed = not (self.may_cut_pips or self.may_cut_generic or is_limited)
        may_rise = state.roster().cost_stages & ~(1 << REDUCING) != 0 or is_lent or is_limited
        self.is_at_most_printed = self.is_as_printed or not may_rise

    def _read_cost_rule(self, rule: CostRule, ctx: Context) -> None:
        if not rule.inputs & UNTRACKED:  # if it is, it is taken to concern everybody
            self.inputs |= rule.inputs | ALTERED
        if rule.may_concern(self._state, ctx, self.player):
            self.may_cut_generic = True
            self.may_cut_pips = self.may_cut_pips or rule.may_cut_pips()

    def might_afford(self, cost: ManaCost, may_cut_generic: bool, may_cut_pips: bool) -> bool:
        """A printed cost, whatever its own abilities and the effects in force may take off it."""
        if may_cut_pips or self.may_cut_pips:
            return True
        if may_cut_generic or self.may_cut_generic:
            return is_within(cost.pips, self.means.most)
        return self.means.might_pay(cost)

    def might_afford_ability(self, cost: Cost) -> bool:
        if cost.easings or self.may_cut_generic or self.may_cut_pips:
            return self.might_afford(cost.mana_cost, len(cost.easings) > 0, cost.may_cut_pips)
        means = self.means
        return means.might_pay(cost.mana_cost) and (
            cost.mana_cost.least <= means.capacity - means.only_for_spells
        )

    def most_affordable(self) -> i64:
        """No printed cost above this can be paid, unless the card itself lessens it."""
        is_changed = self.may_cut_generic or self.may_cut_pips
        return i64(LARGEST_NUMBER) if is_changed else self.means.capacity

    def may_run_out_of_life(self, cost: ManaCost) -> bool:
        """The life that a source or a Phyrexian symbol takes is checked for each alone."""
        takers = self.means.hurting_sources
        if cost.may_take_life():  # paid after the mana, when any source may have dealt damage
            takers = self.means.capacity + len(cost.flexible) + cost.life
        return takers > 1 and self._state.life(self.player) < takers * _MOST_LIFE_FOR_MANA

    def surely_pays(self, cost: ManaCost, play: Context | None, tapped_for_cost: i64) -> bool:
        """Whether sources that need only be tapped can pay all of it."""
        if cost.life or cost.flexible or has_set_aside(play):
            return False
        spared = (
            i64(0) if tapped_for_cost == NOBODY else most_from(self._state.kit(tapped_for_cost))
        )
        return cost.least == 0 or self.means.surely_pays(cost, spared)

    def can_pay(self, cost: ManaCost, play: Context | None, tapped_for_cost: i64) -> bool:
        state = self._state
        if not self.means.might_pay(cost):
            return False
        if cost.flexible:
            return len(self.payable_ways(cost, play, tapped_for_cost)) > 0
        if not can_pay_life(state, self.player, cost.life, play):
            return False
        if cost.least == 0 or self.surely_pays(cost, play, tapped_for_cost):
            return True
        if self.means.is_simple and total_of(cost.pips) <= 1 and not has_set_aside(play):
            if tapped_for_cost == NOBODY or not state.kit(tapped_for_cost).makes_mana:
                return True
        sources = sources_for(state, self.player, play, tapped_for_cost, cost.least)
        plan = solve(sources, cost.pips, max(cost.generic, 0))
        if plan is not None and self._may_undercut_itself(plan):
            self.is_doubtful = True
        return plan is not None

    def _may_undercut_itself(self, plan: list[Source]) -> bool:
        """Whether it uses up a permanent, to which another source may owe its mana ability."""
        state = self._state
        is_used_up = is_lent = False
        for source in plan:
            if source.card != NOBODY:
                is_used_up = is_used_up or source.chosen.burden == USES_UP_SOURCE
                is_lent = (
                    is_lent or state.kit(source.card) is not state.details(source.card).base.kit
                )
        return is_used_up and is_lent and len(plan) > 1

    def payable_ways(self, cost: ManaCost, play: Context | None, tapped: i64) -> list[ManaCost]:
        return [way for way in cost.plain_ways() if self.can_pay(way, play, tapped)]


def has_set_aside(play: Context | None) -> bool:
    return (
        play is not None and play.notes is not NO_NOTES and len(play.notes.refs_of(SET_ASIDE)) > 0
    )


def most_from(kit: Kit) -> i64:
    """The most that a source can have added to the mana that is sure."""
    return max(kit.most_mana, 1) if kit.makes_mana else i64(0)
