"""Counters, choices, loops, chance and turns, on real cards."""

import pytest

from apnap.core.errors import Unsupported
from support.table import Table, basic, creature


def test_proliferate_adds_one_of_each_kind_to_what_is_chosen(table):
    bear = table.put(creature(2, 2), counters={"+1/+1": 1, "charge": 2})
    other = table.put(creature(3, 3), 1, counters={"+1/+1": 1})
    table.cast("Steady Progress")
    table.resolve(bear, None)
    assert table.state.details(bear).counters == {"+1/+1": 2, "charge": 3}
    assert table.size(other) == (4, 4)


def test_monstrosity_happens_once(table):
    lion = table.put("Fleecemane Lion")
    for _ in range(2):
        table.activate(lion, mana="GGGGW")
        table.resolve()
    assert (table.size(lion), table.keywords(lion)) == ((4, 4), {"hexproof", "indestructible"})


def test_bolster_goes_to_the_least_toughness(table):
    weak, strong = table.put(creature(5, 1)), table.put(creature(1, 2))
    table.cast("Dromoka's Gift")
    table.resolve()
    assert (table.size(weak), table.size(strong)) == ((9, 5), (1, 2))


def test_vampire_hexmage_removes_every_counter(table):
    bear = table.put(creature(2, 2), 1, counters={"+1/+1": 2, "charge": 1})
    table.activate(table.put("Vampire Hexmage"), bear)
    table.resolve()
    assert table.state.details(bear).counters == {}


@pytest.mark.parametrize(
    ("top", "answers", "size", "zone"),
    [("Forest", (), (2, 1), "hand"), ("Fog", (True,), (3, 2), "graveyard")],
)
def test_exploring(table, top, answers, size, zone):
    card = table.put(top, 0, "library")
    scout = table.cast("Merfolk Branchwalker")
    table.resolve(*answers)
    assert (table.size(scout), table.zone(card)) == (size, zone)


def test_conniving_away_a_nonland_card_gives_a_counter(table):
    fog = table.put("Fog", 0, "hand")
    informant = table.cast("Raffine's Informant")
    table.resolve(fog)
    assert table.size(informant) == (3, 2)


def test_icy_manipulator_and_twiddle(table):
    land = table.put(basic("Forest"), 1)
    table.activate(table.put("Icy Manipulator"), land, mana="C")
    table.resolve()
    assert table.state.is_tapped(land)
    table.cast("Twiddle", land)
    table.resolve(True)
    assert not table.state.is_tapped(land)


def test_memory_lapse_counters_to_the_top_of_the_library(table):
    bear = table.cast("Grizzly Bears")
    table.cast("Memory Lapse", seat=1)
    table.resolve()
    assert table.state.top_cards(0, 1) == [bear]


def test_a_copy_can_have_a_new_target(table):
    table.cast("Lightning Bolt", 1)
    table.cast("Twincast", seat=1)
    table.resolve(0)
    assert table.lives() == [17, 17]


def test_a_spell_can_be_cast_for_free_during_a_resolution(table):
    bears, giant = table.put("Grizzly Bears", 0, "hand"), table.put("Hill Giant", 0, "hand")
    table.cast("Sram's Expertise")
    table.resolve_one()
    assert giant not in table.choice.values
    table.resolve(bears)
    assert table.zone(bears) == "battlefield"


def test_a_loop_over_players_treats_each_by_their_own_count(table):
    table.put("Mishra's Factory")
    for _ in range(2):
        table.put("Strip Mine", 1)
    table.cast("Price of Progress")
    table.resolve()
    assert table.lives() == [18, 16]


def test_a_chosen_type_is_used_by_the_next_instruction(table):
    bear, elf = table.put("Grizzly Bears", 1), table.put("Llanowar Elves", 1)
    table.cast("Extinction")
    table.resolve("Elf")
    assert (table.zone(bear), table.zone(elf)) == ("battlefield", "graveyard")


def test_a_coin_falls_both_ways(forge_cards):
    outcomes = set()
    for seed in range(12):
        table = Table(forge_cards)
        table.state.seed_random(seed)
        table.activate(table.put("Bottle of Suleiman"), mana="C")
        table.resolve()
        outcomes.add((table.lives()[0], len(table.cards(0, "battlefield"))))
    assert outcomes == {(15, 0), (20, 1)}


def test_time_walk(table):
    table.cast("Time Walk")
    table.resolve()
    for turn, player in ((4, 0), (5, 1)):
        table.go_to("upkeep", turn=turn)
        assert table.state.active_player() == player


def test_relentless_assault_adds_a_combat_and_a_main_phase(table):
    table.cast("Relentless Assault")
    table.resolve()
    for step in ("begin_combat", "main2", "begin_combat", "main2", "end"):
        table.go_to(step)
    assert table.state.turn() == 3


def test_a_variable_that_another_ability_sets_is_refused():
    script = """Name:Ledger
        ManaCost:1
        Types:Artifact
        A:AB$ StoreSVar | Cost$ T | SVar$ N | Type$ Number | Expression$ 3
        A:AB$ GainLife | Cost$ T | LifeAmount$ N
        SVar:N:Number$0"""
    with pytest.raises(Unsupported, match="may not have been set"):
        Table().definition(script)


def test_a_script_that_contradicts_its_own_text_is_mended():
    script = """Name:Topple
        ManaCost:R
        Types:Instant
        A:SP$ Destroy | ValidTgts$ Wall{}
        Oracle:Destroy the Wall, which can't be regenerated."""
    meant, mended = (Table().definition(script.format(each)) for each in (" | NoRegen$ True", ""))
    assert repr(mended.abilities) == repr(meant.abilities)
    assert (len(mended.limits), len(meant.limits)) == (1, 0)


@pytest.mark.parametrize(("theirs", "size"), [("Fog", (3, 5)), ("Shatter", (2, 4))])
def test_only_a_higher_mana_value_wins_a_clash(table, theirs, size):
    mine = table.put("Grizzly Bears", 0, "library")
    table.put(theirs, 1, "library")
    brawler = table.cast("Oaken Brawler")
    table.resolve(True, False)
    assert table.size(brawler) == size
    assert table.cards(0, "library")[0] == mine


@pytest.mark.parametrize(("is_cast", "zone"), [(True, "battlefield"), (False, "hand")])
def test_a_discovered_card_is_cast_or_kept(table, is_cast, zone):
    bears, angel = table.put("Grizzly Bears", 0, "library"), table.put("Serra Angel", 0, "library")
    table.cast("Geological Appraiser")
    table.resolve(bears if is_cast else None)
    assert (table.zone(bears), table.cards(0, "library")[0]) == (zone, angel)
