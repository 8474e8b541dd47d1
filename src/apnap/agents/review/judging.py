"""Judging one choice. docs/review.md gives the method."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from apnap.agents.review.trials import Showing, Trial, in_words
from apnap.agents.searchers.worlds import pending, worlds_of
from apnap.api.deck import Deck
from apnap.api.origins import MOST_TURNS
from apnap.engine.rules.casting import has_sorcery_timing
from apnap.engine.rules.timeline import Timeline
from apnap.engine.state.choice import ACTIONS, PASS
from apnap.engine.state.state import State

BEST, REASONABLE, UNCLEAR, MISTAKE = GRADES = ("best", "reasonable", "unclear", "mistake")
TURNS_AHEAD = 2

# In win chance.
_AS_GOOD = 0.02
_WORTH_A_SECOND_LOOK = 0.03
LEAST_MISTAKE = 0.05
# A difference in how often the game ends within the search.
_DECISIVE = 0.3

# Worlds at an effort of 1, and rounds.
_SCREEN = 24, 6
_CONFIRMATION = 96, 8
_PLAYOUTS = 160, 3
_SEEDS_A_TRIAL = 1 << 20


@dataclass(frozen=True)
class Judgement:
    """`win_chance` is after the option that was taken, and `loss` what the best adds to it."""

    grade: str
    win_chance: float
    loss: float
    alternatives: list[str]
    fault: str | None = None
    better: list[str] = field(default_factory=list)
    reason: str = ""


def judge(
    timeline: Timeline, taken: int, seed: int, effort: int = 1, decks: Sequence[Deck] | None = None
) -> Judgement:
    """The option at `taken`, against the others of the pending choice."""
    state = timeline.state
    # An opening hand shows its worth too late for the evaluator.
    horizon = state.turn() + TURNS_AHEAD - 1 if state.turn() else MOST_TURNS

    def trial(number: int, options: Sequence[int], horizon: int, size: tuple[int, int]) -> Trial:
        world = worlds_of(timeline, (3 * seed + number) * _SEEDS_A_TRIAL, decks)
        return Trial(world, options, horizon, size[0] * effort, size[1])

    # 1. Screen every option.
    screened = trial(0, range(len(pending(state).values)), horizon, _SCREEN).showings
    best = max(screened, key=lambda option: (screened[option].value, option == taken))
    top, own = screened[best], screened[taken]
    others = [at for at in screened if at != taken and screened[at].value >= top.value - _AS_GOOD]
    alternatives = [in_words(state, at) for at in others]
    if top.value - own.value < _WORTH_A_SECOND_LOOK and not _decisive_fault(top, own):
        grade = BEST if best == taken else REASONABLE
        return Judgement(grade, own.value, top.value - own.value, alternatives)

    # 2. The best of many noisy values is flattered, so try those two again in fresh worlds.
    confirmation = trial(1, (best, taken), horizon, _CONFIRMATION)
    top, own = confirmation.showings[best], confirmation.showings[taken]
    lead, error = top.lead_over(own)
    fault = _decisive_fault(top, own) if state.turn() and lead > 2 * error else None
    if not fault and lead + 2 * error < LEAST_MISTAKE:
        return Judgement(REASONABLE, own.value, max(lead, 0.0), alternatives)
    alternatives = [label for label in alternatives if label != in_words(state, best)]
    doubt = Judgement(
        UNCLEAR, own.value, max(lead, 0.0), alternatives, better=confirmation.line(best)
    )
    if fault:
        verb = "wins" if fault == "missed_win" else "loses"
        odds = (top.wins, own.wins) if fault == "missed_win" else (top.losses, own.losses)
        reason = (
            f"by the end of turn {horizon} the better line {verb} in {odds[0]:.0%} of the sampled"
            f" games, and this one in {odds[1]:.0%}"
        )
        return replace(doubt, grade=MISTAKE, fault=fault, reason=reason)
    estimate = f"the other line leads by {100 * lead:.0f} ± {200 * error:.0f} points"
    if lead < LEAST_MISTAKE or lead < 2 * error:
        return replace(doubt, reason=f"{estimate}, which may be too little to matter")

    # 3. The evaluator can be wrong in every world alike, so whole games must agree with it.
    played = trial(2, (best, taken), MOST_TURNS, _PLAYOUTS).showings
    whole_lead, whole_error = played[best].lead_over(played[taken])
    if whole_lead <= 2 * whole_error:
        return replace(doubt, reason=f"{estimate}, but games played to the end do not bear it out")
    reason = f"{estimate}, and by {100 * whole_lead:.0f} in games played to the end"
    return replace(doubt, grade=MISTAKE, fault="misplay", reason=reason)


def _decisive_fault(better: Showing, taken: Showing) -> str | None:
    if better.wins - taken.wins >= max(_DECISIVE, taken.losses - better.losses):
        return "missed_win"
    return "avoidable_loss" if taken.losses - better.losses >= _DECISIVE else None


def lets_a_window_pass(state: State, taken: int) -> bool:
    """Whether it is a pass at a moment for instants alone."""
    choice = pending(state)
    is_pass = choice.shape == ACTIONS and choice.values[taken] == PASS
    return is_pass and not has_sorcery_timing(state, choice.player)
