"""What a puzzle asks, and what the searches for its answer have in common."""

from __future__ import annotations

import time
from typing import Final, final

from mypy_extensions import i64

from apnap.engine.rules import loop
from apnap.engine.rules.timeline import Timeline
from apnap.engine.state.choice import ACTIVATE_MANA, ENTITIES, Choice, card_of, index_in, verb_of
from apnap.engine.state.event import TAP
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, LAND, STACK, is_among

_NODES_BETWEEN_LOOKS: Final = 16  # at the clock
_LONGEST_RESOLUTION: Final = 50  # in choices, that is followed to its end


class OutOfBudget(Exception):
    """The search has used its nodes or its time."""


class Pause(Exception):
    """One spell of searching is over. What it settled is kept for the next."""


@final
class Budget:
    """A node is one choice made, by either player."""

    def __init__(self, most_nodes: i64, seconds: float) -> None:
        self.nodes: i64 = 0
        self.most_nodes = most_nodes
        self._deadline = time.monotonic() + seconds

    def spend(self) -> None:
        if self.nodes >= self.most_nodes:
            raise OutOfBudget
        self.nodes += 1
        if self.nodes % _NODES_BETWEEN_LOOKS == 0 and time.monotonic() > self._deadline:
            self.most_nodes = self.nodes


@final
class Challenge:
    """`seat` must win a game of two before its turn limit and, if hurried, the foe's next turn."""

    def __init__(self, start: State, seat: i64, is_hurried: bool, budget: Budget) -> None:
        self.start = start.clone()
        self.seat = seat
        self.foe: i64 = 1 - seat
        self.budget = budget
        self._is_hurried = is_hurried

    def is_too_late(self, state: State) -> bool:
        return self._is_hurried and state.turns_taken(self.foe) > self.start.turns_taken(self.foe)

    def is_won(self, state: State) -> bool:
        return state.is_over() and state.winner() == self.seat and not self.is_too_late(state)

    def play(self, timeline: Timeline, choice: Choice, index: i64) -> None:
        self.budget.spend()
        timeline.choose(choice, index)

    def replies(self, timeline: Timeline, choice: Choice) -> list[int]:
        """The foe's options, but for tapping a land for mana that they could as well tap later."""
        state = timeline.state
        indexes = list(range(len(choice.values)))
        if choice.kind != "priority" or state.roster().watches_mana() or state.may_trigger(TAP):
            return indexes
        lands: list[int] = [card_of(each) for each in choice.values if only_taps_land(state, each)]
        if not lands:
            return indexes
        if state.count(0, STACK):
            lands = self._left_alone(timeline, choice, lands)
        state = timeline.state
        return [
            index
            for index in indexes
            if not only_taps_land(state, choice.values[index])
            or not is_among(card_of(choice.values[index]), lands)
        ]

    def _left_alone(self, timeline: Timeline, choice: Choice, lands: list[int]) -> list[int]:
        """Those that passing does nothing to, and gives nobody a choice about."""
        before = timeline.state
        twin = timeline.clone()
        self.play(twin, choice, 0)
        pending = twin.pending()
        while pending is not None and twin.state.is_mid_step:
            if twin.move_count() > timeline.move_count() + _LONGEST_RESOLUTION:
                return []
            if pending.shape == ENTITIES:
                lands = [land for land in lands if not is_among(land, pending.values)]
            self.play(twin, pending, 0)
            pending = twin.pending()
        after = twin.state
        return [
            land
            for land in lands
            if after.ref(land) == before.ref(land)
            and after.zone(land) == BATTLEFIELD
            and after.controller(land) == self.foe
            and not after.is_tapped(land)
            and after.traits(land).is_same_as(before.traits(land))
        ]


def only_taps_land(state: State, action: i64) -> bool:
    card = card_of(action)
    if verb_of(action) != ACTIVATE_MANA or state.zone(card) != BATTLEFIELD:
        return False
    ability = state.kit(card).mana[index_in(action)]
    is_bare = ability.only_taps and ability.effect is None
    return is_bare and state.types(card) & (LAND | CREATURE) == LAND


def reseeded(timeline: Timeline, seed: i64) -> Timeline | None:
    """A copy whose chance is yet to fall otherwise. None if the step in progress has had some."""
    twin = timeline.clone()
    state = twin.state
    draws = state.random_draws()
    answers = state.answers
    if state.is_mid_step:
        state.rewind(state.checkpoint)
        if state.random_draws() != draws:
            return None
    state.seed_random(seed)
    loop.return_to(state, state.mark(), answers, ())
    return twin


def outcome_of(challenge: Challenge, timeline: Timeline, index: i64, seed: i64) -> Timeline | None:
    """One way for a move that draws random numbers to turn out. Like outcomes have one key."""
    twin = reseeded(timeline, seed)
    choice = None if twin is None else twin.pending()
    if twin is None or choice is None:
        return None
    challenge.play(twin, choice, index)
    return reseeded(twin, 0) or twin
