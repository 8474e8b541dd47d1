"""A position as one seat may know it."""

from typing import Any

from apnap.api.labels import describe_choice
from apnap.api.sight import EVERYTHING, Sight, text_of, text_of_play
from apnap.api.standing import designations_of, standing_of
from apnap.engine.rules.daylight import DAYLIGHT_NAMES, daylight
from apnap.engine.rules.faces import is_prepared
from apnap.engine.rules.lasting import is_void
from apnap.engine.rules.mana_pool import unrestricted
from apnap.engine.rules.permanents import is_held_back
from apnap.engine.rules.phasing import phased_out
from apnap.engine.state import terms
from apnap.engine.state.context import CHOSEN, Context
from apnap.engine.state.flags import BEING_SEARCHED, BLOCKED, ENDING_NAMES, LANDS_PLAYED
from apnap.engine.state.frames import FACE_NAMES
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.mana_cost import format_mana
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, HAND, LIBRARY, NOBODY, STACK, names_in

_ZONES = (BATTLEFIELD, HAND, LIBRARY, terms.GRAVEYARD, terms.EXILE, terms.COMMAND, terms.SIDEBOARD)


class View:
    """What `seat` may know of one moment of a game. It stays as it is when the game goes on."""

    def __init__(self, state: State, seat: int, *, sees_all: bool = False) -> None:
        self.seat = seat
        self._sight = Sight(state.clone(), EVERYTHING if sees_all else 1 << seat)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, fit for JSON. `choice` is None unless it is this seat's to make."""
        sight = self._sight
        state = sight.state
        is_asked = state.choice is not None and state.choice.player == self.seat
        return {
            "seat": self.seat,
            "variant": "commander" if state.settings.is_commander else "constructed",
            "turn": max(state.turn(), 1),
            "step": terms.STEP_NAMES[state.step()] if state.turn() else "opening",
            "active_player": state.active_player(),
            "daylight": DAYLIGHT_NAMES[daylight(state)],
            "players": [_player(sight, seat) for seat in range(state.player_count)],
            "stack": [_object(sight, item) for item in reversed(state.cards(0, STACK))],
            "effects": [
                _effect(sight, each) for each in state.lasting() if not is_void(state, each)
            ],
            "choice": describe_choice(state) if is_asked else None,
            "outcome": _outcome(state) if state.is_over() else None,
        }

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}>"


def _outcome(state: State) -> dict[str, Any]:
    winner = None if state.winner() == NOBODY else state.winner()
    return {"winner": winner, "reason": ENDING_NAMES[state.ending()]}


def _player(sight: Sight, seat: int) -> dict[str, Any]:
    state = sight.state
    pools = state.restricted_mana()
    restricted = sum(pool.mana for pool in pools if pool.player == seat and pool.spend_only)
    return {
        "seat": seat,
        "life": state.life(seat),
        "has_lost": state.has_lost(seat),
        "counters": dict(state.details(seat).counters),
        "mana_pool": format_mana(unrestricted(state, seat)),
        "restricted_mana": format_mana(restricted),
        "lands_played": state.tally(seat, LANDS_PLAYED),
        "mulligans": state.mulligans(seat),
        **{terms.ZONE_NAMES[zone]: _zone(sight, seat, zone) for zone in _ZONES},
        "phased_out": [_object(sight, c) for c in phased_out(state) if state.controller(c) == seat],
        **standing_of(state, seat),
    }


def _zone(sight: Sight, seat: int, zone: int) -> dict[str, Any]:
    """How many cards it has, and those that are known."""
    state = sight.state
    cards = state.cards(seat, zone)
    known = {
        card: _object(sight, card) for card in cards if zone == BATTLEFIELD or sight.sees(card)
    }
    shown = list(known.values())
    if zone == LIBRARY and not state.has_player_flag(seat, BEING_SEARCHED):
        from_top = enumerate(reversed(cards))
        shown = [known[card] | {"position": place} for place, card in from_top if card in known]
    elif zone in (LIBRARY, terms.SIDEBOARD) or (zone == HAND and sight.seats != 1 << seat):
        shown.sort(key=lambda card: (card["name"], card["id"]))  # Their order is a secret.
    return {"count": len(cards), "cards": shown}


def _object(sight: Sight, entity: int) -> dict[str, Any]:
    state = sight.state
    shown = sight.identify(entity) | {
        "owner": state.owner(entity),
        "controller": state.controller(entity),
    }
    if not state.is_ability(entity):
        shown |= _characteristics(state, entity)
    if state.last_zone(entity) == BATTLEFIELD:
        shown |= _status(sight, entity)
    elif state.zone(entity) == STACK and (play := state.play(entity)):
        shown |= _announcement(sight, play)
    return shown


def _characteristics(state: State, entity: int) -> dict[str, Any]:
    traits = state.traits(entity)
    is_creature = state.has_type(entity, terms.CREATURE)
    return {
        "cost": None if traits.cost is None else traits.cost.mana,
        "colors": names_in(traits.colors, terms.COLOR_NAMES),
        "types": names_in(traits.types, terms.TYPE_NAMES),
        "subtypes": list(traits.subtypes),
        "keywords": [*names_in(traits.keywords, KEYWORD_NAMES), *traits.kit.keyword_names],
        "power": state.power(entity) if is_creature else None,
        "toughness": state.toughness(entity) if is_creature else None,
        "counters": dict(state.details(entity).counters),
        "token": state.is_token(entity),
        "designations": designations_of(state, entity),
    }


def _status(sight: Sight, card: int) -> dict[str, Any]:
    state = sight.state
    host = state.host(card)
    return {
        "tapped": state.is_tapped(card),
        "summoning_sick": is_held_back(state, card),
        "damage": state.damage(card),
        "attached_to": None if host == NOBODY else sight.identify_ref(host),
        "attacking": sight.identify_ref(state.foe(card)) if state.is_attacking(card) else None,
        "blocking": sight.identify_ref(state.foe(card)) if state.is_blocking(card) else None,
        "also_blocking": [sight.identify_ref(ref) for ref in state.foes(card)[1:]],
        "blocked": state.has_flag(card, BLOCKED),
        "chosen": _chosen(state, card),
        "face": FACE_NAMES[state.details(card).base.face],
        "prepared": is_prepared(state, card),
    }


def _chosen(state: State, card: int) -> dict[str, str | int]:
    notes = state.notes(card)
    noted: dict[str, str | int] = {**notes.words, **notes.numbers}
    return {name.removeprefix(CHOSEN): noted[name] for name in noted if name.startswith(CHOSEN)}


def _announcement(sight: Sight, play: Context) -> dict[str, Any]:
    return {
        "source": sight.identify_ref(play.source),
        "text": text_of_play(play),
        "x": play.x,
        "targets": [sight.identify_ref(ref) for slot in play.targets for ref in slot],
    }


def _effect(sight: Sight, active: Active) -> dict[str, Any]:
    present = [ref for ref in active.affected if sight.state.find(ref) != NOBODY]
    return {
        "source": sight.identify_ref(active.ctx.source),
        "controller": active.ctx.controller,
        "text": text_of(active.ability),
        "affects": [sight.identify_ref(ref) for ref in present],
        "until": active.duration.until,
    }
