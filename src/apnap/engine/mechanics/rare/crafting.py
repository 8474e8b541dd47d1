"""Craft (CR 702.167)."""

from dataclasses import dataclass

from apnap.engine.mechanics.cost_parts import PAID
from apnap.engine.mechanics.rare.sorting import AsManyAsFit, KindsFilled, OneOfEach
from apnap.engine.mechanics.selectors import SOURCE, Noted
from apnap.engine.rules.asking import pick
from apnap.engine.rules.moving import move_cards
from apnap.engine.state.context import EXILED_BY, Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, EXILE, GRAVEYARD
from apnap.engine.state.words import ONE, Amount, CostPart, Effect, Filter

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
