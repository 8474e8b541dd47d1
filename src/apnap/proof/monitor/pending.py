"""Nobody gets priority while a state-based action or a triggered ability waits (CR 117.5)."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.faces import preparer_of
from apnap.engine.rules.questions import applies
from apnap.engine.state import statics
from apnap.engine.state.event import DESTROY, LOSE_GAME, MOVE
from apnap.engine.state.flags import COPY, TOKEN
from apnap.engine.state.keywords import INDESTRUCTIBLE
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    CREATURE,
    LEGENDARY,
    NOBODY,
    PLANESWALKER,
    STACK,
)
from apnap.proof.monitor.finding import Finding, named

_LETHAL_POISON: Final = 10


def check_nothing_pending(state: State) -> None:
    if state.waiting_triggers():
        raise Finding("pending", "603.3", "an ability has triggered and is not on the stack")
    for player in state.players():
        _check_player(state, player)
        legends: list[str] = []
        for card in state.cards(player, BATTLEFIELD):
            _require(state, card, _clause_against(state, card, legends))


def _require(state: State, entity: i64, broken: str) -> None:
    if broken:
        raise Finding("pending", broken, f"a state-based action is due for {named(state, entity)}")


def _check_player(state: State, player: i64) -> None:
    if not applies(state, statics.CANT_LOSE, player) and not state.is_replaced(LOSE_GAME):
        needs_life = not applies(state, statics.SURVIVES_WITHOUT_LIFE, player)
        _require(state, player, "704.5a" if needs_life and state.life(player) <= 0 else "")
        is_poisoned = state.counters(player, "poison") >= _LETHAL_POISON
        _require(state, player, "704.5c" if is_poisoned else "")
    for zone in range(STACK):
        card = 0 if zone == BATTLEFIELD else state.first(player, zone)
        while card:
            if state.has_flag(card, TOKEN | COPY) and preparer_of(state, card) == NOBODY:
                _require(state, card, "704.5d" if state.has_flag(card, TOKEN) else "704.5e")
            card = state.after(card)


def _clause_against(state: State, card: i64, legends: list[str]) -> str:
    traits = state.traits(card)
    if traits.types & CREATURE:
        if state.toughness(card) <= 0:
            return "704.5f"
        is_by_power = applies(state, statics.LETHAL_BY_POWER, card)
        lethal = max(state.power(card), 1) if is_by_power else state.toughness(card)
        if state.damage(card) >= lethal and not traits.keywords & INDESTRUCTIBLE:
            if not state.is_replaced(DESTROY) and not state.is_replaced(MOVE):
                return "704.5g"
    if traits.types & PLANESWALKER and not state.counters(card, "loyalty"):
        return "704.5i"
    if traits.types & LEGENDARY and not applies(state, statics.IGNORES_LEGEND_RULE, card):
        if traits.name and traits.name in legends:
            return "704.5j"
        legends.append(traits.name)
    if state.counters(card, "+1/+1") and state.counters(card, "-1/-1"):
        return "704.5q"
    return _clause_against_attachment(state, card)


def _clause_against_attachment(state: State, card: i64) -> str:
    traits = state.traits(card)
    host = state.find(state.host(card))
    if "Aura" in traits.subtypes:
        return "704.5m" if host == NOBODY else ""
    if state.host(card) == NOBODY:
        return ""
    if "Equipment" in traits.subtypes and not traits.types & CREATURE:
        return "704.5n" if host == NOBODY or not state.has_type(host, CREATURE) else ""
    return "" if "Fortification" in traits.subtypes and host != NOBODY else "704.5p"
