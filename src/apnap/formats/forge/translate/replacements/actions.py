"""Replacement effects on keyword actions, payments and attaching."""

from __future__ import annotations

from apnap.engine.mechanics.amounts import EventAmount
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.filters import Among, InZone
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.rare.entering import UnderControlOf
from apnap.engine.mechanics.rewrites import AmountInstead, Instead, Modify
from apnap.engine.mechanics.selectors import OPPONENTS, YOU, FromEvent, Pick, TopOfLibrary
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import Ability, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import NOTHING, Effect, Pattern, Selector
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import replacement
from apnap.formats.forge.translate.replacements.moves import effects_behind, replacing_effect
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.triggering import is_about_itself
from apnap.formats.forge.translate.triggers.zones import moves


def _instead(line: Line, pattern: Pattern) -> list[Ability]:
    effect = replacing_effect(line.scope, line.need("ReplaceWith"))
    return placed(line, [Replacement(pattern, Instead(effect))])


@replacement("Explore")
def _explore(line: Line) -> list[Ability]:
    line.scope.objects_named["ReplacedCard"] = FromEvent("card")
    return _instead(line, On(("action",), line.filter("ValidExplorer"), label="explore"))


@replacement("Proliferate")
def _proliferate(line: Line) -> list[Ability]:
    def more_often(part: Line) -> Effect:
        part.choice("VarName", ("Num",))
        return AmountInstead(part.scope.amount(part.need("VarValue")))

    line.scope.amounts_named["ReplaceCount$Num"] = EventAmount()
    line.scope.effects_named["ReplaceEffect"] = more_often
    pattern = On(("action",), player=line.player_filter("ValidPlayer"), label="proliferate")
    effect = replacing_effect(line.scope, line.need("ReplaceWith"))
    return placed(line, [Replacement(pattern, Modify(effect))])


def _off_the_top(line: Line) -> Effect:
    """Forge takes the first so many cards of a library."""
    wanted = {
        "ChangeType": "Card.NotDefinedReplacedSimultaneousETB",
        "Origin": "Library",
        "Destination": "Exile",
    }
    for key, value in wanted.items():
        if line.take(key) != value:
            line.refuse(key)
    return Move(TopOfLibrary(line.players(), line.amount("TypeLimit")), "exile")


@replacement("PayLife")
def _pay_life(line: Line) -> list[Ability]:
    line.scope.amounts_named["ReplaceCount$Amount"] = EventAmount()
    line.scope.effects_named["ChangeZoneAll"] = _off_the_top
    paying = On(("action",), player=line.player_filter("ValidPlayer"), label="pay life")
    is_within = Compare(EventAmount(), *comparison(line.scope, line.need("Amount")))
    return _instead(line, While(paying, is_within))


@replacement("RemoveCounter")
def _counters_stay(line: Line) -> list[Ability]:
    if line.take("Layer") != "CantHappen":
        line.refuse("Layer")
    bearer = all_of(line.filter("ValidCard"), InZone(("battlefield",)))
    removing = On(("remove_counters",), bearer, label=counter_kind(line.need("ValidCounterType")))
    return placed(line, [Replacement(removing, Instead())])


@replacement("Attached")
def _as_it_is_attached(line: Line) -> list[Ability]:
    """Nothing can happen in between, so a choice may as well come just after (CR 614.1)."""
    line.unit.limits.append("The choice is made just after the attaching, before anything else.")
    attaching = On(("attach",), line.filter("ValidCard"), line.filter("ValidTarget"))
    effect = replacing_effect(line.scope, line.need("ReplaceWith"))
    return placed(line, [Triggered(attaching, immediate=True, effect=effect)])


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
        if part.take("Destination") != "Battlefield":
            part.refuse("Destination")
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


@replacement.shape("CreateToken")
def _tokens_for_you(line: Line) -> list[Ability] | None:
    if (line.peek("Layer"), line.peek("ValidToken")) != ("Control", "Card.OppCtrl"):
        return None
    for key in ("Layer", "ValidToken"):
        line.take(key)
    with line.unit.svar(line.need("ReplaceWith")) as text:
        part = Line(line.scope, text)
        if (part.name, part.take("Type")) != ("ReplaceToken", "ReplaceController"):
            line.refuse("ReplaceWith")
        taking = UnderControlOf(part.players("NewController"))
        part.finish()
    return placed(line, [Replacement(On(("create_tokens",), player=Among(OPPONENTS)), taking)])
