"""Holding and conquering (467 to 471)."""

from apnap.riftbound.kernel import zones
from apnap.riftbound.kernel.state import BATTLEFIELDS, NOBODY, Event, Place, Seat, Zone
from apnap.riftbound.kernel.table import Table
from apnap.riftbound.kernel.traits import passive_total, victory_score
from apnap.riftbound.kernel.triggers import emit


def _score(table: Table, seat: Seat, place: Place, kind: str) -> list[Event]:
    player, battlefield = table.state.players[seat], table.state.battlefield(place)
    if place in player.scored:
        table.tell(f"{player.name} has already scored {battlefield.unique_name} this turn", "470")
        return []
    if passive_total(table, "no_scoring_before_turn", battlefield, asker=seat):
        table.tell(f"{player.name} cannot score {battlefield.unique_name} yet", "054.1")
        return []
    player.scored |= {place}
    conquers = kind == "conquered"
    table.tell(f"{player.name} {kind} {battlefield.unique_name}", "469.1" if conquers else "469.2")
    is_final = player.points >= victory_score(table) - 1
    if conquers and is_final and len(player.scored) < len(BATTLEFIELDS):
        table.tell("the final point needs every battlefield scored: a card instead", "471.1.b.1")
        zones.draw(table, seat, 1)
    else:
        zones.gain_points(table, seat, 1, "471.1")
    return [Event(kind, seat, place=place)]


def hold(table: Table) -> None:
    seat = table.state.turn_player
    held = table.state.zone(Zone.BATTLEFIELD, seat)
    emit(table, [event for each in held for event in _score(table, seat, each.place, "held")])


def establish_control(table: Table, place: Place) -> None:
    """At the end of a showdown (348.2.a) or a combat (466.5)."""
    battlefield, present = table.state.battlefield(place), table.state.present(place)
    if len(present) == 2:
        return
    seat = min(present, default=NOBODY)
    battlefield.contested_by = NOBODY
    if seat != battlefield.controller:
        battlefield.controller = seat
        table.tell(f"{table.state.name_of(seat)} controls {battlefield.unique_name}", "190.4")
        if seat != NOBODY:
            emit(table, _score(table, seat, place, "conquered"))
