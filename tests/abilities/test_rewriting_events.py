"""Replacement effects on tokens, counters, damage, draws and changes of zone."""

import pytest

from support.table import Table, creature


def test_tokens_of_one_kind_become_one_of_each(table):
    """CR 614.16, 616.1."""
    table.put("Academy Manufactor")
    table.put("Academy Manufactor")
    table.cast("Thraben Inspector")
    table.resolve(0)
    tokens = table.names(0, "battlefield")[3:]
    assert sorted(tokens) == ["Clue Token"] * 3 + ["Food Token"] * 3 + ["Treasure Token"] * 3


@pytest.mark.parametrize(("first", "food"), [(0, 2), (1, 1)])
def test_the_order_of_adding_and_doubling_is_chosen(table, first, food):
    """CR 616.1."""
    table.put("Peregrin Took")
    table.put("Parallel Lives")
    table.cast("Raise the Alarm")
    table.resolve(first)
    names = table.names(0, "battlefield")
    assert (names.count("Soldier Token"), names.count("Food Token")) == (4, food)


def test_only_an_effects_counters_are_doubled(table):
    """CR 614.16."""
    table.put("Doubling Season")
    garruk = table.cast("Garruk Wildspeaker")
    table.resolve()
    table.put("Forest")
    table.put("Island")
    table.activate(garruk, table.cards(0, "battlefield")[2])
    assert table.state.counters(garruk, "loyalty") == 7


def test_a_finality_counter_exiles(table):
    """CR 122.1h."""
    bear = table.put(creature(2, 2), counters={"finality": 1})
    table.cast("Murder")
    table.resolve()
    assert table.zone(bear) == "exile"


def test_a_shield_counter_stops_one_destruction(table):
    """CR 122.1c."""
    bear = table.put(creature(2, 2), counters={"shield": 1})
    zones = []
    for _ in range(2):
        table.cast("Murder")
        table.resolve()
        zones.append(table.zone(bear))
    assert zones == ["battlefield", "graveyard"]


@pytest.mark.parametrize(
    ("card", "kind"), [(creature(0, 2), "shield"), ("Phantom Centaur", "+1/+1")]
)
def test_one_counter_goes_for_all_the_damage_dealt_at_once(table, card, kind):
    """CR 122.1c, 615.5."""
    attacker = table.put(card, counters={kind: 2})
    blockers = [table.put(creature(3, 9, name=name), seat=1) for name in ("Left", "Right")]
    table.attack(attacker)
    table.block(dict.fromkeys(blockers, attacker))
    table.go_to("end_combat", *[0] * (kind != "shield"))
    assert (table.state.counters(attacker, kind), table.state.damage(attacker)) == (1, 0)


def test_hone_counters_sharpen_the_equipped_creature(table):
    bear = table.put(creature(2, 2))
    table.put("Sting, Bilbo's Sword", on=bear, counters={"hone": 3})
    assert table.size(bear) == (5, 2)


@pytest.mark.parametrize(("prevented", "gained"), [(3, 0), (0, 3), (1, 2)])
def test_a_player_shares_out_a_shield_among_simultaneous_damage(table, prevented, gained):
    """CR 615.7."""
    vampire, ogre = table.put(creature(3, 3, "lifelink")), table.put(creature(3, 3))
    table.cast("Healing Salve", 1, 1, seat=1)
    table.resolve()
    table.attack(vampire, ogre)
    table.go_to("end_combat", prevented)
    assert table.lives() == [20 + gained, 17]


@pytest.mark.parametrize(("damage", "goblins"), [(1, 0), (5, 3)])
def test_excess_damage(table, damage, goblins):
    """CR 120.10."""
    table.put(creature(2, 2), seat=1)
    table.cast("Goblin Negotiation", damage, mana="R" * 7)
    table.resolve()
    assert len(table.cards(0, "battlefield")) == goblins


def test_damage_becomes_counters(table):
    """CR 614.1a."""
    table.put("Soul-Scar Mage")
    wall = table.put(creature(0, 5), seat=1)
    table.cast("Lightning Bolt", wall)
    table.resolve()
    assert (table.size(wall), table.state.damage(wall)) == ((-3, 2), 0)


def test_it_has_hexproof_until_it_deals_damage(table):
    guardian = table.put("Karakyk Guardian")
    assert "hexproof" in table.keywords(guardian)
    table.attack(guardian)
    table.go_to("upkeep")
    assert "hexproof" not in table.keywords(guardian)


@pytest.mark.parametrize(("library", "hand"), [(4, "Golgari Thug"), (3, "Filler")])
def test_dredge_needs_enough_cards(forge_cards, library, hand):
    """CR 702.52a, 702.52b."""
    table = Table(forge_cards, library=library)
    table.put("Golgari Thug", zone="graveyard")
    table.cast("Reach Through Mists")
    table.resolve(*[True] * (library == 4))
    assert table.names(0, "hand") == [hand]


def test_the_number_of_cards_drawn_and_milled_is_replaced(table):
    """CR 121.2a."""
    table.put("Quantum Riddler")
    table.put("The Water Crystal")
    table.cast("Thought Scour", 1)
    table.resolve()
    assert (len(table.cards(0, "hand")), len(table.cards(1, "graveyard"))) == (2, 6)


@pytest.mark.parametrize(
    ("guard", "zone"), [("Containment Priest", "exile"), ("Grafdigger's Cage", "graveyard")]
)
def test_a_creature_card_is_kept_from_entering(table, guard, zone):
    """CR 614.1a, 614.17."""
    table.put(guard, seat=1)
    bear = table.put(creature(2, 2), zone="graveyard")
    table.cast("Zombify")
    table.resolve()
    assert table.zone(bear) == zone


def test_it_returns_as_no_creature_and_nothing_sees_one_enter(table):
    """CR 611.2e, 614.12."""
    innocence = table.put("Enduring Innocence")
    table.put("Soul Warden", seat=1)
    table.put("Containment Priest", seat=1)
    table.cast("Murder", innocence)
    table.resolve()
    assert (table.zone(innocence), table.size(innocence)) == ("battlefield", (0, 0))
    assert table.lives() == [20, 20]


def test_a_card_exiled_instead_is_linked_and_the_rest_follows(table):
    """CR 607.2b."""
    crystal, bear = table.put("The Darkness Crystal"), table.put(creature(2, 2), seat=1)
    table.cast("Murder")
    table.resolve()
    table.activate(crystal, mana="B" * 6)
    table.resolve()
    assert (table.state.controller(bear), table.size(bear), table.lives()) == (0, (4, 4), [22, 20])


def test_it_is_shuffled_in_instead(table):
    colossus = table.put("Darksteel Colossus", seat=1)
    table.cast("Diabolic Edict", 1)
    table.resolve()
    assert (table.zone(colossus), table.state.seen_by(colossus)) == ("library", 0)


@pytest.mark.parametrize(("seat", "zone"), [(1, "battlefield"), (0, "graveyard")])
def test_only_an_opponents_spell_makes_it_enter_instead(table, seat, zone):
    liege = table.put("Wilt-Leaf Liege", seat=seat, zone="hand")
    table.cast("Mind Rot", seat)
    table.resolve()
    assert table.zone(liege) == zone


@pytest.mark.parametrize(("pays", "zone"), [(True, "battlefield"), (False, "graveyard")])
def test_something_is_given_up_in_place_of_entering(table, pays, zone):
    land = table.put("Forest", zone="hand")
    mox = table.cast("Mox Diamond")
    table.resolve(land if pays else None)
    assert table.zone(mox) == zone


def test_lands_enter_untapped_even_if_an_effect_says_tapped(table):
    """CR 614.1d."""
    table.put("Spelunking")
    forest = table.put("Forest", zone="library")
    table.cast("Rampant Growth")
    table.resolve(forest)
    assert not table.state.is_tapped(forest)


@pytest.mark.parametrize(("is_countered", "zone"), [(False, "exile"), (True, "graveyard")])
def test_a_spell_is_exiled_only_as_it_resolves(table, is_countered, zone):
    table.put("Goliath Daydreamer")
    bolt = table.cast("Lightning Bolt", 1)
    table.resolve_one()
    if is_countered:
        table.cast("Counterspell", seat=1)
    table.resolve()
    assert (table.zone(bolt), table.state.counters(bolt, "dream")) == (zone, not is_countered)


def test_an_effect_follows_a_spell_onto_the_battlefield(table):
    """CR 400.7b."""
    table.put("Summon: Fenrir", counters={"lore": 1})
    table.go_to("main1", turn=5)
    table.resolve()
    sizes = []
    for _ in range(2):
        bear = table.cast(creature(2, 2))
        table.resolve()
        sizes.append(table.size(bear))
    assert sizes == [(3, 3), (2, 2)]


@pytest.mark.parametrize(("word", "size"), [("Abzan", (3, 3)), ("Mardu", (2, 2))])
def test_an_anchor_word_picks_an_ability(table, word, size):
    """CR 614.12c."""
    bear = table.put(creature(2, 2))
    table.cast("Barrensteppe Siege")
    table.resolve(word)
    table.go_to("upkeep")
    assert table.size(bear) == size


def test_granted_riot_applies_as_it_enters(table):
    """CR 702.136a, 614.12."""
    table.put("Rhythm of the Wild")
    bear = table.cast(creature(2, 2))
    table.resolve(1)
    assert "haste" in table.keywords(bear)


def test_an_opponents_spell_cannot_make_you_sacrifice(table):
    sigarda = table.put("Sigarda, Host of Herons", seat=1)
    table.cast("Diabolic Edict", 1)
    table.resolve()
    assert table.zone(sigarda) == "battlefield"
    table.cast("Diabolic Edict", 1, seat=1)
    table.resolve()
    assert table.zone(sigarda) == "graveyard"


def test_a_card_that_is_put_onto_the_battlefield_was_not_cast(table):
    """CR 614.12."""
    familiar = table.put("Nine-Lives Familiar", zone="graveyard")
    table.cast("Zombify")
    table.resolve()
    assert (table.zone(familiar), table.state.counters(familiar, "revival")) == ("battlefield", 0)
