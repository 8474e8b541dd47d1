import pytest

from apnap.engine.rules.mana_pool import unrestricted
from apnap.engine.state.mana_cost import parse_mana
from support.table import Table, creature
from support.ways import in_hand

BEAR = creature(2, 2, name="Bear", subtypes=("Bear",))


def pool(table):
    return unrestricted(table.state, 0)


def test_firebending_mana_lasts_until_the_end_of_combat(table):
    """CR 702.189a."""
    table.attack(table.put("Fire Sages"))
    table.resolve()
    table.go_to("end_combat")
    assert pool(table) == parse_mana("R")
    assert table.can_cast(in_hand(table, "Lightning Bolt"))
    table.go_to("main2")
    assert pool(table) == 0


def test_plain_mana_is_spent_before_mana_that_is_kept(table):
    """CR 106.4."""
    table.put("Birgi, God of Storytelling")
    table.cast("Lightning Bolt", 1)
    table.resolve()
    table.cast("Lightning Bolt", 1)
    table.resolve()
    table.go_to("end")
    assert pool(table) == parse_mana("RR")
    table.go_to("upkeep")
    assert pool(table) == 0


@pytest.mark.parametrize(
    ("card", "left"), [("Omnath, Locus of Mana", "G"), ("Ozai, the Phoenix King", "RR")]
)
def test_unspent_mana_can_be_kept_or_changed(table, card, left):
    """CR 106.4, 500.5."""
    table.put(card)
    table.add_mana("GU")
    table.go_to("end")
    assert pool(table) == parse_mana(left)


def test_mana_of_any_colour_is_not_colourless(table):
    """CR 609.4b, 107.4c."""
    table.put("Mycosynth Lattice")
    table.add_mana("GGGG")
    assert table.can_cast(in_hand(table, "Lightning Bolt"))
    assert not table.can_cast(in_hand(table, "Thought-Knot Seer"))


def test_a_cavern_makes_the_spell_that_it_pays_for_uncounterable(table):
    """CR 106.6."""
    table.play_land("Cavern of Souls", "Bear")
    table.put("Forest")
    table.put("Forest")
    bear = table.cast(in_hand(table, BEAR))
    table.cast("Counterspell", seat=1)
    table.resolve()
    assert table.zone(bear) == "battlefield"


def test_haste_from_mana_goes_on_to_the_permanent(table):
    """CR 106.6, 400.7a."""
    table.put("Hall of the Bandit Lord")
    table.put("Forest")
    bear = table.cast(in_hand(table, BEAR))
    table.resolve()
    assert "haste" in table.keywords(bear)


def test_mana_can_trigger_when_it_is_spent(table):
    """CR 106.6, 603.7a."""
    table.put("Pyromancer's Goggles")
    table.cast(in_hand(table, "Lightning Bolt"), 1)
    table.resolve(None)
    assert table.lives() == [20, 14]


def test_a_player_who_is_asked_may_keep_mana_with_a_rider(forge_cards):
    """CR 601.2h."""
    table = Table(forge_cards, mana="manual")
    table.activate_mana(table.put("Pyromancer's Goggles"))
    table.cast("Lightning Bolt", 1, 0)
    table.resolve()
    assert (table.lives(), table.state.pool_total(0)) == ([20, 17], 1)


def test_the_solver_foresees_replaced_mana(table):
    """CR 106.12b."""
    for land in ("Urza's Mine", "Urza's Tower", "Urza's Power Plant"):
        table.put(land)
    karn, wurm = (
        in_hand(table, creature(7, 7, cost="{7}")),
        in_hand(table, creature(9, 9, cost="{14}")),
    )
    assert (table.can_cast(karn), table.can_cast(wurm)) == (True, False)
    sphere = table.put("Damping Sphere", seat=1)
    assert not table.can_cast(karn)
    table.state.cease(sphere)
    table.put("Mana Reflection")
    table.cast(wurm)
    assert table.zone(wurm) == "stack"


def test_mana_in_any_combination_is_one_mana_ability(table):
    """CR 605.1a."""
    table.put("Vivi Ornitier", counters={"+1/+1": 2})
    assert table.can_cast(in_hand(table, "Goblin Electromancer"))
    assert not table.can_cast(in_hand(table, "Divination"))


def test_an_ability_used_as_an_instant_does_not_pay_for_a_spell(table):
    """CR 602.5e."""
    diamond = table.put("Lion's Eye Diamond")
    assert not table.can_cast(in_hand(table, "Lightning Bolt"))
    table.activate_mana(diamond, "RRR")
    assert (pool(table), table.cards(0, "hand")) == (parse_mana("RRR"), [])


def test_mana_for_equipping_pays_for_nothing_else(table):
    """CR 106.6."""
    table.put("Freya Crescent")
    assert table.can_activate(table.put("Bonesplitter"))
    assert not table.can_activate(table.put("Shivan Dragon"))


@pytest.mark.parametrize(("mana", "tokens"), [("WWCCCC", 2), ("WRCCCC", 0)])
def test_the_colours_spent_are_known_to_the_permanent(table, mana, tokens):
    """CR 601.2h, 400.7d."""
    table.cast("Catharsis", mana=mana)
    table.resolve()
    assert len(table.cards(0, "battlefield")) == 1 + tokens


@pytest.mark.parametrize(("mana", "lives"), [("RRRR", 1), ("", 0)])
def test_a_trigger_can_ask_how_much_mana_was_spent(table, mana, lives):
    """CR 601.2h."""
    sahagin = table.put("Sahagin")
    table.cast(creature(0, 0, types=("sorcery",), cost=f"{{{len(mana)}}}"))
    table.resolve()
    assert table.state.counters(sahagin, "+1/+1") == lives


@pytest.mark.parametrize(("luck", "can_cast"), [(0, False), (1, True)])
def test_the_mana_of_an_ability_can_depend_on_a_condition(table, luck, can_cast):
    """CR 605.1a."""
    table.put("Gemstone Caverns", counters={"luck": luck})
    assert table.can_cast(in_hand(table, "Lightning Bolt")) == can_cast


def test_the_colour_chosen_for_mana_decides_how_much_there_is(table):
    """CR 605.1a, 700.5."""
    table.put("Nykthos, Shrine to Nyx")
    table.put(creature(1, 1, cost="{G}{G}{G}{G}"))
    table.add_mana("CC")
    assert table.can_cast(in_hand(table, creature(4, 4, cost="{3}{G}")))
    assert not table.can_cast(in_hand(table, "Lightning Bolt"))


def test_the_rest_of_a_mana_ability_knows_the_colour(table):
    """CR 605.3b."""
    maw = table.put("Foraging Wickermaw")
    table.cast(in_hand(table, "Lightning Bolt", "C"), 1)
    assert table.state.traits(maw).colors == table.definition("Lightning Bolt").traits.colors


def test_mana_in_any_combination_of_colours_is_chosen_one_at_a_time(table):
    """CR 106.3."""
    table.activate_mana(table.put("Selvala, Heart of the Wilds"), "U", "R", mana="G")
    assert pool(table) == parse_mana("UR")


def test_life_can_stand_in_for_black_mana(table):
    """CR 118.3."""
    table.put("K'rrik, Son of Yawgmoth")
    table.cast(in_hand(table, "Sign in Blood", "B"), 1)
    assert table.lives() == [18, 20]


def test_a_trigger_can_see_a_mana_ability(table):
    """CR 605.3a, 603.2."""
    table.put("Elrond, Moon-Reader")
    table.put("Llanowar Elves")
    table.cast(in_hand(table, creature(1, 1, cost="{G}")))
    table.resolve()
    assert len(table.cards(0, "hand")) == 1
