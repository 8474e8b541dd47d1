"""One game under the monitor, and shrinking it to the few moves that make it fail."""

import random
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from apnap.api.game import Game
from apnap.engine.rules.timeline import Origin
from apnap.engine.state.choice import PASS, Choice
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.proof.fuzzing.round_trips import ROUND_TRIPS, RoundTrip
from apnap.proof.monitor.finding import Finding
from apnap.proof.monitor.watching import Monitor

MOST_CHOICES = 5_000  # in one game
_MOST_ACTIONS = 12  # in one step, since random play never tires of an ability that is free
_MOST_REPLAYS = 400  # to shrink one failure

Chooser = Callable[[State, Choice], int]


class Play(NamedTuple):
    """A choice that was not the quiet one. It means the same if earlier ones are left out."""

    moment: tuple[int, int]  # the turn and the step
    player: int
    kind: str
    value: int


@dataclass
class Trial:
    """`fault` names the check or the place of the crash, and is empty if the game was sound."""

    monitor: Monitor
    plays: list[Play] = field(default_factory=list)
    choices: int = 0
    fault: str = ""
    detail: str = ""
    round_trip: RoundTrip | None = None  # the one that failed

    @property
    def game(self) -> Game:
        return Game._of(self.monitor.timeline)


def quiet_index(choice: Choice) -> int:
    """Passing, declining, or else the first option."""
    return choice.values.index(NOBODY) if NOBODY in choice.values else 0


def random_chooser(rng: random.Random) -> Chooser:
    moment, actions = (0, 0), 0

    def choose(state: State, choice: Choice) -> int:
        nonlocal moment, actions
        index = int(rng.random() * len(choice.values))
        if choice.kind == "priority" and choice.values[index] != PASS:
            now = (state.turn(), state.step())
            moment, actions = now, actions + 1 if now == moment else 1
            return index if actions <= _MOST_ACTIONS else 0
        return index

    return choose


def play(
    origin: Origin, chooser: Chooser, round_trips: Callable[[], Sequence[RoundTrip]] = tuple
) -> Trial:
    """Before each choice, the `round_trips` that are due are made. A chooser stops with NOBODY."""
    trial = Trial(Monitor(origin))
    monitor = trial.monitor
    state = monitor.timeline.state
    try:
        monitor.start()
        while (choice := state.choice) is not None and trial.choices < MOST_CHOICES:
            index = chooser(state, choice)
            if index == NOBODY:
                break
            if index != quiet_index(choice):
                moment = (state.turn(), state.step())
                trial.plays.append(Play(moment, choice.player, choice.kind, choice.values[index]))
            for trial.round_trip in round_trips():
                trial.round_trip(trial.game, index)
            trial.round_trip = None
            trial.choices += 1
            monitor.choose(index)
    except Finding as finding:
        trial.fault, trial.detail = f"{finding.check} {finding.clause}".strip(), str(finding)
    except Exception as error:  # Whatever the engine raises is what we are here to find.
        place = traceback.extract_tb(error.__traceback__)[-1]
        trial.fault = f"crash in {Path(place.filename).name}, {place.name}"
        trial.detail = f"{trial.fault}: {error!r:.300}"
    return trial


def now_and_then(rng: random.Random, thoroughness: float) -> Callable[[], Sequence[RoundTrip]]:
    """Round trips at their usual rates, times `thoroughness`."""
    chances = [(check, thoroughness / period) for check, period in ROUND_TRIPS]
    greatest = max(chance for _, chance in chances)

    def due() -> Sequence[RoundTrip]:
        draw = rng.random()
        return () if draw >= greatest else [check for check, chance in chances if draw < chance]

    return due


def shrink(origin: Origin, failed: Trial) -> Trial:
    """The same fault by fewer plays, found by leaving out ever smaller runs of them."""
    best, replays = failed, 0
    size = max(len(best.plays) // 2, 1)
    while size and replays < _MOST_REPLAYS:
        start = 0
        while start < len(best.plays) and replays < _MOST_REPLAYS:
            replays += 1
            trial = _follow(origin, best.plays[:start] + best.plays[start + size :], failed)
            if trial.fault == failed.fault and len(trial.plays) < len(best.plays):
                best = trial
            else:
                start += size
        size //= 2
    return best


def _follow(origin: Origin, plays: list[Play], failed: Trial) -> Trial:
    state = failed.monitor.timeline.state
    last_turn, left = state.turn(), plays[::-1]
    is_last_turn = False

    def choose(state: State, choice: Choice) -> int:
        nonlocal is_last_turn
        if state.turn() > last_turn:
            return NOBODY
        is_last_turn = state.turn() == last_turn
        moment = (state.turn(), state.step())
        while left and left[-1].moment < moment:
            left.pop()
        for place in range(len(left) - 1, -1, -1):
            wanted = left[place]
            if wanted.moment != moment:
                break
            if wanted[1:3] == (choice.player, choice.kind) and wanted.value in choice.values:
                del left[place:]
                return choice.values.index(wanted.value)
            if wanted.kind == choice.kind or wanted.kind == "priority":
                break
        return quiet_index(choice)

    trips = () if failed.round_trip is None else (failed.round_trip,)
    return play(origin, choose, lambda: trips if is_last_turn else ())
