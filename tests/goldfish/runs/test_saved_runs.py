import json
from pathlib import Path

import pytest

import apnap
from apnap import goldfish
from apnap.goldfish.runs import trees

SAMPLE = Path(__file__).parent / "samples" / "run_v1.json"
DECK = apnap.Deck({"Mountain": 8, "Raging Goblin": 4, "Shock": 8}, apnap.Cards.starter(), "Goblins")
ASKED = ["Raging Goblin in play by turn 1", "by turn 2: state.cards_in_graveyard() == 2"]


@pytest.fixture(scope="module")
def run():
    return goldfish.run(DECK, ASKED, games=30, nodes=12)


def nodes_of(run, outcome):
    at = [tree["outcome"] for tree in run.trees].index(outcome)
    return [run.node(at, number) for number in range(len(run.trees[at]["nodes"]["parent"]))]


def names(cards):
    return [card["name"] for card in cards]


def test_a_run_opens_as_it_was_saved(run, tmp_path):
    run.save(tmp_path / "run.json")
    assert goldfish.Run.load(tmp_path / "run.json").to_dict() == run.to_dict()
    assert [tree["outcome"] for tree in run.trees] == ["win", "loss", "timeout"]
    assert run.decks[0]["main"] == DECK.main


def test_the_winning_line_leads_from_the_opening_hand_to_a_board_that_meets_all(run):
    nodes = nodes_of(run, "win")
    line = [number for number, node in enumerate(nodes) if node["is_winning"]]
    assert [nodes[number]["parent"] for number in line] == [None, *line[:-1]]
    root, last = nodes[0], nodes[line[-1]]
    assert sorted(names(root["hand"])) == run.result["line"]["hand"]
    assert (root["properties"], root["turn"], root["step"]) == (["open", "open"], 1, "main1")
    assert (last["fate"], last["properties"], last["turn"]) == ("won", ["met", "met"], 2)
    assert "Cast Raging Goblin" in [nodes[number]["move"] for number in line]
    assert len(last["graveyard"]) == 2
    assert [card["tapped"] for card in last["battlefield"] if card["name"] == "Mountain"] == [
        True
    ] * 2


def test_a_loss_has_only_dead_ends_and_a_time_out_has_open_ones(run):
    lost = nodes_of(run, "loss")
    parents = {node["parent"] for node in lost}
    for leaf in (node for number, node in enumerate(lost) if number not in parents):
        assert leaf["reason"]
        assert leaf["fate"] == "repeated" or "dead" in leaf["properties"]
    assert not any(node["is_winning"] or node["fate"] == "open" for node in lost)
    assert "open" in {node["fate"] for node in nodes_of(run, "timeout")}
    assert [tree["is_whole"] for tree in run.trees[1:]] == [True, False]


def test_a_tree_is_bounded_and_still_has_its_winning_line(monkeypatch):
    monkeypatch.setattr(trees, "MOST_NODES", 12)
    run = goldfish.run(DECK, "by turn 3: state.cards_in_graveyard() == 7", games=1, nodes=40)
    assert len(nodes_of(run, "timeout")) == 12
    run = goldfish.run(DECK, ASKED, games=30, nodes=12)
    won = nodes_of(run, "win")
    assert len(won) <= 12
    assert [node["is_winning"] for node in won if node["fate"] == "won"] == [True]


def test_a_run_of_the_first_version_opens():
    """Never edit the sample: a new version of the format adds its own."""
    run = goldfish.Run.load(SAMPLE)
    counts = [run.result[key] for key in ("games", "possible", "achievable", "timeouts")]
    assert counts == [30, 25, 25, 1]
    assert run.result["versus"]["deck"] == "More Goblins"
    (won,) = (node for node in nodes_of(run, "win") if node["fate"] == "won" and node["is_winning"])
    assert (won["turn"], won["properties"]) == (2, ["met", "met"])
    assert names(won["graveyard"]) == ["Shock", "Raging Goblin"]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["version"], 2, "upgrade apnap"),
        (["format"], "apnap-game", "is not a goldfish run"),
        (["result", "games"], "many", "result.games: expected a whole number"),
        (["result", "rates", "possible", "interval"], [0.5], "interval: expected a list of 2"),
        (["result", "line", "hand", 0], 3, r"hand\[0\]: expected text"),
        (["trees", 0, "nodes", "parent", 1], 1, r"parent\[1\]: expected a number from 0 to 0"),
        (["trees", 0, "nodes", "parent"], [], "must be null for the root"),
        (["trees", 0, "nodes", "move", 1], 10**6, r"move\[1\]: expected a number"),
        (["trees", 0, "nodes", "hand"], [0], "hand: expected a list of"),
        (["trees", 0, "piles", 0], [-1], r"piles\[0\]\[0\]"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place(tmp_path, path, value, message):
    part = document = json.loads(SAMPLE.read_bytes())
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    (tmp_path / "run.json").write_text(json.dumps(document))
    with pytest.raises(apnap.InvalidInput, match=f"run.json: .*{message}"):
        goldfish.Run.load(tmp_path / "run.json")
