"""Keywords by which a permanent grows, gains abilities, or feeds on others."""

from apnap.engine.mechanics.amounts import Arithmetic, Count, EventAmount, Measured
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.establishing import IT
from apnap.engine.mechanics.filters import IS_CREATURE, Among, Has, Not, Provided
from apnap.engine.mechanics.flow import If, Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS, Prowess, Shorthand
from apnap.engine.mechanics.measures import POWER, TOUGHNESS
from apnap.engine.mechanics.naming import Announce
from apnap.engine.mechanics.noting import Note, NoteNumber, Noting
from apnap.engine.mechanics.patterns import Moves, On, While
from apnap.engine.mechanics.rewrites import EnterWithCounters, Modify
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every, FromEvent, Pick, Targeted, Those
from apnap.engine.mechanics.tokens import CreateCopies, Exceptions
from apnap.engine.mechanics.variety import ManaSpent
from apnap.engine.mechanics.zone_changes import CanBeSacrificed, Sacrifice
from apnap.engine.rules.counters import PLUS_ONE
from apnap.engine.state.abilities import Activated, Cost, ExtraCost, Target, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ONE, Amount, Effect, Number, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.chain import chain_named
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.keywords.parts import (
    DEVOURED,
    ENTERS,
    Meaning,
    keyword_cost,
    noted,
    numbered,
    plain,
    priced,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import count, keyword, object_property, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import BATTLEFIELD, NOTED_IT, is_some, times_paid, was_paid
from apnap.formats.forge.translate.triggering import Watch

_PREY = Every(all_of(IS_CREATURE, YOURS, CanBeSacrificed()))
LEVELS_GAINED = "levels gained"

keyword.constants({"Prowess": [Prowess()]})
object_property.constants({"HasDevoured": Provided(Exists(DEVOURED))})


@keyword(r"Class:([23]):([^:]+):([^:]+)")
def _class_level(scope: Scope, level: str, cost: str, grants: str) -> Meaning:
    """CR 716.2a."""
    gained = Number(int(level) - 1)
    rise = Activated(
        keyword_cost(scope, cost),
        sorcery_speed=True,
        effect=Sequence(
            (NoteNumber(gained, LEVELS_GAINED, True), Announce("level", Number(int(level))))
        ),
        condition=Compare(noted(LEVELS_GAINED), "=", Number(int(level) - 2)),
        name="class level",
        text=f"Level {level}",
    )
    is_reached = Compare(noted(LEVELS_GAINED), ">=", gained)
    line = Line(scope, f"Mode$ Class | {grants}")
    abilities = [rise, *changing.abilities_while(line, is_reached)]
    line.finish()
    return abilities


@trigger("ClassLevelGained")
def _level_gained(line: Line) -> Watch:
    gained = On(("action",), line.filter("ValidCard"), label="level")
    return Watch(While(gained, Compare(EventAmount(), "=", line.amount("ClassLevel"))))


@keyword(r"Backup:([1-9]):(\w+)")
def _backup(scope: Scope, count: str, name: str) -> Meaning | None:
    """CR 702.165."""
    scope.objects_named["Self"] = Targeted()
    lend = If(Exists(Those(Targeted(), Not(ITSELF))), chain_named(scope, name))
    effect = Sequence((PutCounters(PLUS_ONE, Number(int(count)), Targeted()), lend))
    backup = Triggered(ENTERS, effect=effect, targets=(Target(IS_CREATURE),), text="Backup")
    return None if scope.targets else [Shorthand("backup", (backup,))]


@keyword(r"Devour:([0-9]{1,3}):(\w+)(?::[^:$]*)?")
def _devour_quality(scope: Scope, each: str, valid: str) -> Meaning:
    """CR 702.82c."""
    prey = Every(all_of(scope.filter(valid), YOURS, CanBeSacrificed()))
    return [Shorthand("devour", tuple(_devour(scope, Number(int(each)), prey) or ()))]


@keyword(r"Devour:X::, where X is the number of creatures devoured this way")
def _devour_squared(scope: Scope) -> Meaning:
    scope.unit.used_svars.add("X")  # the script's own count of them
    return [Shorthand("devour", tuple(_devour(scope, Count(NOTED_IT)) or ()))]


@numbered("Devour")
def _devour(scope: Scope, each: Amount, prey: Selector = _PREY) -> Meaning:
    """CR 702.82."""
    meal = Noting(Sacrifice(Pick(prey, count=Count(prey), up_to=True, purpose="sacrifice")), IT)
    growth: Effect = EnterWithCounters(PLUS_ONE, Arithmetic(Count(NOTED_IT), "*", each))
    if "Devoured" in scope.unit.script:  # CR 702.82b
        growth = Sequence((Note(NOTED_IT, DEVOURED.name, on_source=True), growth))
    return [Replacement(Moves(destinations=BATTLEFIELD), Modify(Sequence((meal, growth))), True)]


@plain("Exploit")
def _exploit(scope: Scope) -> Meaning:
    """CR 702.110. It is announced first, so that a creature sees itself exploited."""
    choice = Note(Pick(_PREY, count=ONE, up_to=True, purpose="sacrifice"), IT)
    deed = Sequence((Announce("exploit", to=NOTED_IT), Sacrifice(NOTED_IT)))
    return [Triggered(ENTERS, effect=Sequence((choice, If(Exists(NOTED_IT), deed))))]


@trigger("Exploited")
def _exploited(line: Line) -> Watch:
    line.scope.objects_named["TriggeredExploited"] = FromEvent("other")
    return Watch(
        On(("action",), line.filter("ValidSource"), line.filter("ValidCard"), label="exploit")
    )


@priced("Offspring")
def _offspring(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.175."""
    young = CreateCopies(SOURCE, exceptions=Exceptions(power=ONE, toughness=ONE))
    is_paid = was_paid("offspring")
    return [ExtraCost(cost, "offspring"), Triggered(ENTERS, effect=young, condition=is_paid)]


@priced("Squad")
def _squad(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.157."""
    times = times_paid("squad")
    return [
        ExtraCost(cost, "squad", repeatable=True),
        Triggered(ENTERS, effect=CreateCopies(SOURCE, times), condition=is_some(times)),
    ]


@plain("Increment")
def _increment(scope: Scope) -> Meaning:
    """CR 702.191."""
    spent = Measured(ManaSpent(), FromEvent())
    is_outdone = any_of(Has(POWER, "<", spent), Has(TOUGHNESS, "<", spent))
    holds = Exists(Those(SOURCE, all_of(IS_CREATURE, is_outdone)))
    cast = On(("cast",), player=Among(YOU))
    return [Triggered(cast, effect=PutCounters(PLUS_ONE), condition=holds)]


@count(r"Count\$Devoured (.+)")
def _devoured(scope: Scope, valid: str) -> Amount:
    return Count(Those(DEVOURED, scope.filter(valid)))
