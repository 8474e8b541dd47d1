import ast
import json
import re
from pathlib import Path

import pytest

import apnap.riftbound
from apnap import InvalidInput, Unsupported
from apnap.riftbound.cards.library import Library
from apnap.riftbound.cards.packs import read_pack
from apnap.riftbound.lines import DATA
from apnap.riftbound.pack_report import pack_verdict
from apnap.riftbound.words.kinds import WORDS

SOURCE = Path(apnap.riftbound.__file__).parent
ROOT = Path(__file__).parents[2]
TEXT = "[Action] (Reminder.)<br />Zap a unit for 2."

# Version 1 of the format, with the hash of TEXT as that version takes it.
SAMPLE = """riftbound pack 1
card Zap = 40f4e02d4e07
  action
  spell(deal(2, a), a=unit)
    test play it; target Giant => Giant: damage 2
"""


def test_the_shipped_pack_models_250_cards_and_passes_its_tests(printed):
    verdict = pack_verdict(printed, [])
    assert [each for card in verdict.result["cards"] for each in card["failures"]] == []
    assert verdict.result["counts"]["full"] >= 250
    assert verdict.result["counts"]["stale"] == 0
    partial = {each["name"] for each in verdict.result["cards"] if each["status"] == "partial"}
    assert partial == {"Last Rites", "Long Sword", "Sterak's Gage"}


def test_every_shipped_card_and_erratum_meets_a_printed_card(printed, riftbound_data):
    names = [c.name for p in DATA.glob("pack/*.txt") for c in read_pack(p.read_text(), p.name)]
    assert len(set(names)) == len(names) > 250
    assert all(printed.entry(each).printed for each in names)
    errata = json.loads((riftbound_data / "errata_overlay.json").read_text())["entries"]
    assert all(printed.entry(each["official_name"]).printed.erratum for each in errata)


def test_no_practice_card_has_a_printed_cards_name(printed, practice):
    assert [
        e.facts.name for e in practice.entries.values() if printed.find(e.facts.name).printed
    ] == []


def test_the_interpreter_names_no_card(printed):
    names = {each.facts.name for each in printed.entries.values()}
    for path in [
        *SOURCE.glob("kernel/*.py"),
        *SOURCE.glob("words/*.py"),
        *SOURCE.glob("decks/*.py"),
    ]:
        constants = {
            n.value for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.Constant)
        }
        assert constants & names == set(), path


def test_no_text_of_a_card_or_of_the_rules_is_shipped(riftbound_data):
    def phrases(text):
        words = re.findall(r"[a-z']+", text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
        return {tuple(words[at : at + 9]) for at in range(len(words) - 8)}

    cards = json.loads(max(riftbound_data.glob("cards*.json")).read_text())
    theirs = phrases(" ".join(each["text"]["plain"] or "" for each in cards))
    for pattern in ("core_rules*", "tournament_rules*", "errata*"):
        theirs |= phrases(max(riftbound_data.glob(pattern)).read_text())
    for path in [*SOURCE.rglob("*.py"), *DATA.rglob("*.txt"), *ROOT.glob("docs/riftbound*.md")]:
        assert phrases(path.read_text()) & theirs == set(), path


def test_the_kernel_imports_nothing_of_magic():
    for path in SOURCE.rglob("*.py"):
        assert set(re.findall(r"(?m)^\s*(?:from|import) apnap\.(\w+)", path.read_text())) <= {
            "core",
            "riftbound",
        }


def test_every_word_is_documented():
    page = (ROOT / "docs" / "riftbound-packs.md").read_text()
    assert {
        w for words in WORDS.values() for w in words if not re.search(rf"`{w}[`(]", page)
    } == set()


def test_equipment_is_refused_at_the_moment_that_its_missing_text_matters(printed, script):
    steps = "A pool: 1 fury | A base: Squire; Long Sword | A use Long Sword"
    assert script(steps, printed).play()[0].state.chain
    with pytest.raises(Unsupported, match=r"p.txt:5: Long Sword is not modelled once attached"):
        script(f"{steps} | resolve", printed).play()


@pytest.fixture
def load(card_file, tmp_path):
    def library(text=TEXT, pack=SAMPLE):
        (tmp_path / "pack.txt").write_text(pack)
        return Library.load(str(card_file(("Zap", text))), None, [str(tmp_path / "pack.txt")])

    return library


def statuses(library):
    (card,) = pack_verdict(library, ["Zap"]).result["cards"]
    return card["status"], [each["status"] for each in card["clauses"]], card["failures"]


def test_the_sample_pack_is_read(load):
    assert statuses(load()) == ("full", ["full", "full"], [])


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"energy": 1', '"energy": 1.0', None),
        ('"Spell"', '" spell "', None),
        ('"Zap"', '"Zap "', None),
        ('"energy": 1', '"energy": 1.5', "attributes.energy: expected a whole number"),
        ('"Spell"', '"Spell."', "classification.type: expected one of unit, .*not 'Spell.'"),
        ('"Fury"', '"Furry"', r"domain\[0\]: expected one of fury"),
        ('"Zap"', '""', "name: expected a name"),
    ],
)
def test_a_card_file_is_read_rightly_or_refused(card_file, old, new, complaint):
    path = card_file(("Zap", TEXT))
    path.write_text(path.read_text().replace(old, new))
    if complaint:
        with pytest.raises(InvalidInput, match=complaint):
            Library.load(str(path))
    else:
        card = Library.load(str(path)).card("Zap")
        assert (card.name, card.kind, repr(card.energy)) == ("Zap", "spell", "1")


def test_reminder_text_does_not_matter(load):
    assert statuses(load(TEXT.replace("Reminder", "Other")))[0] == "full"


def test_new_text_makes_a_card_stale_and_it_is_refused(load, script):
    library = load(TEXT.replace("2", "3"))
    assert statuses(library) == ("stale", ["stale", "stale"], [])
    with pytest.raises(Unsupported, match="Zap is not modelled"):
        script("A pool: 1 energy | A hand: Zap | A base: Page | A play Zap", library).play()


def test_an_erratum_makes_a_card_stale(load, tmp_path):
    entries = [{"official_name": "Zap", "new_text": "Zap for 3."}]
    (tmp_path / "errata.json").write_text(json.dumps({"entries": entries}))
    assert statuses(load())[0] == "stale"


@pytest.mark.parametrize(
    ("pack", "expected"),
    [
        (SAMPLE + "unsupported: the rest", ("partial", ["full", "full", "unsupported"])),
        (SAMPLE + "partial: not all", ("partial", ["full", "partial"])),
        (SAMPLE.partition("    test")[0], ("partial", ["full", "partial"])),
        (SAMPLE.partition("  action")[0] + "unsupported: all", ("unsupported", ["unsupported"])),
    ],
)
def test_what_is_missing_or_untested_is_not_full(load, pack, expected):
    library = load(pack=pack)
    assert statuses(library)[:2] == expected
    assert library.card("Zap").gaps


@pytest.mark.parametrize(
    ("old", "new", "failure"),
    [("deal(2", "deal(3", "damage is 3"), ("  action\n", "", "differs in action")],
)
def test_a_wrong_program_fails_its_tests(load, old, new, failure):
    library = load(pack=SAMPLE.replace(old, new))
    assert failure in statuses(library)[2][0]
    assert pack_verdict(library, []).exit_status == 1


@pytest.mark.parametrize(
    ("clause", "complaint"),
    [
        ("spell(dael(2, a), a=unit)", "did you mean 'deal'"),
        ("spell(deal(2, a))", "used before it is chosen"),
        ("spell(deal(unit, a), a=unit)", "no word for amount"),
        ("spell(draw)", "needs its count"),
        ("spell(draw(1, you, 3))", "at most 2"),
        ("spell(draw(1, palyer=you))", "did you mean 'player'"),
        ("spell(draw(1000))", "out of range"),
        ("spell(draw(1)", "is no program"),
        ("spell(draw(1), a=destination(me))", "are destinations"),
        ("__import__('os').system('x')", "no word for clause"),
        ("spell(" + "may(" * 20 + "draw(1)" + ")" * 21, "nested"),
        ("spell(" + "-" * 1900 + "1)", "no word|no program"),
        ("use(exhaust, add(2), reaction=True)", "must add one resource"),
        ('spell(token("Nobody"))', "no card is named 'Nobody'"),
        ('spell(token("Spark"))', "Spark is no token"),
        ("test => A: hand 1", "follows the program"),
        ("card Mine = unit", "twice"),
        ("card Other = unit, might lots", "is no domain"),
    ],
)
def test_a_bad_pack_is_refused_at_its_line(clause, complaint):
    with pytest.raises(InvalidInput, match=rf"^my.txt:3: .*({complaint})"):
        Library((), read_pack(f"riftbound pack 1\ncard Mine = spell\n{clause}", "my.txt"))


@pytest.mark.parametrize("rule", ["might(1, me), only=mighty", "grant(tank, unit(having(tank)))"])
def test_abilities_that_depend_on_each_other_are_refused(script, rule):
    pack = f"riftbound pack 1\ncard Loop = unit, might 1\npassive({rule})"
    with pytest.raises(Unsupported, match="depend on each other"):
        script("A base: Loop", Library((), read_pack(pack, "my.txt")))
