"""Phasing (CR 702.26)."""

from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.filters import IS_CREATURE, HasKeyword, InZone, Not
from apnap.engine.mechanics.flow import If
from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.naming import Afterwards
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.rare.phasing import PhasedOut, PhaseIn, PhaseOut
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import SOURCE, AsTheyAre, Every, FromEvent, Noted, Pick, Those
from apnap.engine.state.words import ANYTHING, Effect, Filter
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.effects.common import ANY_NUMBER
from apnap.formats.forge.translate.effects.turns import next_time
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect, keyword, object_property, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggering import Watch

keyword.constants({"Phasing": [Shorthand("phasing", (Rule("phasing", ITSELF),))]})


@effect("Phases")
def _phases(line: Line) -> Effect:
    if line.flag("PhaseInOrOut"):
        return _phase_in(line)
    what = Every(line.filter("AllValid")) if line.has("AllValid") else line.objects()
    if line.flag("AnyNumber"):
        what = Pick(what, count=ANY_NUMBER, up_to=True, purpose="phase_out")
    if not line.choice("Duration", ("UntilHostLeavesPlay",)):
        return line.remembering(PhaseOut(what), "RememberAffected", "RememberValids")
    away = Noted("phased out")  # CR 610.4
    back = next_time(Moves(ITSELF, ("battlefield",)), PhaseIn(away, line.flag("Tapped")))
    # It may phase out itself, and then never leaves.
    holding = Afterwards(PhaseOut(what, held=True), away.name, back)
    is_here = Exists(Those(AsTheyAre(SOURCE), InZone(("battlefield",))))
    return If(is_here, line.remembering(holding, "RememberAffected"))


def _phase_in(line: Line) -> Effect:
    if not line.has("AllValid"):
        return PhaseIn(line.objects())
    here, _, away = line.need("AllValid").partition(",Card.phasedOut")
    if here != "Creature.hasKeywordPhasing" or not away:
        line.refuse("AllValid")
    leaving = all_of(IS_CREATURE, HasKeyword("phasing"))
    return PhaseIn(PhasedOut(line.scope.filter(away)), out=Every(leaving))


@object_property(r"phasedOut(\w*)")
def _phased_out(scope: Scope, rest: str) -> Filter | None:
    """Only what is about phasing is ever put to such a permanent."""
    if rest == "IsRemembered":
        return scope.filter(f"Card.{rest}")
    if "PhaseInOrOut$" in scope.unit.script:
        return None
    return {"Self": ITSELF, "Other": Not(ITSELF), "Permanent": ANYTHING}.get(rest)


@trigger("PhaseOutAll")
def _phase_out_together(line: Line) -> Watch:
    return Watch(On(("action",), line.filter("ValidCards"), label="phase_out"), "batch")


@trigger("PhaseOut", "PhaseIn")
def _phasing_trigger(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    label = "phase_out" if line.name == "PhaseOut" else "phase_in"
    return Watch(On(("action",), line.filter("ValidCard"), label=label))
