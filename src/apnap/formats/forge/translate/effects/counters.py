"""Effects that put counters on and take them off."""

from collections.abc import Callable
from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, Count, EventAmount, Measured, NotedNumber
from apnap.engine.mechanics.choosing import ChooseNumber, ChooseOption, ChooseWord
from apnap.engine.mechanics.conditions import AnyTrue, Compare, Exists
from apnap.engine.mechanics.counter_effects import (
    DistributeCounters,
    Proliferate,
    PutCounters,
    RemoveCounters,
)
from apnap.engine.mechanics.establishing import IT
from apnap.engine.mechanics.filters import IS_CREATURE, Among, ControlledBy, Not
from apnap.engine.mechanics.flow import ForEach, If, Repeat
from apnap.engine.mechanics.measures import TOUGHNESS, Counters
from apnap.engine.mechanics.naming import Naming, Perform
from apnap.engine.mechanics.noting import Noting
from apnap.engine.mechanics.patterns import On, StepBegins
from apnap.engine.mechanics.rare.attempts import OnlyIf
from apnap.engine.mechanics.rare.counter_kinds import PutOnEach
from apnap.engine.mechanics.rare.counter_moves import (
    AnotherCounter,
    CopyCounters,
    CountersAtOnce,
    DoubleCounters,
    MoveCounters,
    SpreadCounters,
)
from apnap.engine.mechanics.rare.having_abilities import IsRuled
from apnap.engine.mechanics.rare.keyword_actions import IsMonstrous, Monstrosity
from apnap.engine.mechanics.rare.linking import AddToTally, Tally
from apnap.engine.mechanics.rare.reckoning import Reckoned
from apnap.engine.mechanics.selectors import (
    SOURCE,
    YOU,
    ControllerOf,
    Every,
    Noted,
    Pick,
    Targeted,
    Those,
    Together,
)
from apnap.engine.rules.counters import PLUS_ONE
from apnap.engine.state.abilities import Mode, Target, is_one
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ONE, ZERO, Amount, Effect, Number, Selector
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of, equal, in_sequence
from apnap.formats.forge.translate.conditions import steps
from apnap.formats.forge.translate.delaying import later
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
    ANY_NUMBER,
    EACH,
    every_permanent,
    kind_of_counter,
    optional,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect, object_property, trigger
from apnap.formats.forge.translate.simultaneous import ONE_PUTTING
from apnap.formats.forge.translate.stock import NOTED_IT, tops
from apnap.formats.forge.translate.triggering import Watch

_GIVEN = "given a counter"
_REMOVED = "counters removed"


def _bearers(line: Line) -> Selector:
    if not line.has("Choices"):
        return line.entities()
    among = Every(line.filter("Choices"), line.zones("ChoiceZone"))
    if not set(among.zones) <= {"battlefield", "exile"}:
        line.refuse("ChoiceZone")
    if line.flag("ChoiceOptional") and not line.has("ChoiceNum"):
        return Pick(among, count=ONE if line.name == "PutCounter" else ANY_NUMBER, up_to=True)
    count = line.amount("ChoiceNum" if line.has("ChoiceNum") else "ChoiceAmount")
    up_to = line.choice("MinChoiceAmount", ("0",)) is not None
    return Pick(
        among,
        count=count,
        up_to=up_to,
        chooser=line.players("Chooser") if line.has("Chooser") else YOU,
    )


@effect("PutCounter")
def _put_counter(line: Line) -> Effect:
    for key, action in _KEYWORD_ACTIONS.items():
        if line.has(key):
            return action(line, line.amount(key))
    if line.peek("CounterType") == "EachFromSource":
        line.take("CounterType")
        return CopyCounters(line.scope.objects(line.need("EachFromSource")), line.objects())
    if line.peek("CounterType") == "ExistingCounter" and line.peek("CounterNum") in (None, "1"):
        line.take("CounterType")
        line.take("CounterNum")
        return optional(line, AnotherCounter(_bearers(line), line.flag("EachExistingCounter")))
    if line.has("CounterTypes"):
        kinds = [kind_of_counter(text) for text in line.need("CounterTypes").split(",")]
        count, on = line.amount("CounterNum"), line.entities()
        return CountersAtOnce(tuple(PutCounters(kind, count, on) for kind in kinds))

    kinds = [kind_of_counter(text) for text in line.need("CounterType").split(",")]
    count = line.amount("CounterNum")
    if line.slot is not None and line.scope.targets[line.slot].divide is not None:
        if len(kinds) > 1 or not equal(count, line.scope.targets[line.slot].divide):
            line.refuse("CounterNum", "other than what is divided")
        sharing: Effect = DistributeCounters(kinds[0], line.slot)
        if line.has("RemovePhase"):
            sharing = _for_a_while(line, kinds[0], sharing)
        return line.remembering(sharing, "RememberPut", "RememberCards")
    if line.slot is None and line.has("Choices") and line.has("DividedAsYouChoose"):
        number = repr(count)
        if any(repr(line.amount(key)) != number for key in ("DividedAsYouChoose", "ChoiceAmount")):
            line.refuse("DividedAsYouChoose")
        line.choice("MinChoiceAmount", ("0", "1"))  # one at least, if there is any (CR 608.2d)
        return SpreadCounters(kinds[0], Every(line.filter("Choices")), count)
    on, by = _bearers(line), line.scope.players(line.take("Placer") or "You")
    putting: Effect = PutCounters(kinds[0], count, on, by)
    if isinstance(on, Together) and by is YOU and says(line, ONE_PUTTING):  # one may be in both
        putting = CountersAtOnce(tuple(PutCounters(kinds[0], count, each) for each in on.groups))
    if len(kinds) > 1 and line.flag("RandomType") and line.flag("UniqueType"):
        options = tuple(Mode(_if_it_has_none(kind, count), text=kind) for kind in kinds)
        putting = ForEach(on, EACH.name, ChooseOption(options, at_random=True))
    elif len(kinds) > 1:  # "your choice of"
        line.flag("CounterTypePerDefined")
        options = tuple(Mode(PutCounters(kind, count, EACH, by), text=kind) for kind in kinds)
        putting = ForEach(on, EACH.name, ChooseOption(options))
    elif line.flag("UpTo"):
        chosen = NotedNumber("counters")
        if line.has("MaxFromEffect"):
            room = Arithmetic(line.amount("MaxFromEffect"), "-", Measured(Counters(kinds[0]), on))
            count = Arithmetic(count, "min", room)
        putting = in_sequence(
            ChooseNumber(count, ZERO, chosen.name, False), PutCounters(kinds[0], chosen, on, by)
        )
    putting = line.remembering(putting, "RememberPut", "RememberCards")
    if line.flag("ForColor"):  # the choices are of the chosen colour
        putting = in_sequence(
            *[in_sequence(ChooseWord("color", (color,)), putting) for color in COLOR_NAMES]
        )
    if is_one(count) and not line.scope.remembered.on_source and line.flag("RememberAmount"):
        line.scope.amounts_named["Count$RememberedNumber"] = Count(Noted(_GIVEN))
        putting = Noting(putting, _GIVEN)
    elif not line.scope.remembered.on_source and line.flag("RememberAmount"):
        given = Arithmetic(Count(Noted(_GIVEN)), "*", count)
        if "DivideEvenlyDown" not in str(line.unit.face.svars):  # it asks only whether any were
            line.refuse("RememberAmount")
        line.scope.amounts_named["Count$RememberedNumber"] = given
        putting = Noting(putting, _GIVEN)
    return optional(line, putting)


def _if_it_has_none(kind: str, count: Amount) -> Effect:
    return OnlyIf(
        Compare(Measured(Counters(kind), EACH), "=", ZERO), PutCounters(kind, count, EACH)
    )


def _for_a_while(line: Line, kind: str, sharing: Effect) -> Effect:
    """A delayed trigger for each counter that is put on, however many that comes to (CR 603.7)."""
    it = NOTED_IT
    removing = later(StepBegins(steps(line.need("RemovePhase"))), RemoveCounters(kind, ONE, it))
    targets, held = Targeted(line.slot or 0), Measured(Counters(kind), it)
    before = ForEach(targets, IT, AddToTally(it, held))
    gained = Arithmetic(held, "-", Measured(Tally(), it))
    return in_sequence(before, sharing, ForEach(targets, IT, Repeat(gained, removing)))


def _adapt(line: Line, count: Amount) -> Effect:
    """CR 701.46a."""
    has_none = Compare(Measured(Counters(PLUS_ONE), SOURCE), "=", ZERO)
    can_grow = AnyTrue((has_none, Exists(Those(SOURCE, IsRuled("cant_be_kept_from_adapting")))))
    return Perform("adapt", If(can_grow, PutCounters(PLUS_ONE, count)))


def _bolster(line: Line, count: Amount) -> Effect:
    """CR 701.39a."""
    yours = Every(all_of(IS_CREATURE, ControlledBy(YOU)))
    weakest = tops(TOUGHNESS, yours, "least")
    if not line.flag("RememberCards"):
        return PutCounters(PLUS_ONE, count, Pick(yours, weakest))
    both = in_sequence(PutCounters(PLUS_ONE, count, AFFECTED), line.scope.remembered.add(AFFECTED))
    return Naming(Pick(yours, weakest), AFFECTED.name, both)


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
    if line.choice("Placer", ("Controller",)):
        putting = PutOnEach(kind, Reckoned(count), on, by_controller=True)
        return line.remembering(putting, "RememberPut")
    if not line.has("CounterType2", "ValidCards2"):
        return line.remembering(PutCounters(kind, count, on), "RememberPut")
    other_kind = kind_of_counter(line.need("CounterType2")) if line.has("CounterType2") else kind
    other_count = line.amount("CounterNum2") if line.has("CounterNum2") else count
    others = every_permanent(line, "ValidCards2") if line.has("ValidCards2") else on
    return CountersAtOnce(
        (PutCounters(kind, count, on), PutCounters(other_kind, other_count, others))
    )


@effect("RemoveCounter")
def _remove_counter(line: Line) -> Effect:
    text, number = line.need("CounterType"), line.take("CounterNum") or "1"
    if text == "All" and number not in ("1", "All"):
        line.refuse("CounterNum", "with every counter")
    kind = "" if text in ("Any", "All") else counter_kind(text)
    count = None if number in ("All", "Any") or text == "All" else line.scope.amount(number)
    up_to = line.flag("UpTo") or number == "Any"
    total_as = _counting_removed(line)
    in_all = line.flag("CounterNumShared")
    return optional(line, RemoveCounters(kind, count, _bearers(line), up_to, total_as, in_all))


def _counting_removed(line: Line) -> str:
    """Forge remembers either each counter or their number, and later counts what it remembered."""
    for key, reading in (("RememberRemoved", "Size"), ("RememberAmount", "Number")):
        is_at_once = (
            not line.scope.remembered.on_source or "ReplacedCard" in line.scope.objects_named
        )
        if is_at_once and line.flag(key):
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
    if number == "Any" and text not in ("Any", "All") and line.has("ValidDefined"):
        others = Every(line.filter("ValidDefined"))
        return SpreadCounters(kind_of_counter(text), others, taken_from=line.objects("Source"))
    if text == "Any" and number == "Any":
        text = "All"
    if text == "Any" and number != "1":
        line.refuse("CounterType", "Any")
    if text == "All" and number not in ("1", "All", "Any"):
        line.refuse("CounterNum", "with every counter")
    origin, to = _both_ends(line)
    if text == "Any":
        return MoveCounters(origin, to, count=ONE, one_kind=True)
    if text == "EachNotOn":
        return MoveCounters(origin, to, count=line.scope.amount(number), only_new=True)
    kind = "" if text == "All" else kind_of_counter(text)
    count = None if number in ("All", "Any") or not kind else line.scope.amount(number)
    moving = MoveCounters(origin, to, kind, count, number == "Any")
    if number == "Any" and line.flag("NonZero"):
        moving = replace(moving, at_least_one=True)
    if line.flag("RememberAmount"):
        moving = replace(moving, total_as=_REMOVED)
        line.scope.amounts_named["Count$RememberedNumber"] = NotedNumber(_REMOVED)
    return line.remembering(moving, "RememberPut")


def _both_ends(line: Line) -> tuple[Selector, Selector]:
    """Where counters are moved from and to. One "target" of two stands for both, in order."""
    if line.has("ValidSource"):
        return Every(line.filter("ValidSource")), line.objects()
    if line.has("Source", "Defined"):
        return line.objects("Source"), line.objects()
    targets = line.scope.targets
    pair = None if line.slot != len(targets) - 1 else targets[-1]
    if pair is None or not repr(pair.least) == repr(pair.most) == repr(Number(2)):
        line.refuse("Source")
    first = Targeted(len(targets) - 1)
    second = all_of(pair.filter, Not(Among(first)))
    if pair.together is not None:
        if not says(line, "with the same controller"):
            line.refuse("Source")
        second = all_of(second, ControlledBy(ControllerOf(first)))
    targets[-1:] = [Target(pair.filter), Target(second)]
    return first, Targeted(len(targets) - 1)


@effect("Proliferate")
def _proliferate(line: Line) -> Effect:
    once = line.remembering(Proliferate(), "RememberPut")
    return Repeat(line.amount("Amount"), once) if line.has("Amount") else once


object_property.constants({"IsMonstrous": IsMonstrous()})


@trigger("BecomeMonstrous")
def _becomes_monstrous(line: Line) -> Watch:
    line.scope.amounts_named["TriggerCount$Amount"] = EventAmount()
    return Watch(On(("action",), line.filter("ValidCard"), label="monstrosity"))
