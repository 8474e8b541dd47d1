"""Copies with exceptions, melded permanents, and the rarer continuous effects."""

from apnap.engine.mechanics.measures import mana_value


def name(table, card):
    return table.state.traits(card).name


def test_a_copy_enters_with_the_counters_of_its_exception(table):
    """CR 707.9e."""
    table.put("Runeclaw Bear")
    ego = table.put("Altered Ego", zone="hand")
    table.cast(ego, 2, mana="GGGGUU")
    table.resolve(table.cards(0, "battlefield")[0])
    assert table.size(ego) == (4, 4)


def test_a_copy_keeps_the_ability_that_made_it(table):
    """CR 707.9a."""
    stage, forest = table.put("Thespian's Stage"), table.put("Forest", 1)
    table.activate(stage, forest, mana="CC")
    table.resolve()
    assert name(table, stage) == "Forest"
    assert len(table.state.traits(stage).kit.activated) == 1


def test_a_copy_of_a_back_face_has_no_mana_value_and_cannot_transform(table):
    """CR 707.8, 712.8e."""
    captive = table.put("Ulvenwald Captive")
    table.activate(captive, mana="G" * 7)
    table.resolve()
    clone = table.put("Clone", zone="hand")
    table.cast(clone, mana="UUUU")
    table.resolve(captive)
    assert name(table, clone) == "Ulvenwald Abomination"
    assert (mana_value(table.state, captive), mana_value(table.state, clone)) == (2, 0)


def test_a_choice_made_on_entering_is_copied(table):
    """CR 707.2."""
    clay = table.put("Primal Clay", zone="hand")
    table.cast(clay, mana="CCCC")
    table.resolve(2)
    table.cast("Cackling Counterpart", mana="UUU")
    table.resolve(1)
    token = table.cards(0, "battlefield")[1]
    assert (table.size(clay), table.size(token)) == ((1, 6), (2, 2))
    assert set(table.keywords(token)) == {"defender", "flying"}


def melded(table):
    land, garrison = table.put("Hanweir Battlements"), table.put("Hanweir Garrison")
    table.activate(land, index=1, mana="RRRRR")
    table.resolve()
    return land, garrison


def test_a_meld_pair_is_one_permanent_and_two_cards(table):
    """CR 712.4a, 712.8g, 712.21."""
    land, garrison = melded(table)
    assert table.names(0, "battlefield") == ["Hanweir, the Writhing Township"]
    assert mana_value(table.state, land) == 3
    table.go_to("main1", turn=5)
    table.cast("Unsummon", mana="U")
    table.resolve()
    assert table.zone(land) == table.zone(garrison) == "hand"


def test_an_effect_finds_both_cards_of_a_melded_permanent(table):
    """CR 712.21c."""
    melded(table)
    table.cast("Cloudshift", mana="W")
    table.resolve()
    assert sorted(table.names(0, "battlefield")) == ["Hanweir Battlements", "Hanweir Garrison"]


def test_craft_returns_the_back_face(table):
    """CR 702.167a."""
    blade, bear = table.put("Tithing Blade"), table.put("Runeclaw Bear", zone="graveyard")
    table.activate(blade, mana="BBBBB")
    table.resolve()
    assert (name(table, blade), table.zone(bear)) == ("Consuming Sepulcher", "exile")


def test_a_ward_that_spares_itself_still_removes_another(table):
    """CR 702.16n."""
    bear = table.put("Runeclaw Bear")
    strength = table.put("Holy Strength", on=bear)
    ward = table.put("Flickering Ward", zone="hand")
    table.cast(ward, mana="W")
    table.resolve("white")
    assert (table.zone(ward), table.zone(strength)) == ("battlefield", "graveyard")


def test_a_barred_keyword_cannot_be_granted_later(table):
    """CR 113.11."""
    table.put("Archetype of Imagination", 1)
    bear = table.put("Runeclaw Bear")
    table.cast("Jump", bear, mana="U")
    table.resolve()
    assert "flying" not in table.keywords(bear)


def test_a_granted_static_ability_grants_in_turn(table):
    """CR 613.1f, 613.8a."""
    bear = table.put("Runeclaw Bear")
    table.put("Rune of Mortality", on=table.put("Bonesplitter", on=bear))
    assert "deathtouch" in table.keywords(bear)


def test_a_change_to_a_spell_stays_with_the_permanent(table):
    """CR 400.7a."""
    bear = table.put("Runeclaw Bear", zone="hand")
    table.cast(bear, mana="GG")
    table.cast("Chaoslace", mana="R")
    table.resolve()
    assert (table.zone(bear), table.state.traits(bear).colors) == ("battlefield", 1 << 3)


def test_what_enters_is_judged_as_it_will_be(table):
    """CR 614.12."""
    table.put("Imposing Sovereign", 1)
    god = table.put("Thassa, God of the Sea", zone="hand")
    table.cast(god, mana="UUU")
    table.resolve()
    assert not table.state.is_tapped(god)


def test_activated_abilities_are_borrowed_from_graveyards(table):
    """CR 113.10."""
    ooze = table.put("Necrotic Ooze")
    table.put("Prodigal Sorcerer", 1, zone="graveyard")
    table.activate(ooze, 1)
    table.resolve()
    assert table.lives() == [20, 19]
