"""Replacement effects on counters being put on and taken off."""

from apnap.engine.mechanics.amounts import EventAmount
from apnap.engine.mechanics.filters import InZone
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.rare.occasions import ByEffect
from apnap.engine.mechanics.rewrites import AmountInstead, Instead, Modify
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import Effect, Pattern
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.causes import cause
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import replacement
from apnap.formats.forge.translate.replacements.common import effects_behind, replacing_effect
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.triggering import is_about_itself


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


@replacement("RemoveCounter")
def _counters_stay(line: Line) -> list[Ability]:
    line.expect(Layer="CantHappen")
    bearer = all_of(line.filter("ValidCard"), InZone(("battlefield",)))
    removing = On(("remove_counters",), bearer, label=counter_kind(line.need("ValidCounterType")))
    return placed(line, [Replacement(removing, Instead())])
