"""Announcing events, and noticing the abilities that trigger on them (CR 603.2)."""

from typing import Final, cast, final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.rules import lasting
from apnap.engine.rules.uses import count_use, uses_ever, uses_this_turn
from apnap.engine.state.abilities import Triggered
from apnap.engine.state.context import BATCH, Context
from apnap.engine.state.event import (
    ADD_COUNTERS,
    AS_CARD,
    AS_OTHER,
    DAMAGE,
    FACETED,
    MOVE,
    NO_ROLE,
    ON_A_CREATURE,
    SACRIFICE,
    STATE,
    TAP_FOR_MANA,
    Event,
)
from apnap.engine.state.records import Active
from apnap.engine.state.roster import Roster
from apnap.engine.state.state import State
from apnap.engine.state.statics import DOES_NOT_TRIGGER, TRIGGERS_AGAIN, TriggerRule
from apnap.engine.state.terms import CREATURE, NOBODY, STACK
from apnap.engine.state.zones import MOST_PILED_UP, TooManyObjects

# The indexes of `abilities.GROUPINGS`.
_EACH_EVENT: Final = 0
_EACH_CARD: Final = 2
_EACH_OTHER: Final = 3
_EACH_PLAYER: Final = 4
_EACH_UNIT: Final = 5

COUNTERS_PUT: Final = "counters put: "  # with each kind, on a trigger for several kinds at once
RECIPIENTS: Final = "batch recipients"  # on a trigger for several dealings of damage at once
ONCE_EVER: Final = "once ever"  # as a `limit_name`, it makes the limit outlast the turn
_DEEPEST_NESTING: Final = 40
_A_FEW: Final = 8


class EndlessLoop(Exception):
    """Mandatory actions repeat with no way to stop, so the game is a draw (CR 104.4b)."""


@final
@mypyc_attr(free_list_len=1)
class Match:
    """A triggered ability, and the event or events that it will trigger on once."""

    def __init__(self, active: Active, event: Event) -> None:
        self.active = active
        self.events = [event]


_NO_MATCHES: Final[list[Match]] = []


def announce(
    state: State, kind: i64, card: i64, other: i64, player: i64, amount: i64 = 0, label: str = ""
) -> None:
    """Emit an event that nothing could replace, making it only if something would notice."""
    if state.is_heard(kind):
        _announce(state, Event(kind, card, other, player, amount), label)


def _announce(state: State, event: Event, label: str) -> None:
    event.label = label
    emit_all(state, [event])


def emit(state: State, event: Event) -> None:
    if state.is_heard(event.kind):
        emit_all(state, [event])


def emit_all(state: State, events: list[Event]) -> None:
    """Tell the game of events that have just happened at the same time."""
    report(state, events)
    fire(state, find_matches(state, events, False))


def report(state: State, events: list[Event]) -> None:
    for event in events:
        if state.settings.remembered_events >> event.kind & 1:
            if event.kind == ADD_COUNTERS:
                _note_bearer(state, event)
            state.log_event(event)
        if state.observer is not None:
            state.note_observed()
            state.observer.saw(state, event)


def _note_bearer(state: State, event: Event) -> None:
    """What looks back on counters goes by their bearer as it was then (CR 608.2i).

    Its controller becomes the event's `other`.
    """
    bearer = state.recall(event.card)
    if not state.is_player(bearer):
        event.other = state.controller(bearer)
        if state.has_type(bearer, CREATURE):
            event.flags |= ON_A_CREATURE


def find_matches(state: State, events: list[Event], is_looking_back: bool) -> list[Match]:
    return matches_among(state, state.roster(), events, is_looking_back)


def matches_among(
    state: State, roster: Roster, events: list[Event], is_looking_back: bool
) -> list[Match]:
    """The result is not to be changed."""
    kinds: i64 = 0
    facets: i64 = 0
    for event in events:
        facets |= event.facets()
        kinds |= 1 << event.kind & ~FACETED
    matches = _NO_MATCHES
    if not roster.triggering_events & kinds and not roster.triggering_facets & facets:
        return matches
    by_party = _by_party(state, events) if len(events) > _A_FEW else None
    for active in roster.triggers:
        ability = cast(Triggered, active.ability)
        if (
            ability.kinds & kinds or ability.facets & facets
        ) and ability.looks_back == is_looking_back:
            wanted: list[Event] | None = events
            if ability.own_role != NO_ROLE and not active.is_lasting:
                source = state.entity_of(active.ctx.source)
                if by_party is not None:
                    wanted = by_party[ability.own_role].get(source)
                elif (
                    len(events) == 1
                    and state.entity_of(events[0].party(ability.own_role)) != source
                ):
                    wanted = None
            if wanted is not None:
                matches = _with_matches(state, matches, active, ability, wanted)
    if matches and state.is_answered(TRIGGERS_AGAIN):
        for match in matches.copy():
            if not match.active.is_lasting:  # CR 603.2d
                for _ in range(_times_affected(state, TRIGGERS_AGAIN, match.active, match.events)):
                    matches.append(match)
    return matches


def _by_party(state: State, events: list[Event]) -> list[dict[int, list[Event]]]:
    """So that each of a crowd with an ability about itself need not look at the others' events."""
    indexes: list[dict[int, list[Event]]] = [{}, {}]
    for event in events:
        indexes[AS_CARD].setdefault(state.entity_of(event.card), []).append(event)
        indexes[AS_OTHER].setdefault(state.entity_of(event.other), []).append(event)
    return indexes


def _with_matches(
    state: State, matches: list[Match], active: Active, ability: Triggered, events: list[Event]
) -> list[Match]:
    first: i64 = len(matches)
    for event in events:
        if ability.kinds >> event.kind & 1 and ability.when.matches(state, active.ctx, event):
            is_ruled = state.is_answered(DOES_NOT_TRIGGER)
            if not (is_ruled and _times_affected(state, DOES_NOT_TRIGGER, active, [event])):
                matches = [] if matches is _NO_MATCHES else matches
                _add_match(matches, first, active, ability.grouping, event)
    return matches


def _times_affected(state: State, question: i64, trigger: Active, events: list[Event]) -> i64:
    """How many rules of a kind apply to an ability that triggers on some events."""
    if not state.is_answered(question):
        return 0
    ability = cast(Triggered, trigger.ability)
    if ability.immediate and events[0].kind != TAP_FOR_MANA:
        return 0  # it stands for something that is no triggered ability
    times = 0
    for active in state.roster().rule_changes:
        rule = active.ability
        if isinstance(rule, TriggerRule) and rule.question == question:
            for event in events:
                if rule.affects(state, active.ctx, trigger, event):
                    state.note_use(rule)
                    times += int(rule.holds(state, active.ctx))
                    break
    return times


def _add_match(
    matches: list[Match], first: i64, active: Active, grouping: i64, event: Event
) -> None:
    if grouping == _EACH_UNIT:
        if event.amount > MOST_PILED_UP:
            raise TooManyObjects
        unit = event.copy()
        unit.amount = 1
        matches.extend([Match(active, unit) for _ in range(event.amount)])
        return
    if grouping != _EACH_EVENT:
        for index in range(first, len(matches)):
            if _group_of(matches[index].events[0], grouping) == _group_of(event, grouping):
                matches[index].events.append(event)
                return
    matches.append(Match(active, event))


def _group_of(event: Event, grouping: i64) -> i64:
    if grouping == _EACH_CARD:
        return event.card
    if grouping == _EACH_OTHER:
        return event.other
    return event.player if grouping == _EACH_PLAYER else i64(0)


def fire(state: State, matches: list[Match]) -> None:
    for match in matches:
        active = match.active
        ability = cast(Triggered, active.ability)
        ctx = _context_of(state, match, ability)
        if not ability.holds(state, ctx):  # CR 603.4
            continue
        if ability.per_turn and not _take_turns_use(state, active, ability):
            continue
        if active.uses:  # CR 603.7b
            if lasting.current(state, active) is None:
                continue
            lasting.use_up(state, active, 1)
        if ability.immediate:
            go_deeper(state)
            state.note_use(ability)
            ability.effect.resolve(state, ctx)
            state.wake_players()
            state.depth -= 1
        else:
            state.add_waiting_trigger(ctx)


def go_deeper(state: State) -> None:
    """Count one more effect running inside another. The caller counts it off again."""
    state.depth += 1
    if state.depth > _DEEPEST_NESTING:
        raise EndlessLoop


def _context_of(state: State, match: Match, ability: Triggered) -> Context:
    ctx = match.active.ctx.copy()
    ctx.ability = ability
    ctx.modes = ()
    event = match.events[0]
    if ability.grouping != _EACH_EVENT:
        event = event.copy()
        event.amount = sum([each.amount for each in match.events])
        ctx.notes = ctx.notes.with_refs(BATCH, tuple([each.card for each in match.events]))
        if event.kind == DAMAGE:
            recipients = tuple([each.other for each in match.events])
            ctx.notes = ctx.notes.with_refs(RECIPIENTS, recipients)
        elif event.kind == ADD_COUNTERS:
            for each in match.events:
                ctx.notes = ctx.notes.with_number(COUNTERS_PUT + each.label, each.amount)
    ctx.event = event
    if event.kind == MOVE or event.kind == SACRIFICE:  # CR 400.7e
        ctx.moved = ctx.moved + tuple([each.card for each in match.events])
        source = state.recall(ctx.source)
        if state.host(source) == event.card and "Aura" in state.traits(source).subtypes:
            ctx.moved = (*ctx.moved, ctx.source)  # CR 400.7f
    return ctx


def _take_turns_use(state: State, active: Active, ability: Triggered) -> bool:
    source = state.recall(active.ctx.source)
    abilities = state.kit(source).watching
    name = f"trigger {abilities.index(ability) if ability in abilities else NOBODY}"
    name = ability.limit_name or name
    if name == ONCE_EVER and uses_ever(state, source, name):
        return False
    if uses_this_turn(state, source, name) >= ability.per_turn:
        return False
    count_use(state, source, name)
    return True


def check_state_triggers(state: State) -> None:
    """A state trigger does not trigger again until it has left the stack (CR 603.8)."""
    if not state.may_trigger(STATE):
        return
    matches = find_matches(state, [Event(STATE, NOBODY, NOBODY, state.active_player(), 0)], False)
    fire(state, [match for match in matches if not _is_under_way(state, match.active)])


def notice_state_triggers(state: State) -> None:
    """The same between two instructions, since they trigger at once, if only for a moment."""
    if not state.may_trigger(STATE) or state.replacing or state.depth:
        return
    for match in find_matches(
        state, [Event(STATE, NOBODY, NOBODY, state.active_player(), 0)], False
    ):
        is_action = cast(Triggered, match.active.ability).immediate  # a state-based one
        if not is_action and not _is_under_way(state, match.active):
            fire(state, [match])


def _is_under_way(state: State, active: Active) -> bool:
    for ctx in triggers_under_way(state):
        if ctx.ability is active.ability and ctx.source == active.ctx.source:
            return True
    return False


def triggers_under_way(state: State) -> list[Context]:
    """The abilities that have triggered and not yet left the stack."""
    found = state.waiting_triggers()
    for item in state.cards(0, STACK):
        play = state.play(item)
        if play is not None and isinstance(play.ability, Triggered):
            found.append(play)
    return found
