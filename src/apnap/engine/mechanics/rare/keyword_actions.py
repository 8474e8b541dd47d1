"""Keyword actions that few cards use."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules import library
from apnap.engine.rules.asking import ask_yes_no, pick, put_in_order
from apnap.engine.rules.counters import PLUS_ONE, put_counters
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.moving import move_cards
from apnap.engine.rules.triggering import announce
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, GRAVEYARD, HAND, LAND, NOBODY
from apnap.engine.state.words import ONE, Amount, Effect, Filter, Selector

MONSTROUS: Final = "monstrous"
RENOWNED: Final = "renowned"  # CR 702.112b


@dataclass(eq=False)
class IsMonstrous(Filter):
    """It has become monstrous (CR 701.37b)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.notes(entity).number(MONSTROUS) > 0


@dataclass(eq=False)
class Monstrosity(Effect):
    """If this permanent is not monstrous, it gets +1/+1 counters and becomes so (CR 701.37a)."""

    count: Amount

    def resolve(self, state: State, ctx: Context) -> None:
        card = state.find(ctx.source)
        if card == NOBODY or state.zone(card) != BATTLEFIELD or state.notes(card).number(MONSTROUS):
            return
        count = self.count.value(state, ctx)
        put_counters(state, card, PLUS_ONE, count, ctx.controller)
        state.set_notes(card, state.notes(card).with_number(MONSTROUS, 1))
        refresh(state)
        announce(state, ACTION, ctx.source, NOBODY, state.controller(card), count, "monstrosity")


def _in_chosen_order(state: State, ctx: Context, what: Selector) -> list[int]:
    """References to permanents, or to what they last were, by controller in APNAP order."""
    refs = []
    for ref in what.refs(state, ctx):
        now = ctx.follow(state, ref)
        refs.append(state.ref(now) if now != NOBODY and state.zone(now) == BATTLEFIELD else ref)
    ordered: list[int] = []
    for player in state.players():
        rows = [row for row in map(state.recall, refs) if state.controller(row) == player]
        ordered += [state.ref(row) for row in put_in_order(state, ctx, player, "order", rows)]
    return ordered


def _grow(state: State, ref: int, count: int) -> None:
    card = state.find(ref)
    if card != NOBODY and state.zone(card) == BATTLEFIELD:
        put_counters(state, card, PLUS_ONE, count, state.controller(card))


@dataclass(eq=False)
class Explore(Effect):
    """Each of some permanents explores (CR 701.44)."""

    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for ref in _in_chosen_order(state, ctx, self.what):
            player = state.controller(state.recall(ref))
            top = state.top_cards(player, 1)
            library.reveal(state, top)
            if top and state.has_type(top[0], LAND):
                move_cards(state, top, HAND, ctx)
            else:
                _grow(state, ref, 1)
                if top and ask_yes_no(state, ctx, player, "graveyard", top[0]):
                    move_cards(state, top, GRAVEYARD, ctx)
            announce(state, ACTION, ref, NOBODY, player, 0, "explore")


@dataclass(eq=False)
class Connive(Effect):
    """Each of some permanents connives `count` (CR 701.50)."""

    what: Selector = SOURCE
    count: Amount = ONE

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        for ref in _in_chosen_order(state, ctx, self.what) if count > 0 else []:
            player = state.controller(state.recall(ref))
            library.draw(state, player, count)
            cards = pick(state, ctx, player, "discard", state.cards(player, HAND), count, count)
            library.discard(state, cards, ctx)
            _grow(state, ref, sum(not state.has_type(card, LAND) for card in cards))
            announce(state, ACTION, ref, NOBODY, player, count, "connive")
