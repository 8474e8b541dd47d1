"""Cards whose play hangs on a parameter that is easily read and then lost."""

import pytest

from apnap.engine.state.card import Card
from support.table import basic, creature


def stacked(table, *names):
    """The last is on top."""
    return [table.put(creature(1, 1, name=name), zone="library") for name in names]


def test_an_opponent_separates_cards_that_their_owner_has_not_seen(table):
    """CR 700.3."""
    below, *hidden, shown = stacked(table, "Below", "One", "Two", "Three", "Shown")
    table.cast("Fortune's Favor")
    table.resolve_one()
    assert (table.choice.player, table.choice.kind) == (1, "separate")
    table.answer(shown, None)
    assert (table.choice.player, table.choice.items) == (0, ["Shown", "3 face down"])
    table.answer(1)
    assert [table.zone(card) for card in hidden] == ["hand"] * 3
    assert (table.zone(shown), table.zone(below)) == ("graveyard", "library")


def test_a_creature_has_three_cards_separated_as_it_enters(table):
    below, *hidden, shown = stacked(table, "Below", "One", "Two", "Shown")
    table.cast("Atris, Oracle of Half-Truths")
    table.resolve(shown, None, 0)
    assert [table.zone(card) for card in hidden] == ["graveyard"] * 2
    assert (table.zone(shown), table.zone(below)) == ("hand", "library")


def test_an_unseen_nonland_card_on_top_gives_a_counter(table):
    weird, (top,) = table.put("Water Weird"), stacked(table, "Top")
    power, toughness = table.size(weird)
    table.attack(weird)
    table.go_to("main2")
    assert (table.size(weird), table.zone(top)) == ((power + 1, toughness + 1), "library")


def test_an_unseen_land_on_top_may_be_milled_instead(table):
    weird, top = table.put("Water Weird"), table.put(basic("Island"), zone="library")
    size = table.size(weird)
    table.attack(weird)
    table.go_to("main2", True)
    assert (table.size(weird), table.zone(top)) == (size, "graveyard")


@pytest.mark.parametrize(("cost", "is_payable"), [("{G}", True), ("{C}", False)])
def test_mana_spent_as_any_colour_does_not_pay_for_colourless(table, cost, is_payable):
    """CR 106.1b, 107.4c."""
    thief, loot = table.put(creature(1, 1)), table.put(creature(1, 1, cost=cost), 1, "library")
    table.cast("Predators' Hour")
    table.resolve()
    table.attack(thief)
    table.go_to("main2")
    table.add_mana("R")
    assert (table.zone(loot), table.can_cast(loot)) == ("exile", is_payable)


def test_an_effect_that_outlasts_its_source_sizes_each_artifact_by_its_own_cost(table):
    relics = [table.put(Card("Relic", cost, types=("artifact",))) for cost in ("{2}", "{5}")]
    song = table.put("Titania's Song")
    table.cast("Demystify")
    table.resolve()
    assert table.zone(song) == "graveyard"
    assert [table.size(relic) for relic in relics] == [(2, 2), (5, 5)]
    late = table.put(Card("Latecomer", "{3}", types=("artifact",)))
    assert table.size(late) == (3, 3)
    table.go_to("upkeep")
    assert [table.size(each) for each in (*relics, late)] == [(0, 0)] * 3
    assert table.zone(late) == "battlefield"
