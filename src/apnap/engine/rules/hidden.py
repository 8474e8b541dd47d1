"""Resampling what one player cannot know."""

from apnap.engine.rules.layers import refresh
from apnap.engine.state.card import Card
from apnap.engine.state.flags import BEING_SEARCHED, COPY, RELAYER, TOKEN
from apnap.engine.state.state import State
from apnap.engine.state.terms import EXILE, HAND, LIBRARY, STACK


def redraw(state: State, seat: int, seed: int) -> None:
    """Deal the cards that `seat` has not seen to the places they fill, and reseed the game.

    The objects stay where they are and swap definitions, so a list of hidden objects that a paused
    effect holds is still right. The deal depends only on what `seat` knows, deck lists included.
    """
    state.seed_random(seed)
    for owner in range(state.player_count):
        unseen = [
            card
            for zone in (HAND, EXILE, LIBRARY)
            for card in state.cards(owner, zone)
            if not state.is_seen_by(card, seat)
        ]
        face_down = _unseen_face_down(state, owner, seat)
        definitions = sorted([state.card(card) for card in unseen + face_down], key=_name)
        places = unseen.copy()
        for card in face_down:
            fitting = [each for each in definitions if _could_be(state, card, each)]
            if len(fitting) in (0, len(definitions)):
                places.append(card)
            else:
                definition = fitting[state.random_below(len(fitting))]
                definitions.remove(definition)
                state.swap_definition(card, definition)
        state.shuffle_list(places)
        for index in range(len(places)):
            state.swap_definition(places[index], definitions[index])

        if state.has_player_flag(owner, BEING_SEARCHED):
            library = sorted(state.cards(owner, LIBRARY))
            state.shuffle_list(library)
            for card in library:
                state.reposition(card, 0)
    state.add_chore(RELAYER)
    refresh(state)


def _unseen_face_down(state: State, owner: int, seat: int) -> list[int]:
    return [
        card
        for card in state.permanents() + state.cards(0, STACK)
        if not state.is_seen_by(card, seat)
        and state.owner(card) == owner
        and not state.has_flag(card, TOKEN | COPY)
    ]


def _could_be(state: State, card: int, definition: Card) -> bool:
    """What was cast face down has an ability that allows that, and grants what this one has."""
    if state.play(card) is None:
        return True
    granted = len(state.details(card).base.kit.abilities)
    return any(len(morph.grants) == granted for morph in definition.traits.kit.morphs)


def _name(card: Card) -> str:
    return card.name
