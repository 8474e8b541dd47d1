"""Words that leave something behind when a spell or ability has resolved."""

from dataclasses import dataclass

from apnap.engine.rules import lasting
from apnap.engine.rules.layers import refresh
from apnap.engine.state.abilities import THIS_TURN, Ability, Duration, Triggered
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous, Replacement, RuleChange
from apnap.engine.state.terms import zone_bits
from apnap.engine.state.words import Amount, Change, Effect, Selector


@dataclass(eq=False)
class Apply(Effect):
    """Changes objects in `zones`, or players, for a duration (CR 611.2a, 611.2c)."""

    to: Selector
    changes: tuple[Change, ...]
    duration: Duration = THIS_TURN
    zones: tuple[str, ...] = ("battlefield", "players")

    def __post_init__(self) -> None:
        self.zone_bits = zone_bits(self.zones)
        self.ability = Continuous(self.to, self.changes)

    def resolve(self, state: State, ctx: Context) -> None:
        present = self.to.present(state, ctx)
        affected = [entity for entity in present if self.zone_bits >> state.zone(entity) & 1]
        for entity in affected:
            ctx.acted_on(state.ref(entity))
        lasting.begin_for(state, ctx, self.ability, self.duration, 0, affected)
        refresh(state)


@dataclass(eq=False)
class Establish(Effect):
    """Puts a delayed trigger, replacement effect or rule change in force (CR 603.7, 611.2, 615.7).

    It keeps this resolution's targets and notes. `uses` is how often it can trigger, or how much a
    shield can absorb, and is left out for no limit.
    """

    ability: Ability
    duration: Duration = THIS_TURN
    uses: Amount | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.ability, (Triggered, Replacement, RuleChange)):
            raise ValueError("only a trigger, a replacement or a rule change can be established")

    def resolve(self, state: State, ctx: Context) -> None:
        uses = 0 if self.uses is None else self.uses.value(state, ctx)
        if self.uses is None or uses > 0:
            lasting.begin(state, ctx, self.ability, self.duration, uses)
            refresh(state)
