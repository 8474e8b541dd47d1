from support.table import creature
from support.ways import cast_by, in_hand, ways

BEAR = creature(2, 2, name="Bear")


def test_mana_for_costs_with_x_pays_no_other_spell(table):
    """CR 106.6."""
    table.put("Rosheen Meanderer")
    assert table.can_cast(in_hand(table, "Endless One"))
    assert not table.can_cast(in_hand(table, "Mind Stone"))


def test_a_spell_may_restrict_the_sources_of_its_mana(table):
    """CR 601.2h: only mana from creatures pays for it."""
    myr = in_hand(table, "Myr Superion")
    table.put("Forest")
    table.put("Llanowar Elves")
    assert not table.can_cast(myr)
    table.put("Llanowar Elves")
    table.cast(myr)
    table.resolve()
    assert table.zone(myr) == "battlefield"


def test_life_paid_as_an_additional_cost_reduces_a_colored_symbol(table):
    """CR 118.7c, 601.2f."""
    table.put("Defiler of Vigor")
    elves = in_hand(table, "Llanowar Elves")
    table.cast(elves)
    table.resolve()
    assert (table.zone(elves), table.lives()[0]) == ("battlefield", 18)


def test_a_cost_may_process_an_exiled_card_of_an_opponent(table):
    """CR 118.12."""
    exiled, bear = table.put(BEAR, seat=1, zone="exile"), table.put(BEAR, seat=1)
    table.cast("Wasteland Strangler")
    table.resolve(bear, True)
    assert (table.zone(exiled), table.zone(bear)) == ("graveyard", "graveyard")


def test_an_alternative_cost_may_give_an_opponent_life(table):
    """CR 118.9, 119.7."""
    table.put("Forest", tapped=True)
    bear, spell = table.put(BEAR), in_hand(table, "Invigorate")
    (name,) = ways(table, spell)
    cast_by(table, name, spell)
    table.resolve()
    assert (table.size(bear), table.lives()[1]) == ((6, 6), 23)


def test_a_compleated_planeswalker_paid_with_life_enters_with_less_loyalty(table):
    """CR 702.150a."""
    tamiyo = table.cast("Tamiyo, Compleated Sage", mana="GUCC")
    table.resolve()
    assert (table.state.counters(tamiyo, "loyalty"), table.lives()[0]) == (3, 18)


def test_expending_counts_the_mana_of_every_spell_this_turn(table):
    """CR 700.14."""
    table.put("Teapot Slinger")
    for life in (20, 18, 18):
        table.cast("Grizzly Bears")
        table.resolve()
        assert table.lives()[1] == life


def test_forecast_is_activated_once_in_its_owners_upkeep(table):
    """CR 702.57b."""
    bear, card = table.put(BEAR), in_hand(table, "Steeling Stance", "W")
    assert not table.can_activate(card)
    table.go_to("upkeep", turn=5)
    table.activate(card, mana="WW")
    table.resolve()
    assert (table.size(bear), table.zone(card), table.can_activate(card)) == ((3, 3), "hand", False)


def test_a_spell_is_copied_for_each_other_creature_it_could_target(table):
    """CR 707.10d."""
    zada, bear = table.put("Zada, Hedron Grinder"), table.put(BEAR)
    theirs = table.put(BEAR, seat=1)
    table.cast("Giant Growth", zada)
    table.resolve()
    assert [table.size(each) for each in (zada, bear, theirs)] == [(6, 6), (5, 5), (2, 2)]


def test_what_was_controlled_as_the_spell_was_cast_is_not_asked_again(table):
    """CR 601.2i: the Dragon has gone by the time the spell resolves."""
    dragon, bear = table.put("Shivan Dragon"), table.put(BEAR, seat=1)
    table.cast("Draconic Roar", bear)
    table.cast("Unsummon", dragon)
    table.resolve()
    assert table.lives()[1] == 17
