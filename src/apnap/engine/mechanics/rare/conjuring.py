"""Cards that come from no deck, as on Magic's digital clients. No clause of the rules has them."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import YOU
from apnap.engine.mechanics.zone_changes import PLAINLY, Arrival
from apnap.engine.rules.asking import ask_listed
from apnap.engine.rules.moving import move_all, planned_move
from apnap.engine.rules.triggering import announce
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.flags import CONJURED
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, HAND, LIBRARY, NOBODY, PAST, index_of, zone_named
from apnap.engine.state.words import ONE, Amount, Effect, Selector


@dataclass(eq=False)
class Conjure(Effect):
    """Each of some players gets `count` new cards, which they own, in the zone `to`.

    They get so many of `each` of the `cards`, or as often `take` one that is `chosen` or `random`.
    The cards that `duplicates` names count among them. In a library they go on top. A card that
    enters the battlefield does so as `arrival` says. It is an `action` event, `conjure`.
    """

    cards: tuple[Card, ...] = ()
    to: str = "hand"
    count: Amount = ONE
    player: Selector = YOU
    take: str = "each"
    duplicates: Selector | None = None
    arrival: Arrival = PLAINLY

    def __post_init__(self) -> None:
        index_of(self.to, ("hand", "battlefield", "library", "graveyard", "exile"), "zone")
        index_of(self.take, ("each", "chosen", "random"), "way to take cards")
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
                announce(state, ACTION, NOBODY, NOBODY, player, len(refs), "conjure")

    def _taken(self, state: State, ctx: Context, player: int) -> list[Card]:
        cards, count = list(self.cards), max(self.count.value(state, ctx), 0)
        if self.duplicates is not None:
            rows = self.duplicates.last_known(state, ctx)
            cards += [state.card(row) for row in rows if not state.is_token(row)]
        if self.take == "each" or not cards:
            return cards * count
        if self.take == "random":
            return [cards[state.random_below(len(cards))] for _ in range(count)]
        names: list[object] = [card.name for card in cards]
        return [cards[ask_listed(state, ctx, player, "word", names)] for _ in range(count)]

    def _put_aside(self, state: State, player: int, cards: list[Card]) -> list[int]:
        made = [state.create(card, player, PAST, CONJURED) for card in cards]
        moves = move_all(state, [planned_move(state, card, self.zone) for card in made])
        is_named = self.take == "each" and self.duplicates is None
        for card in made:
            if state.zone(card) in (HAND, LIBRARY):
                own = 1 << player if state.zone(card) == HAND else 0
                state.set_seen_by(card, state.every_seat() if is_named else own)
        return [move.other for move in moves]
