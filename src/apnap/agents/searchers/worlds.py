"""The worlds in which a seat searches."""

import functools
from collections.abc import Callable, Sequence

from apnap.api.candidates import Candidates
from apnap.api.deck import Deck
from apnap.core.errors import Illegal
from apnap.engine.rules.timeline import Timeline
from apnap.engine.state.choice import Choice
from apnap.engine.state.state import State


def pending(state: State) -> Choice:
    if state.choice is None:
        raise Illegal("the game is over")
    return state.choice


def worlds_of(
    timeline: Timeline, first_seed: int, decks: Sequence[Deck] | None
) -> Callable[[int], Timeline]:
    """Numbered games that the chooser cannot tell from this one, each made when first asked for."""
    seat = pending(timeline.state).player
    candidates = None if decks is None else Candidates(decks, timeline.state, seat)

    @functools.cache
    def world(number: int) -> Timeline:
        seed = first_seed + number
        twin = timeline.clone()
        twin.resample(seat, seed, None if candidates is None else candidates.draw(seed))
        return twin

    return world
