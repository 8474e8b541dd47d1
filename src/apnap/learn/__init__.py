"""Observations and environments for reinforcement learning. They need the extra `learn`."""

from typing import TYPE_CHECKING

from apnap.core.lazy import load_on_use

if TYPE_CHECKING:
    from apnap.learn.encoding.columns import OBSERVATION_VERSION
    from apnap.learn.envs.single import GymEnv
    from apnap.learn.envs.spiel import spiel_game
    from apnap.learn.envs.turns import AECEnv
    from apnap.learn.envs.vector import VectorEnv
    from apnap.learn.observing import COLUMNS, observe
    from apnap.learn.selfplay.reading import Trajectories

__all__ = [
    "COLUMNS",
    "OBSERVATION_VERSION",
    "AECEnv",
    "GymEnv",
    "Trajectories",
    "VectorEnv",
    "observe",
    "spiel_game",
]

# Each name loads only the libraries that it needs, and the compiled part needs none.
_HOMES = {
    "COLUMNS": "apnap.learn.observing",
    "OBSERVATION_VERSION": "apnap.learn.encoding.columns",
    "AECEnv": "apnap.learn.envs.turns",
    "GymEnv": "apnap.learn.envs.single",
    "Trajectories": "apnap.learn.selfplay.reading",
    "VectorEnv": "apnap.learn.envs.vector",
    "observe": "apnap.learn.observing",
    "spiel_game": "apnap.learn.envs.spiel",
}
load_on_use(globals(), _HOMES)
