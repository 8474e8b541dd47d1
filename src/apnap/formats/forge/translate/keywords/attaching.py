"""Keywords of Auras, Equipment and Fortifications."""

from dataclasses import replace

from apnap.engine.mechanics.changes import ChangeTypes
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import IS_CREATURE, Among, IsSubtype, Not, OwnedBy
from apnap.engine.mechanics.flow import If, Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS, Equip, Shorthand
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.attaching import CouldBeAttachedTo, Unattach
from apnap.engine.mechanics.rare.damage import Heal
from apnap.engine.mechanics.rare.lockstep import MovesAtOnce
from apnap.engine.mechanics.relations import AttachedTo
from apnap.engine.mechanics.rewrites import Instead
from apnap.engine.mechanics.selectors import (
    HOST,
    SOURCE,
    YOU,
    AsTheyAre,
    Every,
    Noted,
    Pick,
    Targeted,
    Those,
)
from apnap.engine.mechanics.tapping import Attach
from apnap.engine.mechanics.zone_changes import Arrival, Destroy, Move
from apnap.engine.state.abilities import Ability, Activated, Cost, Enchant, Target
from apnap.engine.state.statics import Continuous, Replacement
from apnap.engine.state.words import ANYTHING
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.effects.common import only_during
from apnap.formats.forge.translate.keywords.parts import (
    SHOWN_FIELD,
    Meaning,
    keyword_cost,
    plain,
    priced,
)
from apnap.formats.forge.translate.playing import discounted
from apnap.formats.forge.translate.registry import keyword
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_LAND
from apnap.formats.forge.translate.valid import names_objects, names_players


@keyword(rf"Enchant:([^:]+){SHOWN_FIELD}")
def _enchant(scope: Scope, valid: str) -> Meaning | None:
    if valid.endswith(".inZoneGraveyard"):
        return [Enchant(Target(scope.filter(valid), ("graveyard",)))]
    if "Zone" in valid or (names_objects(valid) and names_players(valid)):
        return None
    if names_players(valid):
        return [Enchant(Target(scope.player_filter(valid), ("players",)))]
    return [Enchant(Target(scope.filter(valid)))]


@keyword(rf"Equip:([^:]+)(?::([^:$]+){SHOWN_FIELD})?")
def _equip(scope: Scope, cost: str, valid: str | None) -> Meaning | None:
    if valid is not None and valid.startswith("Flavor "):  # a flavour word (CR 207.2d)
        valid = None
    if valid is not None and "Planeswalker" in valid:  # CR 702.6e
        as_creature = Apply(Targeted(), (ChangeTypes(("creature",)),))
        attaching = only_during(as_creature, Attach(Targeted()))
        targets = (Target(scope.filter(valid)),)
        ability = Activated(
            keyword_cost(scope, cost),
            True,
            name="equip",
            effect=attaching,
            targets=targets,
            text="Equip planeswalker",
        )
        return [Shorthand("equip", (ability,))]
    return [Equip(keyword_cost(scope, cost), scope.filter(valid) if valid else ANYTHING)]


@keyword(
    rf"Equip:([^:]+):([^:$]*):?:(ReduceCost|ActivationLimit)\$ ?(\w+){SHOWN_FIELD}{SHOWN_FIELD}"
)
def _equip_on_terms(scope: Scope, text: str, valid: str, key: str, value: str) -> Meaning | None:
    only = scope.filter(valid) if valid else ANYTHING
    ability = Equip(keyword_cost(scope, text), only).abilities[0]
    assert isinstance(ability, Activated)
    scope.targets += ability.targets
    if key == "ReduceCost":
        return [
            Shorthand("equip", (replace(ability, cost=discounted(scope, ability.cost, value)),))
        ]
    return [Shorthand("equip", (replace(ability, per_turn=1),))] if value == "1" else None


@keyword(r"Equip:([^:]+):::AlternateCost\$ ([^:]+)")
def _equip_either_way(scope: Scope, first: str, second: str) -> Meaning:
    return [Equip(keyword_cost(scope, text)) for text in (first, second)]


@priced("Fortify")
def _fortify(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.67a."""
    land = Target(all_of(IS_LAND, YOURS))
    return [Activated(cost, True, name="fortify", effect=Attach(Targeted()), targets=(land,))]


@priced("Aura swap")
def _aura_swap(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.65."""
    other = Noted("other aura")
    fitting = all_of(IsSubtype("Aura"), CouldBeAttachedTo(HOST))
    moves = (
        Move(other, "battlefield", ("hand",), arrival=Arrival(attached_to=HOST)),
        Move(SOURCE, "hand", ("battlefield",)),
    )
    pick = Pick(Every(OwnedBy(YOU), ("hand",)), fitting, up_to=True)
    is_yours = Exists(Those(AsTheyAre(SOURCE), OwnedBy(YOU)))
    swapping = If(is_yours, Naming(pick, other.name, If(Exists(other), MovesAtOnce(moves))))
    return [Activated(cost, effect=swapping)]


@keyword(r"Reconfigure:([^:]+)(?::([^:]+))?")
def _reconfigure(scope: Scope, *texts: str | None) -> Meaning:
    """CR 702.151a-b. A second cost is another way to pay."""
    is_attached = Exists(Those(SOURCE, AttachedTo(IS_CREATURE)))
    host = Target(all_of(IS_CREATURE, YOURS, Not(ITSELF)))
    no_creature = Continuous(
        SOURCE, (ChangeTypes(loses=("creature",)),), condition=Exists(Those(SOURCE, AttachedTo()))
    )
    means: list[Ability] = [no_creature]
    for cost in [costs.cost(scope, text) for text in texts if text]:
        attach, name = Attach(Targeted()), "reconfigure"
        means.append(
            Activated(cost, True, name=name, effect=attach, targets=(host,), text="Attach")
        )
        means.append(
            Activated(
                cost, True, name=name, effect=Unattach(), condition=is_attached, text="Unattach"
            )
        )
    return [Shorthand("reconfigure", tuple(means))]


@plain("Umbra armor")
def _umbra_armor(scope: Scope) -> Meaning:
    """CR 702.89."""
    instead = Instead(Sequence((Heal(HOST), Destroy(SOURCE))))
    return [Replacement(On(("destroy",), Among(HOST)), instead)]
