"""Keywords that give a card up for another, or for counters."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Measured, X
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.drawing import Search
from apnap.engine.mechanics.filters import IS_CREATURE, Has
from apnap.engine.mechanics.keyword_abilities import Cycling, Shorthand
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.selectors import SOURCE, Noted, Targeted
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.rules.counters import PLUS_ONE
from apnap.engine.state.abilities import Activated, Cost, Target
from apnap.engine.state.words import Number
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.keywords.parts import (
    Meaning,
    giving_itself,
    keyword_cost,
    priced,
)
from apnap.formats.forge.translate.registry import keyword
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import HAND


@keyword(r"Cycling:([^:]+)")
def _cycling(scope: Scope, cost: str) -> Meaning:
    return [Cycling(keyword_cost(scope, cost))]


@keyword(r"TypeCycling:([^:]+):([^:]+)")
def _typecycling(scope: Scope, valid: str, cost: str) -> Meaning:
    wanted = scope.filter("Land.Basic" if valid == "Basic" else valid)
    return [Cycling(keyword_cost(scope, cost), wanted)]


@keyword(r"TypeCycling:([^:]+):([^:]+):[a-z ]+")
def _typecycling_described(scope: Scope, valid: str, cost: str) -> Meaning:
    return [Cycling(keyword_cost(scope, cost), scope.filter(valid))]


@priced("Transfigure")
def _transfigure(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.71a."""
    peer = all_of(IS_CREATURE, Has(MANA_VALUE, "=", Measured(MANA_VALUE, SOURCE)))
    search = Search(Move(Noted("found"), "battlefield"), peer)
    return [
        Activated(replace(cost, parts=(*cost.parts, PayWith("sacrifice"))), True, effect=search)
    ]


@priced("Transmute")
def _transmute(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.53."""
    peer = Has(MANA_VALUE, "=", Measured(MANA_VALUE, SOURCE))
    search = Search(Move(Noted("found"), "hand"), peer, reveal=True)
    return [Activated(giving_itself(cost, "discard", "hand"), True, effect=search, zones=HAND)]


@keyword(r"Reinforce:([0-9X]):([^:]+)")
def _reinforce(scope: Scope, count: str, cost: str) -> Meaning:
    """CR 702.77."""
    ability = Activated(
        giving_itself(keyword_cost(scope, cost), "discard", "hand"),
        effect=PutCounters(PLUS_ONE, X() if count == "X" else Number(int(count)), Targeted()),
        targets=(Target(IS_CREATURE),),
        zones=HAND,
        text="Reinforce",
    )
    return [Shorthand("reinforce", (ability,))]
