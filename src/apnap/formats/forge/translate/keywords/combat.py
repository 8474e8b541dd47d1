"""Keywords about attacking, blocking and dealing damage."""

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.changes import Boost
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.cost_parts import PAID, PayWith
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import IS_PLAYER, Has, HasKeyword, InZone, Not
from apnap.engine.mechanics.flow import If, Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS, Landwalk
from apnap.engine.mechanics.life_totals import LoseLife
from apnap.engine.mechanics.measures import LIFE, POWER
from apnap.engine.mechanics.naming import Announce
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.patterns import DamageEvent, Either, On, While
from apnap.engine.mechanics.rare.combat_effects import becomes_blocked_by
from apnap.engine.mechanics.rare.keyword_actions import RENOWNED, IsRenowned
from apnap.engine.mechanics.relations import Engages, FoeOf
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import (
    EACH_PLAYER,
    SOURCE,
    DefendingPlayer,
    Every,
    FromEvent,
    Noted,
    Pick,
    Targeted,
    Those,
    TopOfLibrary,
)
from apnap.engine.mechanics.zone_changes import Arrival, CanBeSacrificed, Move, Sacrifice
from apnap.engine.rules.counters import PLUS_ONE
from apnap.engine.state.abilities import Activated, Cost, Target, Triggered
from apnap.engine.state.words import ONE, ZERO, Amount, Number
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.keywords.parts import (
    ATTACKS,
    BECOMES_BLOCKED,
    SHOWN_FIELD,
    Meaning,
    counted,
    growing_by_one,
    grows,
    keyword_cost,
    named,
    noted,
    numbered,
    plain,
    priced,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import keyword, object_property, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_ATTACKING, IS_BLOCKING, is_none, tops
from apnap.formats.forge.translate.triggering import Watch
from apnap.formats.forge.translate.triggers.combat import ALONE

_FELLOW_ATTACKER = all_of(IS_ATTACKING, Not(ITSELF))
_OWN_POWER = Measured(POWER, SOURCE)
_HITS_PLAYER = DamageEvent(ITSELF, IS_PLAYER, combat=True)


@plain("Exalted")
def _exalted(scope: Scope) -> Meaning:
    """CR 702.83."""
    return [Triggered(While(On(("attack",), YOURS), ALONE), effect=grows(ONE, FromEvent()))]


@counted("Bushido")
def _bushido(scope: Scope, amount: Amount) -> Meaning:
    """CR 702.45."""
    fights = Either(On(("block",), ITSELF), BECOMES_BLOCKED)
    return [Triggered(fights, "batch", effect=grows(amount))]


@plain("Flanking")
def _flanking(scope: Scope) -> Meaning:
    """CR 702.25."""
    blocked = becomes_blocked_by(ITSELF, Not(HasKeyword("flanking")))
    return [Triggered(blocked, effect=grows(Number(-1), FromEvent()))]


@numbered("Rampage")
def _rampage(scope: Scope, amount: Amount) -> Meaning:
    """CR 702.23."""
    blockers = Count(Every(all_of(IS_BLOCKING, Engages(ITSELF))))
    extra = Arithmetic(Arithmetic(blockers, "-", ONE), "max", ZERO)
    return [Triggered(BECOMES_BLOCKED, "other", effect=grows(Arithmetic(extra, "*", amount)))]


@numbered("Afflict")
def _afflict(scope: Scope, amount: Amount) -> Meaning:
    """CR 702.130."""
    return [Triggered(BECOMES_BLOCKED, "other", effect=LoseLife(amount, FromEvent("player")))]


@plain("Battle cry")
def _battle_cry(scope: Scope) -> Meaning:
    """CR 702.91."""
    return [Triggered(ATTACKS, effect=Apply(Every(_FELLOW_ATTACKER), (Boost(ONE),)))]


@plain("Mentor")
def _mentor(scope: Scope) -> Meaning:
    """CR 702.134."""
    pupil = Target(all_of(IS_ATTACKING, Has(POWER, "<", _OWN_POWER)))
    teaching = in_sequence(PutCounters(PLUS_ONE, on=Targeted()), Announce("mentor", to=Targeted()))
    return [Triggered(ATTACKS, effect=teaching, targets=(pupil,))]


@trigger("Mentored")
def _mentors(line: Line) -> Watch:
    """CR 702.134c."""
    line.scope.objects_named["TriggeredCard"] = FromEvent("other")
    return Watch(On(("action",), line.filter("ValidSource"), label="mentor"))


@plain("Training")
def _training(scope: Scope) -> Meaning:
    """CR 702.149."""
    stronger = Every(all_of(_FELLOW_ATTACKER, Has(POWER, ">", _OWN_POWER)))
    growth = growing_by_one(scope, "Trains", "train")
    return [Triggered(While(ATTACKS, Exists(stronger)), effect=growth)]


@plain("Dethrone")
def _dethrone(scope: Scope) -> Meaning:
    """CR 702.105."""
    leader = all_of(IS_PLAYER, tops(LIFE, EACH_PLAYER))
    return [Triggered(On(("attack",), ITSELF, leader), effect=PutCounters(PLUS_ONE))]


@counted("Annihilator")
def _annihilator(scope: Scope, amount: Amount) -> Meaning:
    """CR 702.86."""
    defender = DefendingPlayer()
    victims = Pick(
        Every(CanBeSacrificed()),
        count=amount,
        chooser=defender,
        their_own=True,
        purpose="sacrifice",
    )
    return [Triggered(ATTACKS, effect=Sacrifice(victims, defender))]


@numbered("Toxic")
def _toxic(scope: Scope, amount: Amount) -> Meaning:
    """CR 702.164."""
    return [Rule("toxic", ITSELF, amount=amount)]


@numbered("Poisonous")
def _poisonous(scope: Scope, amount: Amount) -> Meaning:
    """CR 702.70."""
    return [Triggered(_HITS_PLAYER, effect=PutCounters("poison", amount, FromEvent("other")))]


@plain("Ingest")
def _ingest(scope: Scope) -> Meaning:
    """CR 702.115."""
    return [Triggered(_HITS_PLAYER, effect=Move(TopOfLibrary(FromEvent("other")), "exile"))]


@numbered("Renown")
def _renown(scope: Scope, amount: Amount) -> Meaning:
    """CR 702.112."""
    fame = If(Exists(Those(SOURCE, InZone(("battlefield",)))), Announce(RENOWNED))
    rise = Sequence((PutCounters(PLUS_ONE, amount), NoteNumber(ONE, RENOWNED, True), fame))
    return [Triggered(_HITS_PLAYER, effect=rise, condition=is_none(noted(RENOWNED)))]


object_property.constants({"IsRenowned": IsRenowned()})


@trigger("BecomeRenowned")
def _becomes_renowned(line: Line) -> Watch:
    return Watch(On(("action",), line.filter("ValidCard"), label=RENOWNED))


@priced("Ninjutsu")
def _ninjutsu(scope: Scope, cost: Cost, zones: tuple[str, ...] = ("hand",)) -> Meaning:
    """CR 702.49."""
    swap = PayWith("return", scope.filter("Creature.unblocked"))
    arrival = Arrival(tapped=True, attacking=True, attacked=FoeOf(Noted(PAID + "return")))
    return [
        Activated(
            Cost(cost.mana, parts=(*cost.parts, swap)),
            name="ninjutsu",
            effect=Move(SOURCE, "battlefield", zones, arrival=arrival),
            zones=zones,
        )
    ]


@keyword(r"Ninjutsu:([^:]+):Commander")
def _commander_ninjutsu(scope: Scope, text: str) -> Meaning:
    """CR 702.49d."""
    means = _ninjutsu(scope, keyword_cost(scope, text), ("hand", "command"))
    return named(scope, "Ninjutsu", means or ())


@keyword(rf"Landwalk:([^:]+){SHOWN_FIELD}")
def _landwalk(scope: Scope, valid: str) -> Meaning:
    return [Landwalk(scope.filter(valid))]
