"""Costs that are keyword actions: forage, blight, behold and collect evidence."""

from apnap.engine.mechanics.amounts import X
from apnap.engine.mechanics.cost_parts import PayByDoing, PayWith
from apnap.engine.mechanics.counter_actions import BLIGHTED, Blight
from apnap.engine.mechanics.filters import IS_CREATURE, Among, Not
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.rare.cost_parts import BEHELD, Behold
from apnap.engine.mechanics.rare.cost_terms import PayEither, PayForTarget
from apnap.engine.mechanics.rare.group_costs import PayByExilingTotal
from apnap.engine.mechanics.rare.targets import EveryTarget
from apnap.engine.mechanics.selectors import Noted
from apnap.engine.state.card import words_within
from apnap.engine.state.words import ANYTHING, CostPart, Number
from apnap.formats.forge.translate.costs import SHOWN_PART, cost_amount
from apnap.formats.forge.translate.registry import cost_part
from apnap.formats.forge.translate.scope import Scope


@cost_part(r"Forage")
def _forage(scope: Scope) -> CostPart:
    three_cards = PayWith("exile", ANYTHING, Number(3), "graveyard")
    return PayEither((three_cards, PayWith("sacrifice", scope.filter("Food"))), "forage")


@cost_part(r"Blight<(\w+)>")
def _blight(scope: Scope, text: str) -> CostPart | None:
    count = cost_amount(scope, text)
    if count is None and "XMax$" not in str(scope.unit.face.lines):
        return None
    scope.objects_named["CounterPutCards"] = Noted(BLIGHTED)
    return PayByDoing(Blight(count or X()))


@cost_part(rf"(Behold|BeholdExile|RevealOrChoose)<(\d)/([^/>]+){SHOWN_PART}>")
def _behold(scope: Scope, way: str, count: str, valid: str) -> CostPart | None:
    if "Chosen" in valid:
        return None
    scope.objects_named["Revealed"] = Noted(BEHELD)
    return Behold(scope.filter(valid.replace(";", ",")), int(count), way == "BeholdExile")


@cost_part(r"BeholdOfChosenType<(\d)/Creature\.ChosenType>")
def _behold_a_type(scope: Scope, count: str) -> CostPart:
    """`costs` joins Forge's two parts into this one."""
    return Behold(IS_CREATURE, int(count), of_chosen_type=True)


@cost_part(r"ChooseCard<1/([^/>]+)>")
def _choose_object(scope: Scope, valid: str) -> CostPart | None:
    if not all("inZone" in each and "+You" in each.replace(".", "+") for each in valid.split(";")):
        return None
    scope.objects_named["Revealed"] = Noted(BEHELD)
    return Behold(scope.filter(valid.replace(";", ",")), zones=("battlefield", "exile"))


@cost_part(r"CollectEvidence<(\d+|X)>")
def _collect_evidence(scope: Scope, text: str) -> CostPart:
    spent = scope.objects_named.get("ExiledCards")  # by an earlier part of the cost
    wanted = ANYTHING if spent is None else Not(Among(spent))
    total = cost_amount(scope, text) or X()
    part = PayByExilingTotal(MANA_VALUE, total, wanted, "collect evidence")
    return (
        PayForTarget(part) if any(isinstance(w, EveryTarget) for w in words_within(total)) else part
    )
