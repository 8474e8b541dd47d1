import json

import pytest

from apnap.core.errors import Error, Illegal, InvalidInput, Unsupported
from apnap.core.verdict import Outcome, Verdict


def test_the_envelope_has_five_keys_and_names_the_rules_edition():
    verdict = Verdict(Outcome.SUPPORTED, "done", ("104.2a",), {"turns": 9}, {"name": "Jötun"})
    assert verdict.to_json().isascii()
    assert json.loads(verdict.to_json()) == {
        "outcome": "supported",
        "reason": "done",
        "rules": ["104.2a"],
        "limits": {"rules_edition": "Comprehensive Rules 2026-04-17", "turns": 9},
        "result": {"name": "Jötun"},
    }


def test_exit_statuses():
    assert {outcome.value: Verdict(outcome).exit_status for outcome in Outcome} == {
        "supported": 0,
        "illegal": 1,
        "invalid_input": 2,
        "unsupported": 3,
        "decision_required": 4,
    }
    assert Verdict(Outcome.SUPPORTED, failed=True).exit_status == 1
    assert Verdict(Outcome.UNSUPPORTED, failed=True).exit_status == 3


@pytest.mark.parametrize(
    ("error", "outcome", "rules", "result"),
    [
        (Illegal("why", ["305.2"]), "illegal", ["305.2"], {}),
        (InvalidInput("why"), "invalid_input", [], {}),
        (Error("why"), "invalid_input", [], {}),
        (Unsupported("why", {"Imp": ["x"]}), "unsupported", [], {"unsupported": {"Imp": ["x"]}}),
    ],
)
def test_an_error_becomes_a_verdict(error, outcome, rules, result):
    data = Verdict.from_error(error, {"cards": "starter"}).to_dict()
    assert (data["outcome"], data["rules"], data["result"]) == (outcome, rules, result)
    assert (data["reason"], data["limits"]["cards"]) == ("why", "starter")


def test_a_number_that_json_lacks_is_never_printed():
    with pytest.raises(ValueError, match="JSON"):
        Verdict(Outcome.SUPPORTED, result={"rate": float("nan")}).to_json()
