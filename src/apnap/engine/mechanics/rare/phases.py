"""Effects that add phases and steps to a turn, or end it."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.measures import Measure
from apnap.engine.rules.turn import end_the_combat, end_the_turn
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BEGIN_COMBAT,
    CLEANUP,
    DRAW,
    END,
    END_COMBAT,
    MAIN1,
    MAIN2,
    UNTAP,
    UPKEEP,
    index_of,
)
from apnap.engine.state.words import ONE, Amount, Effect

_PHASES: Final = ("main", "combat", "any")
_STEPS: Final = {"beginning": UNTAP, "upkeep": UPKEEP, "end": END}
_MOST_ADDED: Final = 1_000


def _last_of_phase(step: int) -> int:
    if BEGIN_COMBAT <= step <= END_COMBAT:
        return END_COMBAT
    return min(max(step, DRAW), END)


def _add_after(state: State, last_step: int, added: tuple[int, ...]) -> None:
    """The queue ends with the step at which the turn goes on as usual (CR 500.8)."""
    if added and state.step() != CLEANUP:
        queued = state.extra_steps() or (last_step + 1,)
        ending = queued[:1] if queued[0] == DRAW else ()  # of a phase that is only an upkeep
        state.set_extra_steps(ending + added + queued[len(ending) :])


@dataclass(eq=False)
class AddCombatPhase(Effect):
    """If this is a `main` or `combat` phase, or `any`, as `after` says, a combat phase follows.

    With `then_main`, a main phase follows that one. It happens `count` times (CR 500.8).
    """

    after: str
    then_main: bool = False
    count: Amount = ONE

    def __post_init__(self) -> None:
        index_of(self.after, _PHASES, "phase")

    def resolve(self, state: State, ctx: Context) -> None:
        last_step = _last_of_phase(state.step())
        fitting = (MAIN1, MAIN2) if self.after == "main" else (END_COMBAT,)
        if self.after == "any" or last_step in fitting:
            added = (BEGIN_COMBAT, MAIN2) if self.then_main else (BEGIN_COMBAT,)
            _add_after(state, last_step, added * min(self.count.value(state, ctx), _MOST_ADDED))


@dataclass(eq=False)
class AddSteps(Effect):
    """A `beginning` phase follows this phase, or an `upkeep` or `end` step this one (CR 500.8-9).

    A step is added only after another of its kind.
    """

    kind: str

    def __post_init__(self) -> None:
        index_of(self.kind, tuple(_STEPS), "phase or step to add")

    def resolve(self, state: State, ctx: Context) -> None:
        first = _STEPS[self.kind]
        if first == UPKEEP and state.step() == UPKEEP:
            state.set_extra_steps((UPKEEP, *state.extra_steps()))
        elif first in (UNTAP, state.step()):
            _add_after(state, _last_of_phase(state.step()), (first,))


@dataclass(eq=False)
class AddUpkeeps(Effect):
    """`count` beginning phases follow this phase, each with only an upkeep step (CR 500.10)."""

    count: Amount = ONE

    def resolve(self, state: State, ctx: Context) -> None:
        count = min(self.count.value(state, ctx), _MOST_ADDED)
        _add_after(state, _last_of_phase(state.step()), (UPKEEP, DRAW) * count)


@dataclass(eq=False)
class StillToCome(Amount):
    """How long the queue of extra `turns` or `phases` is (CR 500.7, 500.8).

    The newest is taken first, so one has begun once the queue is shorter than when it was added.
    """

    what: str

    def __post_init__(self) -> None:
        index_of(self.what, ("turns", "phases"), "thing to be added")

    def value(self, state: State, ctx: Context) -> int:
        return len(state.extra_turns() if self.what == "turns" else state.extra_steps())


@dataclass(eq=False)
class TurnsTaken(Measure):
    """How many turns a player has begun in this game (CR 500.1)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return state.turns_taken(entity) if state.is_player(entity) else 0


@dataclass(eq=False)
class EndTurn(Effect):
    """The stack is exiled, and the turn skips to its cleanup step (CR 724.1)."""

    def resolve(self, state: State, ctx: Context) -> None:
        end_the_turn(state, ctx)


@dataclass(eq=False)
class EndCombat(Effect):
    """The stack is exiled, and the turn skips to what follows this combat phase (CR 724.2)."""

    def resolve(self, state: State, ctx: Context) -> None:
        end_the_combat(state, ctx)
