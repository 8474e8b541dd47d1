"""How often a deck can do something by a turn, against an opponent who does nothing."""

from typing import TYPE_CHECKING

from apnap.core.lazy import load_on_use

if TYPE_CHECKING:
    from apnap.goldfish.runs.entry import run
    from apnap.goldfish.runs.saved import Run

__all__ = ["Run", "run"]

load_on_use(globals(), {"Run": "apnap.goldfish.runs.saved", "run": "apnap.goldfish.runs.entry"})
