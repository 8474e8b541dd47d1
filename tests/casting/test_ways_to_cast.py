import pytest

from support.table import creature
from support.ways import can_play_land, cast_by, in_hand, ways

BEAR = creature(2, 2, name="Bear")


def test_a_sneak_returns_an_unblocked_attacker_and_takes_its_place(table):
    """CR 702.190a, 702.190b."""
    bear, leo = table.put(BEAR), in_hand(table, "Leonardo, Sewer Samurai", "WWWW")
    assert "sneak" not in ways(table, leo)
    table.attack(bear)
    table.go_to("declare_blockers")
    cast_by(table, "sneak", leo, mana="WWWW")
    table.resolve()
    state = table.state
    assert (table.zone(bear), state.is_tapped(leo), state.is_attacking(leo)) == ("hand", True, True)


def test_web_slinging_returns_a_tapped_creature(table):
    """CR 702.188a."""
    spider = in_hand(table, "Scarlet Spider, Ben Reilly", "RG")
    table.put(BEAR)
    assert ways(table, spider) == {}
    table.put(creature(1, 1, cost="{3}"), tapped=True)
    cast_by(table, "web-slinging", spider)
    table.resolve()
    assert table.state.counters(spider, "+1/+1") == 3


def test_mayhem_needs_the_card_to_have_been_discarded_this_turn(table):
    """CR 702.187b."""
    table.put(BEAR, seat=1)
    old, new = table.put("Electro's Bolt", zone="graveyard"), in_hand(table, "Electro's Bolt")
    table.cast("Tormenting Voice")
    table.resolve()
    table.add_mana("RR")
    assert (list(ways(table, old)), list(ways(table, new))) == ([], ["mayhem"])


def test_a_plotted_card_is_cast_free_as_a_sorcery_on_a_later_turn(table):
    """CR 702.170a, 702.170b, 702.170d."""
    bird = in_hand(table, "Slickshot Show-Off", "RR")
    table.activate(bird)
    assert (table.zone(bird), table.cards(0, "stack"), ways(table, bird)) == ("exile", [], {})
    table.go_to("upkeep", turn=5)
    assert ways(table, bird) == {}
    table.go_to("main1")
    cast_by(table, "plot", bird)
    table.resolve()
    assert table.zone(bird) == "battlefield"


def test_a_foretold_card_is_hidden_and_cast_after_the_turn(table):
    """CR 702.143a."""
    card = in_hand(table, "Behold the Multiverse", "UUUU")
    table.activate(card)
    assert (table.zone(card), table.state.is_seen_by(card, 1), ways(table, card)) == (
        "exile",
        False,
        {},
    )
    table.go_to("upkeep")
    table.give_priority(0)
    table.add_mana("UU")
    assert list(ways(table, card)) == ["foretell"]


def test_a_suspended_creature_is_cast_when_its_last_counter_goes_and_has_haste(table):
    """CR 702.62a."""
    halberdier = in_hand(table, "Keldon Halberdier", "R")
    table.activate(halberdier)
    assert table.state.counters(halberdier, "time") == 4
    table.state.set_counters(halberdier, "time", 1)
    table.edited()
    table.go_to("main1", halberdier, turn=5)
    assert "haste" in table.keywords(halberdier)


def test_a_sorcery_is_suspended_only_when_it_could_be_cast(table):
    """CR 702.62c."""
    bolt = in_hand(table, "Rift Bolt")
    table.go_to("end")
    table.add_mana("R")
    assert not table.can_activate(bolt)


def test_a_miracle_is_only_the_first_card_drawn(table):
    """CR 702.94a."""
    second = table.put("Thunderous Wrath", zone="library")
    first = table.put("Thunderous Wrath", zone="library")
    table.put("Mountain")
    table.put("Mountain")
    table.cast("Divination")
    table.resolve(True, True, 1)
    assert (table.zone(first), table.zone(second), table.lives()) == ("graveyard", "hand", [20, 15])


def test_an_overloaded_spell_has_no_target(table):
    """CR 702.96a, 702.96b."""
    mine, theirs = table.put(BEAR), table.put(creature(1, 1, "hexproof"), seat=1)
    rift = in_hand(table, "Cyclonic Rift", "UUUUUUU")
    assert list(ways(table, rift)) == ["overload"]
    cast_by(table, "overload", rift)
    table.resolve()
    assert (table.zone(mine), table.zone(theirs)) == ("battlefield", "hand")


def test_a_cleaved_spell_loses_its_brackets(table):
    """CR 702.148a."""
    bear = table.cast(BEAR)
    wash = in_hand(table, "Wash Away", "UUU")
    assert list(ways(table, wash)) == ["cleave"]
    cast_by(table, "cleave", wash)
    table.resolve()
    assert table.zone(bear) == "graveyard"


def test_awaken_adds_a_target_land(table):
    """CR 702.113a."""
    land, bear = table.put("Island", tapped=True), table.put(BEAR, seat=1)
    cast_by(table, "awaken", in_hand(table, "Clutch of Currents"), mana="UUUUU")
    table.resolve()
    assert (table.zone(bear), table.size(land)) == ("hand", (3, 3))


@pytest.mark.parametrize("in_response", [False, True])
def test_a_bestowed_aura_becomes_a_creature_without_its_host(table, in_response):
    """CR 702.103b, 702.103e, 702.103f, 608.3b."""
    bear, rollicker = table.put(BEAR), in_hand(table, "Nyxborn Rollicker")
    cast_by(table, "bestow", rollicker, mana="RR")
    assert not table.can_cast(in_hand(table, "Essence Scatter", "UU"))
    if not in_response:
        table.resolve()
        assert (table.size(bear), table.size(rollicker)) == ((3, 3), (0, 0))
    table.cast("Murder")
    table.resolve()
    assert (table.zone(rollicker), table.size(rollicker)) == ("battlefield", (1, 1))


def test_an_impending_permanent_is_no_creature_until_its_counters_are_gone(table):
    """CR 702.176a."""
    overlord = in_hand(table, "Overlord of the Hauntwoods")
    cast_by(table, "impending", overlord, mana="GGG")
    table.resolve()
    assert (table.size(overlord), table.state.counters(overlord, "time")) == ((0, 0), 4)
    table.state.set_counters(overlord, "time", 1)
    table.edited()
    table.go_to("upkeep")
    assert table.size(overlord) == (6, 5)


def test_prowl_needs_combat_damage_by_a_creature_of_a_shared_type(table):
    """CR 702.76a."""
    snitch = in_hand(table, "Auntie's Snitch", "BB")
    assert ways(table, snitch) == {}
    table.attack(table.put(creature(1, 1, subtypes=("Rogue",))))
    table.go_to("main2")
    table.add_mana("BB")
    assert list(ways(table, snitch)) == ["prowl"]


def test_a_paradigm_recurs_once_a_turn_however_often_it_has_resolved(table):
    """CR 702.192a."""
    bear = table.put(BEAR)
    for _ in range(2):
        spell = table.cast("Germination Practicum")
        table.resolve()
    assert table.zone(spell) == "exile"
    table.go_to("main1", turn=5)
    table.resolve_one()
    table.resolve(table.choice.values[0])
    assert (table.size(bear), len(table.cards(0, "exile"))) == ((8, 8), 2)


def test_an_airbent_card_is_cast_by_its_owner_for_two(table):
    """CR 701.65a."""
    dragon = table.put("Shivan Dragon", seat=1)
    table.cast("Airbending Lesson")
    table.resolve()
    table.add_mana("CC")
    assert (table.zone(dragon), ways(table, dragon)) == ("exile", {})
    table.go_to("main1")
    cast_by(table, "airbend", dragon, mana="CC")
    table.resolve()
    assert table.names(1, "battlefield") == ["Shivan Dragon"]


def test_hideaway_exiles_one_card_face_down(table):
    """CR 702.75a."""
    bolt = table.put("Lightning Bolt", zone="library")
    table.play_land("Mosswort Bridge")
    table.resolve(bolt)
    assert (table.zone(bolt), table.state.seen_by(bolt)) == ("exile", 1)


def test_embalming_makes_a_white_zombie_with_no_mana_cost(table):
    """CR 702.128a."""
    table.activate(table.put("Sacred Cat", zone="graveyard"), mana="W")
    table.resolve()
    traits = table.state.traits(table.cards(0, "battlefield")[0])
    assert (traits.name, traits.cost, traits.has_subtype("Zombie")) == ("Sacred Cat", None, True)


def test_an_encore_must_attack_and_is_sacrificed(table):
    """CR 702.141a."""
    table.activate(table.put("Impulsive Pilferer", zone="graveyard"), mana="RRRR")
    table.resolve()
    table.go_to("upkeep")
    assert (table.lives(), table.names(0, "battlefield")) == ([20, 19], ["Treasure Token"])


def test_cards_in_a_graveyard_can_be_granted_a_way_to_be_cast(table):
    """CR 702.138a, 613.1f."""
    bolt = table.put("Lightning Bolt", zone="graveyard")
    for _ in range(3):
        table.put("Forest", zone="graveyard")
    table.put("Underworld Breach")
    cast_by(table, "escape", bolt, 1, mana="R")
    table.resolve()
    assert (table.lives(), table.names(0, "graveyard")) == ([20, 17], ["Lightning Bolt"])


def test_a_granted_warp_goes_with_the_card_onto_the_battlefield(table):
    """CR 400.7g, 702.185a."""
    table.put("Tannuk, Steadfast Second")
    dragon = in_hand(table, "Shivan Dragon")
    cast_by(table, "warp", dragon, mana="RRR")
    table.resolve()
    table.go_to("upkeep")
    assert table.zone(dragon) == "exile"


def test_the_first_spell_keeps_what_it_was_granted(table):
    """CR 601.2i, 702.85a."""
    table.put("Maelstrom Nexus")
    memnite = table.put("Memnite", zone="library")
    table.cast(BEAR)
    table.resolve(memnite)
    assert sorted(table.names(0, "battlefield")) == ["Bear", "Maelstrom Nexus", "Memnite"]


def test_a_land_with_mayhem_can_be_played_once_discarded(table):
    """CR 702.187c."""
    land = in_hand(table, "Oscorp Industries")
    table.cast("Tormenting Voice")
    table.resolve()
    assert can_play_land(table, land)
