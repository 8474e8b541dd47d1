"""Lines and references of single cards, most of which respellings write."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.easing_costs import PayToReduce
from apnap.engine.mechanics.establishing import Establish
from apnap.engine.mechanics.filters import Among, ControlledBy, WasIn
from apnap.engine.mechanics.granting import SpellsHave
from apnap.engine.mechanics.keyword_abilities import Shorthand
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.patterns import Moves, On, StepBegins, While
from apnap.engine.mechanics.rare.cost_terms import AbilitiesAlsoCost
from apnap.engine.mechanics.rare.following import LastOrItsSpell
from apnap.engine.mechanics.rare.history import TargetedByActivating
from apnap.engine.mechanics.rare.mana_due import PayOwnManaCost
from apnap.engine.mechanics.rare.mana_symbols import SymbolsInThisCost
from apnap.engine.mechanics.rare.sequels import OnceMoved
from apnap.engine.mechanics.rewrites import Modify
from apnap.engine.mechanics.selectors import (
    EACH_PLAYER,
    SOURCE,
    YOU,
    ControllerOf,
    Every,
    FromEvent,
    Noted,
    Those,
)
from apnap.engine.mechanics.tapping import SkipNextUntap
from apnap.engine.rules.triggering import RECIPIENTS
from apnap.engine.state.abilities import FOREVER, Ability, CastOption, Cost, ExtraCost, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import Amount, Effect, Filter, Selector
from apnap.formats.forge.translate.compose import all_of, all_true
from apnap.formats.forge.translate.effects.common import untargeted_chain
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import IS_SPELL_PLAY, play_filter
from apnap.formats.forge.translate.registry import (
    cost_part,
    count,
    defined_players,
    effect,
    keyword,
    object_property,
    replacement,
    static,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.statics.common import placed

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


@static.shape("RaiseCost")
def _part_for_each_symbol(line: Line) -> list[Ability] | None:
    if line.peek("ForEachShard") != "Black" or not (line.peek("Cost") or "").startswith("Sac<1/"):
        return None
    line.take("ForEachShard")
    once = cost_part.translate(line.scope, line.need("Cost"))
    if not isinstance(once, PayWith):
        line.refuse("Cost")
    part = replace(once, count=SymbolsInThisCost("B"))
    if line.choice("Type", ("Spell", "Ability")) == "Ability":
        return placed(line, [AbilitiesAlsoCost(play_filter(line.scope, "Activated"), (part,))])
    return placed(line, [SpellsHave(IS_SPELL_PLAY, (ExtraCost(Cost(parts=(part,))),))])


@count(r"Count\$ThisTurnActivated_Activated\.YouCtrl\+IsTargeting Valid (.+)~inZoneBattlefield")
def _targeted_by_your_abilities(scope: Scope, valid: str) -> Amount:
    """It is asked only whether there are any."""
    return TargetedByActivating(all_of(scope.filter(valid), WasIn(("battlefield",))))


count.constants(
    {
        "Count$ThisTurnActivated_Activated.YouCtrl+inZoneGraveyard": TimesThisTurn(
            On(("action",), player=Among(YOU), label="activate in graveyard")
        )
    }
)


@defined_players(r"TriggeredTargets")
def _dealt_damage_together(scope: Scope) -> Selector | None:
    is_batch = "TriggeredSources" in scope.objects_named
    if "TriggeredTarget" in (*scope.players_named, *scope.objects_named):
        return None
    return Those(EACH_PLAYER, Among(Noted(RECIPIENTS))) if is_batch else None


@count(r"TriggeredPlayersTargets\$Amount")
def _how_many_dealt_damage(scope: Scope) -> Amount | None:
    players = _dealt_damage_together(scope)
    return None if players is None else Count(players)


count.constants(
    {"Count$RegeneratedThisTurn": TimesThisTurn(On(("action",), Among(SOURCE), label="regenerate"))}
)


@object_property(r"LastRemembered")
def _last_remembered(scope: Scope) -> Filter:
    return Among(LastOrItsSpell(scope.remembered.read()))
