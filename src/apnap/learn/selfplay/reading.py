"""Shards of self-play, read back as batches of NumPy arrays."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, SupportsIndex

from apnap.api.origins import number_within, whole_number
from apnap.core.errors import InvalidInput
from apnap.core.extras import extra
from apnap.core.files import StrPath
from apnap.learn.selfplay.shards import Shard, shards_in

with extra("learn"):
    import numpy as np
    import pyarrow as pa
    from numpy.typing import NDArray

_PLAIN = ("game", "seed", "step", "turn", "seat", "deck", "opposing_deck", "action", "truncated")
_ROWS_SHUFFLED = 16_384  # together, which is some hundred games
_LARGEST_BATCH = 1 << 20


class Trajectories:
    """The choices in a folder of shards, or in one shard. `len` counts them.

    `settings` and `versions` are those of the run, and `columns` names those of its observations.
    """

    def __init__(self, path: StrPath) -> None:
        is_folder = os.path.isdir(path)  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        self._shards = shards_in(Path(path)) if is_folder else [Shard.open(Path(path))]
        if not self._shards:
            raise InvalidInput(f"{path}: holds no shards of self-play")
        self.games = sum(len(shard.games) for shard in self._shards)
        self.settings = self._shards[0].run["settings"]
        self.versions = self._shards[0].run["versions"]
        self.columns = self._shards[0].run["columns"]

    def __len__(self) -> int:
        return sum(shard.rows for shard in self._shards)

    def __repr__(self) -> str:
        return f"<Trajectories of {len(self):,} choices in {self.games:,} games>"

    def batches(
        self, size: SupportsIndex = 256, seed: SupportsIndex | None = None
    ) -> Iterator[dict[str, Any]]:
        """Each choice once, in the order of play, or shuffled by `seed`.

        Tables are padded to the longest in their batch, as an environment pads them.
        """
        count = number_within(size, "size", 1, _LARGEST_BATCH)
        chance = None if seed is None else np.random.default_rng(whole_number(seed, "seed") % 2**64)
        return (
            _batch(window.slice(start, count))
            for window in self._windows(count, chance)
            for start in range(0, len(window), count)
        )

    def _windows(self, size: int, chance: np.random.Generator | None) -> Iterator[Any]:
        """Tables of a whole number of batches, but for the last."""

        def mixed(tables: list[Any]) -> Any:
            table = pa.concat_tables(tables)
            return table if chance is None else table.take(chance.permutation(len(table)))

        order = (
            range(len(self._shards)) if chance is None else chance.permutation(len(self._shards))
        )
        least = size if chance is None else max(size, _ROWS_SHUFFLED)
        held, rows = [], 0
        for index in order:
            columns = [*_PLAIN, "observation", "policy", "value", "outcome"]
            for table in self._shards[index].tables(columns):
                held.append(table)
                rows += len(table)
                if rows >= least:
                    window, left = mixed(held), rows % size
                    yield window.slice(0, rows - left)
                    held, rows = [window.slice(rows - left)], left
        if rows:
            yield mixed(held)


def _batch(table: Any) -> dict[str, Any]:
    columns = {name: table[name].combine_chunks() for name in table.column_names}
    tables = zip(columns["observation"].type, columns["observation"].flatten(), strict=True)
    return {
        "observation": {
            field.name: _padded(lists, field.name.endswith("_links")) for field, lists in tables
        },
        "policy": _padded(columns["policy"]),
        "value": _writable(columns["value"]),
        "outcome": _writable(columns["outcome"].fill_null(0)).astype(np.float32),
        **{name: _writable(columns[name]) for name in _PLAIN},
    }


def _writable(column: Any) -> NDArray[Any]:
    return np.array(column.to_numpy(zero_copy_only=False))


def _padded(lists: Any, is_of_links: bool = False) -> NDArray[Any]:
    lengths, rows = lists.value_lengths().to_numpy(), lists.flatten()
    if pa.types.is_fixed_size_binary(rows.type):
        width = rows.type.byte_width
        packed = np.frombuffer(rows.buffers()[1], np.int8, len(rows) * width, rows.offset * width)
        values = packed.reshape(-1, width).view("<i2" if is_of_links else "i1")
    else:
        values = rows.to_numpy()
    is_there = np.arange(lengths.max()) < lengths[:, None]
    padded = np.full(is_there.shape + values.shape[1:], -1 if is_of_links else 0, values.dtype)
    padded[is_there] = values
    return padded
