"""Auras and Equipment, and what they can be attached to (CR 301.5, 303.4, 701.3)."""

from mypy_extensions import i64

from apnap.engine.rules.layers import refresh
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import announce, find_matches, fire
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, ATTACH, named_action
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_ATTACH, PROTECTION
from apnap.engine.state.subtypes import AURA, EQUIPMENT
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, GRAVEYARD, LAND, NOBODY


def is_aura(state: State, card: i64) -> bool:
    return state.traits(card).subtype_bits & AURA != 0


def can_attach(state: State, card: i64, host: i64) -> bool:
    traits = state.traits(card)
    if traits.types & CREATURE and "reconfigure" not in traits.kit.keyword_names:  # CR 301.5c
        return False
    if host == card or applies(state, PROTECTION, host, card):
        return False
    if applies(state, CANT_ATTACH, card, host):
        return False
    if traits.subtype_bits & AURA:
        enchant = traits.kit.enchant
        if enchant is None or not enchant.zone_bits >> state.zone(host) & 1:
            return False
        ctx = Context(state.ref(card), state.controller(card), None)
        return enchant.sieve.passes(state, ctx, host)
    if state.zone(host) != BATTLEFIELD:
        return False
    if traits.subtype_bits & EQUIPMENT:
        return state.has_type(host, CREATURE)
    return "Fortification" in traits.subtypes and state.has_type(host, LAND)


def possible_hosts(state: State, card: i64) -> list[int]:
    hosts = state.players() + state.permanents()
    enchant = state.kit(card).enchant
    if enchant is not None and enchant.zone_bits >> GRAVEYARD & 1:
        hosts += [each for player in state.players() for each in state.cards(player, GRAVEYARD)]
    return [host for host in hosts if can_attach(state, card, host)]


def attach(state: State, card: i64, host: i64) -> bool:
    """Does nothing if it is there already or cannot go there (CR 701.3b)."""
    if state.host(card) == state.ref(host) or not can_attach(state, card, host):
        return False
    announce_unattaching(state, card)
    state.set_host(card, state.ref(host))
    refresh(state)
    announce(state, ATTACH, state.ref(card), state.ref(host), state.controller(card))
    return True


def announce_unattaching(state: State, card: i64) -> None:
    """Just before it comes off, since abilities look back on that (CR 603.10c, 701.3d)."""
    if state.host(card) != NOBODY and state.may_trigger(ACTION):
        event = named_action("unattach", state.ref(card), state.host(card), state.controller(card))
        fire(state, find_matches(state, [event], True))


def attachments(state: State, host: i64) -> list[int]:
    """What is attached to the object or player that the reference `host` names."""
    return [card for card in state.permanents() if state.host(card) == host]
