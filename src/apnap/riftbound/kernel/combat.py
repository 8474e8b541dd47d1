"""Passing focus (347), and the steps that follow a showdown (348, 465, 466)."""

from apnap.riftbound.kernel import board
from apnap.riftbound.kernel.cleanup import clean_up
from apnap.riftbound.kernel.scoring import establish_control
from apnap.riftbound.kernel.state import NOBODY, Event, Seat, Showdown, Thing
from apnap.riftbound.kernel.table import Table
from apnap.riftbound.kernel.traits import keyword, might, passive_total
from apnap.riftbound.kernel.triggers import emit


def pass_focus(table: Table, showdown: Showdown) -> None:
    state = table.state
    table.tell(f"{state.name_of(showdown.focus)} passes focus", "347.2")
    showdown.passes += 1
    showdown.focus, state.priority = 1 - showdown.focus, NOBODY
    if showdown.passes < 2:
        return
    table.tell("the showdown closes", "348")
    if showdown.attacker == NOBODY:
        state.showdown = None
        establish_control(table, showdown.place)
    else:
        showdown.step = "result"
        _deal_damage(table, showdown)
        clean_up(table, lambda _: _heal_and_recall(table, showdown))  # 465.3, 466.1


def _deal_damage(table: Table, combat: Showdown) -> None:
    amounts: dict[Thing, int] = {}
    for seat in (combat.attacker, 1 - combat.attacker):  # 465.2.c
        total = sum(
            might(table, each)
            for each in table.state.on_board("unit", seat, combat.place)
            if not each.stunned and not passive_total(table, "no_combat_damage", each)  # 423.1.b
        )
        amounts |= _assign(table, seat, total, table.state.on_board("unit", 1 - seat, combat.place))
    board.deal(table, amounts, "465.2.d")


def _assign(table: Table, seat: Seat, total: int, units: list[Thing]) -> dict[Thing, int]:
    """Lethal damage in full to one unit before the next, and any excess to the last (465.2.c.3)."""
    lethal = {each: max(1, might(table, each) - each.damage) for each in units}
    assigned: dict[Thing, int] = {}
    is_choice = total < sum(lethal.values())
    while total and (left := [each for each in units if each not in assigned]):
        options = _next_in_line(table, left, list(assigned))
        prompt = f"Which unit is assigned combat damage next ({total} left)?"
        (unit,) = table.pick(seat, prompt, "465.2.c.3", options) if is_choice else options[:1]
        assigned[unit] = total if len(left) == 1 else min(total, lethal[unit])
        total -= assigned[unit]
    return assigned


def _next_in_line(table: Table, left: list[Thing], done: list[Thing]) -> list[Thing]:
    """Tanks, then the rest, then the backline. A unit that is both goes first or last."""
    tanks = [each for each in left + done if keyword(table, each, "tank")]
    backline = [each for each in left + done if keyword(table, each, "backline")]
    first = [each for each in left if each in tanks]
    if any(each not in backline for each in first):
        return first
    middle = [each for each in left if each not in backline]
    may_go_first = all(each in tanks for each in done)  # 465.2.c.8
    return (first * may_go_first + middle) if middle else left


def _heal_and_recall(table: Table, combat: Showdown) -> None:
    state = table.state
    board.heal(table, state.on_board("unit"), "466.1.a.1")
    combat.recalled = len(state.present(combat.place)) == 2
    if combat.recalled:
        board.recall(table, state.on_board("unit", combat.attacker, combat.place), "466.1.a.2")


def continue_combat(table: Table, combat: Showdown) -> None:
    """One task of the Resolution Step. The chain empties between them (466.2, 466.4, 466.6)."""
    state = table.state
    if combat.step == "result":
        combat.step = "control"
        present = state.present(combat.place)
        if combat.recalled or len(present) != 1:
            table.tell("the combat has no result", "466.3.d")
            return
        (winner,) = present
        table.tell(f"{state.name_of(winner)} wins the combat", "466.3.a")
        units = state.on_board("unit", winner, combat.place)
        events = [Event("won", winner, each.id, combat.place) for each in units]
        emit(table, [Event("victory", winner, place=combat.place), *events])
    elif combat.step == "control":
        combat.step = "end"
        establish_control(table, combat.place)
    else:
        state.showdown = None
        table.tell("combat ends", "466.7")
        units = state.on_board("unit")
        for unit in units:
            unit.designation = ""
        emit(table, [Event("fought", u.controller, u.id) for u in units if u.id in combat.fighters])
        for thing in state.things.values():  # 466.7.c
            thing.changes = tuple(each for each in thing.changes if each.lasting != "combat")
