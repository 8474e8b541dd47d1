"""Whether the player with priority may take a discretionary action (410.1)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from apnap.core.errors import Illegal, InvalidInput
from apnap.core.spelling import quoted
from apnap.riftbound.kernel import timing
from apnap.riftbound.kernel.action import Action, group_of
from apnap.riftbound.kernel.announcing import Announcement, Plan
from apnap.riftbound.kernel.board import may_move
from apnap.riftbound.kernel.costs import ANY_POWER, Cost, why_unpayable
from apnap.riftbound.kernel.model import UNKNOWN_CARD, UNKNOWN_RUNE, Card, Form, Speed
from apnap.riftbound.kernel.resources import unknown_domain
from apnap.riftbound.kernel.state import BATTLEFIELDS, Item, Permit, Place, Seat, Thing, Zone
from apnap.riftbound.kernel.table import Scope, Table
from apnap.riftbound.kernel.targets import place_named, things_named
from apnap.riftbound.kernel.traits import keyword
from apnap.riftbound.kernel.zones import require_modelled
from apnap.riftbound.names import key

PLAYABLE_ZONES = (Zone.HAND, Zone.CHAMPION, Zone.FACEDOWN, Zone.TRASH)
_GRANTED_FLOW = "granted flow"


@dataclass
class Request:
    """An action to judge. With `any_extras`, optional costs are open choices like the rest."""

    table: Table
    seat: Seat
    action: Action
    any_extras: bool = False

    def plans(self) -> list[Plan]:
        """Every legal way to complete the action. Raises the reason if there is none."""
        timing.require_priority(self.table.state, self.seat)
        refusals: list[Illegal] = []
        found = {str(each.action): each for each in _JUDGES[self.action.verb](self, refusals)}
        if not found:
            # A way that got as far as paying says more than one that failed at once.
            raise max(refusals, key=lambda each: "357.1" in each.rules)
        return list(found.values())


def origin_of(table: Table, card: Thing) -> str:
    if card.zone is Zone.FACEDOWN:
        return table.state.place_name(card.place)
    return "" if card.zone is Zone.HAND else card.zone.value


def _cards_asked_for(request: Request, zones: tuple[Zone, ...], rule: str) -> list[Thing]:
    """The copies in the zone that was named. If none was, those in hand come before all others."""
    table, action = request.table, request.action
    card, wanted = table.cards.card(action.subject), key(action.origin)
    origins = [*PLAYABLE_ZONES, *map(table.state.place_name, BATTLEFIELDS)]
    if wanted and wanted not in map(key, origins):
        raise InvalidInput(f"{quoted(action.origin)} is no origin; use {'; '.join(origins)}")
    within = [
        each
        for zone in zones
        for each in table.state.zone(zone, request.seat)
        if wanted in ("", zone, key(origin_of(table, each)))
    ]
    copies = [each for each in within if each.card.name == card.name]
    if not copies:
        for unknown in within:
            if unknown.card is UNKNOWN_CARD and (wanted or unknown.zone is not Zone.TRASH):
                _read(unknown)
        name, where = table.state.name_of(request.seat), action.origin or "hand"
        raise Illegal(f"{name} has no {card.name} to {action.verb} from {where}", [rule])
    return [each for each in copies if each.zone is Zone.HAND] or copies


def _read(card: Thing) -> Card:
    require_modelled(card.face)
    return card.face


def _play(request: Request, refusals: list[Illegal]) -> Iterator[Plan]:
    table, seat = request.table, request.seat
    for card in _cards_asked_for(request, PLAYABLE_ZONES, "419.1.a"):
        instructions = next(iter(_read(card).having(Form.SPELL)), None)
        origin = origin_of(table, card)
        try:
            for permit, base, tag, rule in _routes(request, card):
                extras = tuple(each for each in request.action.extras if each not in tag)
                asked = replace(
                    request.action, subject=card.card.name, origin=origin, extras=extras
                )
                is_hidden = card.zone is Zone.FACEDOWN
                speed = Speed.REACTION if is_hidden else timing.speed_of(table, card)  # 811.6
                item = Item(card.id, seat, card.id, instructions, permit)
                walk = Announcement(table, item, asked, speed, base)
                for plan in walk.plans(any_extras=request.any_extras):
                    action = replace(plan.action, extras=tuple(sorted(plan.action.extras + tag)))
                    yield replace(plan, action=action, rules=(rule, *plan.rules))
                refusals += walk.refusals
        except Illegal as refusal:
            refusals.append(refusal)


def _routes(
    request: Request, card: Thing
) -> Iterator[tuple[Permit, Cost | None, tuple[str, ...], str]]:
    """The terms on which the card can leave its zone, any cost in place of its own, and why."""
    table = request.table
    if card.zone is Zone.FACEDOWN:
        if card.hidden_on == table.state.turn:
            raise Illegal("a hidden card cannot be played until the next turn", ["811.1.b"])
        yield Permit(card.zone, hidden_at=card.place), Cost(), (), "811.6"
    elif card.zone is Zone.TRASH:
        permit = Permit(card.zone, afterwards=Zone.BANISHMENT)
        scope = Scope(table, card, card.owner)
        printed = [each.cost(scope) for each in card.card.having(Form.FLOW) if each.cost]
        is_granted = any(each.what == "flow" for each in card.changes)
        if not printed and not is_granted:
            raise Illegal(f"{card.card.name} has no Flow, to be played from a trash", ["419.1.a"])
        wants_granted = is_granted and _GRANTED_FLOW in request.action.extras
        if printed and not wants_granted:
            yield permit, printed[0], (), "829.1.b"
        if is_granted and (wants_granted or request.any_extras or not printed):  # 829.1.c.3
            yield permit, None, (_GRANTED_FLOW,), "829.1.b"
    else:
        yield Permit(card.zone), None, (), "419.1.a"


def _own(request: Request, name: str, rule: str) -> Thing:
    state = request.table.state
    named = things_named(state, name)
    found = [each for each in named if each.in_play and each.controller == request.seat]
    if not found:
        raise Illegal(f"{state.name_of(request.seat)} controls no {name} on the board", [rule])
    return found[0]


def _use(request: Request, refusals: list[Illegal]) -> Iterator[Plan]:
    table, source = request.table, _own(request, request.action.subject, "378")
    abilities = _read(source).having(Form.ACTIVATED)
    if source.attached_to is not None:
        raise Illegal("an attached card's own text is inactive", ["718.2"])
    for number, ability in enumerate(abilities, 1):
        if request.action.ability not in (0, number):
            continue
        if not Scope(table, source, request.seat).holds(ability.only):
            refusals.append(Illegal("the ability's condition for use is not met", ["377.2.b"]))
            continue
        shown = number if len(abilities) > 1 else 0
        asked = replace(request.action, subject=source.unique_name, ability=shown)
        walk = Announcement(table, Item(-1, request.seat, source.id, ability), asked, ability.speed)
        yield from walk.plans()
        refusals += walk.refusals
    refusals.append(Illegal(f"{source.card.name} has no such activated ability", ["377.1"]))


def _places_asked_for(request: Request, otherwise: tuple[Place, ...]) -> tuple[Place, ...]:
    names = request.action.places
    if len(names) > 1:
        raise Illegal("there is one destination for the whole action", ["144.3.a"])
    return (
        tuple(place_named(request.table.state, each, request.seat) for each in names) or otherwise
    )


def why_no_standard_move(table: Table, unit: Thing, place: Place) -> Illegal | None:
    name = unit.unique_name or unit.card.name
    if unit.card.kind != "unit":
        return Illegal(f"{name} is not a unit", ["144"])
    if unit.exhausted:
        return Illegal(f"{name} is exhausted, so it cannot pay for a move", ["144.2", "414.4"])
    if unit.place == place:
        return Illegal(f"{name} is already there", ["144.4"])
    if unit.place in BATTLEFIELDS and place in BATTLEFIELDS and not keyword(table, unit, "ganking"):
        return Illegal(f"{name} needs Ganking to move between battlefields", ["144.4", "144.4.c.1"])
    if not may_move(table, unit, place):
        return Illegal(f"an effect stops {name} from moving to base", ["054.1"])
    return None


def _move(request: Request, refusals: list[Illegal]) -> Iterator[Plan]:
    table, state = request.table, request.table.state
    units = [_own(request, each, "144") for each in group_of(request.action.subject)]
    if not units or len(set(units)) < len(units):
        raise InvalidInput("a move names each of its units once")
    timing.require_neutral_open(state, "make a standard move", ("144.1.b",), ("144.1.c",))
    subject = " + ".join(sorted(map(state.label, units)))
    for place in _places_asked_for(request, (*BATTLEFIELDS, request.seat)):
        reasons = [why for each in units if (why := why_no_standard_move(table, each, place))]
        refusals += reasons
        if not reasons:
            action = Action("move", subject, places=(state.place_name(place),))
            yield Plan(action, ("144.1.a", "144.2", "144.4"), things=tuple(units), place=place)


def _hide(request: Request, refusals: list[Illegal]) -> Iterator[Plan]:
    table, state, seat = request.table, request.table.state, request.seat
    card = _cards_asked_for(request, (Zone.HAND, Zone.CHAMPION), "811.1.b")[0]
    timing.require_neutral_open(state, "hide a card", ("811.1.b",), ("347", "410.1.a"))
    if not keyword(table, card, "hidden"):
        raise Illegal(f"{_read(card).name} does not have Hidden", ["811.1"])
    cost = Cost(power=(ANY_POWER,))
    for place in _places_asked_for(request, BATTLEFIELDS):
        if place not in BATTLEFIELDS or state.battlefield(place).controller != seat:
            refusals.append(Illegal("a card is hidden at a battlefield you control", ["421.1"]))
        elif any(each.place == place for each in state.zone(Zone.FACEDOWN)):
            refusals.append(Illegal("a card is already facedown there", ["107.3.b", "811.1.b"]))
        elif refusal := why_unpayable(table, seat, cost):
            refusals.append(Illegal(str(refusal), ["811.1.b", "357.1"]))
        else:
            places = (state.place_name(place),)
            action = Action("hide", _read(card).name, origin_of(table, card), places=places)
            yield Plan(action, ("421.2.a", "811.1.b"), cost, things=(card,), place=place)


def _rune(request: Request, refusals: list[Illegal]) -> Iterator[Plan]:
    """`exhaust Fury Rune`, and `recycle exhausted Fury Rune` (164.2)."""
    state, verb = request.table.state, request.action.verb
    status, _, name = key(request.action.subject).partition(" ")
    if status not in ("ready", "exhausted"):
        status, name = "", request.action.subject
    card = UNKNOWN_RUNE if key(name) == UNKNOWN_RUNE.name else request.table.cards.card(name)
    for rune in state.on_board("rune", request.seat):
        now = "exhausted" if rune.exhausted else "ready"
        if rune.card.name == card.name and status in ("", now):
            if verb == "recycle" and card is UNKNOWN_RUNE:
                raise unknown_domain()
            if verb == "recycle":
                yield Plan(Action(verb, f"{now} {card.name}"), ("164.2.b", "429.2"), things=(rune,))
            elif verb == "exhaust" and not rune.exhausted:
                yield Plan(Action(verb, card.name), ("164.2.a", "429.2"), things=(rune,))
    message = f"{state.name_of(request.seat)} has no such rune to {verb}"
    refusals.append(Illegal(message, ["414.4" if verb == "exhaust" else "416.3"]))


def _pass(request: Request, _: list[Illegal]) -> Iterator[Plan]:
    state = request.table.state
    if not state.chain and not state.showdown:
        raise Illegal("there is no chain or showdown to pass in; `end turn` moves on", ["316.9"])
    yield Plan(request.action, ("338.1.b" if state.chain else "347.2",))


def _end(request: Request, _: list[Illegal]) -> Iterator[Plan]:
    timing.require_neutral_open(request.table.state, "end the turn", ("305", "338.1"), ("347",))
    yield Plan(request.action, ("316.9",))


_JUDGES: dict[str, Callable[[Request, list[Illegal]], Iterator[Plan]]] = {
    "play": _play,
    "use": _use,
    "move": _move,
    "hide": _hide,
    "exhaust": _rune,
    "recycle": _rune,
    "pass": _pass,
    "end": _end,
}
