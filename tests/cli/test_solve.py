"""`apnap solve`."""

from pathlib import Path

import pytest

BOLT = "[state]\np0hand=Lightning Bolt\np0battlefield=Mountain\np1life={}"


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def test_a_win_is_printed_in_words(run):
    done = run("solve", write("a.pzl", BOLT.format(3)), "--seconds", 60)
    assert done.status == 0
    assert "Cast Lightning Bolt" in done.out
    assert ": Player 1" in done.out
    assert done.out.splitlines()[-1] == "win: a win by the end of turn 1 against every reply"


@pytest.mark.parametrize(
    ("life", "limit", "status"),
    [(3, "--nodes=20000", "win"), (4, "--nodes=20000", "no_win"), (4, "--seconds=1e-9", "timeout")],
)
def test_the_verdict_has_a_status_and_a_line(run, life, limit, status):
    done = run("solve", write("a.pzl", BOLT.format(life)), limit, "--json")
    assert (done.status, done.verdict["outcome"]) == (0, "supported")
    assert (done.result["status"], bool(done.result["line"])) == (status, status == "win")


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        ("[metadata]\nGoal:Survive\n" + BOLT.format(3), 3, "the goal 'Survive'"),
        (BOLT.format(3) + "\np2life=1", 3, "for 3 players"),
        ("[metadata]\nTurns:soon\n" + BOLT.format(3), 2, "a.pzl: Turns: expected a whole number"),
        (BOLT.format("three"), 2, "a.pzl:4"),
    ],
    ids=range(4),
)
def test_a_puzzle_that_cannot_be_searched_is_refused_by_name(run, text, status, cause):
    done = run("solve", write("a.pzl", text), "--json")
    assert done.status == status
    assert cause in done.verdict["reason"]


@pytest.mark.parametrize("option", ["--seconds=0", "--seconds=nan", "--nodes=0"])
def test_a_budget_must_be_one(run, option):
    assert run("solve", write("a.pzl", BOLT.format(3)), option).status == 2


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_gives_a_status_for_each_puzzle(run, jobs):
    write("set/a.pzl", BOLT.format(3))
    write("set/b.pzl", BOLT.format(4))
    write("set/c.pzl", "[metadata]\nGoal:Survive\n" + BOLT.format(3))
    done = run("solve", "set", "missing.pzl", "--nodes=20000", "--jobs", jobs, "--json")
    statuses = [each["status"] for each in done.result["puzzles"]]
    assert statuses == ["win", "no_win", "unsupported", "invalid_input"]
    assert (done.status, done.result["win"], done.result["timeout"]) == (0, 1, 0)
    assert "1 win, 1 no win" in run("solve", "set", "--nodes=20000", "--jobs=1").out


def test_a_set_up_that_shuffles_is_no_one_puzzle(run, forge_res):
    shuffle = "p0precast=Shock:CustomScript:DB$ Shuffle | Defined$ You"
    path = write("shuffled.pzl", f"p0library=Island;Swamp;Forest;Plains;Shock\n{shuffle}")
    answer = run("solve", path, "--forge", forge_res, "--json")
    assert answer.status == 3
    assert "a set-up that shuffles" in answer.verdict["reason"]
