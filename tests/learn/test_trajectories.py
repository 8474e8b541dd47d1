"""Shards as users have stored them. The sample must open in every later release."""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import apnap
from apnap.learn import Trajectories

SAMPLE = Path(__file__).parent / "samples/selfplay-1.parquet"


def test_the_sample_of_version_1_opens():
    sample = Trajectories(SAMPLE)
    assert (len(sample), sample.games, sample.versions["observation"]) == (73, 2, 1)
    assert sample.settings["decks"][0]["main"] == {"Mountain": 5, "Lightning Bolt": 9}
    [batch] = sample.batches()
    assert {name: (t.shape[1:], t.dtype, t.sum()) for name, t in batch["observation"].items()} == {
        "game": ((65,), "int8", 711),
        "players": ((2, 40), "int8", 4841),
        "objects": ((16, 226), "int8", 11936),
        "object_links": ((16, 6), "int16", -7002),
        "options": ((3, 163), "int8", 1512),
        "option_links": ((3, 3), "int16", -300),
        "action_mask": ((3,), "int8", 149),
    }
    assert batch["observation"]["players"][0, :, sample.columns["players"].index("life")][0] == 20
    assert batch["truncated"].tolist() == [True] * 38 + [False] * 35
    assert batch["outcome"].tolist() == [0] * 38 + [1 - 2 * seat for seat in batch["seat"][38:]]
    assert (batch["action"].sum(), batch["step"][-1]) == (40, 34)
    assert (batch["policy"].sum(), batch["value"].sum()) == pytest.approx((73, 39.25774))


def with_header(**changes):
    def write(path):
        header = json.loads(pq.read_metadata(SAMPLE).metadata[b"apnap"]) | changes
        table = pq.read_table(SAMPLE).replace_schema_metadata({"apnap": json.dumps(header)})
        pq.write_table(table, path)

    return write


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: None, "cannot be read"),
        (Path.mkdir, "holds no shards"),
        (lambda path: path.write_bytes(SAMPLE.read_bytes()[:-100]), "cannot be read as a shard"),
        (lambda path: pq.write_table(pa.table({"game": [1]}), path), "is not a shard"),
        (with_header(version=2), "upgrade apnap"),
        (with_header(settings=None), "damaged"),
        (with_header(), "edited"),
    ],
)
def test_what_is_not_a_whole_shard_is_refused_by_name(tmp_path, write, cause):
    write(path := tmp_path / "other.parquet")
    with pytest.raises(apnap.InvalidInput, match=f"other.parquet.*{cause}"):
        list(Trajectories(path).batches())


def test_a_changed_bit_anywhere_is_noticed(tmp_path):
    content = SAMPLE.read_bytes()
    for place in range(0, len(content), 211):
        damaged = bytearray(content)
        damaged[place] ^= 1 << place % 8
        (tmp_path / "shard").write_bytes(damaged)
        with pytest.raises(apnap.InvalidInput):
            list(Trajectories(tmp_path / "shard").batches())


@pytest.mark.parametrize("arguments", [(0,), (1.5,), (8, "seed")])
def test_bad_arguments_raise_at_once(arguments):
    with pytest.raises(apnap.InvalidInput, match=r"size|seed"):
        Trajectories(SAMPLE).batches(*arguments)
