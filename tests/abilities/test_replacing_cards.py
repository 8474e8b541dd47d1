import pytest

from support.table import creature


@pytest.mark.parametrize("has_island", [False, True])
def test_a_land_enters_tapped_unless_its_condition_holds(table, has_island):
    table.put("Island" if has_island else "Forest")
    assert table.state.is_tapped(table.play_land("Glacial Fortress")) != has_island


@pytest.mark.parametrize(("pays", "life"), [(True, 18), (False, 20)])
def test_a_shock_land_asks_as_it_enters(table, pays, life):
    land = table.play_land("Blood Crypt", pays)
    assert (table.state.is_tapped(land), table.lives()[0]) == (not pays, life)


def test_black_vise_remembers_the_chosen_opponent(table):
    for _ in range(6):
        table.put("Forest", seat=1, zone="hand")
    table.cast("Black Vise")
    table.resolve()
    table.go_to("draw")
    assert table.lives() == [20, 18]


def test_a_copy_enters_with_the_originals_counters_and_its_own_exception(table):
    original = table.put("Triskelion", seat=1)
    copy = table.cast("Copy Artifact")
    table.resolve(original)
    assert (table.state.traits(copy).name, table.size(copy)) == ("Triskelion", (4, 4))
    table.put("Opalescence")  # which finds it only if it is an enchantment too
    assert table.size(copy) == (9, 9)


def test_a_clone_that_copies_nothing_dies(table):
    table.put(creature(2, 2))
    clone = table.cast("Clone")
    table.resolve(None)
    assert table.zone(clone) == "graveyard"


def test_counters_it_enters_with_can_be_replaced_in_turn(table):
    table.put("Hardened Scales")
    ballista = table.cast("Walking Ballista", 2, mana="CCCC")
    table.resolve()
    assert table.size(ballista) == (3, 3)


def test_a_creature_that_is_exiled_instead_does_not_die(table):
    table.put("Rest in Peace")
    traveler = table.put("Doomed Traveler")
    bolt = table.cast("Lightning Bolt", traveler)
    table.resolve()
    assert (table.zone(traveler), table.zone(bolt)) == ("exile", "exile")
    assert table.names(0, "battlefield") == ["Rest in Peace"]


def test_a_regeneration_shield_is_used_once(table):
    wisp = table.put("Will-o'-the-Wisp")
    table.activate(wisp, mana="B")
    table.resolve()
    for zone in ("battlefield", "graveyard"):
        table.cast("Shock", wisp)
        table.resolve()
        assert table.zone(wisp) == zone


@pytest.mark.parametrize(
    ("spell", "answers", "mana", "zone"),
    [("Wrath of God", (), None, "graveyard"), ("Disintegrate", (1, 2), "RC", "exile")],
)
def test_some_spells_forbid_regeneration(table, spell, answers, mana, zone):
    wisp = table.put("Will-o'-the-Wisp")
    table.activate(wisp, mana="B")
    table.resolve()
    table.cast(spell, *((answers[0], wisp) if answers else ()), mana=mana)
    table.resolve()
    assert table.zone(wisp) == zone


def test_a_prevention_shield_counts_down(table):
    table.cast("Mending Hands", 0)
    table.resolve()
    for life in (20, 18):
        table.cast("Lightning Bolt", 0)
        table.resolve()
        assert table.lives()[0] == life


def test_maze_of_ith_prevents_combat_damage_both_ways(table):
    attacker, blocker = table.put(creature(2, 2)), table.put(creature(2, 2), seat=1)
    maze = table.put("Maze of Ith", seat=1)
    table.attack(attacker)
    table.block({blocker: attacker})
    table.activate(maze, seat=1)
    table.go_to("main2")
    assert (table.zone(attacker), table.zone(blocker)) == ("battlefield", "battlefield")


def test_fog_lets_other_damage_through(table):
    attacker = table.put(creature(2, 2))
    table.cast("Fog")
    table.cast("Shock", 1)
    table.attack(attacker)
    table.go_to("main2")
    assert table.lives() == [20, 18]


@pytest.mark.parametrize(("first", "life"), [(0, 15), (1, 16)])
def test_the_affected_player_orders_doubling_and_prevention(table, first, life):
    table.put("Furnace of Rath")
    table.put("Urza's Armor", seat=1)
    table.cast("Lightning Bolt", 1)
    table.resolve_one()
    assert (table.choice.kind, table.choice.player) == ("replacement", 1)
    table.answer(first)
    assert table.lives()[1] == life


def test_damage_is_redirected(table):
    wall = table.put(creature(0, 5))
    table.put("Pariah", on=wall)
    table.cast("Lightning Bolt", 0)
    table.resolve()
    assert (table.lives()[0], table.state.damage(wall)) == (20, 3)


def test_a_spell_that_cannot_be_countered_resolves(table):
    tyrant = table.cast("Carnage Tyrant")
    table.cast("Counterspell", seat=1)
    table.resolve()
    assert table.zone(tyrant) == "battlefield"


def test_a_replaced_draw_is_not_replaced_again(table):
    table.put("Thought Reflection")
    table.cast("Divination")
    table.resolve()
    assert len(table.cards(0, "hand")) == 4


def test_tokens_are_doubled(table):
    table.put("Parallel Lives")
    table.cast("Raise the Alarm")
    table.resolve()
    assert table.names(0, "battlefield").count("Soldier Token") == 4


def test_a_circle_of_protection_stops_the_chosen_source_once(table):
    circle = table.put("Circle of Protection: Red")
    table.cast("Shock", 0, seat=1)
    bolt = table.cast("Lightning Bolt", 0, seat=1)
    table.activate(circle, mana="C")
    table.resolve(bolt)
    assert (table.lives()[0], table.state.lasting()) == (18, ())
