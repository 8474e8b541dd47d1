"""Shields that count down, which Forge writes as an `Effect`: "the next 3 damage" (CR 615.7)."""

from __future__ import annotations

import re

from apnap.engine.mechanics.amounts import EventAmount, X
from apnap.engine.mechanics.establishing import IT, Establish
from apnap.engine.mechanics.flow import MayPay
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.patterns import DamageEvent
from apnap.engine.mechanics.rare.following import EndEffects
from apnap.engine.mechanics.rare.sequels import OnceDealt
from apnap.engine.mechanics.rare.shields import RedirectSome
from apnap.engine.mechanics.rewrites import Prevent
from apnap.engine.state.abilities import Cost
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import NOTHING, ONE, Effect, Rewrite
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.durations import read_duration
from apnap.formats.forge.translate.effects.common import untargeted_chain
from apnap.formats.forge.translate.effects.lasting import read_subjects
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import bare_svars
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.scope import Memory, Scope
from apnap.formats.forge.translate.triggers.damage import damage_event

_OTHER = "its other party"
_ENDS_AS_THEY_LEAVE = re.compile(
    r"DB\$ ChangeZone \| Defined\$ Self \| Origin\$ Command \| Destination\$ Exile"
    r" Mode\$ ChangesZone \| Origin\$ Battlefield \| Destination\$ Any"
    r" \| ValidCard\$ (,?Card\.(IsImprinted|IsRemembered|ChosenCard))+"
    r" \| Execute\$ \w+ \| Static\$ True"
)


def _step_of(line: Line) -> str:
    svars = line.unit.face.svars
    name = re.search(r"ReplaceWith\$ (\w+)", svars.get(line.peek("ReplacementEffects") or "", ""))
    return svars.get(name[1], "") if name else ""


def _counts_down(line: Line) -> bool:
    step = _step_of(line)
    amount = re.match(r"DB\$ ReplaceDamage \| Amount\$ (\w+)", step)
    is_shield = amount and line.unit.face.svars.get(amount[1], "").startswith("Number$")
    return bool(is_shield) or step.startswith("DB$ ReplaceSplitDamage ")


@effect.shape("Effect")
def _shield(line: Line) -> Effect | None:
    if not _counts_down(line):
        return None
    line.take("Name")
    about = read_subjects(line)
    for key in ("ExileOnMoved", "ForgetOnMoved"):  # a reference implies the zone (CR 400.7)
        line.choice(key, ("Battlefield",))
    scope = Scope(line.unit)
    scope.remembered = Memory(IT, on_source=False)
    scope.imprinted = Memory(_OTHER, on_source=False)
    other = line.scope.entities(line.need("ImprintCards")) if line.has("ImprintCards") else None
    if _ends_as_they_leave(line):
        line.unit.used_svars |= line.unit.svars_behind(line.need("Triggers"))
    scope.amounts_named["ReplaceCount$DamageAmount"] = EventAmount()
    with line.unit.svar(line.need("ReplacementEffects")) as text:
        rule = Line(scope, text)
        damage = damage_event(rule, "IsCombat")
        rule.choice("ActiveZones", ("Command",))
        with line.unit.svar(rule.need("ReplaceWith")) as body:
            instead, size = _rewrite(rule, Line(scope, body))
        rule.finish()
    shield = Replacement(damage, instead, text=rule.text("Description"))
    raising = Establish(shield, read_duration(line), line.scope.amount(size), about)
    return raising if other is None else Naming(other, _OTHER, raising)


def _ends_as_they_leave(line: Line) -> bool:
    """It has nothing to do by then anyway (CR 400.7, 614.9)."""
    texts = sorted(bare_svars(line, line.peek("Triggers") or ""))
    return _ENDS_AS_THEY_LEAVE.fullmatch(" ".join(texts)) is not None


def _rewrite(rule: Line, step: Line) -> tuple[Rewrite, str]:
    """Also gives the size of the shield."""
    step.flag("DivideShield")  # its player always shares it out
    instead: Rewrite
    if step.name == "ReplaceSplitDamage":
        recipient = step.need("DamageTarget")
        rule.choice("DamageTarget", (recipient,))
        instead, size = RedirectSome(step.scope.entities(recipient)), step.take("VarName") or "1"
    else:
        rule.choice("PreventionEffect", ("True", "NextN"))
        then = untargeted_chain(step, step.take("SubAbility"))
        instead, size = (
            Prevent(then=NOTHING if then is NOTHING else OnceDealt(then)),
            step.need("Amount"),
        )
    step.finish()
    return instead, size


@effect.shape("DealDamage")
def _unless_bought_off(line: Line) -> Effect | None:
    """A player pays any amount, and so much of this one dealing is prevented (CR 615.1)."""
    if not line.has("PreventedByPayment"):
        return None
    payer, mark = line.scope.players(line.need("PreventedByPayment")), "paid shield"
    shield = Establish(Replacement(DamageEvent(ITSELF), Prevent()), uses=X())
    paying = MayPay(Cost("{X}"), payer, shield, chooses_x=True)
    return in_sequence(NoteNumber(ONE, mark), paying, effect.translate(line), EndEffects(mark))
