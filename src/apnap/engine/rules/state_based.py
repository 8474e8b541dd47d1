"""State-based actions (CR 704), checked only for the part of the game that has changed."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.attaching import announce_unattaching, can_attach, is_aura
from apnap.engine.rules.battles import appoint_protector, is_defeated, lacks_protector
from apnap.engine.rules.commanders import commanders_going_back, has_lethal_commander_damage
from apnap.engine.rules.counters import LOYALTY, MINUS_ONE, PLUS_ONE, POISON, remove_counters
from apnap.engine.rules.damage import lethal_size
from apnap.engine.rules.faces import preparer_of
from apnap.engine.rules.lasting import cease_bestowing
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.losing import eliminate, exile_abandoned, would_lose
from apnap.engine.rules.moving import move_cards
from apnap.engine.rules.permanents import doomed
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import EndlessLoop
from apnap.engine.state.context import ATTACHMENTS
from apnap.engine.state.flags import (
    BY_COMMANDER_DAMAGE,
    BY_EMPTY_LIBRARY,
    BY_LIFE,
    BY_POISON,
    CHECK_PERMANENTS,
    CHECK_STRAYS,
    COPY,
    DREW_FROM_NOTHING,
    STATE_CHECKS,
    TOKEN,
    TOUCHED_BY_DEATH,
)
from apnap.engine.state.frames import HALVED
from apnap.engine.state.keywords import INDESTRUCTIBLE
from apnap.engine.state.state import State
from apnap.engine.state.statics import IGNORES_LEGEND_RULE, LETHAL_BY_POWER, SURVIVES_WITHOUT_LIFE
from apnap.engine.state.subtypes import ROLE
from apnap.engine.state.terms import (
    BATTLE,
    BATTLEFIELD,
    COMMAND,
    CREATURE,
    ENCHANTMENT,
    GRAVEYARD,
    LEGENDARY,
    NOBODY,
    PAST,
    PLANESWALKER,
    STACK,
    WORLD,
)
from apnap.engine.state.traits import Traits

_NOBODY_YET: Final[list[int]] = []

# What a quick pass over the permanents may find.
_MISFITS: Final = 1 << 0
_NAMESAKES: Final = 1 << 1
_WORLDS: Final = 1 << 2
_OPPOSED_COUNTERS: Final = 1 << 3

LETHAL_POISON: Final = 10
_MOST_ROUNDS: Final = 1000  # in a row: a replacement can make one fall due again and again


def perform_state_based_actions(state: State) -> bool:
    """Repeat until none apply (CR 704.3). Says whether any did."""
    if state.roster().is_precarious:
        state.add_chore(CHECK_PERMANENTS)
    has_acted = False
    rounds: i64 = 0
    while state.has_chore(STATE_CHECKS) and not state.is_over():
        rounds += 1
        if rounds > _MOST_ROUNDS:
            raise EndlessLoop
        checks_permanents = state.has_chore(CHECK_PERMANENTS)
        checks_strays = state.has_chore(CHECK_STRAYS)
        state.clear_chore(STATE_CHECKS)
        # Losses are settled first, since a permanent that is about to go may be preventing one.
        losers = _NOBODY_YET
        ending: i64 = 0
        if _may_anyone_lose(state):
            losers = []
            ending = _find_losers(state, losers)
        if checks_strays:
            _remove_strays(state)
            if state.settings.is_commander and _return_commanders(state):
                has_acted = True
        if checks_permanents and _check_permanents(state):
            has_acted = True
        if state.player_count > 2 and exile_abandoned(state):
            has_acted = True
        if losers:
            eliminate(state, losers, ending)
            has_acted = True
    return has_acted


def _may_anyone_lose(state: State) -> bool:
    for player in range(state.player_count):
        if state.life(player) <= 0 or state.has_player_flag(player, DREW_FROM_NOTHING):
            return True
        if state.has_counters(player):
            return True
    return state.settings.is_commander


def _find_losers(state: State, losers: list[int]) -> i64:
    """CR 704.5a-c. Returns why the last of them loses."""
    ending = 0
    for player in range(state.player_count):
        reason = 0
        if state.life(player) <= 0 and not applies(state, SURVIVES_WITHOUT_LIFE, player):
            reason = BY_LIFE
        elif state.has_player_flag(player, DREW_FROM_NOTHING):
            reason = BY_EMPTY_LIBRARY
        elif state.details(player).counters and state.counters(player, POISON) >= LETHAL_POISON:
            reason = BY_POISON
        elif state.settings.is_commander and has_lethal_commander_damage(state, player):
            reason = BY_COMMANDER_DAMAGE
        if reason and not state.has_lost(player):
            state.set_player_flag(player, DREW_FROM_NOTHING, False)
            if would_lose(state, player):
                losers.append(player)
                ending = reason
    return ending


def _return_commanders(state: State) -> bool:
    return len(move_cards(state, commanders_going_back(state), COMMAND)) > 0


def _remove_strays(state: State) -> None:
    """CR 704.5d-e."""
    for player in range(state.player_count):
        for zone in range(i64(STACK)):
            card = i64(0) if zone == BATTLEFIELD else state.first(player, zone)
            card = state.flagged_from(card, TOKEN | COPY)
            while card:
                following = state.flagged_from(state.after(card), TOKEN | COPY)
                if preparer_of(state, card) == NOBODY:
                    state.cease(card)
                card = following
    refresh(state)


def _check_permanents(state: State) -> bool:
    suspected = _suspicions(state)
    if not suspected:
        return False
    dying: list[int] = []
    destroyed: list[int] = []
    loose: list[int] = []
    for player in range(state.player_count):
        card = state.noteworthy_from(state.first(player, BATTLEFIELD))
        while card:
            if _may_be_a_misfit(state, card, state.types(card)):
                _judge(state, card, dying, destroyed, loose)
            card = state.noteworthy_from(state.after(card))
    if suspected & (_NAMESAKES | _WORLDS):
        surplus = _surplus_legends(state) + _surplus_worlds(state)
        dying += [card for card in dict.fromkeys(surplus) if card not in dying]
        destroyed = [card for card in destroyed if card not in surplus]
    for card in loose:
        _note_former_attachment(state, card)
    for card in dying:
        _note_former_attachment(state, card)
    for card in loose:
        announce_unattaching(state, card)
        state.set_host(card, NOBODY)
    if destroyed:
        dying += doomed(state, destroyed, None, True)
    move_cards(state, dying, GRAVEYARD)
    has_cancelled = suspected & _OPPOSED_COUNTERS != 0 and _cancel_counters(state)
    if loose:
        refresh(state)
    return has_cancelled or len(dying) + len(destroyed) + len(loose) > 0


def _judge(
    state: State, card: i64, dying: list[int], destroyed: list[int], loose: list[int]
) -> None:
    if _has_nothing_left(state, card):
        dying.append(card)
    elif _is_lethally_damaged(state, card):
        destroyed.append(card)
    elif _is_misattached(state, card):
        is_lost = is_aura(state, card) and not cease_bestowing(state, card)
        (dying if is_lost else loose).append(card)
    elif _is_older_role(state, card):
        dying.append(card)
    elif lacks_protector(state, card) and state.players_left() > 1:
        appoint_protector(state, card)
    state.clear_flag(card, TOUCHED_BY_DEATH)


def _suspicions(state: State) -> i64:
    """A quick pass that allocates nothing and errs towards finding something."""
    found: i64 = 0
    worlds: i64 = 0
    for player in range(state.player_count):
        names: i64 = 0  # of the player's legends, hashed into a bit set
        card = state.noteworthy_from(state.first(player, BATTLEFIELD))
        while card:
            types = state.types(card)
            if _may_be_a_misfit(state, card, types):
                found |= _MISFITS
            if state.kinds_of_counter(card) > 1 and _opposed_counters(state, card):
                found |= _OPPOSED_COUNTERS
            if types & LEGENDARY:
                name = _name_bits(state.traits(card))
                found |= _NAMESAKES if names & name else 0
                names |= name
            worlds += 1 if types & WORLD else 0
            card = state.noteworthy_from(state.after(card))
    return found | _WORLDS if worlds > 1 else found


def _name_bits(traits: Traits) -> i64:
    return -1 if HALVED >> traits.layout() & 1 else 1 << hash(traits.name) % 61


def _may_be_a_misfit(state: State, card: i64, types: i64) -> bool:
    if types & CREATURE and state.damage(card) >= state.toughness(card):
        return True
    if types & CREATURE and state.is_answered(LETHAL_BY_POWER):
        return True
    if types & BATTLE or state.has_flag(card, TOUCHED_BY_DEATH):
        return True
    if types & PLANESWALKER and _has_nothing_left(state, card):
        return True
    if types & ENCHANTMENT or state.host(card) != NOBODY:
        return _is_misattached(state, card) or _is_older_role(state, card)
    return False


def _has_nothing_left(state: State, card: i64) -> bool:
    """CR 704.5f, 704.5i, 704.5v."""
    if state.has_type(card, BATTLE) and is_defeated(state, card):
        return True
    if state.has_type(card, CREATURE) and state.toughness(card) <= 0:
        return True
    return state.has_type(card, PLANESWALKER) and state.counters(card, LOYALTY) == 0


def _is_lethally_damaged(state: State, card: i64) -> bool:
    """CR 704.5g-h."""
    if not state.has_type(card, CREATURE) or state.has_keyword(card, INDESTRUCTIBLE):
        return False
    return state.damage(card) >= lethal_size(state, card) or state.has_flag(card, TOUCHED_BY_DEATH)


def _note_former_attachment(state: State, card: i64) -> None:
    """What was attached to a permanent is part of its last known information (CR 608.2h)."""
    host = state.host(card)
    row = i64(NOBODY) if host == NOBODY else state.recall(host)
    if row != NOBODY and state.zone(row) == PAST and state.ref(row) == host:
        notes = state.notes(row)
        state.set_notes(
            row, notes.with_refs(ATTACHMENTS, (*notes.refs_of(ATTACHMENTS), state.ref(card)))
        )


def _is_misattached(state: State, card: i64) -> bool:
    """CR 704.5m-p."""
    if state.host(card) == NOBODY:
        return is_aura(state, card)
    host = state.find(state.host(card))
    if host == NOBODY or state.has_type(card, CREATURE):  # also one with reconfigure
        return True
    return not can_attach(state, card, host)


def _is_older_role(state: State, card: i64) -> bool:
    """CR 704.5y."""
    if not state.traits(card).subtype_bits & ROLE:
        return False
    for other in state.cards(state.controller(card), BATTLEFIELD):
        if state.traits(other).subtype_bits & ROLE and state.host(other) == state.host(card):
            if state.timestamp(other) > state.timestamp(card):
                return True
    return False


def _surplus_legends(state: State) -> list[int]:
    """CR 704.5j."""
    surplus: list[int] = []
    for player in state.players():
        by_name: dict[str, list[int]] = {}
        for card in state.cards(player, BATTLEFIELD):
            if state.has_type(card, LEGENDARY) and not applies(state, IGNORES_LEGEND_RULE, card):
                for name in state.traits(card).names():
                    by_name.setdefault(name, []).append(card)
        for namesakes in by_name.values():
            if len(namesakes) > 1:
                kept = ask_entity(state, None, player, "keep_legend", namesakes)
                surplus += [card for card in namesakes if card != kept]
    return surplus


def _surplus_worlds(state: State) -> list[int]:
    """CR 704.5k."""
    worlds = [card for card in state.permanents() if state.has_type(card, WORLD)]
    if len(worlds) < 2:
        return []
    newest = max([state.timestamp(card) for card in worlds])
    return [card for card in worlds if state.timestamp(card) != newest]


def _opposed_counters(state: State, card: i64) -> i64:
    return min(state.counters(card, PLUS_ONE), state.counters(card, MINUS_ONE))


def _cancel_counters(state: State) -> bool:
    """CR 704.5q."""
    has_cancelled = False
    for card in state.permanents():
        count = _opposed_counters(state, card) if state.details(card).counters else i64(0)
        if count:
            remove_counters(state, card, PLUS_ONE, count)
            remove_counters(state, card, MINUS_ONE, count)
            has_cancelled = True
    return has_cancelled
