"""Looking for a line of play that meets a scenario, within a budget.

The first line takes the free answer everywhere. Each later one departs from a failed line at one
choice. The cheapest departure goes first, and those from a line that got further count as cheaper.
"""

import heapq
from dataclasses import dataclass, field

from apnap.api.cards import Cards
from apnap.core.errors import Unsupported
from apnap.engine.state.digest import digest
from apnap.proof.driving.log import Log
from apnap.proof.driving.session import Edit
from apnap.proof.results import Result, Status, crashed
from apnap.proof.scenarios.hints import Answer
from apnap.proof.scenarios.line import Ended, Ending, Line
from apnap.proof.scenarios.scenario import Scenario
from apnap.proof.scenarios.setup import prepare

DEFAULT_BUDGET = 400
# Added to another way to pay, when the failure looks to have nothing to do with mana.
_UNLIKELY = 2.0
_EFFORT_OF_A_LINE = 1_000  # A longer line, or one on a larger board, takes more of the budget.
_REWARD = 2.0  # for each entry and expectation met

# The place of the answer taken at each choice that had several.
_Trail = tuple[int, ...]


@dataclass(order=True)
class _Branch:
    rank: float
    order: int
    price: float = field(compare=False)
    fork: Line = field(compare=False)
    answer: Answer = field(compare=False)
    trail: _Trail = field(compare=False)


def run_scenario(scenario: Scenario, cards: Cards, budget: int = DEFAULT_BUDGET) -> Result:
    """Try up to `budget` lines. A failure is explained by the line that got furthest."""
    try:
        return _Search(scenario, cards).run(budget)
    except Unsupported as error:
        return Result(scenario.id, Status.UNSUPPORTED, str(error))
    except Exception as error:
        return crashed(scenario.id, error)


class _Search:
    def __init__(self, scenario: Scenario, cards: Cards) -> None:
        self._scenario = scenario
        self._cards = cards
        self._branches: list[_Branch] = []
        self._count = 0
        self._spent = 0.0
        self._visited: set[object] = set()

    def run(self, budget: int) -> Result:
        best, best_trail = self._play(None)
        lines = 1
        while best is not None and best.mismatches and self._branches and self._spent < budget:
            ending, trail = self._play(heapq.heappop(self._branches))
            lines += 1
            if ending is not None and (ending.progress > best.progress or not ending.mismatches):
                best, best_trail = ending, trail
        assert best is not None
        if not best.mismatches:
            return Result(self._scenario.id, Status.PASSED, lines=lines)
        reason = "no line meets it" + (" within the budget" if self._branches else "")
        log = self._explain(best_trail)
        return Result(self._scenario.id, Status.FAILED, reason, best.mismatches, log, lines)

    def _play(self, branch: _Branch | None) -> tuple[Ending | None, _Trail]:
        """Play one line to its end, or until it joins an earlier one."""
        forks: list[tuple[Line, list[Answer], _Trail]] = []
        trail = () if branch is None else branch.trail
        line, edit = self._new_line(None) if branch is None else (branch.fork.clone(), None)
        try:
            if edit is not None:
                line.begin(edit)
            elif branch is not None:
                line.take(branch.answer)
            while True:
                answers = line.answers()
                if branch is not None and not self._is_new(line):
                    ending = None
                    break
                forks.append((line.clone(), answers, trail))
                trail += (0,)
                line.take(answers[0])
        except Ended as ended:
            ending = ended.ending
        self._spent += max(line.effort / _EFFORT_OF_A_LINE, 1)
        if ending is None or ending.mismatches:
            self._branch_from(forks, branch, ending)
        return ending, trail

    def _branch_from(
        self,
        forks: list[tuple[Line, list[Answer], _Trail]],
        parent: _Branch | None,
        ending: Ending | None,
    ) -> None:
        paid = 0.0 if parent is None else parent.price
        if ending is not None:
            reward = _REWARD * ending.progress
        else:
            reward = 0.0 if parent is None else parent.price - parent.rank
        is_mana = ending is not None and ending.may_be_mana
        for fork, answers, trail in reversed(forks):
            for place, answer in enumerate(answers[1:], start=1):
                price = paid + answer.price
                rank = price - reward + (_UNLIKELY if answer.is_payment and not is_mana else 0)
                self._count += 1
                branch = _Branch(rank, self._count, price, fork, answer, (*trail, place))
                heapq.heappush(self._branches, branch)

    def _is_new(self, line: Line) -> bool:
        """Lines that differ only in the order of a payment meet again."""
        key = (digest(line.session.state), line.entries, line.hints, *line.session.labels.values())
        is_new = key not in self._visited
        self._visited.add(key)
        return is_new

    def _new_line(self, log: Log | None) -> tuple[Line, Edit]:
        session, edit = prepare(self._scenario, self._cards)
        return Line(self._scenario, session, log), edit

    def _explain(self, trail: _Trail) -> tuple[str, ...]:
        log = Log()
        line, edit = self._new_line(log)
        try:
            line.begin(edit)
            for place in trail:
                line.take(line.answers()[place])
            line.answers()
        except Ended:
            pass
        return tuple(log.lines())
