"""Finalize, execute, pass, resolve (332 to 340)."""

from dataclasses import replace

from apnap.riftbound.kernel import board, costs, zones
from apnap.riftbound.kernel.action import Action
from apnap.riftbound.kernel.announcing import Announcement, Plan, chosen_by
from apnap.riftbound.kernel.state import NOBODY, NOWHERE, Event, Item, Thing, Zone
from apnap.riftbound.kernel.table import Scope, Table
from apnap.riftbound.kernel.targets import still_legal
from apnap.riftbound.kernel.traits import passive_total
from apnap.riftbound.kernel.triggers import emit


def finalize_pending(table: Table, item: Item) -> None:
    """A trigger, or a card that an effect plays. One that cannot be finalized leaves the chain."""
    thing = table.state.thing(item.thing)
    plans = Announcement(table, item, Action("play"), None).plans(any_extras=True)
    options: dict[str, Plan | None] = {
        "; ".join(each.action.parts()) or "yes": each for each in plans
    }
    is_optional = item.permit.may or (item.ability is not None and item.ability.may)
    if is_optional or all(each.cost != costs.FREE for each in plans):  # 402.1, 404.2, 444.2.a
        options["no"] = None
    prompt = f"How is {thing.unique_name} finalized?"
    plan = table.ask(item.controller, prompt, "402.2" if thing.is_ability else "355", options)
    if plan and plan.item:
        finalize(table, plan.item, plan.cost)
        return
    rule = "358.5" if not thing.is_ability else "402.1.a" if plans else "402.4"
    table.tell(f"{thing.unique_name} leaves the chain without being finalized", rule)
    zones.leave_chain(table, item, item.permit.origin, rule)


def finalize(table: Table, item: Item, cost: costs.Cost) -> None:
    state, thing = table.state, table.state.thing(item.thing)
    costs.pay(table, item.controller, cost)
    item = replace(item, is_pending=False)
    state.chain = [item if each.thing == item.thing else each for each in state.chain]
    if not thing.is_ability and not thing.card.is_token:
        state.players[item.controller].finalized += 1
        state.players[item.controller].next_discount = (0, 0)
    table.tell(f"{thing.unique_name} is finalized", "329.3")
    state.passes = 0
    facts = frozenset(["ability" if thing.is_ability else "spell"])
    chosen = chosen_by(table, item)
    emit(table, [Event("chosen", item.controller, t.id, t.place, facts=facts) for t in chosen])
    adds = item.ability is not None and item.ability.adds
    if not adds:  # 429.2.a
        state.priority = NOBODY
    if adds or (not thing.is_ability and thing.card.kind != "spell"):  # 337.2
        resolve(table, item)


def pass_priority(table: Table) -> None:
    state = table.state
    table.tell(f"{state.name_of(state.priority)} passes priority", "338.1.b")
    state.passes += 1
    state.priority = 1 - state.priority
    if state.passes == 2:  # 339.1
        state.passes, state.priority = 0, NOBODY
        resolve(table, state.chain[-1])


def resolve(table: Table, item: Item) -> None:
    state, thing = table.state, table.state.thing(item.thing)
    if not thing.is_ability and thing.card.kind != "spell":
        state.chain = [each for each in state.chain if each.thing != item.thing]
        _played(table, item, _enter(table, item, thing))
        return
    table.tell(f"{thing.unique_name} resolves", "340.1")
    for chosen in item.bindings:
        if item.ability and not thing.gone:  # 359.3.e.15
            scope = Scope(table, state.thing(item.source), item.controller, item.event, item)
            scope.bound = still_legal(scope, dict(item.ability.slots), chosen)
            scope.run(item.ability.effects)
    zones.leave_chain(table, item, Zone.TRASH, "359.3.d")
    if not thing.is_ability:
        _played(table, item, thing)


def _enter(table: Table, item: Item, card: Thing) -> Thing:
    is_unit = card.card.kind == "unit"
    place = item.place if is_unit else item.permit.hidden_at  # 811.1.d.1.a
    place = item.controller if place == NOWHERE else place
    is_ready = (
        "accelerate" in item.extras
        or passive_total(table, "enters_ready", card, own=True)
        or passive_total(table, "enter_ready", card)
        or not (is_unit or passive_total(table, "enters_exhausted", card, own=True))
    )
    (thing,) = zones.send(table, card, Zone.BOARD, place)
    thing.controller = item.controller
    thing.exhausted = not is_ready if item.permit.exhausted is None else item.permit.exhausted
    how = f"{'exhausted' if thing.exhausted else 'ready'} at {table.state.place_name(place)}"
    table.tell(f"{thing.unique_name} enters {how}", "359.2.c" if is_unit else "359.2.d")
    board.put(table, thing, place)
    return thing


def _played(table: Table, item: Item, thing: Thing) -> None:
    """Abilities that trigger on a play wait until it has resolved (419.4.a)."""
    player = table.state.players[item.controller]
    player.played += not thing.card.is_token
    facts = frozenset((*item.extras, item.permit.origin))
    number = 0 if thing.card.is_token else player.played
    emit(table, [Event("played", item.controller, thing.id, thing.place, NOWHERE, facts, number)])
