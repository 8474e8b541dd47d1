"""The cases of the audit of cards drawn at random: see docs/measurements.md."""

from pathlib import Path

import pytest

from apnap.proof.checking import read_checks, run_checks
from apnap.proof.results import Status

FILES = sorted(Path(__file__).parent.glob("*.pzl"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_audited_cards_play_as_their_text_says(path, forge_cards):
    results = run_checks(read_checks([path]), forge_cards)
    assert results
    assert [each for each in results if each.status != Status.PASSED] == []


def test_a_counter_whose_rules_are_not_modelled_refuses_its_card(forge_cards):
    assert forge_cards.missing("Wrath of Sod") == ["manabond counter"]
