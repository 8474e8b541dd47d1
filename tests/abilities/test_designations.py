"""Speed, the monarch and other designations, dungeons, the Ring, and crewing."""

from apnap.api.view import View
from support.table import Table, creature


def player(table, seat=0):
    return View(table.state, 0).to_dict()["players"][seat]


def permanent(table, card):
    zone = player(table, table.state.controller(card))["battlefield"]
    return next(each for each in zone["cards"] if each["id"] == card)


def shock(table, target, seat=0):
    table.cast("Shock", target, seat=seat)
    table.resolve()


def test_speed_starts_at_one_and_rises_once_in_each_of_your_turns(table):
    """CR 702.178a, 702.179a, 702.179b, 702.179d, 702.179e, 704.5z."""
    assert player(table)["speed"] == 0
    sarcophagus = table.cast("Walking Sarcophagus")
    table.resolve()
    speeds = [player(table)["speed"]]
    for turn in range(4, 11):
        shock(table, 1)
        table.set_life(1, 20)
        shock(table, 1)
        speeds.append(player(table)["speed"])
        assert table.size(sarcophagus) == ((3, 3) if speeds[-1] == 4 else (2, 1))
        table.go_to("main1", turn=turn)
    assert speeds == [1, 2, 2, 3, 3, 4, 4, 4]


def test_a_max_speed_ability_works_where_it_says(table):
    """CR 702.178b."""
    surveyor = table.put("Goblin Surveyor", zone="graveyard")
    table.add_mana("RRR")
    assert not table.can_activate(surveyor)
    table.state.set_notes(0, table.state.notes(0).with_number("speed", 4))
    table.edited()
    table.activate(surveyor)
    table.resolve()
    assert len(table.cards(0, "hand")) == 1


def test_the_blessing_comes_in_the_middle_of_a_resolution(table):
    """CR 702.131b, 702.131c: the tenth permanent is the token that is then copied."""
    table.put("Ocelot Pride")
    for _ in range(8):
        table.put("Plains")
    table.cast("Sacred Nectar")
    table.resolve()
    table.go_to("end")
    table.resolve()
    assert player(table)["designations"] == ["city's blessing"]
    assert table.names(0, "battlefield").count("Cat Token") == 2


def test_a_spell_ascends_before_it_does_the_rest(table):
    """CR 702.131a."""
    for _ in range(10):
        table.put("Ornithopter")
    table.cast("Secrets of the Golden City")
    table.resolve()
    assert len(table.cards(0, "hand")) == 3


def test_an_enduring_story_outlasts_what_earned_it(table):
    ori, relic = table.put("Ori, Keeper of Songs"), table.put("Ornithopter")
    assert "vigilance" not in table.keywords(ori)
    table.cast("Sol Ring")
    table.resolve()
    shock(table, relic)
    assert "vigilance" in table.keywords(ori)


def test_a_case_is_solved_at_the_end_step(table):
    """CR 702.169c, 719.3a, 719.3b, 719.3c."""
    case = table.put("Case of the Ransacked Lab")
    for _ in range(4):
        shock(table, 1)
    assert table.cards(0, "hand") == []
    table.go_to("end")
    table.resolve()
    shock(table, 1)
    assert (permanent(table, case)["designations"], len(table.cards(0, "hand"))) == (["solved"], 1)


def test_an_infinity_ability_works_once_harnessed(table):
    """CR 701.64a, 701.64b, 702.186b."""
    stone, bear = table.put("The Soul Stone"), table.put(creature(2, 2), zone="graveyard")
    table.put(creature(1, 1))
    table.go_to("main1", turn=5)
    assert table.zone(bear) == "graveyard"
    table.activate(stone, mana="BBBBBBB")
    table.resolve()
    table.go_to("main1", turn=7)
    assert table.zone(bear) == "battlefield"


def test_a_suspect_has_menace_until_it_is_cleared(table):
    """CR 701.60a, 701.60c."""
    offender = table.put("Repeat Offender")
    table.activate(offender, mana="BBB")
    table.resolve()
    assert "menace" in table.keywords(offender)
    table.cast("Airtight Alibi")
    table.resolve()
    table.activate(offender, mana="BBB")
    table.resolve()
    assert "menace" not in table.keywords(offender)


def test_a_pair_lasts_while_both_are_yours(table):
    """CR 702.95a, 702.95b, 702.95e."""
    pilgrim = table.put("Nearheath Pilgrim")
    bear = table.cast(creature(2, 2))
    table.resolve(bear)
    assert all("lifelink" in table.keywords(card) for card in (pilgrim, bear))
    table.cast("Ray of Command", bear, seat=1)
    table.resolve()
    table.go_to("main1")
    assert table.state.controller(bear) == 0
    assert not any("lifelink" in table.keywords(card) for card in (pilgrim, bear))


def test_a_pilot_crews_with_more_power_than_it_has(table):
    """CR 702.122a."""
    ship = table.put("Skysovereign, Consul Flagship")
    table.put("Dynamite Diver")
    table.activate(ship)
    table.resolve()
    assert table.size(ship) == (6, 5)


def test_saddling_triggers_the_rider_and_lasts_the_turn(table):
    """CR 702.171a, 702.171b, 702.171c."""
    mount = table.put("Trained Arynx")
    table.put("Canyon Vaulter")
    table.activate(mount)
    table.resolve()
    assert ("flying" in table.keywords(mount), permanent(table, mount)["designations"]) == (
        True,
        ["saddled"],
    )
    table.go_to("main1")
    assert permanent(table, mount)["designations"] == []


def test_a_creature_can_station_with_its_toughness(table):
    """CR 702.184a, 702.184c."""
    table.put("Tapestry Warden", tapped=True)
    table.put(creature(1, 5))
    craft = table.put("Wurmwall Sweeper")
    table.activate(craft)
    table.resolve()
    assert table.state.counters(craft, "charge") == 5


def test_the_monarch_draws_until_combat_damage_takes_the_crown(table):
    """CR 725.1, 725.2, 725.3."""
    table.cast("Palace Sentinels")
    table.resolve()
    bird = table.put(creature(1, 1, "flying"), seat=1)
    table.go_to("main1")
    assert len(table.cards(0, "hand")) == 1
    table.attack(bird)
    table.go_to("main2")
    assert [player(table, seat)["designations"] for seat in (0, 1)] == [[], ["monarch"]]
    table.go_to("upkeep")
    assert [len(table.cards(seat, "hand")) for seat in (0, 1)] == [1, 2]


def test_the_crown_passes_on_when_the_monarch_leaves(forge_cards):
    """CR 725.4."""
    table = Table(forge_cards, players=3)
    table.cast("Palace Sentinels")
    table.resolve()
    table.set_life(0, 2)
    shock(table, 0)
    assert [player(table, seat)["designations"] for seat in range(3)] == [[], ["monarch"], []]


def test_the_initiative_leads_through_undercity(table):
    """CR 309.4c, 701.49b, 701.49d, 726.1, 726.2."""
    table.put("Plains", zone="library")
    adventurer = table.cast("White Plume Adventurer")
    table.resolve(table.cards(0, "library")[-1])
    assert player(table)["dungeon"] == {"name": "Undercity", "room": "Secret Entrance"}
    table.go_to("main1", "Forge", turn=5)
    assert table.size(adventurer) == (5, 5)


def test_a_dungeon_is_completed_after_its_last_room(table):
    """CR 309.2a, 309.6, 309.7, 701.49a, 704.5t."""
    gargoyle = table.put("Cloister Gargoyle")
    for answers in (["Tomb of Annihilation"], ["Veils of Fear"], [None], []):
        assert "flying" not in table.keywords(gargoyle)
        table.cast("Veteran Dungeoneer")
        table.resolve(*answers)
    assert (player(table)["dungeon"], table.lives()) == (None, [15, 15])
    assert "The Atropal" in table.names(0, "battlefield")
    assert "flying" in table.keywords(gargoyle)


def test_the_ring_makes_its_bearer_legendary_and_hard_to_block(table):
    """CR 701.54a, 701.54c."""
    bearer = table.put(creature(1, 1))
    table.put(creature(2, 2), seat=1)
    for _ in range(2):
        table.cast("Claim the Precious", table.put(creature(0, 1), seat=1))
        table.resolve()
    assert "legendary" in permanent(table, bearer)["types"]
    table.attack(bearer)
    table.resolve()
    table.resolve_one()
    assert (table.choice.kind, table.names(0, "graveyard")[-1]) == ("priority", "Filler")


def test_rad_counters_mill_and_hurt(table):
    """CR 728.1."""
    table.put(creature(1, 1), seat=1, zone="library")
    table.put("Plains", seat=1, zone="library")
    table.cast("The Wise Mothman")
    table.resolve()
    table.go_to("main1")
    table.resolve(None)
    assert (table.lives(), table.state.counters(1, "rad")) == ([20, 19], 0)


def test_an_emblem_has_an_ability_to_activate(table):
    """CR 114.4."""
    walker = table.put("Ob Nixilis of the Black Oath", counters={"loyalty": 8})
    table.put(creature(3, 3))
    table.activate(walker, index=2)
    table.resolve()
    (emblem,) = table.cards(0, "command")
    table.activate(emblem, mana="BB")
    table.resolve()
    assert (table.lives(), len(table.cards(0, "hand"))) == ([23, 20], 3)
