"""Costs in mana that is worked out, and the parts that corrections write for such costs."""

from apnap.engine.mechanics.adding_mana import AddMana
from apnap.engine.mechanics.amounts import Measured, X
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.cost_parts import PAID, PayByDoing, PayLife
from apnap.engine.mechanics.easing_costs import PayToReduce
from apnap.engine.mechanics.flow import MayPay
from apnap.engine.mechanics.keyword_abilities import Shorthand
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.cost_terms import Requirement
from apnap.engine.mechanics.rare.mana_due import (
    Assist,
    ExileAndPayFor,
    LessForX,
    ManaTimesX,
    MoreMana,
    PayManaCostOf,
    PayOwnManaCost,
)
from apnap.engine.mechanics.selectors import HOST, SOURCE, AsTheyAre, Noted
from apnap.engine.state.abilities import Cost, ExtraCost, Mana
from apnap.engine.state.words import ZERO, CostPart, Effect
from apnap.formats.forge.translate.costs import mana_symbols
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import cost_part, effect, keyword
from apnap.formats.forge.translate.scope import Scope

_GIVEN_UP = {
    "Sac": ("sacrifice", "battlefield"),
    "ExileFromGrave": ("exile", "graveyard"),
    "tapXType": ("tap", "battlefield"),
}

keyword.constants({"Assist": [Shorthand("assist", (ExtraCost(Cost(parts=(Assist(),))),))]})
cost_part.constants(
    {
        "Mana<0\\EnchantedCost>": PayManaCostOf(HOST),
        "CardManaValue": MoreMana(Measured(MANA_VALUE, SOURCE)),
        "DefinedCost_Self": PayOwnManaCost(),
    }
)


@cost_part(r"Mana<1\\(\w+)>")
def _for_each(scope: Scope, name: str) -> CostPart | None:
    is_counted = scope.unit.face.svars.get(name, "").startswith("Count$")
    return MoreMana(scope.amount(name)) if is_counted else None


@cost_part(r"Defined(?:SA)?Cost_([A-Za-z]+)(?:_Minus(\d))?")
def _cost_of_another(scope: Scope, name: str, less: str | None) -> CostPart:
    objects = scope.objects(name)
    return PayManaCostOf(AsTheyAre(objects) if name == "Remembered" else objects, int(less or 0))


@cost_part(r"ExileAndPayFor<(\w+)>")
def _exile_and_pay_for(scope: Scope, valid: str) -> CostPart:
    scope.objects_named["Exiled"] = Noted(PAID + "exile")
    return ExileAndPayFor(scope.filter(valid))


@cost_part(r"ManaTimesX<([0-9WUBRG ]+)(?:/(\d))?>")
def _any_number_of_times(scope: Scope, mana: str, most: str | None) -> CostPart:
    scope.has_x = True
    return ManaTimesX(mana_symbols(mana), int(most or 0))


@cost_part(rf"LessForEach<(\d)/({'|'.join(_GIVEN_UP)})/([^/>]+)>")
def _less_for_each(scope: Scope, each: str, way: str, valid: str) -> CostPart:
    action, zone = _GIVEN_UP[way]
    wanted = scope.filter(valid.replace(";", ","))
    return PayToReduce("discount", action, wanted, zone, each=int(each), any_number=True)


@cost_part(r"LessForX<(\d)>")
def _less_for_x(scope: Scope, each: str) -> CostPart:
    return LessForX(int(each))


@cost_part(r"Requires<(\w+)>")
def _requires(scope: Scope, name: str) -> CostPart:
    return Requirement(Compare(scope.amount(name), ">", ZERO))


@effect.shape("ChooseNumber")
def _pay_any_life(line: Line) -> Effect | None:
    """As a permanent enters. How much is noted as its chosen number."""
    if not line.flag("PayThatMuchLife"):
        return None
    cost = Cost(parts=(PayLife(None),), most_x=line.amount("XMax") if line.has("XMax") else None)
    noting = NoteNumber(X(), "chosen number", on_source=True)
    return MayPay(cost, then=noting, chooses_x=True, compulsory=True)


@cost_part(r"AddMana<1/([WUBRG])>")
def _add_mana(scope: Scope, letter: str) -> CostPart:
    return PayByDoing(AddMana(Mana((letter,))))
