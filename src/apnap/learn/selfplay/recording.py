"""Playing one game, and keeping what each chooser saw and did as the rows of a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from apnap.agents.base import Agent
from apnap.agents.searchers.base import Searcher
from apnap.api.game import Game
from apnap.core.extras import extra
from apnap.engine.state.flags import BY_A_LIMIT, ENDING_NAMES
from apnap.engine.state.terms import names_in
from apnap.learn.observing import Observation, observe

with extra("learn"):
    import numpy as np
    import pyarrow as pa
    from numpy.typing import NDArray

# Where recording stops, so that a game which goes nowhere cannot fill the memory.
MOST_CHOICES = 20_000
MOST_BYTES = 256 << 20
RECORD_LIMIT = "record_limit"
# The endings that a limit of apnap's brings about, and not the rules.
TRUNCATIONS = (*names_in(BY_A_LIMIT, ENDING_NAMES), RECORD_LIMIT)


@dataclass(frozen=True)
class Step:
    seat: int
    turn: int
    observation: Observation
    policy: Sequence[float]
    action: int
    value: float | None


def play(game: Game, agents: Sequence[Agent]) -> list[Step]:
    """To the game's end, or to the limit on what is recorded."""
    steps: list[Step] = []
    size = 0
    while (choice := game.choice) and len(steps) < MOST_CHOICES and size < MOST_BYTES:
        seat, turn, observation = choice.player, game.turn, observe(game)
        agent = agents[seat]
        analysis = agent.analyse(game) if isinstance(agent, Searcher) else None
        game.choose(analysis.index if analysis else agent.choose(game.clone()))
        assert game._timeline.last is not None
        action = game._timeline.last.index
        options = range(len(observation["action_mask"]))
        policy = analysis.policy if analysis else [float(index == action) for index in options]
        value = analysis.value if analysis else None
        steps.append(Step(seat, turn, observation, policy, action, value))
        size += sum(table.nbytes for table in observation.values())
    return steps


def ending_of(game: Game) -> str:
    return game.outcome.reason if game.outcome else RECORD_LIMIT


def rows_of(
    game: Game,
    steps: Sequence[Step],
    number: int,
    seed: int,
    decks: Sequence[int],
    versions: Mapping[str, Any],
) -> Any:
    """`decks` has the number of each seat's deck."""
    ending, count = ending_of(game), len(steps)
    winner = game.outcome.winner if game.outcome else None
    outcomes = [0 if winner is None else 1 if seat == winner else -1 for seat in range(2)]
    is_truncated = ending in TRUNCATIONS
    seats = [step.seat for step in steps]
    return pa.table(
        {
            "game": pa.array([number] * count, pa.int64()),
            "seed": pa.array([seed] * count, pa.int64()),
            "step": pa.array(range(count), pa.int32()),
            "turn": pa.array([step.turn for step in steps], pa.int32()),
            "seat": pa.array(seats, pa.int8()),
            "deck": pa.array([decks[seat] for seat in seats], pa.int16()),
            "opposing_deck": pa.array([decks[1 - seat] for seat in seats], pa.int16()),
            "observation": _observations([step.observation for step in steps], observe(game, 0)),
            "policy": pa.array([step.policy for step in steps], pa.list_(pa.float32())),
            "action": pa.array([step.action for step in steps], pa.int32()),
            "value": pa.array([step.value for step in steps], pa.float32()),
            "outcome": pa.array([None if is_truncated else outcomes[s] for s in seats], pa.int8()),
            "truncated": pa.array([is_truncated] * count, pa.bool_()),
            "ending": pa.array([ending] * count, pa.string()),
            "versions": pa.repeat(pa.scalar(dict(versions)), count),
        }
    )


def _observations(observations: Sequence[Observation], sample: Observation) -> Any:
    """Each table as a list of its rows. `sample` gives the types, as there may be no others."""
    lists = []
    for name, like in sample.items():
        tables = [observation[name] for observation in observations]
        rows = np.concatenate([like[:0], *tables])
        values = pa.array(rows) if like.ndim == 1 else _packed(rows)
        offsets = np.cumsum([0, *map(len, tables)], dtype=np.int32)
        lists.append(pa.ListArray.from_arrays(offsets, values))
    return pa.StructArray.from_arrays(lists, list(sample))


def _packed(rows: NDArray[Any]) -> Any:
    """Each row as bytes, which Parquet stores once however often it comes."""
    kind = pa.binary(rows.shape[1] * rows.itemsize)
    return pa.Array.from_buffers(kind, len(rows), [None, pa.py_buffer(rows.tobytes())])
