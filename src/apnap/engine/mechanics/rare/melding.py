"""Meld (CR 701.42)."""

from dataclasses import dataclass

from apnap.engine.mechanics.zone_changes import PLAINLY, Arrival
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.merging import absorb
from apnap.engine.rules.moving import enter_showing, move_cards, planned_move
from apnap.engine.state import frames
from apnap.engine.state.context import NO_NOTES, Context
from apnap.engine.state.flags import COMMANDER
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, EXILE, NOBODY
from apnap.engine.state.words import Effect


@dataclass(eq=False)
class Meld(Effect):
    """Exiles the source and a permanent named `partner` of yours, and melds them (CR 701.42)."""

    partner: str
    arrival: Arrival = PLAINLY

    def resolve(self, state: State, ctx: Context) -> None:
        source = state.find(ctx.source)
        own = [
            c for c in state.cards(ctx.controller, BATTLEFIELD) if state.owner(c) == ctx.controller
        ]
        named = [card for card in own if self.partner in state.traits(card).names()]
        if source not in own or not named:
            return
        partner = ask_entity(state, ctx, ctx.controller, "exile", named)
        moves = move_cards(state, [source, partner], EXILE, ctx)
        sides = state.card(source).traits.sides
        is_exiled = [state.find(e.other) != NOBODY and e.destination == EXILE for e in moves]
        if is_exiled != [True, True] or state.is_token(source) or state.is_token(partner):
            return
        if sides is None or sides.layout != frames.MELD or state.card(partner).name != self.partner:
            return  # CR 701.42b, 701.42c
        if state.has_flag(partner, COMMANDER):  # then so is the permanent (CR 903.3b)
            source, partner = partner, source
        entry = planned_move(state, source, BATTLEFIELD)
        entry.player = ctx.controller
        enter_showing(state, entry, sides.shown(frames.SECOND))
        state.set_notes(partner, NO_NOTES)
        if self.arrival.carry_out(state, ctx, [entry]) and state.zone(source) == BATTLEFIELD:
            absorb(state, source, partner)
            refresh(state)
