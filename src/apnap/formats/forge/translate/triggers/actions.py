"""Triggers on keyword actions, and on what a permanent's own keyword does."""

import functools
from dataclasses import replace

from apnap.engine.mechanics.amounts import Count, EventAmount
from apnap.engine.mechanics.conditions import AllTrue, AnyTrue, Compare, Exists, Untrue
from apnap.engine.mechanics.filters import Among, ControlledBy
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.patterns import Either, On, While
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.rare.occasions import WhileResolving
from apnap.engine.mechanics.selectors import OPPONENTS, YOU, ControllerOf, FromEvent, Noted, Those
from apnap.engine.state.context import BATCH
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Condition, Pattern
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import condition, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggering import Watch, acting_player

_OF_PLAYERS = {
    "Discover": "discover",
    "Proliferate": "proliferate",
    "Investigated": "investigate",
    "Scry": "scry",
    "Surveil": "surveil",
}
_AMOUNTS = {"Discover": "TriggerCount$Amount", "Scry": "TriggerCount$ScryNum"}
_OF_PERMANENTS = {"Explores": "explore", "Connives": "connive", "Adapt": "adapt", "Fight": "fight"}
_BENDING = ("airbend", "earthbend", "firebend", "waterbend")
_OWN_DEEDS = {"Evolved": "evolve", "Trains": "train"}
_UPKEEP_COSTS = {"PayCumulativeUpkeep": "cumulative upkeep", "PayEcho": "echo"}


@trigger(*_OF_PLAYERS)
def _player_acts(line: Line) -> Watch:
    if line.name in _AMOUNTS:
        line.scope.amounts_named[_AMOUNTS[line.name]] = EventAmount()
    pattern = On(("action",), player=acting_player(line), label=_OF_PLAYERS[line.name])
    return Watch(FirstTime(pattern, "player") if line.flag("FirstTime") else pattern)


@trigger(*_OF_PERMANENTS)
def _permanent_acts(line: Line) -> Watch:
    for name in ("TriggeredCard", "TriggeredFighter", "TriggeredExplorer"):
        line.scope.objects_named[name] = FromEvent("card")
    shown = line.filter("ValidExplored") if line.name == "Explores" else ANYTHING
    return Watch(On(("action",), line.filter("ValidCard"), shown, label=_OF_PERMANENTS[line.name]))


@trigger("FightOnce")
def _fight_together(line: Line) -> Watch:
    return Watch(On(("action",), line.filter("ValidCard"), label="fight"), "batch")


@trigger("ElementalBend")
def _bends(line: Line) -> Watch:
    player = acting_player(line)
    patterns: list[Pattern] = [On(("action",), player=player, label=name) for name in _BENDING]
    return Watch(functools.reduce(Either, patterns))


@condition(r"AllFourBend")
def _bent_all(scope: Scope) -> Condition:
    deeds = [On(("action",), player=Among(YOU), label=name) for name in _BENDING]
    return AllTrue(tuple(Compare(TimesThisTurn(deed), ">", ZERO) for deed in deeds))


@trigger("SearchedLibrary")
def _searches(line: Line) -> Watch:
    pattern: Pattern = On(("action",), player=acting_player(line), label="search")
    if line.flag("SearchOwnLibrary"):
        pattern = While(pattern, Exists(Those(FromEvent("other"), Among(FromEvent("player")))))
    return Watch(pattern)


@trigger("Shuffled")
def _shuffles(line: Line) -> Watch:
    pattern = On(("shuffle",), player=acting_player(line))
    if not line.flag("ShuffleFromEffect"):
        return Watch(pattern)
    is_own = line.flag("ShuffleBySelfControlled")
    cause = ControlledBy(FromEvent("player")) if is_own else ANYTHING
    return Watch(While(pattern, WhileResolving(filter=cause)))


@trigger("Milled", "MilledOnce", "MilledAll")
def _mills(line: Line) -> Watch:
    pattern = On(("mill",), line.filter("ValidCard"), player=acting_player(line))
    if line.name == "Milled":
        line.scope.objects_named["TriggeredCard"] = FromEvent("card")
        return Watch(pattern)
    line.scope.amounts_named["TriggerCount$Amount"] = Count(Noted(BATCH))
    line.scope.objects_named["TriggeredCards"] = Noted(BATCH)
    return Watch(pattern, "batch" if line.name == "MilledAll" else "player")


@trigger("Destroyed")
def _destroyed(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    line.scope.players_named["TriggeredCauser"] = ControllerOf(FromEvent("other"))
    causer = line.choice("ValidCauser", ("Player.Opponent",))
    cause = ANYTHING if causer is None else ControlledBy(OPPONENTS)
    return Watch(On(("destroy",), line.filter("ValidCard"), cause))


@trigger.shape("TurnFaceUp")
def _you_turn_face_up(line: Line) -> Watch | None:
    if line.peek("ValidCause") != "SpellAbility.YouCtrl":
        return None
    line.take("ValidCause")
    watch = trigger.translate(line)
    by_effect = WhileResolving(filter=ControlledBy(YOU))
    by_hand = AllTrue((Untrue(WhileResolving()), Exists(Those(FromEvent("player"), Among(YOU)))))
    return replace(watch, pattern=While(watch.pattern, AnyTrue((by_effect, by_hand))))


@trigger("FacesDilemma")
def _faces_dilemma(line: Line) -> Watch:
    line.unit.limits.append(
        f"{line.unit.name} waits for a dilemma, which neither the pinned rules nor any card make."
    )
    return Watch(On(("action",), player=acting_player(line), label="dilemma"))


@trigger("Clashed")
def _clashes(line: Line) -> Watch:
    """CR 701.30d."""
    pattern: Pattern = On(("action",), player=line.player_filter("ValidPlayer"), label="clash")
    if won := line.choice("Won", ("True", "False")):
        pattern = While(pattern, Compare(EventAmount(), "=", ONE if won == "True" else ZERO))
    return Watch(pattern)


def _own_deed(line: Line, label: str) -> Watch:
    """The keywords announce these only on a card that listens: see `announcing`."""
    if line.scope.is_granted or line.take("ValidCard") != "Card.Self":
        line.refuse("ValidCard")
    return Watch(On(("action",), ITSELF, label=label))


@trigger(*_OWN_DEEDS)
def _grows(line: Line) -> Watch:
    return _own_deed(line, _OWN_DEEDS[line.name])


@trigger(*_UPKEEP_COSTS)
def _pays_upkeep(line: Line) -> Watch:
    is_paid = (line.choice("Paid", ("True", "False")) or line.need("Paid")) == "True"
    return _own_deed(line, f"{'pay' if is_paid else 'refuse'} {_UPKEEP_COSTS[line.name]}")


@trigger("BecomesPlotted")
def _plotted(line: Line) -> Watch:
    """CR 702.170c."""
    return Watch(On(("action",), line.filter("ValidCard"), label="plot"))


@trigger("GiveGift", "Forage", "CollectEvidence")
def _paid_or_gave(line: Line) -> Watch:
    label = {"GiveGift": "gift", "Forage": "forage"}.get(line.name, "collect evidence")
    return Watch(On(("action",), player=line.player_filter("ValidPlayer"), label=label))


@trigger("Exerted")
def _exerted(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    return Watch(On(("action",), line.filter("ValidCard"), label="exert"))
