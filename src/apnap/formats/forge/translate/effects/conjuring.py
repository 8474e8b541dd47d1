"""Conjuring, which only cards for Magic's digital clients do."""

import re
from dataclasses import replace

from apnap.engine.mechanics.drawing import Shuffle
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.conjuring import Conjure
from apnap.engine.mechanics.zone_changes import Arrival, WithCounters
from apnap.engine.state.card import Card
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import (
    kind_of_counter,
    optional,
    recording,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import Missing, effect, trigger
from apnap.formats.forge.translate.triggering import Watch

_ZONES = ("Hand", "Battlefield", "Library", "Graveyard", "Exile")
# A duplicate is made from the card, which a permanent may be unlike.
_DUPLICATES_A_CARD = r"duplicates? of (?:(?!into|onto)[^.,])*\b(cards?|spell)\b"

# Phrases whose scripts get the number of cards, or the moment, wrong.
_MISTAKEN = (
    r"and X cards named|conjure [^.]*\. If [^.]*, repeat this"
    r"|duplicate at the beginning of your next"
)


def _cards_named(line: Line, key: str) -> tuple[Card, ...]:
    """In a list, Forge writes a name's comma as a semicolon."""
    text = line.need(key)
    listed = [text] if key == "Name" else text.split(",")
    return tuple(line.unit.load_card(name.strip().replace(";", ",")) for name in listed)


@effect("MakeCard")
def _conjure(line: Line) -> Effect:
    if not line.flag("Conjure"):
        raise Missing("card that is made without being conjured")
    if says(line, _MISTAKEN) or not says(line, re.escape(line.peek("Name") or "")):
        raise Missing("script that disagrees with its text: what is conjured")
    zone = (line.choice("Zone", _ZONES) or line.need("Zone")).lower()
    who, cards, take, duplicates = line.players(), tuple[Card, ...](), "each", None
    if key := next(filter(line.has, ("Name", "Names")), None):
        cards = _cards_named(line, key)
    elif key := next(filter(line.has, ("Spellbook", "Choices")), None):
        cards, take = _cards_named(line, key), "random" if line.flag("AtRandom") else "chosen"
    elif says(line, _DUPLICATES_A_CARD):
        duplicates = line.scope.objects(line.need("DefinedName"))
    else:
        raise Missing("duplicate of a permanent")
    arrival = Arrival(tapped=zone == "battlefield" and line.flag("Tapped"))
    if zone == "battlefield" and line.has("WithCounter"):
        counted = WithCounters(
            kind_of_counter(line.need("WithCounter")), line.amount("WithCounterNum")
        )
        arrival = replace(arrival, counters=(counted,))
    conjuring: Effect = Conjure(cards, zone, line.amount("Amount"), who, take, duplicates, arrival)
    if zone == "library" and not line.choice("LibraryPosition", ("0",)):
        conjuring = in_sequence(conjuring, Shuffle(who))
    return optional(line, recording(line, conjuring, "RememberMade", imprint="ImprintMade"))


@trigger("ConjureAll")
def _conjures(line: Line) -> Watch:
    line.choice("ValidCard", ("Card",))
    return Watch(On(("action",), player=line.player_filter("ValidPlayer"), label="conjure"))
