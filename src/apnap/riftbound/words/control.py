"""Words that join effects, and words for costs."""

from __future__ import annotations

from dataclasses import replace

from apnap.riftbound.kernel import costs
from apnap.riftbound.kernel.costs import ANY_POWER, Cost, Deed
from apnap.riftbound.kernel.model import ANY, Ability, Form
from apnap.riftbound.kernel.state import Item, Seat, Zone
from apnap.riftbound.kernel.table import Scope
from apnap.riftbound.kernel.triggers import add_ability
from apnap.riftbound.words.kinds import (
    Amount,
    Choice,
    Effect,
    Number,
    Resource,
    Test,
    Things,
    word,
)


@word
def provided(scope: Scope, test: Test, *effects: Effect) -> None:
    if scope.holds(test):
        scope.run(effects)


@word
def branch(scope: Scope, test: Test, then: Effect, otherwise: Effect) -> None:
    scope.run([then if scope.holds(test) else otherwise])


@word
def may(scope: Scope, *effects: Effect) -> None:
    """Decided on resolution (383.3.a.3)."""
    prompt = f"Does {scope.source.card.name} go on to {effects[0].name.replace('_', ' ')}?"
    if scope.table.agrees(scope.you, prompt, "355.17"):
        scope.run(effects)


@word
def each_player(scope: Scope, *effects: Effect) -> None:
    for seat in scope.state.in_turn_order():  # 303.2.a
        item = scope.item and replace(scope.item, is_nobodys=False)
        replace(scope, you=seat, item=item).run(effects)


@word
def unless_paid(scope: Scope, player: Seat, price: Cost, *effects: Effect) -> None:
    table = scope.table
    can_pay = not costs.why_unpayable(table, player, price)
    if can_pay and table.agrees(player, f"Is {price} paid?", "444.2"):
        costs.pay(table, player, price)
    else:
        scope.run(effects)


def _reflexive(scope: Scope, ability: Ability) -> Item:
    return Item(-1, scope.you, scope.source.id, ability, event=scope.event, bindings=(scope.bound,))


@word
def do_this(scope: Scope, *effects: Effect, **slots: Choice) -> None:
    """A reflexive trigger, which chooses its own targets (388.1)."""
    add_ability(scope.table, _reflexive(scope, Ability(Form.TRIGGERED, effects, slots)), "388.1")


@word
def for_each_killed(scope: Scope, units: Things, *effects: Effect) -> None:
    """A reflexive trigger for each of the units that the next cleanup kills (428.5.c)."""
    item = _reflexive(scope, Ability(Form.TRIGGERED, effects))
    scope.state.kill_watches += tuple((each.id, item) for each in units)


@word
def all_of(scope: Scope, *parts: Cost) -> Cost:
    """A pack writes this as a list."""
    return sum(parts, Cost())


@word
def pay(scope: Scope, *resources: Resource) -> Cost:
    power = [each for each in resources if isinstance(each, str)]
    symbols = tuple(ANY_POWER if each == ANY else frozenset([each]) for each in power)
    return Cost(sum(each for each in resources if isinstance(each, int)), symbols)


@word
def nothing(scope: Scope) -> Cost:
    return Cost()


@word
def spend_xp(scope: Scope, amount: Number) -> Cost:
    return Cost(xp=amount)


@word
def burn(scope: Scope, count: Number) -> Cost:
    return Cost(burn=count)


def _deed(verb: str, things: Things, count: int = 1) -> Cost:
    return Cost(deeds=(Deed(verb, count, tuple(things)),))


@word
def exhaust(scope: Scope) -> Cost:
    return _deed("exhaust", [scope.source])


@word
def disempower(scope: Scope) -> Cost:
    return _deed("disempower", [scope.source])


@word
def spend_buff(scope: Scope, units: Things) -> Cost:
    return _deed("unbuff", units)


@word
def kill(scope: Scope, things: Things) -> Cost:
    return _deed("kill", things)


@word
def banish(scope: Scope, things: Things) -> Cost:
    return _deed("banish", things)


@word
def to_hand(scope: Scope, things: Things) -> Cost:
    return _deed("return", things)


@word
def recycle(scope: Scope, count: Amount, things: Things) -> Cost:
    return _deed("recycle", things, count)


@word
def discard(scope: Scope, count: Amount) -> Cost:
    hand = scope.state.zone(Zone.HAND, scope.you)
    return _deed("discard", [each for each in hand if each is not scope.source], count)
