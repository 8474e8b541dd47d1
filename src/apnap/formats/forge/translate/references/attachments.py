"""Auras and Equipment, and what they are attached to."""

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    Among,
    ControlledBy,
    Has,
    IsSubtype,
    IsType,
    Not,
)
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.rare.attaching import AttachmentsOf, CouldBeAttachedTo
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.relations import AttachedTo, HasAttachment
from apnap.engine.mechanics.selectors import HOST, SOURCE, ControllerOf, Every, HostOf, Those
from apnap.engine.state.words import ZERO, Amount, Filter, Selector
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.expressions import find_objects
from apnap.formats.forge.translate.registry import count, defined_objects, object_property
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import like

object_property.constants(
    {
        "enchanted": HasAttachment(IsSubtype("Aura")),
        "equipped": HasAttachment(IsSubtype("Equipment")),
        "EnchantedBy": Among(HOST),
        "EquippedBy": Among(HOST),
        "AttachedBy": Among(HOST),
        "Attached": AttachedTo(ITSELF),
        "CanEnchantEquippedBy": CouldBeAttachedTo(HOST),
        "CanEnchantSource": CouldBeAttachedTo(SOURCE),
        "equipping": AttachedTo(),
        "FortifiedBy": Among(HOST),
        "EquippedByEnchanted": Among(HostOf(HOST)),
    }
)
count.constants(
    {
        "Count$EnchantedControllerCreatures": Count(
            Every(all_of(IS_CREATURE, ControlledBy(ControllerOf(HOST))))
        )
    }
)


@object_property(r"AttachedTo (.+)")
def _attached_to(scope: Scope, text: str) -> Filter:
    hosts = find_objects(scope, text)
    attached = AttachedTo(Among(hosts) if hosts else scope.entity_filter(text))
    if hosts and text.startswith(("Remembered", "Triggered", "DelayTrigger")):
        return any_of(attached, Among(AttachmentsOf(hosts)))  # they may have left (CR 608.2h)
    return attached


@object_property(r"CanBeEnchantedBy")
def _could_carry_source(scope: Scope) -> Filter:
    return Has(Reckoned(Count(Those(SOURCE, CouldBeAttachedTo(MEASURED)))), ">", ZERO)


@object_property(r"EnchantedBy (Aura[\w.]*)")
def _enchanted_by(scope: Scope, valid: str) -> Filter:
    return HasAttachment(scope.filter(valid))


@object_property(r"EquippedByTargeted")
def _carries_target(scope: Scope) -> Filter:
    return Among(HostOf(scope.objects("Targeted")))


@object_property(r"CanEnchantRemembered")
def _could_enchant(scope: Scope) -> Filter:
    return CouldBeAttachedTo(scope.remembered.read())


@defined_objects(r"AttachedBy (Sacrificed|Returned|Triggered\w+)")
def _host(scope: Scope, name: str) -> Selector | None:
    attachments = find_objects(scope, name)
    return HostOf(attachments) if attachments else None


@defined_objects(r"AttachedTo (\w+)\.([A-Za-z,]+)")
def _attachments(scope: Scope, name: str, valid: str) -> Selector | None:
    hosts = find_objects(scope, name)
    if hosts is None or "any number of" in scope.unit.oracle:  # the script would take just one
        return None
    return Those(AttachmentsOf(hosts), scope.filter(valid))


@object_property(r"AnotherLikeHost(Controller|Type)")
def _another_host(scope: Scope, quality: str) -> Filter:
    """For an Aura that is the target."""
    host = HostOf(scope.objects("Targeted"))
    if quality == "Controller":
        return all_of(Not(Among(host)), ControlledBy(ControllerOf(host)))
    kinds = [IsType((name,)) for name in ("creature", "land")]
    alike = [like(host, kind) for kind in kinds]
    return all_of(Not(Among(host)), any_of(*alike))


@object_property(r"EquippedByValid (Equipment\..+)")
def _equipped_with(scope: Scope, valid: str) -> Filter:
    return HasAttachment(scope.filter(valid))


@defined_objects(r"ThePlayer (\w+)")
def _player_as_host(scope: Scope, name: str) -> Selector:
    """What a correction writes where an Aura is attached to a player."""
    return scope.players(name)


@count(r"(Triggered\w+)\$AttachedTo (.+)")
def _number_attached(scope: Scope, name: str, valid: str) -> Amount:
    return Count(Those(AttachmentsOf(scope.objects(name)), scope.filter(valid)))
