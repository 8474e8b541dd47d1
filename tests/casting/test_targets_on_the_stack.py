from apnap.engine.state.terms import NOBODY
from support.table import creature
from support.ways import in_hand

BEAR = creature(2, 2, name="Bear")
OX = creature(3, 3, name="Ox", cost="{3}")


def test_an_ability_can_be_countered_and_a_spell_is_not_one(table):
    """CR 113.9, 701.6a."""
    stifle = in_hand(table, "Stifle", "U")
    table.cast(BEAR)
    assert not table.can_cast(stifle)
    table.activate(table.put("Prodigal Sorcerer"), 1)
    table.cast(stifle, mana="U")
    table.resolve()
    assert table.lives() == [20, 20]


def test_a_triggered_ability_can_be_copied(table):
    """CR 707.10."""
    resonator = table.put("Strionic Resonator")
    table.cast("Elvish Visionary")
    table.resolve_one()
    table.activate(resonator, mana="CC")
    table.resolve()
    assert len(table.cards(0, "hand")) == 2


def test_a_single_target_must_be_changed_to_a_legal_one(table):
    """CR 115.7a, 115.9a."""
    mine, theirs = table.put(BEAR), table.put(OX, seat=1)
    table.cast("Murder", mine, seat=1)
    table.cast("Bolt Bend")
    table.resolve()
    assert (table.zone(mine), table.zone(theirs)) == ("battlefield", "graveyard")


def test_a_target_is_changed_only_to_what_the_spell_could_target(table):
    """CR 115.7a."""
    skite, bear = table.put("Spellskite"), table.put(BEAR)
    table.cast("Doom Blade", bear, seat=1)
    table.activate(skite, mana="U")
    table.resolve()
    assert (table.zone(skite), table.zone(bear)) == ("graveyard", "battlefield")
    skite = table.put("Spellskite")
    table.cast("Go for the Throat", seat=1)
    table.activate(skite, mana="U")
    table.resolve()
    assert (table.zone(skite), table.zone(bear)) == ("battlefield", "graveyard")


def test_a_spell_can_change_controller(table):
    """CR 112.2, 115.7d."""
    table.cast("Lightning Helix", 0, seat=1)
    table.cast("Commandeer")
    table.resolve(1)
    assert (table.lives(), table.names(1, "graveyard")) == ([23, 17], ["Lightning Helix"])


def test_targets_can_have_to_differ_in_controller(table):
    """CR 601.2c."""
    table.put(BEAR)
    table.put(OX)
    run = in_hand(table, "Run Away Together", "UU")
    assert not table.can_cast(run)
    theirs = table.put(BEAR, seat=1)
    table.cast(run, table.cards(0, "battlefield")[0])
    table.resolve()
    assert (table.zone(theirs), table.names(0, "battlefield")) == ("hand", ["Ox"])


def test_targets_can_have_a_total_mana_value(table):
    """CR 601.2c."""
    bear, ox, mite = (table.put(card, zone="graveyard") for card in (BEAR, OX, "Savannah Lions"))
    table.cast("Scout for Survivors", bear)
    assert table.choice.values == [mite, NOBODY]
    assert table.zone(ox) == "graveyard"


def test_one_target_is_chosen_for_each_player(table):
    """CR 601.2c."""
    bear, ox = table.put(BEAR, seat=1), table.put(OX, seat=1)
    table.cast("Riptide Gearhulk")
    table.resolve(bear)
    assert (table.zone(bear), table.zone(ox)) == ("library", "battlefield")


def test_a_flagbearer_must_be_targeted_if_it_can_be(table):
    """CR 601.2c."""
    bearer = table.put("Standard Bearer", seat=1)
    table.cast("Lightning Bolt")
    table.resolve()
    assert table.zone(bearer) == "graveyard"


def test_protection_from_spells_does_not_stop_abilities(table):
    """CR 702.16b."""
    table.put("Emrakul, the Aeons Torn", seat=1)
    assert not table.can_cast(in_hand(table, "Murder", "BBB"))
    assert table.can_activate(table.put("Goldmeadow Harrier")) is False
    table.add_mana("W")
    table.activate(table.cards(0, "battlefield")[0])
    assert len(table.choice.values) == 2


def test_a_player_can_have_protection(table):
    """CR 702.16b, 702.16e, 702.16j."""
    table.cast("The One Ring")
    table.resolve()
    table.cast("Earthquake", 2, mana="RRR")
    table.resolve()
    table.cast("Lightning Bolt", seat=1)
    table.resolve()
    assert table.lives() == [20, 15]


def test_a_player_can_have_hexproof_from_a_colour(table):
    """CR 702.11d."""
    table.cast("Veil of Summer")
    table.resolve()
    table.give_priority(1)
    table.cast("Geth's Verdict", seat=1)
    table.resolve()
    assert table.lives() == [20, 19]


def test_a_spell_can_be_beyond_copying(table):
    """CR 707.10."""
    table.cast("Lightning Bolt", 1)
    sparks = table.cast("Choreographed Sparks")
    table.cast("Twincast", sparks)
    table.resolve_one()
    assert len(table.cards(0, "stack")) == 2


def test_a_copy_of_a_spell_can_have_exceptions(table):
    """CR 707.9b, 707.10f."""
    table.put("Jackal, Genius Geneticist")
    table.cast("Isamaru, Hound of Konda")
    table.resolve()
    assert table.names(0, "battlefield").count("Isamaru, Hound of Konda") == 2


def test_one_more_copy_can_be_made(table):
    """CR 614.1a, 707.10."""
    table.put("Twinning Staff")
    table.cast("Lightning Bolt", 1)
    table.cast("Twincast")
    table.resolve(None, None)
    assert table.lives() == [20, 11]


def test_x_can_be_doubled_on_the_stack(table):
    """CR 107.3m."""
    table.put("Unbound Flourishing")
    one = table.cast("Endless One", 2, mana="CC")
    table.resolve()
    assert table.size(one) == (4, 4)


def test_an_ability_can_resolve_without_its_target(table):
    """CR 608.2b."""
    ox = table.put(OX, seat=1)
    drake = table.cast("Gilded Drake")
    table.resolve_one(ox)
    table.cast("Unsummon", ox, seat=1)
    table.resolve()
    assert table.zone(drake) == "graveyard"


def test_a_cost_that_depends_on_the_target_limits_it(table):
    """CR 601.2c, 601.2h."""
    sidisi, bear = table.put("Sidisi, Regent of the Mire"), table.put(BEAR)
    table.put(BEAR, zone="graveyard")
    assert not table.can_activate(sidisi)
    ox = table.put(OX, zone="graveyard")
    table.activate(sidisi)
    table.resolve()
    assert (table.zone(bear), table.zone(ox)) == ("graveyard", "battlefield")
