"""Costs of the keyword actions, and other rarer things to pay with."""

from collections.abc import Callable

from apnap.engine.mechanics.amounts import Arithmetic, Measured, X
from apnap.engine.mechanics.conditions import Exists, Untrue
from apnap.engine.mechanics.cost_parts import PAID, PayByDoing, PayLife, PayWith
from apnap.engine.mechanics.counter_actions import BLIGHTED, Blight
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.filters import IS_CREATURE, Among, HasStatus, Not, OwnedBy, Provided
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.life_totals import GainLife
from apnap.engine.mechanics.measures import LIFE, MANA_VALUE
from apnap.engine.mechanics.noting import Noting
from apnap.engine.mechanics.rare.cost_parts import BEHELD, Behold, PayByChoosing, PayCountersFrom
from apnap.engine.mechanics.rare.cost_terms import PayEither, PayForTarget
from apnap.engine.mechanics.rare.counter_kinds import CanGetCounters
from apnap.engine.mechanics.rare.group_costs import PayByExilingTotal
from apnap.engine.mechanics.rare.having_abilities import IsRuled
from apnap.engine.mechanics.rare.targets import EveryTarget
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    SOURCE,
    YOU,
    AsTheyAre,
    Every,
    Noted,
    Pick,
    Those,
)
from apnap.engine.mechanics.tapping import Untap
from apnap.engine.mechanics.variety import ManaSymbols
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.card import words_within
from apnap.engine.state.words import ANYTHING, CostPart, Effect, Filter, Number, Selector
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of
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


@cost_part(rf"(RemoveAnyCounter|SubCounter)<(\w+|X1\+)/(\w+)/([^/>]+)({_SHOWN})>")
def _counters_from(
    scope: Scope, way: str, count: str, name: str, valid: str, tail: str
) -> CostPart | None:
    zones = tail.split("/")[2:]  # they follow the description
    if zones not in ([], ["Battlefield"], ["Battlefield,Exile"]):
        return None
    is_one_permanent = way == "SubCounter"
    if count == "All" or (is_one_permanent and (valid in _ITSELF or ">/" in valid)):
        return None
    among = ITSELF if valid in _ITSELF else scope.filter(valid.replace(";", ","))
    kind = "" if name == "Any" else counter_kind(name)
    due = cost_amount(scope, count.removesuffix("1+"))
    return PayCountersFrom(among, due, kind, is_one_permanent, zones == ["Battlefield,Exile"])


@cost_part(rf"ExileAnyGrave<1/([^/>]+){_SHOWN}>")
def _exile_from_any_graveyard(scope: Scope, valid: str) -> CostPart:
    named = find_objects(scope, valid.removeprefix("Card.")) if "Triggered" in valid else None
    cards = named or Pick(Every(scope.filter(valid), ("graveyard",)), purpose="exile")
    scope.objects_named["Exiled"] = Noted(PAID + "exile")
    if named:
        scope.objects_named["ExiledCards"] = named
    return PayByDoing(Noting(Move(cards, "exile", ("graveyard",)), PAID + "exile"))


@cost_part(r"CollectEvidence<(\d+|X)>")
def _collect_evidence(scope: Scope, text: str) -> CostPart:
    spent = scope.objects_named.get("ExiledCards")  # by an earlier part of the cost
    wanted = ANYTHING if spent is None else Not(Among(spent))
    total = cost_amount(scope, text) or X()
    part = PayByExilingTotal(MANA_VALUE, total, wanted, "collect evidence")
    return (
        PayForTarget(part) if any(isinstance(w, EveryTarget) for w in words_within(total)) else part
    )


@cost_part(r"ExileFromGrave<1\+/Card\.(\w+)\+withTotalManaSymbols_(\w+)_GE(\d+)>")
def _exile_symbols(scope: Scope, quality: str, color: str, total: str) -> CostPart:
    wanted = scope.filter(f"Card.{quality}")
    scope.objects_named["ExiledWith"] = AsTheyAre(Noted(PAID + "exile"))
    return PayByExilingTotal(ManaSymbols((color.lower(),)), scope.amount(total), wanted)


@cost_part(r"AddCounterYou<(\d+)/(\w+)>")
def _get_counters(scope: Scope, count: str, name: str) -> CostPart:
    return PayByDoing(PutCounters(counter_kind(name), scope.amount(count), YOU))


def _by_choosing(
    among: Selector, purpose: str, does: Callable[[Selector], Effect], wanted: Filter, count: str
) -> CostPart:
    return PayByChoosing(among, does(Noted(PAID + purpose)), purpose, wanted, int(count))


@cost_part(rf"ExiledMoveToGrave<(\d)/([^/>]+){_SHOWN}>")
def _process(scope: Scope, count: str, valid: str) -> CostPart:
    exiled = Every(zones=("exile",))
    return _by_choosing(
        exiled, "graveyard", lambda cards: Move(cards, "graveyard"), scope.filter(valid), count
    )


@cost_part(rf"PutCardToLibFrom(Hand|Grave)<(\d)/(0|-1)/([^/>]+){_SHOWN}>")
def _put_back(scope: Scope, zone: str, count: str, place: str, valid: str) -> CostPart:
    yours = Every(OwnedBy(YOU), ("hand" if zone == "Hand" else "graveyard",))
    wanted = scope.filter(valid.replace(";", ","))
    return _by_choosing(
        yours, "choose", lambda cards: Move(cards, "library", bottom=place == "-1"), wanted, count
    )


@cost_part(rf"ExileFromStack<1/([^/>]+){_SHOWN}>")
def _exile_a_spell(scope: Scope, valid: str) -> CostPart | None:
    scope.objects_named["Exiled"] = Noted(PAID + "exile")
    wanted = scope.filter(valid.replace(";", ","))
    part = _by_choosing(
        Every(zones=("stack",)), "exile", lambda spell: Move(spell, "exile"), wanted, "1"
    )
    return PayByDoing(Move(SOURCE, "exile", ("stack",))) if "Self" in valid else part


@cost_part(rf"untapYType<(\d+)/([^/>]+){_SHOWN}>")
def _untap_others(scope: Scope, count: str, valid: str) -> CostPart:
    scope.objects_named["Untapped"] = Noted(PAID + "choose")
    wanted = all_of(scope.filter(valid), HasStatus(("tapped",)), Not(ITSELF))
    return _by_choosing(Every(), "choose", Untap, wanted, count)


@cost_part(rf"AddCounter<(\d)/M1M1/Creature\.YouCtrl{_SHOWN}>")
def _weaken_a_creature(scope: Scope, count: str) -> CostPart:
    amount = Number(int(count))
    wanted = all_of(scope.filter("Creature.YouCtrl"), CanGetCounters("-1/-1"))
    return _by_choosing(
        Every(), "choose", lambda card: PutCounters("-1/-1", amount, card), wanted, "1"
    )


@cost_part(r"GainLife<(\d)/Player\.(?:Opponent|(Other/\*))>")
def _others_gain_life(scope: Scope, amount: str, each: str | None) -> CostPart:
    """CR 119.7."""
    life, able = Number(int(amount)), Not(IsRuled("cant_gain_life"))
    if each is None:
        return _by_choosing(OPPONENTS, "player", lambda who: GainLife(life, who), able, "1")
    if_all_can = Provided(Untrue(Exists(Those(OPPONENTS, Not(able)))))
    return PayByChoosing(YOU, GainLife(life, OPPONENTS), "player", if_all_can)
