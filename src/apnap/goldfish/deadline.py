"""When a property's condition has its chances to be true."""

from dataclasses import dataclass

from apnap.api.origins import number_within, one_of
from apnap.engine.state import terms as steps

TIMINGS = ("before", "by", "at_end_of")
# Each with its first and last step.
PHASES = {
    "untap": (steps.UNTAP, steps.UNTAP),
    "upkeep": (steps.UPKEEP, steps.UPKEEP),
    "draw": (steps.DRAW, steps.DRAW),
    "precombat_main": (steps.MAIN1, steps.MAIN1),
    "combat": (steps.BEGIN_COMBAT, steps.END_COMBAT),
    "postcombat_main": (steps.MAIN2, steps.MAIN2),
    "end_step": (steps.END, steps.END),
    "cleanup": (steps.CLEANUP, steps.CLEANUP),
}
LAST_TURN = 30


@dataclass(frozen=True)
class Deadline:
    """`at_end_of` is every point within that phase of the player's own `turn`.

    `before` is every point that is strictly earlier, and `by` is both.
    """

    timing: str
    phase: str
    turn: int

    def __post_init__(self) -> None:
        one_of(self.timing, "the timing", TIMINGS)
        one_of(self.phase, "the phase", tuple(PHASES))
        number_within(self.turn, "the turn", 1, LAST_TURN)

    def __str__(self) -> str:
        phase = self.phase.replace("_", " ") + (" phase" if self.phase.endswith("main") else "")
        timing = "at the end of" if self.timing == "at_end_of" else self.timing
        return f"{timing} {phase} of turn {self.turn}"
