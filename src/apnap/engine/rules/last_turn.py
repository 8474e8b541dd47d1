"""What is kept of a turn once it is over, in games whose cards look that far back (CR 608.2i)."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.state.context import Notes
from apnap.engine.state.event import (
    ATTACK,
    BLOCK,
    CAST,
    DAMAGE,
    IN_COMBAT,
    LOSE_LIFE,
    MOVE,
    STEP,
    UNTAP_PERMANENT,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, HAND, NOBODY

# A turn is noted down only if its log has all of these.
LOOKS_AT_LAST_TURN: Final = 1 << ATTACK | 1 << DAMAGE | 1 << LOSE_LIFE | 1 << MOVE | 1 << STEP

# Notes on players. The last three are about that player's own last turn, or the time since.
LOST_LIFE: Final = "life_lost"
CREATURES_ENTERED: Final = "creatures_entered"
ATTACKERS: Final = "attackers"
ATTACKED: Final = "attacked"
COMBAT_DAMAGE_SINCE: Final = "combat_damage_since"


# Notes on players, which are taken only for cards that look back further still.
LOOKS_AT_GAME: Final = LOOKS_AT_LAST_TURN | 1 << BLOCK | 1 << CAST | 1 << UNTAP_PERMANENT
EXTRA_TURN: Final = "extra turn"  # the number of their latest
OWN_TURN: Final = "own turn"  # likewise, of any kind, that is over
HAND_SIZE: Final = "hand size"
UNTAPPED: Final = "untapped"
ARRIVALS_SINCE: Final = "arrivals since"  # their own turn
NONCREATURE_SPELLS: Final = "noncreature spells"  # since that began
HIT_BY: Final = "hit by "  # with the name of a creature that has dealt them combat damage
# And on permanents.
DAMAGED: Final = "damaged"
ATTACKS: Final = "attacks"
LAST_ATTACK: Final = "last attack"  # these three are numbers of turns
LAST_BLOCK: Final = "last block"
LAST_BLOCKED: Final = "last blocked"


def note_name(fact: str) -> str:
    return f"last turn's {fact}"


def combat_damage_this_turn(state: State, player: i64) -> i64:
    log = state.turn_log()
    return sum(
        [e.amount for e in log if e.kind == DAMAGE and e.flags & IN_COMBAT and e.other == player]
    )


def note_the_turn(state: State) -> None:
    """As it ends."""
    log = state.turn_log()
    if state.settings.remembered_events & LOOKS_AT_GAME == LOOKS_AT_GAME:
        for player in range(state.player_count):
            state.set_notes(player, notes_so_far(state, player, True))
        for card in state.permanents():
            state.set_notes(card, notes_so_far(state, card, True))
    for player in range(state.player_count):
        events = [event for event in log if event.player == player]
        lost = sum([event.amount for event in events if event.kind == LOSE_LIFE])
        entered = [
            event.other
            for event in events
            if event.kind == MOVE
            and event.destination == BATTLEFIELD
            and state.has_type(state.recall(event.other), CREATURE)
        ]
        notes = state.notes(player).with_number(note_name(LOST_LIFE), lost)
        notes = notes.with_refs(note_name(CREATURES_ENTERED), tuple(entered))
        damage = notes.number(note_name(COMBAT_DAMAGE_SINCE)) + combat_damage_this_turn(
            state, player
        )
        if player == state.active_player():
            attacks = [event for event in events if event.kind == ATTACK]
            foes = {event.other for event in attacks if 0 <= event.other < state.player_count}
            notes = notes.with_refs(note_name(ATTACKERS), tuple([event.card for event in attacks]))
            notes = notes.with_refs(note_name(ATTACKED), tuple(sorted(foes)))
            damage = 0
        state.set_notes(player, notes.with_number(note_name(COMBAT_DAMAGE_SINCE), damage))


def notes_so_far(state: State, entity: i64, is_over: bool = False) -> Notes:
    """What is noted of a player's or a permanent's past, with this turn taken in."""
    if state.is_player(entity):
        return _players_past(state, entity, is_over)
    notes = state.notes(entity)
    ref = state.ref(entity)
    for event in state.turn_log():
        if event.kind == BLOCK and ref in (event.card, event.other):
            notes = notes.with_number(
                LAST_BLOCK if ref == event.card else LAST_BLOCKED, state.turn()
            )
        elif event.card == ref and event.kind == ATTACK:
            notes = notes.with_number(ATTACKS, notes.number(ATTACKS) + 1)
            notes = notes.with_number(LAST_ATTACK, state.turn())
        elif (
            event.card == ref and event.kind == DAMAGE and event.other not in notes.refs_of(DAMAGED)
        ):
            notes = notes.with_refs(DAMAGED, (*notes.refs_of(DAMAGED), event.other))
    return notes


def _players_past(state: State, player: i64, is_over: bool) -> Notes:
    notes = state.notes(player)
    is_theirs = is_over and player == state.active_player()
    spells = i64(0) if is_theirs else notes.number(NONCREATURE_SPELLS)
    arrivals = [ref for ref in notes.refs_of(ARRIVALS_SINCE) if state.find(ref) != NOBODY]
    for event in state.turn_log():
        if event.kind == MOVE and event.destination == BATTLEFIELD:
            arrivals.append(event.other)
        elif event.kind == CAST and event.player == player:
            spells += 0 if state.has_type(state.recall(event.card), CREATURE) else 1
        elif event.kind == DAMAGE and event.flags & IN_COMBAT and event.other == player:
            notes = notes.with_number(HIT_BY + state.traits(state.recall(event.card)).name, 1)
    notes = notes.with_number(NONCREATURE_SPELLS, spells)
    notes = notes.with_refs(ARRIVALS_SINCE, tuple([] if is_theirs else arrivals))
    if is_theirs:
        notes = notes.with_number(OWN_TURN, state.turn())
    if is_over:
        ready = [card for card in state.cards(player, BATTLEFIELD) if not state.is_tapped(card)]
        notes = notes.with_refs(UNTAPPED, tuple([state.ref(card) for card in ready]))
        notes = notes.with_number(HAND_SIZE, state.count(player, HAND))
    return notes
