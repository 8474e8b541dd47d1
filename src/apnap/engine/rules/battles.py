"""The state-based actions of battles (CR 704.5v-x)."""

from mypy_extensions import i64

from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.counters import DEFENSE
from apnap.engine.rules.triggering import triggers_under_way
from apnap.engine.state.context import PROTECTOR
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLE


def is_defeated(state: State, battle: i64) -> bool:
    """CR 310.7."""
    if state.counters(battle, DEFENSE):
        return False
    return all(ctx.source != state.ref(battle) for ctx in triggers_under_way(state))


def lacks_protector(state: State, card: i64) -> bool:
    """CR 310.10, 310.11a."""
    if not state.has_type(card, BATTLE) or "Siege" not in state.traits(card).subtypes:
        return False
    protector = state.protector(card)
    if protector == state.controller(card) and state.notes(card).refs_of(PROTECTOR):
        return True
    if protector != state.controller(card) and not state.has_lost(protector):
        return False
    return all(state.foe(other) != state.ref(card) for other in state.permanents())


def appoint_protector(state: State, battle: i64) -> None:
    player = state.controller(battle)
    protector = ask_entity(state, None, player, "protector", state.opponents(player))
    state.set_notes(battle, state.notes(battle).with_refs(PROTECTOR, (protector,)))
