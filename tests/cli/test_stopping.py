"""Ctrl-C and a full disk lose no finished work."""

import errno
import multiprocessing
import os
import signal
import sys
from pathlib import Path

import pytest

import apnap
from apnap.cli.main import main
from apnap.cli.progress import Bar

BURN = "p0life=20\np1life=3\np0hand=Lightning Bolt\np0battlefield=Mountain\n"


@pytest.fixture
def ctrl_c(monkeypatch):
    """Presses Ctrl-C twice as the bar of a command first moves."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell may ignore it.

    def during(title=""):
        def press(_bar, stage, done, _total):
            if done and stage.startswith(title):
                signal.raise_signal(signal.SIGINT)
                signal.raise_signal(signal.SIGINT)

        monkeypatch.setattr(Bar, "show", press)

    yield during
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda: monkeypatch.setattr(os, "fsync", refuse)


def stopped(answer, note):
    assert (answer.status, answer.verdict["limits"]["stopped"]) == (1, f"stopped after {note}")
    assert answer.verdict["reason"].startswith(f"stopped after {note}")
    assert multiprocessing.active_children() == []
    return answer.result


@pytest.mark.parametrize("jobs", [1, 2])
def test_sim_reports_and_saves_the_games_that_finished(run, ctrl_c, jobs):
    ctrl_c()
    answer = run("sim", "--games", 10_000, "--jobs", jobs, "--replays", "games", "--json")
    assert sum(stopped(answer, "2 of 10,000 games")["wins"]) == 2
    assert len(Path("games/games.csv").read_text().splitlines()) == 3


def test_a_tournament_is_shown_though_some_of_its_matches_have_not_begun(run, ctrl_c):
    ctrl_c()
    answer = run("sim", "red_burn", "blue_tempo", "white_weenie", "--csv", "table.csv")
    assert "stopped after 2 of 300 games" in answer.err
    assert "Games: 2 " in answer.out
    assert Path("table.csv").read_text().count("\n") == 10


def test_selfplay_reports_its_shards(run, ctrl_c):
    ctrl_c()
    answer = run("selfplay", "--agent", "heuristic", "--shard-games", 1, "--json")
    assert stopped(answer, "1 of 100 games")["shards"] == 1


def test_fuzz_says_where_to_go_on(run, ctrl_c, monkeypatch):
    monkeypatch.setattr("apnap.proof.fuzzing.fuzzing._BATCH", 2)
    ctrl_c()
    answer = run("fuzz", "--first", 7, "--jobs", 1, "--json")
    assert stopped(answer, "2 of 1,000 games")["next_game"] == 9
    assert answer.verdict["reason"].endswith("go on with --first 9")


def test_verify_reports_the_cards_that_it_played(run, ctrl_c):
    ctrl_c()
    result = stopped(
        run("verify", "--card", "Mountain", "--card", "Forest", "--jobs", 1, "--json"),
        "1 of 2 cards",
    )
    assert (result["cards"], result["abilities_run"]) == (1, result["abilities"])


def test_solve_reports_the_puzzles_that_it_searched(run, ctrl_c):
    for name in "ab":
        Path(f"{name}.pzl").write_text(BURN)
    ctrl_c()
    (puzzle,) = stopped(run("solve", ".", "--jobs", 1, "--json"), "1 of 2 puzzles")["puzzles"]
    assert (puzzle["file"], puzzle["status"]) == ("a.pzl", "win")


def test_check_reports_the_cases_that_it_ran(run, ctrl_c):
    Path("a.pzl").write_text("".join(f"[case c{n}]\nexpect p0 life 20\n" for n in range(12)))
    ctrl_c()
    assert stopped(run("check", "a.pzl", "--json"), "10 of 12 cases")["passed"] == 10


def test_review_reports_the_choices_that_it_judged_and_no_luck_after_them(run, ctrl_c):
    game = apnap.Game([apnap.Deck.load("red_burn", apnap.Cards.load())] * 2, seed=1)
    game.playout(seed=1)
    game.save_replay("game.json")
    ctrl_c()
    answer = run("review", "game.json", "--json")
    assert answer.verdict["reason"].startswith("stopped after 1 of ")
    assert (len(answer.result["choices"]), answer.result["luck"]) == (1, 0)


def test_swap_keeps_the_games_of_one_card_and_the_fits_of_the_next(run, ctrl_c):
    ctrl_c("Playing for Blaze")
    bans = "--ban", "Lightning Bolt", "--ban", "Blaze", "--ban", "Mogg Fanatic"
    answer = run("deck", "swap", "red_burn", *bans, "--games", 2, "--jobs", 1, "--json")
    first, *others = stopped(answer, "1 of 3 cards' games")["swaps"]
    assert first["baseline"]["games"] == 2
    for each in others:
        assert each["substitutes"]
        assert each["baseline"] is None
        assert "stopped before its games" in each["notes"][-1]


def test_a_batch_of_war_beat_goes_on_where_it_was_stopped(run, ctrl_c):
    ctrl_c()
    answer = run("beat", "sim", "--first", 5, "--replays", "games", "--json")
    result = stopped(answer, "1 of 12 games")
    assert result["next_game"] == 6
    again = run("beat", "replay", "games/seed-0-game-5.json", "--json").result
    assert [again["hash"]] == result["hashes"]


def test_a_full_disk_keeps_the_results_of_war_beat(run, full_disk):
    full_disk()
    answer = run("beat", "sim", "--games", 1, "--replays", "games", "--json")
    assert (answer.status, answer.result["games"]) == (1, 1)
    assert "game-0.json: cannot be written: No space left" in answer.verdict["reason"]
    assert list(Path("games").iterdir()) == []


def test_a_full_disk_keeps_the_results_of_sim_and_the_file_that_was_there(run, full_disk):
    Path("table.csv").write_text("earlier")
    full_disk()
    answer = run("sim", "--games", 2, "--csv", "table.csv", "--replays", "games", "--json")
    assert (answer.status, answer.result["games"], len(answer.result["not_written"])) == (1, 2, 2)
    assert Path("table.csv").read_text() == "earlier"


def test_a_full_disk_behind_standard_output_is_an_error(monkeypatch, capsys):
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        with pytest.raises(SystemExit, match="2"):
            main(["cards", "show", "Shock", "--json"])
    assert "No space left on device" in capsys.readouterr().err
