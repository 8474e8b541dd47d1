"""Matches, replays and playing on, over HTTP."""

import json

import pytest

import apnap
from apnap.cli.main import main

ENTRANTS = [{"deck": "red_burn"}, {"deck": "green_stompy"}, {"deck": "white_weenie"}]


@pytest.fixture(scope="module")
def run(workbench):
    return workbench.finish("/matches", {"entrants": ENTRANTS, "games": 4, "seed": 5})


@pytest.fixture(scope="module")
def replay(workbench, run):
    return workbench.post(f"/matches/{run}/0/games/1")


def test_the_matrix_is_the_commands(workbench, run, capsys):
    with pytest.raises(SystemExit):
        main(
            [
                "sim",
                *(each["deck"] for each in ENTRANTS),
                "--games=4",
                "--jobs=1",
                "--seed=5",
                "--json",
            ]
        )
    expected, result = (
        json.loads(capsys.readouterr().out)["result"],
        workbench.get(f"/matches/{run}"),
    )
    assert (result["matrix"], result["standings"]) == (expected["matrix"], expected["standings"])


def test_every_game_opens_and_ends_as_it_is_listed(workbench, run):
    result = workbench.get(f"/matches/{run}")
    for match, meeting in enumerate(result["meetings"]):
        for row in workbench.get(f"/matches/{run}/{match}/games")["games"]:
            game = workbench.post(f"/matches/{run}/{match}/games/{row['number']}")
            winner = result["standings"][meeting[row["winner"]]]["name"]
            assert (game["names"][game["outcome"]["winner"]], game["turn"]) == (
                winner,
                row["turns"],
            )
    assert workbench.post(f"/matches/{run}/{match}/games/3")["id"] == game["id"]
    for place in ("0/games/4", "0/games/-1", "3/games/0"):
        assert workbench.refused("POST", f"/matches/{run}/{place}")[0] == 404


def test_a_game_beyond_the_first_pack_opens(workbench):
    entrants = [{"deck": "red_burn"}] * 2
    run = workbench.finish("/matches", {"entrants": entrants, "games": 102})
    row = workbench.get(f"/matches/{run}/0/games")["games"][101]
    game = workbench.post(f"/matches/{run}/0/games/101")
    assert (game["turn"], row["sides"][game["outcome"]["winner"]]) == (row["turns"], row["winner"])


def test_too_many_games_are_refused_at_once(workbench):
    _, reason = workbench.refused("POST", "/matches", {"entrants": ENTRANTS, "games": 7000})
    assert "21,000 games" in reason


def test_a_frame_shows_what_that_seat_knew_and_no_more(workbench, replay, tmp_path):
    (tmp_path / "game").write_bytes(workbench.http.get(f"/api/games/{replay['id']}/file").content)
    game = apnap.Game.load(tmp_path / "game")
    for move in range(replay["moves"], -1, -7):
        path = f"/games/{replay['id']}/frames/{move}"
        for seat in (0, 1):
            frame, view = workbench.get(path, seat=seat), game.view(seat).to_dict()
            assert frame["log"] == game.history(seat)
            hands = [[card["id"] for card in each["hand"]["cards"]] for each in view["players"]]
            shown = frame["view"]["players"]
            assert [[card["id"] for card in each["hand"]["cards"]] for each in shown] == hands
            assert (frame["taken"] is not None) == (view["choice"] is not None)
        everything = workbench.get(path, everything=True)
        for player in everything["view"]["players"]:
            assert len(player["hand"]["cards"]) == player["hand"]["count"]
        secrets = {str(card["id"]) for card in everything["view"]["players"][0]["hand"]["cards"]}
        assert secrets <= everything["texts"].keys()
        assert not (secrets - set(map(str, hands[0]))) & frame["texts"].keys()
        game.undo(min(move, 7))
    assert workbench.refused("GET", path, seat=2)[0] == 400
    assert workbench.refused("GET", f"/games/{replay['id']}/frames/9999")[0] == 400


def test_taking_over_makes_a_game_that_is_played_to_its_end(workbench, replay):
    assert (
        "take it over"
        in workbench.refused("POST", f"/games/{replay['id']}/moves", {"revision": 1})[1]
    )
    game = workbench.post(f"/games/{replay['id']}/branches", {"move": 9, "seat": 1, "seed": 1})
    frames = [workbench.get(f"/games/{each['id']}/frames/9") for each in (game, replay)]
    assert frames[0]["view"] == frames[1]["view"]

    def act(**action):
        return workbench.post(f"/games/{game['id']}/moves", {"revision": game["revision"]} | action)

    first, game = game, act(index=0)
    stale = {"revision": first["revision"], "index": 0}
    assert workbench.refused("POST", f"/games/{game['id']}/moves", stale)[0] == 409
    wrong = {"revision": game["revision"], "index": 99}
    assert "is not an option" in workbench.refused("POST", f"/games/{game['id']}/moves", wrong)[1]
    game = act(action="undo")
    assert game["moves"] == first["moves"]
    game = act(action="concede")
    assert game["outcome"] == {"winner": 0, "reason": "concession"}
    assert workbench.get(f"/games/{replay['id']}")["moves"] == replay["moves"]


def test_a_file_is_opened_or_refused_by_its_name(workbench, tmp_path):
    deck = apnap.Deck.load("red_burn")
    game = apnap.Game([deck] * 3, seed=2)
    outcome = game.playout(seed=1)
    game.save_replay(tmp_path / "three.json")
    content = (tmp_path / "three.json").read_bytes()
    opened = workbench.post("/games/files", content, name="three.json")
    assert (len(opened["names"]), opened["outcome"]["winner"]) == (3, outcome.winner)
    outline = workbench.get(f"/games/{opened['id']}")
    assert [len(each) for each in outline["estimates"]] == [opened["moves"] + 1] * 3
    assert outline["estimates"][outcome.winner][-1] > 0.9
    _, reason = workbench.refused("POST", "/games/files", content[:-50], name="cut.json")
    assert reason.startswith("cut.json:")
