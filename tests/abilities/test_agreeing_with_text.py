import pytest

from apnap.core.errors import Unsupported
from apnap.engine.state import choice
from apnap.engine.state.abilities import Triggered
from support.table import creature


def subtypes(table, card):
    return set(table.state.traits(card).subtypes)


@pytest.mark.parametrize(
    ("name", "piece"),
    [
        ("Saproling Infestation", "any player"),
        ("The Prismatic Piper", "a choice"),
    ],
)
def test_a_script_that_disagrees_with_its_text_is_refused(forge_cards, name, piece):
    with pytest.raises(Unsupported, match=f"disagrees with its text: {piece}"):
        forge_cards.definition(name)


@pytest.mark.parametrize(
    "name",
    [
        "Blitz Hellion",
        "Scrapheap",
        "Kate Stewart",
        "Sigil of Myrkul",
        "Dwarven Armorer",
        "Mole Module",
        "Blaze Commando",
        "Chandra's Spitfire",
        "Tel-Jilad Wolf",
        "Rage Forger",
        "Phyrexian Totem",
        "Nullstone Gargoyle",
        "Rescue Retriever",
        "Kenku Artificer",
        "Mindwhip Sliver",
        "Resplendent Marshal",
    ],
)
def test_one_that_can_be_corrected_follows_its_text(forge_cards, name):
    assert any("script disagrees" in limit for limit in forge_cards.definition(name).limits)


@pytest.mark.parametrize("name", ["Arcbound Ravager", "Pelt Collector", "Cryoshatter", "Get Lost"])
def test_one_that_agrees_in_other_words_is_not(forge_cards, name):
    assert forge_cards.definition(name).abilities


def test_new_creature_types_replace_the_old(table):
    knight = table.put("Dragonsoul Knight")
    table.activate(knight, mana="WUBRG")
    table.resolve()
    assert subtypes(table, knight) == {"Dragon"}


def test_a_new_colour_replaces_the_old(table):
    druid = table.put("Quirion Druid")
    land = table.put(creature(1, 1, cost="{R}", types=("land", "creature")))
    table.activate(druid, mana="G")
    table.resolve()
    assert table.state.traits(land).colors == table.state.traits(druid).colors


def test_as_long_as_you_control_it_ends_when_it_is_taken(table):
    bear = table.put(creature(2, 2), seat=1)
    mage = table.cast("Tidebinder Mage")
    table.resolve()
    table.put("Control Magic", seat=1, on=mage)
    assert table.state.is_tapped(bear)
    table.go_to("upkeep")
    assert not table.state.is_tapped(bear)


def test_a_restriction_follows_the_card_that_was_returned(table):
    runner = table.put(creature(2, 2, "haste"), zone="graveyard")
    table.cast("Extraction Specialist")
    table.resolve()
    assert table.zone(runner) == "battlefield"
    with pytest.raises(AssertionError):
        table.attack(runner)


def test_an_exerted_permanent_misses_one_untap_step(table):
    steward = table.put("Steward of Solidarity")
    table.activate(steward)
    table.go_to("upkeep", turn=5)
    assert table.state.is_tapped(steward)
    table.go_to("upkeep", turn=7)
    assert not table.state.is_tapped(steward)


def test_an_exerted_permanent_untaps_for_another_player(table):
    steward = table.put("Steward of Solidarity", seat=1)
    table.cast("Act of Treason")
    table.resolve()
    table.activate(steward)
    table.go_to("upkeep")
    assert not table.state.is_tapped(steward)


@pytest.mark.parametrize(("first", "answers", "life"), [(0, (True, 1), 17), (1, (), 20)])
def test_madness_triggers_only_if_it_exiled_the_card(table, first, answers, life):
    table.put("Rest in Peace")
    temper = table.put("Fiery Temper", zone="hand")
    table.cast("One with Nothing", mana="BR")
    table.resolve(first, *answers)
    assert (table.lives()[1], table.zone(temper)) == (life, "exile")


def test_one_list_is_kept_although_the_other_is_cleared(table):
    artisan = table.put("Arcane Artisan")
    bear = table.put(creature(2, 2), zone="hand")
    table.activate(artisan, 0, mana="UUU")
    table.resolve(bear)
    table.cast("Unsummon", artisan)
    table.resolve()
    assert table.names(0, "battlefield") == ["Critter"]
    table.go_to("upkeep")
    assert table.names(0, "battlefield") == []


def test_a_copying_ability_targets_the_stack(table):
    bear = table.put(creature(2, 2))
    table.put("Dual Casting", on=bear)
    table.cast("Lightning Bolt", 1)
    table.activate(bear, mana="R")
    table.resolve(None)
    assert table.lives() == [20, 14]


def test_a_modal_trigger_shows_its_modes(forge_cards):
    (trigger,) = forge_cards.definition("Abiding Grace").abilities
    assert isinstance(trigger, Triggered)
    assert trigger.text.count("•") == len(trigger.modal.modes)
    assert "ABILITY" not in trigger.text


def test_a_trigger_on_the_abilities_of_permanents_sees_one_that_was_sacrificed(table):
    """CR 109.2, 608.2h."""
    table.put("Kurkesh, Onakke Ancient")
    table.activate(table.put("Mind Stone"), mana="C")
    assert len(table.cards(0, "stack")) == 2
    table.resolve()
    table.activate(table.put("Indatha Crystal", zone="hand"), mana="CC")
    assert len(table.cards(0, "stack")) == 1


def test_another_card_is_not_the_one_that_died(table):
    table.put("Illicit Masquerade")
    bear = table.put(creature(2, 2), counters={"impostor": 1})
    elk, ox = (table.put(creature(3, 3, name=name), zone="graveyard") for name in ("Elk", "Ox"))
    table.cast("Lightning Bolt", bear)
    table.resolve_one()
    assert {value for value in table.choice.values if value >= 0} == {elk, ox}


def test_one_or_more_cards_are_followed_to_where_they_went(table):
    table.put("Hedge Shredder")
    table.cast("Mental Note")
    table.resolve()
    assert table.names(0, "battlefield").count("Filler") == 2


def test_each_shield_keeps_the_source_that_was_chosen_for_it(table):
    circle = table.put("Circle of Protection: Red")
    first, second = table.put("Prodigal Pyromancer", 1), table.put("Vulshok Sorcerer", 1)
    for source in (first, second):
        table.activate(circle, mana="W")
        table.resolve(source)
    for source in (first, second):
        table.activate(source, 0, seat=1)
        table.resolve()
    assert table.lives() == [20, 20]


@pytest.mark.parametrize(("card", "is_offered"), [("Ornithopter", True), ("Great Furnace", False)])
def test_leave_to_cast_a_card_is_no_leave_to_play_a_land(table, card, is_offered):
    general = table.put("Heiko Yamazaki, the General")
    artifact = table.put(card, zone="graveyard")
    table.attack(general)
    table.go_to("main2")
    plays = {choice.action(verb, artifact, 0) for verb in (choice.PLAY, choice.CAST_SPELL)}
    assert bool(plays & set(table.choice.values)) == is_offered


@pytest.mark.parametrize("has_merfolk", [True, False])
def test_a_card_can_give_itself_flash_in_hand(table, has_merfolk):
    table.put("Coral Merfolk" if has_merfolk else creature(2, 1))
    tide = table.put("Crashing Tide", zone="hand")
    table.go_to("begin_combat")
    table.add_mana("UUU")
    assert table.can_cast(tide) == has_merfolk


def test_a_granted_keyword_applies_on_entering(table):
    """CR 614.12."""
    table.put("Tesak, Judith's Hellhound")
    dog = table.cast(creature(1, 1, subtypes=("Dog",)))
    table.resolve(True)
    assert table.size(dog) == (2, 2)


@pytest.mark.parametrize(("is_damaged", "drawn"), [(True, 0), (False, 2)])
def test_a_destroyed_creature_is_judged_as_it_last_was(table, is_damaged, drawn):
    giant = table.put(creature(5, 5), seat=1)
    if is_damaged:
        table.cast("Lightning Bolt", giant)
        table.resolve()
    table.cast("Faller's Faithful")
    table.resolve(giant)
    assert len(table.cards(1, "hand")) == drawn


def test_a_keyword_that_only_the_script_has_is_kept_and_the_doubt_is_told(table):
    officer = table.put("Skystrike Officer")
    assert "flying" in table.keywords(officer)
    assert "text omits it" in table.state.card(officer).limits[0]
