"""Cards with several faces, face-down permanents, and day and night."""

import pytest

from apnap.api.labels import describe_choice
from apnap.api.view import View
from apnap.engine.mechanics.measures import mana_value
from apnap.engine.rules import loop


def labels(table):
    return [option["label"] for option in describe_choice(table.state)["options"]]


def take(table, start, *answers):
    (index,) = [n for n, label in enumerate(labels(table)) if label.startswith(start)]
    table._choose_value(table.choice.values[index])
    table.answer(*answers)


def name(table, card):
    return table.state.traits(card).name


def test_a_transformed_permanent_is_the_same_object_with_its_fronts_mana_value(table):
    """CR 712.8e, 712.18, 712.8a."""
    delver = table.put("Delver of Secrets")
    table.put("Lightning Bolt", zone="library")
    table.go_to("upkeep", turn=5)
    table.resolve(True)
    assert (name(table, delver), table.size(delver)) == ("Insectile Aberration", (3, 2))
    assert mana_value(table.state, delver) == 1
    table.cast("Unsummon", mana="U")
    table.resolve()
    assert name(table, delver) == "Delver of Secrets"


def test_a_modal_card_is_played_as_either_face(table):
    """CR 712.11b, 712.12."""
    card = table.put("Tangled Florahedron", zone="hand")
    table.add_mana("GG")
    assert any(label.startswith("Cast Tangled Florahedron") for label in labels(table))
    take(table, "Play Tangled Vale")
    assert name(table, card) == "Tangled Vale"
    assert table.state.is_tapped(card)


def test_an_adventure_is_exiled_and_only_the_creature_can_follow(table):
    """CR 715.3b, 715.3d."""
    giant = table.put("Bonecrusher Giant", zone="hand")
    table.add_mana("RRRRR")
    take(table, "Cast Stomp", 1)
    assert mana_value(table.state, giant) == 2
    table.resolve()
    assert (table.zone(giant), table.lives()) == ("exile", [20, 18])
    assert not any("Stomp" in label for label in labels(table))
    take(table, "Cast Bonecrusher Giant")
    table.resolve()
    assert table.size(giant) == (4, 3)


def test_an_omen_is_shuffled_away(table):
    """CR 720.3d."""
    regent = table.put("Scavenger Regent", zone="hand")
    table.add_mana("BB")
    take(table, "Cast Exude Toxin")
    table.resolve()
    assert table.zone(regent) == "library"


def test_a_split_card_is_both_halves_except_on_the_stack(table):
    """CR 709.3b, 709.4b, 702.102d."""
    card = table.put("Wear // Tear", zone="hand")
    ring, anthem = table.put("Sol Ring", 1), table.put("Glorious Anthem", 1)
    assert mana_value(table.state, card) == 3
    table.add_mana("RRW")
    assert len([label for label in labels(table) if label.startswith("Cast")]) == 3
    take(table, "Cast Wear // Tear")
    table.resolve()
    assert [table.zone(each) for each in (ring, anthem, card)] == ["graveyard"] * 3


def test_aftermath_is_cast_only_from_a_graveyard(table):
    """CR 702.127a."""
    table.put("Cut // Ribbons", zone="hand")
    table.add_mana("BBB")
    assert labels(table) == ["Pass"]
    card = table.put("Cut // Ribbons", zone="graveyard")
    take(table, "Cast Ribbons", 1)
    table.resolve()
    assert (table.zone(card), table.lives()) == ("exile", [20, 19])


def test_a_room_has_only_its_unlocked_doors(table):
    """CR 709.5d, 709.5e, 709.5h."""
    room = table.put("Unholy Annex // Ritual Chamber", zone="hand")
    table.add_mana("B" * 8)
    take(table, "Cast Unholy Annex")
    table.resolve()
    assert (mana_value(table.state, room), table.names(0, "battlefield")) == (3, ["Unholy Annex"])
    take(table, "Unlock Ritual Chamber")
    table.resolve()
    assert mana_value(table.state, room) == 8
    assert "Demon Token" in table.names(0, "battlefield")


def test_a_prepared_creature_lets_one_copy_of_its_spell_be_cast(table):
    """CR 722.3c."""
    singer = table.put("Blazing Firesinger", zone="hand")
    table.cast(singer, mana="RRR")
    table.resolve()
    assert table.names(0, "exile") == ["Seething Song"]
    table.add_mana("RRR")
    take(table, "Cast Seething Song")
    table.resolve()
    assert table.state.pool_total(0) == 5
    assert table.cards(0, "exile") + table.cards(0, "graveyard") == []


def test_a_prepare_spell_goes_with_its_creature(table):
    """CR 722.3c."""
    singer = table.put("Blazing Firesinger", zone="hand")
    table.cast(singer, mana="RRR")
    table.resolve()
    table.cast("Unsummon", mana="U")
    table.resolve()
    assert table.cards(0, "exile") == []


def test_disturb_casts_the_back_face(table):
    """CR 702.146a, 712.8c, 712.13."""
    card = table.put("Lunarch Veteran", zone="graveyard")
    table.add_mana("WW")
    take(table, "Cast Luminous Phantom")
    table.resolve()
    assert "flying" in table.keywords(card)
    table.cast("Shock", card, mana="R")
    table.resolve()
    assert table.zone(card) == "exile"


def test_a_prototype_keeps_its_size_only_while_in_play(table):
    """CR 718.3b, 718.4."""
    card = table.put("Goring Warplow", zone="hand")
    table.add_mana("BB")
    take(table, "Cast Goring Warplow")
    table.resolve()
    assert (table.size(card), mana_value(table.state, card)) == ((1, 1), 2)
    table.cast("Unsummon", mana="U")
    table.resolve()
    assert table.size(card) == (5, 4)


@pytest.fixture
def morphed(table):
    angel = table.put("Exalted Angel", zone="hand")
    table.add_mana("WWW")
    take(table, "Cast Exalted Angel")
    table.resolve()
    return angel


def test_a_morph_is_a_nameless_bear_until_it_is_turned_up(table, morphed):
    """CR 702.37c, 702.37e, 708.2a, 708.8."""
    assert (table.size(morphed), name(table, morphed)) == ((2, 2), "")
    table.add_mana("WWWW")
    take(table, "Turn face-down Exalted Angel")
    assert table.size(morphed) == (4, 5)
    assert table.cards(0, "stack") == []


def test_an_opponent_cannot_tell_what_a_morph_is(table, morphed):
    """CR 708.5."""
    (shown,) = View(table.state, 1).to_dict()["players"][0]["battlefield"]["cards"]
    assert (shown["name"], shown["power"]) == ("a face-down card", 2)
    assert shown["id"] != morphed
    table.put("Battering Craghorn", zone="library")
    dealt = set()
    for seed in range(12):
        twin = table.state.clone()
        loop.resample(twin, 1, seed)
        assert twin.power(morphed) == 2
        dealt.add(twin.card(morphed).name)
    assert dealt == {"Exalted Angel", "Battering Craghorn"}


def test_a_manifested_creature_is_turned_up_for_its_mana_cost(table):
    """CR 701.40a, 701.40b."""
    bears = table.put("Runeclaw Bear", zone="library")
    table.cast("Soul Summons", mana="WW")
    table.resolve()
    assert (table.zone(bears), name(table, bears)) == ("battlefield", "")
    table.add_mana("GG")
    take(table, "Turn face-down")
    assert name(table, bears) == "Runeclaw Bear"


def test_night_falls_after_a_turn_without_spells(table):
    """CR 702.145b, 702.145d, 731.2a, 731.2b."""
    wolf = table.put("Tavern Ruffian", zone="hand")
    table.cast(wolf, mana="RRRR")
    table.resolve()
    table.go_to("upkeep", turn=4)
    assert name(table, wolf) == "Tavern Ruffian"
    table.go_to("main1", turn=5)
    assert name(table, wolf) == "Tavern Smasher"
    second = table.put("Tavern Ruffian", zone="hand")
    table.cast(second, mana="RRRR")
    table.resolve()
    assert name(table, second) == "Tavern Smasher"
    table.cast("Shock", 1, mana="R")
    table.go_to("upkeep", turn=6)
    assert name(table, wolf) == name(table, second) == "Tavern Ruffian"


def test_a_saga_returns_transformed(table):
    """CR 712.14a."""
    saga = table.put("The Shattered States Era", zone="hand")
    table.cast(saga, mana="RRRRR")
    table.go_to("main2", turn=7)
    assert name(table, saga) == "Nameless Conqueror"


def test_an_ability_transforms_its_source_only_once(table):
    """CR 701.27f."""
    card = table.put("Ulvenwald Captive")
    table.activate(card, mana="G" * 14)
    table.activate(card)
    table.resolve()
    assert name(table, card) == "Ulvenwald Abomination"


def test_a_siege_is_attacked_by_its_controller_and_returns_transformed(table):
    """CR 310.4b, 310.6, 310.8b, 310.11a, 310.11b."""
    giant, siege = table.put("Hill Giant"), table.put("Invasion of Belenon", zone="hand")
    table.cast(siege, mana="WWW")
    table.resolve()
    assert (table.state.counters(siege, "defense"), table.state.protector(siege)) == (5, 1)
    table.attack(giant, at=siege)
    table.go_to("main2")
    assert table.state.counters(siege, "defense") == 2
    table.cast("Shock", siege, mana="R")
    table.resolve(True)
    assert (table.zone(siege), name(table, siege)) == ("battlefield", "Belenon War Anthem")
