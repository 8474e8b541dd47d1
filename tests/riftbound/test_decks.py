import json

import pytest

from apnap import InvalidInput
from apnap.riftbound.decks.answers import check_deck, swap_cards
from apnap.riftbound.decks.bans import read_bans
from apnap.riftbound.decks.lists import parse_deck, read_deck

AKALI, KENNEN = "sg-001-rogue-assassin.txt", "sg-002-heart-of-the-tempest.txt"
YI, RENGAR = "sg-003-wuju-bladesman.txt", "ottawa-showdown-rengar.json"


@pytest.fixture
def ban_file(riftbound_data):
    return str(max(riftbound_data.glob("banlist*.json")))


@pytest.fixture
def bans(ban_file, printed):
    return read_bans(ban_file, printed)


@pytest.fixture
def edited(riftbound_data):
    def deck(name, old="", new=""):
        text = (riftbound_data / "decks" / name).read_text()
        assert old in text
        return parse_deck(text.replace(old, new, 1), name)

    return deck


@pytest.mark.parametrize(
    ("name", "outcome", "incomplete"),
    [
        (AKALI, "supported", {"Long Sword": 2, "Sterak's Gage": 1}),
        (KENNEN, "illegal", {"Last Rites": 2}),
        (YI, "supported", {}),
        (RENGAR, "supported", {}),
    ],
)
def test_the_tournament_decks(edited, printed, bans, name, outcome, incomplete):
    verdict = check_deck(edited(name), printed, bans, True)
    coverage, sideboard = verdict.result["coverage"], verdict.result["sideboard_coverage"]
    assert verdict.outcome == outcome
    assert {name: card["copies"] for name, card in coverage["short"].items()} == incomplete
    assert (coverage["total"], coverage["full"]) == (56, 56 - sum(incomplete.values()))
    assert (sideboard["total"], sideboard["full"]) == (10, 10)


def test_the_deck_with_stacked_deck_is_illegal_and_gets_substitutes(
    run, riftbound_data, ban_file, edited, printed, bans
):
    files = ("--cards", max(riftbound_data.glob("cards*.json")), "--bans", ban_file)
    checked = run("deck", "check", riftbound_data / "decks" / KENNEN, *files, "--json")
    assert (checked.status, checked.verdict["rules"]) == (1, ["TR 601.2.d"])
    assert checked.verdict["reason"] == "Stacked Deck is banned"
    (swap,) = run("deck", "swap", riftbound_data / "decks" / KENNEN, *files, "--json").result[
        "swaps"
    ]
    offered = {each["name"]: each["copies"] for each in swap["substitutes"]}
    assert checked.result["swaps"][0]["substitutes"] == swap["substitutes"][:5]
    # One is banned too, one is at three copies, and one is outside the deck's domains.
    assert offered.keys().isdisjoint({"Called Shot", "Lightning Rush", "Dredge Up"})
    assert offered["Abandon"] == 2  # The sideboard has the third.
    for name in (name for name, copies in offered.items() if copies == 3):
        mended = edited(KENNEN, "3x Stacked Deck", f"3x {name}")
        assert check_deck(mended, printed, bans, True).outcome == "supported"


def test_obelisk_of_power_is_not_replaced_by_startipped_peak(edited, printed, bans):
    deck = edited(YI, "Star Spring", "Obelisk of Power")
    (swap,) = swap_cards(deck, printed, bans, None, 100).result["swaps"]
    assert swap["roles"] == {"runes": ["every player, outright"]}
    assert "Startipped Peak" not in [each["name"] for each in swap["substitutes"]]
    (why,) = [each["why"] for each in swap["rejected"] if each["name"] == "Startipped Peak"]
    assert "whoever holds it" in why


def test_a_battlefield_that_pays_the_same_player_is_a_substitute(edited, printed, bans):
    (swap,) = swap_cards(edited(RENGAR), printed, bans, "Seat of Power", 100).result["swaps"]
    assert "Zaun Warrens" in [each["name"] for each in swap["substitutes"]]
    assert "Grove of the God-Willow" in [each["name"] for each in swap["rejected"]]


def test_no_claim_is_made_about_a_card_that_is_not_modelled(edited, printed, bans):
    verdict = swap_cards(edited(KENNEN, "3x Stacked Deck", "3x Scrapheap"), printed, bans, None, 9)
    (swap,) = verdict.result["swaps"]
    assert verdict.outcome == "unsupported"
    assert (swap["roles"], swap["substitutes"], swap["rejected"]) == ({}, [], [])


@pytest.mark.parametrize(
    ("name", "old", "new", "rules"),
    [
        (YI, "Star Spring", "The Dreaming Tree", ["TR 601.2.d"]),
        (YI, "Star Spring", "dreaming tree", ["TR 601.2.d"]),
        (AKALI, "1x Thermo Beam", "1x Draven - Vanquisher", ["TR 601.2.d"]),
        (AKALI, "1x Thermo Beam", "1x Defy", ["TR 601.1.c.3"]),
        (AKALI, "1x Thermo Beam", "2x Thermo Beam", ["TR 601.1.c.1"]),
        (AKALI, "1x Thermo Beam", "1x Minefield", ["TR 601.1.c.2"]),
        (AKALI, "1x Block", "2x Block", ["TR 601.1.b"]),
        (AKALI, "1x Block", "1x Kai'Sa - Survivor", ["103.2.b"]),
        (AKALI, "1x Block", "1x Gust", ["103.1.b.3"]),
        (AKALI, "2x Long Sword", "2x Forgefire Cape", ["825.3.a", "103.1.b.4", "103.2.d.2"]),
        (KENNEN, "Kennen, Storm of Shuriken", "Teemo, Scout", ["103.2.a.2", "TR 601.2.d"]),
    ],
)
def test_what_makes_a_deck_illegal(edited, printed, bans, name, old, new, rules):
    found = check_deck(edited(name, old, new), printed, bans, True).rules
    assert set(found) - {"103.2.d.1"} == set(rules)


def test_a_card_may_lift_the_limit_on_its_own_copies(edited, printed, bans):
    deck = edited(KENNEN, "3x Stacked Deck\n1x Star-Crossed", "4x Spiderling")
    assert check_deck(deck, printed, bans, True).outcome == "supported"
    deck = edited(KENNEN, "3x Stacked Deck\n1x Star-Crossed", "4x Mystic Poro")
    assert check_deck(deck, printed, bans, True).rules == ("103.2.b",)


def test_each_mode_has_its_own_bans(edited, printed, ban_file):
    verdict = check_deck(edited(YI), printed, read_bans(ban_file, printed, "2v2"), True)
    assert verdict.reason == "Master Yi, Wuju Bladesman is banned"


def test_an_unknown_card_stays_in_the_denominator(edited, printed, bans):
    verdict = check_deck(edited(YI, "3x Charm", "3x Chram"), printed, bans, True)
    assert verdict.outcome == "unsupported"
    assert (verdict.result["coverage"]["full"], verdict.result["coverage"]["total"]) == (53, 56)
    assert "did you mean 'Charm'" in verdict.result["unknown"]["Chram"][0]


def test_without_a_ban_list_a_deck_is_not_called_legal(edited, printed):
    assert check_deck(edited(KENNEN), printed, None, True).outcome == "unsupported"
    assert check_deck(edited(KENNEN), printed, None, False).outcome == "supported"


def test_a_practice_card_is_no_card_for_a_real_deck(edited, printed, bans):
    verdict = check_deck(edited(AKALI, "1x Block", "1x Squire"), printed, bans, True)
    assert (verdict.outcome, list(verdict.result["unknown"])) == ("unsupported", ["Squire"])


def test_lists_as_people_type_them(tmp_path):
    text = "LEGEND:\r\n1 Marshal\r\n\r\nMain Deck (40)\r\n2 x Squire\r\n  Squire\r\n3X Spark\r\n"
    (tmp_path / "d.txt").write_text(text, encoding="utf-16", newline="")
    sections = read_deck(str(tmp_path / "d.txt")).sections
    assert (sections["legend"], sections["main"]) == ({"Marshal": 1}, {"Squire": 3, "Spark": 3})


def test_counts_may_follow_names_and_printings_and_runes_are_understood():
    text = (
        "Main:\nSquire x2\n1 Squire (OGN-001a)\nSpark [SFD-12/221] x3\nRunes:\n6 Fury\n6 Calm Rune"
    )
    sections = parse_deck(text, "d").sections
    assert sections["main"] == {"Squire": 3, "Spark": 3}
    assert sections["runes"] == {"Fury Rune": 6, "Calm Rune": 6}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("3x Squire", "d:1: '3x Squire' is no section"),
        ("Legend: X\nSidebord:", "d:2: .*did you mean 'sideboard'"),
        ("Main Deck:\n0x Squire", "d:2: expected from 1 to 99"),
        ("Main Deck:\n" + "9" * 5000 + "x Squire", "d:2: expected from 1 to 99"),
        ("", "not 0"),
        ('{"lists": [', "d:1: is not JSON"),
        ("[" * 100_000, "nested too deeply"),
        (json.dumps({"lists": [{}, {}]}), "holds 2 lists"),
        (
            json.dumps({"lists": [{"chosen_champion": 3}]}),
            r"lists\[0\].chosen_champion: expected text",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_list_is_refused(text, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        parse_deck(text, "d")
