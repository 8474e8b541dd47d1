"""Replacement effects on other events, and the "can't" effects that Forge writes as such."""

from apnap.engine.mechanics.amounts import Arithmetic, EventAmount, Measured
from apnap.engine.mechanics.conditions import Compare, During, Untrue
from apnap.engine.mechanics.drawing import Draw
from apnap.engine.mechanics.filters import Among, ControlledBy, InZone
from apnap.engine.mechanics.measures import LIFE
from apnap.engine.mechanics.patterns import On, StepBegins, While
from apnap.engine.mechanics.rare.history import FirstDrawOfDrawStep, FirstExtraDraw
from apnap.engine.mechanics.rare.keyword_actions import Connive
from apnap.engine.mechanics.rare.occasions import ByEffect
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import AmountInstead, Instead, Modify, Regenerate
from apnap.engine.mechanics.selectors import ACTIVE_PLAYER, YOU, FromEvent
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ANYTHING, NOTHING, Effect, Pattern
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.causes import cause, gain_caused_by
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.conditions import steps
from apnap.formats.forge.translate.expressions import comparison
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
    if line.has("ReplaceWith"):
        _require(line, "ValidStepTurnToController", "You")
        line.scope.objects_named["ReplacedCard"] = FromEvent("card")
        untapping = On(("untap",), line.filter("ValidCard"), player=Among(ACTIVE_PLAYER))
        instead = Instead(replacing_effect(line.scope, line.need("ReplaceWith")))
        return placed(line, [Replacement(While(untapping, During(("untap",))), instead)])
    _require(line, "Layer", "CantHappen")
    if not line.has("ValidStepTurnToController"):
        return placed(line, [Rule("cant_untap", line.filter("ValidCard"))])
    whose = line.choice("ValidStepTurnToController", ("You", "Player.Activator"))
    yours = ANYTHING if whose == "You" else ControlledBy(YOU)  # only they untap in your step
    return placed(line, [Rule("doesnt_untap", all_of(line.filter("ValidCard"), yours))])


@replacement("Counter")
def _counter(line: Line) -> list[Ability]:
    if line.has("ReplaceWith"):
        _require(line, "ValidSA", "Spell")
        line.scope.objects_named["ReplacedCard"] = FromEvent("card")
        instead = Instead(replacing_effect(line.scope, line.need("ReplaceWith")))
        countering = On(("counter",), IS_SPELL)
        return placed(line, [Replacement(countering, instead, condition=cause(line))])
    _require(line, "Layer", "CantHappen")
    is_own = is_about_itself(line.peek("ValidCard"))
    kind = line.need("ValidSA")
    if kind == "Spell,Activated,Triggered" and not line.has("ValidCard"):
        return placed(line, [Rule("cant_be_countered", ANYTHING)])
    if not kind.startswith("Spell"):
        line.refuse("ValidSA", kind)
    spell = all_of(line.scope.filter(kind), line.filter("ValidCard"), IS_SPELL)
    return placed(
        line,
        [Rule("cant_be_countered", spell, condition=cause(line))],
        "Stack" if is_own else "Battlefield",
    )


@replacement("GameLoss", "GameWin")
def _game_end(line: Line) -> list[Ability]:
    if line.name == "GameLoss" and line.has("ReplaceWith"):
        losing = On(("lose_game",), player=line.player_filter("ValidPlayer"))
        instead = Instead(replacing_effect(line.scope, line.need("ReplaceWith")))
        return placed(line, [Replacement(losing, instead)])
    _require(line, "Layer", "CantHappen")
    rule = "cant_lose" if line.name == "GameLoss" else "cant_win"
    if rule == "cant_lose" and line.choice("ValidLoseReason", ("LifeReachedZero",)):
        rule = "survives_without_life"
    return placed(line, [Rule(rule, line.player_filter("ValidPlayer"))])


@replacement("BeginPhase")
def _skip_step(line: Line) -> list[Ability]:
    effect = NOTHING
    if line.has("ReplaceWith"):
        line.choice("Layer", ("Other",))
        effect = replacing_effect(line.scope, line.need("ReplaceWith"))
    else:
        _require(line, "Skip", "True")
    step = line.choice("Phase", ("Untap", "Upkeep", "Draw")) or line.refuse("Phase")
    pattern = StepBegins(steps(step), line.player_filter("ValidPlayer"))
    return placed(line, [Replacement(pattern, Instead(effect), optional=line.flag("Optional"))])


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


@replacement("AddCounter")
def _add_counters(line: Line) -> list[Ability]:
    scope = line.scope
    name, putter = line.take("ValidCounterType"), line.peek("ValidSource")

    def changed_count(part: Line) -> Effect:
        part.choice("ValidCounterType", (name or "",))
        part.choice("ValidSource", (putter or "",))
        part.flag("ChooseCounter")  # one player puts them all, so there is nothing to choose
        return AmountInstead(part.amount("Amount"))

    scope.amounts_named["ReplaceCount$CounterNum"] = EventAmount()
    scope.effects_named["ReplaceCounter"] = changed_count
    valid = [
        text for key in ("ValidCard", "ValidObject", "ValidPlayer") if (text := line.take(key))
    ]
    bearer = scope.entity_filter(",".join(valid or [line.need("ValidCard")]))
    bearer = all_of(bearer, InZone(("battlefield", "players")))
    player = line.player_filter("ValidSource")
    label = counter_kind(name) if name else ""
    pattern: Pattern = On(("add_counters",), bearer, player=player, label=label)
    if line.flag("EffectOnly"):
        pattern = While(pattern, ByEffect())
    if (caused := cause(line)) is not None:
        pattern = While(pattern, caused)
    if effects_behind(scope, line.peek("ReplaceWith") or "") - {"Effect"} != {"ReplaceCounter"}:
        line.refuse("ReplaceWith")
    effect = replacing_effect(scope, line.need("ReplaceWith"))
    is_own = all(map(is_about_itself, valid))  # so it applies as it enters, too (CR 614.12)
    return placed(line, [Replacement(pattern, Modify(effect), is_own)])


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
    if isinstance(effect, Draw) and effect.player is YOU and repr(player) == repr(Among(YOU)):
        effect = AmountInstead(effect.count) if line.name == "DrawCards" else effect
    instead = Modify(effect) if isinstance(effect, AmountInstead) else Instead(effect)
    return placed(line, [Replacement(pattern, instead)])


@replacement("Connive")
def _connive(line: Line) -> list[Ability]:
    def again(part: Line) -> Effect:
        return Connive(part.objects(), EventAmount())

    line.scope.objects_named["ReplacedCard"] = FromEvent("card")
    line.scope.effects_named["Connive"] = again
    pattern = On(("action",), line.filter("ValidConniver"), label="connive")
    instead = Instead(replacing_effect(line.scope, line.need("ReplaceWith")))
    return placed(line, [Replacement(pattern, instead)])


@replacement("Destroy")
def _destroy(line: Line) -> list[Ability]:
    line.scope.objects_named["ReplacedCard"] = FromEvent("card")
    pattern = On(("destroy",), line.filter("ValidCard"))
    if not line.flag("Regeneration"):
        instead = Instead(replacing_effect(line.scope, line.need("ReplaceWith")))
        return placed(line, [Replacement(pattern, instead)])
    with line.unit.svar(line.need("ReplaceWith")) as text:
        if text != "DB$ Regeneration | Defined$ ReplacedCard":
            line.refuse("ReplaceWith")
    return placed(line, [Replacement(pattern, Regenerate())])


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
