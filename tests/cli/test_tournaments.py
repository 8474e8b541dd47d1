import csv
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import apnap
from apnap.agents.match import Match

FIRST = ["--agent", "first", "--json"]


@pytest.fixture
def lands(tmp_path):
    """Decks that can only run out of cards, so the largest wins."""

    def write(*sizes, names=()):
        for size, name in zip(sizes, names or [f"Lands {size}" for size in sizes], strict=True):
            text = f"[metadata]\nName={name}\n[Main]\n{size} Forest\n"
            (tmp_path / f"{size}.dck").write_text(text, encoding="utf-8")
        return [f"{size}.dck" for size in sizes]

    return write


def rows_of(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def without_time(result):
    return result | {"cpu_seconds": 0}


def test_three_decks_play_a_round_robin(run, lands):
    result = run("sim", *lands(10, 12, 8), "--games", 4, *FIRST).result
    assert (result["form"], result["games"], result["wins"]) == ("round_robin", 12, [4, 8, 0])
    assert result["win_rates"] == [0.5, 1, 0]
    scores = [[cell and cell["score"] for cell in row] for row in result["matrix"]]
    assert scores == [[None, 0, 1], [1, None, 1], [0, 0, None]]
    middle, best, worst = (entrant["rating"] for entrant in result["standings"])
    assert (middle, best) == (0, -worst)
    assert 0 < best < 1_000


def test_the_first_deck_meets_a_field(run, lands):
    result = run("sim", *lands(10, 12, 8, 14), "--field", "--games", 2, *FIRST).result
    assert (result["form"], result["games"], result["wins"]) == ("field", 6, [2, 2, 0, 2])
    assert result["matrix"][1][2] is None


def test_a_free_for_all_is_one_table_whose_seats_go_round(run, lands):
    decks = lands(10, 12, 8)
    result = run("sim", *decks, "--free-for-all", "--games", 4, "--replays", "r", *FIRST).result
    assert (result["games"], result["wins"]) == (4, [0, 4, 0])
    assert [row["winner"] for row in rows_of("r/games.csv")] == ["1", "0", "2", "1"]


def test_agents_meet_in_mirrors_on_each_deck_for_one_total(run):
    agents = ["--agent", "first", "--agent", "heuristic"]
    result = run("sim", "red_burn", "white_weenie", *agents, "--games", 2, "--json").result
    assert [match["decks"] for match in result["matches"]] == [[d, d] for d in result["decks"]]
    assert [(row["name"], row["wins"]) for row in result["standings"]] == [
        ("first", 0),
        ("heuristic", 4),
    ]
    assert (result["games"], result["wins"]) == (4, [2, 2])
    assert result["standings"][1]["interval"] == pytest.approx([0.3424, 1], abs=1e-4)


def test_a_draw_is_half_a_point_and_no_win(run, lands):
    result = run("sim", *lands(20, 21), "--games", 3, "--turn-limit", 2, *FIRST).result
    assert (result["win_rates"], result["standings"][0]["score"]) == ([0, 0], 0.5)


def test_in_a_mirror_each_agent_gets_each_hand_and_goes_first(run):
    agents = ["--p0", "random", "--p1", "heuristic"]
    answer = run("sim", "red_burn", *agents, "--games", 4, "--replays", "r", "--json")
    rows, deals = rows_of("r/games.csv"), []
    for row in rows:
        game = apnap.Game.load(f"r/{row['replay']}")
        assert (str(game.outcome.winner), str(game.turn)) == (row["winner"], row["turns"])
        game.undo(game._timeline.move_count())
        deals.append(game.digest())
        assert game.choice.player == 0
    assert deals[0] == deals[1] != deals[2] == deals[3]
    assert [row["agent_0"] for row in rows] == ["random", "heuristic"] * 2
    winners = [row[f"agent_{row['winner']}"] for row in rows]
    assert answer.result["wins"] == [winners.count("random"), winners.count("heuristic")]


def test_a_tournament_is_the_same_on_workers_and_each_match_can_be_repeated_alone(run):
    decks, options = ["red_burn", "blue_tempo", "white_weenie"], ["--games", 5, "--json"]
    options += ["--agent", "random"]
    alone, shared = (run("sim", *decks, *options, "--jobs", jobs).result for jobs in (1, 2))
    assert without_time(alone) == without_time(shared)
    again = [
        run("sim", decks[a], decks[b], *options, "--seed", match["seed"]).result
        for (a, b), match in zip([(0, 1), (0, 2), (1, 2)], alone["matches"], strict=True)
    ]
    assert [each["matches"][0] for each in again] == alone["matches"]
    assert sum(each["turns"] for each in again) == alone["turns"]


def test_workers_need_no_forge_folder(run, tmp_path, forge_res):
    (tmp_path / "res").mkdir()
    for entry in forge_res.iterdir():
        (tmp_path / "res" / entry.name).symlink_to(entry)
    (tmp_path / "d.dck").write_text(
        "[Main]\n8 Plains\n8 Mountain\n8 Pithing Needle\n8 Raise the Alarm\n8 Burning Wish\n"
        "[Sideboard]\n2 Lava Spike\n"
    )
    deck = apnap.Deck.load("d.dck", apnap.Cards.load("res"))
    match = Match([deck, deck], ["random", "heuristic"], turn_limit=12)
    here = match.play(4)
    shutil.rmtree("res")
    there = match.play(4, workers=2)
    assert (here.errors, here.rounds, here.turns) == (0, there.rounds, there.turns)


def test_the_csv_has_totals_and_cells_and_names_stay_text(run, lands):
    decks = lands(10, 12, 8, names=['=1+1,"x"', "1-2", "Æther 8"])
    result = run("sim", *decks, "--games", 2, "--csv", "t.csv", *FIRST).result
    rows = rows_of("t.csv")
    assert [row["name"] for row in rows[:3]] == ['\'=1+1,"x"', "'1-2", "Æther 8"]
    assert [float(row["rating"]) for row in rows[:3]] == [e["rating"] for e in result["standings"]]
    assert [(row["opponent"], row["wins"]) for row in rows[3:5]] == [
        ("'1-2", "0"),
        ("Æther 8", "2"),
    ]
    assert len(rows) == 3 + 6


@pytest.mark.parametrize("form", [[], ["--field"]])
def test_the_plot_shows_names_as_they_are(run, lands, form):
    decks = lands(10, 12, 8, names=[r"$\frac{$", "<b>&", "<b>&"])
    assert run("sim", *decks, *form, "--games", 2, "--plot", "t.svg", *FIRST).status == 0
    assert ElementTree.parse("t.svg").getroot().tag.endswith("svg")
    assert r"$\frac{$  2" in Path("t.svg").read_text()


@pytest.mark.parametrize(
    ("more", "shown"),
    [([], "against each column"), (["--field"], "Lands 10, against"), (["--free-for-all"], "Wins")],
)
def test_each_form_is_shown(run, lands, more, shown):
    assert shown in run("sim", *lands(10, 12, 8), "--games", 2, *more).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--free-for-all", "--csv", "t.csv"], "does not go with"),
        (["--agent", "first", "--agent", "random", "--p0", "first"], "--p0 does not go with"),
        (["--csv", "nowhere/t.csv"], "there is no folder nowhere"),
        (["--plot", "t.bmp"], "must end in .png"),
        (["--replays", "10.dck"], "cannot be made a folder"),
        (["--replays", "r", "--games", 100_001], "at most 100,000 games"),
        (["10.dck"] * 200, "at most 200 entrants"),
    ],
)
def test_what_cannot_work_is_refused_before_any_game(run, lands, arguments, cause):
    answer = run("sim", *lands(10), "--games", 100_000, *arguments)
    assert (answer.status, cause in answer.err) == (2, True)


def test_results_survive_a_file_that_cannot_be_written(run, lands, tmp_path):
    (tmp_path / "t.csv").symlink_to("nowhere/t.csv")
    answer = run("sim", *lands(10, 12), "--games", 2, "--csv", "t.csv", *FIRST)
    assert (answer.status, answer.result["wins"]) == (1, [0, 2])
    assert "t.csv: cannot be written" in answer.verdict["reason"]


@pytest.mark.parametrize(
    ("option", "value", "extra"), [("--plot", "t.png", "plot"), ("--ray", "auto", "ray")]
)
def test_a_missing_extra_is_named(run, monkeypatch, option, value, extra):
    monkeypatch.delitem(sys.modules, "apnap.cli.sim_plot", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.setitem(sys.modules, "ray", None)
    answer = run("sim", option, value)
    assert (answer.status, f'".[{extra}]"' in answer.err) == (3, True)
