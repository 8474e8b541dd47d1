"""Real cards play as their text says. The cases are in the files beside this one."""

from pathlib import Path

import pytest

from apnap.proof.checking import read_checks, run_checks
from apnap.proof.results import Status

CASES = read_checks([Path(__file__).parent])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_a_case_of_real_cards(case, forge_cards):
    (result,) = run_checks([case], forge_cards)
    assert result.status == Status.PASSED, result
