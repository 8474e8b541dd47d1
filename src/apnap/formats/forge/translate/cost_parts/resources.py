"""Costs that are paid in life, counters and the like."""

from apnap.engine.mechanics.amounts import Arithmetic, Measured
from apnap.engine.mechanics.conditions import YourTurn
from apnap.engine.mechanics.cost_parts import PayByAddingCounters, PayByDoing, PayCounters, PayLife
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.damage import DealDamage
from apnap.engine.mechanics.drawing import Draw
from apnap.engine.mechanics.establishing import Enact
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.measures import LIFE, Counters
from apnap.engine.mechanics.naming import Perform
from apnap.engine.mechanics.rare.cost_parts import PayCountersFrom
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import SOURCE, YOU
from apnap.engine.state.abilities import Duration
from apnap.engine.state.card import words_within
from apnap.engine.state.words import CostPart, Number
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.costs import OWN_NAMES, SHOWN_PART, cost_amount
from apnap.formats.forge.translate.registry import cost_part
from apnap.formats.forge.translate.scope import Scope

_ON_ITSELF = r"(?:/(?:CARDNAME|NICKNAME)(?:/[^/>]*)?)?"

cost_part.constants({"LifeTotalHalfUp": PayLife(Arithmetic(Measured(LIFE, YOU), "/up", Number(2)))})


@cost_part(r"PayLife<(\w+)(?:/[^>]*)?>")
def _life(scope: Scope, amount: str) -> CostPart:
    return PayLife(cost_amount(scope, amount))


@cost_part(r"PayEnergy<(\w+)>")
def _energy(scope: Scope, count: str) -> CostPart:
    return PayCounters("energy", cost_amount(scope, count), from_player=True)


@cost_part(rf"SubCounter<(\w+)(?:(?<=X)1\+)?/(\w+){_ON_ITSELF}>")
def _remove_counters(scope: Scope, count: str, name: str) -> CostPart:
    kind = counter_kind(name)
    if count == "All":
        return PayCounters(kind, Measured(Counters(kind), SOURCE))
    return PayCounters(kind, cost_amount(scope, count))


@cost_part(rf"AddCounter<(\d+)/(\w+){_ON_ITSELF}>")
def _add_counters(scope: Scope, count: str, name: str) -> CostPart:
    return PayByAddingCounters(counter_kind(name), scope.amount(count))


@cost_part(
    r"Draw<(\w+)/(You|Player\.(?:targetedBy|TriggeredPlayer|TriggeredTarget|CardController))>"
)
def _draw(scope: Scope, count: str, who: str) -> CostPart | None:
    amount = cost_amount(scope, count)
    players = scope.players(who.removeprefix("Player.").replace("targetedBy", "TargetedPlayer"))
    return PayByDoing(Draw(amount, players)) if amount else None


@cost_part(r"DamageYou<(\w+)>")
def _damage(scope: Scope, text: str) -> CostPart | None:
    amount = cost_amount(scope, text)
    is_the_payers = any(word is YOU for word in words_within(amount)) if amount else False
    return PayByDoing(DealDamage(amount, YOU)) if amount and not is_the_payers else None


@cost_part(r"Exert<1/(?:CARDNAME|NICKNAME)(?:/[^>]*)?>")
def _exert(scope: Scope) -> CostPart:
    """CR 701.43a: the untap step is the payer's, whoever controls the permanent by then."""
    stays_tapped = Rule("doesnt_untap", ITSELF, condition=YourTurn(), text="Exerted")
    return PayByDoing(
        Perform("exert", Enact((stays_tapped,), Duration("end_of_your_next_untap_step")))
    )


@cost_part(rf"(RemoveAnyCounter|SubCounter)<(\w+|X1\+)/(\w+)/([^/>]+)({SHOWN_PART})>")
def _counters_from(
    scope: Scope, way: str, count: str, name: str, valid: str, tail: str
) -> CostPart | None:
    zones = tail.split("/")[2:]  # they follow the description
    if zones not in ([], ["Battlefield"], ["Battlefield,Exile"]):
        return None
    is_one_permanent = way == "SubCounter"
    if count == "All" or (is_one_permanent and (valid in OWN_NAMES or ">/" in valid)):
        return None
    among = ITSELF if valid in OWN_NAMES else scope.filter(valid.replace(";", ","))
    kind = "" if name == "Any" else counter_kind(name)
    due = cost_amount(scope, count.removesuffix("1+"))
    return PayCountersFrom(among, due, kind, is_one_permanent, zones == ["Battlefield,Exile"])


@cost_part(r"AddCounterYou<(\d+)/(\w+)>")
def _get_counters(scope: Scope, count: str, name: str) -> CostPart:
    return PayByDoing(PutCounters(counter_kind(name), scope.amount(count), YOU))
