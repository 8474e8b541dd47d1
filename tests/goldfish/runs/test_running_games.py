import threading
from math import comb

import pytest

import apnap
from apnap import goldfish
from apnap.core.stats import wilson_interval
from apnap.goldfish.properties import read_property, save_properties
from apnap.goldfish.trials import BATCH

CARDS = apnap.Cards.starter()
BOLTS = apnap.Deck({"Mountain": 16, "Lightning Bolt": 4}, CARDS, "Bolts")
IN_HAND = "by turn 3: Lightning Bolt in hand"


def chance_of_a_bolt(seen):
    return 1 - comb(16, seen) / comb(20, seen)


def test_the_rates_agree_with_the_odds_turn_by_turn():
    result = goldfish.run(BOLTS, IN_HAND, games=400, on_the_draw=True).result
    assert (result["games"], result["timeouts"]) == (400, 0)
    assert [row["turn"] for row in result["by_turn"]] == [0, 1, 2, 3]
    for row in result["by_turn"]:
        low, high = wilson_interval(row["possible"], 400, 0.999)
        assert low < chance_of_a_bolt(7 + row["turn"]) < high
    assert result["achievable"] == result["possible"] == result["by_turn"][-1]["possible"]
    assert result["rates"]["possible"]["interval"] == list(wilson_interval(result["possible"], 400))
    (death,) = result["deaths"]
    assert (death["property"], death["games"]) == (0, 400 - result["possible"])
    assert "Lightning Bolt" in death["reason"]


@pytest.mark.parametrize("nodes", [None, 8])
def test_the_workers_make_no_difference(nodes):
    deck = apnap.Deck.load("green_stompy", CARDS)
    asked = ["Llanowar Elves cast by turn 1", "2 lands by turn 2"]
    one, three = (
        goldfish.run(deck, asked, games=2 * BATCH + 3, nodes=nodes, jobs=jobs) for jobs in (1, 3)
    )
    assert one.to_dict() == three.to_dict()
    assert 0 < one.result["possible"] < one.result["games"]
    assert goldfish.run(deck, asked, games=2 * BATCH + 3, nodes=nodes, seed=1).result != one.result


def test_time_outs_are_counted_apart_and_leave_a_range_open():
    asked = "by turn 3: state.cards_in_graveyard() == 2"
    full = goldfish.run(BOLTS, asked, games=20, worlds=0).result
    cut = goldfish.run(BOLTS, asked, games=20, worlds=0, nodes=7).result
    assert (full["timeouts"], full["achievable"], cut["timeouts"] > 0) == (0, None, True)
    assert cut["possible"] <= full["possible"] <= cut["possible"] + cut["timeouts"]
    assert cut["rates"]["possible_or_timeout"]["rate"] == (cut["possible"] + cut["timeouts"]) / 20
    assert sum(death["games"] for death in cut["deaths"]) + cut["possible"] + cut["timeouts"] == 20


def test_each_property_has_its_own_rate_and_its_errors():
    asked = [IN_HAND, "by turn 1: 1 / state.lands_in_play() == 1", "by turn 1: 2 lands in play"]
    result = goldfish.run(BOLTS, asked, games=20).result
    alone = goldfish.run(BOLTS, IN_HAND, games=20).result["possible"]
    assert result["possible"] == 0
    assert [each["possible"] for each in result["properties"]] == [alone, 20, 0]
    assert [each["games_with_errors"] for each in result["properties"]] == [0, 20, 0]
    (error,) = result["properties"][1]["errors"]
    assert ("division by zero" in error["message"], error["games"]) == (True, 20)


def test_a_cancelled_run_has_the_games_that_finished():
    cancel, reports = threading.Event(), []

    def progress(done, games):
        reports.append((done, games))
        if len(reports) == 2:
            cancel.set()

    cut = goldfish.run(BOLTS, IN_HAND, games=10**7, progress=progress, cancel=cancel).result
    assert reports == [(BATCH, 10**7), (2 * BATCH, 10**7)]
    whole = goldfish.run(BOLTS, IN_HAND, games=2 * BATCH).result
    assert cut | {"settings": None} == whole | {"settings": None}
    nothing = goldfish.run(BOLTS, IN_HAND, cancel=cancel, versus=BOLTS)
    assert (nothing.result["games"], nothing.result["line"], nothing.trees) == (0, None, [])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 0}, "games must be from 1"),
        ({"seed": "x"}, "whole number"),
        ({"jobs": 0}, "jobs must be from 1"),
        ({"keep": 3, "mulligans": 1}, "the least and the most"),
        ({"keep": (2, 5)}, "needs the most mulligans"),
        ({"versus": "red_burn"}, "is not a Deck"),
        ({"properties": [7]}, "text or the path"),
        ({"properties": []}, "1 to 16 properties"),
        ({"properties": "by turn 2: the moon is full"}, "moon"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(apnap.InvalidInput, match=message):
        goldfish.run(BOLTS, **{"properties": IN_HAND} | options)


def swapped(old, new, count=4):
    main = {"Abrade": 4, "Lightning Bolt": 4, "Mountain": 8, "Shock": 4}
    first = apnap.Deck(main, CARDS)
    return first, apnap.Deck(main | {old: main[old] - count, new: count}, CARDS)


def test_a_swap_that_has_no_bearing_changes_no_game():
    first, second = swapped("Abrade", "Young Pyromancer")
    result = goldfish.run(first, IN_HAND, versus=second, games=60).result
    for difference in (result["comparison"]["possible"], result["comparison"]["achievable"]):
        assert (difference["only_first"], difference["only_second"]) == (0, 0)
        assert -0.07 < difference["interval"][0] < 0 < difference["interval"][1] < 0.07
    assert result["comparison"]["shuffles_alike"] == pytest.approx(16 / 20, abs=0.03)
    alone = goldfish.run(first, IN_HAND, games=60).result
    assert result | {"versus": None, "comparison": None} == alone


def test_fewer_copies_only_ever_lose_games():
    first, second = swapped("Lightning Bolt", "Blaze", 3)
    result = goldfish.run(first, IN_HAND, versus=second, games=200, worlds=0).result
    change = result["comparison"]["possible"]
    assert change["only_second"] == 0
    assert change["only_first"] == result["possible"] - result["versus"]["possible"]
    assert change["interval"][0] < 9 / 20 - chance_of_a_bolt(9) < change["interval"][1] < 0
    assert change["left_open"] == [change["difference"]] * 2


@pytest.mark.parametrize("mountains", [5, 11])
def test_versions_of_two_sizes_keep_their_cards_and_are_said_to_match_poorly(mountains):
    first, second = swapped("Abrade", "Blaze")
    second.main["Mountain"] = mountains
    run = goldfish.run(first, "by turn 1: 1 land", versus=second, games=5)
    assert run.result["comparison"]["shuffles_alike"] < 0.5
    root = run.node([tree["deck"] for tree in run.trees].index(1), 0)
    assert root["library"] + len(root["hand"]) == 12 + mountains


def test_english_is_read_for_each_version_and_compiled_code_is_doubted(tmp_path):
    first = apnap.Deck({"Mountain": 20}, CARDS)
    second, text = apnap.Deck({"Forest": 20}, CARDS), "by turn 1: 2 lands in hand"
    read = goldfish.run(first, text, versus=second, games=3).result
    assert (read["possible"], read["versus"]["possible"], read["versus"]["warnings"]) == (3, 3, [])

    save_properties(tmp_path / "p.toml", [read_property(text, first)])
    kept = goldfish.run(first, tmp_path / "p.toml", versus=second, games=3).result
    assert (kept["possible"], kept["warnings"], kept["versus"]["possible"]) == (3, [], 0)
    assert "leaves out Forest" in kept["versus"]["warnings"][0]


def test_damage_is_counted_from_the_life_that_a_position_gives(tmp_path):
    position, file = tmp_path / "late.pzl", tmp_path / "properties.txt"
    position.write_text("[state]\np0hand=Lightning Bolt\np0battlefield=Mountain\np1life=9\n")
    file.write_text("by turn 1: I dealt 7 damage")
    asked = ["by turn 1: I dealt 3 damage", file]
    result = goldfish.run(BOLTS, asked, games=2, position=position).result
    assert [each["rate"] for each in result["properties"]] == [1, 0]
