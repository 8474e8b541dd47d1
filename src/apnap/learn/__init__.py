"""Observations and environments for reinforcement learning. They need the extra `learn`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from apnap.learn.encoding.columns import OBSERVATION_VERSION
    from apnap.learn.envs.single import GymEnv
    from apnap.learn.envs.spiel import spiel_game
    from apnap.learn.envs.turns import AECEnv
    from apnap.learn.envs.vector import VectorEnv
    from apnap.learn.observing import COLUMNS, observe

__all__ = [
    "COLUMNS",
    "OBSERVATION_VERSION",
    "AECEnv",
    "GymEnv",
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
    "VectorEnv": "apnap.learn.envs.vector",
    "observe": "apnap.learn.observing",
    "spiel_game": "apnap.learn.envs.spiel",
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'apnap.learn' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_HOMES[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
