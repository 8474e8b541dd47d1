"""The kinds of change that can alter what a word gives, as a bit set.

The state reports each change by its kind, and a word says which it `reads`. Whatever is worked out
from words can then be kept until one of their inputs changes. An object's characteristics are no
input: they change only as it moves, or while the layers are being applied.
"""

from typing import Final

from mypy_extensions import i64

NO_INPUTS: Final = 0
# The lowest bits are zones: an object has entered or left one.
ZONES: Final = 0xFF
ANY_PERMANENT: Final = 1 << 2  # the battlefield
LEAVING: Final = 1 << 8  # a permanent has left the battlefield
COUNTERS: Final = 1 << 9
HOSTS: Final = 1 << 10  # of attachments
STATUS: Final = 1 << 11  # an object's flags
LIFE: Final = 1 << 12
TURN: Final = 1 << 13
NOTES: Final = 1 << 14  # on an object or player
UNTRACKED: Final = 1 << 15  # anything else, which may have changed with every event
_TYPES_SHIFT: Final = 16
ALTERED: Final = 1 << 29  # the layers have changed some characteristics: no word need name this
EVERY_INPUT: Final = (1 << 29) - 1

PERMANENTS: Final = ANY_PERMANENT | COUNTERS | HOSTS | NOTES
# Which permanents there are, and nothing else.
BOARD: Final = ANY_PERMANENT | LEAVING | EVERY_INPUT >> _TYPES_SHIFT << _TYPES_SHIFT


def permanents_of_types(types: i64) -> i64:
    """A permanent that has one of these types has entered or left."""
    return types << _TYPES_SHIFT
