"""Mutate, which merges a creature spell with a permanent (CR 702.140, 730)."""

from dataclasses import dataclass

from apnap.engine.mechanics.rare.copying import CopyOfCard, as_card
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules import lasting
from apnap.engine.rules.asking import ask_word
from apnap.engine.rules.layers import copiable_values, refresh, values_under
from apnap.engine.rules.merging import absorb
from apnap.engine.rules.triggering import announce
from apnap.engine.state import frames
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.flags import CARD_FLAGS, COMMANDER, COPY, TOKEN
from apnap.engine.state.kit import Kit
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import BATTLEFIELD, NOBODY
from apnap.engine.state.traits import Sides, Traits, intrinsic_abilities
from apnap.engine.state.words import Effect, Selector

TIMES_MUTATED = "times mutated"


@dataclass(eq=False)
class Mutate(Effect):
    """The spell merges with its target, on top or under it (CR 702.140c-f, 730.2).

    With no legal target it does nothing, and so goes on to enter the battlefield (CR 702.140b).
    """

    host: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        spell = state.find(ctx.source)
        for card in self.host.present_in(state, ctx, BATTLEFIELD):
            is_on_top = ask_word(state, ctx, ctx.controller, "mutate", ("top", "bottom")) == "top"
            state.remember(spell)
            merge(state, spell, card, is_on_top)
            refresh(state)
            announce(state, ACTION, state.ref(card), NOBODY, state.controller(card), 0, "mutate")


def merge(state: State, spell: int, card: int, is_on_top: bool) -> None:
    # 1. Work out the new copiable values, of every face that the permanent has.
    added, own = state.details(spell).base.alone(), state.details(card).base
    if own.face == frames.DOWN and not is_on_top:  # CR 730.2e-f
        values, face_up = _stacked(own, added), _stacked(values_under(state, card), added)
        values.face, values.sides = frames.DOWN, Sides(frames.COVERED, face_up, face_up)
    else:
        values = _merged(own, added, is_on_top)
    copies = [
        (active, _merged(copiable_values(state, card), added, is_on_top))
        for active in state.lasting()
        if state.ref(card) in active.affected and any(c.copied_values() for c in active.changes)
    ]

    # 2. The permanent's row must hold the component that says whether it is a token or commander.
    if state.has_flag(spell, COPY):
        state.clear_flag(spell, COPY)
        state.set_flag(spell, TOKEN)
    is_unlike = state.is_token(spell) != state.is_token(card) or own.face == frames.DOWN
    leads = state.has_flag(spell, COMMANDER) or (is_on_top and is_unlike)
    if leads and not state.has_flag(card, COMMANDER):  # CR 730.2d, 903.3c
        _exchange_cards(state, spell, card)

    # 3. Merge.
    lasting.follow_onto_battlefield(state, state.ref(spell), state.ref(card))
    absorb(state, card, spell)
    notes = state.notes(card)
    state.set_notes(card, notes.with_number(TIMES_MUTATED, notes.number(TIMES_MUTATED) + 1))
    state.set_base(card, values)
    for active, copied in copies[-1:]:
        copying = Continuous(SOURCE, (CopyOfCard(as_card(copied)),))
        lasting.begin_for(state, active.ctx, copying, active.duration, 0, [card])


def _merged(own: Traits, added: Traits, is_on_top: bool) -> Traits:
    sides = own.sides
    if sides is not None and sides.layout in (frames.TRANSFORMING, frames.MODAL, frames.FLIP):
        first, second = (
            _merged(each.alone(), added, is_on_top) for each in (sides.first, sides.second)
        )
        return Sides(sides.layout, first, second).shown(own.face)  # CR 730.2h-i
    return _stacked(added, own) if is_on_top else _stacked(own, added)


def _stacked(top: Traits, under: Traits) -> Traits:
    """CR 702.140e."""
    values, of_types = top.alone(), intrinsic_abilities(under.subtypes)
    values.keywords |= under.keywords
    values.colors = 0 if "devoid" in under.kit.keyword_names else values.colors
    values.kit = Kit(top.kit.abilities + tuple(a for a in under.kit.abilities if a not in of_types))
    return values


def _exchange_cards(state: State, first: int, second: int) -> None:
    mine, theirs = (
        (state.card(row), state.flags(row), state.seen_by(row)) for row in (first, second)
    )
    for row, (card, flags, seen_by) in ((first, theirs), (second, mine)):
        state.swap_definition(row, card)
        state.clear_flag(row, CARD_FLAGS | TOKEN)
        state.set_flag(row, flags & (CARD_FLAGS | TOKEN))
        state.set_seen_by(row, seen_by)
