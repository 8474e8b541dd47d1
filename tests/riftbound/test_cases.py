import re
from pathlib import Path

import pytest

import apnap.riftbound
from apnap import InvalidInput
from apnap.riftbound.edition import all_clauses, clause_texts
from apnap.riftbound.kernel import timing
from apnap.riftbound.proof import declarations, rules_verdict, timing_rules
from apnap.riftbound.scripts.cases import read_cases, run_case, shipped_cases

CASES = shipped_cases()
CLAUSE = r"\d{3}(?:\.(?:\d+|[a-z]\b))*"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.heading.where)
def test_case(case, practice):
    result = run_case(case, practice)
    assert result.status == "passed", result.reason


def test_at_least_150_cases_each_cite_clauses_that_exist():
    assert len(CASES) >= 150
    assert all(case.rules for case in CASES)
    assert {rule for case in CASES for rule in case.rules} <= set(all_clauses())


def test_each_timing_rule_has_a_legal_case_and_a_near_miss():
    for is_near_miss in (False, True):
        cited = {rule for case in CASES if case.is_near_miss == is_near_miss for rule in case.rules}
        assert set(timing_rules()) - cited == set()


def test_the_timing_rules_include_all_that_the_timing_module_cites():
    cited = set(re.findall(rf'"({CLAUSE})"', Path(timing.__file__).read_text()))
    assert len(cited) > 10
    assert cited <= set(timing_rules())


def test_the_source_and_the_scope_cite_only_clauses_that_exist():
    source = "".join(p.read_text() for p in Path(apnap.riftbound.__file__).parent.rglob("*.py"))
    cited = set(re.findall(rf'"({CLAUSE})"', source))
    cited |= set(re.findall(r"(?<!TR )\b(\d{3}(?:\.(?:\d+|[a-z]\b))+)", source))
    assert len(cited) > 200
    assert (cited | set(declarations()) | set(timing_rules())) - set(all_clauses()) == set()


def test_the_clause_numbers_are_those_of_the_pinned_edition(riftbound_data):
    (path,) = riftbound_data.glob("core_rules*2026-06-18.txt")
    assert tuple(clause_texts(path.read_text(encoding="utf-8"))) == all_clauses()


def test_every_clause_gets_a_status():
    verdict = rules_verdict(None, {})
    statuses = {each["clause"]: each["status"] for each in verdict.result["clauses"]}
    assert tuple(statuses) == all_clauses()
    assert [statuses[each] for each in ("309.1.a", "416.5", "821.1", "489.3")] == [
        "tested",
        "partial",
        "not_modelled",
        "not_applicable",
    ]
    assert verdict.exit_status == 0


@pytest.mark.parametrize(
    "line",
    [
        "expect Squire: might 3",
        "expect Squire: not ready",
        "expect Squire: in trash",
        "expect Knight: ready",
        "expect Squire: mihgt 2",
        "expect Sqiure: in nowhere",
        "expect game: priority B",
        "refuse 144.2: A move Squire; to Left",
        "refuse 144.2: B move Squire; to Left",
        "B end turn | expect game: turn 6",
        "deck Legend: Marshal | expect deck: legal",
    ],
)
def test_a_wrong_case_fails(line, practice):
    (case,) = read_cases(f"riftbound cases 1\ncase 144: x\nA base: Squire\n{line}", "c.txt")
    assert run_case(case, practice).status == "failed"


def test_a_case_must_check_something():
    with pytest.raises(InvalidInput, match=r"c.txt:2: a case needs"):
        read_cases("riftbound cases 1\ncase 144: x\nA end turn", "c.txt")
