import pytest

from support.table import creature
from support.ways import cast_by, in_hand, ways

BEAR = creature(2, 2, name="Bear")
DRAGON = creature(4, 4, name="Drake", subtypes=("Dragon",))


@pytest.mark.parametrize(("choice", "life", "hand"), [(0, 17, 1), (1, 20, 0)])
def test_one_of_two_additional_costs_is_chosen(table, choice, life, hand):
    """CR 601.2b, 118.8."""
    table.put(BEAR, seat=1)
    table.put("Forest", zone="hand")
    table.cast("Bitter Triumph", choice)
    assert (table.lives()[0], len(table.cards(0, "hand"))) == (life, hand)


def test_beholding_reveals_a_card_or_chooses_a_permanent(table):
    """CR 701.4a."""
    table.put(BEAR, seat=1)
    exhale = in_hand(table, "Caustic Exhale", "B")
    assert not table.can_cast(exhale)
    dragon = in_hand(table, DRAGON)
    table.cast(exhale)
    assert table.state.is_seen_by(dragon, 1)


def test_a_champion_returns_what_it_beheld_and_exiled(table):
    """CR 701.4a, 607.2q."""
    elf = table.put("Llanowar Elves", tapped=True)
    champion = table.cast("Champions of the Perfect")
    table.resolve()
    assert table.zone(elf) == "exile"
    table.cast("Murder")
    table.resolve()
    assert (table.zone(champion), table.zone(elf)) == ("graveyard", "hand")


def test_blighting_needs_a_creature(table):
    """CR 701.68a, 701.68b."""
    table.cast("Burning Curiosity")
    table.resolve()
    assert len(table.cards(0, "exile")) == 2
    bear = table.put(BEAR)
    table.cast("Burning Curiosity", True)
    table.resolve()
    assert (len(table.cards(0, "exile")), table.size(bear)) == (5, (1, 1))


def test_x_is_bounded_by_the_card(table):
    """CR 107.3a."""
    table.put(creature(1, 3))
    table.cast("Soul Immolation")
    assert table.choice.values == [0, 1, 2, 3]
    table.resolve(3)
    assert (table.lives(), table.cards(0, "battlefield")) == ([20, 17], [])


def test_x_can_have_a_least_value(table):
    """CR 107.3a."""
    katara = table.put("Katara, Water Tribe's Hope", tapped=True)
    assert not table.can_activate(katara)
    table.activate(katara, mana="CC")
    assert table.choice.values == [1, 2]


def test_x_can_be_the_mana_value_of_an_exiled_card(table):
    """CR 107.3a, 118.9."""
    shoal, ox = in_hand(table, "Sickening Shoal"), table.put(creature(3, 3), seat=1)
    in_hand(table, "Murder")
    cast_by(table, "alternative cost", shoal)
    table.resolve()
    assert table.zone(ox) == "graveyard"


def test_x_is_chosen_in_a_resolution(table):
    """CR 107.3f, 118.12."""
    preserver = table.put("Wildborn Preserver")
    table.cast(BEAR)
    table.add_mana("CCC")
    table.resolve(True, 2)
    assert table.size(preserver) == (4, 4)


def test_teamwork_can_be_the_only_way_to_have_a_target(table):
    """CR 601.2b, 601.2c."""
    ox = table.put(creature(5, 5, cost="{5}"), seat=1)
    alliance = in_hand(table, "Cruel Alliance", "BBB")
    assert not table.can_cast(alliance)
    table.put(creature(2, 2, "shroud"))
    table.cast(alliance)
    table.resolve()
    assert (table.zone(ox), table.lives()) == ("exile", [23, 20])


def test_a_creature_can_notice_that_it_paid_for_teamwork(table):
    hill = table.put("Agent Maria Hill")
    table.cast("Team Tactics", True)
    table.resolve()
    assert table.state.counters(hill, "+1/+1") == 1


def test_a_gift_is_given_first_and_changes_the_targets(table):
    """CR 702.174a, 702.174j, 702.174m."""
    stone = table.put("Mind Stone", seat=1)
    table.cast("Into the Flood Maw")
    table.resolve()
    assert table.zone(stone) == "hand"
    assert table.names(1, "battlefield") == ["Fish Token"]


def test_a_cost_can_buy_flash(table):
    """CR 601.3c."""
    table.go_to("end")
    harbinger = in_hand(table, "Harbinger of the Tides", "UUC")
    assert not table.can_cast(harbinger)
    table.cast(harbinger, mana="C")
    assert table.state.pool_total(0) == 0


def test_counters_of_any_kind_can_be_removed(table):
    """CR 118.3."""
    mare = table.put("Loch Mare", counters={"-1/-1": 1, "stun": 1})
    table.activate(mare, "stun", mana="UU")
    assert table.state.details(mare).counters == {"-1/-1": 1}


def test_an_exhaust_ability_is_activated_once(table):
    """CR 702.177a."""
    table.put("Rangers' Refueler")
    guardian = table.put("Keen Buccaneer")
    table.activate(guardian, mana="UUUU")
    table.resolve()
    assert not table.can_activate(guardian)
    assert len(table.cards(0, "library")) == 8


def test_boasting_needs_an_attack(table):
    """CR 702.142a."""
    bombardiers = table.put("Broadside Bombardiers")
    table.put(BEAR)
    assert not table.can_activate(bombardiers)
    table.attack(bombardiers)
    table.activate(bombardiers, 1)
    table.resolve()
    assert table.lives() == [20, 16]


def test_only_the_tiers_that_can_be_paid_for_are_offered(table):
    """CR 702.183a, 700.2h."""
    bear = table.put(BEAR, seat=1)
    table.cast("Fire Magic", mana="RRR")
    assert table.choice.values == [0, 1]
    table.resolve(1)
    assert (table.zone(bear), table.state.pool_total(0)) == ("graveyard", 0)


def test_a_spree_needs_a_mode_that_can_be_paid_for(table):
    """CR 702.172a."""
    steps = in_hand(table, "Three Steps Ahead", "UU")
    assert not table.can_cast(steps)
    table.add_mana("U")
    assert table.can_cast(steps)


def test_escalating_is_paid_for_each_mode_after_the_first(table):
    """CR 702.120a."""
    bear = table.put(BEAR, seat=1)
    in_hand(table, "Forest")
    table.cast("Collective Brutality", 1, 2)
    table.resolve()
    assert (table.zone(bear), table.lives(), table.cards(0, "hand")) == ("graveyard", [22, 18], [])


def test_entwining_chooses_every_mode(table):
    """CR 702.42a."""
    bear = table.put(BEAR, seat=1)
    table.cast("Barbed Lightning", True, 1, mana="RRRRR")
    table.resolve()
    assert (table.zone(bear), table.lives()) == ("graveyard", [20, 17])


def test_pawprints_weigh_the_modes(table):
    """CR 700.2i."""
    table.put(BEAR, seat=1)
    table.cast("Season of the Burrow", 0, 0, 0, 0)
    assert 1 not in table.choice.values
    table.resolve(0)
    assert len(table.cards(0, "battlefield")) == 5


def test_a_mode_that_has_been_chosen_is_not_offered_again(table):
    """CR 700.2."""
    table.put("Lita, Little Orphan Amphibian")
    table.cast(BEAR)
    table.resolve(0)
    table.cast(BEAR)
    table.resolve_one()
    assert table.choice.values == [1, 2]


def test_each_of_two_kickers_is_told_apart(table):
    """CR 702.33f."""
    bear, stone = table.put(BEAR, seat=1), table.put("Mind Stone", seat=1)
    table.cast("Wastescape Battlemage", False, True, mana="CCCGU")
    table.resolve()
    assert (table.zone(bear), table.zone(stone)) == ("hand", "battlefield")


def test_spliced_text_is_added_and_the_card_kept(table):
    """CR 702.47a, 702.47c."""
    ray = in_hand(table, "Glacial Ray")
    table.cast("Lava Spike", ray, 1, 1, mana="RRR")
    table.resolve()
    assert (table.lives(), table.zone(ray)) == ([20, 15], "hand")


def test_each_granted_conspire_is_paid_and_copies_separately(table):
    """CR 702.78a, 702.78b."""
    table.put("Raiding Schemes")
    table.put("Raiding Schemes")
    for _ in range(2):
        table.put(creature(1, 1, cost="{R}"))
    table.cast("Lightning Bolt", True, False, 1)
    table.resolve(None)
    assert table.lives() == [20, 14]


def test_evidence_is_collected_up_to_a_total(table):
    """CR 701.59a."""
    table.put(creature(1, 1, cost="{6}"), zone="graveyard")
    table.cast("Vitu-Ghazi Inspector", True)
    table.resolve()
    assert table.lives() == [22, 20]


def test_a_ward_can_be_paid_in_either_of_two_ways(table):
    """CR 702.21a."""
    titania = table.put("Titania, Rugged Rumbler", seat=1)
    table.cast("Murder", mana="BBBCC")
    table.resolve(True)
    assert table.zone(titania) == "graveyard"


def test_an_equip_cost_can_be_waived(table):
    """CR 118.9."""
    table.put("Bruenor Battlehammer")
    splitter = table.put("Bonesplitter")
    table.activate(splitter)
    table.resolve()
    assert not table.can_activate(splitter)
    assert ways(table, splitter) == {}
