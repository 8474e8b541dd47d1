"""Keywords that tie one card to another, and shields with a rider."""

import pytest

from support.table import creature


def test_umbra_armor_takes_the_blow(table):
    """CR 702.89a."""
    bear = table.put(creature(2, 2))
    umbra = table.put("Hyena Umbra", on=bear)
    table.cast("Lightning Bolt", bear)
    table.resolve()
    assert (table.zone(bear), table.state.damage(bear)) == ("battlefield", 0)
    assert table.zone(umbra) == "graveyard"


def test_amplify_counts_the_cards_revealed(table):
    """CR 702.38a."""
    dragon = table.put("Shivan Dragon", zone="hand")
    table.put("Grizzly Bears", zone="hand")
    kilnmouth = table.cast("Kilnmouth Dragon")
    table.resolve(dragon)
    assert table.size(kilnmouth) == (8, 8)


@pytest.mark.parametrize(("pays", "size", "life"), [(True, (5, 5), 20), (False, (3, 3), 15)])
def test_tribute(table, pays, size, life):
    """CR 702.104a, 702.104b."""
    giant = table.cast("Pharagax Giant")
    table.resolve(pays)
    assert (table.size(giant), table.lives()[1]) == (size, life)


def test_a_championed_creature_returns(table):
    """CR 702.72a."""
    goblin = table.put("Raging Goblin")
    crafter = table.cast("Lightning Crafter")
    table.resolve(goblin)
    assert table.zone(goblin) == "exile"
    table.cast("Murder")
    table.resolve()
    assert (table.zone(goblin), table.zone(crafter)) == ("battlefield", "graveyard")


def test_an_unpaid_recover_exiles_the_card(table):
    """CR 702.59a."""
    bounty = table.put("Sun's Bounty", zone="graveyard")
    table.put(creature(1, 1))
    table.cast("Murder")
    table.resolve()
    assert table.zone(bounty) == "exile"


def test_haunt(table):
    """CR 702.55a, 702.55c."""
    hunter = table.put("Blind Hunter")
    table.put(creature(1, 1), seat=1)
    table.cast("Murder", hunter)
    table.resolve()
    table.cast("Murder")
    table.resolve(1)
    assert (table.zone(hunter), table.lives()) == ("exile", [22, 18])


def test_damage_leaves_one_life_but_loss_of_life_does_not(table):
    """CR 614.1a, 120.3a."""
    table.put("Ali from Cairo", seat=1)
    table.set_life(1, 2)
    table.cast("Lightning Bolt", 1)
    table.resolve()
    assert table.lives() == [20, 1]
    table.cast("Bump in the Night")
    table.resolve_one()
    assert table.state.is_over()


def test_excess_damage_goes_to_the_controller(table):
    """CR 120.4a."""
    table.put(creature(1, 1), seat=1)
    table.cast("Flame Spill")
    table.resolve()
    assert (table.lives(), table.cards(1, "battlefield")) == ([20, 17], [])


def test_the_next_damage_from_all_sources_is_redirected_once(table):
    """CR 614.9."""
    attackers = [table.put(creature(size, size)) for size in (2, 3)]
    glarecaster = table.put("Glarecaster", seat=1)
    table.activate(glarecaster, 0, seat=1, mana="W" * 6)
    table.resolve()
    table.attack(*attackers)
    table.go_to("main2")
    table.cast("Shock", 1)
    table.resolve()
    assert table.lives() == [15, 18]


def test_damage_to_a_creature_is_prevented_for_the_turn(table):
    """CR 615.1."""
    bear, wall = table.put(creature(1, 1)), table.put(creature(5, 5, "reach"), seat=1)
    table.cast("Fleeting Flight", bear)
    table.resolve()
    table.attack(bear)
    table.block({wall: bear})
    table.go_to("main2")
    assert (table.zone(bear), table.state.damage(wall)) == ("battlefield", 2)


def test_it_enters_with_another_type(table):
    """CR 614.1c."""
    table.put("Master Biomancer")
    bear = table.cast(creature(2, 2))
    table.resolve()
    assert (table.size(bear), table.state.traits(bear).subtypes) == ((4, 4), ("Mutant",))


def test_counters_move_from_the_first_target_to_the_second(table):
    """CR 122.5."""
    first, second = table.put(creature(1, 1), counters={"+1/+1": 2}), table.put(creature(2, 2))
    table.cast("Fate Transfer", first, mana="UU")
    table.resolve()
    assert (table.size(first), table.size(second)) == ((1, 1), (4, 4))


def test_an_ability_that_resolves_without_its_target(table):
    """CR 608.2b."""
    bear = table.put(creature(2, 2), seat=1)
    drake = table.cast("Gilded Drake")
    table.resolve_one(bear)
    table.cast("Unsummon", bear, seat=1)
    table.resolve()
    assert table.zone(drake) == "graveyard"


def test_a_land_played_from_elsewhere_counts_before_the_card_enters(table):
    table.put("Crucible of Worlds")
    table.play_land(table.put("Forest", zone="graveyard"))
    table.put("Spider-Man 2099")
    table.go_to("upkeep", 1)
    assert table.lives() == [20, 18]


def test_a_land_played_by_this_permission_enters_tapped(table):
    forest = table.put("Forest", seat=1, zone="hand")
    table.cast("Lightstall Inquisitor")
    table.resolve()
    table.go_to("main1")
    table.play_land(forest, seat=1)
    assert (table.zone(forest), table.state.is_tapped(forest)) == ("battlefield", True)


def test_a_creature_that_changes_hands_untaps_for_its_new_controller(table):
    """CR 502.3."""
    kept, taken = (table.put(creature(size, size), seat=1) for size in (1, 2))
    table.cast("Sleep", 1)
    table.resolve()
    table.put("Control Magic", on=taken)
    table.go_to("upkeep", turn=5)
    assert (table.state.is_tapped(kept), table.state.is_tapped(taken)) == (True, False)


def test_it_returns_under_your_control_as_its_text_says(table):
    hero = table.put("Reborn Hero", seat=1)
    table.put("Control Magic", on=hero)
    for _ in range(7):
        table.put("Forest", zone="graveyard")
    table.cast("Murder")
    table.add_mana("WW")
    table.resolve(True)
    assert (table.zone(hero), table.state.controller(hero)) == ("battlefield", 0)


def test_going_from_a_graveyard_to_a_hand_looks_back(table):
    """CR 603.10a."""
    table.put("Yixlid Jailer", seat=1)
    table.put("Golgari Brownscale", zone="graveyard")
    table.cast("Raise Dead")
    table.resolve()
    assert (table.names(0, "hand"), table.lives()) == (["Golgari Brownscale"], [20, 20])


def test_a_resolved_spell_deals_damage_as_it_last_was(table):
    """CR 608.2h."""
    table.put("Soulfire Grand Master")
    table.cast("Searing Blood", table.put(creature(2, 2), seat=1))
    table.resolve()
    assert table.lives() == [25, 17]


def test_counters_that_a_replacement_effect_changed_are_an_effects(table):
    """CR 614.16."""
    table.put("Doubling Season")
    table.put("Pir, Imaginative Rascal")
    chandra = table.put("Chandra, Fire Artisan")
    table.activate(chandra)
    assert table.state.counters(chandra, "loyalty") == 8
