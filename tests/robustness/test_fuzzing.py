"""A damaged file gives a result or an apnap.Error. APNAP_FUZZ multiplies the tries."""

import os
import random

import pytest

from support.mutating import mutated, swollen
from support.readers import READERS

TRIES = 4 * int(os.environ.get("APNAP_FUZZ", "1"))


@pytest.mark.parametrize("name", READERS)
def test_a_good_file_is_read_and_a_damaged_one_raises_only_our_errors(name, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    reader = READERS[name]
    good = reader.good()
    assert reader.give(good, tmp_path / "good") is None
    assert reader.file.rpartition("/")[2] in str(reader.give(b"\0\xff\0", tmp_path / "bad"))
    for seed in range(TRIES):
        rng = random.Random(seed)
        damaged = mutated(good, rng) if seed % 4 else swollen(good, rng, 1_000)
        reader.give(damaged, tmp_path / str(seed))
