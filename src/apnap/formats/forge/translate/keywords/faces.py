"""The keywords of cards that have several faces, or can be face down."""

import re

from apnap.engine.mechanics.changes import ChangeTypes
from apnap.engine.mechanics.conditions import YourTurn
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.filters import InZone
from apnap.engine.mechanics.keyword_abilities import Shorthand, Ward
from apnap.engine.mechanics.rare.crafting import LinkMaterials, PayWithMaterials
from apnap.engine.mechanics.rare.daylight import Daybound, Nightbound
from apnap.engine.mechanics.rare.sorting import OneOfEach
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.mechanics.zone_changes import Arrival, Move
from apnap.engine.state.abilities import Activated, CastOption, Cost, Morph
from apnap.engine.state.statics import Continuous
from apnap.engine.state.words import ANYTHING, Filter, Number
from apnap.formats.forge.translate import costs, layouts
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.keywords.parts import Meaning, keyword_cost, plain
from apnap.formats.forge.translate.playing import discounted
from apnap.formats.forge.translate.registry import keyword
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import GRAVEYARD

WARD_2 = Ward(Cost("{2}"))

keyword.constants(
    {
        "Daybound": [Daybound()],
        "Nightbound": [Nightbound()],
        "Fuse": [Shorthand("fuse")],
    }
)


@keyword(r"(Morph|Megamorph|Disguise):([^:]+)")
def _morph(scope: Scope, name: str, cost: str) -> Meaning | None:
    if scope.is_granted:
        return None
    grants = (WARD_2,) if name == "Disguise" else ()
    return [Morph(keyword_cost(scope, cost), name.lower(), grants, int(name == "Megamorph"))]


@keyword(r"Disguise:([^:]+):(\w+):This cost is reduced by [^:]+")
def _disguise_for_less(scope: Scope, cost: str, reduction: str) -> Meaning:
    return [Morph(discounted(scope, keyword_cost(scope, cost), reduction), "disguise", (WARD_2,))]


@keyword(layouts.PROTOTYPE)
def _prototype(scope: Scope, *_: str) -> Meaning | None:
    """The card's layout does the rest."""
    return None if scope.is_granted else [Shorthand("prototype")]


@keyword(r"(Back of )?(Disturb|More Than Meets the Eye):([^:]+)")
def _cast_transformed(scope: Scope, back: str | None, name: str, cost: str) -> Meaning | None:
    """CR 702.146a, 702.162a."""
    if scope.is_granted or scope.unit.layout != "transforming":
        return None
    if back is None:
        return [Shorthand(name.lower())]
    zones = GRAVEYARD if name == "Disturb" else ("hand",)
    return [CastOption(name.lower(), costs.cost(scope, cost), zones=zones)]


@keyword(r"Craft:([0-9WUBRG ]+?) (?:XMin([1-9]) )?((?:Exile\w+Grave<[^>]+> ?)+)(?::[^$]*)?")
def _craft(scope: Scope, mana: str, least: str | None, text: str) -> Meaning | None:
    """CR 702.167."""
    wanted = re.findall(r"Exile(CtrlOr|From)Grave<([0-9X])/([^/>]+)", text)
    if (
        scope.is_granted
        or scope.unit.layout != "transforming"
        or (wanted[0][1] == "X") != bool(least)
    ):
        return None
    kinds = [
        all_of(_material(scope, valid), InZone(GRAVEYARD) if place == "From" else ANYTHING)
        for place, _, valid in wanted
    ]
    materials = PayWithMaterials(kinds[0], Number(int(least or wanted[0][1])), bool(least))
    if len(kinds) > 1:
        if any(count != "1" for _, count, _ in wanted):
            return None
        materials = PayWithMaterials(OneOfEach(tuple(kinds)), Number(len(kinds)))
    if least and scope.unit.face.svars.get("X") == "Count$xPaid":  # how many, to the script
        scope.unit.used_svars.add("X")
    back = Move(SOURCE, "battlefield", ("exile",), arrival=Arrival(transformed=True))
    cost = Cost(costs.mana_symbols(mana), parts=(materials, PayWith("exile")))
    crafting = Activated(
        cost, True, name="craft", effect=in_sequence(LinkMaterials(), back), text="Craft"
    )
    return [Shorthand("craft", (crafting,))]


def _material(scope: Scope, valid: str) -> Filter:
    """Scripts say "permanent" where a card of any type in the graveyard will do (CR 702.167b)."""
    return scope.filter(valid.replace(";", ",").replace("Permanent.", "Card."))


@plain("Aftermath")
def _aftermath(scope: Scope) -> Meaning | None:
    """CR 702.127a. The rules keep it from being cast anywhere else."""
    if scope.unit.layout != "split":
        return None
    return [CastOption("aftermath", exile_after=True, zones=GRAVEYARD)]


@plain("Living metal")
def _living_metal(scope: Scope) -> Meaning:
    """CR 702.161a."""
    return [Continuous(SOURCE, (ChangeTypes(("artifact", "creature")),), condition=YourTurn())]
