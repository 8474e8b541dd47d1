"""What a spell or ability targets, and what is on the stack."""

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.filters import Among, Has, WasIn
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.measures import AsSeenBy
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.plays import NumberOfTargets, SourceOf
from apnap.engine.mechanics.rare.targets import (
    CouldBeTargetOf,
    EveryTarget,
    PossibleTargets,
    TargetsOf,
)
from apnap.engine.mechanics.selectors import ControllerOf, Every, Targeted, Those
from apnap.engine.state.words import ZERO, Amount, Filter, Selector
from apnap.formats.forge.translate.compose import all_of, together
from apnap.formats.forge.translate.expressions import find_objects
from apnap.formats.forge.translate.plays import of_the_spell, play_filter
from apnap.formats.forge.translate.registry import (
    condition,
    count,
    defined_objects,
    defined_players,
    object_property,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_YOU

_YOUR_CRIMES = TimesThisTurn(On(("target",), player=IS_YOU), total=True)

defined_objects.constants(
    {
        "FirstTarget": Targeted(),  # for what is read before the targets are
    }
)
player_property.constants({"committedCrimeThisTurn": Has(AsSeenBy(_YOUR_CRIMES), ">", ZERO)})
condition.constants({"CommittedCrimeThisTurn": Compare(_YOUR_CRIMES, ">", ZERO)})


@defined_objects(r"AllTargeted")
def _all_targets(scope: Scope) -> Selector:
    """In a cost, it is read before the targets are."""
    return together(*map(Targeted, range(len(scope.targets)))) if scope.targets else EveryTarget()


@defined_objects(r"SpellTargeted")
def _targeted_spell(scope: Scope) -> Selector | None:
    return find_objects(scope, "Targeted")


@defined_objects(r"TargetedSource")
def _source_of_target(scope: Scope) -> Selector | None:
    targets = find_objects(scope, "Targeted")
    return SourceOf(targets) if targets else None


@defined_objects(r"TriggeredSpellAbilityTargets")
def _targets_of_spell(scope: Scope) -> Selector | None:
    spell = find_objects(scope, "TriggeredSpellAbility")
    return TargetsOf(spell) if spell else None


@defined_objects(r"ValidStack (.+)")
def _on_the_stack(scope: Scope, text: str) -> Selector:
    return Every(play_filter(scope, text), ("stack", "abilities"))


@count(r"TargetedByTarget\$Valid (.+)")
def _targets_of_target(scope: Scope, valid: str) -> Amount:
    return Count(Those(TargetsOf(Targeted()), scope.entity_filter(valid)))


@count(r"Count\$PossibleTargets (Player|Opponent)")
def _possible_targets(scope: Scope, valid: str) -> Amount:
    return Count(PossibleTargets(scope.player_filter(valid), ("players",)))


@count(r"TriggerObjectsSpellAbilityTargets\$Valid (.+)")
def _permanents_targeted(scope: Scope, valid: str) -> Amount:
    targets = scope.objects("TriggeredSpellAbilityTargets")
    return Count(Those(targets, all_of(scope.filter(valid), WasIn(("battlefield",)))))


@object_property(r"CanBeTargetedByTriggeredSpellAbility")
def _could_be_its_target(scope: Scope) -> Filter:
    return CouldBeTargetOf(scope.objects("TriggeredSpellAbility"))


@object_property(r"(IsTargeting .+)")
def _aimed(scope: Scope, text: str) -> Filter:
    return of_the_spell(scope, text)


@player_property(r"targetedBy")
def _targeted(scope: Scope) -> Filter:
    return Among(scope.players("Targeted"))


@defined_players(r"TriggeredSpellAbilityTargetsOrController")
def _targets_or_controllers(scope: Scope) -> Selector:
    return ControllerOf(scope.objects("TriggeredSpellAbilityTargets"))


@count(r"TriggeredSpellAbility>TargetedObjects\$Amount")
def _number_of_targets(scope: Scope) -> Amount:
    return Measured(NumberOfTargets(), scope.objects("TriggeredSpellAbility"))
