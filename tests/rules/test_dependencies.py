"""Dependencies within a layer (CR 613.8), granted static abilities, and looking ahead (614.12)."""

from itertools import permutations

import pytest

from apnap.engine.mechanics.changes import Boost, ChangeTypes, Gain, Lose, SetColors
from apnap.engine.mechanics.filters import IS_CREATURE, Has, HasKeyword, IsColor, IsType
from apnap.engine.mechanics.measures import POWER
from apnap.engine.mechanics.selectors import SOURCE, Every
from apnap.engine.state.card import Card
from apnap.engine.state.mana_cost import format_mana
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import COLOR_NAMES, TYPE_NAMES, names_in
from apnap.engine.state.words import ONE, Number
from support.table import Table, basic, creature


def rule(wanted, *changes):
    """An enchantment that changes every permanent that matches."""
    return Card("Law", "{0}", ("enchantment",), abilities=(Continuous(Every(wanted), changes),))


def in_any_order(cards):
    return list(permutations(cards))


def table_with(*cards, pool=None):
    table = Table(pool)
    for card in cards:
        table.put(card)
    return table


def mana_of(table, land):
    return sorted(format_mana(each.fixed[0]) for each in table.state.traits(land).kit.mana)


@pytest.mark.parametrize("order", in_any_order(["Blood Moon", "Urborg, Tomb of Yawgmoth"]))
def test_an_effect_waits_for_one_that_ends_its_existence(forge_cards, order):
    table = table_with(*order, pool=forge_cards)
    assert mana_of(table, table.put(basic("Forest"))) == ["{G}"]


@pytest.mark.parametrize("order", in_any_order(["Humility", "Lord of Atlantis"]))
def test_a_lord_without_abilities_gives_nothing_in_any_layer(forge_cards, order):
    table = table_with(*order, pool=forge_cards)
    merfolk = table.put(creature(2, 2, subtypes=("Merfolk",)))
    assert (table.size(merfolk), table.keywords(merfolk)) == ((1, 1), set())


@pytest.mark.parametrize(
    ("order", "size"),
    [(("Humility", "Opalescence"), (4, 4)), (("Opalescence", "Humility"), (1, 1))],
)
def test_an_effect_that_has_begun_outlives_its_ability(forge_cards, order, size):
    table = Table(forge_cards)
    cards = {name: table.put(name) for name in order}
    assert table.size(cards["Humility"]) == size


TYPE_CHAIN = [
    rule(IsType(("land",)), ChangeTypes(("artifact",))),
    rule(IsType(("artifact",)), ChangeTypes(("snow",))),
    rule(IsType(("snow",)), ChangeTypes(("legendary",))),
]


@pytest.mark.parametrize("order", in_any_order(TYPE_CHAIN))
def test_type_changes_feed_each_other_whatever_their_timestamps(order):
    table = table_with(*order, Card("Relic", "{0}", ("artifact",)))
    types = table.state.traits(table.put(basic("Forest"))).types
    assert names_in(types, TYPE_NAMES) == ["basic", "legendary", "snow", "artifact", "land"]


def test_an_effect_does_not_wait_for_one_that_would_change_nothing_yet():
    table = table_with(*reversed(TYPE_CHAIN))
    types = table.state.traits(table.put(basic("Forest"))).types
    assert names_in(types, TYPE_NAMES) == ["basic", "snow", "artifact", "land"]


def repaint(old, new):
    return rule(IsColor((old,)), SetColors((new,)))


def test_a_loop_goes_by_timestamp_and_what_waits_for_it_goes_after():
    follower = rule(IsColor(("green",)), SetColors(("white",), as_well=True))
    table = table_with(follower, repaint("green", "red"), repaint("red", "green"))
    cards = [table.put(creature(1, 1, cost=cost)) for cost in ("{G}", "{R}")]
    colors = [names_in(table.state.traits(card).colors, COLOR_NAMES) for card in cards]
    assert colors == [["white", "green"]] * 2


@pytest.mark.parametrize(
    "order",
    in_any_order(
        [rule(HasKeyword("flying"), Gain(("vigilance",))), rule(IS_CREATURE, Gain(("flying",)))]
    ),
)
def test_an_effect_that_reads_a_keyword_waits_for_one_that_grants_it(order):
    table = table_with(*order)
    assert table.keywords(table.put(creature(1, 1))) == {"flying", "vigilance"}


def test_an_effect_that_reads_power_waits_for_one_that_changes_it():
    for_the_big = rule(Has(POWER, ">=", Number(3)), Boost(toughness=Number(5)))
    table = table_with(for_the_big, rule(IS_CREATURE, Boost(ONE)))
    assert table.size(table.put(creature(2, 2))) == (3, 7)


def test_independent_effects_go_by_timestamp():
    wings, clipping = rule(IS_CREATURE, Gain(("flying",))), rule(IS_CREATURE, Lose(("flying",)))
    for order, keywords in (((wings, clipping), set()), ((clipping, wings), {"flying"})):
        table = table_with(*order)
        assert table.keywords(table.put(creature(1, 1))) == keywords


def test_a_granted_static_ability_can_grant_too_and_counts_each_time():
    gift = rule(IS_CREATURE, Gain(abilities=(Continuous(SOURCE, (Gain(("haste",)), Boost(ONE))),)))
    table = table_with(gift, gift)
    bear = table.put(creature(2, 2))
    assert (table.size(bear), table.keywords(bear)) == ((4, 2), {"haste"})


def test_a_permanent_enters_without_the_abilities_that_it_will_not_have(forge_cards):
    table = table_with("Blood Moon", "Humility", pool=forge_cards)
    assert not table.state.is_tapped(table.play_land("Azorius Guildgate"))
    triskelion = table.cast("Triskelion")
    table.resolve()
    assert table.size(triskelion) == (1, 1)


def test_a_permanent_that_keeps_its_abilities_enters_by_them(forge_cards):
    table = table_with("Urborg, Tomb of Yawgmoth", pool=forge_cards)
    assert table.state.is_tapped(table.play_land("Azorius Guildgate"))
