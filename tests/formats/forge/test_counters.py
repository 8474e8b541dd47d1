import pytest

from apnap.formats.forge.counters import KEYWORD_COUNTERS, counter_kind, forge_counter_name


@pytest.mark.parametrize(
    ("forge", "ours"),
    [
        ("P1P1", "+1/+1"),
        ("M0M2", "-0/-2"),
        ("P1P0", "+1/+0"),
        ("CHARGE", "charge"),
        ("REPR", "reprieve"),
        ("ACQUIREDTASTE", "acquired taste"),
        ("First Strike", "first strike"),
    ],
)
def test_both_directions(forge, ours):
    assert counter_kind(forge) == ours
    assert counter_kind(forge.lower()) == ours
    assert counter_kind(ours) == ours
    assert forge_counter_name(ours) == forge


def test_keyword_counters_round_trip():
    assert {counter_kind(forge_counter_name(kind)) for kind in KEYWORD_COUNTERS} == KEYWORD_COUNTERS


@pytest.mark.parametrize("text", ["", "Any", "ALL", "True", "Flying,P1P1", "EachFromSource", "P1"])
def test_text_that_names_no_single_kind(text):
    with pytest.raises(ValueError, match="not a kind of counter"):
        counter_kind(text)
