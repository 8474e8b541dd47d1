"""Replacement effects on other events, and the "can't" effects that Forge writes as such."""

from apnap.engine.mechanics.amounts import Arithmetic, EventAmount
from apnap.engine.mechanics.filters import Among, InZone
from apnap.engine.mechanics.patterns import On, StepBegins
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import AmountInstead, Instead, Modify
from apnap.engine.mechanics.selectors import YOU, FromEvent
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import Effect, Number
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.conditions import steps
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import replacement
from apnap.formats.forge.translate.replacements.damage import altered_event
from apnap.formats.forge.translate.replacements.moves import effects_behind, replacing_effect
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.triggering import is_about_itself
from apnap.formats.forge.translate.triggers.stack import IS_SPELL


def _require(line: Line, key: str, value: str) -> None:
    if line.take(key) != value:
        line.refuse(key)


@replacement("Untap")
def _untap(line: Line) -> list[Ability]:
    _require(line, "Layer", "CantHappen")
    _require(line, "ValidStepTurnToController", "You")
    return placed(line, [Rule("doesnt_untap", line.filter("ValidCard"))])


@replacement("Counter")
def _counter(line: Line) -> list[Ability]:
    _require(line, "Layer", "CantHappen")
    is_own = is_about_itself(line.peek("ValidCard"))
    kind = line.need("ValidSA")
    if not kind.startswith("Spell"):
        line.refuse("ValidSA", kind)
    spell = all_of(line.scope.filter(kind), line.filter("ValidCard"), IS_SPELL)
    return placed(line, [Rule("cant_be_countered", spell)], "Stack" if is_own else "Battlefield")


@replacement("GameLoss", "GameWin")
def _game_end(line: Line) -> list[Ability]:
    _require(line, "Layer", "CantHappen")
    rule = "cant_lose" if line.name == "GameLoss" else "cant_win"
    return placed(line, [Rule(rule, line.player_filter("ValidPlayer"))])


@replacement("BeginPhase")
def _skip_step(line: Line) -> list[Ability]:
    _require(line, "Skip", "True")
    step = line.choice("Phase", ("Untap", "Upkeep", "Draw")) or line.refuse("Phase")
    pattern = StepBegins(steps(step), line.player_filter("ValidPlayer"))
    return placed(line, [Replacement(pattern, Instead())])


@replacement("Draw")
def _draw(line: Line) -> list[Ability]:
    line.scope.players_named["ReplacedPlayer"] = FromEvent("player")
    is_optional = line.peek("ValidPlayer") == "You" and line.flag("Optional")
    pattern = On(("draw",), player=line.player_filter("ValidPlayer"))
    instead = Instead(replacing_effect(line.scope, line.need("ReplaceWith")))
    return placed(line, [Replacement(pattern, instead, optional=is_optional)])


@replacement("GainLife")
def _gain_life(line: Line) -> list[Ability]:
    scope = line.scope
    scope.players_named["ReplacedPlayer"] = FromEvent("player")
    scope.amounts_named["ReplaceCount$LifeGained"] = EventAmount()
    scope.effects_named["ReplaceEffect"] = altered_event
    pattern = On(("gain_life",), player=line.player_filter("ValidPlayer"))
    name = line.need("ReplaceWith")
    is_altered = "ReplaceEffect" in effects_behind(scope, name)
    effect = replacing_effect(scope, name)
    return placed(line, [Replacement(pattern, Modify(effect) if is_altered else Instead(effect))])


@replacement("AddCounter")
def _add_counters(line: Line) -> list[Ability]:
    scope = line.scope
    name = line.take("ValidCounterType")

    def changed_count(part: Line) -> Effect:
        part.choice("ValidCounterType", (name or "",))
        part.flag("ChooseCounter")  # one player puts them all, so there is nothing to choose
        return AmountInstead(part.amount("Amount"))

    scope.amounts_named["ReplaceCount$CounterNum"] = EventAmount()
    scope.effects_named["ReplaceCounter"] = changed_count
    bearer = all_of(scope.filter(line.need("ValidCard")), InZone(("battlefield",)))
    player = line.player_filter("ValidSource")
    pattern = On(("add_counters",), bearer, player=player, label=counter_kind(name) if name else "")
    if effects_behind(scope, line.peek("ReplaceWith") or "") != {"ReplaceCounter"}:
        line.refuse("ReplaceWith")
    effect = replacing_effect(scope, line.need("ReplaceWith"))
    return placed(line, [Replacement(pattern, Modify(effect))])


@replacement("CreateToken")
def _create_tokens(line: Line) -> list[Ability]:
    _require(line, "ValidToken", "Card.YouCtrl")
    line.flag("EffectOnly")  # nothing but an effect creates tokens here
    with line.unit.svar(line.need("ReplaceWith")) as text:
        part = Line(line.scope, text)
        if part.name != "ReplaceToken":
            line.refuse("ReplaceWith")
        _require(part, "Type", "Amount")
        part.finish()
    twice = Modify(AmountInstead(Arithmetic(EventAmount(), "*", Number(2))), any_order=True)
    return placed(line, [Replacement(On(("create_tokens",), player=Among(YOU)), twice)])
