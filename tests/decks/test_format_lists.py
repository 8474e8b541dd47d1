import pytest

from apnap import Cards, InvalidInput
from apnap.decks.legality.lists import NO_LIST, format_list
from support.forge_folder import BASICS, edition, write_formats

#          Standard, Vintage, Pauper, Commander
STATUSES = {
    "Regular": "legal legal legal legal",
    "Outlaw": "banned banned banned banned",
    "Elder": "not_legal legal legal legal",  # Vintage names its set by an earlier code
    "Scarce": "not_legal restricted not_legal legal",  # common only on Arena
    "Reprint": "unknown legal not_legal legal",  # again in a later expansion
    "Guest": "not_legal legal not_legal legal",  # again in a later Commander set
    "Downshift": "legal legal unknown legal",  # common only in a later set
    "Newcomer": "unknown unknown unknown unknown",
    "Latecomer": "unknown unknown not_legal unknown",  # new, and rare
    "Unprinted": "unknown unknown unknown unknown",
    "Replica": "not_legal legal not_legal legal",  # common only in a set that Vintage leaves out
    "Joke": "not_legal not_legal not_legal not_legal",
    "Acorn": "not_legal not_legal not_legal not_legal",
    "Pixel": "not_legal not_legal not_legal not_legal",
    "A-Regular": "not_legal not_legal not_legal not_legal",
}


def allowed(listing):
    return sorted(
        name for name, said in listing.statuses.items() if said in ("legal", "restricted")
    )


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    return write_formats(tmp_path_factory.mktemp("res"))


@pytest.mark.parametrize("name", STATUSES)
def test_each_card_has_a_status(cards, name):
    lists = [format_list(cards, each) for each in ("Standard", "vintage", "PAUPER", "edh")]
    assert " ".join(each.status(name) for each in lists) == STATUSES[name]


def test_the_pool_is_the_legal_and_restricted_cards(cards):
    expected = ["Broken", "Chief", "Downshift", "Regular", *BASICS]
    assert allowed(format_list(cards, "standard")) == sorted(expected)
    assert "Scarce" in allowed(format_list(cards, "vintage"))


def test_a_list_is_dated_by_its_newest_set_or_by_its_neighbours(cards):
    assert format_list(cards, "standard").to_dict() == {
        "source": "Forge's formats/Sanctioned/Standard.txt",
        "date": "2020-02-02",
        "dated_by": "the release of NEW, the newest set that it lists",
    }
    commander = format_list(cards, "commander")
    assert (commander.date, commander.dated_by[:11]) == ("2020-02-02", "an estimate")


def test_a_lone_file_with_no_sets_has_no_date(tmp_path):
    cards = write_formats(tmp_path)
    for name in ("Standard", "Vintage"):
        (tmp_path / f"formats/Sanctioned/{name}.txt").unlink()
    commander = format_list(cards, "commander")
    assert (commander.date, commander.status("Newcomer")) == (None, "legal")


def test_without_a_file_no_card_is_known(cards):
    for listing in (format_list(cards, "modern"), format_list(Cards.starter(), "modern")):
        assert (listing.source, allowed(listing), listing.status("Shock")) == (
            NO_LIST,
            [],
            "unknown",
        )


def test_edited_files_are_noticed(tmp_path):
    assert format_list(write_formats(tmp_path), "standard").status("Unprinted") == "unknown"
    (tmp_path / "editions/e0.txt").write_text(edition("OLD", "2001-01-01", "Core", "C Unprinted"))
    (tmp_path / "formats/Sanctioned/Standard.txt").write_text(
        "Name:Standard\nSets:OLD\nAdditional:Joke", encoding="utf-16"
    )
    assert allowed(format_list(Cards.load(tmp_path), "standard")) == ["Joke", "Unprinted"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name:Standard\nBaned:Outlaw", r"Standard.txt:2: 'Baned' is no key.*'Banned'"),
        ("Name:Standard\nRarities:C, Q", r"Standard.txt:2: 'Q' is no rarity"),
        ("Name:Standard\nSets:XYZ", "none of its sets"),
        ("", "is no format file"),
    ],
)
def test_a_bad_file_is_named_and_spoils_no_other(tmp_path, text, message):
    cards = write_formats(tmp_path)
    (tmp_path / "formats/Sanctioned/Standard.txt").write_text(text)
    with pytest.raises(InvalidInput, match=message):
        format_list(cards, "standard")
    assert format_list(cards, "pauper").status("Regular") == "legal"


def test_an_unknown_format_gets_the_nearest(cards):
    with pytest.raises(InvalidInput, match="did you mean 'modern'"):
        format_list(cards, "modren")
