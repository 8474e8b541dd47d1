"""Costs of the keyword actions, and other rarer things to pay with."""

from apnap.engine.mechanics.amounts import Arithmetic, Measured, X
from apnap.engine.mechanics.cost_parts import PAID, PayByDoing, PayLife, PayWith
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.filters import IS_CREATURE
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.measures import LIFE, MANA_VALUE
from apnap.engine.mechanics.noting import Noting
from apnap.engine.mechanics.rare.more_costs import (
    BEHELD,
    BLIGHTED,
    Behold,
    Blight,
    PayByExilingTotal,
    PayCountersFrom,
    PayEither,
)
from apnap.engine.mechanics.selectors import YOU, AsTheyAre, Every, Noted, Pick
from apnap.engine.mechanics.variety import ManaSymbols
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import ANYTHING, CostPart, Number
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.costs import cost_amount
from apnap.formats.forge.translate.expressions import find_objects
from apnap.formats.forge.translate.registry import cost_part
from apnap.formats.forge.translate.scope import Scope

_SHOWN = r"(?:/[^>]*)?"
_ITSELF = ("CARDNAME", "NICKNAME")

cost_part.constants({"LifeTotalHalfUp": PayLife(Arithmetic(Measured(LIFE, YOU), "/up", Number(2)))})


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


@cost_part(rf"(Behold|BeholdExile|RevealOrChoose)<(\d)/([^/>]+){_SHOWN}>")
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


@cost_part(rf"(RemoveAnyCounter|SubCounter)<(\w+|X1\+)/(\w+)/([^/>]+){_SHOWN}>")
def _counters_from(scope: Scope, way: str, count: str, name: str, valid: str) -> CostPart | None:
    is_one_permanent = way == "SubCounter"
    if count == "All" or (is_one_permanent and (valid in _ITSELF or ">/" in valid)):
        return None
    among = ITSELF if valid in _ITSELF else scope.filter(valid.replace(";", ","))
    kind = "" if name == "Any" else counter_kind(name)
    return PayCountersFrom(
        among, cost_amount(scope, count.removesuffix("1+")), kind, is_one_permanent
    )


@cost_part(rf"ExileAnyGrave<1/([^/>]+){_SHOWN}>")
def _exile_from_any_graveyard(scope: Scope, valid: str) -> CostPart:
    named = find_objects(scope, valid.removeprefix("Card.")) if "Triggered" in valid else None
    cards = named or Pick(Every(scope.filter(valid), ("graveyard",)), purpose="exile")
    scope.objects_named["Exiled"] = Noted(PAID + "exile")
    return PayByDoing(Noting(Move(cards, "exile", ("graveyard",)), PAID + "exile"))


@cost_part(r"CollectEvidence<(\d+)>")
def _collect_evidence(scope: Scope, total: str) -> CostPart:
    return PayByExilingTotal(MANA_VALUE, scope.amount(total), action="collect evidence")


@cost_part(r"ExileFromGrave<1\+/Card\.(\w+)\+withTotalManaSymbols_(\w+)_GE(\d+)>")
def _exile_symbols(scope: Scope, quality: str, color: str, total: str) -> CostPart:
    wanted = scope.filter(f"Card.{quality}")
    scope.objects_named["ExiledWith"] = AsTheyAre(Noted(PAID + "exile"))
    return PayByExilingTotal(ManaSymbols((color.lower(),)), scope.amount(total), wanted)


@cost_part(r"AddCounterYou<(\d+)/(\w+)>")
def _get_counters(scope: Scope, count: str, name: str) -> CostPart:
    return PayByDoing(PutCounters(counter_kind(name), scope.amount(count), YOU))
