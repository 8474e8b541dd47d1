import subprocess
import sys

import pytest

import apnap


def test_the_version_says_which_build_it_is():
    out = subprocess.check_output([sys.executable, "-m", "apnap", "--version"], text=True)
    assert out.endswith("(compiled)\n" if apnap.COMPILED else "(interpreted)\n")


@pytest.mark.parametrize("command", ["play", "sim", "bench", "cards", "check", "may", "rules"])
def test_each_command_is_listed_and_has_help(run, command):
    assert f"  {command} " in run().out
    answer = run(command, "--help")
    assert (answer.status, f"Usage: apnap {command}" in answer.out) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simm"], "did you mean 'sim'"),
        (["sim", "--game", "3"], "--games"),
        (["sim", "--games", "0"], "--games"),
        (["sim", "--games", "x"], "'x' is not a valid integer."),
        (["sim", "missing.dck"], "missing.dck: cannot be read"),
        (["sim", "--forge", "nowhere"], "nowhere"),
        (["sim", "--p2", "first"], "--p2 names no seat"),
        (["bench", "--seconds", "nan"], "--seconds must be"),
        (["play", "--state", "missing.pzl"], "missing.pzl: cannot be read"),
        (["play", "--save", "nowhere/game.json"], "cannot be written"),
        (["play", "a.dck", "--state", "x.pzl"], "cannot be given with --state"),
    ],
)
def test_a_mistake_is_invalid_input_in_text_and_in_json(run, arguments, cause):
    plain, as_json = run(*arguments), run(*arguments, "--json")
    assert plain.status == as_json.status == 2
    assert (plain.out, cause in plain.err) == ("", True)
    assert as_json.verdict["outcome"] == "invalid_input"
    assert cause in as_json.verdict["reason"]
    assert list(as_json.verdict) == ["outcome", "reason", "rules", "limits", "result"]


def test_a_decks_name_is_shown_as_text(run, tmp_path):
    (tmp_path / "d.dck").write_text("[metadata]\nName=[/b]:smile:\x1b[2J\n[Main]\n9 Forest\n")
    out = run("sim", "d.dck", "--games", 1).out
    assert "[/b]:smile:\\x1b[2J" in out
    assert "\x1b" not in out


def test_bench_measures_and_signs_the_same_games(run):
    first, second = (run("bench", "--seconds", s, "--games", 2, "--json").result for s in (0, 0.05))
    assert first["signature"] == second["signature"]
    assert first["signature"] not in run("bench", "--seconds", 0, "--games", 3).out
    assert min(first["spells_per_turn"], first["attacks_per_turn"]) > 0
    for mode in ("playout", "playout_with_journal", "stepped", "heuristic"):
        assert first[mode]["turns_per_second"] > first[mode]["games_per_second"] > 0
    assert list(first["microseconds"]) == ["choose", "choose_and_undo", "clone", "save", "load"]
    assert min(first["search"].values()) > 0


@pytest.mark.parametrize("password", ["s3cr3t", "s3cr3t@s3cr3t", "a\\b's3cr3t", "s3cr3t" * 50])
@pytest.mark.parametrize(
    "arguments",
    [
        "{url}",
        "sim {url}",
        "deck check red_burn {url}",
        "deck check red_burn --lists={url} --json",
        "deck check red_burn --format {url}",
        "deck random --pool {url}",
        "deck stats red_burn postgres:///cards?password={password}",
    ],
)
def test_no_error_repeats_a_misplaced_password(run, arguments, password):
    url = f"postgresql://me:{password}@/cards"
    answer = run(*arguments.format(url=url, password=password).split())
    assert answer.status == 2
    assert "s3cr" not in answer.out + answer.err
    assert "***" in answer.out + answer.err
