"""Moving objects between zones (CR 400.6, 400.7)."""

from mypy_extensions import i64

from apnap.engine.rules.arriving import (
    begin_preview,
    change_on_arrival,
    end_preview,
    replace_creation,
    survives_as_changed,
)
from apnap.engine.rules.asking import ask_entity, put_in_order
from apnap.engine.rules.attaching import can_attach, is_aura, possible_hosts
from apnap.engine.rules.commanders import diverts_to_command_zone
from apnap.engine.rules.counters import LOYALTY, place_counters
from apnap.engine.rules.faces import DOORS, is_face_down, prepare, unprepare
from apnap.engine.rules.lasting import follow_onto_battlefield
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.merging import moves_of_components
from apnap.engine.rules.questions import applies
from apnap.engine.rules.replacing import follow_sequels, survives
from apnap.engine.rules.roster import own_context
from apnap.engine.rules.triggering import find_matches, fire, report
from apnap.engine.state.abilities import Activated
from apnap.engine.state.context import EXILE_AFTER, EXILED_BY, NO_NOTES, Context
from apnap.engine.state.event import (
    ATTACH,
    CAST,
    CREATE_TOKENS,
    DIVERTED,
    ENTERS_AS_CHOSEN,
    ENTERS_PREPARED,
    ENTERS_TAPPED,
    FACE_DOWN,
    FROM_RESOLUTION,
    GRAVEYARD_ORDER,
    MOVE,
    TO_BOTTOM,
    Event,
    facets_of_move,
    named_action,
)
from apnap.engine.state.flags import COMMANDER, COPY, REFRESH, TAPPED, TOKEN
from apnap.engine.state.frames import NEITHER, ROOM, USUAL
from apnap.engine.state.records import Details
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_ENTER, CANT_GET_COUNTERS, RuleChange
from apnap.engine.state.terms import (
    BATTLEFIELD,
    ENCHANTMENT,
    EXILE,
    GRAVEYARD,
    HAND,
    INSTANT,
    LIBRARY,
    NOBODY,
    PAST,
    PLANESWALKER,
    SORCERY,
    STACK,
    with_last,
)
from apnap.engine.state.traits import Traits


def planned_move(state: State, card: i64, destination: i64) -> Event:
    """A move for `move_all`. Its `player` is who will control the object there, if anyone can."""
    ref = state.ref(card)
    player = state.owner(card) if destination == BATTLEFIELD else state.controller(card)
    event = Event(MOVE, ref, state.successor(ref), player, 0)
    event.origin = state.zone(card)
    event.destination = destination
    return event


def move(state: State, card: i64, destination: i64, ctx: Context | None = None) -> None:
    origin = state.zone(card)
    is_simple = (origin == LIBRARY and destination == HAND) or (
        (origin == LIBRARY or origin == HAND) and destination == GRAVEYARD
    )
    if is_simple and is_plain_move(state, card, destination):
        if ctx is not None:
            ctx.moved = with_last(ctx.moved, state.ref(card))
        move_plainly(state, card, destination, state.owner(card), 0)
    else:
        move_all(state, [planned_move(state, card, destination)], ctx)


def is_plain_move(state: State, card: i64, destination: i64) -> bool:
    """Whether a card that is no permanent just goes: nothing replaces that, or looks back on it."""
    if state.has_flag(card, COMMANDER | TOKEN | COPY) or state.players_left() < state.player_count:
        return False
    traits = state.traits(card)
    roster = state.roster()
    watched = roster.replaced_facets | roster.looking_back_facets | traits.kit.own_facets
    if watched & facets_of_move(1 << state.zone(card), 1 << destination) or traits.face != USUAL:
        return False
    if destination != BATTLEFIELD:
        return True
    if traits.types & (ENCHANTMENT | PLANESWALKER | INSTANT | SORCERY) or traits.sides is not None:
        return False
    return not roster.may_strip_arrivals and not state.is_answered(CANT_ENTER)


def move_plainly(state: State, card: i64, destination: i64, player: i64, flags: i64) -> None:
    """What `move_all` does for such a move. The event is made only if something would notice."""
    ref = state.ref(card)
    origin = state.zone(card)
    if destination != BATTLEFIELD:
        state.relocate(card, destination, state.owner(card), 0, None)
    else:
        keeps = state.kept_on_entering(card, True, False) if flags & FROM_RESOLUTION else None
        state.relocate(card, BATTLEFIELD, player, 0, keeps)
    refresh(state)
    if state.hears_move(origin, destination):
        event = Event(MOVE, ref, state.ref(card), player, 0)
        event.origin = origin
        event.destination = destination
        event.flags = flags
        event.label = "resolved" if flags & FROM_RESOLUTION else ""
        events = [event]
        report(state, events)
        if state.has_chore(REFRESH):
            refresh(state)
        fire(state, find_matches(state, events, False))


def move_cards(
    state: State, cards: list[int], destination: i64, ctx: Context | None = None
) -> list[Event]:
    return move_all(state, [planned_move(state, card, destination) for card in cards], ctx)


def enter_showing(state: State, entry: Event, values: Traits) -> None:
    """Have a card enter with another face up, or face down (CR 708.3, 712.14a)."""
    card = state.entity_of(entry.card)
    state.set_notes(card, NO_NOTES)
    state.set_base(card, values)
    entry.flags |= ENTERS_AS_CHOSEN


def relocate_face_down(
    state: State, card: i64, zone: i64, controller: i64, keeps: Details | None
) -> None:
    """Its controller may look at it, and others know what they knew (CR 708.5)."""
    if state.zone(card) == HAND:
        _blur_hand(state, state.owner(card))
    seen = state.seen_by(card)
    state.relocate(card, zone, controller, 0, keeps)
    state.set_seen_by(card, seen | 1 << controller)


def _may_be_replaced(state: State, card: i64, facets: i64) -> bool:
    return (state.roster().replaced_facets | state.kit(card).own_facets) & facets != 0


def move_all(state: State, planned: list[Event], ctx: Context | None = None) -> list[Event]:
    """Move objects at the same time. Returns the moves that happened, as they happened."""
    if ctx is not None and state.resolving == NOBODY and isinstance(ctx.ability, Activated):
        for event in planned:
            event.pays_for = ctx.ability.name

    # 1. Replacement effects and choices come before anything moves (CR 614.12a).
    if state.is_replaced(CREATE_TOKENS):
        planned = replace_creation(state, planned)
    moves = _prepare_all(state, planned)
    if not moves:
        return moves
    if len(moves) > 1 and state.settings.remembered_events & GRAVEYARD_ORDER:
        moves = _in_graveyard_order(state, moves, ctx)

    # 2. Some abilities look back at the game as it is now (CR 603.10), and so may effects.
    looking_back = find_matches(state, moves, True)
    for event in moves:
        if event.destination != BATTLEFIELD and is_face_down(state, state.entity_of(event.card)):
            state.set_seen_by(state.entity_of(event.card), state.every_seat())  # CR 708.9
        card = state.entity_of(event.card)
        if event.origin == BATTLEFIELD or (
            event.origin == STACK and (not event.flags & FROM_RESOLUTION or is_missed(state, card))
        ):
            state.remember(card)

    # 3. Everything moves, and only then does anything apply or trigger (CR 603.6a).
    events = moves.copy() if _may_bring_more(state, moves) else moves
    for event in moves if len(moves) == 1 else _in_timestamp_order(state, moves):
        if event.origin == BATTLEFIELD and state.notes(state.entity_of(event.card)) is not NO_NOTES:
            unprepare(state, state.entity_of(event.card))
            for part in moves_of_components(state, event):
                _carry_out(state, part, events)
                events.append(part)
        _carry_out(state, event, events)
    if ctx is not None:
        ctx.moved = ctx.moved + tuple([event.card for event in moves])
        for event in events:  # with the other cards of a merged permanent (CR 730.3c)
            if event.kind == MOVE and event.destination == EXILE and not event.flags & DIVERTED:
                exiled = state.entity_of(event.card)
                state.set_notes(exiled, NO_NOTES.with_refs(EXILED_BY, (ctx.source, ctx.controller)))
    refresh(state)
    report(state, events)
    if state.has_chore(REFRESH):
        refresh(state)
    arriving = find_matches(state, events, False)
    for event in moves:
        if event.pending is not None:
            follow_sequels(state, moves)
            break
    fire(state, looking_back)
    fire(state, arriving)
    return moves


def _prepare_all(state: State, planned: list[Event]) -> list[Event]:
    """The moves that will happen, which may be the very list that was planned."""
    if len(planned) == 1:
        return planned if _prepare(state, planned[0]) and _is_due(state, planned[0]) else []
    moves = [event for event in planned if _prepare(state, event)]
    return [event for event in moves if _is_due(state, event)]


def _in_graveyard_order(state: State, moves: list[Event], ctx: Context | None) -> list[Event]:
    """Owners arrange the cards that go to their graveyards together (CR 404.3)."""
    buried: dict[int, Event] = {}
    ordered: list[Event] = []
    for event in moves:
        card = state.entity_of(event.card)
        if event.destination == GRAVEYARD and not state.has_flag(card, TOKEN | COPY):
            buried[card] = event
            state.set_seen_by(card, state.every_seat())
        else:
            ordered.append(event)
    for owner in state.players():
        own = [each for each in buried if state.owner(each) == owner]
        ordered += [
            buried[each] for each in reversed(put_in_order(state, ctx, owner, "order", own))
        ]
    return ordered


def _is_due(state: State, move: Event) -> bool:
    """A replacement effect may have moved the object meanwhile."""
    return state.ref(state.entity_of(move.card)) == move.card


def _may_bring_more(state: State, moves: list[Event]) -> bool:
    """Whether other events may be part of the moves, such as getting counters."""
    event = moves[0]
    card = state.entity_of(event.card)
    if len(moves) > 1 or event.counters is not None or event.host != NOBODY:
        return True
    return event.destination == BATTLEFIELD or state.notes(card) is not NO_NOTES


def _in_timestamp_order(state: State, moves: list[Event]) -> list[Event]:
    """The active player's permanents are the oldest of those that enter together (CR 613.7m)."""
    for event in moves:
        if event.destination == BATTLEFIELD and event.player != moves[0].player:
            seats = state.players()
            entries = [each for each in moves if each.destination == BATTLEFIELD]
            ordered = [each for seat in seats for each in entries if each.player == seat]
            return [each for each in moves if each.destination != BATTLEFIELD] + ordered
    return moves


def is_missed(state: State, spell: i64) -> bool:
    """Whether anything could ask about a spell once it has resolved."""
    if state.settings.remembered_events >> CAST & 1 or state.notes(spell) is not NO_NOTES:
        return True
    return state.traits(spell) is not state.details(spell).base


def _prepare(state: State, event: Event) -> bool:
    card = state.entity_of(event.card)
    if state.ref(card) != event.card or state.has_lost(state.owner(card)):
        return False
    if event.origin == event.destination and event.origin != EXILE:
        return False
    if state.is_token(card) and event.origin != BATTLEFIELD and event.origin != PAST:
        return False  # CR 111.8
    if event.origin == STACK:
        play = state.play(card)
        if play is not None and play.notes.number(EXILE_AFTER):
            if play.notes.number(EXILE_AFTER) == 1 or event.destination == GRAVEYARD:
                event.destination = EXILE  # CR 702.34a
    if event.destination != BATTLEFIELD:
        if not _survives(state, card, event):
            return False
        if state.has_flag(card, COMMANDER) and diverts_to_command_zone(state, card, event):
            return _survives(state, card, event)
        return True

    if state.has_type(card, INSTANT | SORCERY) or state.has_lost(event.player):
        return False  # CR 400.4a, 800.4b
    if applies(state, CANT_ENTER, card):
        return False
    controller = state.controller(card)
    state.set_controller(card, event.player)  # CR 614.12: judged as it would be on the battlefield
    can_go = _survives(state, card, event)
    if can_go and event.destination == BATTLEFIELD:
        if event.pending is None:
            can_go = _find_host(state, card, event)
        else:  # it may be an Aura only as it enters (CR 611.2e)
            previews = begin_preview(state, event)
            can_go = _find_host(state, card, event)
            end_preview(state, previews)
    if not can_go and state.ref(card) == event.card:  # a replacement may have moved it
        state.set_controller(card, controller)
        if event.flags & ENTERS_AS_CHOSEN:  # it stays where it is, as itself
            state.set_base(card, state.card(card).traits)
            refresh(state)
    return can_go


def _survives(state: State, card: i64, event: Event) -> bool:
    may_gain_one = event.destination == BATTLEFIELD and state.roster().may_strip_arrivals
    if may_gain_one or _may_be_replaced(state, card, event.facets()) or event.pending is not None:
        if event.pending is not None:
            return survives_as_changed(state, event)
        return survives(state, event)
    return True


def _find_host(state: State, card: i64, event: Event) -> bool:
    """Settle what it enters attached to. An Aura with nowhere to go stays put (CR 303.4f-i)."""
    if event.host != NOBODY:
        host = state.find(event.host)
        if host == NOBODY or not can_attach(state, card, host):
            event.host = NOBODY
            return not is_aura(state, card) or _falls_from_stack(state, card, event)
    elif is_aura(state, card):
        ctx = Context(event.card, event.player, None)
        host = ask_entity(state, ctx, event.player, "attach", possible_hosts(state, card))
        if host == NOBODY:
            return _falls_from_stack(state, card, event)
        event.host = state.ref(host)
    return True


def _falls_from_stack(state: State, card: i64, event: Event) -> bool:
    """CR 303.4g."""
    if event.origin != STACK:
        return False
    event.destination = GRAVEYARD
    event.counters = None
    return _survives(state, card, event)


def _carry_out(state: State, event: Event, events: list[Event]) -> None:
    card = state.entity_of(event.card)
    if event.destination == BATTLEFIELD:
        _enter(state, card, event, events)
        if event.pending is not None:
            change_on_arrival(state, event)
    else:
        owner = state.owner(card)
        if event.origin == HAND and event.destination == LIBRARY:
            _blur_hand(state, owner)
        depth = state.count(owner, LIBRARY) if event.flags & TO_BOTTOM else event.amount
        seen = state.seen_by(card)
        state.relocate(card, event.destination, owner, depth * (event.destination == LIBRARY), None)
        if event.flags & FACE_DOWN:
            state.set_seen_by(card, seen)  # CR 406.3
    if event.counters is not None and not _refuses_counters(state, card):
        for kind, count in event.counters.items():
            placed = place_counters(state, card, kind, count, event.player)
            if placed is not None:
                events.append(placed)


def _refuses_counters(state: State, card: i64) -> bool:
    """Its own such ability works as it enters, before the roster has it (CR 113.6i)."""
    for rule in state.kit(card).watching:
        if isinstance(rule, RuleChange) and rule.question == CANT_GET_COUNTERS:
            ctx = own_context(state, card, rule)
            if rule.zone_bits >> state.zone(card) & 1 and rule.holds(state, ctx):
                if rule.applies(state, ctx, card, NOBODY):
                    return True
    return False


def _enter(state: State, card: i64, event: Event, events: list[Event]) -> None:
    is_resolving = event.flags & FROM_RESOLUTION != 0
    keeps_choices = event.flags & ENTERS_AS_CHOSEN != 0
    keeps = None
    if is_resolving or keeps_choices:
        keeps = state.kept_on_entering(card, is_resolving, keeps_choices)
    if state.has_flag(card, COPY):  # CR 707.10f
        state.clear_flag(card, COPY)
        state.set_flag(card, TOKEN)
    if is_face_down(state, card):
        relocate_face_down(state, card, BATTLEFIELD, event.player, keeps)
    else:
        state.relocate(card, BATTLEFIELD, event.player, 0, keeps)
        if state.traits(card).layout() == ROOM:
            _open_first_door(state, card, is_resolving, events)
    if event.flags & ENTERS_PREPARED:
        prepare(state, card)
    if is_resolving and state.lasting():
        follow_onto_battlefield(state, event.card, state.ref(card))
    if event.flags & ENTERS_TAPPED:
        state.set_flag(card, TAPPED)
    if state.has_type(card, PLANESWALKER):
        event.add_counters(LOYALTY, state.traits(card).loyalty)  # CR 306.5b
    if event.host != NOBODY:
        state.set_host(card, event.host)
        events.append(Event(ATTACH, event.other, event.host, event.player, 0))


def _open_first_door(state: State, room: i64, is_resolving: bool, events: list[Event]) -> None:
    """CR 709.5d."""
    traits = state.traits(room)
    assert traits.sides is not None
    if is_resolving and traits.face != USUAL:  # a copy of the spell has its door too
        state.set_notes(room, state.notes(room).with_number(DOORS, traits.face))
        unlocking = named_action(
            "unlock", state.ref(room), NOBODY, state.controller(room), traits.face
        )
        events.append(unlocking)
    else:
        state.set_base(room, traits.sides.shown(NEITHER))


def _blur_hand(state: State, owner: i64) -> None:
    """Others do not see which card goes from a hand to a library, so they lose track of all."""
    for card in state.cards(owner, HAND):
        state.set_seen_by(card, 1 << owner)
