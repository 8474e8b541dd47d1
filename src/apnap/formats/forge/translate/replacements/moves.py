"""Replacement effects on changes of zone."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Compare, Exists, Untrue
from apnap.engine.mechanics.drawing import Reveal, Shuffle
from apnap.engine.mechanics.filters import Among, ControlledBy, InZone
from apnap.engine.mechanics.patterns import Moves, While
from apnap.engine.mechanics.rare.entering import UnderControlOf
from apnap.engine.mechanics.rare.history import WasPlayed
from apnap.engine.mechanics.rare.linking import IsEarmarked, LinkExiled
from apnap.engine.mechanics.rare.occasions import PaysFor
from apnap.engine.mechanics.rare.sequels import OnceMoved
from apnap.engine.mechanics.relations import WasCast
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import EnterWithCounters, GoInstead, Modify
from apnap.engine.mechanics.selectors import OPPONENTS, YOU, Every, FromEvent, OwnerOf, Pick, Those
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import PAST, ZONE_NAMES
from apnap.engine.state.words import ANYTHING, NOTHING, Effect, Filter, Rewrite, Selector
from apnap.formats.forge.translate.causes import cause
from apnap.formats.forge.translate.compose import all_of, all_true, any_of, in_sequence
from apnap.formats.forge.translate.effects.common import kind_of_counter, untargeted_chain
from apnap.formats.forge.translate.effects.moves import destination
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import PERMITTED
from apnap.formats.forge.translate.registry import Missing, replacement
from apnap.formats.forge.translate.replacements.common import effects_behind, replacing_effect
from apnap.formats.forge.translate.replacements.entering import as_it_enters, while_entering
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.triggering import is_about_itself
from apnap.formats.forge.translate.triggers.zones import moves

_BY_OPPONENTS = Among(OPPONENTS)
_PLAYED: dict[str, Filter] = {
    "LandAbility.YouCtrl": WasPlayed(Among(YOU)),
    "LandAbility.OppCtrl,Spell.wasCast+Permanent+CastSa Spell.OppCtrl": any_of(
        WasPlayed(_BY_OPPONENTS), all_of(InZone(("stack",)), WasCast(by=_BY_OPPONENTS))
    ),
}


def _goes_either_way(scope: Scope, name: str) -> bool:
    texts = scope.unit.texts_behind(name)
    moves = " ".join(text for text in texts if "Defined$ ReplacedCard" in text)
    return all(f"Destination$ {zone}" in moves for zone in ("Graveyard", "Battlefield"))


@replacement("Moved")
def _moved(line: Line) -> list[Ability]:
    scope = line.scope
    key = "ValidLKI" if line.has("ValidLKI") and not line.has("ValidCard") else "ValidCard"
    valid = line.peek(key)
    pattern = moves(line, line.filter(key))
    if not pattern.destinations and line.choice("ExcludeDestination", ("Exile",)):
        elsewhere = tuple(zone for zone in ZONE_NAMES[:PAST] if zone != "exile")
        pattern = Moves(pattern.card, pattern.origins, elsewhere)
    is_own = is_about_itself(valid)
    if line.peek("Layer") == "CantHappen":
        return _cant_enter(line, pattern)
    is_resolved = line.choice("Fizzle", ("False",)) is not None
    pattern = replace(pattern, discarded=line.flag("Discard"), resolved=is_resolved)
    if line.peek("ValidCause") in ("LandAbility.MayPlaySource", "SpellAbility.MayPlaySource"):
        line.take("ValidCause")
        pattern = replace(
            pattern, card=all_of(pattern.card, IsEarmarked(PERMITTED, by_source=True))
        )
    if (played := _PLAYED.get(line.peek("ValidCause") or "")) is not None:
        line.take("ValidCause")
        pattern = replace(pattern, card=all_of(pattern.card, played))
    caused = cause(line)
    if caused is not None:
        line.flag("EffectOnly")
    if pattern.destinations == ("battlefield",) and line.has("ReplacementResult"):
        # Among a card's own effects, these are the only ones that an order could affect.
        if is_own:
            line.choice("Layer", ("Copy",))
        line.choice("ReplacementResult", ("Updated",))
        instead = as_it_enters(scope, line.need("ReplaceWith"))
    elif is_own and _goes_either_way(scope, line.peek("ReplaceWith") or ""):
        instead = Modify(while_entering(scope, line.need("ReplaceWith")))
    else:
        is_entering = pattern.destinations == ("battlefield",)  # so it is not there (CR 614.12)
        is_own = is_own and (is_entering or not line.has("ActiveZones"))
        if key == "ValidLKI" and not pattern.is_departure and is_entering:
            line.refuse(key)
        instead, origins = _elsewhere(scope, line.need("ReplaceWith"))
        if not pattern.origins and origins != ("any",):
            pattern = replace(pattern, origins=origins)
    when = (
        While(pattern, Untrue(PaysFor("cycling")))
        if line.choice("Cycling", ("False",))
        else pattern
    )
    ability = Replacement(when, instead, is_own, line.flag("Optional"), condition=caused)
    return placed(line, [ability], "All" if is_own else "Battlefield")


def _cant_enter(line: Line, pattern: Moves) -> list[Ability]:
    line.take("Layer")
    if pattern.destinations != ("battlefield",) or not line.flag("Prevent"):
        line.refuse("Layer", "CantHappen")
    there = InZone(pattern.origins) if pattern.origins else ANYTHING
    return placed(line, [Rule("cant_enter", all_of(there, pattern.card))])


def _elsewhere(scope: Scope, name: str) -> tuple[Rewrite, tuple[str, ...]]:
    """Also gives the zones that it moves the card from, which the event may have left unsaid."""
    card = scope.objects_named["ReplacedCard"] = FromEvent("card")
    scope.players_named["ReplacedPlayer"] = FromEvent("player")
    with scope.unit.svar(name) as text:
        line = Line(scope, text)
        names = (
            ("ReplacedCard", "Remembered") if line.peek("Origin") == "Stack" else ("ReplacedCard",)
        )
        if line.name != "ChangeZone" or line.take("Defined") not in names:
            raise Missing(f"effect {line.name} in place of a change of zone")
        line.flag("Hidden")
        line.choice("DefinedPlayer", ("ReplacedPlayer",))
        origins = line.zones("Origin", "All")
        to = destination(line, "Destination")
        if to == "battlefield" and "Creature" not in scope.unit.types:
            line.refuse("Destination", "Battlefield")
        is_bottom = to == "library" and line.choice("LibraryPosition", ("0", "-1")) == "-1"
        steps = [Reveal(card) if line.flag("Reveal") else NOTHING, GoInstead(to, is_bottom)]
        for kind in line.names("WithCountersType"):
            steps.append(
                EnterWithCounters(kind_of_counter(kind), line.amount("WithCountersAmount"))
            )
        sequel = _once_moved(line, to)
        line.finish()
    return Modify(in_sequence(*steps, NOTHING if sequel is NOTHING else OnceMoved(sequel))), origins


def _once_moved(line: Line, to: str) -> Effect:
    scope, card = line.scope, FromEvent("card")
    steps: list[Effect] = []
    if to == "exile":  # an effect has the source of what made it
        line.flag("ExiledWithEffectSource")
    if to == "exile" and "ExiledWith" in scope.unit.script:
        steps.append(LinkExiled(card))
    if to == "library" and line.choice("Shuffle", ("True", "False")) == "True":
        steps.append(Shuffle(OwnerOf(card)))
    for memory, key in ((scope.remembered, "RememberChanged"), (scope.imprinted, "Imprint")):
        if line.flag(key):
            steps.append(memory.add(card))
    if line.has("SubAbility"):
        steps.append(replacing_effect(scope, line.need("SubAbility")))
    return in_sequence(*steps)


@replacement.shape("Moved")
def _under_another_player(line: Line) -> list[Ability] | None:
    """CR 616.1b."""
    if (line.peek("Layer"), line.peek("Destination")) != ("Control", "Battlefield"):
        return None
    line.take("Layer")
    is_own = is_about_itself(line.peek("ValidCard"))
    pattern = moves(line, line.filter("ValidCard"))
    takers: list[Selector] = []

    def choosing(part: Line) -> Effect:
        part.choice("Defined", ("You",))
        takers.append(Pick(part.scope.players(part.need("Choices")), purpose="player"))
        return NOTHING

    def moving(part: Line) -> Effect:
        part.flag("Hidden")
        part.choice("Origin", ("All",))
        part.expect(Destination="Battlefield")
        wanted = "ChosenPlayer" if takers else "True"
        if (part.take("Defined"), part.take("GainControl")) != ("ReplacedCard", wanted):
            part.refuse("GainControl")
        return NOTHING

    name = line.need("ReplaceWith")
    if effects_behind(line.scope, name) - {"ChoosePlayer", "Cleanup"} != {"ChangeZone"}:
        line.refuse("ReplaceWith")
    line.scope.effects_named |= {"ChoosePlayer": choosing, "ChangeZone": moving}
    replacing_effect(line.scope, name)
    ability = Replacement(pattern, UnderControlOf(takers[0] if takers else YOU), is_own)
    return placed(line, [ability], "All" if is_own else "Battlefield")


@replacement.shape("Moved")
def _entering_and_then(line: Line) -> list[Ability] | None:
    """For an opponent who controls at least as many such permanents as you do."""
    if not line.has("ForRivalWithAsMany"):
        return None
    scope, putter = line.scope, FromEvent("player")
    kind = scope.filter(line.need("ForRivalWithAsMany"))
    theirs, yours = (Count(Every(all_of(kind, ControlledBy(each)))) for each in (putter, YOU))
    is_rival = Exists(Those(putter, scope.player_filter("Opponent")))
    entering = Moves(kind, (), ("battlefield",))
    when = While(entering, all_true([is_rival, Compare(theirs, ">=", yours)]) or is_rival)
    scope.players_named["ReplacedCardController"] = putter
    sequel = untargeted_chain(line, line.need("Afterwards"))
    return [Replacement(when, Modify(OnceMoved(sequel)))]
