"""The check that no parameter of a script is read and then dropped."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from apnap.formats.forge.translate.card import Translator
from apnap.formats.forge.translate.line import Line

check = SimpleNamespace(**runpy.run_path(Path(__file__).parents[2] / "scripts/break_scripts.py"))

SCRIPT = """Name:Tin Kettle
ManaCost:2
Types:Artifact Equipment
K:Equip:3
A:AB$ Mill | Cost$ T | NumCards$ X | Defined$ You | Optional$ True | AILogic$ Never
SVar:X:Count$YourLifeTotal
SVar:NeedsToPlayVar:Z GE2
SVar:Z:Count$Valid Land.YouCtrl
Oracle:{T}: You may mill cards equal to your life total.\\nEquip {3}
"""
EXCUSE = """
[[harmless]]
reason = "It is never asked."
values = { "Mill.Opt*" = ["%s"] }
"""


def findings(reasons="", is_whole=True):
    trials = check.trials_of({"Tin Kettle": SCRIPT}, lambda name, feature: True, every=False)
    dropped = {name: check.dropped_from(SCRIPT, trials[name], Translator()) for name in trials}
    return check.findings(trials, dropped, check.entries_in(reasons), is_whole)


@pytest.fixture
def careless(monkeypatch):
    """Every handler reads `Optional`, and goes on as if it were not there."""
    flag = Line.flag
    monkeypatch.setattr(Line, "flag", lambda line, key: flag(line, key) and key != "Optional")


def test_all_but_the_hints_is_tried():
    assert {each[:2] for each in check.parameters_of(SCRIPT)} == {
        ("K.Equip", "3"),
        ("Mill.Cost", "T"),
        ("Mill.NumCards", "X"),
        ("Mill.Defined", "You"),
        ("Mill.Optional", "True"),
        ("SVar.X", "Count$YourLifeTotal"),
    }


def test_parameters_that_matter_or_restate_a_default_pass():
    assert findings() == []


def test_a_dropped_value_is_found(monkeypatch):
    players = Line.players
    monkeypatch.setattr(Line, "players", lambda line: (line.take("Defined"), players(line))[1])
    assert findings() == ["Mill.Defined = You is dropped in 1: Tin Kettle"]


@pytest.mark.usefixtures("careless")
def test_a_dropped_flag_is_found_unless_an_entry_has_its_value():
    found = ["Mill.Optional = True is dropped in 1: Tin Kettle"]
    assert findings() == found
    assert findings(EXCUSE % "You", is_whole=False) == found
    assert findings(EXCUSE % "True") == []


@pytest.mark.usefixtures("careless")
def test_an_entry_for_some_cards_does_not_excuse_all():
    assert findings(EXCUSE % "True" + "sometimes = true") == ["Mill.Opt* = True matters on no card"]


def test_an_entry_that_explains_nothing_fails():
    assert findings(EXCUSE % "True") == ["the entry Mill.Opt* = True explains nothing"]


def test_every_entry_has_a_reason():
    entries = check.entries_in(check.REASONS.read_text(encoding="utf-8"))
    assert entries
    assert all(entry.reason.endswith(".") for entry in entries)
