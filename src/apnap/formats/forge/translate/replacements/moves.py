"""Replacement effects on changes of zone, above all on entering the battlefield."""

import re
from collections.abc import Callable
from dataclasses import replace

from apnap.engine.mechanics.changes import SetSize
from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.conditions import Untrue
from apnap.engine.mechanics.drawing import Reveal, Shuffle
from apnap.engine.mechanics.establishing import IT, Apply
from apnap.engine.mechanics.filters import Among, InZone
from apnap.engine.mechanics.flow import If
from apnap.engine.mechanics.patterns import Moves, While
from apnap.engine.mechanics.rare.copying import EnterAsCopy
from apnap.engine.mechanics.rare.entering import (
    EnterAttached,
    EnterChanged,
    EnterUntapped,
    EnterWithCountersOf,
    EnterWithKindsOf,
    WouldEnterAs,
)
from apnap.engine.mechanics.rare.history import WasPlayed
from apnap.engine.mechanics.rare.linking import IsEarmarked, LinkExiled
from apnap.engine.mechanics.rare.occasions import PaysFor
from apnap.engine.mechanics.rare.preparing import EnterPrepared
from apnap.engine.mechanics.rare.sequels import AlsoRewrite, OnceMoved
from apnap.engine.mechanics.relations import WasCast
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import (
    EnterTapped,
    EnterWithCounters,
    GoInstead,
    Modify,
)
from apnap.engine.mechanics.selectors import OPPONENTS, YOU, Every, FromEvent, OwnerOf
from apnap.engine.state.abilities import Ability, Mode
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import PAST, ZONE_NAMES
from apnap.engine.state.words import ANYTHING, NOTHING, Effect, Filter, Rewrite
from apnap.formats.forge.translate import changing, registry
from apnap.formats.forge.translate.causes import cause
from apnap.formats.forge.translate.chain import chain_named
from apnap.formats.forge.translate.compose import all_of, any_of, in_sequence
from apnap.formats.forge.translate.effects.common import kind_of_counter
from apnap.formats.forge.translate.effects.counter_kinds import refuse_shared_keywords
from apnap.formats.forge.translate.effects.moves import destination
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import PERMITTED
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
        "Untap",
        "ChangeZone",
        "ChangeZoneAll",
        "ChooseEvenOdd",
        "FlipCoin",
        "RollDice",
        "StoreSVar",
        "Radiation",
        "Pump",
        "Effect",
        "Animate",
        "DayTime",
        "ImmediateTrigger",
        "AlterAttribute",
        "Attach",
        "DelayedTrigger",
        "RemoveCounter",
        "SetState",
        "ChooseDirection",
    ]
)
_BY_OPPONENTS = Among(OPPONENTS)
_PLAYED: dict[str, Filter] = {
    "LandAbility.YouCtrl": WasPlayed(Among(YOU)),
    "LandAbility.OppCtrl,Spell.wasCast+Permanent+CastSa Spell.OppCtrl": any_of(
        WasPlayed(_BY_OPPONENTS), all_of(InZone(("stack",)), WasCast(by=_BY_OPPONENTS))
    ),
}
_ENTERING_CARD = ("Self", "ReplacedCard")


def effects_behind(scope: Scope, name: str) -> set[str]:
    texts = [scope.unit.face.svars[each] for each in scope.unit.svars_behind(name)]
    return {match[1] for text in texts if (match := re.match(r"DB\$ (\w+)", text))}


def _steps_behind(scope: Scope, name: str) -> set[str]:
    """As `effects_behind`, but for those of the triggers that are granted or delayed."""
    later = re.findall(
        r"\$ (?:Animate|DelayedTrigger) .*?(?:Triggers|Execute)\$ (\w+)", _texts(scope, name)
    )
    spared = scope.unit.svars_behind(" ".join(later))
    texts = [scope.unit.face.svars[each] for each in scope.unit.svars_behind(name) - spared]
    return {match[1] for text in texts if (match := re.match(r"DB\$ (\w+)", text))}


def _texts(scope: Scope, name: str) -> str:
    return "\n".join(scope.unit.face.svars[each] for each in scope.unit.svars_behind(name))


def replacing_effect(scope: Scope, name: str) -> Effect:
    effect = chain_named(scope, name)
    if scope.targets:
        raise Missing("replacement effect with a target")
    return effect


# Effects that mean something of their own as a permanent enters. Other modules add theirs.
ON_ENTERING: dict[str, Callable[[Line], Effect | None]] = {}


def as_it_enters(scope: Scope, name: str) -> Rewrite:
    return Modify(while_entering(scope, name), "Untap" not in effects_behind(scope, name))


def _before_entering(line: Line) -> None:
    """These are read as ever, so long as they leave alone the card that is entering."""
    line.flag("ETB")
    is_moving_others = line.has("ChangeType") and line.peek("Destination") != "Battlefield"
    if line.name.startswith("ChangeZone") and not is_moving_others:
        raise Missing(f"effect {line.name} as a permanent enters")


def _changed_on_arrival(line: Line) -> Effect | None:
    """What the entering permanent is or has from the start (CR 614.1c)."""
    if line.name == "Pump" and not line.has("KW", "NumAtt", "NumDef", "KWChoice"):
        return None
    line.choice("PumpZone", ("Stack",))
    is_own = line.peek("Defined") in (None, "Self") and line.scope.remembered.name != IT
    if not (is_own or line.peek("Defined") == "ReplacedCard") or line.slot is not None:
        raise Missing(f"effect {line.name} as a permanent enters")
    change = registry.effect.translate(line)
    if not isinstance(change, Apply) or any(isinstance(each, SetSize) for each in change.changes):
        raise Missing(f"effect {line.name} as a permanent enters")  # it would be copiable
    return EnterChanged(change.changes, change.duration)


def _moving(line: Line) -> Effect | None:
    """The card may be sent to the graveyard, or on its way, by what is done in its place."""
    if line.peek("Defined") != "ReplacedCard":
        _before_entering(line)
        return None
    line.take("Defined")
    line.choice("Origin", ("All",))
    to = line.choice("Destination", ("Graveyard", "Battlefield"))
    return GoInstead("graveyard") if to == "Graveyard" else NOTHING


def _goes_either_way(scope: Scope, name: str) -> bool:
    texts = [scope.unit.face.svars[each] for each in scope.unit.svars_behind(name)]
    moves = " ".join(text for text in texts if "Defined$ ReplacedCard" in text)
    return all(f"Destination$ {zone}" in moves for zone in ("Graveyard", "Battlefield"))


def _emblem_on_arrival(line: Line) -> Effect:
    if not (line.peek("Name") or "").startswith("Emblem"):
        raise Missing("effect Effect as a permanent enters")
    return OnceMoved(registry.effect.translate(line))


def _untapped(line: Line) -> Effect:
    _read_entering_card(line)
    return EnterUntapped()


def while_entering(scope: Scope, name: str) -> Effect:
    kinds = _steps_behind(scope, name)
    if "ImmediateTrigger" in kinds:  # what follows "when you do" happens on the stack
        kinds = {"ImmediateTrigger"} if _is_effect(scope, name, "ImmediateTrigger") else kinds
    for kind in sorted(kinds - _WHILE_ENTERING - ON_ENTERING.keys()):
        raise Missing(f"effect {kind} as a permanent enters")
    scope.objects_named["ReplacedCard"] = FromEvent("card")
    as_ever = scope.effects_named.get("ChangeZone")
    scope.effects_named |= {
        "Effect": _emblem_on_arrival,
        "Animate": _changed_on_arrival,
        "Untap": _untapped,
        "ChooseType": _before_entering,
        "ChangeZone": lambda line: (as_ever and as_ever(line)) or _moving(line),
        "ChangeZoneAll": _before_entering,
        "Pump": _changed_on_arrival,
        "Tap": _tapped,
        "PutCounter": _with_counters,
        "AlterAttribute": _prepared,
        "Attach": _attached,
        "SetState": _turning_others,
        **ON_ENTERING,
        "Clone": _as_a_copy,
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


def _attached(line: Line) -> Effect:
    if line.take("Object") != "Self":
        line.refuse("Object")
    return EnterAttached(Every(line.scope.filter(line.need("Choices"))))


def _turning_others(line: Line) -> None:
    if not (line.peek("Defined") or "").startswith("Valid "):
        raise Missing("effect SetState as a permanent enters")


def _as_a_copy(line: Line) -> Effect | None:
    if line.peek("Defined") != "ChosenCard":
        return ON_ENTERING["Clone"](line)
    return AlsoRewrite(EnterAsCopy(line.objects()))


def _with_counters(line: Line) -> Effect | None:
    if line.peek("Defined") == "ChosenCard" and not line.has("ETB"):
        return None  # they go on another permanent
    refuse_shared_keywords(line)
    if (text := line.peek("Defined") or "").startswith("ReplacedNewCard."):
        line.put("Defined", "ReplacedCard")
        return If(WouldEnterAs(line.scope.filter(text.partition(".")[2])), _own_counters(line))
    return _own_counters(line)


def _own_counters(line: Line) -> Effect:
    _read_entering_card(line)
    if line.peek("CounterType") == "EachFromSource":
        line.take("CounterType")
        models = line.scope.objects(line.need("EachFromSource"))
        is_one_each = line.choice("CounterNum", ("1",))
        return EnterWithKindsOf(models) if is_one_each else EnterWithCountersOf(models)
    count = line.amount("CounterNum")
    if "," in (line.peek("CounterType") or ""):  # "your choice of"
        kinds = [kind_of_counter(text) for text in changing.names(line, "CounterType")]
        return ChooseOption(
            tuple(Mode(EnterWithCounters(each, count), text=each) for each in kinds)
        )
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
    if line.peek("Layer") == "CantHappen":
        return _cant_enter(line, pattern)
    is_resolved = line.choice("Fizzle", ("False",)) is not None
    pattern = replace(pattern, discarded=line.flag("Discard"), resolved=is_resolved)
    if line.peek("ValidCause") in ("LandAbility.MayPlaySource", "SpellAbility.MayPlaySource"):
        line.take("ValidCause")
        pattern = replace(
            pattern, card=all_of(pattern.card, IsEarmarked(PERMITTED, by_source=True))
        )
    if (played := _PLAYED.get(line.peek("ValidCause") or "")) is not None:
        line.take("ValidCause")
        pattern = replace(pattern, card=all_of(pattern.card, played))
    caused = cause(line)
    if caused is not None:
        line.flag("EffectOnly")
    if pattern.destinations == ("battlefield",) and line.has("ReplacementResult"):
        # Among a card's own effects, these are the only ones that an order could affect.
        if is_own:
            line.choice("Layer", ("Copy",))
        line.choice("ReplacementResult", ("Updated",))
        instead = as_it_enters(scope, line.need("ReplaceWith"))
    elif is_own and _goes_either_way(scope, line.peek("ReplaceWith") or ""):
        instead = Modify(while_entering(scope, line.need("ReplaceWith")))
    else:
        is_entering = pattern.destinations == ("battlefield",)  # so it is not there (CR 614.12)
        is_own = is_own and (is_entering or not line.has("ActiveZones"))
        if key == "ValidLKI" and not pattern.is_departure and is_entering:
            line.refuse(key)
        instead, origins = _elsewhere(scope, line.need("ReplaceWith"))
        if not pattern.origins and origins != ("any",):
            pattern = replace(pattern, origins=origins)
    when = (
        While(pattern, Untrue(PaysFor("cycling")))
        if line.choice("Cycling", ("False",))
        else pattern
    )
    ability = Replacement(when, instead, is_own, line.flag("Optional"), condition=caused)
    return placed(line, [ability], "All" if is_own else "Battlefield")


def _cant_enter(line: Line, pattern: Moves) -> list[Ability]:
    line.take("Layer")
    if pattern.destinations != ("battlefield",) or not line.flag("Prevent"):
        line.refuse("Layer", "CantHappen")
    there = InZone(pattern.origins) if pattern.origins else ANYTHING
    return placed(line, [Rule("cant_enter", all_of(there, pattern.card))])


def _elsewhere(scope: Scope, name: str) -> tuple[Rewrite, tuple[str, ...]]:
    """Also gives the zones that it moves the card from, which the event may have left unsaid."""
    card = scope.objects_named["ReplacedCard"] = FromEvent("card")
    scope.players_named["ReplacedPlayer"] = FromEvent("player")
    with scope.unit.svar(name) as text:
        line = Line(scope, text)
        names = (
            ("ReplacedCard", "Remembered") if line.peek("Origin") == "Stack" else ("ReplacedCard",)
        )
        if line.name != "ChangeZone" or line.take("Defined") not in names:
            raise Missing(f"effect {line.name} in place of a change of zone")
        line.flag("Hidden")
        line.choice("DefinedPlayer", ("ReplacedPlayer",))
        origins = line.zones("Origin", "All")
        to = destination(line, "Destination")
        if to == "battlefield" and "Creature" not in scope.unit.types:
            line.refuse("Destination", "Battlefield")
        is_bottom = to == "library" and line.choice("LibraryPosition", ("0", "-1")) == "-1"
        steps = [Reveal(card) if line.flag("Reveal") else NOTHING, GoInstead(to, is_bottom)]
        for kind in changing.names(line, "WithCountersType"):
            steps.append(
                EnterWithCounters(kind_of_counter(kind), line.amount("WithCountersAmount"))
            )
        sequel = _once_moved(line, to)
        line.finish()
    return Modify(in_sequence(*steps, NOTHING if sequel is NOTHING else OnceMoved(sequel))), origins


def _once_moved(line: Line, to: str) -> Effect:
    scope, card = line.scope, FromEvent("card")
    steps: list[Effect] = []
    if to == "exile":  # an effect has the source of what made it
        line.flag("ExiledWithEffectSource")
    if to == "exile" and "ExiledWith" in f"{scope.unit.face.lines} {scope.unit.face.svars}":
        steps.append(LinkExiled(card))
    if to == "library" and line.choice("Shuffle", ("True", "False")) == "True":
        steps.append(Shuffle(OwnerOf(card)))
    for memory, key in ((scope.remembered, "RememberChanged"), (scope.imprinted, "Imprint")):
        if line.flag(key):
            steps.append(memory.add(card))
    if line.has("SubAbility"):
        steps.append(replacing_effect(scope, line.need("SubAbility")))
    return in_sequence(*steps)
