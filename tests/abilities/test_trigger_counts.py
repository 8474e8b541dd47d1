"""How often, and whether, abilities trigger."""

import pytest

from support.table import creature


def test_entering_triggers_an_additional_time_for_each_such_effect(table):
    """CR 603.2d."""
    for name in ("Panharmonicon", "Panharmonicon", "Soul Warden"):
        table.put(name)
    table.put("Soul Warden", seat=1)
    table.cast(creature(1, 1))
    table.resolve()
    assert table.lives() == [23, 21]


def test_a_death_is_doubled_by_one_that_dies_with_it(table):
    """CR 603.2d, 603.10a."""
    table.put("Teysa Karlov")
    table.put("Doomed Traveler")
    table.cast("Wrath of God")
    table.resolve()
    assert len(table.cards(0, "battlefield")) == 2


def test_entering_may_trigger_nothing(table):
    table.put("Torpor Orb", seat=1)
    table.put("Soul Warden")
    table.cast("Elvish Visionary")
    table.resolve()
    assert (table.lives(), table.cards(0, "hand")) == ([20, 20], [])


def test_what_is_done_only_once_each_turn_is_offered_until_it_is_done(table):
    """CR 603.2h."""
    table.put("Ancient Cornucopia")
    for answers in ((False,), (True,), ()):
        table.cast(creature(1, 1))
        table.resolve(*answers)
    assert table.lives() == [21, 20]


def test_an_ability_counts_its_resolutions(table):
    table.put("Omnath, Locus of Creation")
    for _ in range(3):
        table.put("Forest", zone="library")
        table.cast("Rampant Growth")
        table.resolve(table.cards(0, "library")[-1])
    assert table.lives() == [24, 16]


@pytest.mark.parametrize(
    ("held", "zone"), [(2, "battlefield"), (3, "graveyard"), (4, "battlefield")]
)
def test_the_fourth_counter(table, held, zone):
    """CR 122.7."""
    plan = table.put("Claim the Kingdom", counters={"plan": held})
    table.put(creature(1, 1))
    table.play_land("Forest")
    table.resolve()
    assert table.zone(plan) == zone


def test_a_trigger_for_each_counter(table):
    """CR 603.2c."""
    mage = table.put("Fathom Mage")
    table.cast("Increasing Savagery")
    table.resolve(*[True] * 5)
    assert (table.size(mage), len(table.cards(0, "hand"))) == ((6, 6), 5)


def test_only_the_first_counters_of_the_turn(table):
    successor = table.put("Stalwart Successor")
    for _ in range(2):
        table.cast("Battlegrowth")
        table.resolve()
    assert table.state.counters(successor, "+1/+1") == 3


def test_the_first_draw_of_a_draw_step_is_excepted(table):
    """CR 504.1."""
    table.put("Orcish Bowmasters")
    table.put("Howling Mine")
    table.go_to("main1", 1)
    assert table.lives() == [20, 19]


def test_two_events_share_one_limit(table):
    harbinger = table.put("Moonstone Harbinger")
    table.cast("Angel's Mercy")
    table.resolve()
    table.cast("Lightning Bolt", 0)
    table.resolve()
    assert table.size(harbinger)[0] == 2


def test_a_state_trigger_sees_a_moment_inside_a_resolution(table):
    """CR 603.8."""
    table.put("Forest", zone="hand")
    table.put("""Name:Vigil
        Types:Enchantment
        T:Mode$ Always | CheckSVar$ Count$CardsInYourHand | SVarCompare$ EQ0 | Execute$ Gain
        SVar:Gain:DB$ GainLife""")
    table.cast("Wheel of Fortune")
    table.resolve()
    assert table.lives() == [21, 20]


def test_losing_control_looks_back(table):
    """CR 603.10d."""
    zidane = table.put("Zidane, Tantalus Thief", seat=1)
    table.cast("Control Magic")
    table.resolve()
    assert table.state.controller(zidane) == 0
    assert table.names(1, "battlefield") == ["Treasure Token"]


def test_a_reflexive_trigger_knows_what_was_sacrificed(table):
    """CR 603.12, 120.10."""
    giant, victim = table.put(creature(5, 5)), table.put(creature(2, 2), seat=1)
    table.cast("Bolg of the North")
    table.resolve(True)
    assert (table.zone(giant), table.zone(victim)) == ("graveyard", "graveyard")
    assert table.size(table.cards(0, "battlefield")[-1]) == (3, 3)


def test_an_effect_keeps_count_of_the_spells_cast(table):
    table.cast("Irencrag Feat")
    table.resolve()
    table.cast("Lightning Bolt", 1)
    table.resolve()
    assert not table.can_cast(table.put("Lightning Bolt", zone="hand"))


def test_the_next_spell_cannot_be_countered(table):
    table.activate(table.put("Mistrise Village"), mana="U")
    table.resolve()
    for _ in range(2):
        table.cast("Lightning Bolt", 1)
        table.cast("Counterspell", seat=1)
        table.resolve()
    assert table.lives() == [20, 17]


def test_a_spell_copied_for_each_cast_before_it(table):
    table.cast("Shock", 1)
    table.resolve()
    table.put("Thousand-Year Storm")
    table.cast("Shock", 1)
    table.resolve(None)
    assert table.lives() == [20, 14]
