"""Keyword actions that grow a permanent or make a token: earthbend and endure."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.asking import ask_yes_no
from apnap.engine.rules.counters import PLUS_ONE, can_get_counters, put_counters
from apnap.engine.rules.moving import move_all
from apnap.engine.rules.permanents import planned_tokens
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD
from apnap.engine.state.words import ONE, Amount, Effect, Selector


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
