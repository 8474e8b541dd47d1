"""The properties of objects in a `Valid` expression, such as `YouCtrl` or `powerGE2`."""

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import During
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    IS_PLAYER,
    Among,
    ControlledBy,
    Has,
    HasKeyword,
    HasStatus,
    InZone,
    IsColor,
    IsSubtype,
    IsType,
    Named,
    Not,
    OwnedBy,
    Provided,
)
from apnap.engine.mechanics.looking_back import ArrivedThisTurn, InvolvedThisTurn
from apnap.engine.mechanics.measures import (
    MANA_VALUE,
    POWER,
    TOUGHNESS,
    ColorCount,
    Counters,
    TimesPaid,
)
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.rare.attaching import AttachmentsOf
from apnap.engine.mechanics.relations import (
    AttachedTo,
    Engages,
    ExiledWith,
    FoeOf,
    HasAttachment,
    HasChosen,
    IsModified,
    Shares,
    WasCast,
)
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    EACH_PLAYER,
    HOST,
    OPPONENTS,
    SOURCE,
    YOU,
    DefendingPlayer,
    Every,
    TopOfLibrary,
)
from apnap.engine.mechanics.variety import XSymbols
from apnap.engine.mechanics.zone_changes import CanBeSacrificed
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ONE, ZERO, Filter, Selector
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of, any_of, negated
from apnap.formats.forge.translate.expressions import (
    RELATION,
    RELATIONS,
    find_objects,
    find_players,
)
from apnap.formats.forge.translate.references.defined import CHOSEN_CARD, CHOSEN_PLAYER, ZONE
from apnap.formats.forge.translate.registry import object_property, player_property
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.valid import IS_PERMANENT, type_filter

_SELF = Among(SOURCE)
_YOU = Among(YOU)
_ATTACKING = HasStatus(("attacking",))
_BLOCKING = HasStatus(("blocking",))
_AFTER_BLOCKS = During(("declare_blockers", "first_strike_damage", "combat_damage", "end_combat"))
_COLORS = {name.title(): IsColor((name,)) for name in COLOR_NAMES}
_OUTLAWS = ("Assassin", "Mercenary", "Pirate", "Rogue", "Warlock")  # CR 700.12
_OTHER_KEYWORDS = (
    "flashback",
    "toxic",
    "kicker",
    "unearth",
    "warp",
    "suspend",
    "convoke",
    "foretell",
    "madness",
    "cascade",
    "embalm",
    "eternalize",
    "awaken",
    "blitz",
    "emerge",
    "freerunning",
    "cycling",
)
_MEASURES = {"power": POWER, "toughness": TOUGHNESS, "cmc": MANA_VALUE}

object_property.constants(
    {
        "Self": _SELF,
        "StrictlySelf": _SELF,
        "EffectSource": _SELF,
        "Other": Not(_SELF),
        "StrictlyOther": Not(_SELF),
        "ChosenCard": Among(CHOSEN_CARD),
        "ChosenCardStrict": Among(CHOSEN_CARD),
        "nonChosenCard": Not(Among(CHOSEN_CARD)),
        "TopLibrary": Among(TopOfLibrary(EACH_PLAYER)),
        "ExiledWithSource": ExiledWith(),
        # Control and ownership
        "YouCtrl": ControlledBy(YOU),
        "YourTeamCtrl": ControlledBy(YOU),  # there are no teams
        "YouDontCtrl": Not(ControlledBy(YOU)),
        "OppCtrl": ControlledBy(OPPONENTS),
        "ActivePlayerCtrl": ControlledBy(ACTIVE_PLAYER),
        "ChosenCtrl": ControlledBy(CHOSEN_PLAYER),
        "DefenderCtrl": ControlledBy(DefendingPlayer()),
        "CanBeSacrificed": CanBeSacrificed(),
        "YouOwn": OwnedBy(YOU),
        "YouDontOwn": Not(OwnedBy(YOU)),
        "OppOwn": OwnedBy(OPPONENTS),
        # Characteristics
        **_COLORS,
        **{f"{name}Source": color for name, color in _COLORS.items()},
        "Colorless": Has(ColorCount(), "=", ZERO),
        "MonoColor": Has(ColorCount(), "=", ONE),
        "MultiColor": Has(ColorCount(), ">", ONE),
        "Permanent": IS_PERMANENT,
        "Historic": any_of(IsType(("legendary", "artifact")), IsSubtype("Saga")),  # CR 700.6
        "Outlaw": any_of(*[IsSubtype(name) for name in _OUTLAWS]),
        "hasABasicLandType": any_of(*[IsSubtype(name) for name in BASIC_LAND_TYPES]),
        "hasXCost": Has(XSymbols(), ">", ZERO),
        "ChosenColor": HasChosen("color"),
        "ChosenType": HasChosen("type"),
        "IsNotChosenType": Not(HasChosen("type")),
        "NamedCard": HasChosen("name"),
        # Status
        "token": HasStatus(("token",)),
        "tapped": HasStatus(("tapped",)),
        "untapped": Not(HasStatus(("tapped",))),
        "HasCounters": Has(Counters(), ">", ZERO),
        "modified": IsModified(),
        "enchanted": HasAttachment(IsSubtype("Aura")),
        "equipped": HasAttachment(IsSubtype("Equipment")),
        "EnchantedBy": Among(HOST),
        "EquippedBy": Among(HOST),
        "AttachedBy": Among(HOST),
        "Attached": AttachedTo(_SELF),
        # Combat
        "attacking": _ATTACKING,
        "blocking": _BLOCKING,
        "blocked": HasStatus(("blocked",)),
        "unblocked": all_of(_ATTACKING, Not(HasStatus(("blocked",))), Provided(_AFTER_BLOCKS)),
        "attackingYou": all_of(_ATTACKING, Engages(_YOU)),
        "attackingYouOrYourPW": all_of(_ATTACKING, Engages(ControlledBy(YOU))),
        "attackingOpponent": all_of(_ATTACKING, Engages(all_of(IS_PLAYER, Among(OPPONENTS)))),
        "attacking Opponent": all_of(_ATTACKING, Engages(all_of(IS_PLAYER, Among(OPPONENTS)))),
        "blockingSource": all_of(_BLOCKING, Engages(_SELF)),
        "blockedBySource": all_of(_ATTACKING, Among(FoeOf())),
        # History
        "attackedThisTurn": HasStatus(("attacked_this_turn",)),
        "blockedThisTurn": HasStatus(("blocked_this_turn",)),
        "wasDealtDamageThisTurn": HasStatus(("damaged_this_turn",)),
        "ThisTurnEntered": ArrivedThisTurn(),
        "DamagedBy": Among(InvolvedThisTurn(On(("damage",), card=_SELF), "other")),
        "kicked": Has(TimesPaid("kicker"), ">", ZERO),
        "wasCast": WasCast(),
        "wasCastByYou": WasCast(by=_YOU),
    }
)


@object_property(r"(non)?([A-Z][\w'-]*)")
def _type_or_color(scope: Scope, negation: str | None, word: str) -> Filter | None:
    found = type_filter(word)
    if not negation:
        return found
    if found is None and word in (*_COLORS, "Colorless", "Outlaw", "Historic"):
        found = object_property.find(scope, word)
    return negated(found) if found else None


@object_property(r"with(out)?([A-Z][\w ]*)")
def _with_keyword(scope: Scope, negation: str | None, name: str) -> Filter | None:
    if name.lower() not in (*KEYWORD_NAMES, *_OTHER_KEYWORDS):
        return None
    return Not(HasKeyword(name.lower())) if negation else HasKeyword(name.lower())


@object_property(r"withTypeCycling")
def _with_typecycling(scope: Scope) -> Filter | None:
    """Typecycling is cycling (CR 702.29f), so it means something only beside that."""
    is_beside = "withCycling" in f"{scope.unit.face.lines}{scope.unit.face.svars}"
    return HasKeyword("cycling") if is_beside else None


@object_property(r"attacking Valid (.+)")
def _attacking(scope: Scope, text: str) -> Filter:
    return all_of(_ATTACKING, Engages(all_of(Not(IS_PLAYER), scope.filter(text))))


@object_property(r"named(.+)")
def _named(scope: Scope, name: str) -> Filter:
    return Named(name.replace(";", ",").replace("_", " "))


@object_property(rf"(power|toughness|cmc){RELATION}(-?\d+|[A-Z]\w*)")
def _compared(scope: Scope, measure: str, relation: str, amount: str) -> Filter:
    return Has(_MEASURES[measure], RELATIONS[relation], scope.amount(amount))


@object_property(rf"counters_{RELATION}(\w+?)_([\w ]+)")
@player_property(rf"counters_{RELATION}(\w+?)_(\w+)")
def _with_counters(scope: Scope, relation: str, amount: str, kind: str) -> Filter:
    return Has(Counters(counter_kind(kind)), RELATIONS[relation], scope.amount(amount))


@object_property(r"(greatest|least)(Power|Toughness)")
def _extreme(scope: Scope, end: str, name: str) -> Filter:
    measure = _MEASURES[name.lower()]
    return Has(measure, "=", Measured(measure, Every(IS_CREATURE), end))


@object_property(rf"in(?:Real)?Zone({ZONE}|Stack)")
def _in_zone(scope: Scope, zone: str) -> Filter:
    return InZone((zone.lower(),))


@object_property(r"wasCastFrom(Your|Their)?(Hand|Graveyard|Exile|Library)(ByYou)?")
def _cast_from(scope: Scope, whose: str | None, zone: str, by_you: str | None) -> Filter:
    cast = WasCast((zone.lower(),), _YOU) if by_you else WasCast((zone.lower(),))
    return all_of(cast, OwnedBy(YOU)) if whose == "Your" else cast


@object_property(rf"ThisTurnEnteredFrom_({ZONE})")
def _arrived_from(scope: Scope, zone: str) -> Filter:
    return Among(InvolvedThisTurn(Moves(origins=(zone.lower(),)), "other"))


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


@object_property(r"(TargetedPlayer|RememberedPlayer|EnchantedPlayer)(Ctrl|Own)")
def _of_player(scope: Scope, name: str, role: str) -> Filter | None:
    players = find_players(scope, name)
    return (ControlledBy if role == "Ctrl" else OwnedBy)(players) if players else None


@object_property(r"(Controlled|Owned)By (.+)")
def _by_players(scope: Scope, role: str, name: str) -> Filter | None:
    players = find_players(scope, name)
    return (ControlledBy if role == "Controlled" else OwnedBy)(players) if players else None


@object_property(r"AttachedTo (.+)")
def _attached_to(scope: Scope, text: str) -> Filter:
    hosts = find_objects(scope, text)
    attached = AttachedTo(Among(hosts) if hosts else scope.entity_filter(text))
    if hosts and text.startswith(("Remembered", "Triggered", "DelayTrigger")):
        return any_of(attached, Among(AttachmentsOf(hosts)))  # they may have left (CR 608.2h)
    return attached


@object_property(r"blocking(Triggered\w+|Targeted|Remembered)")
def _blocking(scope: Scope, name: str) -> Filter | None:
    attackers = _among(scope, name)
    return all_of(_BLOCKING, Engages(attackers)) if attackers else None


_SHARED = {
    "SharesColorWith": "color",
    "sharesCardTypeWith": "card_type",
    "sharesNameWith": "name",
    "sharesCreatureTypeWith": "creature_type",
}


@object_property(rf"({'|'.join(_SHARED)})(?: (.+))?")
def _shares(scope: Scope, quality: str, name: str | None) -> Filter | None:
    others: Selector | None = SOURCE if name is None else find_objects(scope, name)
    return Shares(_SHARED[quality], others) if others else None
