"""Effects that look at cards, and take one of each of several kinds."""

from apnap.engine.mechanics.drawing import LookAt, Reveal
from apnap.engine.mechanics.filters import Among, Not
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.rare.sorting import OneOfEach
from apnap.engine.mechanics.selectors import Noted, Pick, Those, TopOfLibrary
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import NOTHING, Effect, Number
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import Missing, effect

_SEEN = Noted("seen")
_PICKED = Noted("picked")


@effect("DigMultiple")
def _dig_for_kinds(line: Line) -> Effect:
    if not line.flag("Optional"):
        raise Missing("choice of one card of each kind that cannot be declined")
    kinds = tuple(line.scope.filter(kind) for kind in line.need("ChangeValid").split(","))
    line.choice("SourceZone", ("Library",))
    line.choice("LibraryPosition", ("-1",))
    line.flag("ForceRevealToController")  # who looks at them in any case
    to = (line.choice("DestinationZone", ("Hand", "Battlefield")) or "Hand").lower()
    others = Those(_SEEN, Not(Among(_PICKED)))
    if line.choice("DestinationZone2", ("Library", "Graveyard")) == "Graveyard":
        rest = Move(others, "graveyard", ("library",))
    else:
        order = "random" if line.flag("RestRandomOrder") else "chosen"
        rest = Move(others, "library", ("library",), bottom=True, order=order)
    is_open = line.flag("Reveal")
    picking = Pick(_SEEN, OneOfEach(kinds), Number(len(kinds)), up_to=True, openly=is_open)
    taking = in_sequence(NOTHING if is_open else Reveal(_PICKED), Move(_PICKED, to), rest)
    steps = in_sequence(
        Reveal(_SEEN) if is_open else LookAt(_SEEN), Naming(picking, _PICKED.name, taking)
    )
    return Naming(TopOfLibrary(count=line.amount("DigNum")), _SEEN.name, steps)


@effect("LookAt")
def _look_at(line: Line) -> Effect:
    if line.peek("Defined") == "Remembered":  # in a loop of choices that need never end
        line.refuse("Defined", "Remembered")
    return LookAt(line.objects())
