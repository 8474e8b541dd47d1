from support.table import creature
from support.ways import can_play_land, cast_by, in_hand, ways

BEAR = creature(2, 2, name="Bear")


def test_the_top_card_is_seen_by_its_player_alone_and_cast_for_life(table):
    """CR 401.5, 118.9."""
    ox = table.put(creature(3, 3, cost="{3}"), zone="library")
    bear = table.put(BEAR, zone="library")
    table.cast("Bolas's Citadel")
    table.resolve()
    assert (table.state.seen_by(bear), table.state.seen_by(ox)) == (1, 0)
    assert list(ways(table, bear)) == ["alternative cost"]
    cast_by(table, "alternative cost", bear)
    assert (table.lives(), table.state.seen_by(ox)) == ([18, 20], 1)


def test_omniscience_opens_no_zone(table):
    """CR 118.9, 601.3."""
    table.put("Omniscience")
    assert list(ways(table, in_hand(table, BEAR))) == ["free"]
    assert ways(table, table.put(BEAR, zone="graveyard")) == {}
    assert ways(table, table.put(BEAR, seat=1, zone="hand")) == {}


def test_a_limited_permission_is_used_once_a_turn_and_judges_x(table):
    """CR 601.2e, 601.3."""
    table.put("Lurrus of the Dream-Den")
    one, bear = table.put("Endless One", zone="graveyard"), table.put(BEAR, zone="graveyard")
    table.cast(one, mana="GGGGGG")
    assert table.choice.values == [0, 1, 2]
    table.resolve(2)
    assert ways(table, bear) == {}


def test_a_card_of_two_types_uses_the_permission_of_ones_choice(table):
    """CR 601.3, 305.1."""
    table.put("Muldrotha, the Gravetide")
    memnite, mox, bear, land = (
        table.put(card, zone="graveyard") for card in ("Memnite", "Mox Amber", BEAR, "Forest")
    )
    table.cast(memnite, 1)
    table.resolve()
    table.add_mana("GG")
    assert (table.can_cast(mox), table.can_cast(bear), can_play_land(table, land)) == (
        False,
        True,
        True,
    )


def test_an_effect_lets_only_so_many_cards_be_played(table):
    """CR 611.2a."""
    cards = [table.put("Memnite", zone="library") for _ in range(3)]
    table.cast("March of Reckless Joy", 3, mana="RRRR")
    table.resolve()
    for _ in range(2):
        table.cast(next(card for card in cards if table.can_cast(card)))
        table.resolve()
    assert not any(map(table.can_cast, cards))


def test_a_stolen_card_is_seen_and_paid_for_with_any_mana(table):
    """CR 609.4b, 406.3."""
    bolt = table.put("Lightning Bolt", seat=1, zone="library")
    table.cast("Outrageous Robbery", 1, mana="BBB")
    table.resolve()
    assert table.state.seen_by(bolt) == 1
    table.cast(bolt, 1, mana="G")
    table.resolve()
    assert (table.lives(), table.names(1, "graveyard")) == ([20, 17], ["Lightning Bolt"])


def test_a_permission_can_add_a_cost_and_a_counter(table):
    """CR 601.2f, 614.1c."""
    table.put("Noctis, Prince of Lucis")
    memnite = table.cast(table.put("Memnite", zone="graveyard"))
    table.resolve()
    assert (table.lives(), table.state.counters(memnite, "finality")) == ([17, 20], 1)


def test_only_a_spell_cast_by_the_permission_gets_its_counter(table):
    """CR 601.3."""
    risen = table.cast(table.put("Hundred-Battle Veteran", zone="graveyard"), mana="BBBB")
    table.resolve()
    fresh = table.cast("Hundred-Battle Veteran")
    table.resolve()
    assert [table.state.counters(card, "finality") for card in (risen, fresh)] == [1, 0]


def test_a_permission_can_be_for_one_way_alone(table):
    """CR 702.185a."""
    culler = table.put("Timeline Culler", zone="graveyard")
    table.add_mana("BB")
    assert list(ways(table, culler)) == ["warp"]


def test_an_exiled_card_can_cost_its_owner_more(table):
    """CR 601.2f."""
    bolt = table.put("Lightning Bolt", seat=1, zone="hand")
    table.cast("Elite Spellbinder")
    table.resolve(bolt)
    table.give_priority(1)
    table.add_mana("RR", seat=1)
    assert not table.can_cast(bolt)
    table.cast(bolt, 0, seat=1, mana="R")
    assert table.state.pool_total(1) == 0


def test_the_next_spell_alone_is_affected(table):
    """CR 611.2a."""
    table.go_to("end")
    table.cast("Quicken")
    table.resolve()
    table.cast("Lava Spike", 1)
    table.resolve()
    assert not table.can_cast(in_hand(table, "Lava Spike", "R"))


def test_a_copy_of_a_card_is_cast_and_ceases_to_exist(table):
    """CR 707.12, 704.5e."""
    bolt = table.put("Lightning Bolt", zone="graveyard")
    table.cast("Mizzix's Mastery")
    table.resolve_one()
    table.resolve(table.choice.values[0], 1)
    assert (table.lives(), table.zone(bolt), table.cards(0, "graveyard")) == ([20, 17], "exile", [])


def test_a_spell_cast_in_a_resolution_can_be_exiled_afterwards(table):
    """CR 608.2g, 614.1a."""
    bolt = table.put("Lightning Bolt", zone="graveyard")
    table.cast("Torrential Gearhulk")
    table.resolve(bolt, 1)
    assert (table.lives(), table.zone(bolt)) == ([20, 17], "exile")


def test_cascade_judges_the_face_that_is_cast(table):
    """CR 702.85a."""
    valki = table.put("Valki, God of Lies", zone="library")
    table.cast("Shardless Agent")
    table.resolve(valki)
    assert "Valki, God of Lies" in table.names(0, "battlefield")


def test_a_prohibition_by_mana_value_is_judged_with_x(table):
    """CR 601.2e, 601.3a."""
    table.put("Void Winnower", seat=1)
    table.cast(in_hand(table, "Endless One", "CCCC"))
    assert table.choice.values == [1, 3]


def test_a_player_can_be_held_to_sorcery_timing(table):
    """CR 307.5."""
    table.put("Teferi, Time Raveler", seat=1)
    bolt = in_hand(table, "Lightning Bolt", "R")
    assert table.can_cast(bolt)
    table.cast(BEAR)
    assert not table.can_cast(bolt)


def test_a_loyalty_ability_can_be_given_instant_timing(table):
    """CR 606.3."""
    table.go_to("end")
    emperor = table.cast("The Wandering Emperor")
    table.resolve()
    assert table.can_activate(emperor, 1)


def test_a_creature_can_tap_as_though_it_had_haste(table):
    """CR 302.6."""
    table.put("Llanowar Elves", sick=True)
    growth = in_hand(table, "Giant Growth")
    assert not table.can_cast(growth)
    table.put("Thousand-Year Elixir")
    assert table.can_cast(growth)


def test_a_land_played_by_a_permission_can_enter_tapped(table):
    """CR 305.1, 614.1d."""
    forest = table.put("Forest", seat=1, zone="hand")
    table.cast("Lightstall Inquisitor")
    table.resolve()
    table.go_to("main1")
    table.play_land(table.cards(1, "exile")[0], seat=1)
    assert table.state.is_tapped(forest)


def test_a_legendary_sorcery_needs_a_legend(table):
    """CR 205.4e."""
    spell = in_hand(table, "Urza's Ruinous Blast", "WWWWW")
    assert not table.can_cast(spell)
    table.put("Isamaru, Hound of Konda")
    assert table.can_cast(spell)
