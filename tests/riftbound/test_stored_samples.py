"""Files of version 1, which every later release opens."""

from pathlib import Path

from apnap.riftbound.scripts.cases import read_cases, run_case

SAMPLES = Path(__file__).parent / "samples"


def test_a_position(run):
    assert run("actions", SAMPLES / "position-1.txt", "--json").verdict["outcome"] == "supported"


def test_a_log(run):
    result = run("review", SAMPLES / "log-1.txt", "--json").result
    assert (result["judged"], result["counts"]["rule_error"]) == (14, 1)


def test_a_pack(run):
    assert "1 of 1 tests pass" in run("pack", "--pack", SAMPLES / "pack-1.txt").out


def test_cases(practice):
    cases = read_cases((SAMPLES / "cases-1.txt").read_text(encoding="utf-8"), "cases-1.txt")
    assert [run_case(each, practice).status for each in cases] == ["passed"] * 2
