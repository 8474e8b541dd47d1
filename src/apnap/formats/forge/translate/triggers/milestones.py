"""Triggers on creating, exiling and clashing, and on what a permanent's own keyword does."""

from apnap.engine.mechanics.amounts import EventAmount
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.filters import OwnedBy
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.patterns import Moves, On, While
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.rare.token_rewrites import WasCreated
from apnap.engine.mechanics.selectors import YOU, FromEvent
from apnap.engine.state.words import ONE, ZERO, Pattern
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.keywords.parts import BATTLEFIELD
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import Missing, trigger
from apnap.formats.forge.translate.triggering import Watch

_OWN_DEEDS = {"Evolved": "evolve", "Trains": "train"}
_UPKEEP_COSTS = {"PayCumulativeUpkeep": "cumulative upkeep", "PayEcho": "echo"}


@trigger("TokenCreated", "TokenCreatedOnce")
def _creates_tokens(line: Line) -> Watch:
    """Whoever creates a token owns it (CR 111.2)."""
    line.choice("ValidPlayer", ("You",))
    if not says(line, "whenever you create"):
        raise Missing("trigger on the tokens that another player creates")
    token = all_of(WasCreated(), OwnedBy(YOU), line.filter("ValidToken"))
    pattern: Pattern = Moves(token, destinations=BATTLEFIELD)
    if line.name == "TokenCreated":
        return Watch(pattern)
    return Watch(FirstTime(pattern) if line.choice("OnlyFirst", ("You",)) else pattern, "batch")


@trigger("Exiled")
def _exiled(line: Line) -> Watch:
    if line.peek("Origin") != "Battlefield":
        line.refuse("Origin")
    line.put("Destination", "Exile")
    return trigger.handlers["ChangesZone"](line)


@trigger("SacrificedOnce")
def _sacrifices_some(line: Line) -> Watch:
    who = line.player_filter("ValidPlayer")
    return Watch(On(("sacrifice",), line.filter("ValidCard"), player=who), "batch")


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


@trigger.shape("Drawn")
def _name_owner(line: Line) -> None:
    line.scope.players_named["TriggeredCardOwner"] = FromEvent("player")


@trigger.shape("Scry")
def _name_cards_seen(line: Line) -> None:
    line.scope.amounts_named["TriggerCount$ScryNum"] = EventAmount()
