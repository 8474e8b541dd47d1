"""Triggers on objects that change zones."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import Count, EventAmount, Measured
from apnap.engine.mechanics.conditions import Compare, Exists, Untrue
from apnap.engine.mechanics.filters import Among, ControlledBy, Has, InZone, IsType, Not, OwnedBy
from apnap.engine.mechanics.measures import ThisTurn
from apnap.engine.mechanics.patterns import Moves, On, While
from apnap.engine.mechanics.rare.following import AsSpell
from apnap.engine.mechanics.rare.history import (
    FirstDrawOfDrawStep,
    FirstTime,
    OfNthEvent,
    TimesBefore,
    WasPlayed,
)
from apnap.engine.mechanics.rare.linking import IsEarmarked
from apnap.engine.mechanics.rare.occasions import CameFrom, PaysFor, ThisIsResolving, WhileResolving
from apnap.engine.mechanics.rare.reckoning import AsSource
from apnap.engine.mechanics.rare.token_rewrites import WasCreated
from apnap.engine.mechanics.selectors import YOU, ControllerOf, FromEvent, Noted, Those
from apnap.engine.state.card import words_within
from apnap.engine.state.context import BATCH
from apnap.engine.state.terms import PAST, ZONE_NAMES
from apnap.engine.state.words import ONE, ZERO, Condition, Filter, Pattern
from apnap.formats.forge.translate.causes import cause, controller_of_cause
from apnap.formats.forge.translate.compose import all_of, all_true
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import PERMITTED
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import Missing, trigger
from apnap.formats.forge.translate.stock import BATTLEFIELD
from apnap.formats.forge.translate.triggering import Watch, is_about_itself, narrowed

_NOTED = "Remembered|Imprinted|ExiledWith|ChosenCard"
_WHOSE_DRAW = ("Card", "Card.YouCtrl", "Card.YouOwn", "Card.OppCtrl", "Card.OppOwn")


def moves(line: Line, card: Filter) -> Moves:
    for key in ("Origin", "Destination"):  # no card is ever in the ante
        if (text := line.peek(key) or "").startswith("Ante,"):
            line.put(key, text.removeprefix("Ante,"))
    origins, destinations = (line.zones(key, "Any") for key in ("Origin", "Destination"))
    if origins == ("any",) and line.has("ExcludedOrigins") and destinations != ("battlefield",):
        origins = _all_but(line.zones("ExcludedOrigins"))
    if destinations == ("any",) and line.has("ExcludedDestinations"):
        destinations = _all_but(line.zones("ExcludedDestinations"))
    is_mixed = "battlefield" in origins and len(origins) > 1
    if is_mixed and set(origins) != {"battlefield", "graveyard"}:
        if any(isinstance(word, (ControlledBy, IsType, Has)) for word in words_within(card)):
            line.refuse("Origin", "several with the battlefield")
        is_mixed = False
    return Moves(
        card,
        () if origins == ("any",) else origins,
        () if destinations == ("any",) else destinations,
        as_it_was=is_mixed,
    )


def _all_but(zones: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(zone for zone in ZONE_NAMES[:PAST] if zone not in zones)


@trigger("ChangesZone")
def _changes_zone(line: Line) -> Watch:
    valid = line.peek("ValidCard") or ""
    pattern = moves(line, line.filter("ValidCard"))
    if not pattern.is_departure and re.search(_NOTED, valid):
        if pattern.origins or pattern.destinations != ("battlefield",):
            pattern = replace(pattern, as_it_was=True)
        elif re.search(_NOTED, re.sub(r"sharesNameWith \w+", "", valid)):
            # It may mean the object that it becomes.
            line.refuse("ValidCard", "as it was in a zone other than the battlefield")
    named = line.scope.objects_named
    named["TriggeredCard"] = FromEvent("card" if pattern.is_departure else "other")
    named["TriggeredNewCard"] = FromEvent("other")
    if line.peek("CheckOnTriggeredCard") == "X GE1" and not is_about_itself(valid):
        with line.unit.svar(line.need("CheckOnTriggeredCard")[0]) as text:
            if not text.startswith("Count$ValidSelf "):
                line.refuse("CheckOnTriggeredCard")
            pattern = replace(pattern, card=all_of(pattern.card, line.scope.filter(text[16:])))
    is_elsewhere = line.peek("PresentZone") == line.peek("TriggerZones") == "Graveyard"
    is_elsewhere = is_elsewhere or line.peek("IsPresent") == "Card.Self+Enchantment"
    is_elsewhere = is_elsewhere and not is_about_itself(valid)
    if pattern.is_departure and "Self" in (line.peek("IsPresent") or "") and not is_elsewhere:
        line.refuse("IsPresent", "of a card that has left")
    when, holds = _in_circumstances(line, pattern), _of_the_card(line)
    if not is_about_itself(valid):
        return Watch(when, condition=holds)
    if pattern.is_departure:
        line.choice("TriggerController", ("TriggeredCardController",))
        return Watch(when, zones=pattern.origins, is_placed=True, condition=holds)
    return Watch(when, zones=pattern.destinations or ("any",), is_placed=True, condition=holds)


def _in_circumstances(line: Line, move: Moves) -> Pattern:
    if line.peek("ValidCause") == "LandAbility" and line.flag("InvertValidCause"):
        line.take("ValidCause")
        move = replace(move, card=all_of(move.card, Not(WasPlayed())))
    holds = all_true(
        [
            cause(line),
            Untrue(CameFrom(line.zones("ExcludedOrigins")))
            if line.has("ExcludedOrigins")
            else None,
            Untrue(ThisIsResolving()) if line.flag("NotThisAbility") else None,
            PaysFor("craft") if line.choice("WhileKeyword", ("Ability.Craft",)) else None,
        ]
    )
    return move if holds is None else While(move, holds)


def _of_the_card(line: Line) -> Condition | None:
    """A count that is made as if the card that moved were the source."""
    if not line.has("CheckOnTriggeredCard"):
        return None
    name, _, test = line.need("CheckOnTriggeredCard").partition(" ")
    count = AsSource(line.scope.amount(name), line.scope.objects("TriggeredCard"))
    return Compare(count, *comparison(line.scope, test))


@trigger("ChangesZoneAll")
def _changes_zone_together(line: Line) -> Watch:
    pattern = moves(line, line.filter("ValidCards"))
    if line.flag("FirstTime"):
        return Watch(FirstTime(pattern), "batch")
    _name_batch(line)
    is_for_each = line.has("ValidCause") and says(line, "from an opponent's library")
    return Watch(_in_circumstances(line, pattern), "player" if is_for_each else "batch")


def _name_batch(line: Line) -> None:
    named = line.scope.objects_named
    named["TriggeredCards"] = named["TriggerObjectsCards"] = Noted(BATCH)
    line.scope.amounts_named["TriggerCount$Amount"] = Count(Noted(BATCH))


def first_of_turn(pattern: Pattern) -> Condition:
    """For a trigger on several events at once: none like them came earlier in the turn."""
    return Compare(TimesBefore(pattern), "=", ZERO)


def _name_parties(line: Line) -> None:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")


@trigger("Drawn")
def _drawn(line: Line) -> Watch:
    line.scope.players_named["TriggeredCardOwner"] = FromEvent("player")
    owner = re.fullmatch(r"Card\.(NamedCard\+)?OwnedBy [\w.]+", line.peek("ValidCard") or "")
    if owner and (not owner[1] or says(line, "reveals each card they draw")):
        whose = line.filter("ValidCard")
    else:
        whose = line.scope.filter(line.choice("ValidCard", _WHOSE_DRAW) or "Card")
    for name in ("TriggeredPlayer", "TriggeredCardController"):
        line.scope.players_named[name] = FromEvent("player")
    if line.flag("ForReveal"):  # otherwise the card is hidden
        line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    pattern: Pattern = On(("draw",), whose, player=line.player_filter("ValidPlayer"))
    if line.has("Number"):
        pattern = While(pattern, Compare(EventAmount(), "=", line.amount("Number")))
    if is_first := line.choice("FirstCardInDrawStep", ("True", "False")):
        first = FirstDrawOfDrawStep()
        pattern = While(pattern, first if is_first == "True" else Untrue(first))
    return Watch(pattern)


@trigger("Discarded", "DiscardedAll")
def _discarded(line: Line) -> Watch:
    is_own = is_about_itself(line.peek("ValidCard"))
    pattern = On(
        ("discard",),
        line.filter("ValidCard"),
        controller_of_cause(line),
        line.player_filter("ValidPlayer"),
    )
    if is_own:
        line.choice("TriggerController", ("TriggeredCardController",))
    _name_parties(line)
    line.scope.players_named["TriggeredCauseController"] = ControllerOf(FromEvent("other"))
    if line.name == "DiscardedAll":
        _name_batch(line)
        is_first = first_of_turn(pattern) if line.flag("FirstTime") else None
        return Watch(pattern, "player", condition=is_first)
    return _wherever_it_went(pattern) if is_own else Watch(pattern)


def _wherever_it_went(pattern: Pattern) -> Watch:
    return Watch(pattern, zones=("graveyard", "exile"), is_placed=True)


@trigger("Cycled")
def _cycled(line: Line) -> Watch:
    is_own = is_about_itself(line.peek("ValidCard"))
    _name_parties(line)
    player = line.player_filter("ValidPlayer")
    if is_own:  # CR 107.3e
        line.scope.amounts_named["Count$xPaid"] = EventAmount()
    pattern: Pattern = On(("action",), line.filter("ValidCard"), player=player, label="cycle")
    if line.flag("FirstTime"):
        pattern = FirstTime(pattern, "player")
    if is_own:  # CR 702.29c
        return Watch(pattern, zones=("graveyard", "exile", "library"), is_placed=True)
    return Watch(pattern)


@trigger("Sacrificed")
def _sacrificed(line: Line) -> Watch:
    is_own = is_about_itself(line.peek("ValidCard"))
    _name_parties(line)
    pattern = On(("sacrifice",), line.filter("ValidCard"), player=line.player_filter("ValidPlayer"))
    if line.choice("WhileKeyword", ("Spell.withEmerge",)):
        spell = all_of(InZone(("stack",)), line.scope.filter("Card.withEmerge"))
        return Watch(While(replace(pattern, other=spell), Untrue(WhileResolving())))
    return Watch(pattern, is_placed=is_own)


def _who_plays(line: Line) -> Filter:
    """Scripts name the land's controller, but it is seen before it moves, while it has none."""
    base, _, rest = (line.peek("ValidCard") or "").partition(".")
    properties = rest.split("+")
    for name, player in (("YouCtrl", "You"), ("OppCtrl", "Opponent")):
        if name in properties and "," not in rest:
            properties.remove(name)
            line.put("ValidCard", f"{base}.{'+'.join(properties)}".removesuffix("."))
            line.put("Player", player)
    return line.player_filter("Player")


@trigger("LandPlayed")
def _land_played(line: Line) -> Watch:
    if "Self" in (line.peek("ValidCard") or ""):
        line.refuse("ValidCard", "Self")
    line.scope.players_named["TriggeredCardController"] = FromEvent("player")
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    player = all_of(_who_plays(line), line.player_filter("ValidActivatingPlayer"))
    land = line.filter("ValidCard")
    if line.choice("ValidSA", ("SpellAbility.MayPlaySource",)):
        land = all_of(land, IsEarmarked(PERMITTED, by_source=True))
        if line.has("Static"):  # it changes the land, which has to be on the battlefield for that
            line.scope.objects_named["TriggeredCard"] = FromEvent("other")
            return Watch(Moves(land, destinations=("battlefield",), as_it_was=True))
    if origins := [zone.lower() for zone in line.names("Origin") if zone != "Ante"]:
        land = all_of(land, InZone(tuple(origins)))
    pattern: Pattern = On(("play_land",), land, player=player)
    if line.flag("NotFirstLand"):
        played = Measured(ThisTurn("lands_played"), FromEvent("player"))
        pattern = While(pattern, Compare(played, ">", ONE))
    return Watch(pattern)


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


@trigger.shape("ChangesZone")
def _was_nth_spell(line: Line) -> Watch | None:
    nth = line.choice("ConditionYouCastThisTurn", ("EQ2",))
    if nth is None:
        return None
    spell = OfNthEvent(On(("cast",), player=Among(YOU)), int(nth[2:]))
    return narrowed(line, lambda: Exists(Those(spell, Among(AsSpell()))))
