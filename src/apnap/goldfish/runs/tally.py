"""Sums up one deck's games. The order in which they come makes no difference."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from apnap.core.stats import wilson_interval
from apnap.goldfish.deaths import Death
from apnap.goldfish.runs.playing import Version
from apnap.goldfish.trials import Trial

OUTCOMES = {True: "win", False: "loss", None: "timeout"}
MOST_ERRORS = 20  # different ones that are listed for a property
_ENOUGH_TO_SHOW = 200  # nodes


class Tally:
    """`samples` has, for each outcome that came up, the game that shows it best and its number."""

    def __init__(self, version: Version) -> None:
        self.samples: dict[str, tuple[int, Trial]] = {}
        self._version = version
        self._outcomes: Counter[bool | None] = Counter()
        self._alone: list[Counter[bool | None]] = [Counter() for _ in version.properties]
        self._turns: Counter[int] = Counter()
        self._pilots_turns: Counter[int] = Counter()
        self._deaths: Counter[Death] = Counter()
        self._errors: Counter[tuple[int, str]] = Counter()
        self._games_with_errors: Counter[int] = Counter()
        self._nodes = 0

    @property
    def games(self) -> int:
        return self._outcomes.total()

    def add(self, number: int, trial: Trial) -> None:
        self._outcomes[trial.possible] += 1
        for counts, alone in zip(self._alone, trial.alone, strict=True):
            counts[alone] += 1
        if trial.turn is not None:
            self._turns[trial.turn] += 1
        if trial.pilots_turn is not None:
            self._pilots_turns[trial.pilots_turn] += 1
        if trial.possible is False:
            self._deaths[trial.death or Death(None, "every line went round in a circle")] += 1
        self._errors.update(trial.errors)
        self._games_with_errors.update({index for index, _ in trial.errors})
        self._nodes += trial.nodes
        outcome = OUTCOMES[trial.possible]
        rival = self.samples.get(outcome)
        if rival is None or _rank(number, trial) < _rank(*rival):
            self.samples[outcome] = number, trial

    def to_dict(self) -> dict[str, Any]:
        has_pilot = self._version.effort.worlds > 0
        achieved = self._pilots_turns.total()
        deaths = sorted(self._deaths.items(), key=lambda each: (-each[1], str(asdict(each[0]))))
        return {
            "games": self.games,
            "possible": self._outcomes[True],
            "achievable": achieved if has_pilot else None,
            "timeouts": self._outcomes[None],
            "rates": {
                "possible": self._rate(self._outcomes[True]),
                "possible_or_timeout": self._rate(self.games - self._outcomes[False]),
                "achievable": self._rate(achieved) if has_pilot else None,
            },
            "properties": [self._property(index) for index in range(len(self._alone))],
            "by_turn": self._by_turn(has_pilot),
            "deaths": [
                {"property": death.blamed, "reason": death.reason, "games": count}
                for death, count in deaths
            ],
            "nodes": self._nodes,
        }

    def _rate(self, count: int) -> dict[str, Any]:
        rate = count / self.games if self.games else None
        return {"rate": rate, "interval": list(wilson_interval(count, self.games))}

    def _property(self, index: int) -> dict[str, Any]:
        wanted, counts = self._version.properties[index], self._alone[index]
        errors = sorted((-count, text) for (at, text), count in self._errors.items() if at == index)
        return {
            **wanted.to_dict(),
            "mark": wanted.mark,
            "possible": counts[True],
            "timeouts": counts[None],
            **self._rate(counts[True]),
            "games_with_errors": self._games_with_errors[index],
            "errors": [{"message": text, "games": -count} for count, text in errors[:MOST_ERRORS]],
        }

    def _by_turn(self, has_pilot: bool) -> list[dict[str, Any]]:
        """The games that have succeeded by each turn, from the first in which any has."""
        if not self._turns:
            return []
        last = max(each.deadline.turn for each in self._version.properties)
        return [
            {
                "turn": turn,
                "possible": _up_to(self._turns, turn),
                "achievable": _up_to(self._pilots_turns, turn) if has_pilot else None,
            }
            for turn in range(min(self._turns), max(last, *self._turns, *self._pilots_turns) + 1)
        ]


def _up_to(turns: Counter[int], last: int) -> int:
    return sum(count for turn, count in turns.items() if turn <= last)


def _rank(number: int, trial: Trial) -> tuple[int, ...]:
    """The quickest win, and a loss that is not hopeless from its first node, come first."""
    if trial.turn is not None:
        return trial.turn, len(trial.line), number
    return -min(trial.nodes, _ENOUGH_TO_SHOW), number
