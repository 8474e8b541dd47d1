"""Speed (CR 702.178, 702.179)."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import Compare, YourTurn
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.flow import If
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.rare.designations import give_inherent
from apnap.engine.mechanics.selectors import OPPONENTS, YOU
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Ability, Keyword, Triggered
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.flags import RELAYER
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import ONE, ZERO, Amount, Effect, Number, Selector

SPEED: Final = "speed"  # the note on a player
MAX_SPEED: Final = 4


@dataclass(eq=False)
class Speed(Measure):
    """A player's speed, which is 0 if they have none (CR 702.179f)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return state.notes(entity).number(SPEED)

    def reads(self) -> int:
        return PERMANENTS


@dataclass(eq=False)
class ChangeSpeed(Effect):
    """Some players' speed goes up or down by `amount`, to no less than 1 and no more than 4.

    With a speed comes the ability that raises it (CR 702.179c, 702.179d).
    """

    amount: Amount = ONE
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        change = self.amount.value(state, ctx)
        for player in self.player.players(state, ctx):
            before = state.notes(player).number(SPEED)
            speed = min(max(before + change, min(before, 1)), MAX_SPEED)
            if speed != before:
                state.set_notes(player, state.notes(player).with_number(SPEED, speed))
                state.add_chore(RELAYER)
                if not before:
                    give_inherent(state, player, SPEED, (_ACCELERATION,))
                refresh(state)
                announce(state, ACTION, NOBODY, NOBODY, player, speed, SPEED)


YOUR_SPEED: Final = Measured(Speed(), YOU)
_ACCELERATION: Final = Triggered(
    While(On(("lose_life",), player=Among(OPPONENTS)), YourTurn()),
    per_turn=1,
    effect=ChangeSpeed(),
    condition=Compare(YOUR_SPEED, "<", Number(MAX_SPEED)),
    text="Speed goes up, since an opponent has lost life in your turn",
)


@dataclass(eq=False)
class StartYourEngines(Keyword):
    """If you have no speed, it becomes 1 as a state-based action (CR 702.179a, 704.5z)."""

    def keyword(self) -> str:
        return "start your engines"

    def stands_for(self) -> tuple[Ability, ...]:
        has_none = Compare(YOUR_SPEED, "=", ZERO)
        start = If(has_none, ChangeSpeed())
        return (Triggered(While(On(("state",)), has_none), immediate=True, effect=start),)
