"""Keyword actions that few cards use."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.measures import mana_value
from apnap.engine.mechanics.selectors import OPPONENTS, SOURCE
from apnap.engine.rules import library
from apnap.engine.rules.asking import ask_entity, ask_yes_no, pick, put_in_order
from apnap.engine.rules.counters import PLUS_ONE, can_get_counters, put_counters
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.moving import move_all, move_cards
from apnap.engine.rules.permanents import planned_tokens
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.triggering import announce
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, named_action
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, GRAVEYARD, HAND, LAND, LARGEST_NUMBER, NOBODY
from apnap.engine.state.words import NOTHING, ONE, Amount, Effect, Filter, Selector

MONSTROUS: Final = "monstrous"
RENOWNED: Final = "renowned"  # CR 702.112b


@dataclass(eq=False)
class IsMonstrous(Filter):
    """It has become monstrous (CR 701.37b)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.notes(entity).number(MONSTROUS) > 0


@dataclass(eq=False)
class IsRenowned(Filter):
    """It has become renowned (CR 702.112b)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.notes(entity).number(RENOWNED) > 0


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
            exploring = named_action("explore", ref, NOBODY, player)
            if not survives(state, exploring):
                continue
            top = state.top_cards(player, 1)
            library.reveal(state, top)
            if top and state.has_type(top[0], LAND):
                move_cards(state, top, HAND, ctx)
            else:
                _grow(state, ref, 1)
                if top and ask_yes_no(state, ctx, player, "graveyard", top[0]):
                    move_cards(state, top, GRAVEYARD, ctx)
            announce(state, ACTION, ref, state.ref(top[0]) if top else NOBODY, player, 0, "explore")


@dataclass(eq=False)
class Connive(Effect):
    """Each of some permanents connives `count` (CR 701.50)."""

    what: Selector = SOURCE
    count: Amount = ONE

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        for ref in _in_chosen_order(state, ctx, self.what) if count > 0 else []:
            player = state.controller(state.recall(ref))
            conniving = named_action("connive", ref, NOBODY, player, count)
            if not survives(state, conniving):
                continue
            library.draw(state, player, count)
            cards = pick(state, ctx, player, "discard", state.cards(player, HAND), count, count)
            library.discard(state, cards, ctx)
            _grow(state, ref, sum(not state.has_type(card, LAND) for card in cards))
            announce(state, ACTION, ref, NOBODY, player, count, "connive")


@dataclass(eq=False)
class Clash(Effect):
    """You clash with an opponent, and what happens depends on whether you win (CR 701.30)."""

    win: Effect = NOTHING
    otherwise: Effect = NOTHING
    opponent: Selector = OPPONENTS

    def resolve(self, state: State, ctx: Context) -> None:
        you = ctx.controller
        rival = ask_entity(state, ctx, you, "player", self.opponent.players(state, ctx))
        tops = {each: state.top_cards(each, 1) for each in state.players() if each in (you, rival)}
        shown = [card for top in tops.values() for card in top]
        library.reveal(state, shown)
        values = {state.owner(card): mana_value(state, card) for card in shown}
        buried = [
            card for card in shown if ask_yes_no(state, ctx, state.owner(card), "bottom", card)
        ]
        for card in buried:
            state.reposition(card, LARGEST_NUMBER)
        refresh(state)
        highest = [each for each, value in values.items() if value == max(values.values())]
        for player in tops:
            announce(state, ACTION, NOBODY, NOBODY, player, int(highest == [player]), "clash")
        has_won = highest == [you]
        (self.win if has_won else self.otherwise).resolve(state, ctx)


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
