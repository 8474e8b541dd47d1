"""`Defined$` selectors, and being among them. A trigger or a cost names more, in its scope."""

from apnap.engine.mechanics.filters import IS_PLAYER, Among, Not, Provided
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.rare.attaching import AttachmentsOf
from apnap.engine.mechanics.rare.choosing import WasChosen
from apnap.engine.mechanics.rare.following import LastOrItsSpell
from apnap.engine.mechanics.rare.granters import Granter
from apnap.engine.mechanics.relations import ExiledWith
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    EACH_PLAYER,
    HOST,
    OPPONENTS,
    SOURCE,
    YOU,
    ControllerOf,
    DefendingPlayer,
    Every,
    Noted,
    OwnerOf,
    Targeted,
    Those,
    TopOfLibrary,
)
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import Filter, Selector
from apnap.formats.forge.translate.compose import all_of, together
from apnap.formats.forge.translate.expressions import find_objects, find_players
from apnap.formats.forge.translate.registry import defined_objects, defined_players, object_property
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.valid import alternatives, face_up_if_described

CHOSEN_PLAYER = Noted("chosen player", on_source=True)
CHOSEN_CARD = Noted("chosen card", on_source=True)
COLOR = "|".join(name.title() for name in COLOR_NAMES)
ZONE = "Battlefield|Graveyard|Hand|Library|Exile|Command"

defined_objects.constants(
    {
        "Self": SOURCE,
        "CorrectedSelf": SOURCE,
        "EffectSource": SOURCE,
        "Enchanted": HOST,
        "Equipped": HOST,
        "ChosenCard": CHOSEN_CARD,
        "TopOfLibrary": TopOfLibrary(),
        "ExiledWith": Every(ExiledWith(), ("exile",)),
    }
)
defined_players.constants(
    {
        "You": YOU,
        "Opponent": OPPONENTS,
        "Player.Opponent": OPPONENTS,
        "Player": EACH_PLAYER,
        "ActivePlayer": ACTIVE_PLAYER,
        "ChosenPlayer": CHOSEN_PLAYER,
        "DefendingPlayer": DefendingPlayer(),
        "EnchantedPlayer": HOST,
        "CardController": ControllerOf(SOURCE),
        "CardOwner": OwnerOf(SOURCE),
    }
)


def slots(scope: Scope, of_players: bool, with_own: bool = True) -> list[int]:
    """The slots so far that can hold players, or that can hold objects."""
    return [
        slot
        for slot, target in enumerate(scope.targets)
        if ("players" in target.zones if of_players else target.zones != ("players",))
        and (with_own or slot != scope.own_slot)
    ]


def targets_in(scope: Scope, chosen: list[int], of_players: bool) -> Selector | None:
    """The players, or the objects, among the targets in some slots."""
    if not chosen:
        return None
    targets = together(*[Targeted(slot) for slot in chosen])
    zones = [scope.targets[slot].zones for slot in chosen]
    if any("players" in each and len(each) > 1 for each in zones):
        return Those(targets, IS_PLAYER if of_players else Not(IS_PLAYER))
    return targets


def _targets(scope: Scope, which: str, of_players: bool) -> Selector | None:
    if which == "Targeted":
        chosen = slots(scope, of_players)
    elif which == "ThisTargeted":
        chosen = [slot for slot in slots(scope, of_players) if slot == scope.own_slot]
    else:
        chosen = slots(scope, of_players, with_own=False)[-1:]
    return targets_in(scope, chosen, of_players)


object_property.constants(
    {
        "Self": ITSELF,
        "StrictlySelf": ITSELF,
        "EffectSource": ITSELF,
        "Other": Not(ITSELF),
        "StrictlyOther": Not(ITSELF),
        "ChosenCard": Among(CHOSEN_CARD),
        "ChosenCardStrict": Among(CHOSEN_CARD),
        "nonChosenCard": Not(Among(CHOSEN_CARD)),
    }
)


@defined_objects(r"(Targeted|ThisTargeted|ParentTarget)(?:ed)?(?:Card)?")
def _targeted_objects(scope: Scope, which: str) -> Selector | None:
    return _targets(scope, which, of_players=False)


@defined_players(r"(Targeted|ThisTargeted|ParentTarget)(?:ed)?(?:Player)?")
def _targeted_players(scope: Scope, which: str) -> Selector | None:
    return _targets(scope, which, of_players=True)


@defined_players(r"TargetedOrController")
def _targeted_or_controller(scope: Scope) -> Selector | None:
    every_slot = [Targeted(slot) for slot in range(len(scope.targets))]
    return ControllerOf(together(*every_slot)) if every_slot else None


@defined_players(r"TargetedAndYou")
def _targeted_and_you(scope: Scope) -> Selector | None:
    targeted = _targets(scope, "Targeted", of_players=True)
    return together(YOU, targeted) if targeted else None


@defined_objects(r"(?:Direct)?Remembered(?:Card|LKI)?")
@defined_players(r"Remembered(?:Player)?")
def _remembered(scope: Scope) -> Selector:
    return scope.remembered.read()


@defined_objects(r"Parent")
def _this_spell(scope: Scope) -> Selector | None:
    return SOURCE if scope.unit.is_instant_or_sorcery and not scope.is_granted else None


@defined_objects(r"Imprinted(?:LKI)?")
def _imprinted(scope: Scope) -> Selector:
    return scope.imprinted.read()


@defined_objects(r"(\w+?)LKI(?:Copy)?")
def _as_it_was(scope: Scope, name: str) -> Selector | None:
    return scope.objects_named.get(name)


@defined_objects(rf"Valid((?:{ZONE})(?:,(?:{ZONE}))*)? (.+)")
def _every(scope: Scope, zones: str | None, valid: str) -> Selector:
    options = alternatives(valid)
    if zones is None and all("Attached" in properties for _, properties in options):
        kinds = [
            base + "." + "+".join(p for p in rest if p != "Attached") for base, rest in options
        ]
        return Those(AttachmentsOf(), scope.filter(",".join(kind.rstrip(".") for kind in kinds)))
    where = tuple((zones or "Battlefield").lower().split(","))
    return Every(all_of(scope.filter(valid), face_up_if_described(valid, where)), where)


@defined_players(r"(\w+)(Controller|Owner)")
def _controller_or_owner(scope: Scope, name: str, role: str) -> Selector | None:
    objects = find_objects(scope, name)
    return (ControllerOf if role == "Controller" else OwnerOf)(objects) if objects else None


@defined_players(r"((?:Player|Opponent|You)\..+)")
def _matching_players(scope: Scope, valid: str) -> Selector:
    return Every(scope.player_filter(valid), ("players",))


@defined_players(r"(Opp)?Non(\w+)")
def _other_players(scope: Scope, only_opponents: str | None, name: str) -> Selector | None:
    excluded = find_players(scope, name)
    return (
        Those(OPPONENTS if only_opponents else EACH_PLAYER, Not(Among(excluded)))
        if excluded
        else None
    )


@object_property(r"Is(Remembered|Imprinted)")
@object_property(r"(Triggered\w+)")
def _among(scope: Scope, name: str) -> Filter | None:
    objects = find_objects(scope, name)
    return Among(objects) if objects else None


@object_property(r"IsTriggerRemembered")
def _remembered_by_trigger(scope: Scope) -> Filter | None:
    objects = find_objects(scope, "DelayTriggerRemembered")
    return Among(objects) if objects else None


@object_property(r"targetedBy")
def _targeted(scope: Scope) -> Filter | None:
    return _among(scope, "Targeted")


@object_property(r"NotDefined(\w+)")
def _not_among(scope: Scope, name: str) -> Filter | None:
    among = _among(scope, name)
    return Not(among) if among else None


@defined_objects(r"Triggered")
def _triggered(scope: Scope) -> Selector | None:
    return scope.objects_named.get("TriggeredCard")


@defined_objects(r"ValidSelf (.+)")
def _itself_if(scope: Scope, valid: str) -> Selector:
    return Those(SOURCE, scope.filter(valid))


@defined_objects(r"OriginalHost")
def _granter(scope: Scope) -> Selector | None:
    return Granter() if scope.is_granted else None


@object_property(r"ChosenMode(\w+)")
def _anchor_word(scope: Scope, word: str) -> Filter:
    return Provided(WasChosen(word))


@defined_objects(
    r"ValidAll (Card\.(?:(?:IsImprinted|IsRemembered|TopLibrary)\+.+|greatestRememberedCMC))"
)
def _wherever(scope: Scope, valid: str) -> Selector:
    return Every(scope.filter(valid), ("any",))


@object_property(r"LastRemembered")
def _last_remembered(scope: Scope) -> Filter:
    return Among(LastOrItsSpell(scope.remembered.read()))
