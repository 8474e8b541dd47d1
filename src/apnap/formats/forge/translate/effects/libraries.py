"""Milling, scrying, shuffling and the like, with their triggers and replacements."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, EventAmount
from apnap.engine.mechanics.drawing import LookAt, Mill, Reveal, Scry, Shuffle, Surveil
from apnap.engine.mechanics.flow import May
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.card_order import RearrangeGraveyard
from apnap.engine.mechanics.rewrites import AmountInstead, Instead, Modify
from apnap.engine.mechanics.selectors import Noted, Those, TopOfLibrary
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import NOTHING, Effect, Selector
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import (
    each_may,
    for_each_player,
    optional,
    recording,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect, replacement, static, trigger
from apnap.formats.forge.translate.replacements.common import replacing_effect
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.triggering import Watch


@effect("Mill")
def _mill(line: Line) -> Effect:
    count = line.amount("NumCards")
    milling = each_may(line, line.flag("Optional"), line.players(), lambda who: Mill(count, who))
    return recording(line, milling, "RememberMilled")


@effect("Scry")
def _scry(line: Line) -> Effect:
    count = line.amount("ScryNum")
    return each_may(line, line.flag("Optional"), line.players(), lambda who: Scry(count, who))


@effect("Surveil")
def _surveil(line: Line) -> Effect:
    surveil = Surveil(line.amount("Amount"), line.players())
    if line.flag("RememberKept"):
        return in_sequence(
            replace(surveil, kept_as="kept"), line.scope.remembered.add(Noted("kept"))
        )
    return line.remembering(surveil, "RememberMoved")


@effect("Shuffle")
def _shuffle(line: Line) -> Effect:
    return optional(line, Shuffle(line.players()))


@effect("RearrangeTopOfLibrary")
def _rearrange(line: Line) -> Effect:
    count, may_shuffle = line.amount("NumCards"), line.flag("MayShuffle")
    arranger = line.scope.players(line.take("RearrangePlayer") or "You")

    def rearranging(who: Selector) -> Effect:
        top = TopOfLibrary(who, count)
        shuffle = May(Shuffle(who)) if may_shuffle else NOTHING
        return in_sequence(LookAt(top, arranger), Move(top, "library", arranger=arranger), shuffle)

    return for_each_player(line, line.players(), rearranging)


@effect("PeekAndReveal")
def _peek_and_reveal(line: Line) -> Effect:
    top = TopOfLibrary(line.players(), line.amount("PeekAmount"))
    line.flag("Reveal")  # they are, unless it says otherwise
    peek = NOTHING if line.flag("NoPeek") else LookAt(top)
    if line.flag("NoReveal"):
        if peek is NOTHING and line.flag("RememberPeeked"):  # singled out, unseen, for what follows
            return line.scope.remembered.add(top)
        return line.remembering(peek, "RememberPeeked")
    shown = Those(top, line.filter("RevealValid")) if line.has("RevealValid") else top
    reveal = recording(line, Reveal(shown), "RememberRevealed", imprint="ImprintRevealed")
    return in_sequence(peek, May(reveal) if line.flag("RevealOptional") else reveal)


@effect("ReorderZone")
def _reorder(line: Line) -> Effect:
    line.expect(Zone="Graveyard", Defined="You")
    return RearrangeGraveyard(line.flag("Random"))


@trigger.shape("Scry")
def _scries_to_the_bottom(line: Line) -> Watch | None:
    if not line.flag("ToBottom"):
        return None
    line.scope.amounts_named["TriggerCount$ScryBottom"] = EventAmount()
    return Watch(On(("action",), player=line.player_filter("ValidPlayer"), label="scry_bottom"))


@replacement("Scry", "Learn")
def _in_place_of_an_action(line: Line) -> list[Ability]:
    line.scope.amounts_named["ReplaceCount$Num"] = EventAmount()
    line.scope.effects_named["ReplaceEffect"] = _another_number
    pattern = On(("action",), player=line.player_filter("ValidPlayer"), label=line.name.lower())
    does = replacing_effect(line.scope, line.need("ReplaceWith"))
    instead = Modify(does) if isinstance(does, AmountInstead) else Instead(does)
    return placed(line, [Replacement(pattern, instead, optional=line.flag("Optional"))])


def _another_number(line: Line) -> Effect:
    line.expect(VarName="Num")
    return AmountInstead(line.amount("VarValue"))


@static("SurveilNum")
def _surveils_deeper(line: Line) -> list[Ability]:
    pattern = On(("action",), player=line.player_filter("ValidPlayer"), label="surveil")
    more = Modify(AmountInstead(Arithmetic(EventAmount(), "+", line.amount("Num"))), any_order=True)
    return placed(line, [Replacement(pattern, more, optional=line.flag("Optional"))])
