"""A failure as plain data, with a short replay of it."""

from pathlib import Path
from typing import Any

from apnap.core.errors import Error
from apnap.engine.rules.timeline import Origin
from apnap.proof.fuzzing.trial import Trial, shrink


def reported(origin: Origin, trial: Trial, replay: Path | None) -> dict[str, Any]:
    """With a path, the game is shrunk and its replay is written there."""
    report: dict[str, Any] = {"fault": trial.fault, "detail": trial.detail, "replay": None}
    if replay is not None:
        trial = shrink(origin, trial)
        report["detail"] = trial.detail
        try:
            replay.parent.mkdir(parents=True, exist_ok=True)
            trial.game.save_replay(replay)
            report["replay"] = str(replay)
        except (Error, OSError) as error:
            report["detail"] += f"; no replay was written: {error}"
    return report | {"turn": trial.game.turn, "plays": len(trial.plays)}
