"""Static abilities that make spells and abilities cost more or less (CR 601.2f)."""

from dataclasses import dataclass

from apnap.engine.mechanics.patterns import has_target
from apnap.engine.rules.targeting import candidates
from apnap.engine.state.abilities import Activated, Spell
from apnap.engine.state.context import Context
from apnap.engine.state.mana_cost import ManaCost, parse_cost, times
from apnap.engine.state.state import State
from apnap.engine.state.statics import CostRule
from apnap.engine.state.words import ANYTHING, ONE, Amount, Filter


@dataclass(eq=False)
class CostChange(CostRule):
    """Matching spells that a matching `player` casts cost `amount` less, or `more` (CR 118.7).

    With `ability`, it is about the activated abilities of matching sources: `any` but mana
    abilities, or those of one keyword. `targeting` asks for a matching target. An increase can be
    in units of some `mana`.
    """

    amount: Amount = ONE
    of: Filter = ANYTHING
    player: Filter = ANYTHING
    more: bool = False
    ability: str = ""
    targeting: Filter | None = None
    mana: str = "{1}"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.unit = parse_cost(self.mana)
        if self.unit.flexible or self.unit.x_count or (self.unit.pips and not self.more):
            raise ValueError("costs go down by generic mana, and up by plain mana symbols")

    def is_reduction(self) -> bool:
        return not self.more

    def adjusted(self, state: State, ctx: Context, play: Context, cost: ManaCost) -> ManaCost:
        if not self._covers(state, ctx, play):
            return cost
        amount = max(self.amount.value(state, ctx), 0)
        generic = self.unit.generic * amount
        if self.more:
            return cost.plus(ManaCost(generic, times(self.unit.pips, amount)))
        left = cost.generic - generic
        return cost.with_generic(left if cost.flexible else max(left, 0))

    def _covers(self, state: State, ctx: Context, play: Context) -> bool:
        played = play.ability
        if isinstance(played, Activated):
            if not self.ability or self.ability not in ("any", played.name):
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


@dataclass(eq=False)
class TargetCount(Amount):
    """How many targets have been chosen for this spell or ability (CR 115.9a)."""

    def value(self, state: State, ctx: Context) -> int:
        return sum([len(slot) for slot in ctx.targets])
