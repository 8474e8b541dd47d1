import json
import re
from pathlib import Path

import pytest

BOLT = "p0hand=Lightning Bolt;Divination\np0battlefield=Mountain\np0 cast Lightning Bolt -> p1\n"


def written(name, text):
    Path(name).write_text(text)
    return name


def test_check_explains_a_failure_and_exits_with_1(run):
    answer = run("check", written("bug.pzl", BOLT + "resolve\nexpect p1 life 16"))
    assert answer.status == 1
    for part in ("bug: failed", "deals 3 damage", "expected: line 5", "life: 17", "1 failed"):
        assert part in answer.out


def test_check_runs_many_in_parallel_and_picks_by_id(run):
    manual = (Path(__file__).parents[2] / "docs" / "proof.md").read_text()
    example = json.loads(re.search(r"```json\n(.*)", manual)[1])
    lines = [json.dumps(example | {"id": f"s{number}"}) for number in range(60)]
    name = written("many.jsonl", "\n".join(lines))
    answer = run("check", name, "--jobs", 2, "--json")
    assert (answer.status, answer.result["passed"], answer.result["branched"]) == (0, 60, 0)
    picked = run("check", name, "--id", "s5*", "--id", "s0", "--json").result["cases"]
    assert (len(picked), picked[0]["id"], picked[0]["status"]) == (12, "s0", "passed")


def test_check_is_unsupported_if_nothing_could_run(run):
    assert run("check", written("a.pzl", "p0hand=Tarmogoyf\nexpect turn 1")).status == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "a.txt"], "neither a .jsonl nor a .pzl"),
        (["check", "a.pzl", "a.pzl"], "also used"),
        (["check", "a.pzl", "--id", "b"], "nothing has the id"),
        (["rules", "613.88"], "did you mean '613.8'"),
        (["rules", "--edition", "a.pzl"], "holds no numbered rules"),
        (["rules", "--newer", "a.pzl"], "go with --edition"),
    ],
)
def test_a_mistake_is_named(run, arguments, cause):
    written("a.pzl", BOLT + "expect turn 1")
    answer = run(*arguments)
    assert (answer.status, cause in answer.err) == (2, True)


def test_may_answers_after_the_moves_of_the_file(run):
    answer = run("may", written("a.pzl", BOLT), "p0 cast Divination", "--json")
    assert (answer.status, answer.verdict["rules"]) == (1, ["117.1a", "307.1"])
    assert run("may", "a.pzl", "p0", "pass").out == "supported: p0 may pass\n"


def test_rules_shows_a_clause_with_its_cases(run):
    answer = run("rules", "103.5", "--json")
    first = answer.result["clauses"][0]
    assert (first["clause"], first["status"]) == ("103.5", "tested")
    assert first["cases"][0]["id"] in run("rules", "103.5").out


def test_rules_sums_up_by_chapter_and_counts_no_case_that_cannot_run(run):
    answer = run("rules", "--jobs", 1, "--json")
    assert [part["part"] for part in answer.result["parts"]] == list("123456789")
    assert "cannot run on these cards" in answer.verdict["reason"]
    for entry in answer.result["clauses"]:
        if entry["status"] == "tested":
            assert "passed" in [case["status"] for case in entry["cases"]]


def test_rules_checks_citations_and_lists_what_moved(run):
    written("notes.md", "See CR 100.1 and 100.2.")
    written("old.txt", "100.1. Owls hunt by night.")
    written("new.txt", "100.1. Foxes come first.\n100.2. Owls hunt by night.")
    stale = run("rules", "--edition", "old.txt", "--cited-in", "notes.md")
    assert (stale.status, "notes.md:1: there is no 100.2" in stale.out) == (1, True)
    moved = run("rules", "--edition", "old.txt", "--newer", "new.txt", "--cited-in", "notes.md")
    assert "100.1 -> 100.2  moved\n    cited at notes.md:1" in moved.out


def test_the_stored_sample_of_cases_passes(run):
    sample = Path(__file__).parents[1] / "formats/samples/cases.pzl"
    assert [case["status"] for case in run("check", sample, "--json").result["cases"]] == ["passed"]
