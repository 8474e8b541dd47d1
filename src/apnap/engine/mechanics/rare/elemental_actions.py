"""Keyword actions that grow a permanent or make a token: earthbend and endure."""

from dataclasses import dataclass

from apnap.engine.mechanics.changes import ChangeTypes, Gain, SetSize
from apnap.engine.mechanics.establishing import IT, Apply, Establish
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.naming import resolve_naming
from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.selectors import SOURCE, YOU, FromEvent, Noted
from apnap.engine.mechanics.zone_changes import Arrival, Move
from apnap.engine.rules.asking import ask_yes_no
from apnap.engine.rules.counters import PLUS_ONE, can_get_counters, put_counters
from apnap.engine.rules.moving import move_all
from apnap.engine.rules.permanents import planned_tokens
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import FOREVER, Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, NOBODY
from apnap.engine.state.words import ONE, ZERO, Amount, Effect, Selector

_LAND = Noted(IT)
_HASTY_CREATURE = (ChangeTypes(("land", "creature")), SetSize(ZERO, ZERO), Gain(("haste",)))


@dataclass(eq=False)
class Earthbend(Effect):
    """A land becomes a 0/0 creature with `count` +1/+1 counters, and comes back (CR 701.66)."""

    land: Selector
    count: Amount = ONE

    def __post_init__(self) -> None:
        back = Move(FromEvent("other"), "battlefield", ("graveyard", "exile"), YOU, Arrival(True))
        is_lost = Moves(Among(_LAND), ("battlefield",), ("graveyard", "exile"))
        self.animating = Apply(_LAND, _HASTY_CREATURE, FOREVER)
        self.returning = Establish(Triggered(is_lost, effect=back, text="Earthbend"), FOREVER, ONE)

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        for land in self.land.present_in(state, ctx, BATTLEFIELD):
            ref = state.ref(land)
            resolve_naming(state, ctx, IT, [ref], self.animating)
            put_counters(state, land, PLUS_ONE, count, ctx.controller)
            resolve_naming(state, ctx, IT, [ref], self.returning)
            announce(state, ACTION, ref, NOBODY, ctx.controller, count, "earthbend")


@dataclass(eq=False)
class Endure(Effect):
    """A permanent gets `count` +1/+1 counters, or its controller a `spirit` so big (CR 701.63)."""

    spirit: Card
    count: Amount = ONE
    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        for ref in self.what.refs(state, ctx) if count > 0 else []:
            card = state.recall(ref)
            player = state.controller(card)
            can_grow = state.zone(card) == BATTLEFIELD and state.ref(card) == ref
            can_grow = can_grow and can_get_counters(state, card, PLUS_ONE)
            if can_grow and ask_yes_no(state, ctx, player, "endure", card):
                put_counters(state, card, PLUS_ONE, count, player)
            else:
                values = self.spirit.traits.copy()
                values.power = values.toughness = count
                move_all(state, planned_tokens(state, self.spirit, values, player, 1), ctx)
