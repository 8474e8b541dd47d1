"""Words that act on cards, zones and players."""

from __future__ import annotations

from apnap.riftbound.kernel import zones
from apnap.riftbound.kernel.costs import Cost
from apnap.riftbound.kernel.state import Permit, Seat, Zone
from apnap.riftbound.kernel.table import Scope
from apnap.riftbound.words.kinds import (
    Amount,
    Destination,
    Flag,
    Places,
    Resource,
    Things,
    present,
    word,
)


def _or_you(scope: Scope, player: Seat | None) -> Seat:
    return scope.you if player is None else player


@word
def draw(scope: Scope, count: Amount, player: Seat | None = None) -> None:
    zones.draw(scope.table, _or_you(scope, player), count)


@word
def burn(scope: Scope, count: Amount) -> None:
    zones.take_from_deck(scope.table, scope.you, count, Zone.TRASH, "440.1")


@word
def discard(scope: Scope, count: Amount) -> None:
    hand = scope.state.zone(Zone.HAND, scope.you)
    cards = scope.table.pick(scope.you, "Which card is discarded?", "422.1.a", hand, count)
    zones.discard(scope.table, scope.you, cards)


@word
def recycle(scope: Scope, things: Things) -> None:
    zones.recycle(scope.table, things)


@word
def to_hand(scope: Scope, things: Things) -> None:
    zones.send_all(scope.table, things, Zone.HAND, "056.2")


@word
def banish(scope: Scope, things: Things) -> None:
    scope.those = zones.send_all(scope.table, things, Zone.BANISHMENT, "427.1")


@word
def channel(
    scope: Scope, count: Amount, player: Seat | None = None, exhausted: Flag = False
) -> None:
    scope.those = zones.channel(scope.table, _or_you(scope, player), count, exhausted)


@word
def add(scope: Scope, *resources: Resource) -> None:
    player = scope.state.players[scope.you]
    for each in resources:
        if isinstance(each, int):
            player.energy += each
        else:
            player.power += (each,)
        added = f"{each} energy" if isinstance(each, int) else f"1 {each} power"
        scope.table.tell(f"{player.name} adds {added}", "429.1")


@word
def gain_xp(scope: Scope, amount: Amount) -> None:
    player = scope.state.players[scope.you]
    player.xp += amount
    scope.table.tell(f"{player.name} gains {amount} XP", "730.1")


@word
def gain_points(scope: Scope, amount: Amount, player: Seat | None = None) -> None:
    zones.gain_points(scope.table, _or_you(scope, player), amount, "194.1.c")


@word
def win(scope: Scope) -> None:
    scope.table.win(scope.you, "195")


@word
def discount_next_card(scope: Scope, energy: Amount, power: Amount) -> None:
    player = scope.state.players[scope.you]
    player.next_discount = (player.next_discount[0] + energy, player.next_discount[1] + power)
    scope.table.tell(f"{player.name}'s next card this turn costs less", "390.4")


@word
def play(
    scope: Scope,
    cards: Things,
    price: Cost | None = None,
    ignore_energy: Flag = False,
    places: Places | None = None,
    then: Destination | None = None,
    may: Flag = False,
) -> None:
    """Its owner plays it, for `price` if that is given (356.1, 419.3)."""
    permit = Permit(
        energy=price.energy if price else 0 if ignore_energy else None,
        power=price.power if price else None,
        places=None if places is None else tuple(places),
        afterwards=None if then is None else Zone(then),
        may=may,
    )
    for card in present(cards):
        zones.start_playing(scope.table, card, card.owner, permit)


@word
def look_and_take(scope: Scope, count: Amount, rest: Destination, may: Flag = False) -> None:
    """Look at the top cards, and one goes to your hand."""
    table, cards = scope.table, zones.look(scope.table, scope.you, count)
    taken = table.pick(scope.you, "Which card goes to hand?", "355.17", cards, may=may)
    zones.send_all(table, taken, Zone.HAND, "413.1")
    if rest == Zone.DECK:
        zones.recycle(table, cards)
    else:
        zones.send_all(table, cards, Zone(rest), "424.4.a")


@word
def predict(scope: Scope, count: Amount = 1) -> None:
    table, seat, cards = scope.table, scope.you, zones.look(scope.table, scope.you, count)
    recycled = table.pick(seat, "Which card is recycled?", "436.1", cards, len(cards), may=True)
    zones.recycle(table, recycled)
    kept = table.arrange(seat, "Which card is next from the top?", "436.1.a", present(cards))
    zones.put_on_top(table, kept)


@word
def reveal_hand(scope: Scope, player: Seat) -> None:
    names = "; ".join(each.card.name for each in scope.state.zone(Zone.HAND, player))
    scope.table.tell(f"{scope.state.name_of(player)} reveals {names or 'no cards'}", "424.3.a")


@word
def see_facedown(scope: Scope) -> None:
    player = scope.state.players[scope.you]
    player.sees_facedown = True
    scope.table.tell(f"{player.name} may look at the opponent's facedown cards this turn", "128.4")
