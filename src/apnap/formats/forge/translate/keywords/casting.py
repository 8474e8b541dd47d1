"""Keywords about casting a card, and about what becomes of the spell."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, Measured, NotedNumber
from apnap.engine.mechanics.conditions import Exists, Untrue
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.cost_rules import CostChange
from apnap.engine.mechanics.drawing import Draw, Reveal, RevealedUntil
from apnap.engine.mechanics.establishing import IT, Enact, Establish
from apnap.engine.mechanics.filters import Among, Has, HasStatus, InZone, IsType, Not
from apnap.engine.mechanics.flow import May, MayPay, Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.life_totals import GainLife, LoseLife
from apnap.engine.mechanics.looking_back import ArrivedThisTurn
from apnap.engine.mechanics.measures import MANA_VALUE, ThisTurn
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import NoteNumber, Noting
from apnap.engine.mechanics.patterns import Moves, On, StepBegins, While
from apnap.engine.mechanics.plays import HasSorceryTiming, TargetCount
from apnap.engine.mechanics.rare.casting_later import MayCastBy
from apnap.engine.mechanics.rare.cost_terms import OnlyWithValue
from apnap.engine.mechanics.rare.linking import Earmark
from apnap.engine.mechanics.rare.mana_due import PayOwnManaCost
from apnap.engine.mechanics.relations import Shares, WasCast
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import GoInstead, Instead, Modify
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    SOURCE,
    YOU,
    FromEvent,
    Noted,
    OwnerOf,
    Those,
    TopOfLibrary,
)
from apnap.engine.mechanics.stack_effects import CastNow
from apnap.engine.mechanics.zone_changes import Move, Sacrifice
from apnap.engine.state.abilities import Ability, CastOption, Cost, ExtraCost, Triggered
from apnap.engine.state.statics import Continuous, Replacement
from apnap.engine.state.words import ANYTHING, ONE, Condition, Effect, Number
from apnap.formats.forge.translate.compose import all_of, any_of, in_sequence
from apnap.formats.forge.translate.delaying import END_STEP, FATES, later
from apnap.formats.forge.translate.keywords.parts import (
    DIES,
    ENTERS,
    HASTE,
    IS_CAST,
    YOUR_UPKEEP,
    Meaning,
    named,
    noted,
    numbered,
    plain,
    priced,
)
from apnap.formats.forge.translate.registry import keyword
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import (
    GRAVEYARD,
    HAND,
    IS_NONLAND,
    NOTED_IT,
    STACK,
    WHILE_IT_STAYS,
    is_some,
    was_paid,
)

_IN_HASTE = "as though it had flash"


def _on_entering_by(name: str, effect: Effect) -> Ability:
    """What the permanent's having been cast that way sets up, with no use of the stack."""
    return Triggered(ENTERS, immediate=True, effect=effect, condition=was_paid(name))


def _hasty_by(name: str) -> Ability:
    return Continuous(SOURCE, (HASTE,), condition=was_paid(name))


@priced("Evoke")
def _evoke(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.74."""
    return [
        CastOption("evoke", cost, zones=HAND),
        Triggered(ENTERS, effect=Sacrifice(), condition=was_paid("evoke")),
    ]


@priced("Dash")
def _dash(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.109."""
    back = _on_entering_by("dash", later(END_STEP, FATES["Hand"], SOURCE))
    return [CastOption("dash", cost, zones=HAND), _hasty_by("dash"), back]


@priced("Blitz")
def _blitz(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.152."""
    return [
        CastOption("blitz", cost, zones=HAND),
        _hasty_by("blitz"),
        Triggered(DIES, effect=Draw(), condition=was_paid("blitz")),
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
    waiting = all_of(Among(NOTED_IT), InZone(("exile",)), Not(ArrivedThisTurn()))
    permission = Enact((Rule("may_play", waiting, Among(OwnerOf(NOTED_IT))),), WHILE_IT_STAYS)
    away = later(
        END_STEP, Sequence((FATES["Exile"], Earmark(NOTED_IT, "warped"), permission)), SOURCE
    )
    return [CastOption("warp", cost, only_there=True, zones=HAND), _on_entering_by("warp", away)]


@priced("Spectacle")
def _spectacle(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.137."""
    has_bled = is_some(Measured(ThisTurn("life_lost"), OPPONENTS))
    return [CastOption("spectacle", cost, zones=HAND, condition=has_bled)]


@priced("Surge")
def _surge(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.117."""
    has_cast = is_some(Measured(ThisTurn("spells_cast"), YOU))
    return [CastOption("surge", cost, zones=HAND, condition=has_cast)]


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
        Triggered(resolves, immediate=True, effect=mark, zones=STACK, condition=applies),
        Replacement(
            Moves(ANYTHING, STACK, GRAVEYARD), instead, True, condition=is_some(noted("resolved"))
        ),
    ]


@priced("Buyback")
def _buyback(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.27."""
    back = _as_it_resolves(was_paid("buyback"), Modify(GoInstead("hand")))
    return [ExtraCost(cost, "buyback"), *back]


@plain("Rebound")
def _rebound(scope: Scope) -> Meaning:
    """CR 702.88."""
    again = later(YOUR_UPKEEP, CastNow(SOURCE, InZone(("exile",)), free=True))
    from_hand = Exists(Those(SOURCE, WasCast(HAND)))
    return _as_it_resolves(from_hand, Instead(Sequence((Move(SOURCE, "exile"), again))))


@plain("Cascade")
def _cascade(scope: Scope) -> Meaning:
    """CR 702.85."""
    cheaper = all_of(IS_NONLAND, Has(MANA_VALUE, "<", Measured(MANA_VALUE, SOURCE)))
    steps = (
        Noting(Move(RevealedUntil(cheaper), "exile"), IT),
        CastNow(NOTED_IT, cheaper, free=True, spell=cheaper),
        Move(NOTED_IT, "library", ("exile",), bottom=True, order="random"),
    )
    return [Triggered(IS_CAST, effect=Sequence(steps), zones=STACK)]


@priced("Strive")
def _strive(scope: Scope, cost: Cost) -> Meaning | None:
    beyond_first = Arithmetic(TargetCount(), "-", ONE)
    return None if cost.parts else [CostChange(beyond_first, more=True, mana=cost.mana, own=True)]


@plain("Extort")
def _extort(scope: Scope) -> Meaning:
    """CR 702.101."""
    drain = Sequence((LoseLife(ONE, OPPONENTS, "extorted"), GainLife(NotedNumber("extorted"))))
    return [Triggered(On(("cast",), player=Among(YOU)), effect=MayPay(Cost("{W/B}"), then=drain))]


@priced("Madness")
def _madness(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.35. The replacement sets up the trigger, so no other exile of the card counts."""
    offer = Sequence((MayCastBy("madness", NOTED_IT), Move(NOTED_IT, "graveyard", ("exile",))))
    exiled = Triggered(On(("discard",), Among(NOTED_IT)), effect=offer, text="Madness")
    instead = Sequence((GoInstead("exile"), Establish(exiled, uses=ONE, about=FromEvent("other"))))
    return [
        CastOption("madness", cost, zones=()),
        Replacement(Moves(destinations=GRAVEYARD, discarded=True), Modify(instead), own=True),
    ]


@keyword(r"MayFlashSac")
def _flash_until_cleanup(scope: Scope) -> Meaning:
    is_untimely = Untrue(Exists(Those(YOU, HasSorceryTiming())))
    doom = later(StepBegins(("cleanup",)), FATES["SacrificeCtrl"], SOURCE)
    return [
        CastOption(_IN_HASTE, as_instant=True, zones=("hand",), condition=is_untimely),
        Triggered(While(ENTERS, was_paid(_IN_HASTE)), immediate=True, effect=doom),
    ]


@numbered("Ripple")
def _ripple(scope: Scope, count: Number) -> Meaning:
    """CR 702.60."""
    seen = Noted("revealed")
    steps = in_sequence(
        Reveal(seen),
        CastNow(seen, Shares("name"), None, free=True),
        Move(seen, "library", ("library",), bottom=True),
    )
    rippling = May(Naming(TopOfLibrary(YOU, count), seen.name, steps))
    return [Triggered(IS_CAST, effect=rippling, zones=("stack",))]
