"""Effects that leave a shield: regeneration and the prevention of damage."""

import re

from apnap.engine.mechanics.amounts import EventAmount, Measured, NotedNumber
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.damage import DealDamage
from apnap.engine.mechanics.establishing import IT, Establish
from apnap.engine.mechanics.filters import IS_CREATURE, Among
from apnap.engine.mechanics.flow import ForEach, If
from apnap.engine.mechanics.life_totals import GainLife
from apnap.engine.mechanics.patterns import DamageEvent, On
from apnap.engine.mechanics.rare.choosing import ChooseSource
from apnap.engine.mechanics.rare.linking import AddToTally, Tally
from apnap.engine.mechanics.rare.loops import ForEachShare
from apnap.engine.mechanics.rare.sequels import OnceDealt
from apnap.engine.mechanics.rewrites import Prevent, Regenerate
from apnap.engine.mechanics.selectors import FromEvent, Noted, Targeted, Those
from apnap.engine.state.context import CHOSEN
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import NOTHING, ONE, Effect
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import equal, in_sequence
from apnap.formats.forge.translate.delaying import END_STEP, later
from apnap.formats.forge.translate.effects.common import untargeted_chain
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import bare_svars
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.stock import NOTED_IT
from apnap.formats.forge.translate.triggers.damage import damage_source

_SHIELDED = Among(NOTED_IT)
# The script makes a delayed trigger each time, where there is one for all that was prevented.
_AT_END_STEP = re.compile(
    r"DB\$ Effect \| RememberObjects\$ ShieldEffectTarget"
    r"(?: \| ExileOnMoved\$ Battlefield)? \| Triggers\$ \w+"
    r" DB\$ PutCounter \| Defined\$ Remembered \| CounterType\$ (\w+)"
    r" \| CounterNum\$ PreventedDamage Mode\$ Phase \| Phase\$ End of Turn"
    r"(?: \| (?:OneOff\$ True|IsPresent\$ Creature\.IsRemembered|Execute\$ \w+))+"
)


@effect("Regenerate")
def _regenerate(line: Line) -> Effect:
    line.scope.objects_named["ReplacedCard"] = FromEvent("card")
    noted = NOTHING
    if line.has("RememberObjects"):
        noted = line.scope.remembered.add(line.scope.entities(line.need("RememberObjects")))
    then = untargeted_chain(line, line.take("RegenerationAbility"))
    shield = Replacement(On(("destroy",), _SHIELDED), Regenerate(then), text="Regeneration")
    return in_sequence(noted, ForEach(line.objects(), IT, Establish(shield, uses=ONE)))


@effect("PreventDamage")
def _prevent_damage(line: Line) -> Effect:
    scope, amount = line.scope, line.amount("Amount")
    if other := line.choice("ShieldEffectTarget", ("Targeted", "ParentTarget", "You")):
        named = Targeted(line.slot or 0) if other == "Targeted" else scope.entities(other)
        if other != "You":
            scope.objects_named["ShieldEffectTarget"] = named
        if other != "Targeted":
            scope.players_named["ShieldEffectTarget"] = named
    scope.amounts_named["PreventedDamage"] = EventAmount()
    then, afterwards = _for_what_was_prevented(line)
    damage = DamageEvent(to=_SHIELDED, combat=line.flag("CombatDamage"))
    shield = Replacement(damage, Prevent(then=then), text="Prevention shield")
    if line.slot is None or (divided := scope.targets[line.slot].divide) is None:
        return ForEach(line.entities(), IT, in_sequence(Establish(shield, uses=amount), afterwards))
    if not equal(divided, amount) or then is not NOTHING:
        line.refuse("DividedAsYouChoose")
    return ForEachShare(line.slot, Establish(shield, uses=NotedNumber("share")))


def _for_what_was_prevented(line: Line) -> tuple[Effect, Effect]:
    """What is done as damage is prevented (CR 615.5), and what is set up with the shield."""
    name = line.take("PreventionSubAbility")
    texts = " ".join(sorted(bare_svars(line, name or "")))
    if counters := _AT_END_STEP.fullmatch(texts):
        line.unit.used_svars |= line.unit.svars_behind(name or "")
        it = NOTED_IT
        putting = PutCounters(counter_kind(counters[1]), Measured(Tally(), it), it)
        is_creature = Exists(Those(it, IS_CREATURE))
        return AddToTally(it, EventAmount()), If(is_creature, later(END_STEP, putting))
    then = untargeted_chain(line, name)
    if isinstance(then, DealDamage):
        return OnceDealt(then), NOTHING
    if then is not NOTHING and not isinstance(then, (PutCounters, GainLife)):
        line.refuse("PreventionSubAbility")  # it would be followed for each source
    return then, NOTHING


@effect("Fog")
def _fog(line: Line) -> Effect:
    return Establish(Replacement(DamageEvent(combat=True), Prevent(), text="No combat damage"))


@effect("ChooseSource")
def _choose_source(line: Line) -> Effect:
    choosing = ChooseSource(damage_source(line, "Choices"))
    if not line.flag("RememberChosen"):
        return choosing
    return in_sequence(choosing, line.scope.remembered.add(Noted(CHOSEN + "card", on_source=True)))
