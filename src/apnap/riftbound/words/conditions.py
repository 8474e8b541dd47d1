"""Words that hold or do not. Those about an object test `scope.each`."""

from __future__ import annotations

from apnap.riftbound.kernel import traits
from apnap.riftbound.kernel.announcing import chosen_by
from apnap.riftbound.kernel.state import BATTLEFIELDS, NOBODY, Place, Zone
from apnap.riftbound.kernel.table import Scope
from apnap.riftbound.words.kinds import (
    Amount,
    Domain,
    EventName,
    Filter,
    Keyword,
    Number,
    Test,
    Text,
    Things,
    word,
)


@word
def no(scope: Scope, test: Test) -> bool:
    return not test(scope)


@word
def both(scope: Scope, *tests: Test) -> bool:
    return all(map(scope.holds, tests))


@word
def either(scope: Scope, *tests: Test) -> bool:
    return any(map(scope.holds, tests))


@word
def has(scope: Scope, things: Things, *tests: Test) -> bool:
    return any(not each.gone and both(scope.about(each), *tests) for each in things)


@word
def at_least(scope: Scope, least: Amount, amount: Amount) -> bool:
    return amount >= least


@word
def at_most(scope: Scope, most: Amount, amount: Amount) -> bool:
    return amount <= most


@word
def friendly(scope: Scope) -> bool:
    return scope.you != NOBODY and scope.each.controller == scope.you


@word
def enemy(scope: Scope) -> bool:
    return scope.you != NOBODY and scope.each.controller == 1 - scope.you


@word
def other(scope: Scope) -> bool:
    return scope.each is not scope.source


@word
def besides(scope: Scope, things: Things) -> bool:
    return scope.each not in things


@word
def is_unit(scope: Scope) -> bool:
    return not scope.each.is_ability and scope.each.face.kind == "unit"


@word
def is_gear(scope: Scope) -> bool:
    return not scope.each.is_ability and scope.each.face.kind == "gear"


@word
def is_spell(scope: Scope) -> bool:
    return not scope.each.is_ability and scope.each.face.kind == "spell"


@word
def is_ability(scope: Scope) -> bool:
    return scope.each.is_ability


@word
def is_token(scope: Scope) -> bool:
    return scope.each.card.is_token


@word
def of_domain(scope: Scope, domain: Domain) -> bool:
    return domain in scope.each.face.domains


@word
def tagged(scope: Scope, *tags: Text) -> bool:
    return not scope.each.face.tags.isdisjoint(tags)


@word
def having(scope: Scope, name: Keyword) -> bool:
    return traits.keyword(scope.table, scope.each, name) > 0


@word
def costs_at_most(scope: Scope, energy: Amount, power: Amount | None = None) -> bool:
    card = scope.each.face  # 206
    return card.energy <= energy and (power is None or card.power <= power)


@word
def might_at_most(scope: Scope, most: Amount) -> bool:
    return traits.might(scope.table, scope.each) <= most


@word
def mighty(scope: Scope) -> bool:
    return traits.might(scope.table, scope.each) >= traits.MIGHTY


@word
def at(scope: Scope, place: Place) -> bool:
    return not scope.each.gone and scope.each.place == place


@word
def at_battlefield(scope: Scope) -> bool:
    return not scope.each.gone and scope.each.place in BATTLEFIELDS


@word
def in_showdown(scope: Scope) -> bool:
    return scope.state.showdown is not None and at(scope, scope.state.showdown.place)


@word
def in_combat(scope: Scope) -> bool:
    return bool(scope.each.designation) and in_showdown(scope)  # 740.2.c


@word
def attacking(scope: Scope) -> bool:
    return scope.each.designation == "attacker"


@word
def defending(scope: Scope) -> bool:
    return scope.each.designation == "defender"


@word
def alone(scope: Scope) -> bool:
    return traits.is_alone(scope.state, scope.each)


@word
def one_on_one(scope: Scope) -> bool:
    foes = scope.state.on_board("unit", 1 - scope.each.controller, scope.each.place)
    return alone(scope) and len(foes) == 1  # 740.2.b


@word
def exhausted(scope: Scope) -> bool:
    return scope.each.exhausted


@word
def damaged(scope: Scope) -> bool:
    return scope.each.damage > 0


@word
def buffed(scope: Scope) -> bool:
    return scope.each.buffed


@word
def stunned(scope: Scope) -> bool:
    return scope.each.stunned


@word
def empowered(scope: Scope) -> bool:
    return scope.each.empowered and not scope.each.gone


@word
def occupied(scope: Scope) -> bool:
    return bool(scope.state.present(scope.each.place))


@word
def open_(scope: Scope) -> bool:
    return scope.each.controller == NOBODY and not occupied(scope)  # 170.11.c


@word
def chooses(scope: Scope, things: Things) -> bool:
    items = [each for each in scope.state.chain if each.thing == scope.each.id]
    return any(thing in things for item in items for thing in chosen_by(scope.table, item))


@word
def chosen_by_(scope: Scope, items: Filter) -> bool:
    return any(chooses(scope.about(item), [scope.each]) for item in items(scope))


@word
def legion(scope: Scope) -> bool:
    """Another card of yours was finalized this turn (812.1.c)."""
    event = scope.event
    counts_itself = event and event.kind == "played" and event.subject == scope.source.id
    return scope.state.players[scope.you].finalized > bool(counts_itself)


@word
def level(scope: Scope, xp: Number) -> bool:
    return scope.state.players[scope.you].xp >= xp  # 824.1.c


@word
def your_turn(scope: Scope) -> bool:
    return scope.state.turn_player == scope.you


@word
def first_turn(scope: Scope) -> bool:
    return scope.state.turns_begun(scope.state.turn_player) == 1


def _facts(scope: Scope) -> frozenset[str]:
    """How the event happened, or else how this spell was played."""
    if scope.event:
        return scope.event.facts
    return frozenset((*scope.item.extras, scope.item.permit.origin) if scope.item else ())


@word
def paid_extra(scope: Scope) -> bool:
    return "extra" in _facts(scope)


@word
def from_hand(scope: Scope) -> bool:
    return Zone.HAND in _facts(scope)


@word
def from_hidden(scope: Scope) -> bool:
    return Zone.FACEDOWN in _facts(scope)


@word
def was_alone(scope: Scope) -> bool:
    return "alone" in _facts(scope)


@word
def was_mighty(scope: Scope) -> bool:
    return "mighty" in _facts(scope)


@word
def by_spell(scope: Scope) -> bool:
    return "spell" in _facts(scope)


@word
def by_you(scope: Scope) -> bool:
    return scope.event is not None and scope.event.player == scope.you


@word
def by_its_controller(scope: Scope) -> bool:
    return scope.event is not None and scope.event.player == scope.each.controller


@word
def nth_card(scope: Scope, number: Number) -> bool:
    return scope.event is not None and scope.event.number == number


@word
def is_battlefield(scope: Scope, place: Place) -> bool:
    return place in BATTLEFIELDS


@word
def same_place(scope: Scope, first: Place, second: Place) -> bool:
    return first == second


@word
def on(scope: Scope, kind: EventName, *tests: Test) -> bool:
    """An event, whose subject passes the tests."""
    event = scope.event
    if event is None or event.kind != kind:
        return False
    subject = scope.source if event.subject is None else scope.state.thing(event.subject)
    return both(scope.about(subject), *tests)


@word
def on_me(scope: Scope, kind: EventName, *tests: Test) -> bool:
    return on(scope, kind, *tests) and bool(scope.event and scope.event.subject == scope.source.id)


@word
def on_you(scope: Scope, kind: EventName, *tests: Test) -> bool:
    return by_you(scope) and on(scope, kind, *tests)


@word
def on_here(scope: Scope, kind: EventName, *tests: Test) -> bool:
    """An event of yours where the source is, such as a unit's conquer (383.4.c.2.a)."""
    is_here = scope.event is not None and scope.event.place == scope.source.place
    return is_here and on_you(scope, kind, *tests)
