"""The layouts of cards that have more than one set of characteristics, and their faces."""

from typing import Final

SINGLE: Final = 0
TRANSFORMING: Final = 1  # CR 712.2
MODAL: Final = 2  # CR 712.3
MELD: Final = 3  # CR 712.4
FLIP: Final = 4  # CR 710.1
SPLIT: Final = 5  # CR 709.1
ROOM: Final = 6  # CR 709.5
ADVENTURE: Final = 7  # CR 715.1
OMEN: Final = 8  # CR 720.1
PREPARATION: Final = 9  # CR 722.1
PROTOTYPE: Final = 10  # CR 718.1
COVERED: Final = 11  # no card's: what lies under a face-down permanent that is a copy (CR 708.10)
LAYOUT_NAMES: Final[tuple[str, ...]] = (
    "",
    "transforming",
    "modal",
    "meld",
    "flip",
    "split",
    "room",
    "adventure",
    "omen",
    "preparation",
    "prototype",
    "covered",
)
DOUBLE_FACED: Final = 1 << TRANSFORMING | 1 << MODAL | 1 << MELD
HALVED: Final = 1 << SPLIT | 1 << ROOM

# Which characteristics an object shows. The halves are bits, which for a Room are its open doors.
USUAL: Final = 0
LEFT: Final = 1
RIGHT: Final = 2
SECOND: Final = 2  # the back, the inset frame or the flipped half
BOTH: Final = 3
NEITHER: Final = 4
DOWN: Final = 5
FACE_NAMES: Final[tuple[str, ...]] = ("usual", "left", "second", "both", "neither", "down")

HALVES_JOINER: Final = " // "
