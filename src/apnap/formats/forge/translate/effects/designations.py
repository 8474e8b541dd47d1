"""Designations of players and permanents: how they come about, and how cards ask about them."""

from collections.abc import Callable

from apnap.engine.mechanics.amounts import Count, Measured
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
from apnap.engine.mechanics.rare.crowns import INITIATIVE, MONARCH, BecomeMonarch, TakeInitiative
from apnap.engine.mechanics.rare.designations import (
    BecomeSaddled,
    Designate,
    Designated,
    Milestone,
    Suspect,
)
from apnap.engine.mechanics.rare.dungeons import DungeonRoom, DungeonsCompleted, Venture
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
from apnap.engine.state.words import Amount, Condition, Effect, Filter, Number, Pattern, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.chain import body
from apnap.formats.forge.translate.compose import all_of, any_of, together
from apnap.formats.forge.translate.effects.attributes import ATTRIBUTES
from apnap.formats.forge.translate.keywords.common import Meaning
from apnap.formats.forge.translate.keywords.parts import ENTERS, plain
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
    trigger,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggering import Watch

_YOU = Among(YOU)
_BLESSING, _STORY = "city's blessing", "enduring story"
_HISTORIC = any_of(IsType(("artifact", "legendary")), IsSubtype("Saga"))
_AT_MAX_SPEED = Has(Speed(), "=", Number(MAX_SPEED))
# Forge's token scripts for the dungeons that any player may enter, and for the initiative's.
_OPEN_DUNGEONS = ("dungeon_of_the_mad_mage", "lost_mine_of_phandelver", "tomb_of_annihilation")
_UNDERCITY = "undercity"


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
        "hasBlessing": Designated(_BLESSING),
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
count.constants(
    {
        "Count$YourSpeed": YOUR_SPEED,
        "DungeonsCompleted$Amount": Measured(DungeonsCompleted(), YOU),
        "DungeonsCompleted$DifferentCardNames": Measured(DungeonsCompleted(different=True), YOU),
    }
)
keyword.constants(
    {
        "Start your engines": [StartYourEngines()],
        "Storied": [Milestone("storied", _STORY, 3, _HISTORIC)],
    }
)


@count(r"DungeonsCompleted\$Valid Card\.named([\w ]+)")
def _completed(scope: Scope, name: str) -> Amount:
    return Measured(DungeonsCompleted(name), YOU)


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


@effect("TakeInitiative")
def _take_initiative(line: Line) -> Effect:
    return TakeInitiative(line.unit.load_token(_UNDERCITY), line.players())


@effect("Venture")
def _venture(line: Line) -> Effect:
    return Venture(tuple(map(line.unit.load_token, _OPEN_DUNGEONS)), line.players())


@effect("RingTemptsYou")
def _ring_tempts(line: Line) -> Effect:
    return RingTempts()


@effect("Radiation")
def _radiation(line: Line) -> Effect:
    return Irradiate(line.amount("Num"), line.players())


@keyword(r"Dungeon:([\w,]+)")
def _dungeon(scope: Scope, names: str) -> Meaning:
    """CR 309.4."""
    svars = scope.unit.face.svars
    titles = {name: Line(scope, svars.get(name, "")).need("RoomName") for name in names.split(",")}
    rooms = []
    for name, title in titles.items():
        with scope.unit.collecting(), scope.unit.svar(name) as text:
            line = Line(scope.granted(), text)
            line.take("RoomName")
            exits = tuple(titles.get(each, each) for each in changing.names(line, "NextRoom"))
            does = body(line)
            if does.modal is not None:
                raise Missing("modal room")
            shown = line.text("SpellDescription")
            rooms.append(DungeonRoom(title, does.effect, does.targets, exits, text=shown))
    return rooms


@keyword(r"You can't enter this dungeon unless you \"venture into \w+\.\"")
def _closed_dungeon(scope: Scope) -> Meaning:
    """Only the initiative leads there, since it is not among the open dungeons."""
    return []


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
    player = _YOU if line.name == "RingTemptsYou" else line.player_filter("ValidPlayer")
    line.choice("ValidPlayer", ("You",))
    pattern = On(("action",), line.filter("ValidCard"), player=player, label=_LABELS[line.name])
    if line.name != "BecomeMonarch" or not line.choice("BeginTurn", ("You",)):
        return Watch(pattern)
    first_to_lose_it = InvolvedThisTurn(FirstTime(On(("action",), label=MONARCH)), "other")
    return Watch(pattern, condition=Exists(Those(first_to_lose_it, _YOU)))


# Crewing and saddling are `action` events, of each creature and then of the permanent.


def _riders(label: str) -> Selector:
    return InvolvedThisTurn(On(("action",), other=ITSELF, label=label))


object_property.constants(
    {
        "CrewedThisTurn": Among(_riders("crew")),
        "SaddledThisTurn": Among(_riders("saddle")),
        "CrewedBySourceThisTurn": Among(
            InvolvedThisTurn(On(("action",), ITSELF, label="crew"), "other")
        ),
    }
)


@count(r"Crewed\$Valid (.+)")
def _crew_members(scope: Scope, valid: str) -> Amount:
    return Count(Those(_riders("crew"), scope.filter(valid)))


@trigger("Crewed", "Saddled")
def _crews(line: Line) -> Watch:
    """CR 702.122b, 702.171c."""
    line.scope.objects_named["TriggeredCrew"] = FromEvent("card")
    for name in ("TriggeredCard", "TriggeredVehicle"):
        line.scope.objects_named[name] = FromEvent("other")
    label = "crew" if line.name == "Crewed" else "saddle"
    return Watch(On(("action",), line.filter("ValidCrew"), line.filter("ValidCard"), label=label))


@trigger("BecomesCrewed", "BecomesSaddled")
def _becomes_crewed(line: Line) -> Watch:
    """CR 702.122d."""
    state = line.name.removeprefix("Becomes")
    key = "ValidSaddled" if line.has("ValidSaddled") else "ValidCard"
    pattern = On(("action",), line.filter(key), label=state.lower())
    if not line.flag(f"FirstTime{state}"):
        return Watch(pattern)
    first: Pattern = FirstTime(pattern, "card")
    if line.has("ValidCrewAmount"):
        first = While(first, Compare(Count(_riders("crew")), "=", line.amount("ValidCrewAmount")))
    return Watch(first)
