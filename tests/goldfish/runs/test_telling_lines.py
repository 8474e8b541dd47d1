import re

import apnap
from apnap import goldfish

CARDS = apnap.Cards.starter()
FILLER = "Serra Angel"


def told(hand, asked, filler=FILLER, cards=CARDS, **options):
    """The library has only `filler`, which also fills up the hand."""
    names = [*hand, *[filler] * 20]
    deck = apnap.Deck({name: names.count(name) for name in names}, cards)
    fixed = names[:7] if hand else []
    line = goldfish.run(deck, asked, games=1, hand=fixed, worlds=0, **options).result["line"]
    return line, {turn["turn"]: " ".join(turn["steps"]) for turn in line["turns"]}


def test_a_line_has_its_hand_its_draws_and_what_its_spells_did():
    line, turns = told(["Island", "Sol Ring", "Divination"], "Divination resolved by turn 2")
    assert line["hand"] == ["Divination", "Island", *[FILLER] * 4, "Sol Ring"]
    assert turns == {
        1: "Play Island. Cast Sol Ring.",
        2: f"Draw {FILLER}. Cast Divination: draw {FILLER} x2.",
    }


def test_an_ability_is_told_by_what_it_found():
    asked = "by turn 1: Evolving Wilds put a land into play"
    turns = told(["Evolving Wilds"], asked, "Forest")[1]
    assert turns == {
        1: "Play Evolving Wilds. Activate Evolving Wilds: put Forest onto the battlefield."
    }


def test_targets_attacks_and_the_opponents_life_are_told():
    turns = told(["Mountain", "Raging Goblin", "Lightning Bolt"], "I dealt 5 damage by turn 2")[1]
    assert turns[1] == (
        "Play Mountain. Cast Raging Goblin. Attack with Raging Goblin. The opponent is at 19 life."
    )
    assert "Cast Lightning Bolt: target the opponent." in turns[2]
    assert turns[2].endswith("The opponent is at 15 life.")


def test_turns_that_pass_before_the_first_choice_are_told():
    line, turns = told([], "on turn 3: a card in the graveyard")
    assert line["hand"] == [FILLER] * 7
    assert turns == {
        1: "Do nothing.",
        2: f"Draw {FILLER}. Put {FILLER} into the graveyard.",
        3: f"Draw {FILLER}.",
    }


def test_mulligans_and_each_propertys_moment_are_told():
    deck = apnap.Deck({"Mountain": 10, "Shock": 10}, CARDS)
    run = goldfish.run(deck, ["1 land by turn 1", "on turn 2: 2 lands"], games=3, mulligans=2)
    line = run.result["line"]
    assert (line["mulligans"], len(line["hand"])) == (2, 7)
    before, first, second = (" ".join(turn["steps"]) for turn in line["turns"])
    assert re.fullmatch(r"Put (\w+ x2|\w+ and \w+) on the bottom\.", before)
    assert first.startswith("Play Mountain. Property 1 is met.")
    assert "Property 2 is met." in second


def test_mana_is_told_only_where_it_uses_something_up(forge_cards):
    hand = ["Phyrexian Tower", "Ornithopter", "Simian Spirit Guide", "Gray Ogre"]
    turn = told(hand, "Gray Ogre cast by turn 1", cards=forge_cards)[1][1]
    assert sorted(turn.removesuffix(".").split(". ")) == [
        "Cast Gray Ogre",
        "Cast Ornithopter",
        "Play Phyrexian Tower",
        "Use Phyrexian Tower for mana: give up Ornithopter",
        "Use Simian Spirit Guide for mana",
    ]
