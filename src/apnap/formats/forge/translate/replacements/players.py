"""Replacement effects on drawing, milling and life."""

from apnap.engine.mechanics.amounts import Arithmetic, EventAmount, Measured
from apnap.engine.mechanics.conditions import Compare, Untrue
from apnap.engine.mechanics.drawing import Draw
from apnap.engine.mechanics.filters import Among, ControlledBy
from apnap.engine.mechanics.measures import LIFE
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.rare.history import FirstDrawOfDrawStep, FirstExtraDraw
from apnap.engine.mechanics.rewrites import AmountInstead, Instead, Modify
from apnap.engine.mechanics.selectors import YOU, FromEvent, TopOfLibrary
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import Effect, Pattern
from apnap.formats.forge.translate.causes import gain_caused_by
from apnap.formats.forge.translate.compose import equal
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import replacement
from apnap.formats.forge.translate.replacements.common import (
    altered_event,
    effects_behind,
    replaced_outright,
    replacing_effect,
)
from apnap.formats.forge.translate.statics.common import placed


@replacement("Draw")
def _draw(line: Line) -> list[Ability]:
    line.scope.players_named["ReplacedPlayer"] = FromEvent("player")
    is_optional = line.peek("ValidPlayer") == "You" and line.flag("Optional")
    if is_optional:
        line.choice("OptionalDecider", ("You",))
    pattern: Pattern = On(("draw",), player=line.player_filter("ValidPlayer"))
    if line.flag("NotFirstCardInDrawStep"):
        pattern = While(pattern, Untrue(FirstDrawOfDrawStep()))
    if line.flag("FirstExtraCardDrawnThisTurn"):
        pattern = While(pattern, FirstExtraDraw())
    if line.flag("Prevent"):
        return placed(line, [Replacement(pattern, Instead(), optional=is_optional)])
    instead = Instead(replacing_effect(line.scope, line.need("ReplaceWith")))
    return placed(line, [Replacement(pattern, instead, optional=is_optional)])


@replacement("Mill", "DrawCards")
def _number_of_cards(line: Line) -> list[Ability]:
    scope, player = line.scope, line.player_filter("ValidPlayer")
    scope.players_named["ReplacedPlayer"] = FromEvent("player")
    scope.amounts_named["ReplaceCount$Number"] = EventAmount()
    scope.effects_named["ReplaceEffect"] = altered_event
    pattern: Pattern = On(("mill",), player=player)
    if line.name == "DrawCards":
        pattern = On(("action",), player=player, label="draw cards")
    if line.has("Number"):
        pattern = While(pattern, Compare(EventAmount(), *comparison(scope, line.need("Number"))))
    effect = replacing_effect(scope, line.need("ReplaceWith"))
    if isinstance(effect, Draw) and effect.player is YOU and equal(player, Among(YOU)):
        effect = AmountInstead(effect.count) if line.name == "DrawCards" else effect
    instead = Modify(effect) if isinstance(effect, AmountInstead) else Instead(effect)
    return placed(line, [Replacement(pattern, instead)])


@replacement("GainLife")
def _gain_life(line: Line) -> list[Ability]:
    scope = line.scope
    scope.players_named["ReplacedPlayer"] = FromEvent("player")
    scope.amounts_named["ReplaceCount$LifeGained"] = EventAmount()
    scope.effects_named["ReplaceEffect"] = altered_event
    pattern: Pattern = On(("gain_life",), player=line.player_filter("ValidPlayer"))
    if line.choice("ValidSource", ("SpellAbility",)) and line.flag("SourceController"):
        kinds = ("spell", "activated", "triggered")
        pattern = While(pattern, gain_caused_by(kinds, ControlledBy(FromEvent("player"))))
    if line.flag("Prevent"):
        return placed(line, [Replacement(pattern, Instead())])
    name = line.need("ReplaceWith")
    is_altered = "ReplaceEffect" in effects_behind(scope, name)
    effect = replacing_effect(scope, name)
    return placed(line, [Replacement(pattern, Modify(effect) if is_altered else Instead(effect))])


@replacement("LifeReduced")
def _lose_life(line: Line) -> list[Ability]:
    scope = line.scope
    scope.amounts_named["ReplaceCount$Amount"] = EventAmount()
    scope.effects_named["ReplaceEffect"] = altered_event
    cause = "damage" if line.flag("IsDamage") else ""
    pattern: Pattern = On(("lose_life",), player=line.player_filter("ValidPlayer"), label=cause)
    if line.has("Result"):
        left = Arithmetic(Measured(LIFE, FromEvent("player")), "-", EventAmount())
        pattern = While(pattern, Compare(left, *comparison(scope, line.need("Result"))))
    if line.choice("Layer", ("CantHappen",)):
        return placed(line, [Replacement(pattern, Instead())])
    name = line.need("ReplaceWith")
    kinds, effect = effects_behind(scope, name), replacing_effect(scope, name)
    if "ReplaceEffect" in kinds and len(kinds) > 1:
        line.refuse("ReplaceWith")
    instead = Modify(effect) if "ReplaceEffect" in kinds else Instead(effect)
    return placed(line, [Replacement(pattern, instead)])


def _off_the_top(line: Line) -> Effect:
    """Forge takes the first so many cards of a library."""
    line.expect(ChangeType="Card.NotDefinedReplacedSimultaneousETB")
    line.expect(Origin="Library", Destination="Exile")
    return Move(TopOfLibrary(line.players(), line.amount("TypeLimit")), "exile")


@replacement("PayLife")
def _pay_life(line: Line) -> list[Ability]:
    line.scope.amounts_named["ReplaceCount$Amount"] = EventAmount()
    line.scope.effects_named["ChangeZoneAll"] = _off_the_top
    paying = On(("action",), player=line.player_filter("ValidPlayer"), label="pay life")
    is_within = Compare(EventAmount(), *comparison(line.scope, line.need("Amount")))
    return replaced_outright(line, While(paying, is_within))
