"""Cards that come from no deck, as on Magic's digital clients. No clause of the rules has them."""

from dataclasses import dataclass

from apnap.engine.mechanics.rare.copying import as_card
from apnap.engine.mechanics.rare.perpetual import marked
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.mechanics.zone_changes import PLAINLY, Arrival
from apnap.engine.rules.asking import ask_listed
from apnap.engine.rules.layers import copiable_values, refresh
from apnap.engine.rules.moving import move_all, planned_move
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Cost
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.flags import CONJURED
from apnap.engine.state.perpetual import marks_on
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    HAND,
    LARGEST_NUMBER,
    LIBRARY,
    NOBODY,
    PAST,
    index_of,
    zone_named,
)
from apnap.engine.state.words import ONE, Amount, Effect, Selector

_PUBLIC = ("battlefield", "graveyard")
_DRAFTED_FROM = 3


@dataclass(eq=False)
class Conjure(Effect):
    """Each of some players gets `count` new cards, which they own, in the zone `to`.

    They get so many of `each` of the `cards`, or as often `take` one that is `chosen`, `random` or
    `drafted`: chosen out of three at random. The cards that `duplicates` names count among them,
    with their perpetual changes. So does the source as printed, with `itself`. With
    `mana_value`, only such cards count. In a library each goes
    to a random place among the top `within`. A card that enters the battlefield does so as
    `arrival` says. It is an `action` event, `conjure`.
    """

    cards: tuple[Card, ...] = ()
    to: str = "hand"
    count: Amount = ONE
    player: Selector = YOU
    take: str = "each"
    duplicates: Selector | None = None
    arrival: Arrival = PLAINLY
    within: int = 1
    mana_value: Amount | None = None
    itself: bool = False

    def __post_init__(self) -> None:
        index_of(self.to, ("hand", "battlefield", "library", "graveyard", "exile"), "zone")
        index_of(self.take, ("each", "chosen", "random", "drafted"), "way to take cards")
        self.zone = zone_named(self.to)

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            cards = self._taken(state, ctx, player)
            if self.zone == BATTLEFIELD:
                made = [state.create(card, player, PAST, CONJURED) for card in cards]
                moves = [planned_move(state, card, BATTLEFIELD) for card in made]
                refs = [move.other for move in self.arrival.carry_out(state, ctx, moves)]
            else:
                refs = self._put_aside(state, player, cards)
            for ref in refs:
                ctx.acted_on(ref)
            if refs:
                only = refs[0] if len(refs) == 1 and self.to in _PUBLIC else NOBODY
                announce(state, ACTION, only, NOBODY, player, len(refs), "conjure")

    def _taken(self, state: State, ctx: Context, player: int) -> list[Card]:
        cards, count = list(self.cards), max(self.count.value(state, ctx), 0)
        if self.duplicates is not None:
            rows = self.duplicates.last_known(state, ctx)
            cards += [_duplicate(state, row) for row in rows if not state.is_token(row)]
        if self.itself:
            cards.append(marked(_duplicate(state, state.recall(ctx.source)), ()))
        if self.mana_value is not None:
            value = self.mana_value.value(state, ctx)
            cards = [
                card for card in cards if Cost(card.cost or "").mana_cost.mana_value() == value
            ]
        if self.take == "each" or not cards:
            return cards * count
        if self.take == "random":
            return [cards[state.random_below(len(cards))] for _ in range(count)]
        return [self._chosen(state, ctx, player, cards) for _ in range(count)]

    def _chosen(self, state: State, ctx: Context, player: int, cards: list[Card]) -> Card:
        offered = list(range(len(cards)))
        if self.take == "drafted":
            state.shuffle_list(offered)
            offered = sorted(offered[:_DRAFTED_FROM])
        names: list[object] = [card.name for card in cards]
        return cards[ask_listed(state, ctx, player, "conjure", names, offered)]

    def _put_aside(self, state: State, player: int, cards: list[Card]) -> list[int]:
        made = [state.create(card, player, PAST, CONJURED) for card in cards]
        moves = move_all(state, [planned_move(state, card, self.zone) for card in made])
        is_named = self.take == "each" and self.duplicates is None and self.within == 1
        for card in made:
            if state.zone(card) in (HAND, LIBRARY):
                own = 1 << player if state.zone(card) == HAND else 0
                state.set_seen_by(card, state.every_seat() if is_named else own)
        if self.zone == LIBRARY and self.within > 1:
            self._scatter(state, player, [card for card in made if state.zone(card) == LIBRARY])
        return [move.other for move in moves]

    def _scatter(self, state: State, player: int, cards: list[int]) -> None:
        """They are on top, and nobody knows any more where the cards around them are."""
        places = list(range(max(min(self.within, state.count(player, LIBRARY)), len(cards))))
        state.shuffle_list(places)
        for card in cards:
            state.reposition(card, LARGEST_NUMBER)
        for place, card in zip(sorted(places[: len(cards)]), cards, strict=True):
            state.reposition(card, place)
        for card in state.top_cards(player, self.within):
            state.set_seen_by(card, 0)
        refresh(state)


def _duplicate(state: State, row: int) -> Card:
    """Of the card, unless the object is face down or a copy of something else."""
    card, values = state.card(row), copiable_values(state, row)
    if values.name in [face.name for face in (card, *card.faces)]:
        return card
    return marked(as_card(values), marks_on(state.details(row).base))
