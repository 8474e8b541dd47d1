"""Keywords about casting a card, or using it from the hand or the graveyard."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, Measured, NotedNumber, X
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.cost_parts import PAID, PayWith
from apnap.engine.mechanics.cost_rules import CostChange
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.drawing import Draw, RevealedUntil, Search
from apnap.engine.mechanics.establishing import IT, Apply, Enact, Establish, WhenYouDo
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    Among,
    Has,
    HasStatus,
    InZone,
    IsType,
    Named,
    Not,
)
from apnap.engine.mechanics.flow import If, May, MayPay, Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.life_totals import GainLife, LoseLife
from apnap.engine.mechanics.looking_back import ArrivedThisTurn
from apnap.engine.mechanics.measures import MANA_VALUE, POWER, ThisTurn, TimesPaid
from apnap.engine.mechanics.noting import NoteNumber, Noting
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.plays import TargetCount
from apnap.engine.mechanics.rare.casting_later import MayCastBy
from apnap.engine.mechanics.rare.cost_terms import OnlyWithValue
from apnap.engine.mechanics.rare.linking import Earmark, IsEarmarked
from apnap.engine.mechanics.rare.mana_due import PayOwnManaCost
from apnap.engine.mechanics.relations import WasCast
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import GoInstead, Instead, Modify
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    SOURCE,
    YOU,
    AsTheyAre,
    EverySeat,
    FromEvent,
    Noted,
    OwnerOf,
    Targeted,
    Those,
)
from apnap.engine.mechanics.stack_effects import CastNow, CopySpell
from apnap.engine.mechanics.tokens import Exceptions
from apnap.engine.mechanics.zone_changes import Move, Sacrifice
from apnap.engine.state.abilities import (
    FOREVER,
    Ability,
    Activated,
    CastOption,
    Cost,
    Duration,
    ExtraCost,
    Target,
    Triggered,
)
from apnap.engine.state.statics import Continuous, Replacement
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Condition, Effect, Filter, Number
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.delaying import END_STEP, FATES, bound_for_exile, later
from apnap.formats.forge.translate.keywords.common import Meaning, keyword_cost
from apnap.formats.forge.translate.keywords.parts import (
    BATTLEFIELD,
    DIES,
    ENTERS,
    GRAVEYARD,
    HASTE,
    IS_CAST,
    PLUS_ONE,
    YOUR_UPKEEP,
    is_some,
    named,
    noted,
    numbered,
    plain,
    priced,
    times_paid,
)
from apnap.formats.forge.translate.registry import condition, keyword, object_property
from apnap.formats.forge.translate.scope import Scope

_HAND = ("hand",)
_STACK = ("stack",)
_IT = Noted(IT)
_WHILE_IT_STAYS = Duration(as_long_as=Exists(AsTheyAre(_IT)))
_PAID_PROPERTIES = {
    "escaped": "escape",
    "evoked": "evoke",
    "dashed": "dash",
    "surged": "surge",
    "spectacle": "spectacle",
    "bargained": "bargain",
    "warped": "warp",
    "madness": "madness",
}


@object_property(f"({'|'.join(_PAID_PROPERTIES)})")
def _was_paid_for(scope: Scope, name: str) -> Filter:
    was_paid = Has(TimesPaid(_PAID_PROPERTIES[name]), ">", ZERO)
    return any_of(was_paid, IsEarmarked(name)) if name == "warped" else was_paid  # CR 702.185b


@condition(r"(Bargain|Surge)(?:ed)?")
def _was_paid(scope: Scope, name: str) -> Condition:
    return is_some(times_paid(name.lower()))


def _on_entering_by(name: str, effect: Effect) -> Ability:
    """What the permanent's having been cast that way sets up, with no use of the stack."""
    return Triggered(ENTERS, immediate=True, effect=effect, condition=is_some(times_paid(name)))


def _hasty_by(name: str) -> Ability:
    return Continuous(SOURCE, (HASTE,), condition=is_some(times_paid(name)))


@priced("Evoke")
def _evoke(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.74."""
    return [
        CastOption("evoke", cost, zones=_HAND),
        Triggered(ENTERS, effect=Sacrifice(), condition=is_some(times_paid("evoke"))),
    ]


@priced("Dash")
def _dash(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.109."""
    back = _on_entering_by("dash", later(END_STEP, FATES["Hand"], SOURCE))
    return [CastOption("dash", cost, zones=_HAND), _hasty_by("dash"), back]


@priced("Blitz")
def _blitz(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.152."""
    return [
        CastOption("blitz", cost, zones=_HAND),
        _hasty_by("blitz"),
        Triggered(DIES, effect=Draw(), condition=is_some(times_paid("blitz"))),
        _on_entering_by("blitz", later(END_STEP, FATES["Sacrifice"], SOURCE)),
    ]


@keyword(r"Blitz:CardManaCost:Spell\.Creature(?:\+cmcGE([0-9]))?")
def _granted_blitz(scope: Scope, least: str | None) -> Meaning | None:
    """The last field says which spells have it."""
    if not scope.is_granted:
        return None
    cost = Cost(parts=(PayOwnManaCost(), *([OnlyWithValue(int(least))] if least else [])))
    whole = named(scope, "Blitz", _blitz(scope, cost) or ())[0]
    assert isinstance(whole, Shorthand)
    return [replace(whole, means=whole.means[:1])]  # casting it that way gives it the rest


@priced("Warp")
def _warp(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.185."""
    waiting = all_of(Among(_IT), InZone(("exile",)), Not(ArrivedThisTurn()))
    permission = Enact((Rule("may_play", waiting, Among(OwnerOf(_IT))),), _WHILE_IT_STAYS)
    away = later(END_STEP, Sequence((FATES["Exile"], Earmark(_IT, "warped"), permission)), SOURCE)
    return [CastOption("warp", cost, only_there=True, zones=_HAND), _on_entering_by("warp", away)]


@priced("Spectacle")
def _spectacle(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.137."""
    has_bled = is_some(Measured(ThisTurn("life_lost"), OPPONENTS))
    return [CastOption("spectacle", cost, zones=_HAND, condition=has_bled)]


@priced("Surge")
def _surge(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.117."""
    has_cast = is_some(Measured(ThisTurn("spells_cast"), YOU))
    return [CastOption("surge", cost, zones=_HAND, condition=has_cast)]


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
    return _with_a_discard(scope, "retrace", IsType(("land",)), exile_after=False)


@plain("Jump-start")
def _jump_start(scope: Scope) -> Meaning | None:
    """CR 702.133."""
    return _with_a_discard(scope, "jump-start", ANYTHING, exile_after=True)


@plain("Bargain")
def _bargain(scope: Scope) -> Meaning:
    """CR 702.166."""
    offering = any_of(IsType(("artifact", "enchantment")), HasStatus(("token",)))
    return [ExtraCost(Cost(parts=(PayWith("sacrifice", offering),)), "bargain")]


def _as_it_resolves(applies: Condition, instead: Modify | Instead) -> list[Ability]:
    """What becomes of a spell in place of the graveyard, unless it did not resolve."""
    mark = NoteNumber(ONE, "resolved", on_source=True)
    resolves = On(("resolve",), other=ITSELF)
    return [
        Triggered(resolves, immediate=True, effect=mark, zones=_STACK, condition=applies),
        Replacement(
            Moves(ANYTHING, _STACK, GRAVEYARD), instead, True, condition=is_some(noted("resolved"))
        ),
    ]


@priced("Buyback")
def _buyback(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.27."""
    back = _as_it_resolves(is_some(times_paid("buyback")), Modify(GoInstead("hand")))
    return [ExtraCost(cost, "buyback"), *back]


@plain("Rebound")
def _rebound(scope: Scope) -> Meaning:
    """CR 702.88."""
    again = later(YOUR_UPKEEP, CastNow(SOURCE, InZone(("exile",)), free=True))
    from_hand = Exists(Those(SOURCE, WasCast(_HAND)))
    return _as_it_resolves(from_hand, Instead(Sequence((Move(SOURCE, "exile"), again))))


@plain("Storm")
def _storm(scope: Scope) -> Meaning:
    """CR 702.40."""
    earlier = Arithmetic(Measured(ThisTurn("spells_cast"), EverySeat()), "-", ONE)
    return [
        Triggered(IS_CAST, immediate=True, effect=NoteNumber(earlier, "storm", True), zones=_STACK),
        Triggered(IS_CAST, effect=CopySpell(SOURCE, noted("storm"), YOU, True), zones=_STACK),
    ]


@priced("Replicate")
def _replicate(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.56."""
    copies = WhenYouDo(CopySpell(SOURCE, NotedNumber("times"), YOU, True))
    return [ExtraCost(cost, "replicate", repeatable=True, then=copies)]


@plain("Cascade")
def _cascade(scope: Scope) -> Meaning:
    """CR 702.85."""
    cheaper = all_of(Not(IsType(("land",))), Has(MANA_VALUE, "<", Measured(MANA_VALUE, SOURCE)))
    steps = (
        Noting(Move(RevealedUntil(cheaper), "exile"), IT),
        CastNow(_IT, cheaper, free=True, spell=cheaper),
        Move(_IT, "library", ("exile",), bottom=True, order="random"),
    )
    return [Triggered(IS_CAST, effect=Sequence(steps), zones=_STACK)]


@priced("Strive")
def _strive(scope: Scope, cost: Cost) -> Meaning | None:
    beyond_first = Arithmetic(TargetCount(), "-", ONE)
    return None if cost.parts else [CostChange(beyond_first, more=True, mana=cost.mana, own=True)]


@plain("Extort")
def _extort(scope: Scope) -> Meaning:
    """CR 702.101."""
    drain = Sequence((LoseLife(ONE, OPPONENTS, "extorted"), GainLife(NotedNumber("extorted"))))
    return [Triggered(On(("cast",), player=Among(YOU)), effect=MayPay(Cost("{W/B}"), then=drain))]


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


def _giving_itself(cost: Cost, action: str, zone: str) -> Cost:
    return Cost(cost.mana, parts=(*cost.parts, PayWith(action, zone=zone)))


@priced("Scavenge")
def _scavenge(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.97."""
    return [
        Activated(
            _giving_itself(cost, "exile", "graveyard"),
            sorcery_speed=True,
            effect=PutCounters(PLUS_ONE, Measured(POWER, SOURCE), Targeted()),
            targets=(Target(IS_CREATURE),),
            zones=GRAVEYARD,
        )
    ]


@priced("Transmute")
def _transmute(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.53."""
    peer = Has(MANA_VALUE, "=", Measured(MANA_VALUE, SOURCE))
    search = Search(Move(Noted("found"), "hand"), peer, reveal=True)
    return [Activated(_giving_itself(cost, "discard", "hand"), True, effect=search, zones=_HAND)]


@keyword(r"Reinforce:([0-9X]):([^:]+)")
def _reinforce(scope: Scope, count: str, cost: str) -> Meaning:
    """CR 702.77."""
    ability = Activated(
        _giving_itself(keyword_cost(scope, cost), "discard", "hand"),
        effect=PutCounters(PLUS_ONE, X() if count == "X" else Number(int(count)), Targeted()),
        targets=(Target(IS_CREATURE),),
        zones=_HAND,
        text="Reinforce",
    )
    return [Shorthand("reinforce", (ability,))]


@priced("Madness")
def _madness(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.35. The replacement sets up the trigger, so no other exile of the card counts."""
    offer = Sequence((MayCastBy("madness", _IT), Move(_IT, "graveyard", ("exile",))))
    exiled = Triggered(On(("discard",), Among(_IT)), effect=offer, text="Madness")
    instead = Sequence((GoInstead("exile"), Establish(exiled, uses=ONE, about=FromEvent("other"))))
    return [
        CastOption("madness", cost, zones=()),
        Replacement(Moves(destinations=GRAVEYARD, discarded=True), Modify(instead), own=True),
    ]


@keyword(r"Partner with:([^:]+)(?::[^:$]*)?")
def _partner_with(scope: Scope, name: str) -> Meaning:
    """CR 702.124j."""
    fetch = Search(Move(Noted("found"), "hand"), Named(name), player=Targeted(), reveal=True)
    anyone = Target(ANYTHING, ("players",))
    search = Triggered(ENTERS, effect=May(fetch, Targeted()), targets=(anyone,), text="Partner")
    return [Shorthand("partner", (search,))]


@numbered("Casualty")
def _casualty(scope: Scope, power: Number) -> Meaning:
    """CR 702.153."""
    victim = PayWith("sacrifice", all_of(IS_CREATURE, Has(POWER, ">=", power)))
    copy = WhenYouDo(CopySpell(SOURCE, new_targets=True))
    return [ExtraCost(Cost(parts=(victim,)), "casualty", then=copy)]


@keyword(r"Casualty:X:NonLegendary\$ True \| SetLoyalty\$ Casualty(?::[^:$]*)?")
def _casualty_for_loyalty(scope: Scope) -> Meaning:
    lesser = Exceptions(not_legendary=True, loyalty=Measured(POWER, Noted(PAID + "sacrifice")))
    copy = WhenYouDo(CopySpell(SOURCE, new_targets=True, exceptions=lesser))
    victim = PayWith("sacrifice", all_of(IS_CREATURE, Has(POWER, ">=", ZERO)))
    return [
        Shorthand(
            "casualty", (ExtraCost(Cost(parts=(victim,)), "casualty", then=copy, text="Casualty"),)
        )
    ]
