"""The parameters that give one of Forge's effects a target."""

import re

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import Depending
from apnap.engine.mechanics.filters import Among, ControlledBy, Has, IsType, Not
from apnap.engine.mechanics.measures import MANA_VALUE, POWER, CardsIn
from apnap.engine.mechanics.plays import AimedAt, IsPlay, OutweighsController
from apnap.engine.mechanics.rare.target_groups import AllAlike, AllUnlike, TotalAtMost
from apnap.engine.mechanics.rare.targets import EveryTarget, PossibleTargets
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.selectors import ControllerOf, Noted, Targeted
from apnap.engine.state.abilities import Target, TargetGroup
from apnap.engine.state.context import TARGET_CHOOSER
from apnap.engine.state.words import ANYTHING, ZERO, Amount, Filter, Number, Selector
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.compose import all_of, any_of, equal, together
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import play_filter
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.stock import like
from apnap.formats.forge.translate.valid import (
    alternatives,
    face_up_if_described,
    names_objects,
    names_players,
)

# These effects look for their targets in the zone that they move them from.
_TARGET_IN_ORIGIN = ("ChangeZone",)
_GROUPS = {
    "TargetsWithSameController": AllAlike("controller"),
    "TargetsWithSameCardType": AllAlike("card_type"),
    "TargetsWithSameCreatureType": AllAlike("creature_type"),
    "TargetsWithEqualToughness": AllAlike("toughness"),
    "TargetsWithDifferentControllers": AllUnlike("controller"),
    "TargetsWithDifferentNames": AllUnlike("name"),
    "TargetsWithDifferentCMC": AllUnlike("mana_value"),
    "TargetsWithoutSameCreatureType": AllUnlike("creature_type"),
}
_ONLY_IF_KICKED = r"if this spell was kicked, (?![^.]*instead)[^.]*\btarget\b"
_OMITS_TARGET = re.compile(r"^(?!.*[Tt]arget).*(up to one creature|exile another nonland)")


def read_target(line: Line) -> None:
    """Add the line's target, if it has one, to its scope, and set `line.slot`."""
    line.scope.own_slot = None
    text = line.take("ValidTgts")
    if text is None:
        return
    scope = line.scope
    if line.has("TargetType"):
        zones, wanted = _on_the_stack(line, text)
    elif not names_objects(text):
        zones, wanted = ("players",), scope.player_filter(text)
    elif names_players(text):
        zones, wanted = (*_zones(line), "players"), scope.entity_filter(text)
    else:
        zones = _zones(line)
        wanted = all_of(scope.filter(text), face_up_if_described(text, zones))

    if line.flag("TargetUnique") and scope.targets:  # CR 115.3: "another target"
        earlier = together(*[Targeted(slot) for slot in range(len(scope.targets))])
        wanted = all_of(wanted, Not(Among(earlier)))
    if line.flag("TargetOfNoOtherMode"):
        wanted = all_of(wanted, Not(Among(EveryTarget(earlier_modes=True))))
    if line.has("TargetsWithDefinedController"):
        wanted = all_of(
            wanted, ControlledBy(scope.players(line.need("TargetsWithDefinedController")))
        )
    if line.has("TargetValidTargeting"):
        wanted = all_of(wanted, AimedAt(line.entity_filter("TargetValidTargeting")))
    wanted = all_of(wanted, *_relations(line))
    chooser = None
    if line.has("TargetingPlayer"):
        chooser = scope.players(line.need("TargetingPlayer"))
        if line.flag("TargetingPlayerControls"):
            wanted = all_of(wanted, ControlledBy(Noted(TARGET_CHOOSER)))
    divide = line.amount("DividedAsYouChoose") if line.has("DividedAsYouChoose") else None
    least, most = line.amount("TargetMin"), line.amount("TargetMax")
    if line.has("TargetsForEachPlayer") and not equal(least, ZERO):
        least = _one_for_each_who_has_one(line, least, most, PossibleTargets(wanted, zones))
    group = _group(line)
    is_conditional = line.peek("Condition") == "Kicked" and isinstance(most, Number)
    if is_conditional and says(line, _ONLY_IF_KICKED):  # CR 702.33g
        is_kicked = registry.condition.translate(scope, "Kicked")
        least, most = Depending(is_kicked, least, ZERO), Depending(is_kicked, most, ZERO)
    line.slot = scope.own_slot = len(scope.targets)
    at_random = (
        line.has("TargetsAtRandom") and says(line, "target") and line.flag("TargetsAtRandom")
    )
    if _OMITS_TARGET.search(line.unit.oracle):
        line.unit.limits.append(
            f"{line.unit.name} targets, as Forge's script says, though Forge's text omits the word."
        )
    up_to = divide is not None and line.flag("DividedUpTo")
    scope.targets.append(
        Target(wanted, zones, least, most, divide, chooser, group, False, at_random, up_to)
    )


def _one_for_each_who_has_one(line: Line, least: Amount, most: Amount, legal: Selector) -> Amount:
    if not equal(least, most):
        line.refuse("TargetsForEachPlayer", "compulsory")
    return Arithmetic(least, "min", Count(ControllerOf(legal)))


def _relations(line: Line) -> list[Filter]:
    """What the target must have in common with another object, or with its controller."""
    filters: list[Filter] = []
    if line.has("TargetsWithSharedCardType"):
        other = line.scope.objects(line.need("TargetsWithSharedCardType"))
        types = [
            IsType((name.lower(),))
            for name in (line.take("TargetsWithSharedTypes") or "").split(",")
            if name
        ]
        both = [like(other, kind) for kind in types]
        filters.append(any_of(*both) if both else Shares("card_type", other))
    if name := line.choice("TargetsWithRelatedProperty", ("LECMC", "LEPower")):
        measure = MANA_VALUE if name == "LECMC" else POWER
        filters.append(Has(measure, "<=", Measured(measure, line.scope.objects("ParentTarget"))))
    if line.choice("TargetsWithControllerProperty", ("cmcLECardsInGraveyard",)):
        filters.append(Not(OutweighsController(MANA_VALUE, CardsIn("graveyard"))))
    return filters


def _group(line: Line) -> TargetGroup | None:
    """One that is left unread beside another refuses the card."""
    if line.flag("TargetsForEachPlayer"):
        return AllUnlike("controller", per_player=True)
    for key, measure in (("MaxTotalTargetCMC", MANA_VALUE), ("MaxTotalTargetPower", POWER)):
        if line.has(key):
            return TotalAtMost(measure, line.amount(key))
    return next((group for key, group in _GROUPS.items() if line.flag(key)), None)


def _zones(line: Line) -> tuple[str, ...]:
    origin = line.peek("Origin") if line.name in _TARGET_IN_ORIGIN else None
    if line.name == "CopySpellAbility":
        origin = "Stack"
    return line.zones("TgtZone", origin or "Battlefield")


def _on_the_stack(line: Line, text: str) -> tuple[tuple[str, ...], Filter]:
    line.choice("TgtZone", ("Stack",))
    kinds = line.need("TargetType")
    source = ANYTHING if text == "Card,Emblem" else line.scope.filter(text)
    if kinds == "Spell":
        return ("stack",), source
    wanted = play_filter(line.scope, kinds)
    if not any(
        "Activated" in base or "Ability" in base or base == "Triggered"
        for base, _ in alternatives(kinds)
    ):
        return ("stack",), all_of(source, wanted)
    of_source = IsPlay(("spell", "activated", "triggered"), source=source)
    return ("stack", "abilities"), wanted if source is ANYTHING else all_of(wanted, of_source)
