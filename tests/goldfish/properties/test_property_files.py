import pickle
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import apnap
from apnap.goldfish.conditions.surface import CARD_ATTRIBUTES, STATE_NAMES
from apnap.goldfish.deadline import PHASES, TIMINGS, Deadline
from apnap.goldfish.properties import (
    Property,
    load_properties,
    parse_properties,
    properties_text,
    read_property,
    require_valid,
    save_properties,
)
from support.wishing import wishing_deck

SAMPLE = Path(__file__).with_name("properties_v1.toml")
PAGE = (Path(__file__).parents[3] / "docs/properties.md").read_text(encoding="utf-8")
LINES = """\
# What the deck is for
Commander cast by turn 4
- on turn 3: I cast Lightnig Bolt

before combat of turn 2: state.life >= 20
by turn 5:
    def check(state):
        # Either will do.
        return state.lands_in_play() >= 5 or state.cast_on("Bolt")
by turn 2: a wobbly land
"""


def parse(text):
    return parse_properties(text, wishing_deck(), source="wishes")


def test_plain_lines_hold_english_and_code():
    assert [(each.place, each.mark) for each in parse(LINES)] == [
        ("wishes:2", "generated, high confidence"),
        ("wishes:3", "generated, medium confidence"),
        ("wishes:5", "manual, valid"),
        ("wishes:6", "manual, valid"),
        ("wishes:10", "generated, invalid"),
    ]
    assert "no card in the deck is named 'Bolt'" in parse(LINES)[3].notes[0]
    assert "# Either will do." in parse(LINES)[3].code


def test_a_saved_file_opens_as_it_was(tmp_path):
    found = parse(LINES)
    save_properties(tmp_path / "wishes.toml", found)
    assert load_properties(tmp_path / "wishes.toml", wishing_deck()) == found
    assert pickle.loads(pickle.dumps(found)) == found


def test_the_first_version_still_opens():
    found = load_properties(SAMPLE, wishing_deck())
    assert [(each.deadline, each.mark) for each in found] == [
        (Deadline("by", "end_step", 4), "generated, high confidence"),
        (Deadline("at_end_of", "end_step", 3), "generated, medium confidence"),
        (Deadline("before", "combat", 2), "manual, valid"),
        (Deadline("by", "end_step", 5), "manual, valid"),
        (Deadline("by", "end_step", 2), "generated, invalid"),
    ]
    assert found[1].text == "I cast Lightnig Bolt"
    assert (
        found[1].code == 'def check(state):\n    return state.cast_on("Lightning Bolt", turn=3)\n'
    )
    assert "'Lightnig Bolt' is read as Lightning Bolt" in found[1].notes


@pytest.mark.parametrize(
    ("old", "new", "mark", "in_code"),
    [
        ("max_turn=4", "max_turn=3", "manual, valid", "max_turn=3"),
        ("max_turn=4", "maxturn=4", "manual, invalid", "maxturn=4"),
        ("Commander cast by turn 4", "9 lands", "manual, valid", "max_turn=4"),
        ("\n", "  \r\n", "generated, high confidence", "max_turn=4"),
    ],
)
def test_edited_code_is_manual_and_is_never_replaced(old, new, mark, in_code):
    first = parse(SAMPLE.read_text(encoding="utf-8").replace(old, new))[0]
    assert first.mark == mark
    assert in_code in first.code


def test_english_without_its_code_is_read_again():
    text = re.sub(r"(?s)code = '''.*?'''\n", "", properties_text(parse(LINES)[:2]))
    assert parse(text) == parse(LINES)[:2]


@pytest.mark.parametrize("timing", TIMINGS)
def test_every_deadline_reads_back(timing):
    for phase in PHASES:
        deadline = Deadline(timing, phase, 7)
        assert read_property(f"{deadline}: state.life > 1", wishing_deck()).deadline == deadline


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.text(), st.sampled_from(["'''", '"""', "\\", "\x7f", "\t", "\u2028", "[[property]]"]))
def test_any_text_survives_a_file(english, awkward):
    code = f"def check(state):\n    return state.life > 1  # {awkward} end"
    written = Property(Deadline("by", "draw", 2), code, english, "low", (english,))
    assert parse(properties_text([written])) == [written]


HEAD = "version = 1\n[[property]]\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n", "wishes: has 0 properties"),
        ("by turn 1: a land\n" * 101, "wishes: has 101 properties"),
        ("by turn 1: a land\n\n4 lands", "wishes:3: '4 lands': there is no deadline"),
        ("version = 2\n", "needs a newer apnap"),
        ("[[property]]\nwhen = 'by turn 1'", "needs `version = 1`"),
        ("format = 'other'\nversion = 1", "its format is not"),
        ("version = 1\nproperty = 3", "must begin with"),
        (HEAD + "when = by turn 1", r"is not valid TOML: .*line 3"),
        (HEAD + "englsh = 'a land'", "wishes:2: the key 'englsh' is unknown; did you mean"),
        (HEAD + "when = 4", "wishes:2: when must be text"),
        (HEAD + "code = 'True'", "wishes:2: a property with code needs a deadline"),
        (HEAD + "when = 'soon'\ncode = 'True'", "wishes:2: 'soon' is not a deadline"),
    ],
    ids=range(12),
)
def test_a_malformed_file_is_refused_with_the_place(text, message):
    with pytest.raises(apnap.InvalidInput, match=message):
        parse(text)


def test_invalid_properties_stop_a_run():
    found = parse(LINES + "by turn 1: state.lif > 3")
    require_valid(found[:4])
    with pytest.raises(apnap.InvalidInput) as stop:
        require_valid(found)
    assert str(stop.value).splitlines() == [
        "wishes:10: 'wobbly' is not understood",
        "wishes:11: in its code, line 2: state has no 'lif'; did you mean 'life'?",
    ]


def test_the_manual_has_the_whole_state_and_files_that_open():
    assert [n for n in STATE_NAMES | CARD_ATTRIBUTES if not re.search(f"`{n}[`(]", PAGE)] == []
    examples = re.findall(r"(?s)```(?:text|toml)\n(.*?)```", PAGE)
    assert len(examples) == 2
    for example in examples:
        require_valid(parse(example))
    assert parse(examples[1])[0].is_generated
