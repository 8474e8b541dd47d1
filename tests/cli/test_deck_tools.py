"""`apnap deck check`, `stats` and `random`."""

from pathlib import Path

import pytest

from support.forge_folder import write_formats
from support.pond import pond_folder
from support.scryfall import card_object, write_bulk

BINDER = "9 Shock\n2 Hill Giant\n"


@pytest.fixture(scope="module")
def res(tmp_path_factory):
    return write_formats(tmp_path_factory.mktemp("res")).forge.res


@pytest.fixture
def check(run, res):
    def command(name, *options):
        return run("deck", "check", "-", "--forge", res, *options, typed=f"4 {name}\n56 Mountain")

    return command


def test_a_legal_deck_has_its_list_and_its_support(check):
    answer = check("Broken", "--format", "Standard", "--json")
    assert (answer.status, answer.verdict["outcome"], answer.result["legal"]) == (
        (0, "supported", True)
    )
    assert answer.verdict["limits"]["lists"]["standard"]["date"] == "2020-02-02"
    assert answer.result["support"]["share"] == 56 / 60
    text = check("Broken", "--format", "Standard").out
    assert "Standard.txt, dated 2020-02-02" in text
    assert "56 of 60 cards (93.3%)" in text


def test_an_illegal_deck_is_the_verdict_illegal(check):
    answer = check("Scarce", "--format", "vintage", "--json")
    assert (answer.status, answer.verdict["outcome"]) == (1, "illegal")
    assert answer.verdict["rules"] == ["100.6"]
    assert "Scarce has 4 copies, and is restricted to 1" in answer.verdict["reason"]


def test_a_newer_card_is_unknown_to_the_list(check):
    answer = check("Newcomer", "--format", "standard")
    assert answer.status == 0
    assert "unknown to this list: Newcomer" in answer.out
    assert check("Newcomer", "--format", "standard", "--json").result["legal"] is None


def test_every_named_format_must_allow_a_deck_and_otherwise_any_will_do(check):
    assert check("Elder", "--format", "standard", "--format", "vintage").status == 1
    answer = check("Elder", "--json")
    assert (answer.status, len(answer.result["formats"])) == (0, 7)
    assert answer.verdict["reason"].startswith("Legal in Vintage, Pauper; ")


def test_the_starter_pool_is_checked_by_the_rules_alone(run):
    answer = run("deck", "check", "red_burn", "--format", "modern")
    assert answer.status == 0
    assert "no list, so bans and sets are not checked" in answer.out
    short = run("deck", "check", "-", "--json", typed="59 Mountain")
    assert (short.status, short.verdict["rules"]) == (1, ["100.2a", "903.3", "903.5a"])


def test_a_catalog_is_preferred_to_forges_files(run, check, monkeypatch, tmp_path):
    monkeypatch.setenv("APNAP_DATA", str(tmp_path))
    assert "holds no catalog" in check("Regular", "--lists", "catalog").err
    objects = [
        card_object("Regular", legalities={"standard": "banned"}),
        card_object("Newcomer", legalities={"standard": "legal"}),
        card_object("Latecomer", legalities={"standard": "not_legal"}, released_at="2999-01-01"),
    ]
    bulk = write_bulk(Path("default-cards-20260101000000.jsonl.gz"), objects)
    assert run("catalog", "sync", bulk).status == 0

    def found(name, format_name, *options):
        result = check(name, "--format", format_name, "--json", *options).result
        return result["legal"], result["formats"][format_name]["list"]["source"][:11]

    assert found("Regular", "standard") == (False, "the catalog")
    assert found("Newcomer", "standard") == (True, "the catalog")
    assert found("Latecomer", "standard") == found("Elder", "standard") == (None, "the catalog")
    assert found("Regular", "standard", "--lists", "forge") == (True, "Forge's for")
    assert found("Regular", "pauper") == (True, "Forge's for")


def test_stats_prints_tables_and_gives_exact_odds(run):
    deck = "4 Shock\n32 Hill Giant\n24 Mountain"
    text = run("deck", "stats", "-", "--card", "shock", "--turns", "9", typed=deck).out
    assert "60 cards, 24 lands, mean mana value 3.67" in text
    assert "1+ of the 4 named 39.9% 44.5%" in " ".join(text.split())
    odds = run("deck", "stats", "-", "--json", typed=deck).result["odds"]
    assert odds["copies"]["4"][0]["on_the_play"]["exact"] == "38962/97527"


def test_a_random_deck_is_printed_or_written_with_its_recipe(run):
    options = "--colors", "uw", "--seed", 7, "--include", "2 Absorb", "--profile", "lands=25"
    built = run("deck", "random", *options, "--json").result
    assert (built["name"], built["main"]["Absorb"]) == ("Random WU 7", 2)
    assert run("deck", "random", *options, "-o", "mine.dck").status == 0
    printed = run("deck", "random", *options).out
    assert printed == Path("mine.dck").read_text()
    assert '"seed": 7' in printed
    shorthand = "random:colors=WU,seed=7,include=2 Absorb,lands=25"
    assert run("deck", "convert", shorthand, "--json").result["main"] == built["main"]


def test_a_thin_pool_is_an_error_with_data(run):
    Path("binder.txt").write_text(BINDER)
    options = "deck", "random", "--collection", "binder.txt", "--colors", "R"
    answer = run(*options, "--json")
    assert (answer.status, answer.verdict["outcome"]) == (2, "invalid_input")
    assert answer.result == {"colors": "R", "pool_size": 2, "missing": {"spells": 27}}
    plain = run(*options)
    assert (plain.out, "27 too few" in plain.err) == ("", True)


def test_sim_and_play_take_a_random_deck(run):
    legend = "random:include=Talrand, Sky Summoner,curve=1,2,3,2,1,1,seed=1"
    answer = run("sim", "random:colors=WU,seed=7", legend, "--games", 2, "--jobs", 1, "--json")
    assert (answer.status, answer.result["games"], answer.result["errors"]) == (0, 2, 0)
    assert run("play", "random:", "--json").verdict["outcome"] == "decision_required"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("WU", "'WU' is no KEY=VALUE"),
        ("color=WU", "did you mean 'colors'"),
        ("seed=x", "seed is a whole number"),
        ("seed=1,seed=2", "seed is given twice"),
        ("format=modern", "there is no list for modern"),
        ("set=M10", "sets come with Forge's cards"),
        ("pool=absent.txt", "absent.txt: cannot be read"),
    ],
)
def test_bad_settings_are_explained(run, settings, message):
    answer = run("deck", "stats", f"random:{settings}")
    assert answer.status == 2
    assert message in answer.err


def test_a_collections_tokens_are_counted_and_are_no_legal_cards(run):
    def deck(*arguments):
        rows = "Count,Name,Edition\n58,Mountain,m10\n1,Shock,m21\n1,Clue,tmh2\n"
        return run("deck", *arguments, "-", "--json", typed=rows)

    assert deck("convert").result["counts"]["main"] == 60
    stats = deck("stats").result
    assert (stats["cards"], stats["mean_mana_value"]) == (60, 1)
    checked = deck("check", "--format", "modern")
    assert (checked.verdict["rules"], checked.result["support"]["supported"]) == (["108.2b"], 59)
    assert deck("swap").verdict["reason"] == "tokens are no cards: take Clue Token out of the deck"


@pytest.mark.parametrize(("option", "short"), [("--collection", 27), ("--pool", 25)])
def test_a_pool_comes_from_standard_input(run, option, short):
    answer = run("deck", "random", option, "-", "--colors", "R", "--json", typed=BINDER)
    assert answer.result["missing"] == {"spells": short}


@pytest.mark.parametrize(("given", "form"), [("dck", "forge"), (".COD", "cockatrice")])
def test_a_form_answers_to_its_suffix(run, given, form):
    assert run("deck", "convert", "red_burn", "--to", given, "--json").result["form"] == form


@pytest.mark.parametrize(
    "command",
    [
        ("stats", "-", "--card"),
        ("swap", "-", "--games", "0", "--ban"),
        ("random", "--pool", "-", "--colors", "G", "--include"),
    ],
)
def test_an_option_takes_a_name_as_a_list_does(run, tmp_path, command):
    forge = pond_folder(tmp_path / "pond")
    typed = "4 Newt\n56 Bog"
    by_name, by_flavor = (
        run("deck", *command, name, "--forge", forge, "--json", typed=typed).verdict
        for name in ("Newt", "Ziggy, Terror of Ponds")
    )
    assert by_flavor == by_name
    assert "named" not in by_flavor["reason"]


def test_a_deck_with_a_commander_is_checked_in_commander(run):
    listed = "Commander\n1 Halana and Alena, Partners\n\nDeck\n98 Forest\n1 Island"
    answer = run("deck", "check", "-", "--json", typed=listed)
    assert (answer.status, list(answer.result["formats"])) == (1, ["commander"])
    assert run("deck", "check", "-", "--format", "vintage", typed=listed).status == 0
