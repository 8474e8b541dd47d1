"""Keywords that cast or use a card from a graveyard."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.drawing import Mill
from apnap.engine.mechanics.easing_costs import PayToReduce
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import IS_CREATURE, Among, InZone, Not, OwnedBy
from apnap.engine.mechanics.flow import If, MayPay, Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF, Flashback, Shorthand
from apnap.engine.mechanics.looking_back import InvolvedThisTurn
from apnap.engine.mechanics.measures import POWER, CardsIn
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.rare.having_abilities import IsRuled
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Instead
from apnap.engine.mechanics.selectors import SOURCE, YOU, AsTheyAre, Targeted, Those
from apnap.engine.mechanics.tokens import CreateCopies, Exceptions
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.rules.counters import PLUS_ONE
from apnap.engine.state.abilities import (
    FOREVER,
    Ability,
    Activated,
    CastOption,
    Cost,
    Target,
    Triggered,
)
from apnap.engine.state.permissions import MayPlay
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ANYTHING, Amount, Effect, Filter, Number
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.delaying import END_STEP, FATES, bound_for_exile, later
from apnap.formats.forge.translate.keywords.parts import (
    HASTE,
    SHOWN_FIELD,
    Meaning,
    giving_itself,
    keyword_cost,
    named,
    numbered,
    plain,
    priced,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.playing import discounted
from apnap.formats.forge.translate.registry import keyword, object_property, static
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.stock import BATTLEFIELD, GRAVEYARD, IS_LAND

_DISCARDED = Among(InvolvedThisTurn(On(("discard",), player=Among(YOU))))

keyword.constants({"Flashback": [Flashback()]})
object_property.constants({"CanBeBeamedUp": Not(IsRuled("cant_be_beamed_up"))})


@keyword(rf"Flashback:([^:]+):(?:ReduceCost\$ (\w+))?{SHOWN_FIELD}")
def _flashback_on_terms(scope: Scope, cost: str, reduction: str | None) -> Meaning:
    return [Flashback(discounted(scope, costs.cost(scope, cost), reduction))]


@keyword(r"Flashback:([^:]+)")
def _flashback(scope: Scope, cost: str) -> Meaning:
    return [Flashback(None if cost == "CardManaCost" else costs.cost(scope, cost))]


@priced("Escape")
def _escape(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.138."""
    return [CastOption("escape", cost, zones=GRAVEYARD)]


def _with_a_discard(scope: Scope, name: str, card: Filter, exile_after: bool) -> Meaning | None:
    extra = Cost(parts=(PayWith("discard", card, zone="hand"),))
    return [CastOption(name, exile_after=exile_after, extra=extra, zones=GRAVEYARD)]


@plain("Retrace")
def _retrace(scope: Scope) -> Meaning | None:
    """CR 702.81."""
    return _with_a_discard(scope, "retrace", IS_LAND, exile_after=False)


@plain("Jump-start")
def _jump_start(scope: Scope) -> Meaning | None:
    """CR 702.133."""
    return _with_a_discard(scope, "jump-start", ANYTHING, exile_after=True)


@priced("Unearth")
def _unearth(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.84."""
    risen = AsTheyAre(SOURCE)
    bound = (
        Apply(risen, (HASTE,), FOREVER),
        bound_for_exile(risen),
        later(END_STEP, FATES["Exile"], risen),
    )
    has_risen = Exists(Those(risen, InZone(BATTLEFIELD)))
    rise = Sequence((Move(SOURCE, "battlefield", GRAVEYARD), If(has_risen, Sequence(bound))))
    return [Activated(cost, True, name="unearth", effect=rise, zones=GRAVEYARD)]


@priced("Scavenge")
def _scavenge(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.97."""
    return [
        Activated(
            giving_itself(cost, "exile", "graveyard"),
            sorcery_speed=True,
            effect=PutCounters(PLUS_ONE, Measured(POWER, SOURCE), Targeted()),
            targets=(Target(IS_CREATURE),),
            zones=GRAVEYARD,
        )
    ]


@numbered("Dredge")
def _dredge(scope: Scope, count: Amount) -> Meaning:
    """CR 702.52."""
    instead = Instead(Sequence((Mill(count), Move(SOURCE, "hand", GRAVEYARD))))
    has_enough = Compare(Measured(CardsIn("library"), YOU), ">=", count)
    draw = On(("draw",), player=Among(YOU))
    return [Replacement(draw, instead, optional=True, zones=GRAVEYARD, condition=has_enough)]


@keyword(r"Beam me up:([^:]+)")
def _beam_me_up(scope: Scope, cost: str) -> Meaning:
    """It is newer than the pinned rules, and follows its reminder text."""
    price = costs.cost(scope, f"{cost} Return<1/Creature.CanBeBeamedUp>")
    option = CastOption("beam me up", price, exile_after=True, zones=GRAVEYARD)
    return [Shorthand("beam me up", (option,))]


@static("CantBeBeamedUp")
def _cant_be_beamed_up(line: Line) -> list[Ability]:
    return placed(line, [Rule("cant_be_beamed_up", line.filter("ValidCard"))])


def _from_the_grave(name: str, cost: Cost, does: Effect) -> Meaning:
    whole = replace(cost, parts=(*cost.parts, PayWith("exile", zone="graveyard")))
    return [Activated(whole, True, name=name, effect=does, zones=GRAVEYARD)]


@priced("Embalm")
def _embalm(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.128."""
    mummy = Exceptions(subtypes=("Zombie",), colors=("white",), no_cost=True)
    return _from_the_grave("embalm", cost, CreateCopies(SOURCE, exceptions=mummy))


@priced("Eternalize")
def _eternalize(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.129."""
    size = Number(4)
    eternal = Exceptions(
        subtypes=("Zombie",), colors=("black",), power=size, toughness=size, no_cost=True
    )
    return _from_the_grave("eternalize", cost, CreateCopies(SOURCE, exceptions=eternal))


@priced("Recover")
def _recover(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.59."""
    dies = Moves(all_of(IS_CREATURE, OwnedBy(YOU)), BATTLEFIELD, GRAVEYARD)
    back, away = (Move(SOURCE, zone, GRAVEYARD) for zone in ("hand", "exile"))
    return [Triggered(dies, effect=MayPay(cost, YOU, back, away), zones=GRAVEYARD)]


@priced("Mayhem")
def _mayhem(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.187b."""
    return [
        CastOption("mayhem", cost, zones=GRAVEYARD, condition=Exists(Those(SOURCE, _DISCARDED)))
    ]


@plain("Mayhem")
def _mayhem_of_a_land(scope: Scope) -> Meaning:
    """CR 702.187c."""
    return [MayPlay(all_of(ITSELF, _DISCARDED), Among(YOU), zones=GRAVEYARD)]


@keyword(r"Harmonize(?::([^:]+))?")
def _harmonize(scope: Scope, text: str | None) -> Meaning:
    """CR 702.180."""
    helper = PayToReduce("harmonize", "tap", IS_CREATURE, by="power", optional=True)
    cost = None if text is None else keyword_cost(scope, text)
    option = CastOption("harmonize", cost, False, True, Cost(parts=(helper,)), zones=GRAVEYARD)
    return named(scope, "Harmonize", [option])
