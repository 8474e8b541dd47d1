import pytest

from apnap.engine.state.choice import FIRST_CAST_OPTION as OTHER_WAY
from support.table import creature


def test_protection_leaves_one_target(table):
    knight, black = table.put("White Knight"), table.put("Scathe Zombies", seat=1)
    table.cast("Disfigure")
    table.resolve()
    assert (table.zone(knight), table.zone(black)) == ("battlefield", "graveyard")


def test_protection_from_a_chosen_colour_stops_a_spell_on_the_stack(table):
    mother = table.put("Mother of Runes")
    table.cast("Lightning Bolt", mother, seat=1)
    table.activate(mother)
    table.resolve("red")
    assert table.zone(mother) == "battlefield"


@pytest.mark.parametrize(("land", "kind"), [("Swamp", "priority"), ("Forest", "block")])
def test_landwalk_looks_at_the_defenders_lands(table, land, kind):
    wraith = table.put("Bog Wraith")
    table.put("Swamp")
    table.put(land, seat=1)
    table.put(creature(2, 2), seat=1)
    table.attack(wraith)
    table.resolve_one()
    assert table.choice.kind == kind


def test_living_weapon_and_equip(table):
    bear = table.put(creature(2, 2))
    husk = table.cast("Flayer Husk")
    table.resolve()
    assert table.size(table.cards(0, "battlefield")[-1]) == (1, 1)
    table.activate(husk, bear, mana="CC")
    table.resolve()
    assert (table.size(bear), len(table.cards(0, "battlefield"))) == ((3, 3), 2)


@pytest.mark.parametrize(
    ("mana", "answers", "zone"), [("R", (), "battlefield"), ("RCC", (True,), "graveyard")]
)
def test_ward_counters_unless_it_is_paid(table, mana, answers, zone):
    warded = table.put("Tomakul Honor Guard", seat=1)
    table.cast("Lightning Bolt", warded, mana=mana)
    table.resolve(*answers)
    assert table.zone(warded) == zone


def test_cycling_draws_and_triggers(table):
    table.activate(table.put("Renewed Faith", zone="hand"), mana="WC")
    table.resolve(True)
    assert (table.lives()[0], table.names(0, "hand")) == (22, ["Filler"])


@pytest.mark.parametrize(("is_kicked", "size"), [(True, (4, 3)), (False, (3, 2))])
def test_kicker_is_seen_as_it_enters(table, is_kicked, size):
    kavu = table.cast("Kavu Aggressor", is_kicked, mana="RRRRRRR")
    table.resolve()
    assert table.size(kavu) == size


def test_flashback_exiles(table):
    bolt = table.put("Firebolt", zone="graveyard")
    table.cast(bolt, 1, way=OTHER_WAY, mana="RCCCC")
    table.resolve()
    assert (table.lives()[1], table.zone(bolt)) == (18, "exile")


def test_crew_adds_up_power(table):
    car, first = table.put("Renegade Freighter"), table.put(creature(1, 1), sick=True)
    assert not table.can_activate(car)
    second = table.put(creature(1, 2))
    table.activate(car, first)
    table.resolve()
    assert (table.size(car)[1], table.state.is_tapped(second)) == (3, True)


def test_prowess_ignores_creature_spells(table):
    monk = table.put("Monastery Swiftspear")
    table.cast("Grizzly Bears")
    table.resolve()
    table.cast("Shock", 1)
    table.resolve()
    assert table.size(monk) == (2, 3)


def test_affinity_counts_your_artifacts(table):
    frogmite = table.put("Frogmite", zone="hand")
    for seat in (0, 0, 0, 1):
        table.put("Ornithopter", seat)
    assert not table.can_cast(frogmite)
    table.put("Ornithopter")
    assert table.can_cast(frogmite)


def test_devoid_is_colourless(table):
    assert table.state.traits(table.put("Culling Drone", zone="hand")).colors == 0


@pytest.mark.parametrize(("name", "size"), [("Young Wolf", (2, 2)), ("Safehold Elite", (1, 1))])
def test_undying_and_persist_work_once(table, name, size):
    card = table.put(name)
    table.cast("Lightning Bolt", card)
    table.resolve()
    assert (table.zone(card), table.size(card)) == ("battlefield", size)
    table.cast("Lightning Bolt", card)
    table.resolve()
    assert table.zone(card) == "graveyard"


@pytest.mark.parametrize(
    ("name", "attacker", "blocker"),
    [
        ("Devoted Retainer", (2, 2), (0, 9)),
        ("Benalish Cavalry", (2, 2), (-1, 8)),
        ("Akrasan Squire", (2, 2), (0, 9)),
    ],
)
def test_combat_keywords_change_sizes(table, name, attacker, blocker):
    card, wall = table.put(name), table.put(creature(0, 9), seat=1)
    table.attack(card)
    table.block({wall: card})
    table.resolve()
    assert (table.size(card), table.size(wall)) == (attacker, blocker)


def test_toxic_gives_poison_as_well_as_damage(table):
    table.attack(table.put("Bilious Skulldweller"))
    table.go_to("main2")
    assert (table.lives()[1], table.state.counters(1, "poison")) == (19, 1)


def test_ninjutsu_swaps_an_unblocked_attacker(table):
    bear, ninja = table.put(creature(1, 1)), table.put("Skullsnatcher", zone="hand")
    table.attack(bear)
    table.block({})
    table.activate(ninja, mana="B")
    table.go_to("main2")
    assert (table.zone(bear), table.lives()[1]) == ("hand", 18)


def test_echo_is_paid_once(table):
    patrol = table.cast("Goblin Patrol")
    table.put("Mountain")
    table.go_to("main1", True, turn=5)
    table.go_to("main1", turn=7)
    assert table.zone(patrol) == "battlefield"


def test_cumulative_upkeep_grows(table):
    wall = table.put("Illusionary Wall")
    table.put("Island")
    table.go_to("main1", True, turn=5)
    assert table.zone(wall) == "battlefield"
    table.go_to("main1", turn=7)
    assert table.zone(wall) == "graveyard"


@pytest.mark.parametrize("is_killed", [False, True])
def test_an_unearthed_creature_ends_in_exile(table, is_killed):
    zombie = table.put("Dregscape Zombie", zone="graveyard")
    table.activate(zombie, mana="B")
    table.resolve()
    assert "haste" in table.keywords(zombie)
    if is_killed:
        table.cast("Shock", zombie)
    table.go_to("upkeep")
    assert (table.zone(zombie), table.state.lasting()) == ("exile", ())


def test_evoke_sacrifices(table):
    drifter = table.cast("Mulldrifter", way=OTHER_WAY, mana="UCC")
    table.resolve(0)
    assert (table.zone(drifter), len(table.cards(0, "hand"))) == ("graveyard", 2)


def test_dash_gives_haste_and_returns(table):
    zurgo = table.cast("Zurgo Bellstriker", way=OTHER_WAY, mana="RC")
    table.attack(zurgo)
    table.go_to("upkeep")
    assert (table.zone(zurgo), table.lives()[1]) == ("hand", 18)


def test_a_warped_card_comes_back_from_exile_on_a_later_turn(table):
    card = table.cast("Red Tiger Mechan", way=OTHER_WAY, mana="RC")
    table.go_to("main1", turn=5)
    table.add_mana("RCCC")
    assert table.zone(card) == "exile"
    assert (table.can_cast(card), table.can_cast(card, OTHER_WAY)) == (True, False)


@pytest.mark.parametrize(("is_countered", "zone"), [(False, "hand"), (True, "graveyard")])
def test_buyback_needs_the_spell_to_resolve(table, is_countered, zone):
    touch = table.cast("Searing Touch", True, 1, mana="RCCCC")
    if is_countered:
        table.cast("Counterspell", seat=1)
    table.resolve()
    assert table.zone(touch) == zone


def test_rebound_casts_it_once_more(table):
    shock = table.cast("Staggershock", 1)
    table.go_to("main1", shock, 1, turn=5)
    assert (table.lives()[1], table.zone(shock)) == (16, "graveyard")


def test_storm_counts_only_earlier_spells(table):
    table.cast("Ornithopter")
    table.resolve()
    table.cast("Empty the Warrens")
    table.cast("Shock", 1)
    table.resolve()
    assert table.names(0, "battlefield").count("Goblin Token") == 4


def test_cascade_passes_over_dearer_cards(table):
    bears, giant = (table.put(name, zone="library") for name in ("Grizzly Bears", "Hill Giant"))
    table.cast("Bloodbraid Elf")
    table.resolve(bears)
    assert (table.zone(bears), table.zone(giant)) == ("battlefield", "library")


def test_modular_passes_its_counters_on(table):
    worker, heir = table.cast("Arcbound Worker"), table.put("Ornithopter")
    table.resolve()
    table.cast("Shock", worker)
    table.resolve(True)
    assert table.size(heir) == (1, 3)


def test_evolve_needs_a_bigger_newcomer(table):
    raptor = table.put("Cloudfin Raptor")
    for _ in range(2):
        table.cast(creature(1, 1))
        table.resolve()
    assert table.size(raptor) == (1, 2)


@pytest.mark.parametrize(("name", "last_turn"), [("Blastoderm", 9), ("Calciderm", 9)])
def test_fading_and_vanishing_run_out(table, name, last_turn):
    card = table.cast(name)
    table.go_to("main1", turn=last_turn)
    assert table.zone(card) == "battlefield"
    table.go_to("main1", turn=last_turn + 2)
    assert table.zone(card) == "graveyard"


@pytest.mark.parametrize(("is_cast", "life"), [(True, 17), (False, 20)])
def test_madness_offers_the_discarded_card(table, is_cast, life):
    temper = table.put("Fiery Temper", zone="hand")
    table.cast("One with Nothing", mana="BR")
    table.resolve(*((True, 1) if is_cast else (False,)))
    assert (table.lives()[1], table.zone(temper)) == (life, "graveyard")


def test_flashback_can_be_granted(table):
    bolt = table.put("Lightning Bolt", zone="graveyard")
    table.cast("Snapcaster Mage")
    table.resolve()
    table.cast(bolt, 1, way=OTHER_WAY, mana="R")
    table.resolve()
    assert (table.lives()[1], table.zone(bolt)) == (17, "exile")


def test_a_class_gains_its_levels_in_order(table):
    card = table.put("Wizard Class")
    table.add_mana("UUUUU")
    assert not table.can_activate(card, 1)
    table.activate(card)
    table.resolve()
    assert (len(table.cards(0, "hand")), table.can_activate(card)) == (2, False)


def test_station_charges_by_the_tapped_creatures_power(table):
    ship = table.put("Wedgelight Rammer")
    table.put(creature(9, 9))
    table.activate(ship)
    table.resolve()
    assert (table.size(ship), "flying" in table.keywords(ship)) == ((3, 4), True)


def test_backup_lends_abilities_to_another_creature(table):
    bear = table.put(creature(2, 2))
    table.cast("Boon-Bringer Valkyrie")
    table.resolve(bear)
    assert (table.size(bear), "lifelink" in table.keywords(bear)) == ((3, 3), True)


def test_devour_multiplies(table):
    meal = table.put(creature(1, 1))
    elder = table.cast("Thunder-Thrash Elder")
    table.resolve(meal)
    assert (table.size(elder), table.zone(meal)) == ((4, 4), "graveyard")


def test_a_creature_can_exploit_itself(table):
    aven = table.cast("Vulturous Aven")
    table.resolve(aven)
    assert (table.zone(aven), len(table.cards(0, "hand"))) == ("graveyard", 2)


@pytest.mark.parametrize(("option", "size", "gained"), [(0, (3, 3), set()), (1, (2, 2), {"haste"})])
def test_riot_gives_one_or_the_other(table, option, size, gained):
    goblin = table.cast("Zhur-Taa Goblin")
    table.resolve(option)
    assert (table.size(goblin), table.keywords(goblin) - {"riot"}) == (size, gained)


def test_offspring_makes_one_small_copy(table):
    table.cast("Intrepid Rabbit", False, mana="WWWW")
    table.resolve()
    table.cast("Coruscation Mage", True, mana="RRRR")
    table.resolve()
    assert [table.size(card) for card in table.cards(0, "battlefield")[1:]] == [(2, 2), (1, 1)]


def test_mobilized_tokens_attack_and_are_sacrificed(table):
    table.attack(table.put("Shock Brigade"))
    table.go_to("upkeep")
    assert (table.lives()[1], table.names(0, "battlefield")) == (18, ["Shock Brigade"])


def test_a_mount_is_saddled_for_one_turn(table):
    mount = table.put("Gilded Ghoda")
    table.put(creature(1, 1))
    table.activate(mount)
    table.resolve()
    for turn in (5, 7):
        table.attack(mount)
        table.go_to("main1", turn=turn)
        assert table.names(0, "battlefield").count("Treasure Token") == 1


def test_casualty_copies_the_spell(table):
    table.put(creature(1, 1))
    table.cast("A Little Chat", True)
    table.resolve_one()
    assert len(table.cards(0, "stack")) == 2
