"""Changes of zone: drawing, burning, recycling, channelling, and leaving the board or chain."""

from collections.abc import Sequence
from dataclasses import replace

from apnap.core.errors import Unsupported
from apnap.riftbound.kernel.model import UNKNOWN_CARD, Card, Form
from apnap.riftbound.kernel.state import NOWHERE, Event, Item, Permit, Place, Seat, Thing, Zone
from apnap.riftbound.kernel.table import Scope, Table
from apnap.riftbound.kernel.traits import attached_to, victory_score
from apnap.riftbound.kernel.triggers import emit


def retire(table: Table, thing: Thing) -> None:
    state = table.state
    for gear in attached_to(state, thing):
        gear.attached_to = None  # 719.5
    thing.gone = True
    state.past[thing.id] = state.things.pop(thing.id)


def send(table: Table, thing: Thing, zone: Zone, place: Place = NOWHERE) -> list[Thing]:
    """The new object (124), which is none for a token that has left play (186.1)."""
    retire(table, thing)
    if thing.card.is_token and zone not in (Zone.BOARD, Zone.CHAIN):
        return []
    made = table.state.create(thing.card, thing.owner, zone, place)  # 056.2
    made.serial = thing.serial
    return [made]


def send_all(table: Table, things: Sequence[Thing], zone: Zone, rule: str) -> list[Thing]:
    made = []
    for thing in things:
        if not thing.gone:
            owner = table.state.name_of(thing.owner)
            table.tell(f"{table.state.label(thing)} goes to {owner}'s {zone}", rule)
            made += send(table, thing, zone)
    return made


def gain_points(table: Table, seat: Seat, points: int, rule: str) -> None:
    player = table.state.players[seat]
    player.points += points
    table.tell(f"{player.name} gains {points}, for a score of {player.points}", rule)


def leads_at_victory_score(table: Table, seat: Seat) -> bool:
    mine, theirs = table.state.players[seat].points, table.state.players[1 - seat].points
    return mine >= victory_score(table) and mine > theirs  # 194.2


def take_from_deck(table: Table, seat: Seat, count: int, zone: Zone, rule: str) -> None:
    """Drawing (413) and burning (440). An empty deck burns out first (431.2)."""
    state = table.state
    for _ in range(count):
        burn_outs = 0
        while not (deck := state.zone(Zone.DECK, seat)):
            table.tell(f"{state.name_of(seat)} burns out", "431.2")
            recycle(table, state.zone(Zone.TRASH, seat))
            gain_points(table, 1 - seat, 1, "431.2.c")
            burn_outs += 1
            if burn_outs > 1 and leads_at_victory_score(table, 1 - seat):
                table.win(1 - seat, "431.3.c")
        send_all(table, deck[:1], zone, rule)


def draw(table: Table, seat: Seat, count: int) -> None:
    take_from_deck(table, seat, count, Zone.HAND, "413.1")


def discard(table: Table, seat: Seat, cards: Sequence[Thing]) -> None:
    if send_all(table, cards, Zone.TRASH, "422.1"):
        emit(table, [Event("discarded", seat)])


def recycle(table: Table, things: Sequence[Thing]) -> None:
    for seat in table.state.in_turn_order():
        owned = [each for each in things if each.owner == seat and not each.gone]
        runes = [each for each in owned if each.card.kind == "rune"]
        if len({each.card.name for each in runes}) > 1:
            runes = table.arrange(seat, "Which rune goes under the deck next?", "416.5.a", runes)
        send_all(table, runes, Zone.RUNE_DECK, "416.1.b")
        cards = send_all(table, [each for each in owned if each not in runes], Zone.DECK, "416.1.a")
        # Their order is random (416.5). The kernel rolls no dice: the user names what turns up.
        if len({each.card.name for each in cards}) > 1:
            for card in cards:
                card.card, card.serial = UNKNOWN_CARD, card.id


def channel(table: Table, seat: Seat, count: int, exhausted: bool = False) -> list[Thing]:
    made = []
    for rune in table.state.zone(Zone.RUNE_DECK, seat)[:count]:  # 430.3
        table.tell(f"{table.state.name_of(seat)} channels {rune.card.name}", "430.1")
        made += send(table, rune, Zone.BOARD, seat)
        made[-1].exhausted = exhausted
    return made


def look(table: Table, seat: Seat, count: int) -> list[Thing]:
    """The top cards, less any that leave as they are seen. Looking never burns out (431.1.c)."""
    cards = table.state.zone(Zone.DECK, seat)[:count]
    if names := "; ".join(each.face.name for each in cards):
        table.tell(f"{table.state.name_of(seat)} looks at {names}", "431.1.c")
    for card in cards:
        for ability in card.card.having(Form.AS_SEEN):
            Scope(table, card, seat).run(ability.effects)
    return [each for each in cards if not each.gone]


def put_on_top(table: Table, cards: Sequence[Thing]) -> None:
    table.state.things = {each.id: each for each in cards} | table.state.things


def require_modelled(card: Card) -> None:
    if card.gaps:
        raise Unsupported(f"{card.name} is not modelled: {card.gaps[0]}", {card.name: card.gaps})


def start_playing(table: Table, thing: Thing, seat: Seat, permit: Permit) -> Item:
    """Puts a card or a new token on the chain, pending (354)."""
    state = table.state
    require_modelled(thing.face)
    permit = replace(permit, origin=thing.zone)
    if thing.zone is not Zone.CHAIN:
        (thing,) = send(table, thing, Zone.CHAIN)
    thing.controller = seat
    instructions = next(iter(thing.card.having(Form.SPELL)), None)
    state.chain.append(Item(thing.id, seat, thing.id, instructions, permit))
    state.items_added += 1
    table.tell(f"{state.name_of(seat)} plays {thing.unique_name}, pending on the chain", "354")
    return state.chain[-1]


def leave_chain(table: Table, item: Item, zone: Zone, rule: str) -> None:
    """A finalized card may be bound elsewhere, however it leaves (390.3.a, 829.1.b.1)."""
    state = table.state
    state.chain = [each for each in state.chain if each.thing != item.thing]
    thing = state.thing(item.thing)
    if thing.gone:
        return
    if thing.is_ability or thing.card.is_token:
        retire(table, thing)
    elif item.permit.afterwards and not item.is_pending:
        send_all(table, [thing], item.permit.afterwards, "390.3.a")
    else:
        send_all(table, [thing], zone, rule)
