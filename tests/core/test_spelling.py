import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from apnap.core.spelling import did_you_mean, fold, nearest, quoted


@pytest.mark.parametrize(
    ("typed", "folded"),
    [
        ("  Moss\t OGRE ", "moss ogre"),
        ("Jötun", "jotun"),
        ("Jo\N{COMBINING DIAERESIS}tun", "jotun"),
        ("Æther", "aether"),
        ("Ogre\N{RIGHT SINGLE QUOTATION MARK}s\N{NO-BREAK SPACE}Den", "ogre's den"),
        ("Half\N{EN DASH}Elf\N{ZERO WIDTH SPACE}", "half-elf"),
        ("Ogre\N{TRADE MARK SIGN}", "ogretm"),
    ],
)
def test_fold(typed, folded):
    assert fold(typed) == folded


@given(st.text())
@example("\N{LATIN SMALL LETTER AE WITH ACUTE}")
def test_folding_twice_changes_nothing(text):
    assert fold(fold(text)) == fold(text)


def test_the_closest_spelling_comes_first_as_it_is_written():
    valid = ["Moss Ogres", "Moss Ogre", "Island"]
    assert nearest("mos ogre", valid) == ["Moss Ogre", "Moss Ogres"]
    assert did_you_mean("mos ogre", valid) == "; did you mean 'Moss Ogre'?"
    assert did_you_mean("zzz", valid) == ""


def test_very_long_text_is_not_compared():
    assert nearest("a" * 1000, ["a" * 1000]) == []


def test_quoted_text_is_short_and_cannot_drive_a_terminal():
    assert quoted("a\x1b[2J\n") == r"'a\x1b[2J\n'"
    assert quoted("a" * 500) == "'" + "a" * 80 + "...'"
