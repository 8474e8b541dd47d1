import json
import pickle
import random
import statistics
from collections import Counter

import pytest

from apnap import Cards, Deck, DeckBuilder, Game, InvalidInput, Unsupported
from apnap.decks.facts import all_facts
from apnap.decks.legality.check import check_deck
from apnap.decks.legality.formats import FORMATS
from apnap.decks.legality.lists import format_list
from support.forge_folder import BASICS, edition, land, script, write_forge

FIXED = {"lands": 24, "creatures": 18}
ODD_ONES = {
    "Costless": script("Costless", None, "Sorcery", "Colors:white"),
    "Broken": script("Broken", "W", "Creature Ogre", "K:No such keyword"),
    "Wager": script("Wager", "W", "Artifact", text="Omit it if you're not playing for ante."),
    "Voidling": script("Voidling", "1 C", "Creature Eldrazi"),
    "Red Pumper": script("Red Pumper", "W", "Creature Ogre", "K:Cycling:R"),
    "Half Red": script("Half Red", "RW", "Creature Ogre"),
    "Dry Land": script("Dry Land", None, "Land"),
    "Bazaar": land("Bazaar", "Any"),
    "Red Crossing": land("Red Crossing", "Combo R W"),
}


def spell_names(color, kind):
    return [f"{color} {kind} {value}{letter}" for value in range(1, 8) for letter in "abcde"]


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    """In each colour, 35 creatures and 35 enchantments, over seven mana values."""
    scripts = [*ODD_ONES.values(), land("Crossing", "Combo W U"), land("Ford", "Combo U W")]
    scripts += [land("Waste", "C"), land("Chapel", "W"), script("Trinket", "2", "Artifact")]
    scripts += [script(f"{color} Chief", color, "Legendary Creature Ogre") for color in "WU"]
    for color in "WUBRG":
        for kind in ("Creature", "Enchantment"):
            for name in spell_names(color, kind):
                value = int(name[-2])
                pips = 2 if value > 2 and name[-1] in "ab" else 1
                cost = [str(value - pips)] * (value > pips) + [color] * pips
                scripts.append(script(name, " ".join(cost), kind))
    names = [text.partition("\n")[0].removeprefix("Name:") for text in scripts]
    editions = [
        edition("ALL", "2020-01-01", "Core", *(f"C {name}" for name in [*names, *BASICS])),
        edition("RED", "2019-01-01", "Core", *(f"C {n}" for n in spell_names("R", "Creature"))),
    ]
    restricted = "; ".join(spell_names("G", "Creature"))
    banned = "; ".join(spell_names("B", "Creature"))
    formats = {"Legacy": f"Sets:ALL\nRestricted:{restricted}\nBanned:{banned}", "Commander": ""}
    return write_forge(tmp_path_factory.mktemp("res"), scripts, editions, formats)


@pytest.fixture(scope="module")
def builder(cards):
    return DeckBuilder(cards)


@pytest.fixture(scope="module")
def many(builder):
    return [builder.build(seed=seed) for seed in range(1_000)]


def count(deck, test):
    facts = all_facts(deck.cards)
    return sum(copies for name, copies in deck.main.items() if test(facts[name]))


def lands(deck):
    return count(deck, lambda facts: facts.is_land)


def creatures(deck):
    return count(deck, lambda facts: facts.is_creature)


def nonbasics(deck):
    return count(deck, lambda facts: facts.is_land and not facts.is_basic)


def symbols(deck):
    facts = all_facts(deck.cards)
    return [
        sum(facts[name].symbols()[color] * copies for name, copies in deck.main.items())
        for color in deck.recipe["colors"]
    ]


def shares(counts):
    return [100 * counts[key] / counts.total() for key in sorted(counts)]


def weaker_shares(builder, seeds, **options):
    both = [symbols(builder.build(2, seed=seed, **options)) for seed in range(seeds)]
    return [min(each) / sum(each) for each in both]


def test_the_number_of_colours_follows_its_weights(many):
    counts = Counter(len(deck.recipe["colors"]) for deck in many)
    assert shares(counts) == pytest.approx([30, 50, 20], abs=4)
    assert len({deck.recipe["colors"] for deck in many}) == 25


def test_lands_and_creatures_follow_the_profile(many):
    assert {sum(deck.main.values()) for deck in many} == {60}
    land_counts, creature_counts = Counter(map(lands, many)), Counter(map(creatures, many))
    assert sorted(land_counts) == list(range(20, 28))
    assert sorted(creature_counts) == list(range(10, 29))
    assert (land_counts.most_common(1)[0][0], creature_counts.most_common(1)[0][0]) == (24, 18)
    # One deck in ten is wide, and three of the eight wide counts are outside the usual ones.
    assert sum(land_counts[n] for n in (20, 21, 27)) == pytest.approx(37.5, abs=15)


def test_the_curve_and_the_copies_follow_their_weights(many, cards):
    facts = all_facts(cards)
    spells = [(facts[n], c) for deck in many for n, c in deck.main.items() if not facts[n].is_land]
    curve = Counter(min(each.mana_value, 6) for each, _ in spells)
    assert shares(curve) == pytest.approx([16, 28, 24, 16, 9, 7], abs=1.5)
    # The last pick of each kind is cut to the slots that are left, which makes some smaller.
    assert shares(Counter(copies for _, copies in spells)) == pytest.approx([15, 21, 20, 44], abs=3)


def test_nonbasics_keep_to_their_ranges_and_duals_come_first(many, builder):
    in_one = {nonbasics(deck) for deck in many if deck.recipe["colors"] == "W"}
    assert in_one == set(range(5))
    decks = [builder.build("WU", seed=seed) for seed in range(60)]
    assert set(map(nonbasics, decks)) == set(range(2, 9))
    assert not any("Waste" in deck.main or "Chapel" in deck.main for deck in decks)
    crowded = builder.build("WU", profile={"nonbasics": 16, "lands": 21}, seed=1)
    assert nonbasics(crowded) == 10


def test_basics_follow_the_symbols_with_one_for_each_colour(builder):
    for seed in range(40):
        deck = builder.build("WUG", profile={"color_balance": 0}, seed=seed)
        basics, wanted = [deck.main[name] for name in ("Plains", "Island", "Forest")], symbols(deck)
        assert basics == pytest.approx([sum(basics) * n / sum(wanted) for n in wanted], abs=1.5)
    white = dict.fromkeys(spell_names("W", "Creature")[:9], 4)
    assert builder.build("WG", include=white, profile=FIXED, seed=0).main["Forest"] == 1


def test_only_cards_that_fit_are_picked(cards):
    fitting = [*spell_names("W", "Creature")[:7], "U Chief", "Trinket", "Waste", "Crossing"]
    builder = DeckBuilder(cards, pool=[*ODD_ONES, *fitting])
    picked = {name for seed in range(20) for name in builder.build("WU", seed=seed).main}
    assert picked == {*fitting, "Plains", "Island"}


def test_unsupported_cards_are_used_only_on_request(cards):
    pool = [*spell_names("W", "Creature")[:8], "Broken"]
    assert "Broken" in DeckBuilder(cards, pool=pool, unsupported=True).build("W", seed=1).main
    with pytest.raises(InvalidInput, match="1 too few"):
        DeckBuilder(cards, pool=pool).build("W", profile=FIXED, seed=1)


def test_the_weakest_colour_is_favoured(builder):
    balanced = weaker_shares(builder, 100)
    assert min(balanced) >= 0.36
    assert statistics.median(balanced) >= 0.47
    assert statistics.median(weaker_shares(builder, 100, profile={"color_balance": 0})) < 0.43


def test_a_lopsided_draw_is_made_again(builder):
    """With half the picks free, some first draws leave a colour under half of an even share."""
    assert min(weaker_shares(builder, 400, profile={"color_balance": 0.5})) >= 0.25


def test_a_seed_gives_one_deck_in_any_order_of_the_pool(cards):
    names = cards.names()
    shuffled = random.Random(1).sample(names, len(names))
    include = ["W Chief", "Trinket"]
    first = DeckBuilder(cards, pool=names).build(include=include, seed=7)
    other = DeckBuilder(cards, pool=shuffled + names[:9])
    assert other.build(include=include, seed=8).main != first.main
    second = other.build(include=include[::-1], seed=7)
    assert (list(first.main.items()), first.recipe) == (list(second.main.items()), second.recipe)


def test_a_recipe_builds_its_deck_again(builder, cards, tmp_path):
    deck = builder.build(size=70, include={"Trinket": 2}, profile={"curve": "1,1,1,0,0,0"})
    deck.save(tmp_path / "deck.dck")
    recipe = Deck.load(tmp_path / "deck.dck", cards).recipe
    assert builder.build(**recipe["arguments"]).main == deck.main
    assert builder.build(**recipe["arguments"] | {"colors": recipe["colors"]}).main == deck.main


def test_a_recipe_of_the_first_version_is_still_understood(builder):
    stored = """{"version": 1, "colors": "WU", "arguments": {"colors": 2, "size": 60, "seed": 7,
        "include": {"Trinket": 2}, "profile": {"lands": [20, 20, 20], "color_balance": 0.5}}}"""
    deck = builder.build(**json.loads(stored)["arguments"])
    assert (deck.main["Trinket"], lands(deck), len(deck.recipe["colors"])) == (2, 20, 2)


def test_counts_scale_with_the_size(builder):
    deck = builder.build("WU", size=120, profile=FIXED | {"nonbasics": 4}, seed=1)
    assert sum(deck.main.values()) == 120
    assert (lands(deck), creatures(deck), nonbasics(deck)) == (48, 36, 8)


def test_one_key_of_the_profile_leaves_the_others(builder):
    decks = [builder.build(profile={"lands": "20"}, seed=seed) for seed in range(50)]
    assert set(map(lands, decks)) == {20}
    assert len(set(map(creatures, decks))) > 8
    deck = builder.build(profile={"copies": [0, 0, 0, 1], "curve": (0, 1, 1, 0, 0, 0)}, seed=1)
    facts = all_facts(deck.cards)
    spells = {(facts[n].mana_value, copies) for n, copies in deck.main.items() if facts[n].cost}
    assert spells == {(2, 1), (3, 1)}


def test_included_cards_decide_the_colours(builder):
    for seed in range(20):
        deck = builder.build(include={"red pumper": None, "Crossing": 3}, seed=seed)
        assert deck.recipe["colors"] == "WUR"
        assert (deck.main["Red Pumper"], deck.main["Crossing"]) == (4, 3)
    assert builder.build(include=["Bazaar"], seed=1).recipe["colors"] == "WUBRG"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"colors": "WX"}, "colours are letters of WUBRG"),
        ({"colors": 6}, "a number from 1 to 5"),
        ({"size": 59}, "size is 60 to 1,000, not 59"),
        ({"seed": 1.5}, "a seed is a whole number"),
        ({"include": {"Trinket": 5}}, "1 to 4 copies, not 5"),
        ({"include": ["Trinkt"]}, "did you mean 'Trinket'"),
        ({"include": ["Costless"]}, "has no mana cost"),
        ({"include": ["Dry Land"]}, "makes no mana"),
        ({"include": ["Wager"]}, "only for games with ante"),
        ({"include": ["Red Pumper"], "colors": "WU"}, "needs the colours WR, and the deck has WU"),
        ({"include": ["W Chief", "U Chief"], "colors": 1}, "need the colours WU"),
        ({"include": spell_names("W", "Creature")[:11]}, "44 spells to include leave no room"),
        ({"include": ["Waste", "Chapel", "Ford", "Crossing"]}, "need 32 lands in all"),
        ({"profile": {"land": 20}}, "did you mean 'lands'"),
        ({"profile": {"lands": "26-22"}}, "lands is N, LEAST-MOST or LEAST-PEAK-MOST"),
        ({"profile": {"lands": 22.5}}, "in whole cards"),
        ({"profile": {"curve": [1, 2]}}, "curve is 6 weights"),
        ({"profile": {"copies": [0, 0, 0, 0]}}, "some are above 0"),
        ({"profile": {"color_balance": 75}}, "a chance from 0 to 1"),
        ({"profile": {"wide_chance": float("nan")}}, "a chance from 0 to 1"),
    ],
)
def test_bad_arguments_are_explained(builder, arguments, message):
    with pytest.raises(InvalidInput, match=message):
        builder.build(**arguments)


def test_an_unsupported_card_cannot_be_included(builder):
    with pytest.raises(Unsupported, match="Broken: not modelled"):
        builder.build(include=["Broken"])


def thin(cards, creature_names, other_names):
    pool = spell_names("W", "Creature")[:creature_names]
    pool += spell_names("W", "Enchantment")[:other_names]
    return DeckBuilder(cards, pool=pool)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("names", "expected"),
    [((5, 30), (18, 24)), ((2, 30), (8, 24)), ((30, 1), (32, 24)), ((4, 5), (16, 24))],
    ids=["more copies", "spells for creatures", "creatures for spells", "just enough"],
)
def test_a_thin_pool_gives_more_copies_and_then_trades_slots(cards, names, expected, seed):
    deck = thin(cards, *names).build("W", profile=FIXED, seed=seed)
    assert (creatures(deck), lands(deck)) == expected


def test_a_thinner_pool_gives_up_to_27_lands_and_then_an_error(cards):
    owned = dict.fromkeys(spell_names("W", "Creature")[:11], 3)
    assert lands(DeckBuilder(cards, collection=owned).build("W", seed=1)) == 27
    with pytest.raises(InvalidInput, match=r"pool of 7 cards .* in W: .* 5 too few") as caught:
        thin(cards, 4, 3).build("W", seed=1)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.colors, error.pool_size, error.missing) == ("W", 7, {"spells": 5})


def test_a_colour_with_no_playable_card_is_an_error(cards):
    builder = DeckBuilder(cards, pool=[*spell_names("U", "Creature"), "Broken"])
    with pytest.raises(InvalidInput, match="no playable card of W") as caught:
        builder.build("WU")
    assert caught.value.missing == {"colors": "W"}
    with pytest.raises(InvalidInput, match="no combination of colours will do"):
        builder.build(2)


def test_any_colours_are_among_those_that_the_pool_can_fill(cards):
    builder = DeckBuilder(cards, pool=[*spell_names("U", "Creature"), "W Chief"])
    counts = Counter(builder.build(seed=seed).recipe["colors"] for seed in range(300))
    assert sorted(counts) == ["U", "WU"]
    assert shares(counts) == pytest.approx([37.5, 62.5], abs=7)


def test_owned_counts_add_up_and_cap_the_copies(cards, tmp_path):
    names = spell_names("R", "Creature")[:11]
    path = tmp_path / "binder.txt"
    path.write_text("".join(f"1 {name}\n" for name in names * 2))
    builder = DeckBuilder(cards, collection=[path, *((name.lower(), 1) for name in names)])
    assert builder.build(seed=1).main == dict.fromkeys(names, 3) | {"Mountain": 27}
    with pytest.raises(InvalidInput, match="1 to 3 copies, not 4"):
        builder.build(include={names[0]: 4})
    with pytest.raises(InvalidInput, match="not in the collection"):
        builder.build(include=["Trinket"])


def test_sets_and_files_narrow_the_pool(cards, tmp_path):
    red = spell_names("R", "Creature")
    assert set(DeckBuilder(cards, sets="red").build(seed=1).main) <= {*red, "Mountain"}
    path = tmp_path / "cube.txt"
    path.write_text("\n".join([*red[:9], *spell_names("W", "Creature")]))
    deck = DeckBuilder(cards, sets=["Set RED"], pool=path).build(profile=FIXED, seed=1)
    assert deck.main == dict.fromkeys(red[:9], 4) | {"Mountain": 24}
    with pytest.raises(InvalidInput, match="no set is called 'REDD'; did you mean 'RED'"):
        DeckBuilder(cards, sets="REDD")


def test_an_unknown_name_in_a_file_is_an_error_unless_it_is_to_be_skipped(cards, tmp_path):
    path = tmp_path / "binder.txt"
    path.write_text("4 Trinkt\n" + "".join(f"4 {name}\n" for name in spell_names("R", "Creature")))
    with pytest.raises(InvalidInput, match=r"binder\.txt.*1: no card is named 'Trinkt'"):
        DeckBuilder(cards, collection=path)
    with pytest.warns(UserWarning, match="Trinkt"):
        builder = DeckBuilder(cards, collection=path, skip_unknown=True)
    assert builder.build(seed=1).recipe["pool"]["size"] == 35


def test_a_pool_may_be_a_file_of_card_json(tmp_path):
    own = [{"name": f"Own {n}", "cost": "{G}", "types": ["enchantment"]} for n in range(12)]
    path = tmp_path / "own.json"
    path.write_text(json.dumps({"format": "apnap-cards", "version": 1, "cards": own}))
    deck = DeckBuilder(Cards.starter(), pool=path).build(seed=1)
    assert {name[:3] for name in deck.main} == {"Own", "For"}
    assert Game([deck, deck], seed=1).playout(seed=1).reason == "empty_library"


def test_a_format_gives_legal_decks(cards):
    builder, listing = DeckBuilder(cards, format="Legacy"), format_list(cards, "legacy")
    assert all(check_deck(builder.build("BG", seed=n), listing).is_legal for n in range(20))
    with pytest.raises(InvalidInput, match="is banned in Legacy"):
        builder.build(include=["B Creature 1a"])
    with pytest.raises(InvalidInput, match="there is no list for modern"):
        DeckBuilder(cards, format="modern")


def test_commander_gives_a_commander_and_single_copies(cards):
    builder = DeckBuilder(cards, format="commander")
    deck = builder.build(include=["U Chief"], seed=1)
    assert deck.commanders == {"U Chief": 1}
    assert check_deck(deck, format_list(cards, "commander")).is_legal
    with pytest.raises(InvalidInput, match="no commander of just those colours"):
        builder.build("G")


def test_decks_from_the_starter_pool_play():
    builder = DeckBuilder(Cards.starter())
    for seed in range(20):
        decks = [builder.build(seed=seed), builder.build(seed=-seed)]
        assert Game(decks, seed=seed).playout(seed=seed).winner in (0, 1, None)
        assert not check_deck(decks[0], format_list(decks[0].cards, "vintage")).problems


def test_decks_of_real_cards_are_legal_and_play(forge_cards):
    """A sample of what `benchmarks/random_decks.py` measures."""
    for seed, name in enumerate(FORMATS):
        builder = DeckBuilder(forge_cards, format=name)
        decks = [builder.build(seed=seed), builder.build(2, seed=seed)]
        assert all(check_deck(deck, format_list(forge_cards, name)).is_legal for deck in decks)
        assert Game(decks, seed=seed).playout(seed=seed).reason
