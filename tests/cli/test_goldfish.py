import json
import signal
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from apnap.cli.progress import Bar
from apnap.goldfish.trials import BATCH
from support.forge_folder import script, write_forge

LANDS = "before end step of turn 2: at least 2 lands in play"
BURN = ["goldfish", "red_burn", "--jobs", 1, "--games", 10]


def test_the_commander_starter_deck_is_reported_in_full(run):
    asked = ["-p", "Commander cast by turn 2", "-p", "Sol Ring cast by turn 1", "--games", 3]
    hand = ["--hand", "2 forest; Sol Ring", "--hand", "Arcane Signet"]
    answer = run("goldfish", "red_green_commander", *asked, *hand)
    assert answer.status == 0
    for part in (
        "3 games, seed 0, on the play, with forest x2, Sol Ring and Arcane Signet in hand",
        "[generated, high confidence]",
        "state.cast_on(state.commander_name(), max_turn=2)",
        "upper bound",
        "43.9% to 100.0%",
        "Each property alone",
        "Cast Halana and Alena, Partners from the command zone.",
    ):
        assert part in answer.out


def test_the_result_has_plain_counts(run):
    answer = run(*BURN, "--property", LANDS, "--seed", 3, "--mulligans", 0, "--json")
    counts = [answer.result[key] for key in ("games", "possible", "achievable", "timeouts")]
    assert [type(count) for count in counts] == [int] * 4
    assert (counts[0], counts[3], 0 < counts[2] == counts[1]) == (10, 0, True)
    assert answer.verdict["limits"]["blanks"] == []
    assert run(*BURN, "-p", LANDS, "--no-pilot", "--json").result["achievable"] is None


@pytest.mark.parametrize(
    ("flags", "condition"),
    [
        (["--draw"], "state.cards_drawn == 1"),
        (["--mulligans", 2], "state.cards_in_hand() == 5 and not state.permanents_in_play()"),
        (["--mulligans", 6, "--keep", "7-7"], "state.cards_in_hand() == 1"),
        (["--hand", "2x Blaze"], "state.hand_names().count('Blaze') == 2"),
        (["--state", "p.pzl"], "state.life == 3 and state.lands_in_play() >= 2"),
    ],
)
def test_each_way_to_start_changes_the_games(run, flags, condition):
    Path("p.pzl").write_text("[state]\np0life=3\np0battlefield=Mountain;Mountain\np1life=20\n")
    asked = [*BURN, "-p", f"by precombat main of turn 1: {condition}", "--json"]
    assert run(*asked).result["possible"] <= 1
    assert run(*asked, *flags).result["possible"] == 10


def test_instant_speed_play_is_searched_only_if_asked_for(run):
    text = "at the end of upkeep of turn 2: state.spells_cast_this_turn == 1"
    asked = [*BURN, "-p", text, "--hand", "Mountain; Lightning Bolt", "--games", 2, "--json"]
    assert run(*asked).result["possible"] == 0
    result = run(*asked, "--instant-speed").result
    assert result["possible"] == 2
    assert "in the upkeep step" in result["line"]["turns"][1]["steps"][0]


def test_time_outs_and_errors_are_shown(run):
    text = "by turn 4: 1 / state.lands_in_play() == 7"
    out = run(*BURN, "-p", text, "--nodes", 5, "--mode", "exhaustive", "--no-pilot").out
    assert "leave the possible rate open from 0.0% to 100.0%" in out
    assert "10 games: line 2: ZeroDivisionError" in out


def test_a_card_that_is_not_modelled_stops_the_run_unless_it_is_a_blank(run, tmp_path):
    write_forge(tmp_path / "res", [script("Broken", "R", "Creature Goblin", "K:No such keyword")])
    Path("d.txt").write_text("16 Mountain\n4 Broken\n")
    asked = ["goldfish", "d.txt", "--forge", "res", "-p", LANDS, "--games", 2]
    refused = run(*asked, "--json")
    assert (refused.status, list(refused.result["unsupported"])) == (3, ["Broken"])
    answer = run(*asked, "--blanks", "--json")
    assert answer.result["blanks"] == answer.verdict["limits"]["blanks"] == ["Broken"]
    assert "played as blanks that do nothing: Broken" in run(*asked, "--blanks").out


def test_compiled_code_is_run_as_it_was_edited(run):
    assert run("goldfish", "red_burn", "-p", LANDS, "--compile", "p.toml").status == 0
    file = Path("p.toml")
    file.write_text(file.read_text().replace(">= 2", ">= 3"))
    result = run(*BURN, "--properties", file, "--json").result
    assert (result["possible"], result["properties"][0]["mark"]) == (0, "manual, valid")


def test_what_is_not_understood_is_compiled_for_mending_but_never_run(run):
    answer = run("goldfish", "red_burn", "-p", "by turn 2: the moon is full", "--compile", "p.toml")
    assert (answer.status, "moon" in answer.out, "1 of 1" in answer.err) == (1, True, True)
    answer = run(*BURN, "--properties", "p.toml")
    assert (answer.status, "p.toml:5" in answer.err) == (2, True)


def test_a_model_writes_the_code(run, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            said = json.dumps({"code": "state.life == 20", "confidence": "medium"})
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": said}}]}).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("OPENAI_API_KEY", raising=False)
        result = run(*BURN, "-p", "by turn 1: I feel fine", "--model", "openai:m", "--json").result
    assert (result["possible"], result["properties"][0]["confidence"]) == (10, "medium")


def test_a_saved_comparison_is_shown_as_it_was_run(run):
    played = run(*BURN, "-p", LANDS, "--versus", "blue_tempo", "--save", "run.json")
    assert "The second version less the first" in played.out
    assert "is little narrower for the pairing" in played.out
    assert run("goldfish", "--show", "run.json").out == played.out


def test_ctrl_c_reports_and_saves_the_games_that_finished(run, monkeypatch, request):
    # A shell has the jobs that it starts in the background ignore Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))

    def interrupt(_bar, _stage, done, _total):
        if done:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Bar, "show", interrupt)
    answer = run(*BURN, "-p", LANDS, "--games", 10**6, "--jobs", 2, "--save", "run.json", "--json")
    assert (answer.status, answer.result["games"]) == (1, BATCH)
    assert answer.verdict["reason"] == f"stopped after {BATCH} of 1,000,000 games"
    assert run("goldfish", "--show", "run.json", "--json").verdict == answer.verdict


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-p", LANDS], "name a deck"),
        (["red_burn"], "give a property"),
        (["red_green_comander", "-p", LANDS], "did you mean 'red_green_commander'"),
        (["red_burn", "--properties", "none.txt"], "none.txt: cannot be read"),
        (["red_burn", "-p", LANDS, "--keep", "some"], "as in 2-5"),
        (["red_burn", "-p", LANDS, "--hand", "5 Lightning Bolt"], "more of 'Lightning Bolt'"),
        (["red_burn", "-p", LANDS, "--save", "no/run.json"], "there is no folder"),
        (["red_burn", "-p", LANDS, "--compile", "p.toml", "--save", "r.json"], "takes no --save"),
        (["red_burn", "--show", "run.json"], "takes no DECK"),
        (["red_burn", "-p", "by turn 1: state.life in range(10**9)", "--jobs", 2], "much memory"),
    ],
)
def test_bad_input_is_named(run, arguments, message):
    answer = run("goldfish", *arguments)
    assert answer.status == 2
    assert message in answer.err
