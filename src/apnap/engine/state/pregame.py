"""What a card lets its owner do before the first turn (CR 103)."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.state.statics import BEFORE_THE_GAME, RuleChange
from apnap.engine.state.terms import index_of
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Effect

MOMENTS: Final[tuple[str, ...]] = ("companion", "mulligan", "opening_hand")


@dataclass(eq=False)
class PregameAction(RuleChange):
    """Its owner may have the `effect` before the game, on its `condition` (CR 103.5b, 103.6).

    `moment` is `companion` (CR 103.2b), `mulligan` or `opening_hand`.
    """

    moment: str
    effect: Effect

    def __post_init__(self) -> None:
        super().__post_init__()
        index_of(self.moment, MOMENTS, "moment before the game")
        self.zone_bits = 0  # the opening looks for it, and it has no part in the game after that

    def answers(self) -> i64:
        return BEFORE_THE_GAME


def pregame_action(traits: Traits, moment: str) -> PregameAction | None:
    for ability in traits.kit.watching:
        if isinstance(ability, PregameAction) and ability.moment == moment:
            return ability
    return None
