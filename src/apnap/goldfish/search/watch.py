"""Checks the properties as a game goes on, and answers every choice that is not searched."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from apnap.engine.rules import loop
from apnap.engine.rules.casting import has_sorcery_timing
from apnap.engine.state.choice import (
    ACTIVATE_MANA,
    LEAVE_PENDING,
    PASS,
    YES_NO,
    Choice,
    Observer,
    Policy,
    verb_of,
)
from apnap.engine.state.event import STEP, Event
from apnap.engine.state.state import State
from apnap.engine.state.terms import CLEANUP, MAIN1, MAIN2, NOBODY, UNTAP
from apnap.goldfish.search.chronicle import PLAYER, Scribe, latest, mark
from apnap.goldfish.search.floats import Floats

STEPS_A_TURN: Final = 16  # in a moment. The last is all of the opponent's turn that follows.
_NAMING: Final = ("type", "name")
_FEW_WORDS: Final = 15  # Card types and basic land types, which the rules know, are all searched.


def moment_of(state: State) -> i64:
    is_own = state.active_player() == PLAYER and state.turn() > 0
    step = state.step() if is_own else i64(STEPS_A_TURN - 1)
    return state.turns_taken(PLAYER) * STEPS_A_TURN + step


@final
class Goal:
    """A property. `holds` is asked at each point from the moment `first` to the moment `last`.

    Unless it `is_of_the_past`, a new step can make it true with no event, as when combat ends.
    """

    def __init__(
        self, first: i64, last: i64, holds: Callable[[State], bool], is_of_the_past: bool
    ) -> None:
        self.first = first
        self.last = last
        self.holds = holds
        self.is_of_the_past = is_of_the_past


@final
class Watch(Policy):
    """With no `floats`, every mana ability is searched at every priority that is."""

    def __init__(
        self,
        goals: list[Goal],
        scribe: Scribe,
        floats: Floats | None,
        has_instants: bool,
        is_in_deck: Callable[[str], bool],
    ) -> None:
        self._is_in_deck = is_in_deck
        self.goals = goals
        self.floats = floats
        self._has_instants = has_instants
        self._scribe = scribe
        self._observer = _Clock(self, scribe)
        self._all_met: i64 = (1 << len(goals)) - 1
        self._checked_at: i64 = NOBODY

    def join(self, state: State) -> None:
        """Have a game run under this watch. A clone of it is under none."""
        policy: Policy | None = self
        state.policies = [policy, policy]
        state.observer = self._observer
        self._checked_at = NOBODY

    def take(self, state: State, index: i64) -> None:
        """Make a choice, and run on to the next that is searched or to the end of the line."""
        choice = state.choice
        assert choice is not None
        self.join(state)
        if not state.is_mid_step:
            state.drop_journal()
        loop.answer(state, choice.values[index])
        if state.is_over():
            self.check(state)

    def has_won(self, state: State) -> bool:
        return latest(state).met == self._all_met

    def is_decided(self, state: State) -> bool:
        return self.has_won(state) or latest(state).missed != NOBODY

    def check(self, state: State) -> None:
        if self.is_decided(state):
            return
        moment = moment_of(state)
        has_news = self._scribe.has_news or self._checked_at == NOBODY or state.is_over()
        has_news = has_news or moment // STEPS_A_TURN != self._checked_at // STEPS_A_TURN
        self._scribe.has_news = state.has_unspent_mana() or len(state.lasting()) > 0
        met = latest(state).met
        missed: i64 = NOBODY
        for index in range(i64(len(self.goals))):
            goal = self.goals[index]
            if met >> index & 1 or moment < goal.first:
                continue
            due: i64 = goal.first if goal.is_of_the_past else moment
            if moment > goal.last:
                missed = index
            elif (has_news or self._checked_at < due) and goal.holds(state):
                met |= 1 << index
        self._checked_at = moment
        if met != latest(state).met or missed != NOBODY:
            mark(state, met, missed)

    def is_sure_to_pass(self, state: State, player: i64) -> bool:
        if player != PLAYER:
            return True
        self.check(state)
        if self._has_instants or self.is_decided(state):
            return False
        return state.active_player() != PLAYER or (state.step() != MAIN1 and state.step() != MAIN2)

    def choose(self, state: State, choice: Choice) -> i64:
        if choice.player != PLAYER:
            return _doing_nothing(choice)
        if choice.kind == "mulligan":
            return 0
        if self.is_decided(state):
            return LEAVE_PENDING
        searched = self.searched(state, choice)
        return i64(LEAVE_PENDING) if len(searched) > 1 else searched[0]

    def searched(self, state: State, choice: Choice) -> list[int]:
        """The indexes of the options that are."""
        values = choice.values
        if choice.items is not None and len(values) > _FEW_WORDS and choice.kind in _NAMING:
            return self._distinct_words(values, choice.items)
        if choice.kind != "priority":
            return list(range(len(values)))
        may_play = self._has_instants or has_sorcery_timing(state, PLAYER)
        open_to = [each for each in values if may_play or verb_of(each) in (PASS, ACTIVATE_MANA)]
        floats = self.floats
        return [
            values.index(each)
            for each in open_to
            if floats is None
            or verb_of(each) != ACTIVATE_MANA
            or floats.is_worth_it(state, each, open_to)
        ]

    def _distinct_words(self, values: list[int], items: list[object]) -> list[int]:
        """Of the types or names that nothing in the game has, one stands for all."""
        indexes = range(len(values))
        known = [
            at for at in indexes if values[at] == NOBODY or self._is_in_deck(str(items[values[at]]))
        ]
        return known + [at for at in indexes if at not in known][:1]


@final
class _Clock(Observer):
    """Checks in the two steps in which nobody gets priority."""

    def __init__(self, watch: Watch, scribe: Scribe) -> None:
        self._watch = watch
        self._scribe = scribe

    def saw(self, state: State, event: Event) -> None:
        if event.kind != STEP:
            self._scribe.saw(state, event)
        elif event.player == PLAYER and (event.amount == UNTAP or event.amount == CLEANUP):
            self._watch.check(state)

    def rewound(self, count: i64) -> None:
        self._scribe.has_news = True


def _doing_nothing(choice: Choice) -> i64:
    """Pass, keep, decline, and neither attack nor block."""
    if NOBODY in choice.values:
        return choice.values.index(NOBODY)
    return choice.values.index(0) if choice.shape == YES_NO and 0 in choice.values else 0
