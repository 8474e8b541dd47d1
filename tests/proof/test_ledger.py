import tomllib
from pathlib import Path

import pytest

import apnap
from apnap.core import ledger
from apnap.core.clauses import all_clauses, clauses_in
from apnap.core.ledger import Evidence, Standing
from apnap.proof.checking import run_checks
from apnap.proof.ledger.citations import PACKAGE, citations_in, dangling
from apnap.proof.ledger.editions import Change, Edition, changes, read_edition
from apnap.proof.ledger.evidence import CASES, gather, shipped_cases
from apnap.proof.results import Status

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", sorted(each.name for each in CASES.glob("*.pzl")))
def test_every_case_that_ships_passes(forge_cards, name):
    cases = [case for case in shipped_cases() if Path(case.source).name == name]
    results = run_checks(cases, forge_cards)
    assert results
    left = {each.id: (each.reason, each.mismatches) for each in results if each.status != "passed"}
    assert left == {}


def test_four_in_five_of_the_core_rules_that_apply_are_tested(forge_cards):
    entries = ledger.entries(all_clauses(), gather(shipped_cases(), forge_cards))
    assert ledger.tally(entries, ledger.CORE)["share"] >= 0.8


def test_with_the_starter_pool_a_case_passes_or_cannot_run():
    statuses = {each.status for each in run_checks(shipped_cases(), apnap.Cards.starter())}
    assert statuses == {Status.PASSED, Status.UNSUPPORTED}


def test_a_case_that_ships_has_a_title_and_cites_only_rules_that_apply():
    declared = ledger.declarations()
    idle = {clause for clause in declared if declared[clause][0] == Standing.NOT_APPLICABLE}
    cases = shipped_cases()
    assert [case.id for case in cases if not (case.title and case.rules)] == []
    assert {case.id: idle & set(case.rules) for case in cases if idle & set(case.rules)} == {}


@pytest.mark.parametrize(
    ("statuses", "standing"),
    [
        ([], Standing.NOT_MODELLED),
        (["unsupported"], Standing.NOT_RUN),
        (["unsupported", "failed"], Standing.NOT_MODELLED),
        (["failed"], Standing.NOT_MODELLED),
        (["passed", "unsupported"], Standing.TESTED),
        (["passed", "failed"], Standing.PARTIAL),
    ],
)
def test_tested_is_derived_from_the_cases_that_cite_that_very_clause(statuses, standing):
    evidence = [Evidence("c", "", "", ("103.5",), status) for status in statuses]
    rule, subrule = ledger.entries(["103.5", "103.5c"], evidence)
    assert (rule.standing, subrule.standing) == (standing, Standing.NOT_MODELLED)


def test_the_share_leaves_out_only_what_does_not_apply():
    evidence = [Evidence("c", "", "", ("104.4a", "104.4b"), "passed")]
    counts = ledger.tally(ledger.entries(clauses_in("104.4"), evidence), ["104"])
    assert (counts["rules"], counts["tested"], counts["partial"]) == (10, 1, 1)
    assert counts["share"] == 1 / 3


def test_a_rule_holds_its_subrules_and_not_its_longer_namesakes():
    assert clauses_in("107.1") == ["107.1", "107.1a", "107.1b", "107.1c"]
    assert clauses_in("107.1a") == ["107.1a"]
    assert clauses_in("10") == clauses_in("nonsense") == []


def test_the_pinned_numbers_are_those_of_the_text(rules_text):
    assert tuple(read_edition(rules_text).texts) == all_clauses()


def test_every_citation_names_a_rule():
    citations = citations_in([PACKAGE, ROOT / "docs", ROOT / "README.md"])
    assert len(citations) > 1000
    assert dangling(citations, all_clauses()) == []


def test_citations_are_found_in_lists_and_ranges_and_across_lines(tmp_path):
    path = tmp_path / "a.py"
    path.write_text('x = 100.5\n# CR 601.2b-z, 500-514 and\n# 999.1.\ny = "117.1q"\n')
    found = citations_in([tmp_path])
    assert [each.cited for each in dangling(found, all_clauses())] == ["601.2z", "999.1", "117.1q"]
    assert (len(found), found[-1].where) == (6, f"{path}:4")


def test_a_newer_edition_is_compared_by_words():
    old = {
        "100.1": "Owls hunt by night. See rule 100.2.",
        "100.2": "Badgers dig their setts in sandy banks beside old hedges.",
        "100.3": "Herons stand still.",
        "100.4": "Otters swim upstream in the early morning light.",
    }
    new = {
        "100.1": "Owls hunt by night. See rule 100.3.",
        "100.2": "Foxes are new here.",
        "100.3": "Badgers dig their setts in sandy banks beside old hedges.",
        "100.4": "Otters swim downstream in the early morning light.",
    }
    assert changes(Edition("a", old), Edition("b", new)) == [
        Change("moved", "100.2", "100.3"),
        Change("removed", "100.3", None),
        Change("reworded", "100.4", "100.4"),
        Change("added", None, "100.2"),
    ]


def test_each_edit_that_breaks_a_rule_still_fits_the_source():
    root = Path(__file__).parents[2]
    edits = tomllib.loads((root / "scripts" / "break_rules.toml").read_text())["edit"]
    for edit in edits:
        assert (root / "src" / "apnap" / edit["file"]).read_text().count(edit["text"]) == 1, edit
