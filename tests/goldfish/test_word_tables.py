"""The reading of cards names the engine's words by text. A stale name would match nothing."""

import ast
import re
from pathlib import Path

import pytest

from apnap.engine.state.event import EVENT_NAMES
from apnap.engine.state.flags import STATUS_NAMES, TALLY_NAMES
from apnap.engine.state.statics import QUESTION_NAMES
from apnap.engine.state.terms import STEP_NAMES
from apnap.formats.card_json.vocabulary import all_classes
from apnap.goldfish.reading import attacking, floating, harmless


def test_every_text_that_looks_like_words_names_some():
    named = {
        name
        for path in Path(harmless.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if re.fullmatch(r"([A-Z]\w*\b\s*)+", node.value)
        for name in node.value.split()
    }
    assert len(named) > 100
    others = {"Creature", "Land", "Scope"}  # two card types, and an annotation
    assert named - others <= {cls.__name__ for cls in all_classes()}


@pytest.mark.parametrize(
    ("table", "known"),
    [
        (harmless.DEEDS | harmless.REPLACEABLE | floating._TAPPING_EVENTS, EVENT_NAMES),
        (attacking._QUIET_EVENTS | attacking._COMBAT_EVENTS, EVENT_NAMES),
        (harmless._RULES, QUESTION_NAMES),
        (attacking._COMBAT_STEPS | attacking._OUTER_STEPS, STEP_NAMES),
        (attacking._STEADY_STATUSES, STATUS_NAMES),
        (attacking._QUIET_TALLIES, TALLY_NAMES),
    ],
)
def test_the_other_tables_name_what_the_engine_has(table, known):
    assert not table - set(known)
