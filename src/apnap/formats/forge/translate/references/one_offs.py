"""Shapes of line that respellings write, for what Forge scripts with devices of its own."""

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.easing_costs import PayOwnManaCost, PayToReduce
from apnap.engine.mechanics.establishing import Establish, SkipNextUntap
from apnap.engine.mechanics.filters import Among, ControlledBy
from apnap.engine.mechanics.keyword_abilities import Shorthand
from apnap.engine.mechanics.patterns import Moves, StepBegins, While
from apnap.engine.mechanics.rare.sequels import OnceMoved
from apnap.engine.mechanics.rewrites import Modify
from apnap.engine.mechanics.selectors import YOU, ControllerOf, Every, FromEvent, Noted, Those
from apnap.engine.state.abilities import FOREVER, Ability, CastOption, Cost, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.compose import all_of, all_true
from apnap.formats.forge.translate.effects.common import untargeted_chain
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect, keyword, replacement
from apnap.formats.forge.translate.scope import Scope

_IT = Noted("it")


@effect.shape("Effect")
def _held_for_several_steps(line: Line) -> Effect | None:
    if not line.has("SkipsUntapSteps"):
        return None
    untap_step = StepBegins(("untap",), Among(ControllerOf(_IT)))
    holding = Triggered(untap_step, immediate=True, effect=SkipNextUntap(_IT))
    held = line.scope.objects(line.need("RememberObjects"))
    return Establish(holding, FOREVER, line.amount("SkipsUntapSteps"), held)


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


@keyword(r"EmergeForManaCost")
def _granted_emerge(scope: Scope) -> list[Ability] | None:
    """CR 702.119."""
    victim = PayToReduce("emerge", "sacrifice", scope.filter("Creature"), by="mana_value")
    option = CastOption("emerge", Cost(parts=(PayOwnManaCost(), victim)), zones=("hand",))
    return [Shorthand("emerge", (option,))] if scope.is_granted else None
