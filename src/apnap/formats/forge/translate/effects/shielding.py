"""Effects that leave a shield: regeneration and the prevention of damage."""

from apnap.engine.mechanics.amounts import EventAmount
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.establishing import IT, Establish
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.flow import ForEach
from apnap.engine.mechanics.life_totals import GainLife
from apnap.engine.mechanics.patterns import DamageEvent, On
from apnap.engine.mechanics.rare.sources import ChooseSource
from apnap.engine.mechanics.rewrites import Prevent, Regenerate
from apnap.engine.mechanics.selectors import FromEvent, Noted, Targeted
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import NOTHING, ONE, Effect
from apnap.formats.forge.translate.effects.common import untargeted_chain
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.triggers.combat import damage_source

_IT = Among(Noted(IT))


@effect("Regenerate")
def _regenerate(line: Line) -> Effect:
    line.scope.objects_named["ReplacedCard"] = FromEvent("card")
    then = untargeted_chain(line, line.take("RegenerationAbility"))
    shield = Replacement(On(("destroy",), _IT), Regenerate(then), text="Regeneration")
    return ForEach(line.objects(), IT, Establish(shield, uses=ONE))


@effect("PreventDamage")
def _prevent_damage(line: Line) -> Effect:
    if line.slot is not None and line.scope.targets[line.slot].divide is not None:
        line.refuse("DividedAsYouChoose")
    if line.choice("ShieldEffectTarget", ("Targeted",)):
        line.scope.objects_named["ShieldEffectTarget"] = Targeted(line.slot or 0)
    line.scope.amounts_named["PreventedDamage"] = EventAmount()
    then = untargeted_chain(line, line.take("PreventionSubAbility"))
    if then is not NOTHING and not isinstance(then, (PutCounters, GainLife)):
        line.refuse("PreventionSubAbility")  # it would be followed for each source
    shield = Replacement(DamageEvent(to=_IT), Prevent(then=then), text="Prevention shield")
    return ForEach(line.entities(), IT, Establish(shield, uses=line.amount("Amount")))


@effect("Fog")
def _fog(line: Line) -> Effect:
    return Establish(Replacement(DamageEvent(combat=True), Prevent(), text="No combat damage"))


@effect("ChooseSource")
def _choose_source(line: Line) -> Effect:
    return ChooseSource(damage_source(line, "Choices"))
