"""Solving puzzles: what counts as a forced win, as none, and as not known."""

import json

import pytest

import apnap
from apnap.agents.search.puzzles.challenge import Budget, Challenge
from apnap.agents.search.puzzles.exhausting import WON, Exhauster
from apnap.engine.rules.timeline import begin
from apnap.formats.pzl import parse_position
from apnap.proof.monitor.finding import Finding
from apnap.proof.solving.puzzle import puzzle_in
from apnap.proof.solving.solving import Effort, solve
from apnap.proof.solving.telling import replayed

BOLT = "p0hand=Lightning Bolt\np0battlefield=Mountain\np1life=3"


@pytest.fixture
def solved(tmp_path):
    def run(state, metadata="", cards=None, nodes=40_000):
        path = tmp_path / "puzzle.pzl"
        path.write_text(f"[metadata]\n{metadata}\n[state]\n{state}")
        return solve(str(path), cards or apnap.Cards.starter(), Effort(nodes=nodes)).result

    return run


def actions(result, player=0):
    options = [move["option"] for move in result["line"] if move["player"] == player]
    return [each["object"]["name"] for each in options if each.get("action", "pass") != "pass"]


def test_a_win_is_told_without_the_actions_that_it_does_not_need(solved):
    result = solved(BOLT.replace("Bolt", "Bolt;Ornithopter;Forest;Black Lotus"))
    assert (result["status"], result["sampled"]) == ("win", False)
    assert actions(result) == ["Lightning Bolt"]


@pytest.mark.parametrize(
    ("theirs", "status"),
    [
        ("p1life=3\np1battlefield=Wall of Omens", "win"),
        ("p1life=5\np1battlefield=Wall of Omens", "no_win"),  # if the right one is blocked
        ("p1life=3\np1hand=Fog\np1battlefield=Forest", "no_win"),
        ("p1life=3\np1hand=Fog\np1battlefield=Forest|Tapped", "win"),
    ],
)
def test_every_block_and_response_is_considered(solved, theirs, status):
    assert solved(f"p0battlefield=Hill Giant;Craw Wurm\n{theirs}")["status"] == status


def test_each_reply_may_need_an_answer_of_its_own(solved):
    state = "p0hand=Giant Growth\np0battlefield=Forest;Grizzly Bears;Savannah Lions\n"
    assert solved(state + "p1life=5\np1battlefield=Wall of Omens")["status"] == "win"
    assert solved(state + "p1life=6\np1battlefield=Wall of Omens")["status"] == "no_win"


def test_the_opponent_may_float_mana_from_a_land_that_is_being_tapped(solved):
    state = BOLT.replace("Mountain", "Mountain;Plains;Icy Manipulator")
    theirs = "\np1hand=Counterspell\np1battlefield=Island;Island"
    assert solved(state + "\nactivephase=END_OF_TURN" + theirs)["status"] == "no_win"
    assert solved(state + "\nactivephase=MAIN2" + theirs)["status"] == "win"  # a step later


def test_a_win_is_found_that_needs_mana_to_be_floated(solved, forge_cards):
    state = "p0hand=Lava Axe\np0battlefield=Voltaic Key;Sol Ring;Mountain;Mountain\np1life=5"
    result = solved(state, cards=forge_cards)  # the Ring is tapped before the Key untaps it
    assert result["status"] == "win"
    assert "Voltaic Key" in actions(result)


@pytest.mark.parametrize(
    ("metadata", "start", "status"),
    [
        ("Turns:1", "turn=1", "no_win"),
        ("Turns:2", "turn=1", "no_win"),
        ("Turns:3", "turn=1", "win"),
        ("Turns:3", "turn=3", "no_win"),
        ("Turns:3", "turn=7", "win"),
        ("Turns:1", "turn=1\nactiveplayer=p1\nactivephase=CLEANUP", "win"),
        ("Goal:Win before opponent's next turn\nTurns:9", "turn=1", "no_win"),
    ],
)
def test_the_win_must_come_in_time(solved, metadata, start, status):
    state = "p0battlefield=Hill Giant|Tapped\np0library=Plains\np1library=Plains\np1life=3\n"
    assert solved(state + start, metadata)["status"] == status


def test_an_extra_turn_comes_before_the_opponents_next(solved):
    state = "p0hand=Time Walk\np0battlefield=Island;Island;Hill Giant\np0library=Plains\np1life=6"
    assert solved(state, "Goal:Win Before Opponent's Next Turn")["status"] == "win"
    assert solved(state, "Goal:Win\nTurns:1")["status"] == "no_win"


def test_a_search_that_is_cut_short_says_so(solved):
    result = solved(BOLT.replace("=3", "=4"), nodes=50)
    assert (result["status"], result["line"], result["nodes"]) == ("timeout", [], 50)


def test_a_budget_of_nodes_gives_the_same_answer_again(solved):
    state = "p0hand=Shock;Giant Growth\np0battlefield=Forest;Mountain;Hill Giant\np1life=8"
    first, second = solved(state), solved(state)
    assert (first["line"], first["nodes"]) == (second["line"], second["nodes"])


def test_a_win_by_a_lucky_shuffle_is_none(solved):
    state = "p0hand=Timetwister\np0battlefield=Island;Island;Island;Mountain\np1life=3\n"
    state += "p1library=" + ";".join(["Plains"] * 7) + "\np0library=Lightning Bolt;"
    sure = solved(state + ";".join(["Plains"] * 6))
    assert (sure["status"], sure["sampled"]) == ("win", True)
    assert solved(state + ";".join(["Plains"] * 7), nodes=8_000)["status"] != "win"


def test_a_win_by_a_lucky_coin_is_none(solved, forge_cards):
    state = "p0battlefield=Goblin Bangchuckers\np1life=2\nactivephase=MAIN2"
    assert solved(state, cards=forge_cards)["status"] == "no_win"


def test_going_round_in_circles_wins_nothing(solved, forge_cards):
    state = "p0battlefield=Lightning Greaves;Wall of Omens;Ornithopter"
    assert solved(state, cards=forge_cards)["status"] == "no_win"


@pytest.mark.parametrize("seat", [0, 1])
def test_a_free_ability_that_never_repeats_a_position_is_cut_short(solved, forge_cards, seat):
    state = f"p{seat}battlefield=Mist Dragon|Tapped\np1life={4 - seat}\np0hand=Lightning Bolt"
    state = state.replace("Tapped", "Tapped;Mountain") + "\np0battlefield=Mountain" * seat
    assert solved(state, cards=forge_cards, nodes=12_000)["status"] == "timeout"


def test_the_exhaustive_search_can_tell_its_own_line():
    text = "p0hand=Giant Growth\np0battlefield=Forest;Grizzly Bears;Savannah Lions\np1life=5"
    position = parse_position(text + "\np1battlefield=Wall of Omens")
    origin = puzzle_in(position).origin(apnap.Cards.starter(), "manual")
    exhauster = Exhauster(Challenge(origin.build(), 0, False, Budget(10**5, 1e9)), begin(origin))
    assert exhauster.search(10**5) == WON
    line = exhauster.winning_line()
    assert "Giant Growth" in json.dumps(replayed(origin, line))
    with pytest.raises(Finding, match="does not win"):
        replayed(origin, line[:1])


@pytest.mark.parametrize("name", ["PP16", "PS_DOM0", "PS_WAR7", "PS_SNC1", "PS_BLB4"])
def test_some_of_forges_puzzles_are_won(forge_res, forge_cards, name):
    path = forge_res / "puzzle" / f"{name}.pzl"
    assert solve(str(path), forge_cards, Effort(nodes=500_000)).result["status"] == "win"
