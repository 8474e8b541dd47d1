"""Conjuring, which only cards for Magic's digital clients do."""

import re
from dataclasses import replace

from apnap.engine.mechanics.conditions import Exists, Untrue
from apnap.engine.mechanics.drawing import Reveal, Shuffle
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.flow import May
from apnap.engine.mechanics.naming import Afterwards
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.rare.conjuring import Conjure
from apnap.engine.mechanics.selectors import SOURCE, AsTheyAre, FromEvent, Those
from apnap.engine.mechanics.zone_changes import Arrival, WithCounters
from apnap.engine.state.card import Card
from apnap.engine.state.words import Amount, Effect
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
    kind_of_counter,
    optional,
    recording,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import Missing, effect, trigger
from apnap.formats.forge.translate.triggering import Watch

_ZONES = ("Hand", "Battlefield", "Library", "Graveyard", "Exile")
_DEPTHS = {"five": 5, "six": 6, "eight": 8, "ten": 10, "fifteen": 15}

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
    is_shown = line.flag("Reveal")
    if not line.flag("Conjure") and not says(line, rf"conjure a card named {line.peek('Name')}"):
        raise Missing("card that is made without being conjured")
    if says(line, _MISTAKEN) or not says(line, re.escape(line.peek("Name") or "")):
        raise Missing("script that disagrees with its text: what is conjured")
    zone = (line.choice("Zone", _ZONES) or line.need("Zone")).lower()
    who, cards, take, duplicates = line.players(), tuple[Card, ...](), "each", None
    is_itself = line.peek("Name") == line.unit.name and not line.scope.is_granted
    if is_itself:
        line.take("Name")
    elif key := next(filter(line.has, ("Name", "Names")), None):
        cards = _cards_named(line, key)
    elif key := next(filter(line.has, ("Spellbook", "Choices")), None):
        cards, take = _cards_named(line, key), "random" if line.flag("AtRandom") else "chosen"
    else:
        defined = line.need("DefinedName")
        duplicates = line.scope.objects(defined)
        if defined == "Targeted" and says(line, r"duplicate of that card"):
            duplicates = AsTheyAre(duplicates)  # and not the permanent that it was (CR 400.7j)
    arrival = Arrival(tapped=zone == "battlefield" and line.flag("Tapped"))
    if zone == "battlefield" and line.has("WithCounter"):
        counted = WithCounters(
            kind_of_counter(line.need("WithCounter")), line.amount("WithCounterNum")
        )
        arrival = replace(arrival, counters=(counted,))
    within = _depth(line) if zone == "library" else 1
    conjuring: Effect = Conjure(
        cards,
        zone,
        line.amount("Amount"),
        who,
        take,
        duplicates,
        arrival,
        within or 1,
        _value(line),
        is_itself,
    )
    if is_shown:
        conjuring = Afterwards(conjuring, AFFECTED.name, Reveal(AFFECTED))
    conjuring = recording(line, conjuring, "RememberMade", imprint="ImprintMade")
    conjuring = conjuring if within else in_sequence(conjuring, Shuffle(who))
    if not line.has("Optional") and says(line, r"\bmay conjure\b"):
        return conjuring if "OptionalDecider" in str(line.unit.face.lines) else May(conjuring)
    return optional(line, conjuring)


def _depth(line: Line) -> int:
    """Among how many cards at the top it goes, or 0 if it is shuffled in. Scripts miscount."""
    position = line.take("LibraryPosition")
    if position in (None, "0"):
        return int(position is not None)
    line.unit.used_svars |= line.unit.svars_behind(position or "")
    if "Count$Random.0." in line.unit.face.svars.get(position or "", position or ""):
        for word, depth in _DEPTHS.items():
            if says(line, rf"into the top {word} cards of [\w' ]+ library at random"):
                return depth
    return line.refuse("LibraryPosition", position)


def _value(line: Line) -> Amount | None:
    wanted = line.take("Filter")
    if wanted is not None and not wanted.startswith("Card.cmcEQ"):
        line.refuse("Filter")
    return None if wanted is None else line.scope.amount(wanted.removeprefix("Card.cmcEQ"))


@effect("Draft")
def _draft(line: Line) -> Effect:
    line.flag("Conjure")
    line.choice("TriggerZones", ("Battlefield",))  # Forge reads it only of a trigger
    drafting = Conjure(
        _cards_named(line, "Spellbook"), "hand", line.amount("DraftNum"), line.players(), "drafted"
    )
    return recording(line, drafting, "RememberDrafted")


@trigger("ConjureAll")
def _conjures(line: Line) -> Watch:
    line.choice("ValidCard", ("Card",))
    conjures = On(("action",), player=line.player_filter("ValidPlayer"), label="conjure")
    if says(line, "conjure one or more other cards"):
        return Watch(While(conjures, Untrue(Exists(Those(FromEvent(), Among(SOURCE))))))
    return Watch(conjures)
