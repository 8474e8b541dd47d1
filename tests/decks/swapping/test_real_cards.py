"""What a deck builder would expect for real cards."""

import pytest

from apnap import Deck
from apnap.decks.swapping.advice import suggest_swaps
from support.forge_folder import write_forge

# A card, those that may come first in its place, and those that must come after all of those.
EXPECTED = [
    ("Counterspell", "Mana Leak", "Cancel; Annul"),
    ("Swords to Plowshares", "Path to Exile", "Reciprocate; Unsummon; Murder"),
    ("Banishing Light", "Oblivion Ring", "Ephemerate; Pacifism"),
    ("Ponder", "Preordain; Brainstorm", "Peek; Divination"),
    ("Sol Ring", "Mana Vault; Mind Stone", "Lotus Petal; Candelabra of Tawnos"),
    ("Llanowar Elves", "Birds of Paradise; Arbor Elf", "Grizzly Bears; Dark Ritual"),
    ("Tundra", "Hallowed Fountain", "Azorius Guildgate; Unknown Shores"),
    ("Wasteland", "Ghost Quarter", "Unknown Shores; Tundra"),
    ("Wrath of God", "Day of Judgment", "Pyroclasm; Cataclysm; Leave No Trace; Murder"),
    ("Demonic Tutor", "Grim Tutor; Diabolic Tutor", "Divination; Rampant Growth"),
    ("Cultivate", "Kodama's Reach; Rampant Growth", "Peek; Crop Rotation"),
    ("Thoughtseize", "Duress; Inquisition of Kozilek", "Blackmail; Mind Rot"),
    ("Tarmogoyf", "Kalonian Tusker", "Myr Superion; Phyrexian Dreadnought; Wild Dogs"),
    ("Glorious Anthem", "Gaea's Anthem", "Holy Strength; Intangible Virtue"),
    ("Lightning Bolt", "Chain Lightning; Rift Bolt", "Goblin Grenade; Lava Axe; Shrapnel Blast"),
]
TRAPS = [
    ("Phyrexian Arena", "Howling Mine", "each player"),
    ("Phyrexian Arena", "Master of the Feast", "the opponent"),
    ("Phyrexian Arena", "Triumph of Ferocity", "whoever is ahead"),
    ("Divination", "Vision Skeins", "each player"),
    ("Demonic Tutor", "Scheming Symmetry", "each player"),
    ("Llanowar Elves", "Magus of the Vineyard", "each player"),
    ("Counterspell", "Unified Will", "whoever is ahead"),
]
LANDS = dict.fromkeys(("Plains", "Island", "Swamp", "Mountain", "Forest"), 10)


@pytest.fixture(scope="module")
def suggest(forge_cards, tmp_path_factory):
    """In a pool of only the cards that are named here."""
    named = {name for row in EXPECTED for part in row for name in part.split("; ")}
    named |= {name for row in TRAPS for name in row[:2]} | {"Absorb"}
    scripts = [forge_cards.forge.script(name) for name in sorted(named)]
    cards = write_forge(tmp_path_factory.mktemp("res"), scripts)

    def for_card(name):
        deck = Deck(LANDS | {"Absorb": 4, name: 1}, cards)
        return suggest_swaps(deck, [name], games=0, candidates=100)["swaps"][0]

    return for_card


@pytest.mark.parametrize(("card", "good", "poor"), EXPECTED)
def test_the_usual_substitutes_come_before_the_poor_ones(suggest, card, good, poor):
    fits = {each["name"]: each["fit"] for each in suggest(card)["substitutes"]}
    assert next(iter(fits)) in good.split("; ")
    assert min(fits[n] for n in good.split("; ")) > max(fits.get(n, 0) for n in poor.split("; "))


@pytest.mark.parametrize(("card", "trap", "pays"), TRAPS)
def test_a_card_that_helps_the_opponent_is_no_substitute(suggest, card, trap, pays):
    found = suggest(card)
    assert trap not in [each["name"] for each in found["substitutes"]]
    assert {each["name"]: each["pays"] for each in found["flagged"]}[trap] == pays


def test_lightning_bolt_gets_cheap_burn_out_of_a_whole_format(forge_cards):
    deck = Deck({"Mountain": 20, "Lightning Bolt": 4, "Lava Spike": 36}, forge_cards)
    found = suggest_swaps(deck, ["Lightning Bolt"], format="pauper", games=0)["swaps"][0]
    assert found["cards_read"] > 1000
    assert found["substitutes"][0]["name"] == "Chain Lightning"
    assert all("damage to" in each["role"]["summary"] for each in found["substitutes"])
