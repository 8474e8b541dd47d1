"""Idioms that Forge carries out a little differently from what the card says."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Measured, NotedNumber
from apnap.engine.mechanics.changes import Gain
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.selectors import Noted, Pick
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.changing import is_overruled
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import ANY_NUMBER
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect

_PRICE = NotedNumber("its mana value")


@effect.shape("ChangeZone")
def _returned_at_a_price(line: Line) -> Effect | None:
    """The life is lost even if the card does not enter, or enters as a copy (CR 608.2h, 609.3)."""
    route = (line.peek("Origin"), line.peek("Destination"))
    if route != ("Graveyard", "Battlefield") or not line.targets_objects:
        return None
    if not is_overruled(line, r"\. you lose life equal to (its|that card's) mana value"):
        return None
    for memory in ("Remembered", "RememberedLKI"):
        line.scope.amounts_named[f"{memory}$CardManaCost"] = _PRICE
    pricing = NoteNumber(Measured(MANA_VALUE, line.fork().objects()), _PRICE.name)
    return in_sequence(pricing, effect.handlers[line.name](line))


@effect.shape("ChangeZoneAll")
def _any_number_from_a_graveyard(line: Line) -> Effect | None:
    """Scripts exile them all, where the searcher may leave some."""
    phrase = r"search [^.]*graveyard[^.]* for any number of cards"
    if line.peek("Origin") != "Graveyard" or not is_overruled(line, phrase):
        return None
    move = effect.handlers[line.name](line)
    if not isinstance(move, Move):
        line.refuse("Origin", "a search for any number of cards")
    return replace(move, what=Pick(move.what, count=ANY_NUMBER, up_to=True))


@effect.shape("Animate")
def _gained_for_good(line: Line) -> None:
    if not line.has("Duration") and is_overruled(line, r'and they gain "[^"]*" then for each'):
        line.put("Duration", "Permanent")


@effect.shape("Clone")
def _copies_that_gain_haste(line: Line) -> Effect | None:
    """What they gain is no part of the copy, and so is not copiable (CR 707.2)."""
    phrase = r"becomes a copy of [^.,]* until end of turn and gains haste until end of turn"
    if line.peek("AddKeywords") != "Haste" or not is_overruled(line, phrase):
        return None
    line.take("AddKeywords")
    subjects = Noted("subjects")
    group = line.scope.objects(line.fork().need("CloneTarget"))
    copying = in_sequence(effect.translate(line), Apply(subjects, (Gain(("haste",)),)))
    return Naming(group, subjects.name, copying)
