"""Effects that put counters on and take them off."""

from collections.abc import Callable

from apnap.engine.mechanics.amounts import EventAmount, Measured, NotedNumber
from apnap.engine.mechanics.choosing import ChooseNumber, ChooseOption
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.counter_effects import (
    DistributeCounters,
    Proliferate,
    PutCounters,
    RemoveCounters,
)
from apnap.engine.mechanics.filters import IS_CREATURE, Among, ControlledBy, Has, Not
from apnap.engine.mechanics.flow import ForEach, If, Repeat
from apnap.engine.mechanics.measures import TOUGHNESS, Counters
from apnap.engine.mechanics.naming import Naming, Perform
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.counter_moves import CopyCounters, DoubleCounters, MoveCounters
from apnap.engine.mechanics.rare.keyword_actions import IsMonstrous, Monstrosity
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every, Pick, Targeted
from apnap.engine.rules.counters import PLUS_ONE
from apnap.engine.state.abilities import Mode, Target
from apnap.engine.state.words import ONE, ZERO, Amount, Effect, Selector
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
    EACH,
    every_permanent,
    kind_of_counter,
    optional,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect, object_property, trigger
from apnap.formats.forge.translate.triggering import Watch

_REMOVED = "counters removed"


def _bearers(line: Line) -> Selector:
    if not line.has("Choices"):
        return line.entities()
    count = line.amount("ChoiceAmount")
    up_to = line.choice("MinChoiceAmount", ("0",)) is not None
    return Pick(Every(line.filter("Choices")), count=count, up_to=up_to)


@effect("PutCounter")
def _put_counter(line: Line) -> Effect:
    for key, action in _KEYWORD_ACTIONS.items():
        if line.has(key):
            return action(line, line.amount(key))
    if line.peek("CounterType") == "EachFromSource":
        line.take("CounterType")
        return CopyCounters(line.scope.objects(line.need("EachFromSource")), line.objects())
    if line.has("CounterTypes"):
        kinds = [kind_of_counter(text) for text in line.need("CounterTypes").split(",")]
        count, on = line.amount("CounterNum"), line.entities()
        return in_sequence(*[PutCounters(kind, count, on) for kind in kinds])

    kinds = [kind_of_counter(text) for text in line.need("CounterType").split(",")]
    count = line.amount("CounterNum")
    if line.slot is not None and line.scope.targets[line.slot].divide is not None:
        if len(kinds) > 1 or repr(count) != repr(line.scope.targets[line.slot].divide):
            line.refuse("CounterNum", "other than what is divided")
        return line.remembering(
            DistributeCounters(kinds[0], line.slot), "RememberPut", "RememberCards"
        )
    on, by = _bearers(line), line.scope.players(line.take("Placer") or "You")
    putting: Effect = PutCounters(kinds[0], count, on, by)
    if len(kinds) > 1:  # "your choice of"
        options = tuple(Mode(PutCounters(kind, count, EACH, by), text=kind) for kind in kinds)
        putting = ForEach(on, EACH.name, ChooseOption(options))
    elif line.flag("UpTo"):
        chosen = NotedNumber("counters")
        putting = in_sequence(
            ChooseNumber(count, ZERO, chosen.name, False), PutCounters(kinds[0], chosen, on, by)
        )
    return optional(line, line.remembering(putting, "RememberPut", "RememberCards"))


def _adapt(line: Line, count: Amount) -> Effect:
    """CR 701.46a."""
    has_none = Compare(Measured(Counters(PLUS_ONE), SOURCE), "=", ZERO)
    return Perform("adapt", If(has_none, PutCounters(PLUS_ONE, count)))


def _bolster(line: Line, count: Amount) -> Effect:
    """CR 701.39a."""
    yours = Every(all_of(IS_CREATURE, ControlledBy(YOU)))
    weakest = Has(TOUGHNESS, "=", Measured(TOUGHNESS, yours, "least"))
    return PutCounters(PLUS_ONE, count, Pick(yours, weakest))


def _support(line: Line, count: Amount) -> Effect:
    """CR 701.41a."""
    if line.slot is not None:
        line.refuse("Support", "with targets")
    targets = line.scope.targets
    targets.append(Target(all_of(IS_CREATURE, Not(Among(SOURCE))), least=ZERO, most=count))
    return PutCounters(PLUS_ONE, ONE, Targeted(len(targets) - 1))


_KEYWORD_ACTIONS: dict[str, Callable[[Line, Amount], Effect]] = {
    "Monstrosity": lambda _, count: Monstrosity(count),
    "Adapt": _adapt,
    "Bolster": _bolster,
    "Support": _support,
}


@effect("PutCounterAll")
def _put_counter_all(line: Line) -> Effect:
    kind, count = kind_of_counter(line.need("CounterType")), line.amount("CounterNum")
    on = every_permanent(line)
    if not line.has("CounterType2", "ValidCards2"):
        return line.remembering(PutCounters(kind, count, on), "RememberPut")
    other_kind = kind_of_counter(line.need("CounterType2")) if line.has("CounterType2") else kind
    other_count = line.amount("CounterNum2") if line.has("CounterNum2") else count
    others = every_permanent(line, "ValidCards2") if line.has("ValidCards2") else on
    both = in_sequence(PutCounters(kind, count, on), PutCounters(other_kind, other_count, AFFECTED))
    return Naming(others, AFFECTED.name, both)


@effect("RemoveCounter")
def _remove_counter(line: Line) -> Effect:
    text, number = line.need("CounterType"), line.take("CounterNum") or "1"
    if text == "All" and number not in ("1", "All"):
        line.refuse("CounterNum", "with every counter")
    kind = "" if text in ("Any", "All") else counter_kind(text)
    count = None if number in ("All", "Any") or text == "All" else line.scope.amount(number)
    up_to = line.flag("UpTo") or number == "Any"
    total_as = _counting_removed(line)
    return optional(line, RemoveCounters(kind, count, _bearers(line), up_to, total_as))


def _counting_removed(line: Line) -> str:
    """Forge remembers either each counter or their number, and later counts what it remembered."""
    for key, reading in (("RememberRemoved", "Size"), ("RememberAmount", "Number")):
        if not line.scope.remembered.on_source and line.flag(key):
            line.scope.amounts_named[f"Count$Remembered{reading}"] = NotedNumber(_REMOVED)
            return _REMOVED
    return ""


@effect("RemoveCounterAll")
def _remove_counter_all(line: Line) -> Effect:
    if line.flag("AllCounterTypes"):
        return RemoveCounters(on=every_permanent(line))
    count = None if line.flag("AllCounters") else line.amount("CounterNum")
    return RemoveCounters(counter_kind(line.need("CounterType")), count, every_permanent(line))


@effect("MultiplyCounter")
def _multiply_counter(line: Line) -> Effect:
    line.choice("Multiplier", ("2",))
    kind = kind_of_counter(line.need("CounterType")) if line.has("CounterType") else ""
    return DoubleCounters(line.entities(), kind)


@effect("MoveCounter")
def _move_counter(line: Line) -> Effect:
    text, number = line.need("CounterType"), line.take("CounterNum") or "1"
    if text == "Any" or not line.has("Source", "Defined"):
        line.refuse("CounterType", "Any")
    if text == "All" and number not in ("1", "All", "Any"):
        line.refuse("CounterNum", "with every counter")
    origin, to = line.objects("Source"), line.objects()
    kind = "" if text == "All" else kind_of_counter(text)
    count = None if number in ("All", "Any") or not kind else line.scope.amount(number)
    return MoveCounters(origin, to, kind, count, number == "Any")


@effect("Proliferate")
def _proliferate(line: Line) -> Effect:
    return Repeat(line.amount("Amount"), Proliferate()) if line.has("Amount") else Proliferate()


object_property.constants({"IsMonstrous": IsMonstrous()})


@trigger("BecomeMonstrous")
def _becomes_monstrous(line: Line) -> Watch:
    line.scope.amounts_named["TriggerCount$Amount"] = EventAmount()
    return Watch(On(("action",), line.filter("ValidCard"), label="monstrosity"))
