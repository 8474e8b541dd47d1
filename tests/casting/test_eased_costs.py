import itertools
import random

import pytest

from apnap.engine.state.terms import NOBODY
from support.table import Table, basic, creature
from support.ways import cast_by, in_hand, ways

RED = creature(1, 1, name="Imp", cost="{R}")
GREEN = creature(2, 2, name="Bear", cost="{G}")


def test_convoke_pays_coloured_symbols_only_with_creatures_of_that_colour(table):
    """CR 702.51a."""
    stoke = in_hand(table, "Stoke the Flames")
    crew = [table.put(GREEN), table.put(GREEN), table.put(GREEN), table.put(RED, sick=True)]
    assert not table.can_cast(stoke)
    table.put("Mountain")
    table.cast(stoke, 1, crew[0], crew[1])
    assert [table.state.is_tapped(card) for card in crew] == [True, True, False, True]
    table.resolve()
    assert table.lives() == [20, 16]


def test_a_creature_cannot_both_convoke_and_make_mana(table):
    """CR 702.51a, 601.2g."""
    chord = in_hand(table, "Chord of Calling")
    table.put("Llanowar Elves")
    table.put("Llanowar Elves")
    assert not table.can_cast(chord)
    table.put(GREEN)
    assert table.can_cast(chord)


def test_x_counts_the_creatures_that_could_convoke(table):
    """CR 702.51b, 107.3a."""
    chord = in_hand(table, "Chord of Calling", "GGG")
    table.put(RED)
    table.put(RED)
    table.cast(chord)
    assert (table.choice.kind, table.choice.values) == ("x", [0, 1, 2])


@pytest.mark.parametrize("seed", range(25))
def test_convoke_is_offered_exactly_when_some_payment_exists(forge_cards, seed):
    """CR 702.51a: against a search of every assignment, and no choice is then a dead end."""
    rng = random.Random(seed)
    table = Table(forge_cards, mana=rng.choice(["auto", "ask"]))
    makers = {"R": basic("Mountain"), "G": basic("Forest"), "r": RED, "g": GREEN}
    kinds = rng.choices(list(makers), k=rng.randint(3, 6))
    for kind in kinds:
        table.put(makers[kind])
    stoke = in_hand(table, "Stoke the Flames")
    exists = any("".join(four).upper().count("R") >= 2 for four in itertools.combinations(kinds, 4))
    assert table.can_cast(stoke) == exists
    if exists:
        table.cast(stoke)
        while table.choice.kind != "priority":
            table._choose_value(rng.choice(table.choice.values))
        assert table.zone(stoke) == "stack"
        assert sum(map(table.state.is_tapped, table.cards(0, "battlefield"))) == 4


def test_delve_pays_only_generic_mana(table):
    """CR 702.66a."""
    angler = in_hand(table, "Gurmag Angler")
    for _ in range(8):
        table.put(GREEN, zone="graveyard")
    assert not table.can_cast(angler)
    table.add_mana("B")
    table.cast(angler)
    assert (len(table.cards(0, "exile")), len(table.cards(0, "graveyard"))) == (6, 2)


def test_a_permanent_knows_what_its_spell_delved(table):
    """CR 607.2q."""
    for _ in range(5):
        table.put("Lightning Bolt", zone="graveyard")
    regent = table.cast(in_hand(table, "Murktide Regent", "UU"))
    table.resolve()
    assert table.size(regent) == (8, 8)


def test_improvise_taps_artifacts(table):
    """CR 702.126a."""
    thopters = [table.put("Ornithopter") for _ in range(3)]
    table.cast(in_hand(table, "Reverse Engineer", "UU"))
    assert all(map(table.state.is_tapped, thopters))


def test_waterbending_pays_only_its_own_part_of_a_total_cost(table):
    """CR 701.67a, 701.67b."""
    spirit = in_hand(table, "Benevolent River Spirit", "UU")
    bears = [table.put(GREEN) for _ in range(7)]
    table.put("Sphere of Resistance", seat=1)
    assert not table.can_cast(spirit)
    table.add_mana("C")
    table.cast(spirit)
    assert sum(map(table.state.is_tapped, bears)) == 5


def test_a_source_that_pays_its_tap_symbol_cannot_also_waterbend(table):
    """CR 701.67a, 118.10."""
    patrol = table.put("North Pole Patrol")
    table.put(GREEN, seat=1)
    table.put(GREEN)
    table.put(GREEN)
    assert not table.can_activate(patrol, 1)
    table.put("Ornithopter")
    assert table.can_activate(patrol, 1)


def test_harmonize_is_reduced_by_the_tapped_creatures_power(table):
    """CR 702.180a, 702.180b."""
    fire = table.put("Channeled Dragonfire", zone="graveyard")
    table.put(GREEN)
    giant = table.put(creature(5, 5))
    cast_by(table, "harmonize", fire, 1, mana="RR")
    table.resolve()
    assert (table.state.is_tapped(giant), table.zone(fire), table.lives()) == (
        True,
        "exile",
        [20, 18],
    )


def test_emerge_is_reduced_by_the_sacrificed_creatures_mana_value(table):
    """CR 702.119a."""
    gryff, ox = in_hand(table, "Wretched Gryff"), table.put(creature(3, 3, cost="{4}{G}"))
    table.put(GREEN)
    cast_by(table, "emerge", gryff, mana="U")
    assert (table.zone(ox), table.zone(gryff)) == ("graveyard", "stack")


def test_an_offering_reduces_coloured_mana_too_and_gives_flash(table):
    """CR 702.48a, 702.48c."""
    table.go_to("end")
    patron = in_hand(table, "Patron of the Akki", "CCCCRR")
    assert not table.can_cast(patron)
    table.put(creature(1, 1, cost="{1}{R}{G}", subtypes=("Goblin",)))
    table.cast(patron)
    assert table.state.pool_total(0) == 3


def test_each_card_exiled_for_a_march_pays_two(table):
    """CR 601.2f."""
    march, victim = in_hand(table, "March of Otherworldly Light", "W"), table.put(creature(2, 2), 1)
    lion = in_hand(table, "Savannah Lions")
    table.cast(march)
    table.resolve()
    assert (table.zone(lion), table.zone(victim)) == ("exile", "exile")


def test_a_channel_ability_costs_less_for_each_legend(table):
    """CR 602.2b, 118.7a."""
    city = in_hand(table, "Otawara, Soaring City", "UCC")
    table.put(GREEN, seat=1)
    assert not table.can_activate(city)
    table.put("Isamaru, Hound of Konda")
    assert table.can_activate(city)


def test_a_discount_that_depends_on_the_target_limits_the_targets(table):
    """CR 601.2c, 601.2f."""
    blade, gold = table.put("Dragonfire Blade"), table.put(creature(1, 1, cost="{R}{G}"))
    table.put(GREEN)
    table.activate(blade, mana="CC")
    table.resolve()
    assert table.state.host(blade) == table.state.ref(gold)


def test_power_up_is_reduced_by_the_mana_cost_in_the_turn_it_entered(table):
    """CR 118.7e, 602.5b."""
    hulk = table.cast("Hulk, Gamma Goliath")
    table.resolve()
    table.activate(hulk, mana="CCC")
    table.resolve()
    table.add_mana("RGCCCCCC")
    assert table.state.counters(hulk, "+1/+1") == 5
    assert not table.can_activate(hulk)
    table.put("Wonder Man, Hollywood Hero")
    assert table.can_activate(hulk)


def test_trinisphere_applies_after_reductions_and_before_convoke(table):
    """CR 601.2f, 702.51b."""
    table.put("Trinisphere", seat=1)
    table.put("Goblin Electromancer")
    bolt, courage = in_hand(table, "Lightning Bolt", "RR"), in_hand(table, "Gather Courage")
    assert not table.can_cast(bolt)
    assert not table.can_cast(courage)
    table.put(GREEN)
    assert table.can_cast(courage)


def test_a_coloured_reduction_spills_into_generic_mana_unless_it_says_otherwise(table):
    """CR 118.7c."""
    table.put("Lightning Bolt", zone="graveyard")
    table.cast("Lightning Bolt", 1)
    table.resolve()
    lich = in_hand(table, "Demilich", "UU")
    assert not table.can_cast(lich)
    table.add_mana("U")
    assert table.can_cast(lich)


def test_a_reduction_by_mana_value_counts_x(table):
    """CR 202.3e, 601.2f."""
    table.put("It That Heralds the End")
    table.cast(in_hand(table, "Endless One", "CCCCCC"))
    assert table.choice.values[-1] == 7


def test_targeting_can_cost_life(table):
    """CR 601.2f."""
    terror = table.put("Terror of the Peaks", seat=1)
    table.cast("Lightning Bolt", terror)
    assert table.lives() == [17, 20]


def test_a_tax_on_abilities_reaches_mana_abilities(table):
    """CR 602.2b, 605.3a."""
    elves = table.put("Llanowar Elves")
    table.put("Oppressive Rays", seat=1, on=elves)
    assert not table.can_cast(in_hand(table, GREEN))


def test_spells_can_be_granted_convoke_and_affinity(table):
    """CR 601.2, 702.41a, 702.51a."""
    table.put(GREEN)
    stone = in_hand(table, "Mind Stone")
    assert not table.can_cast(stone)
    table.put("Chief Engineer")
    table.cast(stone)
    table.resolve()
    assert table.zone(stone) == "battlefield"
    table.put("Witherbloom, the Balancer")
    assert ways(table, in_hand(table, "Divination", "U")) == {"normal": 0}


def test_declining_is_not_offered_where_the_mana_would_fall_short(table):
    """CR 601.2h."""
    table.put(GREEN)
    table.put(RED)
    table.cast(in_hand(table, "Stoke the Flames", "RRR"), 1)
    assert table.choice.kind == "convoke"
    assert NOBODY not in table.choice.values
