import json

import pytest

from apnap import Cards, InvalidInput
from apnap.decks import links
from apnap.decks.finding import find_deck, find_each
from support.sites import local_site

ARCHIDEKT, PAGE = "https://archidekt.com/decks/12/my_deck", "/api/decks/12/"


@pytest.fixture(autouse=True)
def site(monkeypatch):
    """It stands in for every site."""
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv("APNAP_MOXFIELD_USER_AGENT", raising=False)
    monkeypatch.setattr(links, "PAUSE_SECONDS", 0)
    with local_site() as server:
        for each in links.SITES:
            monkeypatch.setenv(each.setting("URL"), server.url)
        yield server


def found(link):
    return find_deck(link, Cards.starter())


def sent(document):
    return 200, {}, json.dumps(document).encode()


def test_archidekt(site):
    def entry(count, name, *categories, **more):
        card = {"oracleCard": {"name": name}, "edition": {"editioncode": "aaa"}}
        return {"quantity": count, "categories": list(categories) or None, "card": card, **more}

    categories = [
        {"name": "Boss", "isPremier": True, "includedInDeck": True},
        {"name": "Sideboard", "includedInDeck": True},
        {"name": "Cuts", "includedInDeck": False},
    ]
    cards = [
        entry(1, "Lightning Bolt", "Boss"),
        entry(20, "Mountain"),
        entry(2, "Forest", "Land", "Cuts"),
        entry(3, "Island", "Sideboard"),
        entry(1, "Plains", "Land", companion=True),
        entry(4, "Swamp", "Cuts", "Land"),
        entry(9, "Swamp", deletedAt="2020-01-01"),
    ]
    site.pages[PAGE] = sent({"name": "Mine", "categories": categories, "cards": cards})
    deck = found(ARCHIDEKT)
    assert (deck.name, deck.commanders) == ("Mine", {"Lightning Bolt": 1})
    assert deck.main == {"Mountain": 20, "Forest": 2}
    assert (deck.sideboard, deck.maybeboard) == ({"Island": 3, "Plains": 1}, {"Swamp": 4})
    ((_, headers),) = site.asked
    assert headers["User-Agent"].startswith("apnap/")


def test_mtgtop8(site):
    site.pages["/mtgo?d=34"] = 200, {}, b"20 Mountain\r\nSideboard\r\n2 Lightning Bolt\r\n"
    deck = found("www.mtgtop8.com/event?e=5&d=34&f=MO")
    assert (deck.name, deck.main) == ("MTGTop8 34", {"Mountain": 20})
    assert deck.sideboard == {"Lightning Bolt": 2}


def test_a_link_for_several_seats_is_asked_for_once(site):
    site.pages["/mtgo?d=1"] = 200, {}, b"1 Forest"
    link = "https://mtgtop8.com/mtgo?d=1"
    decks = find_each([link, "red_burn", link], Cards.starter())
    assert [deck.name for deck in decks] == ["MTGTop8 1", "Red Burn", "MTGTop8 1"]
    assert len(site.asked) == 1


def test_moxfield_is_asked_only_with_its_approval(site, monkeypatch):
    def board(count, name):
        return {"cards": {"id": {"quantity": count, "card": {"name": name, "set": "aaa"}}}}

    boards = {"mainboard": board(20, "Mountain"), "companions": board(1, "Forest")}
    boards |= {"maybeboard": board(2, "Island"), "planes": {"cards": {}}}
    site.pages["/v3/decks/all/a-B_1"] = sent({"name": "Mine", "boards": boards})
    link = "https://www.moxfield.com/decks/a-B_1/primer#top"
    with pytest.raises(InvalidInput, match="only programs that it has approved: export"):
        found(link)
    assert site.asked == []
    monkeypatch.setenv("APNAP_MOXFIELD_USER_AGENT", "Approved 123")
    deck = found(link)
    assert (deck.main, deck.sideboard) == ({"Mountain": 20}, {"Forest": 1})
    assert deck.maybeboard == {"Island": 2}
    assert site.asked[0][1]["User-Agent"] == "Approved 123"


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ((403, {}, b""), "Archidekt refused the request .*403.*; export the deck"),
        ((429, {"Retry-After": "9"}, b""), "refused .* in 9 seconds.*; export the deck"),
        ((404, {}, b""), "no such deck, or it is private"),
        ((500, {}, b""), "500 Internal Server Error"),
        ((200, {}, b"<html>Are you human?"), "sent a page with no deck; export the deck"),
        (sent({"categories": [], "cards": [{"quantity": 1}]}), r"cards\[0\]: 'card' is missing"),
    ],
)
def test_a_failure_is_told_and_not_tried_again(site, page, message):
    site.pages[PAGE] = page
    with pytest.raises(InvalidInput, match=message):
        found(ARCHIDEKT)
    assert len(site.asked) == 1


def test_no_other_server_is_asked(site):
    with local_site() as other:
        site.pages[PAGE] = 302, {"Location": other.url}, b""
        with pytest.raises(InvalidInput, match="which is not followed"):
            found(ARCHIDEKT)
        host = other.url.removeprefix("http://")
        for link in (f"{other.url}/decks/12", f"http://archidekt.com@{host}/decks/12"):
            with pytest.raises(InvalidInput, match="links are read only from Moxfield, Archidekt"):
                found(link)
        assert other.asked == []


def test_a_link_to_another_page_of_a_site_is_refused(site):
    with pytest.raises(InvalidInput, match=r"not a link to one deck, .*d=NUMBER"):
        found("https://mtgtop8.com/event?e=5")
    assert site.asked == []


def test_requests_to_one_site_are_spaced(site, monkeypatch):
    pauses = []
    monkeypatch.setattr(links, "PAUSE_SECONDS", 1000)
    monkeypatch.setattr(links.time, "sleep", pauses.append)
    site.pages["/mtgo?d=1"] = 200, {}, b"1 Forest"
    for _ in range(2):
        found("https://mtgtop8.com/mtgo?d=1")
    assert 0 < pauses[-1] <= 1000
