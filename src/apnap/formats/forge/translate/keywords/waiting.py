"""Keywords that use a card later, from exile, or as it is drawn."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import EventAmount
from apnap.engine.mechanics.conditions import Compare, Exists, YourTurn
from apnap.engine.mechanics.counter_effects import RemoveCounters
from apnap.engine.mechanics.drawing import LookAt, Reveal
from apnap.engine.mechanics.easing_costs import Discount
from apnap.engine.mechanics.establishing import Apply, WhenYouDo
from apnap.engine.mechanics.filters import IS_CREATURE, InZone, Not
from apnap.engine.mechanics.flow import May, Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.looking_back import ArrivedThisTurn
from apnap.engine.mechanics.naming import Afterwards, Announce, Naming
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.plays import HasSorceryTiming
from apnap.engine.mechanics.rare.casting_later import BeginParadigm, CouldBeginToCast, MayCastBy
from apnap.engine.mechanics.rare.following import ControlsSpellOrPermanent
from apnap.engine.mechanics.rare.linking import Earmark, IsEarmarked
from apnap.engine.mechanics.rare.mana_due import PlotCostOf
from apnap.engine.mechanics.rare.stack_effects import ExileAfterward
from apnap.engine.mechanics.relations import ExiledWith
from apnap.engine.mechanics.selectors import (
    SOURCE,
    YOU,
    AsTheyAre,
    Every,
    Noted,
    Pick,
    Those,
    TopOfLibrary,
)
from apnap.engine.mechanics.stack_effects import CastNow
from apnap.engine.mechanics.zone_changes import Arrival, Move, WithCounters
from apnap.engine.rules.permits import PLAYED
from apnap.engine.state.abilities import (
    NO_COST,
    Ability,
    Activated,
    CastOption,
    Cost,
    Duration,
    Triggered,
)
from apnap.engine.state.words import ONE, Amount, Effect, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.effects.attributes import ATTRIBUTES
from apnap.formats.forge.translate.exiled_cards import become_foretold, owners_may_cast
from apnap.formats.forge.translate.keywords.parts import (
    ENTERS,
    HASTE,
    YOUR_UPKEEP,
    Meaning,
    counters,
    keyword_cost,
    named,
    numbered,
    plain,
    priced,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import (
    Missing,
    keyword,
    object_property,
    static,
    trigger,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import EXILE, HAND, IS_NONLAND, is_none, is_some
from apnap.formats.forge.translate.triggering import Watch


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
    plotting = in_sequence(Move(SOURCE, "exile", HAND), _become_plotted(SOURCE))
    return [Activated(cost, True, name="plot", special=True, effect=plotting, zones=HAND)]


@priced("Foretell")
def _foretell(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.143."""
    is_ripe = Exists(Those(SOURCE, all_of(IsEarmarked("foretold"), Not(ArrivedThisTurn()))))
    return [
        _foretelling(Earmark(SOURCE, "foretold")),
        CastOption("foretell", cost, zones=EXILE, condition=is_ripe),
    ]


def _foretelling(marking: Effect) -> Activated:
    away = Move(SOURCE, "exile", HAND, face_down=True)
    return Activated(
        Cost("{2}"),
        name="foretell",
        special=True,
        effect=in_sequence(away, marking, Announce("foretell")),
        zones=HAND,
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
    playing = CastNow(SOURCE, InZone(EXILE), free=True, lands=True, then=haste)
    tick = RemoveCounters("time", ONE)
    return [
        Triggered(YOUR_UPKEEP, effect=tick, zones=EXILE, condition=is_some(counters("time"))),
        Triggered(is_due, effect=playing, zones=EXILE),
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
        effect=Move(SOURCE, "exile", HAND, arrival=arrival),
        zones=HAND,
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
        Triggered(is_first, immediate=True, effect=revealing, zones=HAND),
    ]


@plain("Paradigm")
def _paradigm(scope: Scope) -> Meaning:
    """CR 702.192."""
    recurring = in_sequence(BeginParadigm(), ExileAfterward())
    resolves = On(("resolve",), other=ITSELF)
    return [Triggered(resolves, immediate=True, effect=recurring, zones=("stack",))]


@numbered("Hideaway")
def _hideaway(scope: Scope, count: Amount) -> Meaning:
    """CR 702.75."""
    seen = Noted("seen")
    steps = (
        LookAt(seen),
        Move(Pick(seen, openly=False, purpose="exile"), "exile", face_down=True),
        Move(seen, "library", ("library",), bottom=True, order="random"),
    )
    hiding = Naming(TopOfLibrary(YOU, count), seen.name, Sequence(steps))
    showing = LookAt(Every(ExiledWith(), ("exile",)))
    return [
        Triggered(ENTERS, effect=hiding),
        Triggered(On(("change_control",), ITSELF), immediate=True, effect=showing),
    ]


def _plot_the_top(is_own: bool) -> Ability:
    """The special action is the permanent's, since none is looked for in a library."""
    top = Those(TopOfLibrary(), IS_NONLAND)
    plotting = Afterwards(Move(top, "exile"), "plotted", _become_plotted(Noted("plotted")))
    return Activated(
        Cost(parts=(PlotCostOf(top, is_own),)),
        sorcery_speed=True,
        special=True,
        effect=plotting,
        text=f"Plot the top card of your library for its {'plot' if is_own else 'mana'} cost",
    )


@static("PlotZone")
def _plots_from_the_top(line: Line) -> list[Ability]:
    """CR 702.170f."""
    line.expect(ValidCard="Card.TopLibrary+YouCtrl+nonLand")
    line.unit.limits.append(f"Plotting from the library is offered on {line.unit.name}.")
    return [_plot_the_top(is_own=True)]


@static.shape("Continuous")
def _top_has_plot(line: Line) -> list[Ability] | None:
    wanted = {
        "AddKeyword": "Plot:CardManaCost",
        "Affected": "Card.TopLibrary+YouCtrl",
        "AffectedZone": "Library",
    }
    if any(line.peek(key) != value for key, value in wanted.items()):
        return None
    if "Mode$ PlotZone" not in str(line.unit.face.lines):
        return None
    for key in wanted:
        line.take(key)
    return [_plot_the_top(is_own=False)]
