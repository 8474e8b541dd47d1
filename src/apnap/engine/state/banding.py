"""The ability that lets creatures of one kind form a band."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.state.abilities import Ability, Keyword
from apnap.engine.state.words import Filter

BANDING: Final = "banding"
BANDS_WITH_OTHER: Final = "bands with other"


@dataclass(eq=False)
class BandsWithOther(Keyword):
    """Bands with other creatures of a `kind`. It `means` what forms the band (CR 702.22b)."""

    kind: Filter
    means: tuple[Ability, ...] = ()

    def keyword(self) -> str:
        return BANDS_WITH_OTHER

    def stands_for(self) -> tuple[Ability, ...]:
        return self.means
