"""Costs that do something to an object or a player of the payer's choice."""

from collections.abc import Callable

from apnap.engine.mechanics.conditions import Exists, Untrue
from apnap.engine.mechanics.cost_parts import PAID, PayByDoing
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.filters import Not, OwnedBy, Provided
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.life_totals import GainLife
from apnap.engine.mechanics.noting import Noting
from apnap.engine.mechanics.rare.cost_parts import PayByChoosing
from apnap.engine.mechanics.rare.counter_kinds import CanGetCounters
from apnap.engine.mechanics.rare.having_abilities import IsRuled
from apnap.engine.mechanics.selectors import OPPONENTS, SOURCE, YOU, Every, Noted, Pick, Those
from apnap.engine.mechanics.tapping import Untap
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import CostPart, Effect, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.costs import SHOWN_PART
from apnap.formats.forge.translate.expressions import find_objects
from apnap.formats.forge.translate.registry import cost_part
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_TAPPED


@cost_part(rf"ExileAnyGrave<1/([^/>]+){SHOWN_PART}>")
def _exile_from_any_graveyard(scope: Scope, valid: str) -> CostPart:
    named = find_objects(scope, valid.removeprefix("Card.")) if "Triggered" in valid else None
    cards = named or Pick(Every(scope.filter(valid), ("graveyard",)), purpose="exile")
    scope.objects_named["Exiled"] = Noted(PAID + "exile")
    if named:
        scope.objects_named["ExiledCards"] = named
    return PayByDoing(Noting(Move(cards, "exile", ("graveyard",)), PAID + "exile"))


def _by_choosing(
    among: Selector, purpose: str, does: Callable[[Selector], Effect], wanted: Filter, count: str
) -> CostPart:
    return PayByChoosing(among, does(Noted(PAID + purpose)), purpose, wanted, int(count))


@cost_part(rf"ExiledMoveToGrave<(\d)/([^/>]+){SHOWN_PART}>")
def _process(scope: Scope, count: str, valid: str) -> CostPart:
    exiled = Every(zones=("exile",))
    return _by_choosing(
        exiled, "graveyard", lambda cards: Move(cards, "graveyard"), scope.filter(valid), count
    )


@cost_part(rf"PutCardToLibFrom(Hand|Grave)<(\d)/(0|-1)/([^/>]+){SHOWN_PART}>")
def _put_back(scope: Scope, zone: str, count: str, place: str, valid: str) -> CostPart:
    yours = Every(OwnedBy(YOU), ("hand" if zone == "Hand" else "graveyard",))
    wanted = scope.filter(valid.replace(";", ","))
    return _by_choosing(
        yours, "choose", lambda cards: Move(cards, "library", bottom=place == "-1"), wanted, count
    )


@cost_part(rf"ExileFromStack<1/([^/>]+){SHOWN_PART}>")
def _exile_a_spell(scope: Scope, valid: str) -> CostPart | None:
    scope.objects_named["Exiled"] = Noted(PAID + "exile")
    wanted = scope.filter(valid.replace(";", ","))
    part = _by_choosing(
        Every(zones=("stack",)), "exile", lambda spell: Move(spell, "exile"), wanted, "1"
    )
    return PayByDoing(Move(SOURCE, "exile", ("stack",))) if "Self" in valid else part


@cost_part(rf"untapYType<(\d+)/([^/>]+){SHOWN_PART}>")
def _untap_others(scope: Scope, count: str, valid: str) -> CostPart:
    scope.objects_named["Untapped"] = Noted(PAID + "choose")
    wanted = all_of(scope.filter(valid), IS_TAPPED, Not(ITSELF))
    return _by_choosing(Every(), "choose", Untap, wanted, count)


@cost_part(rf"AddCounter<(\d)/M1M1/Creature\.YouCtrl{SHOWN_PART}>")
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
