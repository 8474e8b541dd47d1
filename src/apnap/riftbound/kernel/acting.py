"""Carrying out an action that has been judged legal."""

from dataclasses import replace

from apnap.riftbound.kernel import board, chain, combat, costs, resources, turn, zones
from apnap.riftbound.kernel.announcing import Plan
from apnap.riftbound.kernel.state import Item, Seat, Zone
from apnap.riftbound.kernel.table import Table
from apnap.riftbound.kernel.triggers import add_ability


def carry_out(table: Table, seat: Seat, plan: Plan) -> None:
    state, verb = table.state, plan.action.verb
    if verb not in ("pass", "end"):  # A run of passes is broken (339.1, 348).
        state.passes = 0
        if state.showdown and not state.chain:
            state.showdown.passes = 0
    if plan.item:
        _play(table, plan.item, plan.cost)
    elif verb == "move":
        board.change_status(table, seat, plan.things, "exhausted")
        board.move(table, seat, dict.fromkeys(plan.things, plan.place))
    elif verb == "hide":
        costs.pay(table, seat, plan.cost)
        (card,) = zones.send(table, plan.things[0], Zone.FACEDOWN, plan.place)
        card.hidden_on = state.turn
        table.tell(f"{state.name_of(seat)} hides a card at {state.place_name(plan.place)}", "421.1")
    elif verb == "exhaust":
        resources.exhaust_rune(table, plan.things[0])
        table.tell(f"{state.name_of(seat)} adds 1 energy", "164.2.a")
    elif verb == "recycle":
        state.players[seat].power += tuple(plan.things[0].card.domains)
        zones.send_all(table, plan.things, Zone.RUNE_DECK, "164.2.b")
    elif verb == "end":
        turn.end_turn(table)
    elif state.showdown and not state.chain:
        combat.pass_focus(table, state.showdown)
    else:
        chain.pass_priority(table)


def _play(table: Table, item: Item, cost: costs.Cost) -> None:
    state = table.state
    if not state.chain and not (item.ability and item.ability.adds):
        state.chain_passes_focus = state.showdown is not None  # 346.1
    if item.thing == item.source:
        card = zones.start_playing(table, state.thing(item.thing), item.controller, item.permit)
        item = state.chain[-1] = replace(item, thing=card.thing, source=card.thing)
    else:
        item = add_ability(table, item, "401.1")
    chain.finalize(table, item, cost)
