"""The outside scenarios: those that passed keep passing, and only with the right expectations."""

from dataclasses import replace
from pathlib import Path

import pytest

from apnap.proof.checking import read_checks, run_checks
from apnap.proof.results import Status

PASSING = (Path(__file__).parent / "passing_scenarios.txt").read_text().split()
PARTS = 8


@pytest.fixture(scope="module")
def scenarios(outside_scenarios):
    return {scenario.id: scenario for scenario in read_checks([outside_scenarios])}


@pytest.mark.parametrize("part", range(PARTS))
def test_a_scenario_that_passed_still_passes(scenarios, forge_cards, part):
    results = run_checks([scenarios[name] for name in PASSING[part::PARTS]], forge_cards)
    assert results
    assert {each.id: each.reason for each in results if each.status != Status.PASSED} == {}


def wrong(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, list):
        return [value[0] + 1, value[1]]
    return value + 1 if isinstance(value, int) else "p0" if value == "p1" else "p1"


def test_passing_scenarios_fail_with_one_expected_value_changed(scenarios, forge_cards):
    """Another line may meet the changed value, where the scenario leaves a decision open."""
    changed = []
    for number, name in enumerate(PASSING[::10]):
        if expect := list(scenarios[name].expect):
            place = number % len(expect)
            expect[place] = replace(expect[place], wanted=wrong(expect[place].wanted))
            changed.append(replace(scenarios[name], expect=tuple(expect)))
    statuses = [result.status for result in run_checks(changed, forge_cards, budget=50)]
    assert len(statuses) > 80
    assert statuses.count(Status.FAILED) >= 0.95 * len(statuses)
