"""Meld and craft, which exile cards to bring one back with its other face up."""

from dataclasses import dataclass

from apnap.engine.mechanics.cost_parts import PAID
from apnap.engine.mechanics.rare.sorting import AsManyAsFit, KindsFilled, OneOfEach
from apnap.engine.mechanics.selectors import SOURCE, Noted
from apnap.engine.mechanics.zone_changes import PLAINLY, Arrival
from apnap.engine.rules.asking import ask_entity, pick
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.merging import absorb
from apnap.engine.rules.moving import enter_showing, move_cards, planned_move
from apnap.engine.state import frames
from apnap.engine.state.context import EXILED_BY, NO_NOTES, Context
from apnap.engine.state.flags import COMMANDER
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, EXILE, GRAVEYARD, NOBODY
from apnap.engine.state.words import ONE, Amount, CostPart, Effect, Filter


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


MATERIALS = Noted("materials")


@dataclass(eq=False)
class LinkMaterials(Effect):
    """The `materials` are exiled with what the exiled source is about to be (CR 702.167c)."""

    def resolve(self, state: State, ctx: Context) -> None:
        for source in SOURCE.present_in(state, ctx, EXILE):
            crafted = (state.successor(state.ref(source)), ctx.controller)
            for card in MATERIALS.present_in(state, ctx, EXILE):
                state.set_notes(card, state.notes(card).with_refs(EXILED_BY, crafted))


@dataclass(eq=False)
class PayWithMaterials(CostPart):
    """Exile `count` other permanents you control or cards in your graveyard (CR 702.167a-b).

    With `or_more`, you may exile more. They are noted as `paid exile` and as `materials`.
    """

    filter: Filter
    count: Amount = ONE
    or_more: bool = False

    def can_pay(self, state: State, ctx: Context) -> bool:
        materials, count = self._materials(state, ctx), self.count.value(state, ctx)
        if isinstance(self.filter, OneOfEach):
            view = ctx.copy()
            view.notes = ctx.notes.with_refs(MATERIALS.name, tuple(map(state.ref, materials)))
            return KindsFilled(MATERIALS, self.filter.kinds).value(state, view) >= count
        return len(materials) >= count

    def pay(self, state: State, ctx: Context) -> None:
        count, pool = self.count.value(state, ctx), self._materials(state, ctx)
        if isinstance(self.filter, OneOfEach):
            ctx.notes = ctx.notes.with_refs(MATERIALS.name, tuple(map(state.ref, pool)))
            cards = AsManyAsFit(MATERIALS, self.filter, purpose="exile").present(state, ctx)
        else:
            most = len(pool) if self.or_more else count
            cards = pick(state, ctx, ctx.controller, "exile", pool, count, most)
        refs = tuple(state.ref(card) for card in cards)
        ctx.notes = ctx.notes.with_refs(PAID + "exile", refs).with_refs(MATERIALS.name, refs)
        move_cards(state, cards, EXILE, ctx)

    def _materials(self, state: State, ctx: Context) -> list[int]:
        pool = state.cards(ctx.controller, BATTLEFIELD) + state.cards(ctx.controller, GRAVEYARD)
        return [
            card
            for card in pool
            if state.ref(card) != ctx.source and self.filter.matches(state, ctx, card)
        ]
