"""Dealing damage (CR 120)."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from apnap.engine.rules.commanders import count_commander_damage
from apnap.engine.rules.counters import (
    DEFENSE,
    LOYALTY,
    MINUS_ONE,
    POISON,
    put_counters,
    remove_counters,
)
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.life import gain_life, lose_life
from apnap.engine.rules.prevention import note_prevention
from apnap.engine.rules.questions import applies, rules_on, total
from apnap.engine.rules.replacing import follow_sequels, survives
from apnap.engine.rules.triggering import emit_all, find_matches, fire, report
from apnap.engine.state.context import DEALT_DAMAGE
from apnap.engine.state.event import (
    ACTION,
    DAMAGE,
    IN_COMBAT,
    UNPREVENTABLE,
    UNREDIRECTABLE,
    Event,
    named_action,
)
from apnap.engine.state.flags import (
    CHECK_PERMANENTS,
    COMMANDER,
    DAMAGED_THIS_TURN,
    TOUCHED_BY_DEATH,
)
from apnap.engine.state.keywords import DEATHTOUCH, INFECT, LIFELINK, WITHER
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    CANT_PREVENT_COMBAT_DAMAGE,
    CANT_PREVENT_DAMAGE,
    CANT_REDIRECT_DAMAGE,
    DAMAGED_AS_BY_INFECT,
    DAMAGES_AS_BY_WITHER,
    LETHAL_BY_POWER,
    PROTECTION,
    TOXIC,
)
from apnap.engine.state.terms import BATTLE, BATTLEFIELD, CREATURE, NOBODY, PLANESWALKER, bounded

_ALONE: Final = vec[i64]()  # one event needs no totals


def planned_damage(state: State, source: i64, recipient: i64, amount: i64) -> Event:
    """Damage for `deal_damage`. `source` is a reference, since it may have left (CR 609.7a)."""
    controller = state.controller(state.recall(source))
    return Event(DAMAGE, source, state.ref(recipient), controller, bounded(amount))


def can_be_damaged(state: State, entity: i64) -> bool:
    """CR 120.1a."""
    if state.is_player(entity):
        return True
    return state.zone(entity) == BATTLEFIELD and state.has_type(
        entity, CREATURE | PLANESWALKER | BATTLE
    )


def lethal_size(state: State, card: i64) -> i64:
    """How much damage in all is lethal to a creature (CR 120.6)."""
    if applies(state, LETHAL_BY_POWER, card):
        return max(state.power(card), 1)
    return state.toughness(card)


def lethal_damage(state: State, source: i64, creature: i64) -> i64:
    """CR 120.4a, 702.2c."""
    needed = max(lethal_size(state, creature) - state.damage(creature), 0)
    return min(needed, 1) if state.has_keyword(source, DEATHTOUCH) else needed


def deal_damage(state: State, planned: list[Event]) -> list[Event]:
    """Deal damage all at once (CR 120.4). Returns what was dealt."""
    if not state.is_replaced(DAMAGE) and not state.is_answered(PROTECTION):
        if len(planned) == 1:
            return _deal(state, planned) if _gets_through(state, planned[0]) else []
        return _deal(state, [event for event in planned if _gets_through(state, event)])
    if state.lasting():  # CR 615.7
        for index in range(len(planned) - 1):
            planned[index].under_way().companions = planned[index + 1 :]
    for event in planned:
        if not _gets_through(state, event):
            event.cancel()
    planned = _with_offshoots(planned)
    dealt = [event for event in planned if not event.is_cancelled()]
    # A replacement effect may have removed another recipient.
    dealt = _deal(state, [event for event in dealt if _has_recipient(state, event)])
    follow_sequels(state, planned)
    return dealt


def _with_offshoots(planned: list[Event]) -> list[Event]:
    events: list[Event] = []
    for event in planned:
        events.append(event)
        if event.pending is not None and event.pending.offshoots:
            events += _with_offshoots(event.pending.offshoots)
    return events


def redirect_part(state: State, event: Event, amount: i64, recipient: i64) -> None:
    """Within a replacement effect: so much of the damage is dealt to another (CR 614.9)."""
    part = event.copy()
    part.amount = amount
    part.other = state.ref(recipient)
    event.under_way().offshoots.append(part)
    event.amount -= amount
    if not event.amount:
        event.cancel()
    if not _gets_through(state, part):
        part.cancel()


def _deal(state: State, dealt: list[Event]) -> list[Event]:
    if not dealt:
        return dealt
    report(state, dealt)
    heard = state.roster().triggering_events | state.settings.remembered_events
    excesses = _excesses(state, dealt) if heard >> ACTION & 1 else None
    matches = find_matches(state, dealt, False) if state.is_heard(DAMAGE) else None

    life_lost = _ALONE if len(dealt) == 1 else vec[i64]([0] * state.player_count)
    life_linked: dict[int, int] | None = None
    for event in dealt:
        source = state.recall(event.card)
        recipient = state.entity_of(event.other)
        if state.settings.remembered_events >> DAMAGE & 1 and state.zone(source) == BATTLEFIELD:
            state.set_notes(source, state.notes(source).with_number(DEALT_DAMAGE, 1))
        if state.has_keyword(source, LIFELINK):
            if life_linked is None:
                life_linked = {}
            life_linked[source] = life_linked.get(source, 0) + event.amount
        if not state.is_player(recipient):
            _damage_permanent(state, source, recipient, event)
        elif len(life_lost):
            life_lost[recipient] += _damage_player(state, source, recipient, event)
        else:
            lose_life(state, recipient, _damage_player(state, source, recipient, event), "damage")
    for player in range(len(life_lost)):
        lose_life(state, player, life_lost[player], "damage")
    if life_linked is not None:  # CR 702.15e: one gain for each source
        for source, amount in life_linked.items():
            cause = "" if state.ref(source) == state.resolving else "lifelink"
            gain_life(state, state.controller(source), amount, cause)
    refresh(state)
    if matches is not None:
        fire(state, matches)
    if excesses:
        emit_all(state, excesses)
    return dealt


def _excesses(state: State, dealt: list[Event]) -> list[Event]:
    """An event for each permanent that is about to be dealt excess damage (CR 120.10)."""
    totals: dict[int, int] = {}
    is_deadly: dict[int, bool] = {}
    for event in dealt:
        totals[event.other] = totals.get(event.other, 0) + event.amount
        if state.has_keyword(state.recall(event.card), DEATHTOUCH):
            is_deadly[event.other] = True
    found = []
    for ref, amount in totals.items():
        card = state.entity_of(ref)
        enough = amount
        if state.has_type(card, CREATURE):
            enough = max(lethal_size(state, card) - state.damage(card), 0)
            enough = min(enough, 1) if ref in is_deadly else enough
        if state.has_type(card, PLANESWALKER):
            enough = min(enough, state.counters(card, LOYALTY))
        if state.has_type(card, BATTLE):
            enough = min(enough, state.counters(card, DEFENSE))
        if amount > enough:
            label = "excess combat damage" if dealt[0].flags & IN_COMBAT else "excess damage"
            excess = bounded(amount - enough)
            found.append(named_action(label, ref, NOBODY, state.controller(card), excess))
    return found


def _gets_through(state: State, event: Event) -> bool:
    if event.amount <= 0 or not _has_recipient(state, event):
        return False  # CR 120.8
    source = state.recall(event.card)
    if applies(state, CANT_PREVENT_DAMAGE, source, state.entity_of(event.other)):
        event.flags |= UNPREVENTABLE
    if event.flags & IN_COMBAT and applies(state, CANT_PREVENT_COMBAT_DAMAGE, source):
        event.flags |= UNPREVENTABLE
    if _is_protected(state, source, event):
        return False
    if not state.is_replaced(DAMAGE):
        return True
    if applies(state, CANT_REDIRECT_DAMAGE, state.entity_of(event.other)):
        event.flags |= UNREDIRECTABLE
    if not survives(state, event) or event.amount <= 0:
        return False
    return _has_recipient(state, event) and not _is_protected(state, source, event)


def _has_recipient(state: State, event: Event) -> bool:
    recipient = state.find(event.other)
    return recipient != NOBODY and can_be_damaged(state, recipient)


def _is_protected(state: State, source: i64, event: Event) -> bool:
    """CR 702.16e."""
    if event.flags & UNPREVENTABLE:
        return False
    recipient = state.entity_of(event.other)
    if not applies(state, PROTECTION, recipient, source):
        return False
    if state.may_trigger(ACTION):
        note_prevention(state, rules_on(state, PROTECTION, recipient)[0], event, event.amount)
    return True


def _damage_player(state: State, source: i64, player: i64, event: Event) -> i64:
    """Returns the life that the player loses by it."""
    state.set_flag(player, DAMAGED_THIS_TURN)
    if event.flags & IN_COMBAT:  # CR 120.3g
        _put_as_result(state, player, POISON, total(state, TOXIC, source), event)
        if state.has_flag(source, COMMANDER):
            count_commander_damage(state, source, player, event.amount)
    if state.has_keyword(source, INFECT) or applies(state, DAMAGED_AS_BY_INFECT, player):
        _put_as_result(state, player, POISON, event.amount, event)  # CR 120.3b
        return 0
    return event.amount


def _damage_permanent(state: State, source: i64, card: i64, event: Event) -> None:
    state.set_flag(card, DAMAGED_THIS_TURN)
    if state.has_type(card, PLANESWALKER):  # CR 120.3c
        remove_counters(state, card, LOYALTY, event.amount)
    if state.has_type(card, BATTLE):  # CR 120.3h
        remove_counters(state, card, DEFENSE, event.amount)
    if not state.has_type(card, CREATURE):
        return
    if state.has_keyword(source, INFECT | WITHER) or applies(state, DAMAGES_AS_BY_WITHER, source):
        _put_as_result(state, card, MINUS_ONE, event.amount, event)  # CR 120.3d
    else:
        state.mark_damage(card, event.amount)
    if state.has_keyword(source, DEATHTOUCH):
        state.set_flag(card, TOUCHED_BY_DEATH)
        state.add_chore(CHECK_PERMANENTS)


def _put_as_result(state: State, entity: i64, kind: str, count: i64, damage: Event) -> None:
    if count > 0:
        put_counters(state, entity, kind, count, damage.player, not damage.flags & IN_COMBAT)
