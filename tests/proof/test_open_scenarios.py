"""The outside scenarios: those that passed keep passing, and only with the right expectations."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from apnap.proof.checking import read_checks, run_checks
from apnap.proof.results import Status

PASSING = (Path(__file__).parent / "passing_scenarios.txt").read_text().split()
LEFT_PAGE = Path(__file__).parents[2] / "docs" / "scenarios-left.md"
LEFT = re.findall(r"\bx-[0-9a-f]{8}\b", LEFT_PAGE.read_text(encoding="utf-8"))
PARTS = 8


@pytest.fixture(scope="module")
def scenarios(outside_scenarios):
    return {scenario.id: scenario for scenario in read_checks([outside_scenarios])}


@pytest.mark.parametrize("part", range(PARTS))
def test_a_scenario_that_passed_still_passes(scenarios, forge_cards, part):
    results = run_checks([scenarios[name] for name in PASSING[part::PARTS]], forge_cards)
    assert results
    assert {each.id: each.reason for each in results if each.status != Status.PASSED} == {}


def test_no_scenario_is_listed_twice():
    assert LEFT
    assert len({*PASSING, *LEFT}) == len(PASSING) + len(LEFT)


def test_93_in_100_pass_and_98_in_100_of_those_that_can_run(scenarios):
    assert len(PASSING) >= 0.93 * len(scenarios)
    assert len(PASSING) >= 0.98 * (len(PASSING) + len(LEFT))


def test_a_scenario_that_is_listed_as_left_still_fails(scenarios, forge_cards):
    results = run_checks([scenarios[name] for name in LEFT], forge_cards, budget=5)
    assert {each.id: each.status for each in results} == dict.fromkeys(LEFT, Status.FAILED)


def test_every_other_scenario_has_a_card_that_is_not_supported(scenarios, forge_cards):
    """If this fails, run scripts/refresh_passing_scenarios.py, and list what still fails."""
    unlisted = [
        name
        for name in sorted(scenarios.keys() - {*PASSING, *LEFT})
        if all(
            card in forge_cards and not forge_cards.missing(card) for card in scenarios[name].cards
        )
    ]
    assert unlisted == []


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
