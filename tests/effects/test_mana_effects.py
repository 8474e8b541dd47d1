"""Mana abilities and spells that add mana, on real cards."""

import pytest

from apnap.engine.state.mana_cost import parse_mana
from support.table import Table, basic, creature


@pytest.fixture
def manual(forge_cards):
    return Table(forge_cards, mana="manual")


def test_black_lotus_makes_three_of_one_colour(manual):
    lotus = manual.put("Black Lotus")
    manual.activate_mana(lotus, "UUU")
    assert (manual.state.pool(0), manual.zone(lotus)) == (parse_mana("UUU"), "graveyard")


def test_a_pain_land_hurts_only_for_colour(table):
    for name, life in (("Sol Ring", 20), ("Savannah Lions", 19)):
        table.put("Adarkar Wastes")
        table.cast(table.put(name, 0, "hand"))
        assert table.lives()[0] == life
        table.resolve()


def test_workshop_mana_casts_only_artifacts(table):
    table.put("Mishra's Workshop")
    ring, drone = table.put("Sol Ring", 0, "hand"), table.put(creature(1, 1, cost="{1}"), 0, "hand")
    assert (table.can_cast(ring), table.can_cast(drone)) == (True, False)


def test_a_powerstone_pays_for_anything_but_a_nonartifact_spell(table):
    table.cast("Stern Lesson")
    table.resolve()
    table.go_to("main1", turn=5)
    assert not table.can_cast(table.put(creature(1, 1, cost="{1}"), 0, "hand"))
    ring = table.cast("Ornithopter")
    table.cast("Force Spike", seat=1)
    table.resolve(True)
    assert table.zone(ring) == "battlefield"


def test_fellwar_stone_follows_the_opponents_lands(table):
    table.put("Fellwar Stone")
    bolt = table.put("Lightning Bolt", 0, "hand")
    table.put("Exotic Orchard", 1)
    assert not table.can_cast(bolt)
    table.put(basic("Mountain"), 1, tapped=True)
    assert table.can_cast(bolt)


def test_reflecting_pools_alone_make_nothing(table):
    table.put("Reflecting Pool")
    table.put("Reflecting Pool")
    assert not table.can_cast(table.put("Sol Ring", 0, "hand"))


def test_a_filter_land_offers_every_combination(manual):
    gate = manual.put("Mystic Gate")
    manual.activate_mana(gate, index=1, mana="W")
    assert sorted(manual.choice.values) == sorted(map(parse_mana, ("WW", "WU", "UU")))


def test_a_chosen_colour_is_kept(manual):
    heart = manual.cast("Coldsteel Heart")
    manual.resolve("green")
    manual.go_to("main1", turn=5)
    manual.activate_mana(heart)
    assert manual.state.pool(0) == parse_mana("G")


def test_dark_ritual(table):
    table.cast("Dark Ritual")
    table.resolve()
    assert table.state.pool(0) == parse_mana("BBB")


def test_mana_drain_counts_x_and_pays_in_your_next_main_phase(table):
    geyser = table.cast("Braingeyser", 3, 0, mana="UUUUU")
    table.cast("Mana Drain", seat=1)
    table.resolve()
    assert (table.zone(geyser), table.cards(0, "hand")) == ("graveyard", [])
    table.go_to("main1", turn=4)
    table.resolve()
    assert table.state.pool(1) == parse_mana("CCCCC")
