"""Keywords that trigger on an attack, and bring other creatures into it."""

from collections.abc import Sequence

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.changes import Boost
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.establishing import IT, Apply, Enact, WhenYouDo
from apnap.engine.mechanics.filters import IS_CREATURE, Among, ControlledBy, HasStatus, IsType, Not
from apnap.engine.mechanics.flow import If, May
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS
from apnap.engine.mechanics.measures import POWER
from apnap.engine.mechanics.naming import Afterwards, Announce, Naming
from apnap.engine.mechanics.patterns import On, StepBegins
from apnap.engine.mechanics.rare.combat_effects import BecomeAttacking
from apnap.engine.mechanics.rare.combat_rules import IsReady
from apnap.engine.mechanics.rare.loops import ShareOut
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    SOURCE,
    DefendingPlayer,
    Every,
    FromEvent,
    Noted,
    Pick,
    Targeted,
    Those,
)
from apnap.engine.mechanics.tapping import Tap, Untap
from apnap.engine.mechanics.tokens import CreateCopies
from apnap.engine.mechanics.zone_changes import PLAINLY, Arrival, Sacrifice
from apnap.engine.state.abilities import (
    FOREVER,
    Ability,
    Activated,
    Cost,
    Duration,
    Target,
    Triggered,
)
from apnap.engine.state.words import Effect, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.delaying import END_STEP, FATES, later
from apnap.formats.forge.translate.effects.combat import must_block
from apnap.formats.forge.translate.keywords.parts import (
    ATTACKS,
    HASTE,
    Meaning,
    grows,
    plain,
    priced,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.references.combat_history import OPPONENTS_ATTACKED_THIS_COMBAT
from apnap.formats.forge.translate.registry import keyword, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import NOTED_IT
from apnap.formats.forge.translate.triggering import Watch

_THIS_COMBAT = Duration("end_of_combat")
_END_OF_COMBAT = StepBegins(("end_combat",))
_FOE = Noted("foe")
_COPIES = Noted("copies")


@plain("Provoke")
def _provoke(scope: Scope) -> Meaning:
    """CR 702.39."""
    dare = in_sequence(must_block(Targeted(), SOURCE, _THIS_COMBAT), Untap(Targeted()))
    victim = Target(all_of(IS_CREATURE, ControlledBy(DefendingPlayer())))
    return [Triggered(ATTACKS, effect=May(dare), targets=(victim,))]


@plain("Decayed")
def _decayed(scope: Scope) -> Meaning:
    """CR 702.147."""
    return [
        Rule("cant_block", ITSELF),
        Triggered(ATTACKS, effect=later(_END_OF_COMBAT, Sacrifice())),
    ]


@plain("Melee")
def _melee(scope: Scope) -> Meaning:
    """CR 702.121."""
    return [Triggered(ATTACKS, effect=grows(Count(OPPONENTS_ATTACKED_THIS_COMBAT)))]


@plain("Enlist")
def _enlist(scope: Scope) -> Meaning:
    """CR 702.154."""
    is_idle = Not(HasStatus(("tapped", "attacking")))
    recruit = Pick(
        Every(all_of(IS_CREATURE, YOURS, is_idle, IsReady())), up_to=True, purpose="enlist"
    )
    boost = WhenYouDo(Apply(SOURCE, (Boost(Measured(POWER, NOTED_IT)),)))
    deed = If(Exists(NOTED_IT), in_sequence(Tap(NOTED_IT), Announce("enlist", to=NOTED_IT), boost))
    return [Triggered(ATTACKS, immediate=True, effect=Naming(recruit, IT, deed))]


def _copies_against(players: Selector, arrival: Arrival, each: Effect, then: Effect) -> Effect:
    """A copy of the source for each of the players, created together."""
    copying = CreateCopies(SOURCE, Count(players), arrival=arrival)
    sending = ShareOut(_COPIES, players, IT, _FOE.name, each)
    return Afterwards(copying, _COPIES.name, in_sequence(sending, then))


@plain("Myriad")
def _myriad(scope: Scope) -> Meaning:
    """CR 702.116."""
    others = Those(OPPONENTS, Not(Among(DefendingPlayer())))
    chosen = Pick(others, count=Count(others), up_to=True, purpose="myriad")
    attack = BecomeAttacking(NOTED_IT, all_of(ControlledBy(_FOE), Not(IsType(("battle",)))))
    exile = later(_END_OF_COMBAT, FATES["Exile"], _COPIES)
    copies = _copies_against(Noted("foes"), Arrival(tapped=True), attack, exile)
    return [Triggered(ATTACKS, effect=Naming(chosen, "foes", copies))]


@priced("Encore")
def _encore(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.141."""
    duty = Enact((Rule("must_attack", Among(NOTED_IT), Among(_FOE), text="Must attack"),))
    rest = in_sequence(
        Apply(_COPIES, (HASTE,), FOREVER), later(END_STEP, FATES["Sacrifice"], _COPIES)
    )
    price = Cost(cost.mana, parts=(*cost.parts, PayWith("exile", zone="graveyard")))
    copies = _copies_against(OPPONENTS, PLAINLY, duty, rest)
    return [
        Activated(price, sorcery_speed=True, name="encore", effect=copies, zones=("graveyard",))
    ]


@trigger("Enlisted")
def _enlisted(line: Line) -> Watch:
    line.scope.objects_named["TriggeredEnlisted"] = FromEvent("other")
    return Watch(
        On(("action",), line.filter("ValidCard"), line.filter("ValidEnlisted"), label="enlist")
    )


@keyword(r"Encore:X:XAlternative\$ Number\$ConvertedManaCost")
def _encore_for_mana_value(scope: Scope) -> Sequence[Ability | str]:
    return keyword.translate(scope, "Encore:ConvertedManaCost")
