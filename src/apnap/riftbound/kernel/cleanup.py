"""Cleanups (318 to 324), and the opening of showdowns and combats that they bring."""

from collections.abc import Callable

from apnap.riftbound.kernel import board, zones
from apnap.riftbound.kernel.state import BATTLEFIELDS, NOBODY, Event, Showdown, Zone
from apnap.riftbound.kernel.table import Table
from apnap.riftbound.kernel.traits import has_lethal_damage
from apnap.riftbound.kernel.triggers import add_ability, emit


def clean_up(table: Table, special: Callable[[Table], None] | None = None) -> None:
    """Repeats until nothing changes (322). A special cleanup's own steps come once (324.2)."""
    while True:
        before = len(table.notes)
        for seat in table.state.in_turn_order():
            if zones.leads_at_victory_score(table, seat):
                table.win(seat, "323.1")
        _designate(table, [])
        _kill_the_lethally_damaged(table)
        if special:
            special(table)
        _release_battlefields(table)
        _clear_strays(table)
        _update_contests(table)
        _open_what_is_staged(table)
        if not special and len(table.notes) == before:  # Every change is told.
            return
        special = None


def _designate(table: Table, events: list[Event]) -> None:
    """323.2. A unit's attack or defend triggers are checked once a combat (383.4.e.2.a)."""
    state, combat = table.state, table.state.showdown
    if combat is None or combat.attacker == NOBODY:
        return
    for unit in state.on_board("unit"):
        attacks = unit.controller == combat.attacker
        designation = ("attacker" if attacks else "defender") if unit.place == combat.place else ""
        if designation != unit.designation:
            unit.designation = designation
            table.tell(f"{unit.unique_name} is now {designation or 'out of the combat'}", "323.2")
        if designation and unit.id not in combat.fighters:
            combat.fighters |= {unit.id}
            kind = "attacked" if attacks else "defended"
            events.append(Event(kind, unit.controller, unit.id, unit.place))
    emit(table, events, first=combat.attacker)  # 464.2.e.1


def _kill_the_lethally_damaged(table: Table) -> None:
    state = table.state
    watches, state.kill_watches = state.kill_watches, ()
    doomed = [each for each in state.on_board("unit") if has_lethal_damage(table, each)]
    killed = {each.id for each in board.kill(table, doomed, "323.5")} if doomed else set()
    for unit, item in watches:  # The kill belongs to what resolved just before (428.5.c).
        if unit in killed:
            add_ability(table, item, "388.1")


def _release_battlefields(table: Table) -> None:
    state = table.state
    for each in state.zone(Zone.BATTLEFIELD):
        is_busy = state.chain or (state.showdown and state.showdown.place == each.place)
        if not is_busy and each.controller not in (NOBODY, *state.present(each.place)):
            table.tell(f"{state.name_of(each.controller)} loses {each.unique_name}", "323.6")
            each.controller = NOBODY


def _clear_strays(table: Table) -> None:
    state = table.state
    loose = [each for each in state.on_board("gear") if each.attached_to is None]
    board.recall(table, [each for each in loose if each.place != each.controller], "323.7")
    for card in state.zone(Zone.FACEDOWN):
        if state.battlefield(card.place).controller != card.controller:
            zones.send_all(table, [card], Zone.TRASH, "323.7")


def _update_contests(table: Table) -> None:
    state = table.state
    for each in state.zone(Zone.BATTLEFIELD):
        if state.showdown and state.showdown.place == each.place:
            continue
        present = state.present(each.place)
        if each.contested_by not in (NOBODY, *present):
            each.contested_by = NOBODY
            table.tell(f"{each.unique_name} is no longer contested", "323.11")
        if each.contested_by == NOBODY and (intruders := present - {each.controller}):
            each.contested_by = min(intruders)
            table.tell(f"{state.name_of(min(intruders))} contests {each.unique_name}", "323.11.a")


def _open_what_is_staged(table: Table) -> None:
    state = table.state
    if state.chain:
        return
    if showdown := state.showdown:
        if showdown.attacker == NOBODY and len(state.present(showdown.place)) == 2:  # 323.14
            _open_combat(table, showdown)
        return
    staged = [each for each in BATTLEFIELDS if state.battlefield(each).contested_by != NOBODY]
    peaceful = [each for each in staged if len(state.present(each)) == 1]
    if options := {state.place_name(each): each for each in peaceful or staged}:
        rule = "323.12" if peaceful else "323.13"
        place = table.ask(state.turn_player, "Where does the next showdown open?", rule, options)
        state.showdown = Showdown(place, focus=state.battlefield(place).contested_by)
        focus = state.name_of(state.showdown.focus)
        table.tell(f"a showdown opens at {state.place_name(place)}, and {focus} has focus", "345")
        if not peaceful:
            _open_combat(table, state.showdown)


def _open_combat(table: Table, showdown: Showdown) -> None:
    """Whoever has focus in a showdown that turns into a combat keeps it (464.2.c.1.b)."""
    showdown.attacker, showdown.passes = table.state.battlefield(showdown.place).contested_by, 0
    table.tell(f"combat begins, and {table.state.name_of(showdown.attacker)} attacks", "464.2.c.1")
    _designate(table, [Event("defence", 1 - showdown.attacker, place=showdown.place)])
