import pytest

from apnap import Deck
from apnap.core.clauses import is_clause
from apnap.decks.legality.check import check_deck, engine_support
from apnap.decks.legality.formats import FORMATS, FormatList, Status
from apnap.decks.legality.lists import format_list
from apnap.decks.legality.printings import card_sets
from support.forge_folder import land, script, write_forge

LEGEND = "Legendary Creature Ogre"
SCRIPTS = [
    script("Ogre", "R", "Creature Ogre"),
    script("Giant", "5 R", "Creature Giant"),
    script("Broken Giant", "5 R", "Creature Giant", "K:No such keyword"),
    script("Broken Ogre", "R", "Creature Ogre", "K:No such keyword"),
    script("Outlaw", "R", "Creature Ogre"),
    script("Scarce", "R", "Creature Ogre"),
    script("Newcomer", "R", "Creature Ogre"),
    script("Elf", "G", "Creature Elf"),
    script("Seer", "U", "Creature Wizard"),
    script("Swarm", "R", "Creature Rat", "K:A deck can have any number of cards named CARDNAME."),
    script("Septet", "R", "Creature Dwarf", text="Your deck can have up to seven cards named so."),
    script("Wager", "R", "Sorcery", text="Leave this out if you're not playing for ante."),
    script("Plot", None, "Conspiracy"),
    script("Ride", None, "Artifact Attraction"),
    script("Frost Peak", None, "Basic Snow Land Mountain"),
    script("Taiga Trail", None, "Land Mountain Forest"),
    land("Bazaar", "Any"),
    script("Chief", "R", LEGEND),
    script("Cart", "R", "Legendary Artifact Vehicle"),
    script("Walker", "R", "Legendary Planeswalker"),
    script("Leader", "R", "Legendary Planeswalker", "K:CARDNAME can be your commander."),
    script("Red Pal", "R", LEGEND, "K:Partner"),
    script("Green Pal", "G", LEGEND, "K:Partner"),
    script("Piper", "5", LEGEND, "K:Partner", text="Choose a color before the game begins."),
    script("Castor", "R", LEGEND, "K:Partner with:Pollux"),
    script("Pollux", "G", LEGEND, "K:Partner with:Castor:Cas"),
    script("Admirer", "G", LEGEND, "K:Partner with:Castor"),
    script("Red Friend", "R", LEGEND, "K:Partner:Friends forever"),
    script("Green Friend", "G", LEGEND, "K:Friends forever"),
    script("Survivor", "G", LEGEND, "K:Partner:Survivors"),
    script("Hero", "R", LEGEND, "K:Choose a Background"),
    script("Upbringing", "G", "Legendary Enchantment Background"),
    script("Aide", "R", LEGEND, "K:Doctor's companion"),
    script("Physician", "G", "Legendary Creature Time Lord Doctor"),
    script("Quack", "G", "Legendary Creature Time Lord Doctor Ogre"),
    script("Tagalong", "R", LEGEND, "K:Companion:Permanent.cmcLE2,Instant,Sorcery:Cheap."),
    script("Fox", "R", LEGEND, "K:Companion:Permanent.hasAbility Activated,Instant:Busy."),
]
UNUSUAL = {"Outlaw": Status.BANNED, "Scarce": Status.RESTRICTED, "Newcomer": Status.UNKNOWN}


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    return write_forge(tmp_path_factory.mktemp("res"), SCRIPTS)


@pytest.fixture(scope="module")
def check(cards):
    """Mountains fill the deck up to `size`."""

    def checked(main=(), sideboard=None, commanders=(), size=None, name=None):
        name = name or ("commander" if commanders else "vintage")
        size = size or (100 if name == "commander" else 60)
        main = {**dict(main), "Mountain": size - sum(dict(main).values()) - len(commanders)}
        counts = {each: commanders.count(each) for each in commanders}
        deck = Deck(main, cards, sideboard=sideboard, commanders=counts)
        statuses = dict.fromkeys(cards.names(), Status.LEGAL) | UNUSUAL
        found = check_deck(deck, FormatList(name, "a test", None, "", statuses))
        assert all(is_clause(each.rule) for each in found.problems + found.notes)
        return found

    return checked


@pytest.mark.parametrize(
    ("deck", "rules"),
    [
        ({"main": {"Ogre": 4, "Scarce": 1}, "sideboard": {"Mountain": 15}}, ()),
        ({"size": 250}, ()),
        ({"size": 59}, ("100.2a",)),
        ({"main": {"Ogre": 5}}, ("100.2a",)),
        ({"main": {"Taiga Trail": 5}}, ("100.2a",)),
        ({"main": {"Ogre": 4}, "sideboard": {"Ogre": 1}}, ("100.4a",)),
        ({"sideboard": {"Mountain": 16}}, ("100.4a",)),
        ({"main": {"Swarm": 30, "Septet": 7, "Frost Peak": 20}}, ()),
        ({"main": {"Septet": 8}}, ("113.6n",)),
        ({"sideboard": {"Outlaw": 1}}, ("100.6",)),
        ({"main": {"Scarce": 1}, "sideboard": {"Scarce": 1}}, ("100.6",)),
        ({"main": {"Wager": 1, "Plot": 1, "Ride": 1}}, ("315.1", "407.3", "717.2")),
        ({"main": {"Chief": 4}, "commanders": ["Chief"], "name": "legacy"}, ("100.2a",)),
    ],
)
def test_constructed_rules(check, deck, rules):
    found = check(**deck)
    assert (found.is_legal, found.rules) == (not rules, rules)


def test_an_unknown_card_is_not_illegal_but_keeps_to_the_rules(check):
    found = check({"Newcomer": 4})
    assert (found.is_legal, found.unknown, found.problems) == (None, ("Newcomer",), ())
    assert check({"Newcomer": 5}).is_legal is False


@pytest.mark.parametrize(
    ("commanders", "rule"),
    [
        (["Chief"], None),
        (["Cart"], None),
        (["Leader"], None),
        (["Castor"], None),
        (["Red Pal", "Green Pal"], None),
        (["Castor", "Pollux"], None),
        (["Red Friend", "Green Friend"], None),
        (["Hero", "Upbringing"], None),
        (["Aide", "Physician"], None),
        (["Ogre"], "903.3"),
        (["Walker"], "903.3"),
        (["Chief", "Quack"], "702.124a"),
        (["Red Pal", "Chief"], "702.124h"),
        (["Red Pal", "Pollux"], "702.124f"),
        (["Red Pal", "Survivor"], "702.124f"),
        (["Red Friend", "Survivor"], "702.124i"),
        (["Castor", "Admirer"], "702.124j"),
        (["Hero", "Chief"], "702.124k"),
        (["Red Pal", "Upbringing"], "702.124k"),
        (["Aide", "Quack"], "702.124m"),
        (["Red Pal", "Green Pal", "Piper"], "702.124g"),
        (["Red Pal", "Red Pal"], "903.5b"),
    ],
)
def test_who_can_be_commanders(check, commanders, rule):
    found = check(commanders=commanders)
    assert found.is_legal is (rule is None)
    assert rule is None or rule in found.rules


@pytest.mark.parametrize(
    ("deck", "rules"),
    [
        ({"main": {"Swarm": 30, "Septet": 7, "Bazaar": 1}}, ()),
        ({"size": 99}, ("903.5a",)),
        ({"size": 101}, ("903.5a",)),
        ({"main": {"Ogre": 2}}, ("903.5b",)),
        ({"main": {"Chief": 1}}, ("903.5b",)),
        ({"main": {"Elf": 1}}, ("903.5c",)),
        ({"main": {"Taiga Trail": 1}}, ("903.5d",)),
        ({"commanders": []}, ("903.3",)),
        ({"commanders": ["Red Pal", "Green Pal"], "main": {"Elf": 1, "Taiga Trail": 1}}, ()),
        ({"commanders": ["Red Pal", "Piper"], "main": {"Elf": 1}}, ()),
        ({"commanders": ["Red Pal", "Piper"], "main": {"Elf": 1, "Seer": 1}}, ("903.5c",)),
    ],
)
def test_commander_rules(check, deck, rules):
    assert check(**{"commanders": ["Chief"], "name": "commander"} | deck).rules == rules


def test_a_commander_decks_sideboard_is_passed_over_with_a_note(check):
    found = check(sideboard={"Outlaw": 20}, commanders=["Chief"])
    assert (found.is_legal, [note.rule for note in found.notes]) == (True, ["903.5e"])


@pytest.mark.parametrize(
    ("companion", "deck", "kind"),
    [
        ("Tagalong", {"main": {"Ogre": 4}}, "companion"),
        ("Tagalong", {"main": {"Giant": 1}}, "no_companion"),
        ("Tagalong", {"main": {"Broken Ogre": 1}}, "companion"),
        ("Tagalong", {"main": {"Broken Giant": 1}}, "no_companion"),
        ("Fox", {"main": {"Ogre": 1}}, "no_companion"),
        ("Fox", {"main": {"Broken Ogre": 1}}, "unknown_companion"),
        ("Tagalong", {"commanders": ["Chief"]}, "companion"),
        ("Tagalong", {"commanders": ["Red Pal", "Piper"]}, "no_companion"),
        ("Tagalong", {"commanders": ["Chief"], "main": {"Tagalong": 1}}, "no_companion"),
    ],
)
def test_a_companion_is_judged_and_never_makes_a_deck_illegal(check, companion, deck, kind):
    found = check(sideboard={companion: 1}, **deck)
    assert (found.is_legal, [note.kind for note in found.notes]) == (True, [kind])


def test_support_is_counted_by_copies(cards):
    deck = Deck({"Ogre": 2, "Broken Ogre": 1}, cards, commanders={"Chief": 1})
    deck.sideboard = {"Broken Giant": 3, "Ogre": 1}
    support = engine_support(deck)
    assert (support["share"], list(support["unsupported"])) == (0.75, ["Broken Ogre"])
    assert support["sideboard"]["share"] == 0.25


@pytest.mark.parametrize("name", FORMATS)
def test_metagame_decks_are_legal_but_for_cards_of_later_sets(forge_cards, outside_decks, name):
    listing = format_list(forge_cards, name)
    later = [each for each in card_sets(forge_cards.forge) if each.date > listing.date]
    paths = sorted(outside_decks.glob(f"meta/{name}/*.dck"))
    assert paths
    for path in paths:
        found = check_deck(Deck.load(path, forge_cards), listing)
        assert not found.problems, path
        assert set(found.unknown) <= {card for each in later for card in each.ordinary()}
