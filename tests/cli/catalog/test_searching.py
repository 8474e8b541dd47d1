import shlex

import pytest

from support.scryfall import card_object, face


def creature(name, cost, value, colors, subtypes, **fields):
    defaults = {"colors": list(colors), "color_identity": list(colors), "mana_cost": cost}
    return card_object(name, cmc=value, type_line=f"Creature — {subtypes}", **defaults | fields)


CARDS = [
    card_object("Zap", oracle_text="Zap deals 100% of 2 damage.\nDraw a card."),
    card_object("A Zap_Storm", oracle_text="Deal 1000 of 2 damage. a/b\\c"),
    card_object("Lightning Bolt", "bbb", legalities={"vintage": "restricted", "modern": "banned"}),
    creature("Jötun's Rat", "{1}{B}", 2, "B", "Rat", color_identity=["B", "G"]),
    creature("Sky Pirate", "{10}{W/U}", 11, "WU", "Human Pirate"),
    creature("Tin Man", "{0}", 0, "", "Golem", legalities={"paupercommander": "legal"}),
    creature("Rat", "", 0, "B", "Rat", layout="token"),
    card_object("Ebb // Flow", layout="split", cmc=5, colors=["U", "R"], color_identity=["R", "U"])
    | {"card_faces": [face("Ebb", "{1}{U}"), face("Flow", "{2}{R}", oracle_text="Draw two.")]},
    card_object("Pupa // Moth", layout="transform", colors=None, color_identity=["W", "G"])
    | {"card_faces": [face("Pupa", "{G}", colors=["G"]), face("Moth", "", "Land", colors=["W"])]},
]

SEARCHES = {
    "zap": ["Zap", "A Zap_Storm"],
    "RAT jotun\N{RIGHT SINGLE QUOTATION MARK}s": ["Jötun's Rat"],
    "moth": ["Pupa"],
    "_": ["A Zap_Storm"],
    "%": [],
    '"\'; DROP TABLE catalog_cards; --"': [],
    "--text 100%": ["Zap"],
    "--text '/b\\c'": ["A Zap_Storm"],
    "--text draw": ["Ebb // Flow", "Zap"],
    "--text 'damage. draw' --text deals": ["Zap"],
    "--type rat": ["Jötun's Rat"],
    "--type rat --extras": ["Jötun's Rat", "Rat"],
    "--type 'pirate creature'": ["Sky Pirate"],
    "--type r_t": [],
    "--type land": ["Pupa"],
    "--colors u": ["Ebb // Flow", "Sky Pirate"],
    "--colors white": ["Sky Pirate"],
    "--colors R,U": ["Ebb // Flow"],
    "--colors C": ["Tin Man"],
    "--identity B": ["Tin Man"],
    "--identity gb": ["Jötun's Rat", "Tin Man"],
    "--cost b1": ["Jötun's Rat"],
    "--cost 2R": ["Ebb // Flow"],
    "--cost 0": ["Tin Man"],
    "--cost 10{u/w}": ["Sky Pirate"],
    "--mana-value 0": ["Tin Man"],
    "--mana-value 2-5": ["Ebb // Flow", "Jötun's Rat"],
    "--mana-value '> 5'": ["Sky Pirate"],
    "--mana-value '<=1' --colors g": ["Pupa"],
    "bolt --format Vintage": ["Lightning Bolt"],
    "bolt --format modern": [],
    "--format standard": [],
    "--format 'pauper commander'": ["Tin Man"],
    "--set BBB": ["Lightning Bolt"],
    "--supported": ["Lightning Bolt"],
    "--unsupported --cost R": ["A Zap_Storm", "Zap"],
}


@pytest.fixture
def place(database_place):
    return database_place


def test_each_condition(load, catalog):
    load(CARDS)
    found = {words: catalog("search", *shlex.split(words)).result["cards"] for words in SEARCHES}
    assert {words: [card["name"] for card in found[words]] for words in found} == SEARCHES


def test_a_limit_says_what_it_leaves_out(load, catalog):
    def search(*options):
        result = catalog("search", *options).result
        return len(result["cards"]), result["has_more"], result["total"]

    load(CARDS)
    assert search("--limit", 3) == (3, True, 8)
    assert search("--limit", 8) == search("--limit", 0) == (8, False, 8)
    assert search("--limit", 3, "--unsupported") == (3, True, None)
    assert search("--limit", 1, "--supported") == (1, False, 1)


def test_a_wrong_condition_is_explained(load, catalog):
    load(CARDS)
    for arguments, cause in [
        (["--format", "modren"], "did you mean 'modern'?"),
        (["--format", '"]'], "it has modern, paupercommander, standard, vintage"),
        (["--colors", "gren"], "did you mean 'green'?"),
        (["--cost", "1Q"], "'1Q' is not a mana cost"),
        (["--mana-value", "4-2"], "'4-2' is not a mana value"),
        (["x " * 600], "longer than the limit"),
        (["\udcff"], "not valid text"),
    ]:
        answer = catalog("search", *arguments)
        assert answer.status == 2
        assert cause in answer.verdict["reason"]


def test_a_cards_text_is_shown_as_text(load, run, place):
    load([card_object("[red]Zap\x1b[2J", oracle_text="[bold]Zaps.")])
    answer = run("catalog", "search", "--catalog", place)
    assert "[red]Zap\\x1b[2J" in answer.out
    assert "[bold]Zaps." in answer.out
    assert "1 card." in answer.err
