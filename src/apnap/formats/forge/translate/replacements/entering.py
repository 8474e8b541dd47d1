"""What the steps of a script mean as a permanent enters (CR 614.1c, 614.12)."""

import re
from collections.abc import Callable

from apnap.engine.mechanics.changes import SetSize
from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.establishing import IT, Apply
from apnap.engine.mechanics.flow import If
from apnap.engine.mechanics.rare.copying import EnterAsCopy
from apnap.engine.mechanics.rare.entering import (
    EnterAttached,
    EnterChanged,
    EnterUntapped,
    EnterWithCountersOf,
    EnterWithKindsOf,
    WouldEnterAs,
)
from apnap.engine.mechanics.rare.preparing import EnterPrepared
from apnap.engine.mechanics.rare.sequels import AlsoRewrite, OnceMoved
from apnap.engine.mechanics.rewrites import EnterTapped, EnterWithCounters, GoInstead, Modify
from apnap.engine.mechanics.selectors import Every, FromEvent
from apnap.engine.state.abilities import Mode
from apnap.engine.state.words import NOTHING, Effect, Rewrite
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import kind_of_counter
from apnap.formats.forge.translate.effects.counter_kinds import refuse_shared_keywords
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.replacements.common import effects_behind, replacing_effect
from apnap.formats.forge.translate.scope import Scope

# Effects that mean something of their own as a permanent enters. Other modules add theirs.
ON_ENTERING: dict[str, Callable[[Line], Effect | None]] = {}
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
_ENTERING_CARD = ("Self", "ReplacedCard")


def as_it_enters(scope: Scope, name: str) -> Rewrite:
    return Modify(while_entering(scope, name), "Untap" not in effects_behind(scope, name))


def _steps_behind(scope: Scope, name: str) -> set[str]:
    """As `effects_behind`, but for those of the triggers that are granted or delayed."""
    later = re.findall(
        r"\$ (?:Animate|DelayedTrigger) .*?(?:Triggers|Execute)\$ (\w+)", _texts(scope, name)
    )
    spared = scope.unit.svars_behind(" ".join(later))
    texts = [scope.unit.face.svars[each] for each in scope.unit.svars_behind(name) - spared]
    return {match[1] for text in texts if (match := re.match(r"DB\$ (\w+)", text))}


def _texts(scope: Scope, name: str) -> str:
    return "\n".join(scope.unit.texts_behind(name))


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
    line.expect(Object="Self")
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
        kinds = [kind_of_counter(text) for text in line.names("CounterType")]
        return ChooseOption(
            tuple(Mode(EnterWithCounters(each, count), text=each) for each in kinds)
        )
    kinds = line.names("CounterTypes") or [line.need("CounterType")]
    return in_sequence(*[EnterWithCounters(kind_of_counter(kind), count) for kind in kinds])
