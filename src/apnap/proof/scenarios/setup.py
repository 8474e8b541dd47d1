"""The start of a scenario's game: permanents enter one by one, replaced but not triggering."""

from functools import partial

from apnap.api.cards import Cards
from apnap.api.origins import settings_for
from apnap.core.errors import not_modelled
from apnap.core.spelling import did_you_mean
from apnap.engine.rules.arranging import place
from apnap.engine.rules.chance import fix_results
from apnap.engine.rules.commanders import make_commander
from apnap.engine.rules.faces import traits_of_face
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.moving import enter_showing, move_all, planned_move
from apnap.engine.state import flags, terms
from apnap.engine.state.card import Card
from apnap.engine.state.frames import SECOND
from apnap.engine.state.settings import DEFAULT_TURN_LIMIT
from apnap.engine.state.state import State, new_state
from apnap.engine.state.terms import BATTLEFIELD, LIBRARY, PAST
from apnap.proof.driving.session import Edit, Session
from apnap.proof.scenarios.scenario import Placement, Scenario

_SEED = 0


def _definitions(scenario: Scenario, cards: Cards) -> dict[str, Card]:
    """Raises Unsupported for all that is not modelled, at once."""
    names = dict.fromkeys([*scenario.cards, *(each.card for each in scenario.placements)])
    reasons = {
        name: cards.missing(name) if name in cards else [_absence(name, cards)] for name in names
    }
    if any(reasons.values()):
        raise not_modelled({name: pieces for name, pieces in reasons.items() if pieces})
    return {name: cards.definition(name) for name in names}


def _absence(name: str, cards: Cards) -> str:
    return f"no card has that name{did_you_mean(name, cards.nearest(name))}"


def prepare(scenario: Scenario, pool: Cards) -> tuple[Session, Edit]:
    """A game with all but its permanents, and the edit that puts those in and begins it."""
    cards = _definitions(scenario, pool)
    groups, limit = [list(cards.values()), []], _last_turn(scenario)
    settings = settings_for(groups, "all", "manual", limit, [pool], scenario.is_commander)
    state = new_state(settings, sum(each.count for each in scenario.placements), _SEED)
    labels, waiting = {}, []
    for seat, life in enumerate(scenario.lives):
        state.set_life(seat, life)
        state.set_player_flag(seat, flags.KEPT_HAND, True)
    for each in scenario.placements:
        for _ in range(each.count):
            zone = PAST if each.zone == BATTLEFIELD else each.zone
            entity = place(state, cards[each.card], each.seat, zone, each.seat)
            if zone == terms.COMMAND:
                make_commander(state, entity)
            if zone == PAST:
                waiting.append((entity, each))
            elif zone == LIBRARY:
                state.reposition(entity, state.count(each.seat, LIBRARY))
            if each.label:
                labels[each.label] = entity
    for seat, results in enumerate(scenario.chance):
        fix_results(state, results, seat)
    state.set_starting_player(0)
    state.add_chore(flags.RELAYER)
    refresh(state)
    state.is_journaling = True
    return Session(state, labels), partial(_begin, waiting)


def _last_turn(scenario: Scenario) -> int:
    """A stop between two turns is made by the turn limit, before anything of the next happens."""
    if scenario.stop_step == terms.UNTAP:
        return max(scenario.stop_turn - 1, 1)
    is_last = scenario.stop_step == terms.CLEANUP
    return scenario.stop_turn if is_last else scenario.stop_turn + DEFAULT_TURN_LIMIT


def _begin(waiting: list[tuple[int, Placement]], state: State) -> None:
    for entity, placement in waiting:
        if "Aura" in state.traits(entity).subtypes:  # Entering would attach it (CR 303.4f).
            state.relocate(entity, BATTLEFIELD, placement.seat, 0, None)
            refresh(state)
        else:
            # It comes from outside the game: what comes from nowhere is a token being created.
            state.relocate(entity, terms.SIDEBOARD, placement.seat, 0, None)
            entry = planned_move(state, entity, BATTLEFIELD)
            if placement.face:
                enter_showing(state, entry, traits_of_face(state, entity, SECOND))
            move_all(state, [entry])
        if placement.tapped and state.zone(entity) == BATTLEFIELD:
            state.set_flag(entity, flags.TAPPED)
    for entity in state.permanents():
        state.backdate(entity)
    state.clear_waiting_triggers()
    state.add_chore(flags.RELAYER | flags.CHECK_PLAYERS)
    state.set_priority(0, 0)
    state.set_stage(flags.MULLIGAN)  # Every hand is kept, so what follows that comes next.
