"""The tree of an information-set search. A node is a sequence of moves, in whatever world."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from apnap.agents.heuristic.policy import score_option
from apnap.engine.state.choice import (
    ACTIONS,
    ENTITIES,
    LISTED,
    PASS,
    Choice,
    card_of,
    index_in,
    verb_of,
)
from apnap.engine.state.hashing import mix, mix_text
from apnap.engine.state.state import State
from apnap.engine.state.terms import HIDDEN_ZONES, NOBODY, STACK

# The weight of an option that the heuristic would take, would do rather than nothing, or would not.
_FAVOURITE: Final = 1.0
_FAIR: Final = 0.4
_POOR: Final = 0.15


@final
class Node:
    """`total` sums the searching seat's values. `offers` counts the times that it was an option."""

    def __init__(self, prior: float) -> None:
        self.prior = prior
        self.key: i64 = 0
        self.visits: i64 = 0
        self.offers: i64 = 0
        self.total = 0.0
        # Children are few, so they are a linked list and need no table.
        self._last_child: Node | None = None
        self._sibling: Node | None = None

    def child(self, key: i64) -> Node | None:
        child = self._last_child
        while child is not None and child.key != key:
            child = child._sibling
        return child

    def add_child(self, key: i64, prior: float) -> Node:
        child = Node(prior)
        child.key = key
        child._sibling = self._last_child
        self._last_child = child
        return child

    def mean(self) -> float:
        return self.total / float(self.visits)


def heuristic_priors(state: State, choice: Choice) -> list[float]:
    scores: list[int] = [score_option(state, choice, value) for value in choice.values]
    best = scores.index(max(scores))
    priors = [_FAIR if score > 0 or score == scores[best] else _POOR for score in scores]
    priors[best] = _FAVOURITE
    return priors


def most_promising(options: list[Node], is_mine: bool, exploration: float) -> i64:
    """By PUCT, with each option's own count of offers. One not yet tried is taken for average."""
    weight = 0.0
    total = 0.0
    visits: i64 = 0
    for option in options:
        option.offers += 1
        weight += option.prior
        total += option.total
        visits += option.visits
    average = total / float(visits) if visits else 0.5
    best: i64 = 0
    best_score = -math.inf
    for index in range(i64(len(options))):
        option = options[index]
        value = option.mean() if option.visits else average
        bonus = option.prior * math.sqrt(float(option.offers)) / float(1 + option.visits)
        score = (value if is_mine else -value) + exploration * bonus / weight
        if score > best_score:
            best = index
            best_score = score
    return best


@final
class Namer:
    """Gives a move the same key in every world, though a hidden card's number differs."""

    def __init__(self) -> None:
        self._text_keys: dict[str, int] = {}

    def moment(self, state: State, choice: Choice) -> i64:
        """What the keys of a choice's options share."""
        moment = mix(self._text(choice.kind), choice.player + 8 * state.step())
        moment = mix(mix(moment, state.turn()), state.count(0, STACK))
        return mix(moment, self._entity(state, choice.subject))

    def key(self, state: State, choice: Choice, moment: i64, value: i64) -> i64:
        return mix(moment, self._option(state, choice, value))

    def _option(self, state: State, choice: Choice, value: i64) -> i64:
        if choice.shape == ACTIONS and value != PASS:
            return mix(self._entity(state, card_of(value)), index_in(value) * 8 + verb_of(value))
        if choice.shape == ENTITIES:
            return self._entity(state, value)
        items = choice.items
        if choice.shape == LISTED and items is not None and value != NOBODY:
            item = items[value]
            if isinstance(item, str):
                return self._text(item)
        return value

    def _entity(self, state: State, entity: i64) -> i64:
        if entity < state.player_count:
            return entity
        name = self._text(state.traits(entity).name)
        is_hidden = HIDDEN_ZONES >> state.zone(entity) & 1 != 0
        return mix(name, state.zone(entity) if is_hidden else 16 + state.timestamp(entity))

    def _text(self, text: str) -> i64:
        number = self._text_keys.get(text)
        if number is None:
            number = self._text_keys[text] = int(mix_text(0, text))
        return number
