"""Replacement effects on changes of zone, above all on entering the battlefield."""

import re
from collections.abc import Callable

from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.rare.preparing import EnterPrepared
from apnap.engine.mechanics.rewrites import (
    EnterTapped,
    EnterWithCounters,
    GoInstead,
    Modify,
)
from apnap.engine.mechanics.selectors import FromEvent
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import PAST, ZONE_NAMES
from apnap.engine.state.words import Effect, Rewrite
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.chain import chain_named
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import kind_of_counter
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import Missing, replacement
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.triggering import is_about_itself
from apnap.formats.forge.translate.triggers.zones import moves

# What is the same whether it is done just before the permanent enters or as it does.
_WHILE_ENTERING = frozenset(
    [
        "Tap",
        "PutCounter",
        "ChooseColor",
        "ChooseType",
        "ChoosePlayer",
        "ChooseNumber",
        "ChooseCard",
        "NameCard",
        "Cleanup",
        "GenericChoice",
        "LoseLife",
        "GainLife",
        "Discard",
        "Sacrifice",
        "SacrificeAll",
        "Reveal",
        "RevealHand",
        "Mill",
        "DayTime",
        "ImmediateTrigger",
        "AlterAttribute",
    ]
)
_ENTERING_CARD = ("Self", "ReplacedCard")


def effects_behind(scope: Scope, name: str) -> set[str]:
    texts = [scope.unit.face.svars[each] for each in scope.unit.svars_behind(name)]
    return {match[1] for text in texts if (match := re.match(r"DB\$ (\w+)", text))}


def replacing_effect(scope: Scope, name: str) -> Effect:
    effect = chain_named(scope, name)
    if scope.targets:
        raise Missing("replacement effect with a target")
    return effect


# Effects that mean something of their own as a permanent enters. Other modules add theirs.
ON_ENTERING: dict[str, Callable[[Line], Effect | None]] = {}


def as_it_enters(scope: Scope, name: str) -> Rewrite:
    return Modify(while_entering(scope, name), any_order=True)


def while_entering(scope: Scope, name: str) -> Effect:
    kinds = effects_behind(scope, name)
    if "ImmediateTrigger" in kinds:  # what follows "when you do" happens on the stack
        kinds = {"ImmediateTrigger"} if _is_effect(scope, name, "ImmediateTrigger") else kinds
    for kind in sorted(kinds - _WHILE_ENTERING - ON_ENTERING.keys()):
        raise Missing(f"effect {kind} as a permanent enters")
    scope.objects_named["ReplacedCard"] = FromEvent("card")
    scope.effects_named |= {
        "Tap": _tapped,
        "PutCounter": _with_counters,
        "AlterAttribute": _prepared,
        **ON_ENTERING,
    }
    return replacing_effect(scope, name)


def _is_effect(scope: Scope, name: str, kind: str) -> bool:
    return scope.unit.face.svars.get(name, "").startswith(f"DB$ {kind} ")


def _read_entering_card(line: Line) -> None:
    if not line.flag("ETB"):
        raise Missing(f"effect {line.name} as a permanent enters")
    line.choice("Defined", _ENTERING_CARD)


def _tapped(line: Line) -> Effect:
    _read_entering_card(line)
    return EnterTapped()


def _prepared(line: Line) -> Effect:
    line.choice("Attributes", ("Prepared",))
    return EnterPrepared()


def _with_counters(line: Line) -> Effect:
    _read_entering_card(line)
    count = line.amount("CounterNum")
    kinds = changing.names(line, "CounterTypes") or [line.need("CounterType")]
    return in_sequence(*[EnterWithCounters(kind_of_counter(kind), count) for kind in kinds])


@replacement("Moved")
def _moved(line: Line) -> list[Ability]:
    scope = line.scope
    key = "ValidLKI" if line.has("ValidLKI") and not line.has("ValidCard") else "ValidCard"
    valid = line.peek(key)
    pattern = moves(line, line.filter(key))
    if not pattern.destinations and line.choice("ExcludeDestination", ("Exile",)):
        elsewhere = tuple(zone for zone in ZONE_NAMES[:PAST] if zone != "exile")
        pattern = Moves(pattern.card, pattern.origins, elsewhere)
    is_own = is_about_itself(valid)
    if pattern.destinations == ("battlefield",):
        if (
            is_own
        ):  # Among a card's own effects, these are the only ones that an order could affect.
            line.choice("Layer", ("Copy",))
        if line.take("ReplacementResult") != "Updated":
            line.refuse("ReplacementResult")
        instead = as_it_enters(scope, line.need("ReplaceWith"))
    else:
        is_own = is_own and not line.has("ActiveZones")
        instead, origins = _elsewhere(scope, line.need("ReplaceWith"))
        if not pattern.origins and origins != ("any",):
            pattern = Moves(pattern.card, origins, pattern.destinations)
    return placed(line, [Replacement(pattern, instead, is_own)], "All" if is_own else "Battlefield")


def _elsewhere(scope: Scope, name: str) -> tuple[Rewrite, tuple[str, ...]]:
    """Also gives the zones that it moves the card from, which the event may have left unsaid."""
    if "ExiledWith" in str(scope.unit.face.lines) + str(scope.unit.face.svars):
        raise Missing("card that is linked to the replacement effect that exiled it")
    with scope.unit.svar(name) as text:
        line = Line(scope, text)
        if line.name != "ChangeZone" or line.take("Defined") != "ReplacedCard":
            raise Missing(f"effect {line.name} in place of a change of zone")
        line.flag("Hidden")
        origins = line.zones("Origin", "All")
        to = line.choice("Destination", ("Exile", "Hand", "Library")) or line.refuse("Destination")
        is_bottom = to == "Library" and line.choice("LibraryPosition", ("0", "-1")) == "-1"
        line.finish()
    return Modify(GoInstead(to.lower(), is_bottom)), origins
