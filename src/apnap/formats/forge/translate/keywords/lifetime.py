"""Keywords about what a permanent brings with it, and how it ages and dies."""

from dataclasses import replace

from apnap.engine.mechanics.adding_mana import AddMana
from apnap.engine.mechanics.amounts import Arithmetic, Measured
from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.conditions import AnyTrue, Compare, Exists
from apnap.engine.mechanics.cost_parts import (
    PayByAddingCounters,
    PayByDoing,
    PayFromLibrary,
    PayLife,
    PayWith,
)
from apnap.engine.mechanics.counter_effects import PutCounters, RemoveCounters
from apnap.engine.mechanics.drawing import Draw
from apnap.engine.mechanics.establishing import IT
from apnap.engine.mechanics.filters import IS_CREATURE, Has, IsSubtype, IsType, Not, OwnedBy
from apnap.engine.mechanics.flow import If, May, MayPay, Repeat, Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS, Shorthand
from apnap.engine.mechanics.measures import MANA_VALUE, POWER, TOUGHNESS
from apnap.engine.mechanics.noting import NoteNumber, Noting
from apnap.engine.mechanics.patterns import Moves, On, While
from apnap.engine.mechanics.rare.cost_terms import PayRepeatedly
from apnap.engine.mechanics.rewrites import Modify
from apnap.engine.mechanics.sagas import Chapter, Saga
from apnap.engine.mechanics.selectors import SOURCE, YOU, AsTheyAre, FromEvent, Targeted
from apnap.engine.mechanics.tapping import Attach
from apnap.engine.mechanics.tokens import CreateTokens
from apnap.engine.mechanics.variety import ColorsSpent
from apnap.engine.mechanics.zone_changes import Arrival, Move, Sacrifice, WithCounters
from apnap.engine.rules.counters import MINUS_ONE, PLUS_ONE
from apnap.engine.state.abilities import Activated, Cost, Mode, Target, Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import NOTHING, ONE, ZERO, Amount, CostPart, Filter
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.delaying import END_STEP, FATES, later
from apnap.formats.forge.translate.durations import source_remains
from apnap.formats.forge.translate.keywords.entering import enters_with
from apnap.formats.forge.translate.keywords.parts import (
    ATTACKS,
    DIES,
    ENTERS,
    YOUR_UPKEEP,
    Meaning,
    announcing,
    counters,
    growing_by_one,
    named,
    noted,
    numbered,
    plain,
    priced,
)
from apnap.formats.forge.translate.registry import keyword
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import BATTLEFIELD, GRAVEYARD, NOTED_IT, is_none, is_some
from apnap.formats.forge.translate.triggering import executed

_ANOTHER_CREATURE = all_of(IS_CREATURE, Not(ITSELF))


def _token(subtypes: str, power: int, toughness: int, *colors: str, flying: bool = False) -> Card:
    """One that a keyword's rule describes. A colourless Servo is an artifact too."""
    types = ("artifact", "creature") if subtypes == "Servo" else ("creature",)
    keywords = ("flying",) if flying else ()
    words = tuple(subtypes.split())
    return Card(f"{subtypes} Token", None, types, words, colors, power, toughness, 0, keywords)


def _comes_back_with(kind: str) -> Meaning:
    arrival = Arrival(counters=(WithCounters(kind),))
    back = Move(SOURCE, "battlefield", GRAVEYARD, arrival=arrival)
    return [Triggered(DIES, effect=back, condition=is_none(counters(kind)))]


@plain("Persist")
def _persist(scope: Scope) -> Meaning:
    """CR 702.79."""
    return _comes_back_with(MINUS_ONE)


@plain("Undying")
def _undying(scope: Scope) -> Meaning:
    """CR 702.93."""
    return _comes_back_with(PLUS_ONE)


@numbered("Soulshift")
def _soulshift(scope: Scope, most: Amount) -> Meaning:
    """CR 702.46. A variable number would have to be as it was before the creature died."""
    spirit = all_of(IsSubtype("Spirit"), OwnedBy(YOU), Has(MANA_VALUE, "<=", most))
    back = May(Move(Targeted(), "hand"))
    return [Triggered(DIES, effect=back, targets=(Target(spirit, GRAVEYARD),))]


@numbered("Modular")
def _modular(scope: Scope, count: Amount) -> Meaning:
    """CR 702.43."""
    heir = Target(all_of(IsType(("artifact",)), IS_CREATURE))
    bequest = May(PutCounters(PLUS_ONE, counters(PLUS_ONE), Targeted()))
    return [enters_with(PLUS_ONE, count), Triggered(DIES, effect=bequest, targets=(heir,))]


@keyword(r"Modular:Sunburst")
def _modular_by_colors(scope: Scope) -> Meaning:
    """CR 702.44c."""
    return named(scope, "Modular", _modular(scope, Measured(ColorsSpent(), SOURCE)) or ())


@numbered("Afterlife")
def _afterlife(scope: Scope, count: Amount) -> Meaning:
    """CR 702.135."""
    spirit = _token("Spirit", 1, 1, "white", "black", flying=True)
    return [Triggered(DIES, effect=CreateTokens((spirit,), count))]


@numbered("Fabricate")
def _fabricate(scope: Scope, count: Amount) -> Meaning:
    """CR 702.123."""
    servos = CreateTokens((_token("Servo", 1, 1),), count)
    options = (Mode(PutCounters(PLUS_ONE, count), text="Counters"), Mode(servos, text="Servos"))
    return [Triggered(ENTERS, effect=If(source_remains(), ChooseOption(options), servos))]


def _arms(bearer: Card) -> Meaning:
    made = Noting(CreateTokens((bearer,)), IT)
    return [Triggered(ENTERS, effect=Sequence((made, Attach(NOTED_IT))))]


@plain("Living Weapon")
def _living_weapon(scope: Scope) -> Meaning:
    """CR 702.92."""
    return _arms(_token("Phyrexian Germ", 0, 0, "black"))


@plain("For Mirrodin")
def _for_mirrodin(scope: Scope) -> Meaning:
    """CR 702.163."""
    return _arms(_token("Rebel", 2, 2, "red"))


@plain("Job select")
def _job_select(scope: Scope) -> Meaning:
    """CR 702.182."""
    return _arms(_token("Hero", 1, 1))


@plain("Evolve")
def _evolve(scope: Scope) -> Meaning:
    """CR 702.100."""
    newcomer = FromEvent("other")
    is_bigger = AnyTrue(
        tuple(
            Compare(Measured(measure, newcomer), ">", Measured(measure, SOURCE))
            for measure in (POWER, TOUGHNESS)
        )
    )
    arrives = Moves(all_of(IS_CREATURE, YOURS), destinations=BATTLEFIELD)
    growth = growing_by_one(scope, "Evolved", "evolve")
    return [Triggered(arrives, effect=growth, condition=is_bigger)]


@numbered("Graft")
def _graft(scope: Scope, count: Amount) -> Meaning:
    """CR 702.58."""
    newcomer = FromEvent("other")
    move = Sequence((RemoveCounters(PLUS_ONE, ONE), PutCounters(PLUS_ONE, on=newcomer)))
    offer = If(source_remains(), If(Exists(AsTheyAre(newcomer)), May(move)))
    arrives = Moves(_ANOTHER_CREATURE, destinations=BATTLEFIELD)
    return [
        enters_with(PLUS_ONE, count),
        Triggered(arrives, effect=offer, condition=is_some(counters(PLUS_ONE))),
    ]


@numbered("Fading")
def _fading(scope: Scope, count: Amount) -> Meaning:
    """CR 702.32."""
    fade = If(is_some(counters("fade")), RemoveCounters("fade", ONE), Sacrifice())
    return [enters_with("fade", count), Triggered(YOUR_UPKEEP, effect=fade)]


@numbered("Vanishing")
def _vanishing(scope: Scope, count: Amount) -> Meaning:
    """CR 702.63a."""
    return [enters_with("time", count), *(_vanishing_alone(scope) or ())]


@plain("Vanishing")
def _vanishing_alone(scope: Scope) -> Meaning:
    """CR 702.63b."""
    time = counters("time")
    runs_out = While(On(("remove_counters",), ITSELF, label="time"), is_none(time))
    return [
        Triggered(YOUR_UPKEEP, effect=RemoveCounters("time", ONE), condition=is_some(time)),
        Triggered(runs_out, effect=Sacrifice()),
    ]


@priced("Echo")
def _echo(scope: Scope, cost: Cost) -> Meaning | None:
    """CR 702.30."""
    if scope.has_x or scope.is_granted:
        return None
    seen = "has seen an upkeep"
    is_due = While(YOUR_UPKEEP, is_none(noted(seen)))
    paid = announcing(scope, "PayEcho", "pay echo")
    return [
        Triggered(is_due, effect=MayPay(cost, then=paid, otherwise=Sacrifice())),
        Triggered(is_due, immediate=True, effect=NoteNumber(ONE, seen, True)),
        Triggered(
            On(("change_control",), ITSELF), immediate=True, effect=NoteNumber(ZERO, seen, True)
        ),
    ]


def _times_over(part: CostPart, times: Amount) -> CostPart:
    match part:
        case PayRepeatedly():
            return replace(part, times=times)
        case PayLife(amount=Amount() as amount):
            return PayLife(Arithmetic(amount, "*", times))
        case (
            PayWith(filter=Filter(), count=Amount() as number)
            | PayByAddingCounters(count=number)
            | PayFromLibrary(count=number)
        ):
            return replace(part, count=Arithmetic(number, "*", times))
        case PayByDoing(effect=Draw() | AddMana() as deed):
            return PayByDoing(Repeat(times, deed))
    return PayRepeatedly(part, times)


@keyword(r"Cumulative upkeep:([^:]+)(?::[^:$]*)?")
def _cumulative_upkeep(scope: Scope, text: str) -> Meaning | None:
    """CR 702.24."""
    scope.has_x = False
    cost, age = costs.fixed_cost(scope, text), counters("age")
    parts = tuple(_times_over(part, age) for part in cost.parts)
    paid, refused = (
        announcing(scope, "PayCumulativeUpkeep", f"{deed} cumulative upkeep")
        for deed in ("pay", "refuse")
    )
    toll = MayPay(Cost(cost.mana, parts=parts), YOU, paid, in_sequence(refused, Sacrifice()), age)
    upkeep = Triggered(
        YOUR_UPKEEP,
        effect=Sequence((PutCounters("age"), NoteNumber(ONE, "cumulative upkeep"), toll)),
        condition=source_remains(),
        text="Cumulative upkeep",
    )
    return [Shorthand("cumulative upkeep", (upkeep,))]


@priced("Level up")
def _level_up(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.87."""
    return [Activated(cost, True, name="level up", effect=PutCounters("level"))]


@priced("Outlast")
def _outlast(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.107."""
    tapping = Cost(cost.mana, True, cost.parts)
    return [Activated(tapping, True, name="outlast", effect=PutCounters(PLUS_ONE))]


@keyword(r"Chapter:([1-9]):([\w,]+)")
def _saga(scope: Scope, count: str, names: str) -> Meaning | None:
    does = [executed(scope.nested(), name, None) for name in names.split(",")]
    if len(does) != int(count):
        return None
    return [Saga(tuple(Chapter(each.effect, each.targets, each.modal) for each in does))]


@keyword(r"Read ahead")
def _has_read_ahead(scope: Scope) -> Meaning | None:
    """The Saga's chapters do the rest."""
    # With a replacement effect in it, a granted one is worked out as the Saga enters (CR 614.12).
    heeded = Replacement(Moves(destinations=BATTLEFIELD), Modify(NOTHING, True), own=True)
    return [Shorthand("read ahead", (heeded,) if scope.is_granted else ())]


@numbered("Mobilize")
def _mobilize(scope: Scope, count: Amount) -> Meaning:
    """CR 702.181."""
    charging = Arrival(tapped=True, attacking=True)
    warriors = Noting(CreateTokens((_token("Warrior", 1, 1, "red"),), count, YOU, charging), IT)
    return [Triggered(ATTACKS, effect=Sequence((warriors, later(END_STEP, FATES["Sacrifice"]))))]


@keyword(r"Mobilize:([A-Z])")
def _mobilize_by_count(scope: Scope, name: str) -> Meaning:
    return [Shorthand("mobilize", tuple(_mobilize(scope, scope.amount(name)) or ()))]
