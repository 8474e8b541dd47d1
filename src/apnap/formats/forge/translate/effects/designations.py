"""Designations of players and permanents: how they come about, and how cards ask about them."""

from collections.abc import Callable

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import AllTrue, Compare, Exists
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    Among,
    Has,
    HasKeyword,
    HasStatus,
    InZone,
    IsSubtype,
    IsType,
    Not,
)
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS, Shorthand
from apnap.engine.mechanics.looking_back import InvolvedThisTurn
from apnap.engine.mechanics.patterns import Moves, On, While
from apnap.engine.mechanics.rare.crowns import INITIATIVE, MONARCH, BecomeMonarch
from apnap.engine.mechanics.rare.designations import (
    BecomeSaddled,
    Designate,
    Designated,
    Milestone,
    Suspect,
)
from apnap.engine.mechanics.rare.having_abilities import IsRuled
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.rare.pairing import IsPaired, Pair, PairedWith
from apnap.engine.mechanics.rare.radiation import Irradiate
from apnap.engine.mechanics.rare.speed import (
    MAX_SPEED,
    YOUR_SPEED,
    ChangeSpeed,
    Speed,
    StartYourEngines,
)
from apnap.engine.mechanics.rare.the_ring import RingBearer, RingTempts, TimesTempted
from apnap.engine.mechanics.selectors import (
    EACH_PLAYER,
    SOURCE,
    YOU,
    AsTheyAre,
    Every,
    FromEvent,
    Pick,
    Those,
)
from apnap.engine.state.abilities import Ability, Triggered
from apnap.engine.state.words import Condition, Effect, Filter, Number, Pattern, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.compose import all_of, any_of, together
from apnap.formats.forge.translate.effects.attributes import ATTRIBUTES
from apnap.formats.forge.translate.keywords.parts import ENTERS, Meaning, plain
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import (
    Missing,
    condition,
    count,
    effect,
    keyword,
    object_property,
    player_measure,
    player_property,
    static,
    trigger,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_YOU
from apnap.formats.forge.translate.triggering import Watch

_BLESSING, _STORY = "city's blessing", "enduring story"
_HISTORIC = any_of(IsType(("artifact", "legendary")), IsSubtype("Saga"))
_AT_MAX_SPEED = Has(Speed(), "=", Number(MAX_SPEED))
_GRANTS = ("AddAbility", "AddTrigger", "AddStaticAbility", "AddReplacementEffect")


def _you_are(filter_: Filter) -> Condition:
    return Exists(Those(YOU, filter_))


def _marker(name: str) -> Callable[[Selector, bool], Effect]:
    return lambda what, is_lost: Designate(name, what, is_lost)


def _suspect(what: Selector, is_lost: bool) -> Effect:
    return Designate("suspected", what, lose=True) if is_lost else Suspect(what)


def _saddle(what: Selector, is_lost: bool) -> Effect:
    if is_lost:
        raise Missing("parameter AlterAttribute.Activate")
    return BecomeSaddled(what)


ATTRIBUTES.update(
    Solved=_marker("solved"), Harnessed=_marker("harnessed"), Suspected=_suspect, Saddled=_saddle
)

object_property.constants(
    {
        "IsSolved": Designated("solved"),
        "harnessed": Designated("harnessed"),
        "IsSuspected": Designated("suspected"),
        "IsSaddled": HasStatus(("saddled",)),
        "IsGoaded": IsRuled("goaded"),
        "IsRingbearer": Among(RingBearer(EACH_PLAYER)),
        "Paired": IsPaired(),
        "PairedWith": Among(PairedWith()),
        "withSoulbond": HasKeyword("soulbond"),
    }
)
player_property.constants(
    {
        "MaxSpeed": _AT_MAX_SPEED,
        "isMonarch": Designated(MONARCH),
        "hasInitiative": Designated(INITIATIVE),
    }
)
player_measure.constants({"Speed": Speed(), "RingTemptedYou": TimesTempted()})
condition.constants(
    {
        "MaxSpeed": _you_are(_AT_MAX_SPEED),
        "Blessing": _you_are(Designated(_BLESSING)),
        "EnduringStory": _you_are(Designated(_STORY)),
        "Monarch": _you_are(Designated(MONARCH)),
        "Initiative": _you_are(Designated(INITIATIVE)),
        "Solved": Exists(Those(SOURCE, Designated("solved"))),
    }
)
count.constants({"Count$YourSpeed": YOUR_SPEED})
keyword.constants(
    {
        "Start your engines": [StartYourEngines()],
        "Storied": [Milestone("storied", _STORY, 3, _HISTORIC)],
    }
)


@keyword(r"Ascend")
def _ascend(scope: Scope) -> Meaning:
    """CR 702.131. On a spell it is the first instruction, so it is followed as that resolves."""
    ascend = Milestone("ascend", _BLESSING, 10)
    if not scope.unit.is_instant_or_sorcery:
        return [ascend]
    has_ten = Compare(Count(Every(YOURS)), ">=", Number(ascend.count))
    resolves = While(On(("resolve",), other=ITSELF), has_ten)
    award = Triggered(resolves, immediate=True, effect=Designate(_BLESSING, YOU), zones=("stack",))
    return [Shorthand("ascend", (award,))]


@plain("Soulbond")
def _soulbond(scope: Scope) -> Meaning:
    """CR 702.95a."""
    is_free = all_of(IS_CREATURE, YOURS, InZone(("battlefield",)), Not(IsPaired()))
    others = Every(all_of(is_free, Not(ITSELF)))
    newcomer = AsTheyAre(FromEvent())

    def pairing(when: Pattern, candidates: Selector) -> Ability:
        free = Those(candidates, is_free)
        partner = Pick(free, up_to=True, purpose="pair")
        are_free = AllTrue((Exists(Those(AsTheyAre(SOURCE), is_free)), Exists(free)))
        return Triggered(when, effect=Pair(together(SOURCE, partner)), condition=are_free)

    arrives = Moves(all_of(IS_CREATURE, YOURS, Not(ITSELF)), destinations=("battlefield",))
    return [pairing(ENTERS, others), pairing(arrives, newcomer)]


@effect("ChangeSpeed")
def _change_speed(line: Line) -> Effect:
    is_slower = line.choice("Mode", ("Increase", "Decrease")) == "Decrease"
    return ChangeSpeed(Number(-1 if is_slower else 1), line.players())


@effect("BecomeMonarch")
def _become_monarch(line: Line) -> Effect:
    return BecomeMonarch(line.players())


@effect("RingTemptsYou")
def _ring_tempts(line: Line) -> Effect:
    return RingTempts()


@effect("Radiation")
def _radiation(line: Line) -> Effect:
    return Irradiate(line.amount("Num"), line.players())


_LABELS = {
    "BecomeMonarch": MONARCH,
    "TakesInitiative": INITIATIVE,
    "DungeonCompleted": "complete",
    "RingTemptsYou": "tempt",
    "CaseSolved": "solved",
}


@trigger(*_LABELS)
def _designated(line: Line) -> Watch:
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    player = IS_YOU if line.name == "RingTemptsYou" else line.player_filter("ValidPlayer")
    line.choice("ValidPlayer", ("You",))
    pattern = On(("action",), line.filter("ValidCard"), player=player, label=_LABELS[line.name])
    if line.name != "BecomeMonarch" or not line.choice("BeginTurn", ("You",)):
        return Watch(pattern)
    first_to_lose_it = InvolvedThisTurn(FirstTime(On(("action",), label=MONARCH)), "other")
    return Watch(pattern, condition=Exists(Those(first_to_lose_it, IS_YOU)))


@static.shape("Continuous")
def _max_speed(line: Line) -> list[Ability] | None:
    """CR 702.178a. The abilities say for themselves where they work (CR 702.178b)."""
    is_own = (line.peek("Condition"), line.peek("Affected")) == ("MaxSpeed", "Card.Self")
    if not is_own or not line.has(*_GRANTS):
        return None
    line.take("Affected")
    line.flag("CharacteristicDefining")  # which a granted ability never is (CR 604.3a)
    line.choice("EffectZone", ("Graveyard",))
    line.choice("AffectedZone", ("Graveyard",))
    changing.read_granted_variables(line, "AddSVar")
    return changing.abilities_while(line, condition.translate(line.scope, line.need("Condition")))


@object_property(r"PairedWith (\w+)")
def _paired_with(scope: Scope, name: str) -> Filter:
    return Among(PairedWith(scope.objects(name)))
