"""Two rounds that drop the weak candidates, and a final on fresh deals that measures the rest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from apnap.decks.swapping.arena import GAMES_A_DEAL, Scores
from apnap.decks.swapping.changes import Change, change_between

FINALISTS = 5
FIT_PER_WIN_RATE = 2.0  # so 5 points of win rate make up for 0.1 of fit

BASELINE = 0
_FINAL = 2


class Table(Protocol):
    def play(
        self, versions: Sequence[int], stage: int, deals: int, advance: Callable[[int], None]
    ) -> Mapping[int, Scores]: ...


@dataclass(frozen=True)
class Results:
    """By version, best first. Only the `finalists`' changes are free of the luck that chose them.

    `dropped` has the round after which each of the others went.
    """

    baseline: Change
    finalists: dict[int, Change]
    dropped: dict[int, int]
    control: Change | None


def run_trials(
    table: Table,
    fits: dict[int, float],
    control: int | None,
    games: int,
    advance: Callable[[int, int], None],
) -> Results:
    """`fits` has the versions that compete. `games` is how many each plays in the final."""
    deals = -(-games // GAMES_A_DEAL)
    halfway = (len(fits) + FINALISTS) // 2
    heats = [(-(-deals // 6), len(fits), halfway), (-(-deals // 3), halfway, FINALISTS)]
    heats = [heat for heat in heats if heat[1] > heat[2] >= FINALISTS]
    in_final = min(len(fits), FINALISTS) + 1 + (control is not None)
    total = GAMES_A_DEAL * (deals * in_final + sum(n * (size + 1) for n, size, _ in heats))
    played = 0

    def count(more: int) -> None:
        nonlocal played
        played += more
        advance(played, total)

    def ranked(changes: dict[int, Change]) -> list[int]:
        return sorted(changes, key=lambda v: -(fits[v] + FIT_PER_WIN_RATE * changes[v].credible))

    left = list(fits)
    dropped: dict[int, int] = {}
    so_far: dict[int, Scores] = {version: [] for version in (BASELINE, *fits)}
    for stage, (heat_deals, _, kept) in enumerate(heats):
        for version, scores in table.play([BASELINE, *left], stage, heat_deals, count).items():
            so_far[version] += scores
        order = ranked({v: change_between(so_far[BASELINE], so_far[v]) for v in left})
        left = order[:kept]
        dropped = dict.fromkeys(order[kept:], stage + 1) | dropped

    others = [] if control is None else [control]
    final = table.play([BASELINE, *left, *others], _FINAL, deals, count)
    changes = {v: change_between(final[BASELINE], final[v], len(left)) for v in left}
    return Results(
        change_between(final[BASELINE], final[BASELINE]),
        {version: changes[version] for version in ranked(changes)},
        dropped,
        None if control is None else change_between(final[BASELINE], final[control]),
    )
