"""Damage, fights and life totals, on real cards."""

from dataclasses import replace

import pytest

from support.table import Table, creature


def test_fireball_divides_evenly_among_the_targets_that_are_left(table):
    first, second = table.put(creature(1, 9), 1), table.put(creature(2, 9), 1)
    table.cast("Fireball", 7, first, second, 1, mana="R" * 10)
    table.cast("Unsummon", second)
    table.resolve()
    assert (table.state.damage(first), table.lives()) == (3, [20, 17])


def test_divided_damage_keeps_the_shares_that_were_announced(table):
    small, large = table.put(creature(1, 1), 1), table.put(creature(2, 9), 1)
    table.cast("Arc Lightning", small, large, None, 1)
    table.cast("Unsummon", small)
    table.resolve()
    assert table.state.damage(large) == 2


@pytest.mark.parametrize(("toughness", "gained"), [(2, 2), (9, 4)])
def test_drain_life_gains_no_more_than_the_toughness(table, toughness, gained):
    victim = table.put(creature(1, toughness), 1)
    table.cast("Drain Life", 4, victim, mana="B" * 6)
    table.resolve()
    assert table.lives() == [20 + gained, 20]


def test_drain_life_gains_no_more_than_the_life_total(forge_cards):
    table = Table(forge_cards, players=3)
    table.set_life(1, 3)
    table.cast("Drain Life", 4, 1, mana="B" * 6)
    table.resolve()
    assert table.lives()[:2] == [23, -1]


def test_drain_life_gains_nothing_for_prevented_damage(table):
    table.cast("Healing Salve", 1, 1)
    table.resolve()
    table.cast("Drain Life", 4, 1, mana="B" * 6)
    table.resolve()
    assert table.lives() == [21, 19]


def test_chain_lightning_can_be_sent_back_and_forth(table):
    table.cast("Chain Lightning", 1, mana="RRR")
    table.add_mana("RR", 1)
    table.resolve(True, True, 0, True, True, 1)
    assert table.lives() == [17, 14]
    assert table.names(0, "graveyard") == ["Chain Lightning"]


def test_damage_to_two_recipients_is_one_event(table):
    char = table.definition("Char")
    pridemate = table.put("Ajani's Pridemate")
    table.cast(replace(char, keywords=("lifelink",)), 1)
    table.resolve()
    assert (table.lives(), table.size(pridemate)) == ([24, 16], (3, 3))


def test_earthquake_spares_fliers(table):
    bird, bear = table.put(creature(1, 1, "flying")), table.put(creature(2, 2), 1)
    table.cast("Earthquake", 2, mana="RRR")
    table.resolve()
    assert (table.zone(bird), table.zone(bear)) == ("battlefield", "graveyard")
    assert table.lives() == [18, 18]


def test_a_creature_burned_by_magma_spray_is_exiled_if_it_dies_later(table):
    ogre = table.put(creature(3, 3), 1)
    table.cast("Magma Spray")
    table.resolve()
    table.cast("Murder")
    table.resolve()
    assert table.zone(ogre) == "exile"


@pytest.mark.parametrize(("is_bounced", "damage"), [(False, 2), (True, 0)])
def test_a_fight_needs_both_fighters(table, is_bounced, damage):
    mine, theirs = table.put(creature(2, 5)), table.put(creature(3, 5), 1)
    table.cast("Prey Upon")
    if is_bounced:
        table.cast("Unsummon", mine)
    table.resolve()
    assert table.state.damage(theirs) == damage
    assert table.state.damage(mine) == (0 if is_bounced else 3)


def test_a_drain_gains_what_all_opponents_lost(forge_cards):
    table = Table(forge_cards, players=3)
    table.cast("Exsanguinate", 2, mana="BBBB")
    table.resolve()
    assert table.lives() == [24, 18, 18]


def test_a_life_total_can_be_set(table):
    table.set_life(0, 4)
    table.cast("Blessed Wind", 0)
    table.resolve()
    assert table.lives() == [20, 20]
