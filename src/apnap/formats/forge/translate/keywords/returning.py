"""Keywords that feed on spells cast, or that bring a card back or hide one away."""

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.drawing import LookAt, Mill
from apnap.engine.mechanics.filters import IS_CREATURE, Among, Has, Not
from apnap.engine.mechanics.flow import Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.measures import POWER, TOUGHNESS, CardsIn
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.patterns import On, StepBegins
from apnap.engine.mechanics.rare.having_abilities import IsRuled
from apnap.engine.mechanics.relations import ExiledWith
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Instead
from apnap.engine.mechanics.selectors import (
    SOURCE,
    YOU,
    Every,
    FromEvent,
    Noted,
    Pick,
    Those,
    TopOfLibrary,
)
from apnap.engine.mechanics.variety import ManaSpent
from apnap.engine.mechanics.zone_changes import Move, Sacrifice
from apnap.engine.state.abilities import Ability, CastOption, Enchant, Target, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import Amount
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.delaying import later
from apnap.formats.forge.translate.keywords.common import Meaning
from apnap.formats.forge.translate.keywords.parts import (
    ATTACKS,
    ENTERS,
    GRAVEYARD,
    PLUS_ONE,
    numbered,
    plain,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.preventing import PREVENTION, prevention_of
from apnap.formats.forge.translate.registry import keyword, object_property, static
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.statics.common import placed


@plain("Increment")
def _increment(scope: Scope) -> Meaning:
    """CR 702.191."""
    spent = Measured(ManaSpent(), FromEvent())
    is_outdone = any_of(Has(POWER, "<", spent), Has(TOUGHNESS, "<", spent))
    holds = Exists(Those(SOURCE, all_of(IS_CREATURE, is_outdone)))
    cast = On(("cast",), player=Among(YOU))
    return [Triggered(cast, effect=PutCounters(PLUS_ONE), condition=holds)]


@numbered("Dredge")
def _dredge(scope: Scope, count: Amount) -> Meaning:
    """CR 702.52."""
    instead = Instead(Sequence((Mill(count), Move(SOURCE, "hand", GRAVEYARD))))
    has_enough = Compare(Measured(CardsIn("library"), YOU), ">=", count)
    draw = On(("draw",), player=Among(YOU))
    return [Replacement(draw, instead, optional=True, zones=GRAVEYARD, condition=has_enough)]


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


@keyword(r"Beam me up:([^:]+)")
def _beam_me_up(scope: Scope, cost: str) -> Meaning:
    """It is newer than the pinned rules, and follows its reminder text."""
    price = costs.cost(scope, f"{cost} Return<1/Creature.CanBeBeamedUp>")
    option = CastOption("beam me up", price, exile_after=True, zones=GRAVEYARD)
    return [Shorthand("beam me up", (option,))]


@keyword(PREVENTION)
def _prevents_damage(scope: Scope, combat: str | None, way: str) -> Meaning | None:
    return prevention_of(ITSELF, combat is not None, way)


@keyword(r"Enchant:(\w+)\.inZoneGraveyard(?::[^:$|]*)?")
def _enchant_card(scope: Scope, valid: str) -> Meaning:
    return [Enchant(Target(scope.filter(valid), GRAVEYARD))]


@plain("Decayed")
def _decayed(scope: Scope) -> Meaning:
    """CR 702.147."""
    crumbling = later(StepBegins(("end_combat",)), Sacrifice())
    return [Rule("cant_block", ITSELF), Triggered(ATTACKS, effect=crumbling)]


object_property.constants({"CanBeBeamedUp": Not(IsRuled("cant_be_beamed_up"))})


@static("CantBeBeamedUp")
def _cant_be_beamed_up(line: Line) -> list[Ability]:
    return placed(line, [Rule("cant_be_beamed_up", line.filter("ValidCard"))])
