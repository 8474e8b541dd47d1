"""Records copy their fields one by one, for speed, so a new field could be forgotten."""

import pytest

from apnap.engine.state.abilities import Spell
from apnap.engine.state.context import Context
from apnap.engine.state.event import Event
from apnap.engine.state.means import Means
from apnap.engine.state.records import Active
from apnap.engine.state.roster import Roster
from apnap.engine.state.settings import Settings

# How to make one and to copy it, and the fields that a copy leaves out on purpose.
RECORDS = {
    "roster": (Roster, Roster.copy, {"inputs"}),  # It is worked out from two others.
    "context": (lambda: Context(0, 0, None), Context.copy, set()),
    "event": (lambda: Event(0, 0, 0, 0, 0), Event.copy, {"pays_for"}),
    "active": (
        lambda: Active(Spell(), Context(0, 0, None), 0),
        lambda active: active.with_uses(active.uses),
        set(),
    ),
    "means": (Means, lambda means: means.without(0, 0, 0), {"can_be_kept"}),
    "settings": (
        lambda: Settings(2, False, 0, 1, 0),
        lambda settings: settings.ending_at(settings.turn_limit),
        set(),
    ),
}


def other_than(value, number):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return 1 << number
    return {str: f"field {number}", list: [number], tuple: (number,)}.get(type(value), value)


@pytest.mark.parametrize("name", RECORDS)
def test_a_copy_has_every_field(name):
    make, copy, left_out = RECORDS[name]
    record = make()
    fields = [
        each for each in dir(record) if each[0] != "_" and not callable(getattr(record, each))
    ]
    for number, field in enumerate(fields):
        if (value := other_than(getattr(record, field), number)) is not getattr(record, field):
            setattr(record, field, value)
    twin = copy(record)
    changed = [
        each for each in fields if isinstance(getattr(record, each), int | str | list | tuple)
    ]
    assert {each for each in changed if getattr(twin, each) != getattr(record, each)} == left_out
