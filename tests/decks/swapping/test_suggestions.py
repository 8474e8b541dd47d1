"""Which cards are suggested, among invented ones."""

import json

import pytest

from apnap import Deck, InvalidInput
from apnap.decks.swapping.advice import suggest_swaps
from support.forge_folder import edition, land, script, write_forge

UPKEEP = "T:Mode$ Phase | Phase$ Upkeep | TriggerZones$ Battlefield | Execute$ Go"
YOUR_UPKEEP = f"{UPKEEP} | ValidPlayer$ You"


def burn(name, cost, damage, *lines, types="Instant", aim="ValidTgts$ Any"):
    return script(name, cost, types, f"A:SP$ DealDamage | {aim} | NumDmg$ {damage}", *lines)


def engine(name, cost, who, *lines, trigger=YOUR_UPKEEP):
    draw = f"SVar:Go:DB$ Draw | Defined$ {who} | NumCards$ 1"
    return script(name, cost, "Enchantment", trigger, draw, *lines)


def fetch(name, kinds):
    search = f"Origin$ Library | Destination$ Battlefield | ChangeType$ {kinds} | ChangeNum$ 1"
    ability = f"A:AB$ ChangeZone | Cost$ T Sac<1/CARDNAME> | {search}"
    text = f"Search your library for a {kinds.replace(',', ' or ')} card, then shuffle."
    return script(name, None, "Land", ability, text=text)


SCRIPTS = [
    burn("Zap", "R", 3),
    burn("Slow Zap", "R", 3, types="Sorcery"),
    burn("Outlawed Zap", "R", 3),
    burn("Newest Zap", "R", 3),
    burn("Blue Zap", "U", 3),
    burn("Odd Zap", "R", 3, "K:No such keyword"),
    burn("Stray Zap", "R", 3, aim="ValidTgts$ Any | NoSuchParameter$ True"),
    burn("Spark", "R", 2),
    burn("Dear Zap", "2 R", 3),
    burn("Backfire", "R", 3, aim="Defined$ You"),
    script("Riddle", "R", "Instant", "A:SP$ NoSuchEffect"),
    engine("Own Well", "1 R", "You"),
    engine("Deep Well", "3 R", "You"),
    engine("Their Well", "1 R", "Opponent"),
    engine("Town Well", "1 R", "TriggeredPlayer", trigger=f"{UPKEEP} | ValidPlayer$ Player"),
    engine(
        *("Victor's Well", "1 R", "You"),
        *("SVar:Mine:Count$YourLifeTotal", "SVar:Theirs:PlayerCountOpponents$HighestLifeTotal"),
        trigger=f"{YOUR_UPKEEP} | CheckSVar$ Mine | SVarCompare$ GTTheirs",
    ),
    script("One Sip", "1 R", "Sorcery", "A:SP$ Draw | NumCards$ 1"),
    script("Grunt", "1 R", "Creature Goblin"),
    script("Chief", "1 R", "Legendary Creature Goblin"),
    script("Other Chief", "2 R", "Legendary Creature Goblin"),
    script("Sea Chief", "1 U", "Legendary Creature Goblin"),
    land("Geyser", "Combo U R"),
    fetch("Crag Path", "Mountain,Swamp"),
    fetch("Peak Path", "Mountain,Plains"),
    fetch("Wood Path", "Forest,Plains"),
]
NAMES = [text.partition("\n")[0].removeprefix("Name:") for text in SCRIPTS]


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    listed = [f"C {name}" for name in NAMES if name != "Newest Zap"]
    sets = [
        edition("OLD", "2020-01-01", "Expansion", *listed, "L Mountain", "L Island"),
        edition("NEW", "2021-01-01", "Expansion", "C Newest Zap"),
    ]
    formats = {
        "Modern": "Sets:OLD\nBanned:Outlawed Zap",
        "Legacy": "Sets:OLD",
        "Commander": "Banned:Outlawed Zap",
    }
    return write_forge(tmp_path_factory.mktemp("res"), SCRIPTS, sets, formats)


@pytest.fixture
def swap(cards):
    def suggest(main, ban, zones=None, **options):
        deck = Deck({"Mountain": 24, "Grunt": 32} | main, cards, **zones or {})
        options = {"games": 0, "format": None if deck.commanders else "modern"} | options
        return suggest_swaps(deck, [ban], **options)["swaps"][0]

    return suggest


def names(entries):
    return [entry["name"] for entry in entries]


def test_only_legal_castable_supported_cards_come_and_the_nearest_first(swap):
    assert names(swap({"Zap": 4}, "zap")["substitutes"]) == ["Slow Zap", "Spark", "Dear Zap"]


def test_a_card_that_pays_the_wrong_side_is_flagged_and_never_ranked(swap):
    found = swap({"Own Well": 4}, "Own Well")
    assert names(found["substitutes"]) == ["Deep Well"]  # though it alone costs more
    assert {each["name"]: each["pays"] for each in found["flagged"]} == {
        "Their Well": "the opponent",
        "Town Well": "each player",
        "Victor's Well": "whoever is ahead",
    }
    assert all(each["reason"].startswith("pays ") for each in found["flagged"])


def test_damage_to_yourself_is_flagged(swap):
    assert names(swap({"Zap": 4}, "Zap")["flagged"]) == ["Backfire"]


def test_a_card_that_pays_each_player_may_replace_another(swap):
    found = swap({"Town Well": 4}, "Town Well")
    assert "Own Well" in names(found["substitutes"])
    assert "Their Well" in names(found["flagged"])


def test_castable_goes_by_the_mana_sources(swap):
    assert "Blue Zap" not in names(swap({"Zap": 4, "Island": 1}, "Zap")["substitutes"])
    assert "Blue Zap" in names(swap({"Zap": 4, "Geyser": 12}, "Zap")["substitutes"])


def test_a_fetch_land_must_find_a_land_of_the_deck(swap):
    found = names(swap({"Crag Path": 4}, "Crag Path")["substitutes"])
    assert found[0] == "Peak Path"
    assert {"Wood Path", "Forest"}.isdisjoint(found)


def test_the_format_decides(swap):
    assert swap({"Zap": 4}, "Zap", format="legacy")["substitutes"][0]["name"] == "Outlawed Zap"
    assert swap({"Zap": 4}, "Zap", allow_unknown=True)["substitutes"][0]["name"] == "Newest Zap"


def test_copies_keep_within_the_limit(swap):
    assert "Slow Zap" not in names(swap({"Zap": 4, "Slow Zap": 3}, "Zap")["substitutes"])
    first = swap({"Zap": 4, "Slow Zap": 1}, "Zap")["substitutes"][0]
    assert first["cards"] == {"Slow Zap": 3, "Spark": 1}
    first = swap({"Zap": 3}, "Zap", {"sideboard": {"Slow Zap": 3}})["substitutes"][0]
    assert (first["cards"], first["from_sideboard"]) == ({"Slow Zap": 3}, {"Slow Zap": 2})


def test_a_deck_that_ignores_the_limit_is_told_so(swap):
    found = swap({"Zap": 40}, "Zap")
    assert found["substitutes"][0]["cards"] == {"Slow Zap": 40}
    assert "limits on copies are ignored" in found["notes"][0]


def test_commander_keeps_to_one_copy_and_the_colour_identity(swap):
    main, zones = {"Zap": 1, "Slow Zap": 1, "Geyser": 12}, {"commanders": {"Chief": 1}}
    assert names(swap(main, "Zap", zones)["substitutes"]) == ["Spark", "Dear Zap"]
    assert names(swap(main, "Chief", zones)["substitutes"]) == ["Other Chief"]


def test_with_no_ban_each_unsupported_card_is_replaced(cards):
    deck = Deck({"Mountain": 24, "Grunt": 28, "Odd Zap": 4, "Stray Zap": 4}, cards)
    rival = Deck({"Mountain": 24, "Grunt": 36}, cards, "rival")
    result = suggest_swaps(deck, format="modern", field=[rival], games=4, candidates=2)
    assert json.loads(json.dumps(result, allow_nan=False)) == result
    odd, stray = result["swaps"]
    assert "1 of the 2 abilities" in odd["notes"][0]
    assert stray["role"]["summary"] == "3 damage to any target"
    assert odd["baseline"]["cards"] == {"Mountain": 4}
    assert not odd["baseline"]["is_original"]
    assert odd["baseline"]["stand_ins"] == {"Stray Zap": {"Zap": 4}}
    assert {each["trial"]["deck"] for each in odd["substitutes"]} == {None}
    assert set(names(odd["substitutes"])) == {"Zap", "Slow Zap"}


def test_a_card_of_which_nothing_can_be_read_says_so(swap):
    notes = swap({"Riddle": 4}, "Riddle")["notes"]
    assert "0 of the 1 abilities" in notes[0]
    assert "only share its type and cost" in notes[1]


def test_a_sideboard_card_is_not_played(swap):
    found = swap({}, "Zap", {"sideboard": {"Zap": 2}}, games=10)
    assert (found["substitutes"][0]["cards"], found["baseline"]) == ({"Slow Zap": 2}, None)


def test_roles_are_cached_and_a_damaged_cache_is_made_again(swap, tmp_path, monkeypatch):
    monkeypatch.setenv("APNAP_CACHE", str(tmp_path))
    cold = swap({"Zap": 4}, "Zap")
    (path,) = tmp_path.rglob("*.roles")
    written, stamp = path.read_bytes(), path.stat().st_mtime_ns
    assert (swap({"Zap": 4}, "Zap"), path.stat().st_mtime_ns) == (cold, stamp)
    path.write_bytes(written[:-9])
    assert (swap({"Zap": 4}, "Zap"), path.read_bytes()) == (cold, written)


@pytest.mark.parametrize(
    ("ban", "options", "message"),
    [
        ("Zapp", {}, "did you mean 'Zap'"),
        ("Spark", {}, "the deck has no Spark"),
        ("Zap", {"pilot": "heurstic"}, "did you mean 'heuristic'"),
        ("Zap", {"games": -1}, "games must be from 0"),
        ("Zap", {"field": []}, "the field has no deck"),
        ("Zap", {"format": "modren"}, "did you mean 'modern'"),
    ],
)
def test_bad_input_names_its_cause(swap, ban, options, message):
    with pytest.raises(InvalidInput, match=message):
        swap({"Zap": 4}, ban, **options)
