"""Triggers on objects that change zones."""

from apnap.engine.mechanics.amounts import Count, EventAmount
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.filters import ControlledBy
from apnap.engine.mechanics.patterns import Moves, On, While
from apnap.engine.mechanics.selectors import OPPONENTS, YOU, ControllerOf, FromEvent, Noted
from apnap.engine.state.context import BATCH
from apnap.engine.state.words import ANYTHING, Filter, Pattern
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch, is_about_itself

_CAUSES = {"SpellAbility.OppCtrl": OPPONENTS, "SpellAbility.YouCtrl": YOU}
_WHOSE_DRAW = ("Card", "Card.YouCtrl", "Card.YouOwn", "Card.OppCtrl", "Card.OppOwn")


def moves(line: Line, card: Filter) -> Moves:
    origins, destinations = (line.zones(key, "Any") for key in ("Origin", "Destination"))
    if "battlefield" in origins and len(origins) > 1:
        line.refuse("Origin", "several with the battlefield")
    return Moves(
        card,
        () if origins == ("any",) else origins,
        () if destinations == ("any",) else destinations,
    )


@trigger("ChangesZone")
def _changes_zone(line: Line) -> Watch:
    valid = line.peek("ValidCard") or ""
    pattern = moves(line, line.filter("ValidCard"))
    named = line.scope.objects_named
    named["TriggeredCard"] = FromEvent("card" if pattern.is_departure else "other")
    named["TriggeredNewCard"] = FromEvent("other")
    if not pattern.is_departure and any(
        word in valid for word in ("Remembered", "Imprinted", "ExiledWith", "ChosenCard")
    ):
        line.refuse("ValidCard", "as it was in a zone other than the battlefield")
    if pattern.is_departure and "Self" in (line.peek("IsPresent") or ""):
        line.refuse("IsPresent", "of a card that has left")
    if not is_about_itself(valid):
        return Watch(pattern)
    if pattern.is_departure:
        line.choice("TriggerController", ("TriggeredCardController",))
        return Watch(pattern, zones=pattern.origins, is_placed=True)
    return Watch(pattern, zones=pattern.destinations or ("any",), is_placed=True)


@trigger("ChangesZoneAll")
def _changes_zone_together(line: Line) -> Watch:
    pattern = moves(line, line.filter("ValidCards"))
    _name_batch(line)
    return Watch(pattern, "batch")


def _name_batch(line: Line) -> None:
    named = line.scope.objects_named
    named["TriggeredCards"] = named["TriggerObjectsCards"] = Noted(BATCH)
    line.scope.amounts_named["TriggerCount$Amount"] = Count(Noted(BATCH))


def _name_parties(line: Line) -> None:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")


@trigger("Drawn")
def _drawn(line: Line) -> Watch:
    whose = line.scope.filter(line.choice("ValidCard", _WHOSE_DRAW) or "Card")
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    line.scope.players_named["TriggeredCardController"] = FromEvent("player")
    pattern: Pattern = On(("draw",), whose, player=line.player_filter("ValidPlayer"))
    if line.has("Number"):
        pattern = While(pattern, Compare(EventAmount(), "=", line.amount("Number")))
    return Watch(pattern)


@trigger("Discarded", "DiscardedAll")
def _discarded(line: Line) -> Watch:
    is_own = is_about_itself(line.peek("ValidCard"))
    cause = line.choice("ValidCause", _CAUSES)
    pattern = On(
        ("discard",),
        line.filter("ValidCard"),
        ANYTHING if cause is None else ControlledBy(_CAUSES[cause]),
        line.player_filter("ValidPlayer"),
    )
    _name_parties(line)
    line.scope.players_named["TriggeredCauseController"] = ControllerOf(FromEvent("other"))
    if line.name == "DiscardedAll":
        _name_batch(line)
        return Watch(pattern, "player")
    return _wherever_it_went(pattern) if is_own else Watch(pattern)


def _wherever_it_went(pattern: Pattern) -> Watch:
    return Watch(pattern, zones=("graveyard", "exile"), is_placed=True)


@trigger("Cycled")
def _cycled(line: Line) -> Watch:
    is_own = is_about_itself(line.peek("ValidCard"))
    _name_parties(line)
    player = line.player_filter("ValidPlayer")
    pattern = On(("action",), line.filter("ValidCard"), player=player, label="cycle")
    return _wherever_it_went(pattern) if is_own else Watch(pattern)


@trigger("Sacrificed")
def _sacrificed(line: Line) -> Watch:
    is_own = is_about_itself(line.peek("ValidCard"))
    _name_parties(line)
    pattern = On(("sacrifice",), line.filter("ValidCard"), player=line.player_filter("ValidPlayer"))
    return Watch(pattern, is_placed=is_own)


@trigger("LandPlayed")
def _land_played(line: Line) -> Watch:
    if "Self" in (line.peek("ValidCard") or ""):
        line.refuse("ValidCard", "Self")
    line.scope.players_named["TriggeredCardController"] = FromEvent("player")
    return Watch(On(("play_land",), line.filter("ValidCard")))
