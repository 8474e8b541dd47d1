"""What is kept of a turn once it is over, in games whose cards look that far back (CR 608.2i)."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.state.event import ATTACK, DAMAGE, IN_COMBAT, LOSE_LIFE, MOVE, STEP
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, CREATURE

# A turn is noted down only if its log has all of these.
LOOKS_AT_LAST_TURN: Final = 1 << ATTACK | 1 << DAMAGE | 1 << LOSE_LIFE | 1 << MOVE | 1 << STEP

# Notes on players. The last three are about that player's own last turn, or the time since.
LOST_LIFE: Final = "life_lost"
CREATURES_ENTERED: Final = "creatures_entered"
ATTACKERS: Final = "attackers"
ATTACKED: Final = "attacked"
COMBAT_DAMAGE_SINCE: Final = "combat_damage_since"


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
