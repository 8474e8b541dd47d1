"""What a player or a permanent has become over a game, as plain data. All of it is public."""

from typing import Any

from apnap.engine.mechanics.rare.dungeons import ROOM
from apnap.engine.mechanics.rare.pairing import IsPaired
from apnap.engine.mechanics.rare.speed import SPEED
from apnap.engine.mechanics.rare.the_ring import TEMPTATIONS, RingBearer
from apnap.engine.rules.commanders import commander_damage, commanders_of, times_cast
from apnap.engine.rules.faces import is_face_down
from apnap.engine.rules.questions import applies
from apnap.engine.state.context import DESIGNATION, Context
from apnap.engine.state.flags import COMMANDER, SADDLED
from apnap.engine.state.state import State
from apnap.engine.state.statics import GOADED
from apnap.engine.state.terms import BATTLEFIELD, COMMAND

_IS_PAIRED, _RING_BEARER = IsPaired(), RingBearer()


def standing_of(state: State, seat: int) -> dict[str, Any]:
    """The keys that a view adds to a player."""
    everyones = [card for each in range(state.player_count) for card in _commanders(state, each)]
    hits = {card: commander_damage(state, card, seat) for card in everyones}
    return {
        "designations": designations_of(state, seat),
        "speed": state.notes(seat).number(SPEED),
        "times_tempted": state.notes(seat).number(TEMPTATIONS),
        "dungeon": _dungeon(state, seat),
        "commanders": [
            {"name": state.card(card).name, "times_cast": times_cast(state, card)}
            for card in _commanders(state, seat)
        ],
        "commander_damage": [
            {"owner": state.owner(card), "name": state.card(card).name, "damage": damage}
            for card, damage in hits.items()
            if damage
        ],
    }


def _commanders(state: State, seat: int) -> list[int]:
    """By name, since which objects they are may be hidden."""
    cards = commanders_of(state, seat) if state.settings.is_commander else []
    return sorted(cards, key=lambda card: state.card(card).name)


def _dungeon(state: State, seat: int) -> dict[str, str] | None:
    for card in state.cards(seat, COMMAND):
        if room := state.notes(card).word(ROOM):
            return {"name": state.card(card).name, "room": room}
    return None


def designations_of(state: State, entity: int) -> list[str]:
    numbers = state.notes(entity).numbers
    names = [
        name.removeprefix(DESIGNATION)
        for name, has_it in numbers.items()
        if has_it and name.startswith(DESIGNATION)
    ]
    if not state.is_player(entity):
        if state.has_flag(entity, COMMANDER) and not is_face_down(state, entity):
            names.append("commander")
        if state.last_zone(entity) == BATTLEFIELD:
            names += _designations_of_permanent(state, entity)
    return sorted(names)


def _designations_of_permanent(state: State, card: int) -> list[str]:
    ctx = Context(state.ref(card), state.controller(card), None)
    marks = {
        "saddled": state.has_flag(card, SADDLED),
        "goaded": state.zone(card) == BATTLEFIELD and applies(state, GOADED, card),
        "paired": _IS_PAIRED.matches(state, ctx, card),
        "ring-bearer": _RING_BEARER.includes(state, ctx, card),
    }
    return [name for name, has_it in marks.items() if has_it]
