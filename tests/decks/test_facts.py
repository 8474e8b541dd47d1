import json

import pytest

from apnap import Cards, InvalidInput
from apnap.decks.facts import all_facts, facts_of
from apnap.decks.facts.definitions import read_definition
from support.forge_folder import land, script, two_faces, write_forge

PUMP = "A:AB$ Pump | Cost$ 1 G Sac<1/Creature.R> | NumAtt$ +1"
SCRIPTS = [
    script("Hybrid", "X 2 WU 2B RP", "Sorcery"),
    script("Pumper", "R", "Creature Ogre", PUMP, "K:No such keyword"),
    script("Cycler", "R", "Instant", "K:TypeCycling:Forest:1 U", "K:Kicker:B"),
    script("Reminded", "W", "Creature Ogre", text="Tithe (Pay {W/B} at will.)\\nAdd {G} at dusk."),
    script("Void", "2 U", "Creature Eldrazi", "K:Devoid"),
    script("Tinted", None, "Sorcery", "Colors:green"),
    script(
        *("Prism", "4", "Artifact"),
        "S:Mode$ Continuous | Affected$ Card.Self | CharacteristicDefining$ True | SetColor$ All",
    ),
    two_faces("Split", script("Ebb", "1 U", "Instant"), script("Flow", "3 R", "Sorcery")),
    two_faces(
        "DoubleFaced",
        script("Dusk Ogre", "1 W", "Creature Ogre"),
        script("Night Ogre", None, "Creature Ogre", "Colors:black"),
    ),
    two_faces("Modal", script("Gust", "U", "Instant"), land("Gusty Cove", "U")),
    land("Crossing", "Combo W U"),
    land("Bazaar", "Any"),
    land("Bosk", "C", types="Land Forest"),
    script(
        *("Trailhead", None, "Land"),
        "A:AB$ ChangeZone | Cost$ T | Origin$ Library | ChangeType$ Island,Swamp.Basic",
    ),
]


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    return write_forge(tmp_path_factory.mktemp("res"), SCRIPTS)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Hybrid", {"cost": "{X}{2}{W/U}{2/B}{R/P}", "mana_value": 6, "colors": "WUBR"}),
        ("Pumper", {"colors": "R", "activation_colors": "G", "subtypes": ("Ogre",)}),
        ("Cycler", {"activation_colors": "U"}),
        ("Reminded", {"identity": "WG", "activation_colors": ""}),
        ("Void", {"colors": "", "cost_colors": "U", "identity": "U"}),
        ("Tinted", {"cost": None, "mana_value": 0, "colors": "G", "identity": "G"}),
        ("Prism", {"colors": "WUBRG", "identity": "WUBRG", "cost_colors": ""}),
        ("flow", {"name": "Ebb // Flow", "mana_value": 6, "types": ("instant", "sorcery")}),
        ("Dusk Ogre", {"faces": ("Dusk Ogre", "Night Ogre"), "colors": "W", "identity": "WB"}),
        ("Gust", {"has_land_face": True, "is_land": False, "makes": "U"}),
        ("Crossing", {"makes": "WU"}),
        ("Bazaar", {"makes": "WUBRG", "identity": ""}),
        ("Bosk", {"makes": "GC"}),
        ("Trailhead", {"makes": "", "fetches": ("Island", "basic Swamp")}),
    ],
)
def test_a_script_gives_its_facts(cards, name, expected):
    facts = facts_of(cards, name)
    assert {key: getattr(facts, key) for key in expected} == expected


def test_an_unknown_name_gets_the_nearest(cards):
    with pytest.raises(InvalidInput, match="did you mean 'Pumper'"):
        facts_of(cards, "Pumpr")


def test_the_cache_gives_the_same_facts_and_follows_the_scripts(tmp_path, monkeypatch):
    monkeypatch.setenv("APNAP_CACHE", str(tmp_path / "cache"))
    cards = write_forge(tmp_path, SCRIPTS)
    one_by_one = {name: facts_of(cards, name) for name in cards.names()}
    assert all_facts(cards) == one_by_one
    (kept,) = (tmp_path / "cache").glob("*.facts")
    assert all_facts(Cards.load(tmp_path)) == one_by_one

    kept.write_bytes(kept.read_bytes().replace(b"Pumper", b"Bumper"))
    assert all_facts(Cards.load(tmp_path)) == one_by_one

    edited = write_forge(tmp_path, [script("Hybrid", "G", "Sorcery"), *SCRIPTS[1:]])
    assert all_facts(edited)["Hybrid"].colors == "G"


def test_the_starter_pool_has_facts():
    facts = all_facts(Cards.starter())
    assert facts["Adarkar Wastes"].makes == "WUC"
    assert facts["Evolving Wilds"].fetches == ("basic",)
    assert facts["Shivan Dragon"].activation_colors == "R"
    assert facts["Talrand, Sky Summoner"].can_command
    assert not facts["Jace Beleren"].can_command


def test_a_users_card_stands_in_for_an_unsupported_one(cards, tmp_path):
    own = {"name": "PUMPER", "cost": "{B}{B}", "types": ["creature"], "power": 1, "toughness": 1}
    path = tmp_path / "own.json"
    path.write_text(json.dumps({"format": "apnap-cards", "version": 1, "cards": [own]}))
    both = Cards.load(cards.forge.res, path)
    assert facts_of(both, "Pumper").cost == "{B}{B}"
    assert sorted(all_facts(both)) == sorted(both.names())


def test_real_scripts_and_their_definitions_agree(forge_cards):
    """Two independent readings. Only the mana that a card grants to others is read differently."""
    names = [name for name in forge_cards.names()[::120] if not forge_cards.missing(name)]
    assert len(names) > 150
    for name in names:
        read, defined = facts_of(forge_cards, name), read_definition(forge_cards.definition(name))
        assert set(read.makes) <= set(defined.makes)
        assert set(read.activation_colors) <= set(defined.activation_colors)
        assert read._replace(makes="", activation_colors="") == (
            defined._replace(makes="", activation_colors="")
        )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Seven Dwarves", {"copies": 7}),
        ("Grist, the Hunger Tide", {"can_command": True}),
        ("Daretti, Scrap Savant", {"can_command": True}),
        ("The Seriema", {"can_command": True}),
        ("The Eternity Elevator", {"can_command": False}),
        ("Blind Obedience", {"identity": "W"}),
        ("Fallaji Wayfarer", {"identity": "G"}),
        ("Transguild Courier", {"identity": "WUBRG"}),
        ("Bind // Liberate", {"mana_value": 4, "colors": "WG"}),
        ("Urza's Saga", {"makes": "C"}),
        ("The Mightstone and Weakstone", {"identity": ""}),
        ("Jeweled Bird", {"is_for_ante": True}),
    ],
)
def test_real_cards_with_unusual_facts(forge_cards, name, expected):
    facts = facts_of(forge_cards, name)
    assert {key: getattr(facts, key) for key in expected} == expected
