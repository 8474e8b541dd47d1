"""Keyword actions, choices of several objects, and what is done for several at once."""

import pytest

from apnap.engine.mechanics.filters import Named
from apnap.engine.mechanics.flow import Sequence
from apnap.engine.mechanics.life_totals import GainLife
from apnap.engine.mechanics.rare.face_down import TurnFaceDown
from apnap.engine.mechanics.rare.mana_symbols import HasManaCost
from apnap.engine.mechanics.rare.secrets import KeepSecret, RevealSecret
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import Every
from apnap.engine.mechanics.variety import Variety
from apnap.engine.mechanics.zone_changes import Destroy
from apnap.engine.state.abilities import Activated, Spell
from apnap.engine.state.card import Card
from apnap.engine.state.words import ANYTHING
from support.table import basic, creature


@pytest.mark.parametrize("removal", ["Murder", "Swords to Plowshares"])
def test_an_earthbent_land_comes_back_tapped(table, removal):
    """CR 701.66a."""
    land = table.put("Forest")
    table.cast("Earthbending Lesson")
    table.resolve()
    assert (table.size(land), table.keywords(land)) == ((4, 4), {"haste"})
    table.cast(removal)
    table.resolve()
    assert (table.zone(land), table.size(land)) == ("battlefield", (0, 0))
    assert table.state.is_tapped(land)


@pytest.mark.parametrize(("grows", "sizes"), [(True, [(4, 4)]), (False, [(2, 2), (2, 2)])])
def test_endure(table, grows, sizes):
    """CR 701.63a."""
    table.put("Anafenza, Unyielding Lineage")
    table.cast("Murder", table.put(creature(1, 1)))
    table.resolve(grows)
    assert [table.size(card) for card in table.cards(0, "battlefield")] == sizes


@pytest.mark.parametrize(("is_land", "permanents"), [(True, 1), (False, 2)])
def test_recruit(table, is_land, permanents):
    card = table.put("Forest" if is_land else "Shock", zone="hand")
    table.cast("Bard's Company")
    table.resolve(card)
    assert len(table.cards(0, "battlefield")) == permanents


def test_increment_needs_more_mana_than_its_size(table):
    """CR 702.191a."""
    augmenter = table.put("Ambitious Augmenter")
    for cost in ("{G}", "{1}{G}", "{1}{G}"):
        table.cast(creature(1, 1, cost=cost))
        table.resolve()
    assert table.state.counters(augmenter, "+1/+1") == 1


def test_hideaway_exiles_one_card_face_down(table):
    """CR 702.75a."""
    bolt = table.put("Lightning Bolt", zone="library")
    table.play_land("Clive's Hideaway")
    table.resolve(bolt)
    assert (table.zone(bolt), table.state.seen_by(bolt)) == ("exile", 1)


def test_doubling_a_negative_power(table):
    """CR 701.10b, 701.10c."""
    bear = table.put(creature(1, 5), counters={"-1/-1": 3})
    table.cast("Bulk Up")
    table.resolve()
    assert table.size(bear) == (-4, 2)


def test_each_player_takes_each_step_before_the_next(table):
    """CR 101.4, 603.10a."""
    table.put("Blood Artist")
    table.put(creature(1, 1), seat=1)
    table.cast("Pox")
    table.resolve(0, 1, 1)
    assert table.lives() == [15, 11]


def test_the_tokens_enter_together_and_then_fight(table):
    """CR 608.2f."""
    small, large = table.put(creature(1, 1), seat=1), table.put(creature(5, 5), seat=1)
    table.cast("Ezuri's Predation")
    table.resolve()
    assert (table.zone(small), table.state.damage(large)) == ("graveyard", 4)
    assert [table.state.damage(card) for card in table.cards(0, "battlefield")] == [1]


def test_each_players_token_gets_their_own_counters(table):
    table.put(creature(2, 2))
    table.put(creature(5, 5), seat=1)
    table.cast("Oversimplify")
    table.resolve()
    assert [table.size(card) for card in table.state.permanents()] == [(2, 2), (5, 5)]


def test_each_player_keeps_one_creature_with_a_vow(table):
    mine = table.put(creature(1, 1))
    kept, lost = table.put(creature(2, 2), seat=1), table.put(creature(3, 3), seat=1)
    table.cast("Promise of Loyalty")
    table.resolve(kept)
    assert [table.zone(each) for each in (mine, kept, lost)] == [*["battlefield"] * 2, "graveyard"]
    table.go_to("main1")
    with pytest.raises(AssertionError):
        table.attack(kept)


def test_cards_with_different_names(table):
    """CR 701.23b."""
    shock, twin, forest = (table.put(name, zone="library") for name in ("Shock", "Shock", "Forest"))
    table.cast("Gifts Ungiven")
    table.resolve_one(shock)
    assert twin not in table.choice.values
    table.answer(forest, None)
    assert sorted(table.names(0, "graveyard")) == ["Forest", "Gifts Ungiven", "Shock"]


def test_one_card_of_each_kind_even_if_the_first_could_be_either(table):
    costs = ("{B}{G}", "{B}", "{1}{B}")
    both, black, other = (table.put(creature(1, 1, cost=c, name=c), zone="library") for c in costs)
    table.cast("Lotuslight Dancers")
    table.resolve(both, black)
    assert [table.zone(each) for each in (both, black, other)] == [*["graveyard"] * 2, "library"]


def test_a_search_of_three_zones(table):
    cards = [table.put("Shock", seat=1, zone=zone) for zone in ("graveyard", "hand", "library")]
    table.cast("Surgical Extraction", mana="B")
    table.resolve(*cards)
    assert {table.zone(card) for card in cards} == {"exile"}


def test_five_cards_from_library_and_graveyard(table):
    shock = table.put("Shock", zone="graveyard")
    table.cast("Doomsday")
    table.resolve(shock, shock)
    assert table.names(0, "library") == [*["Filler"] * 4, "Shock"]
    assert table.lives() == [10, 20]


def test_a_card_of_each_type(table):
    names = ("Shock", "Ornithopter", "Sol Ring")
    shock, thopter, ring = (table.put(name, zone="library") for name in names)
    table.cast("Atraxa, Grand Unifier")
    table.resolve(ring, None, thopter, shock)
    assert sorted(table.names(0, "hand")) == sorted(names)


def test_two_piles(table):
    """CR 700.3."""
    shock = table.put("Shock", zone="library")
    table.cast("Fact or Fiction")
    table.resolve_one(shock, None)
    assert (table.choice.player, table.choice.items[0]) == (0, "Shock")
    table.answer(1)
    assert (table.zone(shock), len(table.cards(0, "hand"))) == ("graveyard", 4)


def test_a_face_down_pile_is_not_named(table):
    table.put("Shock", zone="library")
    table.cast("Abstract Performance")
    table.resolve_one()
    assert table.choice.items == ["4 face down", ", ".join(["Filler"] * 4)]


def test_unless_that_player_gives_up_one_thing_or_another(table):
    card = table.put("Shock", seat=1, zone="hand")
    table.cast("Torment of Hailfire", 2, mana="BBBB")
    table.resolve(1, True, 1)
    assert (table.zone(card), table.lives()) == ("graveyard", [20, 17])


def test_repeating_until_no_land_is_put_in(table):
    lands = [table.put(basic(name), zone="hand") for name in ("Forest", "Island")]
    table.put("Swamp")
    table.cast("Cultivator Colossus")
    table.resolve(True, *lands, None)
    assert (len(table.cards(0, "battlefield")), len(table.cards(0, "hand"))) == (4, 2)


def test_a_granted_ability_names_its_granter(table):
    """CR 201.5a."""
    bear = table.put(creature(2, 2))
    pole = table.put("Fishing Pole", on=bear)
    spare = table.put("Fishing Pole")
    table.activate(bear, mana="G")
    table.resolve()
    assert (table.state.is_tapped(pole), table.state.counters(pole, "bait")) == (True, 1)
    assert not table.state.is_tapped(spare)


def test_what_was_attached_is_last_known_information(table):
    """CR 608.2h."""
    zack, bear = table.put("Zack Fair", counters={"+1/+1": 1}), table.put(creature(2, 2))
    sword = table.put("Bonesplitter", on=zack)
    table.activate(zack, bear, mana="W")
    table.resolve()
    assert (table.state.host(sword), table.size(bear)) == (table.state.ref(bear), (5, 3))


def test_an_aura_on_a_card_in_a_graveyard(table):
    """CR 303.4a."""
    bear = table.put(creature(2, 2), seat=1, zone="graveyard")
    aura = table.cast("Animate Dead")
    table.resolve()
    assert (table.state.controller(bear), table.size(bear)) == (0, (1, 2))
    table.cast("Disenchant")
    table.resolve()
    assert (table.zone(aura), table.zone(bear)) == ("graveyard", "graveyard")


def test_counters_are_moved_onto_several_creatures(table):
    """CR 122.5."""
    ancient = table.put("Forgotten Ancient", counters={"+1/+1": 4})
    others = [table.put(creature(size, size)) for size in (1, 2)]
    table.go_to("draw", True, 2, 1, turn=5)
    assert [table.state.counters(each, "+1/+1") for each in (ancient, *others)] == [1, 2, 1]


def test_odd_or_even(table):
    odd, even = table.put(creature(1, 1, cost="{G}")), table.put(creature(2, 2))
    table.cast("Extinction Event")
    table.resolve("even")
    assert (table.zone(odd), table.zone(even)) == ("battlefield", "exile")


def test_the_greatest_power_of_each_opponent(table):
    table.put(creature(9, 9))
    small, large = table.put(creature(1, 1), seat=1), table.put(creature(3, 3), seat=1)
    table.cast("Crackling Doom")
    table.resolve()
    assert (table.zone(small), table.zone(large)) == ("battlefield", "graveyard")


def test_hexproof_from_is_hexproof(table):
    """CR 702.11e."""
    knight = table.put("Knight of Grace")
    table.cast("""Name:Seek the Hidden
        ManaCost:R
        Types:Sorcery
        A:SP$ DestroyAll | ValidCards$ Creature.withHexproof""")
    table.resolve()
    assert table.zone(knight) == "graveyard"


def test_the_named_creature_is_not_among_the_others_of_its_name(table):
    first, second = (table.put(creature(4, 4), seat=1) for _ in range(2))
    table.cast("Bile Blight")
    table.resolve()
    assert (table.size(first), table.size(second)) == ((1, 1), (1, 1))


def test_a_token_for_each_permanent_that_reached_a_graveyard(table):
    land, citadel = table.put("Forest", seat=1), table.put("Darksteel Citadel", seat=1)
    table.cast("Terastodon")
    table.resolve(land, citadel, True)
    assert table.names(1, "battlefield") == ["Darksteel Citadel", "Elephant Token"]


def test_a_secret_creature_type_may_have_two_words(table):
    secret = Sequence((KeepSecret(("Time Lord", "Goblin")), RevealSecret()))
    card = table.put(creature(1, 1, abilities=(Activated(effect=secret),)))
    table.activate(card)
    table.resolve("Goblin")
    assert table.state.notes(card).word("chosen type") == "Goblin"


def test_an_exact_mana_cost_tells_hybrid_symbols_apart(table):
    wanted = table.put(creature(1, 1, cost="{1}{W/U}"))
    other = table.put(creature(1, 1, cost="{1}{B/R}"))
    sweep = Spell(effect=Destroy(Every(HasManaCost("{W/U}{1}"))))
    table.cast(Card("Sweep", "{1}", ("sorcery",), abilities=(sweep,)))
    table.resolve()
    assert (table.zone(wanted), table.zone(other)) == ("graveyard", "battlefield")


def test_a_face_down_permanent_has_no_name_to_be_different(table):
    """CR 201.2b."""
    hidden = table.put(creature(1, 1, name="Hidden"))
    table.put(creature(1, 1, name="Shown"))
    counting = GainLife(Variety("names", Every()))
    spell = Spell(effect=Sequence((TurnFaceDown(Every(Named("Hidden"))), counting)))
    table.cast(Card("Census", "{1}", ("sorcery",), abilities=(spell,)))
    table.resolve()
    assert (table.size(hidden), table.lives()) == ((2, 2), [21, 20])


def test_countering_that_takes_the_card_can_be_replaced(table):
    """CR 614.6."""
    table.put("Guile", seat=1)
    bears = table.cast("Grizzly Bears")
    table.cast("Hinder", seat=1)
    table.resolve_one(1)
    assert table.zone(bears) == "exile"


def test_trample_goes_by_power_where_that_says_what_is_lethal(table):
    """CR 702.19b."""
    attacker = table.put(creature(5, 5, "trample"))
    table.put("Zilortha, Strength Incarnate", seat=1)
    wall = table.put(creature(1, 8), seat=1)
    table.attack(attacker)
    table.block({wall: attacker})
    table.go_to("main2", 1)
    assert (table.zone(wall), table.lives()) == ("graveyard", [20, 16])


@pytest.mark.parametrize(
    ("name", "colors"), [("Transguild Courier", 0b11111), ("Fallaji Wayfarer", 0b10000)]
)
def test_an_ability_that_defines_colours_adds_them_to_the_identity(forge_cards, name, colors):
    """CR 903.4."""
    assert forge_cards.definition(name).color_identity == colors


@pytest.mark.parametrize("name", ["attack_cost", "mana_cost_change", "spells_have", "keeps_mana"])
def test_a_question_with_a_word_of_its_own_is_no_rule(name):
    with pytest.raises(ValueError, match="has a word of its own"):
        Rule(name, ANYTHING)
