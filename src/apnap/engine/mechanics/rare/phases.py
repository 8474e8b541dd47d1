"""Effects that add phases and steps to a turn or end it, and phasing."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.permanents import tap
from apnap.engine.rules.phasing import HELD_OUT, phase, phased_out
from apnap.engine.rules.turn import end_the_combat, end_the_turn
from apnap.engine.state.context import Context
from apnap.engine.state.flags import BY_EFFECT, RELAYER
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    BEGIN_COMBAT,
    CLEANUP,
    COMMAND,
    DRAW,
    END,
    END_COMBAT,
    MAIN1,
    MAIN2,
    NOBODY,
    UNTAP,
    UPKEEP,
    index_of,
)
from apnap.engine.state.words import ANYTHING, ONE, Amount, Effect, Filter, Selector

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


@dataclass(eq=False)
class DrawGame(Effect):
    """The game is a draw (CR 104.4c)."""

    def resolve(self, state: State, ctx: Context) -> None:
        state.end_game(NOBODY, BY_EFFECT)


@dataclass(eq=False)
class PhaseOut(Effect):
    """Permanents phase out, with all that is attached to them (CR 702.26b, 702.26g).

    If they are `held`, they phase in only by `phase_in` (CR 610.4).
    """

    what: Selector = SOURCE
    held: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        cards = self.what.present_in(state, ctx, BATTLEFIELD)
        for card in phase(state, cards, []):
            if card in cards:
                ctx.acted_on(state.ref(card))
                if self.held:
                    state.set_notes(card, state.notes(card).with_number(HELD_OUT, 1))


@dataclass(eq=False)
class PhaseIn(Effect):
    """Those of `what` that are phased out phase in, perhaps `tapped`, as `out` phase out.

    See CR 702.26c.
    """

    what: Selector
    tapped: bool = False
    out: Selector | None = None

    def resolve(self, state: State, ctx: Context) -> None:
        refs = self.what.refs(state, ctx)
        cards = [card for card in phased_out(state) if state.ref(card) in refs]
        leaving = [] if self.out is None else self.out.present_in(state, ctx, BATTLEFIELD)
        phase(state, leaving, cards)
        back = [card for card in cards if state.zone(card) == BATTLEFIELD]
        for card in cards:
            state.set_notes(card, state.notes(card).without(HELD_OUT))
        for card in back if self.tapped else []:
            tap(state, card)


@dataclass(eq=False)
class PhasedOut(Selector):
    """The phased-out permanents that match (CR 702.26b)."""

    filter: Filter = ANYTHING

    def refs(self, state: State, ctx: Context) -> list[int]:
        cards = phased_out(state)
        return [state.ref(card) for card in cards if self.filter.matches(state, ctx, card)]


@dataclass(eq=False)
class Lapse(Effect):
    """The source ceases to exist, if it stands for an effect in the command zone (CR 611.2a)."""

    def resolve(self, state: State, ctx: Context) -> None:
        card = state.find(ctx.source)
        if card != NOBODY and state.zone(card) == COMMAND and not state.traits(card).types:
            state.cease(card)
            state.add_chore(RELAYER)
            refresh(state)
