"""Sharing a budget between the search for a win and the search that could rule one out."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain, repeat

from apnap.agents.search.puzzles.breeding import Breeder
from apnap.agents.search.puzzles.challenge import Budget, Challenge, OutOfBudget, Pause
from apnap.agents.search.puzzles.exhausting import LOST, OPEN, WON, Exhauster
from apnap.agents.search.puzzles.lines import Line, Plan, Player
from apnap.agents.search.puzzles.proving import PROVED, SAMPLED, Prover
from apnap.engine.rules.timeline import Origin, begin
from apnap.proof.solving.puzzle import PLAYER

# Paying automatically leaves far fewer lines, but may tap the land that the win needs.
MANA_MODES = ("auto", "ask", "manual")
_FOUNDERS = 30  # random lines, with which an attempt begins
# The nodes of each attempt at a win, and of the spell of exhaustive search that follows it.
_ATTEMPTS = (
    (3_000, 5_000),
    (200_000, 20_000),
    (300_000, 20_000),
    (500_000, 40_000),
    (800_000, 80_000),
    (1_200_000, 120_000),
)
_SHORTENING_NODES = 100_000


class Status(StrEnum):
    WIN = "win"
    NO_WIN = "no_win"
    TIMEOUT = "timeout"


@dataclass
class Result:
    """A win has its options to take, in the game that pays with `mana`."""

    status: Status
    mana: str = "manual"
    indexes: list[int] = field(default_factory=list)
    is_sampled: bool = False


def search(origins: Mapping[str, Origin], is_hurried: bool, budget: Budget, seed: int) -> Result:
    """`origins` has the puzzle's game for each mana mode."""
    try:
        return _Search(origins, is_hurried, budget, seed).run()
    except OutOfBudget:
        return Result(Status.TIMEOUT)


class _Search:
    def __init__(
        self, origins: Mapping[str, Origin], is_hurried: bool, budget: Budget, seed: int
    ) -> None:
        self.budget = budget
        self.roots = [begin(origins[mana]) for mana in MANA_MODES]
        self.challenge = Challenge(origins["auto"].build(), PLAYER, is_hurried, budget)
        self.player = Player(self.challenge, seed)
        self.prover = Prover(self.challenge, self.player)
        self.exhauster = Exhauster(self.challenge, self.roots[-1])
        self.unfinished: Line | None = None  # it wins, and its proof was paused

    def run(self) -> Result:
        attempts = chain(_ATTEMPTS, repeat(_ATTEMPTS[-1]))
        while True:
            nodes, exhausting_nodes = next(attempts)
            if line := self.resume(nodes) or self.attempt(nodes):
                line = self.shortest(line)
                indexes = [step.index for step in line.steps]
                return Result(Status.WIN, MANA_MODES[line.root], indexes, line.score < PROVED)
            value = OPEN if self.exhauster.is_finished else self.exhauster.search(exhausting_nodes)
            if value == LOST:
                return Result(Status.NO_WIN)
            if value == WON:
                return Result(Status.WIN, MANA_MODES[-1], self.exhauster.winning_line())

    def holds(self, line: Line, nodes: int) -> bool:
        line.score = self.prover.score(self.roots[line.root], line, nodes)
        return line.score >= SAMPLED

    def resume(self, nodes: int) -> Line | None:
        line = self.unfinished
        with suppress(Pause):
            if line is not None and self.holds(line, nodes):
                return line
            self.unfinished = None
        return None

    def attempt(self, nodes: int) -> Line | None:
        """Search afresh, in a new style."""
        self.player.restyle()
        breeder = Breeder(self.player, [root.state for root in self.roots], 0, _FOUNDERS)
        stop = self.budget.nodes + nodes
        while self.budget.nodes < stop:
            line = breeder.propose()
            try:
                if line.is_win and self.holds(line, nodes):
                    return line
            except Pause:
                self.unfinished = self.unfinished or line
                return None
            breeder.admit(line)
        return None

    def shortest(self, line: Line) -> Line:
        """Leave out the actions that the win does not need, as far as a little more work tells."""
        stop = self.budget.nodes + _SHORTENING_NODES
        place = len(line.steps)
        with suppress(OutOfBudget, Pause):
            while (place := min(place, len(line.steps)) - 1) >= 0:
                if not line.steps[place].is_action:
                    continue
                script = [step for step in line.own_steps(0) if step is not line.steps[place]]
                shorter = self.player.play(self.roots[line.root].state, 0, [], Plan(script))
                shorter.root = line.root
                if shorter.is_win and len(shorter.steps) < len(line.steps):
                    self.holds(shorter, stop - self.budget.nodes)
                    line = shorter if shorter.score >= line.score else line
        return line
