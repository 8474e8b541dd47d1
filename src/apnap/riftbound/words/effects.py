"""Words that act on the board."""

from __future__ import annotations

from apnap.core.errors import Unsupported
from apnap.riftbound.kernel import board, traits, zones
from apnap.riftbound.kernel.state import NOWHERE, Change, Permit, Place, Zone
from apnap.riftbound.kernel.table import Scope
from apnap.riftbound.words.kinds import (
    Amount,
    Destination,
    Flag,
    Keyword,
    Lasting,
    Number,
    Places,
    Text,
    Things,
    present,
    the_one,
    word,
)

_DURATIONS = {"turn": " this turn", "combat": " this combat", "always": ""}


@word
def deal(scope: Scope, amount: Amount, units: Things) -> None:
    """Damage from the spell or ability itself, to which Bonus Damage applies (715.2)."""
    bonus = {
        each: traits.passive_total(scope.table, "bonus_damage", each, asker=scope.you)
        for each in present(units)
    }
    if amount > 0:  # 715.4
        board.deal(scope.table, {each: amount + more for each, more in bonus.items()})


@word
def strike(scope: Scope, striker: Things, units: Things) -> None:
    """A unit deals its Might. It is the source, and the spell is not (417.6.b.3)."""
    amount = traits.might(scope.table, the_one(present(striker)))
    board.deal(scope.table, dict.fromkeys(units, amount))


@word
def fight(scope: Scope, first: Things, second: Things) -> None:
    one, two = the_one(present(first)), the_one(present(second))
    table = scope.table
    board.deal(table, {one: traits.might(table, two), two: traits.might(table, one)})


@word
def strike_split(scope: Scope, striker: Things, units: Things) -> None:
    """A unit's Might, divided on resolution with at least 1 to each target (355.14.e to h)."""
    table, left = scope.table, traits.might(scope.table, the_one(present(striker)))
    targets = table.pick(scope.you, "Which stays a target?", "355.14.h", present(units), left)
    amounts = {}
    for later, each in zip(reversed(range(len(targets))), targets, strict=True):
        options = {str(share): share for share in range(1 if later else left, left - later + 1)}
        prompt = f"How much of {left} is dealt to {each.unique_name}?"
        amounts[each] = table.ask(scope.you, prompt, "355.14.e", options)
        left -= amounts[each]
    board.deal(table, amounts)


@word
def heal(scope: Scope, units: Things) -> None:
    board.heal(scope.table, units, "418.1")


@word
def kill(scope: Scope, things: Things) -> None:
    board.kill(scope.table, things, "428.1.a.1")


@word
def ready(scope: Scope, things: Things) -> None:
    board.change_status(scope.table, scope.you, things, "readied")


@word
def exhaust(scope: Scope, things: Things) -> None:
    board.change_status(scope.table, scope.you, things, "exhausted")


@word
def buff(scope: Scope, units: Things) -> None:
    board.change_status(scope.table, scope.you, units, "buffed")


@word
def stun(scope: Scope, units: Things) -> None:
    board.change_status(scope.table, scope.you, units, "stunned")


@word
def empower(scope: Scope, things: Things) -> None:
    board.change_status(scope.table, scope.you, things, "empowered")


def _change(scope: Scope, things: Things, what: str, amount: int, lasting: str) -> None:
    combat = scope.state.showdown
    if lasting == "combat" and combat is None:  # 359.3.e.16
        return
    for each in present(things):
        text = f"{scope.state.label(each)} gets {amount:+} {what}{_DURATIONS[lasting]}"
        scope.table.tell(text, "477.3" if what == "might" else "801.3.a")
        each.changes += (Change(what, amount, lasting),)


@word
def give(
    scope: Scope,
    amount: Amount,
    units: Things,
    lasting: Lasting = "turn",
    least: Number | None = None,
) -> None:
    """Might. A decrease with a minimum is fixed as it is applied (477.3.b)."""
    for each in present(units):
        room = None if least is None else min(0, least - traits.actual_might(scope.table, each))
        _change(scope, [each], "might", amount if room is None else max(amount, room), lasting)


@word
def double(scope: Scope, units: Things, lasting: Lasting = "turn") -> None:
    for each in present(units):  # 432.1, 477.3.c
        _change(scope, [each], "might", traits.might(scope.table, each), lasting)


@word
def swap_might(scope: Scope, first: Things, second: Things) -> None:
    one, two = the_one(present(first)), the_one(present(second))
    if difference := traits.actual_might(scope.table, one) - traits.actual_might(scope.table, two):
        _change(scope, [one], "might", -difference, "turn")  # 433.1.b
        _change(scope, [two], "might", difference, "turn")


@word
def grant(
    scope: Scope, keyword: Keyword, things: Things, amount: Amount = 1, lasting: Lasting = "turn"
) -> None:
    _change(scope, things, keyword, amount, lasting)


@word
def grant_flow(scope: Scope, spells: Things) -> None:
    """For this turn, at the spell's own cost."""
    _change(scope, spells, "flow", 1, "turn")


@word
def move(scope: Scope, units: Things, place: Place) -> None:
    board.move(scope.table, scope.you, dict.fromkeys(units, place))


@word
def to_base(scope: Scope, units: Things) -> None:
    board.move(scope.table, scope.you, {each: each.controller for each in units})


@word
def trade_places(scope: Scope, first: Things, second: Things) -> None:
    one, two = the_one(present(first)), the_one(present(second))
    board.move(scope.table, scope.you, {one: two.place, two: one.place})


@word
def recall(scope: Scope, things: Things) -> None:
    board.recall(scope.table, [each for each in things if each.in_play], "455")


@word
def attach(scope: Scope, gear: Things, bearer: Things) -> None:
    thing, unit = the_one(present(gear)), the_one(present(bearer))
    if gaps := thing.card.attached_gaps:
        name = thing.card.name
        raise Unsupported(f"{name} is not modelled once attached: {gaps[0]}", {name: gaps})
    thing.attached_to, thing.place = unit.id, unit.place
    scope.table.tell(f"{thing.unique_name} is attached to {unit.unique_name}", "434.1")


@word
def token(
    scope: Scope,
    name: Text,
    count: Amount = 1,
    places: Places | None = None,
    exhausted: Flag | None = None,
) -> None:
    """Each is played, so it waits on the chain until this has resolved (350.2, 354.3)."""
    card = scope.table.cards.card(name)
    hidden_at = scope.item.permit.hidden_at if scope.item else NOWHERE
    if hidden_at != NOWHERE and card.kind == "unit":
        places = [hidden_at]  # 811.1.d.3
    permit = Permit(places=None if places is None else tuple(places), exhausted=exhausted)
    for _ in range(count):
        thing = scope.state.create(card, scope.you, Zone.CHAIN)
        zones.start_playing(scope.table, thing, scope.you, permit)


@word
def counter(scope: Scope, items: Things, to: Destination = "trash") -> None:
    for item in [each for each in scope.state.chain if scope.state.thing(each.thing) in items]:
        scope.table.tell(f"{scope.state.thing(item.thing).unique_name} is countered", "425.1.a")
        zones.leave_chain(scope.table, item, Zone(to), "425.1.a.1")
