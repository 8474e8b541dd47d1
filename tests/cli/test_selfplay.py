import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

import apnap
from apnap.core.folders import locked
from apnap.learn import OBSERVATION_VERSION, Trajectories, observe
from apnap.learn.selfplay import recording
from support.workers import wait_for

QUICK = ["selfplay", "-o", "out", "--agent", "random", "--turn-limit", 6, "--json"]
STALLING = [*QUICK, "--agent", "support.stalling:Staller", "--games", 12, "--shard-games", 2]


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.parquet")}


def as_stored(table):
    return table.tolist() if table.ndim == 1 else [row.tobytes() for row in table]


def test_each_row_is_what_the_chooser_saw_and_did(run):
    names = ["red_burn", "white_weenie", "blue_tempo"]
    arguments = [*names, "--agent", "heuristic", "--turn-limit", 500, "--games", 2]
    result = run(*QUICK, *arguments).result
    decks = [apnap.Deck.load(name) for name in names]
    rows = pq.read_table("out").to_pylist()
    assert (result["games"], result["choices"], result["truncated"]) == (2, len(rows), 0)
    for number in range(2):
        steps = [row for row in rows if row["game"] == number]
        seated = [decks[steps[0]["deck"]], decks[steps[0]["opposing_deck"]]]
        game = apnap.Game(seated, steps[0]["seed"], first_player=0)
        for step, row in enumerate(steps):
            assert (row["step"], row["turn"], row["seat"]) == (step, game.turn, game.choice.player)
            assert row["observation"] == {k: as_stored(table) for k, table in observe(game).items()}
            assert row["policy"] == [o.index == row["action"] for o in game.choice.options]
            game.choose(row["action"])
        for row in steps:
            assert row["outcome"] == (1 if row["seat"] == game.outcome.winner else -1)
            assert (row["ending"], row["truncated"]) == (game.outcome.reason, False)
    assert rows[0]["versions"] == result["versions"]
    assert result["versions"]["observation"] == OBSERVATION_VERSION


def test_a_searcher_leaves_its_policy_and_value(run):
    run(*QUICK, "--agent", "mcts:iterations=12,temperature=1,noise=0.25", "--games", 1)
    [batch] = Trajectories("out").batches(10_000)
    policy, mask = batch["policy"], batch["observation"]["action_mask"]
    assert policy.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert (policy[mask == 0] == 0).all()
    assert ((policy > 0) & (policy < 1)).any()
    assert ((batch["value"] >= 0) & (batch["value"] <= 1)).all()


def test_every_two_decks_meet_from_both_seats(run):
    run(*QUICK, "red_burn", "white_weenie", "blue_tempo", "--games", 6, "--turn-limit", 1)
    firsts = [row for row in pq.read_table("out").to_pylist() if row["step"] == 0]
    seated = sorted((row["deck"], row["opposing_deck"]) for row in firsts)
    assert seated == [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]


@pytest.mark.parametrize(("most_choices", "ending"), [(1_000, "turn_limit"), (3, "record_limit")])
def test_a_truncated_game_has_no_outcome(run, monkeypatch, most_choices, ending):
    monkeypatch.setattr(recording, "MOST_CHOICES", most_choices)
    result = run(*QUICK, "--games", 2, "--turn-limit", 2).result
    assert (result["truncated"], result["endings"]) == (2, {ending: 2})
    rows = pq.read_table("out").to_pylist()
    assert {(row["outcome"], row["truncated"]) for row in rows} == {(None, True)}


def test_a_game_with_no_choice_counts_and_has_no_row(run, tmp_path):
    (tmp_path / "d.dck").write_text("[Main]\n7 Lightning Bolt\n")
    result = run(*QUICK, "d.dck", "--games", 2, "--no-mulligans").result
    assert (result["games"], result["choices"]) == (2, 0)
    assert list(Trajectories("out").batches()) == []


def test_a_killed_run_resumes_to_the_same_files(run, tmp_path):
    run(*STALLING, "-o", "whole")
    variables = {"STALL_SIGNS": str(tmp_path), "STALL_AFTER": "4"}
    with subprocess.Popen(
        [sys.executable, "-m", "apnap", *map(str, STALLING), "--jobs", "2"],
        env=os.environ | variables | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
    ) as program:
        try:
            wait_for(tmp_path / "stalled")
            wait_for(tmp_path / "out/games-000000000-000000001.parquet")
            rival = run(*STALLING)
        finally:
            os.killpg(program.pid, signal.SIGKILL)
    assert (rival.status, "another run is writing" in rival.verdict["reason"]) == (2, True)
    kept = {path: path.stat().st_ino for path in Path("out").glob("*.parquet")}
    assert 1 <= len(kept) <= 2
    Path("out/.apnap-0123456789ab.tmp").write_bytes(b"PAR1 and then killed")

    result = run(*STALLING).result
    assert (result["games"], result["played"]) == (12, 12 - 2 * len(kept))
    assert contents("out") == contents("whole")
    assert kept == {path: path.stat().st_ino for path in kept}
    assert {path.name for path in Path("out").iterdir()} == {".lock", *contents("whole")}


def test_a_run_can_be_made_longer_and_a_lost_shard_is_played_again(run):
    run(*QUICK, "--games", 7, "-o", "whole")
    run(*QUICK, "--games", 3, "--shard-games", 2)
    Path("out/games-000000000-000000001.parquet").unlink()
    results = [run(*QUICK, "--games", games, "--shard-games", 4).result for games in (7, 7, 2)]
    assert [(result["played"], result["games"]) for result in results] == [(6, 7), (0, 7), (0, 7)]
    assert pq.read_table("out").equals(pq.read_table("whole"))


def test_a_game_that_raises_is_left_for_the_next_run(run, monkeypatch):
    play, calls = recording.play, iter([1, 0, 1])
    with monkeypatch.context() as patch:
        patch.setattr(recording, "play", lambda *given: 1 // next(calls) and play(*given))
        answer = run(*QUICK, "--games", 3)
    [failure] = answer.result["failures"]
    assert (answer.status, answer.result["games"], failure["game"]) == (1, 2, 1)
    assert failure["error"].startswith("ZeroDivisionError")
    assert run(*QUICK, "--games", 3).result["played"] == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (["--seed", 1], "seed was 0, not 1"),
        (["--agent", "first"], "agent was 'random', not 'first'"),
        (["--no-mulligans"], "mulligans was True, not False"),
        (["red_burn"], "other decks"),
    ],
)
def test_resuming_with_other_settings_is_refused(run, change, cause):
    run(*QUICK, "--games", 1)
    before = contents("out")
    answer = run(*QUICK, "--games", 2, *change)
    assert (answer.status, cause in answer.verdict["reason"]) == (2, True)
    assert contents("out") == before


def test_a_folder_in_use_is_left_alone(run, tmp_path):
    (tmp_path / "out").mkdir()
    (draft := tmp_path / "out/.apnap-0123456789ab.tmp").touch()
    with locked(tmp_path / "out"):
        assert run(*QUICK).status == 2
    assert (draft.exists(), contents("out")) == (True, {})


def test_shards_that_do_not_belong_together_are_refused(run):
    run(*QUICK, "--games", 2)
    for more, cause in (([], "repeats games of"), (["--seed", 1], "is of another run")):
        run(*QUICK, "--games", 1, "-o", cause, *more)
        shutil.copy(f"{cause}/games-000000000-000000000.parquet", "out")
        assert cause in run(*QUICK).verdict["reason"]
        with pytest.raises(apnap.InvalidInput, match=cause):
            Trajectories("out")


@pytest.mark.parametrize("seed", [None, 5])
def test_batches_hold_each_choice_once_padded_to_the_longest(run, monkeypatch, seed):
    monkeypatch.setattr("apnap.learn.selfplay.reading._ROWS_SHUFFLED", 30)
    run(*QUICK, "--games", 5, "--shard-games", 2)
    rows = {(row["game"], row["step"]): row for row in pq.read_table("out").to_pylist()}
    trajectories = Trajectories("out")
    batches = list(trajectories.batches(7, seed))
    assert (len(trajectories), trajectories.games) == (len(rows), 5)
    assert {len(batch["action"]) for batch in batches[:-1]} == {7}
    order = []
    for batch in batches:
        for place, key in enumerate(zip(batch["game"], batch["step"], strict=True)):
            order.append(key)
            for name, stored in rows[key]["observation"].items():
                table = batch["observation"][name][place]
                assert as_stored(table[: len(stored)]) == stored
                assert (table[len(stored) :] == (-1 if "links" in name else 0)).all()
            assert batch["action"][place] == rows[key]["action"] == batch["policy"][place].argmax()
            assert batch["outcome"][place] == (rows[key]["outcome"] or 0)
        assert np.isnan(batch["value"]).all()
    assert sorted(order) == list(rows)
    assert (order == list(rows)) == (seed is None)
    again = trajectories.batches(7, seed)
    assert all((a["step"] == b["step"]).all() for a, b in zip(batches, again, strict=True))
