"""Keywords that use a card later, from exile or the graveyard, or as it is drawn."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import EventAmount
from apnap.engine.mechanics.conditions import Compare, Exists, YourTurn
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.counter_effects import RemoveCounters
from apnap.engine.mechanics.drawing import LookAt, Reveal
from apnap.engine.mechanics.easing_costs import Discount
from apnap.engine.mechanics.establishing import IT, Apply, Enact, WhenYouDo
from apnap.engine.mechanics.filters import IS_CREATURE, Among, InZone, Not
from apnap.engine.mechanics.flow import ForEach, May
from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.looking_back import ArrivedThisTurn
from apnap.engine.mechanics.naming import Afterwards, Announce, Naming
from apnap.engine.mechanics.noting import Noting
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.plays import HasSorceryTiming
from apnap.engine.mechanics.rare.casting_later import BeginParadigm, CouldBeginToCast, MayCastBy
from apnap.engine.mechanics.rare.following import ControlsSpellOrPermanent
from apnap.engine.mechanics.rare.linking import Earmark, IsEarmarked
from apnap.engine.mechanics.rare.stack_effects import ExileAfterward
from apnap.engine.mechanics.relations import ExiledWith, Shares
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    SOURCE,
    YOU,
    AsTheyAre,
    Noted,
    Pick,
    Those,
    TopOfLibrary,
)
from apnap.engine.mechanics.stack_effects import CastNow
from apnap.engine.mechanics.tokens import CreateCopies, Exceptions
from apnap.engine.mechanics.zone_changes import Arrival, Move, WithCounters
from apnap.engine.rules.permits import PLAYED
from apnap.engine.state.abilities import (
    FOREVER,
    NO_COST,
    Ability,
    Activated,
    CastOption,
    Cost,
    Duration,
    Triggered,
)
from apnap.engine.state.words import ANYTHING, ONE, Effect, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.delaying import END_STEP, FATES, later
from apnap.formats.forge.translate.effects.attributes import ATTRIBUTES
from apnap.formats.forge.translate.exiled_cards import become_foretold, owners_may_cast
from apnap.formats.forge.translate.keywords.common import Meaning, keyword_cost
from apnap.formats.forge.translate.keywords.parts import (
    ENTERS,
    GRAVEYARD,
    HASTE,
    IS_CAST,
    YOUR_UPKEEP,
    counters,
    is_none,
    is_some,
    named,
    numbered,
    plain,
    priced,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import (
    Missing,
    effect,
    keyword,
    object_property,
    trigger,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggering import Watch

_HAND = ("hand",)
_EXILE = ("exile",)
_IT = Noted(IT)


def _become_plotted(cards: Selector, is_lost: bool = False) -> Effect:
    """CR 702.170c-d."""
    if is_lost:
        raise Missing("card that stops being plotted")
    way = CastOption("plot", NO_COST)
    permission = owners_may_cast(cards, way, Not(ArrivedThisTurn()), HasSorceryTiming())
    return in_sequence(permission, Announce("plot", by=AsTheyAre(cards)))


ATTRIBUTES["Plotted"] = _become_plotted


@priced("Plot")
def _plot(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.170."""
    plotting = in_sequence(Move(SOURCE, "exile", _HAND), _become_plotted(SOURCE))
    return [Activated(cost, True, name="plot", special=True, effect=plotting, zones=_HAND)]


@effect("Airbend")
def _airbend(line: Line) -> Effect:
    """CR 701.65."""
    bent = Noted("airbent")
    permission = owners_may_cast(bent, CastOption("airbend", Cost("{2}")), ANYTHING, ANYTHING)
    exiling = Move(line.objects(), "exile", ("battlefield", "stack"))
    return Afterwards(exiling, bent.name, in_sequence(permission, Announce("airbend")))


@priced("Foretell")
def _foretell(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.143."""
    is_ripe = Exists(Those(SOURCE, all_of(IsEarmarked("foretold"), Not(ArrivedThisTurn()))))
    return [
        _foretelling(Earmark(SOURCE, "foretold")),
        CastOption("foretell", cost, zones=_EXILE, condition=is_ripe),
    ]


def _foretelling(marking: Effect) -> Activated:
    away = Move(SOURCE, "exile", _HAND, face_down=True)
    return Activated(
        Cost("{2}"),
        name="foretell",
        special=True,
        effect=in_sequence(away, marking, Announce("foretell")),
        zones=_HAND,
        condition=YourTurn(),
    )


@plain("Foretell")
def _foretell_for_less(scope: Scope) -> Meaning | None:
    if "foretell cost is equal to its mana cost reduced by {2}" not in str(scope.unit.face.lines):
        return None
    return [_foretelling(become_foretold(SOURCE, True))]


@trigger("Foretell")
def _foretells(line: Line) -> Watch:
    return Watch(On(("action",), player=line.player_filter("ValidPlayer"), label="foretell"))


@keyword(r"Miracle:ManaCost:([0-9])")
def _miracle_for_less(scope: Scope, less: str) -> Meaning:
    way, revealing = _miracle(scope, NO_COST) or ()
    assert isinstance(way, CastOption)
    cheaper = replace(way, cost=None, extra=Cost(parts=(Discount(Number(int(less))),)))
    return [Shorthand("miracle", (cheaper, revealing))]


def _while_suspended() -> list[Ability]:
    spell = Noted(PLAYED)
    while_yours = Duration(as_long_as=ControlsSpellOrPermanent(spell))
    haste = Apply(Those(spell, IS_CREATURE), (HASTE,), while_yours, ("stack",))
    is_due = While(On(("remove_counters",), ITSELF, label="time"), is_none(counters("time")))
    playing = CastNow(SOURCE, InZone(_EXILE), free=True, lands=True, then=haste)
    tick = RemoveCounters("time", ONE)
    return [
        Triggered(YOUR_UPKEEP, effect=tick, zones=_EXILE, condition=is_some(counters("time"))),
        Triggered(is_due, effect=playing, zones=_EXILE),
    ]


@plain("Suspend")
def _suspended(scope: Scope) -> Meaning | None:
    return _while_suspended() if scope.is_granted else None


@keyword(r"Suspend:([0-9]{1,2}|X):([^:]+)")
def _suspend(scope: Scope, count: str, text: str) -> Meaning:
    """CR 702.62."""
    cost = keyword_cost(scope, text)
    arrival = Arrival(counters=(WithCounters("time", scope.amount(count)),))
    action = Activated(
        cost,
        name="suspend",
        special=True,
        effect=Move(SOURCE, "exile", _HAND, arrival=arrival),
        zones=_HAND,
        condition=CouldBeginToCast(),
    )
    return named(scope, "Suspend", [action, *_while_suspended()])


@object_property(r"suspended")
def _is_suspended(scope: Scope) -> Filter:
    """CR 702.62b."""
    return scope.filter("Card.inZoneExile+withSuspend+counters_GE1_TIME")


@priced("Miracle")
def _miracle(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.94."""
    is_first = While(On(("draw",), ITSELF), Compare(EventAmount(), "=", ONE))
    revealing = May(in_sequence(Reveal(SOURCE), WhenYouDo(MayCastBy("miracle"))))
    return [
        CastOption("miracle", cost, zones=()),
        Triggered(is_first, immediate=True, effect=revealing, zones=_HAND),
    ]


@plain("Paradigm")
def _paradigm(scope: Scope) -> Meaning:
    """CR 702.192."""
    recurring = in_sequence(BeginParadigm(), ExileAfterward())
    resolves = On(("resolve",), other=ITSELF)
    return [Triggered(resolves, immediate=True, effect=recurring, zones=("stack",))]


@numbered("Hideaway")
def _hideaway(scope: Scope, count: Number) -> Meaning:
    """CR 702.75."""
    seen = Noted("looked at")
    steps = in_sequence(
        LookAt(seen),
        Move(Pick(seen, openly=False, purpose="exile"), "exile", face_down=True),
        Move(seen, "library", ("library",), bottom=True, order="random"),
    )
    return [
        Triggered(ENTERS, effect=Naming(TopOfLibrary(YOU, count), seen.name, steps)),
        Rule("may_look_at", all_of(InZone(_EXILE), ExiledWith()), Among(YOU)),
    ]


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


@priced("Encore")
def _encore(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.141."""
    foe, token, tokens = Noted("foe"), Noted("token"), Noted("tokens")
    duty = Enact((Rule("must_attack", Among(_IT), Among(foe)),), about=token)
    each = Afterwards(Noting(CreateCopies(SOURCE), tokens.name), token.name, duty)
    performance = in_sequence(
        ForEach(OPPONENTS, foe.name, each),
        Apply(tokens, (HASTE,), FOREVER),
        later(END_STEP, FATES["Sacrifice"], tokens),
    )
    return _from_the_grave("encore", cost, performance)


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
