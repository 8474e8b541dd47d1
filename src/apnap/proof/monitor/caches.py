"""What the engine keeps to save time is what it would get by working everything out again."""

from apnap.engine.rules.actions import list_actions
from apnap.engine.rules.lasting import drop_lapsed
from apnap.engine.rules.layers import relayer
from apnap.engine.rules.priority import has_nothing_to_do
from apnap.engine.state.digest import fingerprint
from apnap.engine.state.state import State
from apnap.engine.state.terms import STACK
from apnap.engine.state.traits import Traits
from apnap.proof.monitor.finding import Finding, named


def check_characteristics(state: State) -> None:
    fresh = state.clone()
    fresh.is_journaling = False
    for entity in range(state.entity_count()):
        if state.zone(entity) <= STACK or state.is_player(entity):
            fresh.set_traits(entity, state.details(entity).base)
            if state.details(entity).base.kit.watches and entity not in fresh.roamers():
                fresh.let_roam(entity)
    relayer(fresh)
    while drop_lapsed(fresh):
        relayer(fresh)
    for entity in range(state.entity_count()):
        if state.zone(entity) <= STACK:
            is_same = _are_alike(state.traits(entity), fresh.traits(entity))
            if not is_same or state.controller(entity) != fresh.controller(entity):
                raise Finding("layers", "613.5", f"{named(state, entity)} is out of date")
    kept, due = state.roster(), fresh.roster()
    if (
        len(kept.triggers) != len(due.triggers)
        or len(kept.replacements) != len(due.replacements)
        or len(kept.rule_changes) != len(due.rule_changes)
    ):
        raise Finding("layers", "113.6", "the list of abilities in force is out of date")


def _are_alike(kept: Traits, fresh: Traits) -> bool:
    if kept.is_same_as(fresh):
        return True
    probe = kept.copy()
    probe.kit = fresh.kit  # An effect may build the abilities that it grants anew each time.
    mine = [fingerprint(each) for each in kept.kit.abilities]
    return probe.is_same_as(fresh) and mine == [fingerprint(each) for each in fresh.kit.abilities]


def check_idle_players(state: State) -> None:
    """What is known of a player's options, to save a look, is what a look would find."""
    for player in state.players():
        twin = state.clone()
        twin.is_journaling = False
        twin.set_withdrawn(())
        is_idle = has_nothing_to_do(twin, player)
        known = list_actions(twin, player)
        twin.forget_facts()
        twin.forget_all_means()
        fresh = list_actions(twin, player)
        if known != fresh or (is_idle and len(fresh) > 1):
            raise Finding("options", "117.1", f"player {player} would be denied a play")
