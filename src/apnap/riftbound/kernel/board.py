"""What happens to objects on the board: moves, damage, death and changes of status."""

from collections.abc import Iterable, Mapping, Sequence

from apnap.riftbound.kernel.model import Form
from apnap.riftbound.kernel.state import BATTLEFIELDS, NOBODY, Event, Place, Seat, Thing, Zone
from apnap.riftbound.kernel.table import Scope, Table
from apnap.riftbound.kernel.traits import MIGHTY, attached_to, is_alone, might, passive_total
from apnap.riftbound.kernel.triggers import emit, queue, triggered
from apnap.riftbound.kernel.zones import send


def put(table: Table, thing: Thing, place: Place) -> None:
    """Attached cards follow (719.3.a), and a unit contests what its player lacks (190.3.a.1)."""
    state = table.state
    for each in (thing, *attached_to(state, thing)):
        each.place = place
    if place in BATTLEFIELDS and thing.card.kind == "unit":
        battlefield = state.battlefield(place)
        if battlefield.contested_by == NOBODY and battlefield.controller != thing.controller:
            battlefield.contested_by = thing.controller
            mover = state.name_of(thing.controller)
            table.tell(f"{mover} contests {battlefield.unique_name}", "190.3.a.1")


def may_move(table: Table, unit: Thing, place: Place) -> bool:
    return place in BATTLEFIELDS or not passive_total(table, "cannot_move_to_base", unit)


def move(table: Table, seat: Seat, destinations: Mapping[Thing, Place]) -> None:
    events = []
    for unit, place in destinations.items():
        if unit.in_play and unit.place != place and may_move(table, unit, place):
            events.append(Event("moved", seat, unit.id, place, unit.place))
            table.tell(f"{unit.unique_name} moves to {table.state.place_name(place)}", "446.1")
            put(table, unit, place)
    emit(table, events)


def recall(table: Table, things: Iterable[Thing], rule: str) -> None:
    for thing in things:
        table.tell(f"{thing.unique_name} is recalled", rule)
        put(table, thing, thing.controller)


def deal(table: Table, amounts: Mapping[Thing, int], rule: str = "417.1.b") -> None:
    for unit, amount in amounts.items():
        if unit.in_play and amount > 0:  # 417.1.e
            unit.damage += amount
            table.tell(f"{unit.unique_name} is dealt {amount}", rule)


def heal(table: Table, units: Iterable[Thing], rule: str) -> None:
    for unit in units:
        if unit.in_play and unit.damage:
            unit.damage = 0
            table.tell(f"{unit.unique_name} is healed", rule)


# What each change sets, and its rule. None does anything to an object that is already so.
_STATUSES = {
    "readied": ("exhausted", False, "415.1"),
    "exhausted": ("exhausted", True, "414.1"),
    "buffed": ("buffed", True, "426.1"),
    "unbuffed": ("buffed", False, "702.2.b"),
    "stunned": ("stunned", True, "423.1"),
    "empowered": ("empowered", True, "441.1"),
    "disempowered": ("empowered", False, "442.1"),
}


def would_change(thing: Thing, change: str) -> bool:
    status, value, _ = _STATUSES[change]
    return thing.in_play and getattr(thing, status) != value


def change_status(table: Table, seat: Seat, things: Iterable[Thing], change: str) -> None:
    status, value, rule = _STATUSES[change]
    events = []
    for thing in things:
        if would_change(thing, change):
            table.tell(f"{table.state.label(thing)} is {change}", rule)
            setattr(thing, status, value)
            events.append(Event(change, seat, thing.id, thing.place))
    emit(table, events)


def kill(table: Table, things: Sequence[Thing], rule: str) -> list[Thing]:
    """Kills at one moment, and gives those whose death was not replaced."""
    deaths = {each: _death_of(table, each) for each in things if each.in_play}  # 808.1.d.3
    _replace_deaths(table, deaths)
    dying = [each for each in deaths if each.in_play]
    own = [each for each in dying if each.attached_to is None]
    queue(table, [item for each in own for item in triggered(table, deaths[each], [each])])
    for each in dying:
        table.tell(f"{table.state.label(each)} is killed", rule)
        send(table, each, Zone.TRASH)
    emit(table, [deaths[each] for each in dying])
    return dying


def _death_of(table: Table, thing: Thing) -> Event:
    facts = {"alone": is_alone(table.state, thing), "mighty": might(table, thing) >= MIGHTY}
    noted = frozenset(name for name, holds in facts.items() if holds)
    return Event("died", thing.controller, thing.id, thing.place, facts=noted)


def _replace_deaths(table: Table, deaths: dict[Thing, Event]) -> None:
    """Each player picks which replacement meets which death first (372, 373)."""
    for seat in table.state.in_turn_order():
        while options := {
            f"{source.unique_name} for {unit.unique_name}": (scope, ability, unit)
            for source in table.state.active()
            for ability in source.card.having(Form.INSTEAD_OF_DEATH)
            for unit, death in deaths.items()
            if unit.controller == seat and unit.in_play
            if (scope := Scope(table, source, source.controller, death))
            .about(unit)
            .holds(ability.only)
        }:
            scope, ability, unit = table.ask(seat, "Which death is replaced?", "373", options)
            table.tell(f"{scope.source.unique_name} replaces {unit.unique_name}'s death", "370.1.b")
            del deaths[unit]
            scope.run(ability.effects)
