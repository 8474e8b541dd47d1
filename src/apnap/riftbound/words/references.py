"""Words for objects, places, players and amounts."""

from __future__ import annotations

from collections.abc import Iterable

from apnap.riftbound.kernel import traits
from apnap.riftbound.kernel.model import Null
from apnap.riftbound.kernel.state import BATTLEFIELDS, NOBODY, NOWHERE, Place, Seat, Thing, Zone
from apnap.riftbound.kernel.table import Scope
from apnap.riftbound.kernel.targets import Slot
from apnap.riftbound.words.kinds import (
    Amount,
    Filter,
    Keyword,
    Number,
    Places,
    Test,
    Things,
    present,
    the_one,
    word,
)


def _passing(scope: Scope, things: Iterable[Thing], tests: Iterable[Test]) -> Things:
    return [each for each in things if all(scope.about(each).holds(test) for test in tests)]


def _bound(scope: Scope, slot: str) -> Things:
    return [scope.state.thing(each) for each in scope.bound.get(slot, ())]


@word
def a(scope: Scope) -> Things:
    return _bound(scope, "a")


@word
def b(scope: Scope) -> Things:
    return _bound(scope, "b")


@word
def c(scope: Scope) -> Things:
    return _bound(scope, "c")


@word
def me(scope: Scope) -> Things:
    return [scope.source]


@word
def it(scope: Scope) -> Things:
    """The subject of the event."""
    if scope.event is None or scope.event.subject is None:
        raise Null
    return [scope.state.thing(scope.event.subject)]


@word
def those(scope: Scope) -> Things:
    """What the last `banish` or `channel` made."""
    return scope.those


@word
def unit(scope: Scope, *tests: Test) -> Things:
    return _passing(scope, scope.state.on_board("unit"), tests)


@word
def gear(scope: Scope, *tests: Test) -> Things:
    return _passing(scope, scope.state.on_board("gear"), tests)


@word
def rune(scope: Scope, *tests: Test) -> Things:
    return _passing(scope, scope.state.on_board("rune"), tests)


@word
def permanent(scope: Scope, *tests: Test) -> Things:
    return unit(scope, *tests) + gear(scope, *tests)


@word
def legend(scope: Scope, *tests: Test) -> Things:
    return _passing(scope, scope.state.zone(Zone.LEGEND), tests)


@word
def battlefield(scope: Scope, *tests: Test) -> Things:
    return _passing(scope, scope.state.zone(Zone.BATTLEFIELD), tests)


@word
def on_chain(scope: Scope, *tests: Test) -> Things:
    return _passing(scope, scope.state.zone(Zone.CHAIN), tests)


@word
def in_trash(scope: Scope, *tests: Test) -> Things:
    return _passing(scope, scope.state.zone(Zone.TRASH), tests)


@word
def in_hand(scope: Scope, *tests: Test) -> Things:
    return _passing(scope, scope.state.zone(Zone.HAND), tests)


@word
def facedown(scope: Scope, *tests: Test) -> Things:
    return _passing(scope, scope.state.zone(Zone.FACEDOWN), tests)


@word
def together(scope: Scope, *groups: Things) -> Things:
    return [each for group in groups for each in group]


@word
def pick(scope: Scope, count: Amount, things: Things) -> Things:
    """Chosen on resolution, so not targeted (355.17)."""
    return scope.table.pick(scope.you, "Which is chosen?", "355.17", things, count)


@word
def unchosen(scope: Scope, count: Amount, *groups: Filter) -> Things:
    """Each player in turn chooses `count` of each group. Gives the rest (355.10.e)."""
    seen: list[Thing] = []
    kept: list[Thing] = []
    for seat in scope.state.in_turn_order():
        for group in groups:
            things = group(Scope(scope.table, scope.source, seat))
            seen += [each for each in things if each not in seen]
            kept += scope.table.pick(seat, "Which is kept?", "355.10.e", things, count, marked=kept)
    return [each for each in seen if each not in kept]


@word
def one(scope: Scope, things: Things) -> Slot:
    return Slot(things)


@word
def exactly(scope: Scope, count: Amount, things: Things) -> Slot:
    return Slot(things, count, count)


@word
def up_to(scope: Scope, count: Amount, things: Things) -> Slot:
    return Slot(things, 0, count)  # 355.13


@word
def among(scope: Scope, damage: Amount, things: Things) -> Slot:
    """The targets of split damage (355.14.c)."""
    return Slot(things, 1, damage)


@word
def anywhere(scope: Scope, things: Things) -> Slot:
    return Slot(things, anywhere=True)


@word
def destination(scope: Scope, mover: Things, places: Places | None = None) -> Slot:
    """Its base or a battlefield, but not where it is (355.4.a)."""
    thing = the_one(mover)
    allowed = (thing.controller, *BATTLEFIELDS) if places is None else places
    return Slot(places=[each for each in allowed if each != thing.place])


@word
def p(scope: Scope) -> Place:
    return scope.bound["p"][0]


@word
def q(scope: Scope) -> Place:
    return scope.bound["q"][0]


def _somewhere(place: Place) -> Place:
    if place == NOWHERE:
        raise Null
    return place


@word
def here(scope: Scope) -> Place:
    return place_of(scope, [scope.source])  # 359.3.f.2


@word
def place_of(scope: Scope, things: Things) -> Place:
    return _somewhere(the_one(present(things)).place)


@word
def there(scope: Scope) -> Place:
    """Where the event happened, or where a move ended (359.3.f.3)."""
    return _somewhere(scope.event.place if scope.event else NOWHERE)


@word
def origin(scope: Scope) -> Place:
    return _somewhere(scope.event.origin if scope.event else NOWHERE)


@word
def your_base(scope: Scope) -> Place:
    return you(scope)


@word
def only_at(scope: Scope, place: Place) -> Places:
    return [place]


@word
def any_battlefield(scope: Scope) -> Places:
    return list(BATTLEFIELDS)


@word
def you(scope: Scope) -> Seat:
    if scope.you == NOBODY:  # 190.6.d
        raise Null
    return scope.you


@word
def opponent(scope: Scope) -> Seat:
    return 1 - you(scope)


@word
def they(scope: Scope) -> Seat:
    """The player of the event."""
    if scope.event is None:
        raise Null
    return scope.event.player


@word
def controller_of(scope: Scope, things: Things) -> Seat:
    """It looks back (359.3.e.13), but not to a target that was illegal (359.3.e.14.a)."""
    return the_one(things).controller


@word
def count(scope: Scope, things: Things) -> Amount:
    return len(things)


@word
def might_of(scope: Scope, things: Things) -> Amount:
    return traits.might(scope.table, the_one(present(things)))


@word
def total_might(scope: Scope, things: Things) -> Amount:
    return sum(traits.might(scope.table, each) for each in present(things))


@word
def damage_on(scope: Scope, things: Things) -> Amount:
    return the_one(present(things)).damage


@word
def times(scope: Scope, factor: Number, amount: Amount) -> Amount:
    return factor * amount


@word
def either_amount(scope: Scope, test: Test, then: Amount, otherwise: Amount) -> Amount:
    return then if scope.holds(test) else otherwise


@word
def your_points(scope: Scope) -> Amount:
    return scope.state.players[you(scope)].points


@word
def value_of(scope: Scope, keyword: Keyword, things: Things) -> Amount:
    """A keyword's value, as last known if the object is gone."""
    return traits.keyword(scope.table, the_one(things), keyword)
