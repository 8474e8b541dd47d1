"""What a swap does to a deck's win rate, and what to call that."""

from collections import Counter
from typing import NamedTuple

from apnap.core.stats import Rate, z_score
from apnap.decks.swapping.arena import GAMES_A_DEAL, Scores

CONFIDENCE = 0.95
INTACT_ABOVE = -0.03
BROKEN_BELOW = -0.10
NO_DIFFERENCE = "no measurable difference"

_USUAL_CHANGE = 0.03  # the spread of true changes among cards of one role


class Change(NamedTuple):
    """`change` is `win_rate` less the baseline's on the same deals, and lies in `low` to `high`."""

    games: int
    win_rate: float
    change: float
    low: float
    high: float

    @property
    def difference(self) -> str:
        return "better" if self.low > 0 else "worse" if self.high < 0 else NO_DIFFERENCE

    @property
    def state(self) -> str:
        if self.low > INTACT_ABOVE:
            return "intact"
        if self.high < BROKEN_BELOW:
            return "broken"
        return "weaker" if self.high < 0 else "unclear"

    @property
    def credible(self) -> float:
        """The change, shrunk towards none by as much as it may be noise."""
        error = (self.high - self.low) / (2 * z_score(CONFIDENCE))
        return self.change * _USUAL_CHANGE**2 / (_USUAL_CHANGE**2 + error**2)


def change_between(baseline: Scores, version: Scores, among: int = 1) -> Change:
    """The intervals of `among` such changes hold all together (Bonferroni), so the best one's does.

    A deal is one observation, and is left out if a game of it failed for either deck.
    """
    pairs = [
        (a, b) for a, b in zip(baseline, version, strict=True) if a is not None and b is not None
    ]
    if not pairs:
        return Change(0, 0.0, 0.0, -1.0, 1.0)
    games = GAMES_A_DEAL * len(pairs)
    # A difference from -1 to 1 a game is put as a rate from 0 to 1.
    rate = Rate(Counter(((new - old + GAMES_A_DEAL) / 2, GAMES_A_DEAL) for old, new in pairs))
    low, high = rate.interval(1 - (1 - CONFIDENCE) / among)
    won, change = sum(new for _, new in pairs), sum(new - old for old, new in pairs)
    return Change(games, won / games, change / games, 2 * low - 1, 2 * high - 1)
