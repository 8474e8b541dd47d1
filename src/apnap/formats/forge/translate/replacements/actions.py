"""Replacement effects on keyword actions, such as to counter, destroy or explore."""

from __future__ import annotations

from apnap.engine.mechanics.amounts import EventAmount
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.keyword_actions import Connive
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import AmountInstead, Instead, Modify, Regenerate
from apnap.engine.mechanics.selectors import FromEvent
from apnap.engine.state.abilities import Ability, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ANYTHING, Effect
from apnap.formats.forge.translate.causes import cause
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import replacement
from apnap.formats.forge.translate.replacements.common import replaced_outright, replacing_effect
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.triggering import is_about_itself
from apnap.formats.forge.translate.triggers.stack import IS_SPELL


@replacement("Explore")
def _explore(line: Line) -> list[Ability]:
    line.scope.objects_named["ReplacedCard"] = FromEvent("card")
    return replaced_outright(line, On(("action",), line.filter("ValidExplorer"), label="explore"))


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


@replacement("Attached")
def _as_it_is_attached(line: Line) -> list[Ability]:
    """Nothing can happen in between, so a choice may as well come just after (CR 614.1)."""
    line.unit.limits.append("The choice is made just after the attaching, before anything else.")
    attaching = On(("attach",), line.filter("ValidCard"), line.filter("ValidTarget"))
    effect = replacing_effect(line.scope, line.need("ReplaceWith"))
    return placed(line, [Triggered(attaching, immediate=True, effect=effect)])


@replacement("Counter")
def _counter(line: Line) -> list[Ability]:
    if line.has("ReplaceWith"):
        line.expect(ValidSA="Spell")
        line.scope.objects_named["ReplacedCard"] = FromEvent("card")
        instead = Instead(replacing_effect(line.scope, line.need("ReplaceWith")))
        countering = On(("counter",), IS_SPELL)
        return placed(line, [Replacement(countering, instead, condition=cause(line))])
    line.expect(Layer="CantHappen")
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


@replacement("Connive")
def _connive(line: Line) -> list[Ability]:
    def again(part: Line) -> Effect:
        return Connive(part.objects(), EventAmount())

    line.scope.objects_named["ReplacedCard"] = FromEvent("card")
    line.scope.effects_named["Connive"] = again
    pattern = On(("action",), line.filter("ValidConniver"), label="connive")
    return replaced_outright(line, pattern)


@replacement("Destroy")
def _destroy(line: Line) -> list[Ability]:
    line.scope.objects_named["ReplacedCard"] = FromEvent("card")
    pattern = On(("destroy",), line.filter("ValidCard"))
    if not line.flag("Regeneration"):
        return replaced_outright(line, pattern)
    with line.unit.svar(line.need("ReplaceWith")) as text:
        if text != "DB$ Regeneration | Defined$ ReplacedCard":
            line.refuse("ReplaceWith")
    return placed(line, [Replacement(pattern, Regenerate())])
