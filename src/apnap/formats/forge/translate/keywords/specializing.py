"""Specialize, of cards for Magic's digital clients. `layouts` supplies the five versions."""

from dataclasses import replace

from apnap.engine.mechanics.cost_parts import PAID, PayWith
from apnap.engine.mechanics.filters import IsColor, IsSubtype
from apnap.engine.mechanics.keyword_abilities import Shorthand
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.specializing import Specialize
from apnap.engine.mechanics.selectors import Noted
from apnap.engine.state.abilities import Activated
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.engine.state.terms import COLOR_NAMES
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import any_of
from apnap.formats.forge.translate.conditions import ability_condition
from apnap.formats.forge.translate.keywords.parts import Meaning
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.playing import discounted
from apnap.formats.forge.translate.registry import keyword, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggering import Watch

_GUIDE = PayWith(
    "discard", any_of(IsColor(COLOR_NAMES), *map(IsSubtype, BASIC_LAND_TYPES)), zone="hand"
)


@keyword(r"Specialize:([^:]+)(?::[^:]*:[^:]*:(.+))?")
def _specialize(scope: Scope, price: str, terms: str | None) -> Meaning | None:
    if scope.unit.layout != "specialize":
        return None
    line = Line(scope, f"Mode$ Specialize | {terms or ''}")
    cost = discounted(scope, costs.cost(scope, price), line.take("ReduceCost"))
    zones = (
        "battlefield",
        *(line.zones("AdditionalActivationZone") if "Addit" in (terms or "") else ()),
    )
    ability = Activated(
        replace(cost, parts=(*cost.parts, _GUIDE)),
        sorcery_speed=True,
        name="specialize",
        effect=Specialize(Noted(PAID + "discard")),
        zones=zones,
        condition=ability_condition(line),
        text="Specialize",
    )
    line.finish()
    return [Shorthand("specialize", (ability,))]


@trigger("Specializes")
def _specializes(line: Line) -> Watch:
    return Watch(On(("action",), line.filter("ValidCard"), label="specialize"))
