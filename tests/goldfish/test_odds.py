"""Where the odds are known exactly, both numbers agree with them."""

from collections import Counter
from math import comb

import pytest

import apnap
from apnap.core.stats import wilson_interval
from apnap.engine.rules import loop
from apnap.engine.rules.library import shuffle
from apnap.engine.state.terms import HAND, LIBRARY
from apnap.goldfish.table import PairedDeck, Start
from support.fishing import STARTER, fisher, trials
from support.own_files import forge_folder

BURN = {"Mountain": 24, "Shock": 32, "Lightning Bolt": 4}
GAMES = 300


def at_least(wanted, copies, seen, size=60):
    ways = (comb(copies, n) * comb(size - copies, seen - n) for n in range(wanted, seen + 1))
    return sum(ways) / comb(size, seen)


def names(state, cards):
    return [state.card(card).name for card in cards]


def agrees(successes, games, odds):
    low, high = wilson_interval(successes, games, 0.999)
    return low < odds < high


@pytest.mark.parametrize(
    ("text", "on_the_draw", "odds"),
    [
        ("before end step of turn 4: at least 4 lands in play", False, None),
        ("by turn 3: Lightning Bolt in hand", False, at_least(1, 4, 9)),
        ("by turn 3: Lightning Bolt in hand", True, at_least(1, 4, 10)),
        ("on turn 3: Lightning Bolt in hand", True, at_least(1, 4, 10)),
        ("by turn 1: a land in play", False, at_least(1, 24, 7)),
    ],
)
def test_both_numbers_are_the_exact_odds(text, on_the_draw, odds):
    # Every drop is made if the nth land comes by the nth turn.
    odds = odds or sum(
        comb(24, first) * comb(36, 7 - first) / comb(60, 7) * at_least(4 - first, 24 - first, 3, 53)
        for first in range(1, 4)
    ) + at_least(4, 24, 7)
    found = trials(fisher(BURN, text, start=Start(on_the_draw=on_the_draw)), GAMES)
    assert [each.possible for each in found] == [each.achieved for each in found]
    assert agrees(sum(each.achieved for each in found), GAMES, odds)


def test_each_game_is_judged_by_its_own_cards():
    tester = fisher(BURN, "by turn 2: 2 lands in play")
    for trial in trials(tester, 100):
        state = tester.table._dealt(trial.seed)
        hand = names(state, state.cards(0, HAND)).count("Mountain")
        drawn = names(state, state.top_cards(0, 1)).count("Mountain")
        assert trial.possible == (hand >= 1 and hand + drawn >= 2)
        assert trial.turn == (2 if trial.possible else None)


def test_a_shuffle_gives_a_search_no_second_deal_and_the_pilot_the_true_odds():
    deck = {"Evolving Wilds": 1, "Mountain": 4, "Lightning Bolt": 5, "Shock": 10}
    start = Start(hand=("Evolving Wilds", *["Shock"] * 6))
    found = trials(
        fisher(
            deck,
            "before upkeep of turn 2: a Mountain in play",
            "by turn 2: Lightning Bolt in hand",
            start=start,
        ),
        GAMES,
    )
    assert [each.possible for each in found] == [each.achieved for each in found]
    assert agrees(sum(each.achieved for each in found), GAMES, 5 / 12)


def test_a_card_that_was_seen_is_anywhere_after_a_shuffle():
    tester, places = fisher({"Mountain": 12}, "by turn 2: 9 lands in play"), Counter()
    for seed in range(500):
        state = tester.game(seed)
        seen, *rest = state.top_cards(0, 5)
        state.show(seen, 0)
        shuffle(state, 0)
        order = state.top_cards(0, 5)
        assert [card for card in order if card != seen] == rest
        assert not any(state.seen_by(card) for card in state.cards(0, LIBRARY))
        places[order.index(seen)] += 1
    assert all(agrees(places[place], 500, 1 / 5) for place in range(5))


def test_seeing_the_future_is_worth_more_than_the_pilot_gets():
    deck = {"Island": 14, "Preordain": 10, "Opt": 10, "Sol Ring": 1, "Air Elemental": 5}
    found = trials(fisher(deck, "by turn 3: Air Elemental was cast"), 150)
    assert not any(each.achieved and not each.possible for each in found)
    assert 0 < sum(each.achieved for each in found) < sum(bool(each.possible) for each in found)


def test_the_pilot_plays_for_the_properties():
    start = Start(hand=("Mountain", "Mountain", "Shock", "Lightning Bolt"))
    holding = fisher(BURN, "on turn 2: Shock in hand", "on turn 2: no lands", start=start)
    burning = fisher(BURN, "by turn 2: the opponent is at 15 life or less", start=start)
    assert all(each.achieved for tester in (holding, burning) for each in trials(tester, 10))


def test_the_pilots_moves_do_not_change_with_the_order_of_unseen_cards():
    deck = {"Island": 9, "Evolving Wilds": 6, "Preordain": 6, "Brainstorm": 4, "Wind Drake": 5}
    tester, compared = fisher(deck, "by turn 4: 2 creatures in play"), 0
    watch = tester._quest.watch
    for seed in range(12):
        state, moves = tester.game(seed), tester.pilot(seed)
        while state.choice is not None and not watch.is_decided(state):
            twin = state.clone()
            watch.join(twin)
            loop.resample(twin, 0, seed)
            assert tester.pilot(seed).move(twin) == tester.pilot(seed).move(state)
            compared += names(twin, twin.cards(0, LIBRARY)) != names(state, state.cards(0, LIBRARY))
            tester.take(state, moves.move(state))
    assert compared > 50


def test_a_fixed_number_of_mulligans_tries_every_way_to_bottom():
    tester = fisher(
        BURN,
        "before precombat main of turn 1: state.hand_names() == ['Shock'] * 5",
        start=Start(mulligans=2),
    )
    found = trials(tester, 150)
    assert [each.possible for each in found] == [each.achieved for each in found]
    assert agrees(sum(each.achieved for each in found), 150, at_least(5, 32, 7))


def test_a_rule_takes_mulligans_until_a_hand_has_the_lands():
    start = Start(mulligans=2, keep=(3, 4))
    keeps = at_least(3, 24, 7) - at_least(5, 24, 7)
    for size, odds in ((7, keeps), (6, keeps * (1 - keeps)), (5, (1 - keeps) ** 2)):
        text = f"before precombat main of turn 1: state.cards_in_hand() == {size}"
        found = trials(fisher(BURN, text, start=start, worlds=0), GAMES)
        assert agrees(sum(each.possible for each in found), GAMES, odds)


def test_a_card_that_is_not_modelled_stops_the_run_unless_it_is_a_blank(tmp_path):
    cards = apnap.Cards.load(forge_folder(tmp_path))
    deck, text = {"Pond Bear": 5, "Odd Relic": 5}, "by turn 1: Odd Relic in hand"
    with pytest.raises(apnap.Unsupported, match="Odd Relic"):
        fisher(deck, text, cards=cards)
    tester = fisher(deck, text, cards=cards, start=Start(blanks=True))
    assert tester.table.blanks == ["Odd Relic"]
    assert all(each.achieved for each in trials(tester, 5))


def test_a_second_version_is_dealt_the_first_ones_cards_even_with_blanks(tmp_path):
    cards = apnap.Cards.load(forge_folder(tmp_path))
    first = apnap.Deck({"Odd Relic": 5, "Pond Bear": 15}, cards)
    second = apnap.Deck({"Odd Relic": 5, "Odder Relic": 2, "Pond Bear": 13}, cards)
    games = [
        fisher(deck, "by turn 1: a land", start=Start(blanks=True)).table._dealt(3)
        for deck in (first, PairedDeck(second, first))
    ]
    dealt = [names(game, game.cards(0, HAND) + game.cards(0, LIBRARY)) for game in games]
    unlike = [pair for pair in zip(*dealt, strict=True) if pair[0] != pair[1]]
    assert unlike == [("Pond Bear", "Odder Relic")] * 2


def test_a_hand_is_of_the_decks_own_cards():
    with pytest.raises(apnap.InvalidInput, match="more of 'Lightning Bolt'"):
        fisher(BURN, "by turn 1: a land", start=Start(hand=("Lightning Bolt",) * 5), cards=STARTER)
