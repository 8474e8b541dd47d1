"""Targets and destinations: what may be chosen (355), and what is still legal later (359.3.e)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from apnap.core.errors import Illegal, InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.riftbound.kernel.model import Expr, Null
from apnap.riftbound.kernel.state import BATTLEFIELDS, NOWHERE, Bindings, Place, State, Thing
from apnap.riftbound.kernel.table import Scope
from apnap.riftbound.kernel.traits import passive_total
from apnap.riftbound.names import key

TARGET_SLOTS = ("a", "b", "c")
PLACE_SLOTS = ("p", "q")


@dataclass(frozen=True)
class Slot:
    """One choice: from `least` to `most` of the `things`, or one of the `places`."""

    things: Sequence[Thing] = ()
    least: int = 1
    most: int = 1
    places: Sequence[Place] = ()
    anywhere: bool = False  # it could never be met where its card was hidden (811.1.d.2)


def slot_in(scope: Scope, expr: Expr) -> Slot:
    try:
        slot: Slot = expr(scope)
    except Null:
        return Slot()
    return slot


def why_not_target(scope: Scope, slot: Slot, thing: Thing) -> Illegal | None:
    name, item = scope.state.label(thing), scope.item
    if item and thing.id == item.thing:
        return Illegal(f"{name} cannot target itself", ["355.9.c"])
    if thing not in slot.things:
        return Illegal(f"{name} does not meet the targeting requirements", ["355.9.a", "355.9.b"])
    if passive_total(scope.table, "unchoosable", thing, asker=scope.you):
        return Illegal(f"{name} cannot be chosen by {scope.state.name_of(scope.you)}", ["758"])
    hidden_at = item.permit.hidden_at if item else NOWHERE
    if hidden_at != NOWHERE and not slot.anywhere and thing.place not in (hidden_at, NOWHERE):
        return Illegal(f"{name} is not where the card was hidden", ["811.1.d.2"])
    return None


def open_groups(scope: Scope, slot: Slot) -> Iterator[tuple[Thing, ...]]:
    """Every choice, with objects that nothing tells apart counted once."""
    valid = [each for each in slot.things if not why_not_target(scope, slot, each)]
    if len(valid) < slot.least or slot.most < slot.least:
        raise Illegal("there are not enough valid targets", ["355.8"])
    seen = set()
    for size in range(slot.least, min(slot.most, len(valid)) + 1):
        for group in combinations(valid, size):
            labels = tuple(sorted(map(scope.state.label, group)))
            if labels not in seen:
                seen.add(labels)
                yield group


def named_group(scope: Scope, slot: Slot, names: Sequence[str]) -> tuple[Thing, ...]:
    group: list[Thing] = []
    for name in names:
        matches = [each for each in things_named(scope.state, name) if each not in group]
        if not matches:
            raise Illegal(f"{name} cannot be chosen twice by one instruction", ["355.8"])
        refusals = {each: why_not_target(scope, slot, each) for each in matches}
        valid = [each for each in matches if not refusals[each]]
        if refusal := None if valid else refusals[min(matches, key=lambda t: t not in slot.things)]:
            raise refusal
        if len(labels := sorted(set(map(scope.state.label, valid)))) > 1:
            valid = [each for each in valid if key(scope.state.label(each)) == key(name)]
            if not valid:
                raise InvalidInput(f"{quoted(name)} could be {' or '.join(labels)}")
        group.append(valid[0])
    if not slot.least <= len(group) <= slot.most:
        span = str(slot.most) if slot.least == slot.most else f"{slot.least} to {slot.most}"
        raise Illegal(f"the number of targets there must be {span}, not {len(group)}", ["355.8"])
    return tuple(sorted(group, key=lambda each: each.id))


def things_named(state: State, name: str) -> list[Thing]:
    found = [each for each in state.things.values() if state.goes_by(each, name)]
    if not found:
        hint = did_you_mean(name, map(state.label, state.things.values()))
        raise InvalidInput(f"nothing in this position is called {quoted(name)}{hint}")
    return found


def place_named(state: State, name: str, base: Place) -> Place:
    places = {state.place_name(each): each for each in (base, *BATTLEFIELDS)}
    for spelling, place in places.items():
        if key(spelling) == key(name):
            return place
    raise InvalidInput(f"{quoted(name)} is no location; use one of {'; '.join(places)}")


def still_legal(scope: Scope, slots: dict[str, Expr], chosen: Bindings) -> Bindings:
    """The choices less the targets that are no longer legal (359.3.e.2)."""
    bound = dict(chosen)
    for name, expr in slots.items():
        if name in TARGET_SLOTS:
            slot = slot_in(replace(scope, bound=bound), expr)
            things = [scope.state.thing(each) for each in chosen[name]]
            bound[name] = tuple(each.id for each in things if not why_not_target(scope, slot, each))
            for each in things:
                if each.id not in bound[name]:
                    text = f"{scope.state.label(each)} is no longer a legal target"
                    scope.table.tell(text, "359.3.e.5")
    return bound
