"""Checks that cost too much to make at every choice: undo, clone, save, and what a view shows."""

import pickle
from collections.abc import Callable
from typing import Any

from apnap.api.game import Game
from apnap.proof.monitor.finding import Finding


def _options(game: Game) -> list[str]:
    return [] if game.choice is None else [str(option) for option in game.choice.options]


def check_rewinding(game: Game, index: int) -> None:
    before, twin, other = game.digest(), game.clone(), game.clone()
    twin.choose(index)
    after = twin.digest()
    twin.undo()
    if twin.digest() != before or _options(twin) != _options(game):
        raise Finding("undo", "", "taking a choice back gives another position")
    twin.choose(index)
    other.choose(index)
    if not twin.digest() == other.digest() == after or game.digest() != before:
        raise Finding("clone", "", "a clone does not go the same way, or not on its own")


def check_saving(game: Game, index: int) -> None:
    loaded, twin = pickle.loads(pickle.dumps(game)), game.clone()
    if loaded.digest() != game.digest() or _options(loaded) != _options(game):
        raise Finding("save", "", "a save opens as another position")
    loaded.choose(index)
    twin.choose(index)
    if loaded.digest() != twin.digest():
        raise Finding("save", "", "a save goes on differently")


def check_view(game: Game, index: int) -> None:
    """A view is the same whatever the hidden cards are, so it says nothing of them."""
    state = game._timeline.state
    for seat in state.players():
        seen = game.view(seat).to_dict()
        redrawn = game.determinize(seat, seed=index).view(seat).to_dict()
        if seen != redrawn:
            where = _first_difference(seen, redrawn)
            raise Finding("secrets", "400.2", f"seat {seat}'s view{where} depends on hidden cards")


def _first_difference(one: Any, other: Any) -> str:
    keys: list[Any] = []
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        keys = list(one)
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        keys = list(range(len(one)))
    key = next((each for each in keys if one[each] != other[each]), None)
    return "" if key is None else f"[{key!r}]{_first_difference(one[key], other[key])}"


RoundTrip = Callable[[Game, int], None]

# Each, and how many choices go by on average between two of its checks.
ROUND_TRIPS: tuple[tuple[RoundTrip, int], ...] = (
    (check_rewinding, 150),
    (check_view, 200),
    (check_saving, 2500),
)
