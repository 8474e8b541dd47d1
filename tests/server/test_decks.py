"""Decks and cards over HTTP."""

import json

import pytest

from apnap.cli.main import main
from support.scryfall import card_object, write_bulk
from support.sites import local_site
from support.workbench import serving

BURN = "4 Lightning Bolt\n20 Mountain\n\nSideboard\n2 Shock\n"
JPEG = b"\xff\xd8\xff a picture"


def command(capsys, *arguments):
    with pytest.raises(SystemExit):
        main([*map(str, arguments), "--json"])
    return json.loads(capsys.readouterr().out)


def lines_of(workbench, deck):
    lines = workbench.get(f"/decks/{deck}")["lines"]
    return {(line["zone"], line["card"]["name"]): line["count"] for line in lines}


@pytest.mark.parametrize(("route", "verb"), [("check", "check"), ("statistics", "stats")])
def test_it_gives_the_commands_verdicts(workbench, capsys, route, verb):
    answer = workbench.http.get(f"/api/decks/red_burn/{route}").json()
    assert answer == command(capsys, "deck", verb, "red_burn")


def test_a_list_is_read_in_any_encoding_and_changed(workbench):
    deck = workbench.post("/decks/files", BURN.encode("utf-16"), name="Burn.txt")
    assert (deck["name"], deck["size"], deck["colors"]) == ("Burn", 24, "R")
    changes = [
        {"zone": "main", "card": "lightning bolt", "more": -9},
        {"zone": "main", "card": "SHOCK", "more": 3},
    ]
    workbench.call("PATCH", f"/decks/{deck['id']}", {"name": "Shocks", "changes": changes})
    assert lines_of(workbench, deck["id"]) == {
        ("main", "Mountain"): 20,
        ("main", "Shock"): 3,
        ("sideboard", "Shock"): 2,
    }
    assert workbench.get("/decks")["decks"][0]["name"] == "Shocks"


def test_a_bad_change_leaves_the_deck_as_it_was(workbench):
    deck = workbench.add_deck(BURN)
    before = lines_of(workbench, deck)
    changes = [{"zone": "main", "card": name, "more": 1} for name in ("Shock", "Lightning Blot")]
    _, reason = workbench.refused("PATCH", f"/decks/{deck}", {"changes": changes})
    assert "did you mean 'Lightning Bolt'" in reason
    _, reason = workbench.refused("PUT", f"/decks/{deck}/file", b"1 Shock\n4 Nonesuch Card")
    assert "the list:2" in reason
    assert lines_of(workbench, deck) == before


def test_an_empty_deck_can_be_filled_and_emptied(workbench):
    deck = workbench.post("/decks", {})["id"]
    for more in (2, -2):
        workbench.get(f"/decks/{deck}/check")
        workbench.get(f"/decks/{deck}/statistics")
        change = {"zone": "main", "card": "Shock", "more": more}
        saved = workbench.call("PATCH", f"/decks/{deck}", {"changes": [change]})
        assert (saved["name"], saved["size"]) == ("Untitled", max(more, 0))


def test_printings_survive_an_edit(workbench):
    deck = workbench.add_deck("4 Lightning Bolt (M11) 149\n20 Mountain (M11) 242\n")
    change = {"zone": "main", "card": "Mountain", "more": 1}
    workbench.call("PATCH", f"/decks/{deck}", {"changes": [change]})
    assert "21 Mountain (M11) 242" in workbench.get(f"/decks/{deck}/text", form="arena")["text"]


def test_a_starter_deck_is_changed_only_as_a_copy(workbench):
    assert "make a copy" in workbench.refused("DELETE", "/decks/red_burn")[1]
    copy = workbench.post("/decks", {"copy_of": "red_green_commander"})["id"]
    assert lines_of(workbench, copy) == lines_of(workbench, "red_green_commander")
    workbench.call("DELETE", f"/decks/{copy}")
    assert workbench.refused("GET", f"/decks/{copy}")[0] == 404
    assert workbench.post("/decks", {})["id"] != copy


def test_a_random_deck_is_the_commands(workbench, capsys):
    deck = workbench.post("/decks/random", {"colors": "RG", "seed": 3})["id"]
    built = command(capsys, "deck", "random", "--colors", "RG", "--seed", 3)["result"]["main"]
    assert lines_of(workbench, deck) == {("main", name): n for name, n in built.items()}


def test_cards_are_found_by_name_rules_colour_and_cost(workbench):
    def found(**query):
        return [card["name"] for card in workbench.get("/cards", **query)["cards"]]

    assert found(name="LIGHTNING")[0].startswith("Lightning")
    assert "Ball Lightning" in found(name="lightning")
    cheap = found(text="instant damage", colors="R", most_mana=1)
    assert {"Lightning Bolt", "Shock"} <= set(cheap)
    assert not {"Mogg Fanatic", "Lightning Strike", "Mountain"} & set(cheap)
    assert workbench.get("/cards", name="Lihgtning Bolt")["nearest"][0] == "Lightning Bolt"


def test_a_link_is_followed_only_to_a_deck_site(tmp_path):
    with local_site() as site, serving(tmp_path, APNAP_MTGTOP8_URL=site.url) as running:
        site.pages["/mtgo?d=7"] = 200, {}, BURN.encode()
        deck = running.post("/decks/links", {"link": "https://mtgtop8.com/event?e=1&d=7"})
        assert (deck["name"], deck["size"]) == ("MTGTop8 7", 24)
        _, reason = running.refused("POST", "/decks/links", {"link": f"{site.url}/mtgo?d=7"})
        assert "links are read only from" in reason
        assert len(site.asked) == 1


def test_pictures_come_from_the_catalog_once(tmp_path, capsys):
    with local_site() as site, local_site() as stranger:
        addresses = {"Shock": site.url, "Opt": site.url, "Zap": stranger.url}
        cards = [
            card_object(name, image_uris={"normal": f"{url}/{name}"})
            for name, url in addresses.items()
        ]
        site.pages |= {"/Shock": (200, {}, JPEG), "/Opt": (200, {}, b"<script>")}
        bulk, catalog = write_bulk(tmp_path / "bulk", cards), tmp_path / "catalog.sqlite"
        command(capsys, "catalog", "sync", bulk, "--catalog", catalog)
        with serving(tmp_path, "--catalog", catalog, APNAP_SCRYFALL_API=site.url) as running:
            assert running.get("/about")["has_pictures"]
            for _ in range(2):
                answer = running.http.get("/api/cards/picture?name=shock")
                assert (answer.content, answer.headers["content-type"]) == (JPEG, "image/jpeg")
            assert [path for path, _ in site.asked] == ["/Shock"]
            for name in ("Opt", "Zap", "Mountain"):
                assert running.refused("GET", "/cards/picture", name=name)[0] == 404
            assert not stranger.asked
            listing = running.get("/decks/red_burn/check")["formats"]["modern"]["list"]
            assert listing["source"].startswith("the catalog")
