"""Games of an agent against itself, stored as Parquet shards. It needs the extra `learn`."""

from apnap.learn.selfplay.reading import Trajectories

__all__ = ["Trajectories"]
