from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apnap import Cards, Deck, InvalidInput
from apnap.decks.statistics import chance_of_at_least, deck_statistics

MAIN = {"Plains": 10, "Island": 6, "Tundra": 4, "Evolving Wilds": 4, "Mind Stone": 4}
MAIN |= {"Serra Angel": 4, "Absorb": 3, "Counterspell": 4, "Ornithopter": 21}


def statistics(main=MAIN, commanders=None, **options):
    return deck_statistics(Deck(main, Cards.starter(), commanders=commanders), **options)


@given(st.integers(0, 9), st.integers(0, 9), st.integers(0, 11), st.integers(0, 11))
def test_odds_equal_a_count_of_all_hands(wanted, others, seen, hits):
    size = wanted + others
    hands = list(combinations(range(size), min(seen, size)))
    good = sum(sum(card < wanted for card in hand) >= hits for hand in hands)
    assert chance_of_at_least(hits, wanted, size, seen) == Fraction(good, len(hands))


def test_curve_colours_and_sources():
    found = statistics()
    curve = [(row["creatures"], row["others"]) for row in found["curve"]]
    assert curve == [(21, 0), (0, 0), (0, 8), (0, 3), (0, 0), (4, 0), (0, 0), (0, 0)]
    assert (found["lands"], found["mean_mana_value"]) == (24, 45 / 36)
    assert found["colors"]["W"] == {"cards": 7, "symbols": 11}
    assert found["colors"]["U"] == {"cards": 7, "symbols": 14}
    assert found["sources"] == {
        "W": {"lands": 18, "fetch_lands": 4, "others": 0},
        "U": {"lands": 14, "fetch_lands": 4, "others": 0},
        "C": {"lands": 0, "fetch_lands": 0, "others": 4},
    }


def test_a_fetch_land_counts_only_for_what_it_can_find():
    found = statistics({"Plains": 1, "Tundra": 1, "Evolving Wilds": 1})
    assert [found["sources"][color]["lands"] for color in "WU"] == [3, 1]


def test_the_odds_of_a_deck():
    odds = statistics(group=["absorb", "Counterspell"], at_least=2)["odds"]
    assert sum(Fraction(each["exact"]) for each in odds["opening_lands"]) == 1
    first, second = odds["copies"]["4"][:2]
    assert first["on_the_play"]["exact"] == "38962/97527"
    assert first["on_the_draw"] == second["on_the_play"]
    assert odds["land_drops"][2]["on_the_play"]["probability"] == pytest.approx(0.78865, abs=1e-5)
    both = odds["group"]["by_turn"][0]["on_the_play"]
    assert Fraction(both["exact"]) == chance_of_at_least(2, 7, 60, 7)


def test_a_commander_is_on_the_curve_and_is_never_drawn():
    found = statistics({"Island": 98, "Opt": 1}, {"Talrand, Sky Summoner": 1})
    assert (found["cards"], found["curve"][4]["creatures"]) == (100, 1)
    assert found["odds"]["copies"]["1"][0]["on_the_play"]["exact"] == "7/99"


def test_an_empty_deck_has_no_mean():
    assert statistics({})["mean_mana_value"] is None


def test_a_group_must_be_in_the_deck():
    with pytest.raises(InvalidInput, match="'Shock' is not in the main deck"):
        statistics(group=["shock"])
