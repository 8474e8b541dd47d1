import pytest

from support.table import Table, creature


def test_sacrificing_the_source_is_paid_before_the_ability_resolves(table):
    mine, land = table.put("Strip Mine"), table.put("Forest", seat=1)
    table.activate(mine, land)
    assert (table.zone(mine), table.zone(land)) == ("graveyard", "battlefield")
    table.resolve()
    assert table.zone(land) == "graveyard"


def test_the_solver_spares_black_lotus_while_lands_will_do(table):
    lotus = table.put("Black Lotus")
    table.put("Mountain")
    table.cast(table.put("Lightning Bolt", zone="hand"), 1)
    assert table.zone(lotus) == "battlefield"
    table.cast(table.put("Lightning Bolt", zone="hand"), 1)
    assert table.zone(lotus) == "graveyard"


def test_a_sacrificed_creature_is_read_as_it_last_was(table):
    table.put(creature(2, 2), counters={"+1/+1": 3})
    table.cast("Fling", 1)
    table.resolve()
    assert table.lives() == [20, 15]


def test_a_spell_cannot_discard_itself(table):
    voice = table.put("Tormenting Voice", zone="hand")
    table.add_mana("RR")
    assert not table.can_cast(voice)
    table.put("Forest", zone="hand")
    table.cast(voice)
    table.resolve()
    assert table.names(0, "graveyard") == ["Forest", "Tormenting Voice"]
    assert len(table.cards(0, "hand")) == 2


@pytest.mark.parametrize(("life", "is_payable"), [(1, False), (2, True)])
def test_life_can_be_paid_only_if_it_is_there(table, life, is_payable):
    greed = table.put("Greed")
    table.set_life(0, life)
    table.add_mana("B")
    assert table.can_activate(greed) == is_payable


def test_x_can_be_paid_in_life(table):
    giant = table.put(creature(3, 3), seat=1)
    table.cast("Toxic Deluge", 3)
    table.resolve()
    assert (table.lives(), table.zone(giant)) == ([17, 20], "graveyard")


def test_triskelion_enters_with_counters_and_spends_them(table):
    triskelion = table.cast("Triskelion")
    table.resolve()
    assert table.size(triskelion) == (4, 4)
    for _ in range(3):
        table.activate(triskelion, 1)
        table.resolve()
    assert (table.lives(), table.size(triskelion)) == ([20, 17], (1, 1))
    assert not table.can_activate(triskelion)


def test_loyalty_is_added_once_a_turn_and_cannot_be_overspent(table):
    jace = table.put("Jace Beleren")
    assert not table.can_activate(jace, 2)
    table.activate(jace)
    table.resolve()
    assert table.state.counters(jace, "loyalty") == 5
    assert not table.can_activate(jace, 1)


def test_the_source_cannot_be_tapped_twice(forge_cards):
    table = Table(forge_cards)
    caretaker = table.put("Saruli Caretaker")
    assert table.choice.values == [0]
    helper = table.put(creature(1, 1), sick=True)
    table.activate_mana(caretaker, "G")
    assert table.state.is_tapped(helper)


def test_an_alternative_cost_exiles_another_card(table):
    force = table.put("Force of Will", seat=1, zone="hand")
    bolt = table.cast("Lightning Bolt", 1)
    table.give_priority(1)
    assert not table.can_cast(force, way=2)
    pitched = table.put("Counterspell", seat=1, zone="hand")
    table.cast(force, seat=1, way=2)
    table.resolve()
    assert (table.zone(pitched), table.zone(bolt)) == ("exile", "graveyard")
    assert table.lives() == [20, 19]


def test_fireball_costs_more_for_each_further_target(table):
    table.cast("Fireball", 4, 0, 1, mana="RCCCCC")
    assert table.state.pool_total(0) == 0
    table.resolve()
    assert table.lives() == [18, 18]


def test_increases_and_reductions_both_apply(table):
    table.put("Thalia, Guardian of Thraben", seat=1)
    bolt = table.put("Lightning Bolt", zone="hand")
    table.add_mana("R")
    assert not table.can_cast(bolt)
    table.put("Goblin Electromancer")
    assert table.can_cast(bolt)


def test_a_discount_for_a_target_offers_only_the_affordable_target(table):
    table.put(creature(2, 2), seat=1)
    tapped = table.put(creature(3, 3), seat=1, tapped=True)
    table.cast("Ajani's Response", mana="WC")
    table.resolve()
    assert table.zone(tapped) == "graveyard"
