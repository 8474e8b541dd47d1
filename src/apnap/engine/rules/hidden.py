"""Resampling what one player cannot know."""

from apnap.engine.rules.layers import refresh
from apnap.engine.state.card import Card
from apnap.engine.state.flags import BEING_SEARCHED, RELAYER
from apnap.engine.state.state import State
from apnap.engine.state.terms import EXILE, HAND, LIBRARY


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
        definitions = sorted([state.card(card) for card in unseen], key=_name)
        places = unseen.copy()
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


def _name(card: Card) -> str:
    return card.name
