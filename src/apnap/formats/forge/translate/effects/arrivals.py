"""How a card or a token arrives on the battlefield, and what is to become of it."""

import re

from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.establishing import Establish
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.naming import Afterwards
from apnap.engine.mechanics.patterns import StepBegins
from apnap.engine.mechanics.rare.combat_effects import BecomeBlocking
from apnap.engine.mechanics.selectors import YOU, Every
from apnap.engine.mechanics.zone_changes import (
    PLAINLY,
    Arrival,
    Destroy,
    FaceDownAs,
    Move,
    Sacrifice,
    WithCounters,
)
from apnap.engine.state.abilities import FOREVER, Triggered
from apnap.engine.state.subtypes import is_known_subtype
from apnap.engine.state.terms import TYPE_NAMES
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Effect, Selector
from apnap.formats.forge.translate.compose import equal, only_if
from apnap.formats.forge.translate.effects.common import AFFECTED, kind_of_counter
from apnap.formats.forge.translate.expressions import find_objects
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled
from apnap.formats.forge.translate.valid import type_filter


def _hosts(line: Line, text: str) -> Selector:
    """Forge takes either some objects or a kind of permanent."""
    is_a_kind = find_objects(line.scope, text) is None and type_filter(re.split("[.,]", text)[0])
    return Every(line.scope.filter(text)) if is_a_kind else line.scope.objects(text)


def read_arrival(line: Line, tapped: str, attacking: str) -> Arrival:
    foe = line.take(attacking)
    host = line.take("AttachedTo")
    cursed = (
        line.scope.players(line.need("AttachedToPlayer")) if line.has("AttachedToPlayer") else None
    )
    kinds = line.take("WithCountersType") or (
        line.take("WithCounters") if line.name == "Dig" else None
    )
    count = line.amount("WithCountersAmount") if kinds else ONE
    arrival = Arrival(
        line.flag(tapped),
        foe is not None,
        None if foe is None or foe == "True" else line.scope.entities(foe),
        cursed if host is None else _hosts(line, host),
        tuple(
            WithCounters(kind_of_counter(kind), count) for kind in (kinds or "").split(",") if kind
        ),
        line.flag("Transformed"),
        read_face_down(line) if _enters_face_down(line) else None,
    )
    return PLAINLY if equal(arrival, PLAINLY) else arrival


def _enters_face_down(line: Line) -> bool:
    return (
        line.name.startswith(("ChangeZone", "Dig"))
        and not line.has("ExileFaceDown")
        and line.flag("FaceDown")
    )


def read_face_down(line: Line) -> FaceDownAs:
    words = (line.take("FaceDownSetType") or "Creature").split(" & ")
    types = tuple(word.lower() for word in words if word.lower() in TYPE_NAMES)
    subtypes = tuple(word for word in words if is_known_subtype(word))
    if len(types) + len(subtypes) < len(words):
        line.refuse("FaceDownSetType")
    power, toughness = (int(line.take(key) or 2) for key in ("FaceDownPower", "FaceDownToughness"))
    return FaceDownAs(types, subtypes, power, toughness)


def with_results_disposed_of(line: Line, effect: Effect) -> Effect:
    """`AtEOT`: a delayed trigger that gets rid of what the effect put onto the battlefield."""
    text = line.take("AtEOT")
    if text is None:
        return effect
    match = re.fullmatch(r"(Your)?(Sacrifice|Exile|Destroy|Hand)(Combat|Upkeep)?", text)
    if match is None:
        line.refuse("AtEOT", text)
    fates: dict[str, Effect] = {
        "Sacrifice": Sacrifice(AFFECTED),
        "Destroy": Destroy(AFFECTED),
        "Exile": Move(AFFECTED, "exile", ("battlefield",)),
        "Hand": Move(AFFECTED, "hand", ("battlefield",)),
    }
    step = {"Combat": "end_combat", "Upkeep": "upkeep"}.get(match[3], "end")
    is_yours = match[1] or is_overruled(line, "your next end step", "the next end step")
    when = StepBegins((step,), Among(YOU) if is_yours else ANYTHING)
    is_due = (
        Compare(line.amount("AtEOTCondition"), ">", ZERO) if line.has("AtEOTCondition") else None
    )
    delayed = Establish(Triggered(when, effect=only_if(is_due, fates[match[2]])), FOREVER, ONE)
    return Afterwards(effect, AFFECTED.name, delayed)


def blocking(line: Line, effect: Effect, key: str) -> Effect:
    """What the effect puts onto the battlefield may be blocking an attacker (CR 509.4)."""
    if not line.has(key):
        return effect
    return Afterwards(
        effect, AFFECTED.name, BecomeBlocking(AFFECTED, line.scope.objects(line.need(key)))
    )
