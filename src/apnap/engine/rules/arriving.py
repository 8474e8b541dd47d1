"""What is settled for several permanents at once as they enter, or by what puts them there."""

from apnap.engine.rules import lasting
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.replacing import survives
from apnap.engine.state.card import Card
from apnap.engine.state.event import CREATE_TOKENS, ENTERS_AS_CHOSEN, Event
from apnap.engine.state.flags import TOKEN
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, PAST
from apnap.engine.state.traits import Traits


def replace_creation(state: State, planned: list[Event]) -> list[Event]:
    """The tokens that are created in place of those planned (CR 614.16)."""
    moves = [event for event in planned if event.origin != PAST]
    for player in state.players():
        tokens = [event for event in planned if event.origin == PAST and event.player == player]
        if tokens:
            creation = Event(CREATE_TOKENS, NOBODY, NOBODY, player, len(tokens))
            creation.under_way().companions = tokens
            if survives(state, creation):
                moves += tokens_of(state, creation)
    return moves


def tokens_of(state: State, creation: Event) -> list[Event]:
    """The entries that a creation calls for, now that its amount may have been changed."""
    tokens = creation.under_way().companions
    for index in range(creation.amount - len(tokens) if tokens else 0):
        tokens.append(token_like(state, tokens[index]))
    del tokens[creation.amount :]
    return tokens


def token_like(state: State, entry: Event) -> Event:
    token = state.entity_of(entry.card)
    values = state.details(token).base if entry.flags & ENTERS_AS_CHOSEN else None
    return token_in_place_of(state, entry, state.card(token), values)


def token_in_place_of(state: State, entry: Event, card: Card, values: Traits | None) -> Event:
    """The entry of a new token, which arrives in the way that another was to."""
    token = state.create(card, entry.player, PAST, TOKEN)
    event = entry.copy()
    event.amount = entry.amount or entry.card  # the token that was first planned
    event.card = state.ref(token)
    event.other = state.successor(event.card)
    event.flags &= ~ENTERS_AS_CHOSEN
    if values is not None:
        state.set_base(token, values)
        event.flags |= ENTERS_AS_CHOSEN
    return event


def change_on_arrival(state: State, entry: Event) -> None:
    """Begin the effect that says what the object is as it enters (CR 611.2e)."""
    pending = entry.pending
    if pending is not None:
        card = state.entity_of(entry.card)
        for effect in pending.arrives_as:
            lasting.begin_for(state, effect.ctx, effect.ability, effect.duration, 0, [card])


def begin_preview(state: State, entry: Event) -> list[int]:
    """Make it what it will be once it has entered, until `end_preview` is given the result."""
    before = len(state.lasting())
    change_on_arrival(state, entry)
    previews: list[int] = [active.timestamp for active in state.lasting()[before:]]
    if previews:
        refresh(state)
    return previews


def end_preview(state: State, previews: list[int]) -> None:
    if previews:
        kept = [each for each in state.lasting() if each.timestamp not in previews]
        state.set_lasting(tuple(kept))
        refresh(state)


def survives_as_changed(state: State, entry: Event) -> bool:
    """Replacement effects see it as it will be once it has entered (CR 614.12)."""
    previews = begin_preview(state, entry)
    can_go = survives(state, entry)
    end_preview(state, previews)
    return can_go
