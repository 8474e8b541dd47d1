"""Static abilities that make spells and abilities cost more or less (CR 601.2f)."""

from dataclasses import dataclass

from mypy_extensions import i64

from apnap.engine.mechanics.easing_costs import at_best_target, reads_targets
from apnap.engine.mechanics.plays import has_target
from apnap.engine.rules.targeting import candidates
from apnap.engine.state.abilities import Activated, ManaAbility, Spell
from apnap.engine.state.context import Context
from apnap.engine.state.inputs import EVERY_INPUT, UNTRACKED
from apnap.engine.state.mana_cost import (
    ManaCost,
    at_least,
    common_part,
    less_generic,
    one_of,
    parse_cost,
    parse_mana,
    reduced,
    times,
)
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    COST_CHANGE,
    MANA_COST_CHANGE,
    SETTING,
    SUBSTITUTING,
    CostRule,
)
from apnap.engine.state.terms import HAND
from apnap.engine.state.words import ANYTHING, ONE, Amount, Filter


@dataclass(eq=False)
class CostChange(CostRule):
    """Matching spells that a matching `player` casts cost `amount` less, or `more` (CR 118.7).

    With `ability`, it is about the activated abilities of matching sources: `mana` abilities,
    `any` others, or those of one keyword. `targeting` asks for a matching target. The change is in
    units of some `mana` and `life`. A reduction may be `only_colored`, or leave at least one mana.
    A `relative` amount is worked out for the spell itself and its controller.
    """

    amount: Amount = ONE
    of: Filter = ANYTHING
    player: Filter = ANYTHING
    more: bool = False
    ability: str = ""
    targeting: Filter | None = None
    mana: str = "{1}"
    life: int = 0
    only_colored: bool = False
    leaves_one: bool = False
    relative: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.unit = parse_cost(self.mana)
        if self.unit.flexible or self.unit.x_count or (self.life and not self.more):
            raise ValueError("costs change by plain mana symbols, and go up by life")
        self.reads_target = not self.more and reads_targets(self.amount)

    def answers(self) -> i64:
        return MANA_COST_CHANGE if self.ability == "mana" else COST_CHANGE

    def is_reduction(self) -> bool:
        return not self.more

    def may_cut_pips(self) -> bool:
        return not self.more and self.unit.pips != 0

    def may_concern(self, state: State, ctx: Context, player: i64) -> bool:
        if self.inputs & (UNTRACKED | 1 << HAND):  # it may see a proposal, or that a card has moved
            return True
        return self.player.matches(state, ctx, player) and self.holds(state, ctx)

    def adjusted(self, state: State, ctx: Context, play: Context, cost: ManaCost) -> ManaCost:
        if not self._covers(state, ctx, play):
            return cost
        if self.reads_target:
            amount = at_best_target(state, play, self.amount)
        else:
            amount = max(self.amount.value(state, play if self.relative else ctx), 0)
        if not self.more and not self.unit.pips and not self.leaves_one:
            return less_generic(cost, self.unit.generic * amount)
        change = ManaCost(
            self.unit.generic * amount, times(self.unit.pips, amount), self.life * amount
        )
        if self.more:
            return cost.plus(change)
        left = reduced(cost, change, not self.only_colored)
        return at_least(left, 1) if self.leaves_one and cost.least else left

    def _covers(self, state: State, ctx: Context, play: Context) -> bool:
        played = play.ability
        if isinstance(played, Activated):
            is_named = self.ability != "" and self.ability == played.name
            if not is_named and (self.ability != "any" or played.special):
                return False
        elif isinstance(played, ManaAbility):
            if self.ability != "mana":
                return False
        elif self.ability or not isinstance(played, Spell):
            return False
        return (
            self.player.matches(state, ctx, play.controller)
            and self.of.matches(state, ctx, state.recall(play.source))
            and self._is_aimed_right(state, ctx, play)
        )

    def _is_aimed_right(self, state: State, ctx: Context, play: Context) -> bool:
        """Until targets are chosen, they are taken to be the cheapest there could be."""
        wanted = self.targeting
        if wanted is None or has_target(state, ctx, play, wanted):
            return True
        played = play.ability
        if self.more or not isinstance(played, (Spell, Activated)):
            return False
        for target in played.targets[len(play.targets) :]:
            for entity in candidates(state, play, target):
                if wanted.matches(state, ctx, entity):
                    return True
        return False

    def reads(self) -> i64:
        return EVERY_INPUT if self.targeting is not None else self.parts_read()


@dataclass(eq=False)
class CostFloor(CostRule):
    """A matching spell that would cost less than `amount` mana costs that much (CR 601.2f)."""

    amount: int
    of: Filter = ANYTHING

    def stage(self) -> i64:
        return SETTING

    def adjusted(self, state: State, ctx: Context, play: Context, cost: ManaCost) -> ManaCost:
        if isinstance(play.ability, Spell) and self.of.matches(
            state, ctx, state.recall(play.source)
        ):
            return at_least(cost, self.amount)
        return cost


@dataclass(eq=False)
class LifeForMana(CostRule):
    """A matching `player` may pay 2 life for each symbol of one type of `mana` (CR 118.3)."""

    mana: str
    player: Filter = ANYTHING

    def __post_init__(self) -> None:
        super().__post_init__()
        self.unit = parse_mana(self.mana)

    def stage(self) -> i64:
        return SUBSTITUTING

    def adjusted(self, state: State, ctx: Context, play: Context, cost: ManaCost) -> ManaCost:
        if not self.player.matches(state, ctx, play.controller):
            return cost
        ways = cost.plain_ways().copy()
        for way in ways:  # which grows
            if common_part(way.pips, self.unit) == self.unit:
                ways.append(ManaCost(way.generic, way.pips - self.unit, way.life + 2))
        return one_of(ways)
