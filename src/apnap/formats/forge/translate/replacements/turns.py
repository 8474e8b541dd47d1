"""Replacement effects on turns and their steps, and on the end of the game."""

from apnap.engine.mechanics.amounts import EventAmount
from apnap.engine.mechanics.conditions import Compare, During
from apnap.engine.mechanics.filters import Among, ControlledBy
from apnap.engine.mechanics.patterns import On, StepBegins, While
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Instead
from apnap.engine.mechanics.selectors import ACTIVE_PLAYER, YOU, FromEvent
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ANYTHING, NOTHING, ONE, Pattern
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.conditions import steps
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import replacement
from apnap.formats.forge.translate.replacements.common import replaced_outright, replacing_effect
from apnap.formats.forge.translate.statics.common import placed


@replacement("Untap")
def _untap(line: Line) -> list[Ability]:
    if line.has("ReplaceWith"):
        line.expect(ValidStepTurnToController="You")
        line.scope.objects_named["ReplacedCard"] = FromEvent("card")
        untapping = On(("untap",), line.filter("ValidCard"), player=Among(ACTIVE_PLAYER))
        return replaced_outright(line, While(untapping, During(("untap",))))
    line.expect(Layer="CantHappen")
    if not line.has("ValidStepTurnToController"):
        return placed(line, [Rule("cant_untap", line.filter("ValidCard"))])
    whose = line.choice("ValidStepTurnToController", ("You", "Player.Activator"))
    yours = ANYTHING if whose == "You" else ControlledBy(YOU)  # only they untap in your step
    return placed(line, [Rule("doesnt_untap", all_of(line.filter("ValidCard"), yours))])


@replacement("BeginPhase")
def _skip_step(line: Line) -> list[Ability]:
    effect = NOTHING
    if line.has("ReplaceWith"):
        line.choice("Layer", ("Other",))
        effect = replacing_effect(line.scope, line.need("ReplaceWith"))
    else:
        line.expect(Skip="True")
    step = line.choice("Phase", ("Untap", "Upkeep", "Draw")) or line.refuse("Phase")
    pattern = StepBegins(steps(step), line.player_filter("ValidPlayer"))
    return placed(line, [Replacement(pattern, Instead(effect), optional=line.flag("Optional"))])


@replacement("GameLoss", "GameWin")
def _game_end(line: Line) -> list[Ability]:
    if line.name == "GameLoss" and line.has("ReplaceWith"):
        losing = On(("lose_game",), player=line.player_filter("ValidPlayer"))
        return replaced_outright(line, losing)
    line.expect(Layer="CantHappen")
    rule = "cant_lose" if line.name == "GameLoss" else "cant_win"
    if rule == "cant_lose" and line.choice("ValidLoseReason", ("LifeReachedZero",)):
        rule = "survives_without_life"
    return placed(line, [Rule(rule, line.player_filter("ValidPlayer"))])


@replacement("BeginTurn")
def _skip_turn(line: Line) -> list[Ability]:
    """CR 614.10."""
    pattern: Pattern = On(("action",), player=line.player_filter("ValidPlayer"), label="turn")
    if line.flag("ExtraTurn"):
        pattern = While(pattern, Compare(EventAmount(), "=", ONE))
    effect = (
        NOTHING if line.flag("Skip") else replacing_effect(line.scope, line.need("ReplaceWith"))
    )
    return placed(line, [Replacement(pattern, Instead(effect), optional=line.flag("Optional"))])
