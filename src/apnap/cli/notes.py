"""What several commands say on standard error, beside their results."""

from collections.abc import Mapping, Sequence
from typing import Any

from apnap.api.build import COMPILED
from apnap.cli.terminal import tell
from apnap.core.verdict import Verdict


def warn_if_interpreted() -> None:
    if not COMPILED:
        tell("apnap: the engine is interpreted, and far slower than when compiled", "dim")


def show_card_models(verdict: Verdict) -> None:
    """Say where the model of a card in use departs from paper."""
    for name, departures in verdict.limits.get("card_models", {}).items():
        tell(f"{name}: {' '.join(departures)}", "dim")


def show_raised(failures: Sequence[Mapping[str, Any]]) -> None:
    """The games that raised an error, and the trace of the first."""
    for each in failures:
        where = ""
        if "replay" in each:
            where = f" (replay: {each['replay'] or 'not saved: ' + each['replay_error']})"
        tell(f"Game {each['game']} raised {each['error']}{where}", "red")
    if failures:
        tell(f"\nThe first of them:\n{failures[0]['trace']}", "dim")


def show_stop(verdict: Verdict) -> None:
    """Say so if the results are of only a part of the work."""
    if note := verdict.limits.get("stopped"):
        tell(f"apnap: {note}", "yellow")
