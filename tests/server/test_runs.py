"""Long runs: their processes, their cancelling, and what outlasts the server."""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path

import pytest

from apnap import Deck, goldfish
from support.workbench import serving

LANDS = {"when": "by turn 2", "code": "state.lands_in_play() >= 2"}
ENDLESS_GOLDFISH = {"deck": "red_burn", "properties": [LANDS], "games": 10**8, "worlds": 0}
ENDLESS_MATCH = {"entrants": [{"deck": "red_burn", "agent": "mcts"}] * 2, "games": 20_000}


def has_begun(run):
    return run["progress"] is not None


def descendants(pid):
    """Where the system lists them."""
    found = set()
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            found |= set(map(int, listing.read_text().split()))
    return found.union(*map(descendants, found))


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def test_a_goldfish_run_is_that_of_the_library(workbench, tmp_path):
    english = {"deck": "red_burn", "text": "Bolt cast by turn 2"}
    compiled = workbench.post("/goldfish/english", english)
    assert compiled["mark"].startswith("generated")
    wish = {key: compiled[key] for key in ("when", "code", "text", "confidence", "notes")}
    run = workbench.finish("/goldfish", {"deck": "red_burn", "properties": [wish], "games": 20})
    (tmp_path / "run").write_bytes(workbench.http.get(f"/api/goldfish/{run}/file").content)
    saved = goldfish.Run.load(tmp_path / "run")

    assert saved.result == goldfish.run(Deck.load("red_burn"), english["text"], games=20).result
    assert workbench.get(f"/goldfish/{run}/trees/0") == saved.trees[0]
    result = workbench.get(f"/goldfish/{run}")
    assert result["by_turn"][-1]["rates"]["possible"] == result["rates"]["possible"]
    again = workbench.post("/goldfish/files", (tmp_path / "run").read_bytes())
    assert workbench.get(f"/goldfish/{again['id']}") == result


def test_swaps_and_coverage_come_in_their_shapes(workbench):
    workbench.finish("/decks/red_burn/swaps", {"cards": ["Lightning Bolt"], "games": 0})
    workbench.finish("/coverage")


def test_code_is_checked_again_when_it_is_run(workbench):
    wish = {"when": "by turn 2", "code": "import os", "confidence": "high"}
    run = workbench.wait(workbench.post("/goldfish", {"deck": "red_burn", "properties": [wish]}))
    assert (run["status"], run["problem"]["outcome"]) == ("failed", "invalid_input")
    assert "import" in run["problem"]["reason"]
    assert workbench.refused("GET", f"/goldfish/{run['id']}")[0] == 404


def test_a_cancelled_goldfish_run_keeps_its_games(workbench):
    run = workbench.post("/goldfish", ENDLESS_GOLDFISH)
    workbench.wait(run, lambda run: has_begun(run) and run["progress"]["done"])
    workbench.post(f"/runs/{run['id']}/cancel")
    assert workbench.wait(run)["status"] == "done"
    verdict = workbench.http.get(f"/api/goldfish/{run['id']}").json()
    assert verdict["result"]["games"] > 0
    assert verdict["reason"].startswith("stopped after")


def test_runs_queue_up_and_the_server_goes_on(workbench):
    runs = [workbench.post("/matches", ENDLESS_MATCH) for _ in range(20)]
    assert workbench.refused("POST", "/matches", ENDLESS_MATCH)[0] == 429
    for run in runs[:2]:
        workbench.wait(run, has_begun)
    assert workbench.get(f"/runs/{runs[2]['id']}")["status"] == "queued"
    assert workbench.get("/decks/red_burn")["size"] == 60
    for run in reversed(runs[1:]):
        workbench.post(f"/runs/{run['id']}/cancel")
    assert {workbench.wait(run)["status"] for run in runs[1:]} == {"cancelled"}
    workbench.call("DELETE", f"/runs/{runs[0]['id']}")
    assert workbench.refused("GET", f"/runs/{runs[0]['id']}")[0] == 404


def test_workers_that_die_are_told_of_and_replaced(tmp_path):
    with serving(tmp_path) as running:
        run = running.wait(running.post("/matches", ENDLESS_MATCH), has_begun)
        workers = [
            pid
            for pid in descendants(running.process.pid)
            if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
        ]
        assert len(workers) >= 2
        for pid in workers:
            os.kill(pid, signal.SIGKILL)
        assert "its process died" in running.wait(run)["problem"]["reason"]
        assert running.get("/decks/red_burn")["size"] == 60


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_however_it_ends_no_process_is_left_and_nothing_is_lost(tmp_path, ending):
    with serving(tmp_path, "--jobs", 2) as running:
        deck = running.add_deck("20 Mountain")
        run = running.post("/goldfish", ENDLESS_GOLDFISH)
        running.wait(run, lambda run: has_begun(run) and run["progress"]["done"])
        processes = descendants(running.process.pid)
        assert len(processes) >= 4
        running.process.send_signal(ending)
        running.process.wait(60)
    deadline = time.monotonic() + 60
    while any(map(is_running, processes)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    with serving(tmp_path) as running:
        assert running.get(f"/runs/{run['id']}")["status"] == "interrupted"
        assert running.get(f"/decks/{deck}")["size"] == 20
