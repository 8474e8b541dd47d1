import os
import subprocess
import sys

import pytest

import apnap
from support.games import write_position

LETHAL = """
    p0hand=Lightning Bolt
    p0battlefield=Mountain
    p0library=Forest
    p1life=3
    p1hand=Swamp
    p1library=Island
"""


@pytest.fixture
def play(run, tmp_path):
    path = write_position(tmp_path, LETHAL)
    return lambda typed, *more: run("play", "--state", path, *more, typed=typed)


def test_when_input_runs_out_the_position_and_the_options_are_given(play):
    answer = play("1", "--json")
    assert (answer.status, answer.verdict["outcome"]) == (4, "decision_required")
    assert (answer.result["player"], answer.result["kind"]) == (0, "target")
    assert answer.result["options"] == [
        {"index": 0, "label": "Player 0 (you)", "player": 0},
        {"index": 1, "label": "Player 1", "player": 1},
    ]
    assert answer.result["position"]["stack"][0]["name"] == "Lightning Bolt"
    assert "Swamp" not in answer.out


def test_and_in_text(play):
    answer = play("")
    assert answer.status == 4
    for part in ("3 life", "first main phase", "1  Cast Lightning Bolt (", "decision_required"):
        assert part in answer.out


@pytest.mark.parametrize("typed", ["1 1", "1\r\n\r\n1\r\n", "1,1 # burn", "1 1 0 0", "1 u 1 1"])
def test_piped_choices_are_played(play, typed):
    answer = play(typed, "--json")
    assert (answer.status, answer.result["outcome"]) == (0, {"winner": 0, "reason": "life"})


@pytest.mark.parametrize(
    ("typed", "status", "cause"),
    [
        ("1 7", 1, "7 is not an option"),
        ("undo", 1, "no choice of yours"),
        ("1 pass", 1, "cannot be passed"),
        ("1 undoo", 2, "did you mean 'undo'"),
        ("card 999", 2, "no object with the id"),
        ("save", 2, "needs a file"),
        (b"\x00\x00\xff", 2, "not text"),
    ],
)
def test_a_mistake_stops_a_pipe_where_it_is(play, typed, status, cause):
    answer = play(typed, "--json")
    assert (answer.status, cause in answer.verdict["reason"]) == (status, True)
    assert answer.result["options"]


def test_a_hidden_card_cannot_be_read_by_its_id(play):
    statuses = [play(f"card {number}").status for number in range(2, 7)]
    assert sorted(statuses) == [2, 2, 2, 4, 4]
    assert "{R} Instant" in play("card light").out


def test_a_game_is_saved_and_taken_up_again(play, run):
    assert play("1", "--save", "game.json").status == 4
    assert apnap.Game.load("game.json").choice.kind == "target"
    assert "Player 0 wins" in run("play", "--state", "game.json", typed="1").out
    assert "Player 0 wins" in play("save my start.pzl\n0 0\nload my start.pzl\n1 1").out


def test_next_passes_until_something_needs_a_choice(play):
    result = play("next", "--p1", "first", "--json").result
    assert (result["turn"], result["position"]["step"]) == (1, "main2")
    result = play("next next", "--p1", "first", "--json").result
    assert (result["turn"], result["position"]["step"]) == (3, "main1")


def test_undo_goes_back_over_the_agents_choices(run):
    def after(typed):
        return run("play", "--first-player", 0, "--json", typed=typed).result

    assert after("0 0 0 0 undo") == after("0 0 0") != after("0 0 0 0")


def test_in_hot_seat_the_view_is_that_of_whoever_must_choose(run):
    result = run("play", "--hot-seat", "--first-player", 0, "--json", typed="0").result
    hands = [len(player["hand"]["cards"]) for player in result["position"]["players"]]
    assert (result["player"], hands) == (1, [0, 7])


def test_two_agents_play_to_the_end(run):
    answer = run("play", "--p0", "heuristic")
    assert (answer.status, " wins: " in answer.out) == (0, True)


def test_a_terminal_is_asked_again_after_a_mistake(tmp_path):
    keyboard, terminal = os.openpty()
    command = [sys.executable, "-m", "apnap", "play", "--state", write_position(tmp_path, LETHAL)]
    try:
        os.write(keyboard, b"9\nhelp\n1\n1\n")
        done = subprocess.run(command, stdin=terminal, capture_output=True, timeout=60, check=True)
    finally:
        os.close(keyboard)
        os.close(terminal)
    out = done.stdout.decode()
    parts = ["Cast Lightning Bolt", "9 is not an option", "save FILE", "a target", "Player 0 wins"]
    assert sorted(parts, key=out.index) == parts
