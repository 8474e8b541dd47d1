"""The rarest counts."""

import re
from functools import reduce
from itertools import combinations

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import Depending, During, Exists
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    IS_PLAYER,
    Among,
    ControlledBy,
    Has,
    HasKeyword,
    HasStatus,
    IsColor,
    IsType,
    OwnedBy,
)
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import LIFE, MANA_VALUE, AsSeenBy, ColorCount, ThisTurn
from apnap.engine.mechanics.patterns import DamageEvent, On
from apnap.engine.mechanics.plays import NumberOfTargets
from apnap.engine.mechanics.rare.attaching import AttachmentsOf
from apnap.engine.mechanics.rare.daylight import ItIs
from apnap.engine.mechanics.rare.history import ThisCombat
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.rare.sorting import KindsFilled
from apnap.engine.mechanics.relations import FoeOf
from apnap.engine.mechanics.selectors import (
    EACH_PLAYER,
    HOST,
    OPPONENTS,
    SOURCE,
    YOU,
    ControllerOf,
    Every,
    Those,
)
from apnap.engine.mechanics.variety import ManaSymbols
from apnap.engine.state.terms import COLOR_NAMES, PERMANENT_TYPES, TYPE_NAMES, names_in
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Amount, Number
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.keywords.parts import DEVOURED
from apnap.formats.forge.translate.moments import times_begun
from apnap.formats.forge.translate.references.defined import CHOSEN_CARD
from apnap.formats.forge.translate.registry import (
    condition,
    count,
    object_measure,
    player_measure,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggers.combat import as_it_last_was

_YOU = Among(YOU)
_YOURS = ControlledBy(YOU)
_COLOR = "|".join(name.title() for name in COLOR_NAMES)
_YOUR_SIDE = any_of(_YOU, all_of(IsType(("planeswalker",)), _YOURS))
_ATTACKERS = Every(HasStatus(("attacking",)))
# The number is wanted only as targets are chosen, which is as the spell is cast (CR 601.2c-d).
ONLY_FOR_TARGETS = r"X damage divided as you choose|Distribute X |Return up to X target c"

count.constants(
    {
        "Count$LifeYourTeamGainedThisTurn": Measured(ThisTurn("life_gained"), YOU),
        "Count$BloodthirstAmount": TimesThisTurn(DamageEvent(to=Among(OPPONENTS)), total=True),
        "PlayerCountPlayers$HasPropertyDefending": Count(Those(FoeOf(_ATTACKERS), IS_PLAYER)),
        "Count$ValidAll Creature.attackingYouOrYourPWLKI": Count(
            Those(
                InvolvedThisTurn(ThisCombat(On(("attack",), other=_YOUR_SIDE))),
                HasStatus(("attacking",)),
            )
        ),
        "Count$FinishedUpkeepsThisTurn": Arithmetic(
            times_begun("upkeep"), "-", Depending(During(("upkeep",)), ONE, ZERO)
        ),
        "Count$ChosenSize": Count(CHOSEN_CARD),
        "Count$EnchantedControllerCreatures": Count(
            Every(all_of(IS_CREATURE, ControlledBy(ControllerOf(HOST))))
        ),
        "Count$SearchedLibrary.Opponent": Measured(
            AsSeenBy(TimesThisTurn(On(("action",), other=_YOU, player=_YOU, label="search"))),
            OPPONENTS,
        ),
        "PlayerCountPlayers$TiedForHighestLife": Count(
            Those(EACH_PLAYER, Has(LIFE, "=", Measured(LIFE, EACH_PLAYER, "greatest")))
        ),
        "Count$ThisTurnActivated_Activated.Loyalty+Planeswalker+YouCtrl": TimesThisTurn(
            On(("activate",), IsType(("planeswalker",)), player=_YOU, label="loyalty")
        ),
    }
)
object_measure.constants(
    {
        "TotalDamageReceivedThisTurn": Reckoned(
            TimesThisTurn(DamageEvent(to=Among(MEASURED)), total=True)
        )
    }
)
player_measure.constants(
    {
        "LandsInGraveyard": AsSeenBy(
            Count(Every(all_of(IsType(("land",)), OwnedBy(YOU)), ("graveyard",)))
        )
    }
)
condition.constants({"Night": ItIs("night")})


@count(rf"Count\$Chroma(InGrave)?\.({_COLOR})")
def _chroma(scope: Scope, in_graveyard: str | None, color: str) -> Amount:
    cards = Every(OwnedBy(YOU), ("graveyard",)) if in_graveyard else Every(_YOURS)
    return Measured(ManaSymbols((color.lower(),)), cards)


@count(r"Count\$Devoured (.+)")
def _devoured(scope: Scope, valid: str) -> Amount:
    return Count(Those(DEVOURED, scope.filter(valid)))


@count(r"Count\$LastState(Battlefield|Graveyard)(WithFallback)? ([^$]+)")
def _as_things_stood(scope: Scope, zone: str, is_cast: str | None, valid: str) -> Amount | None:
    """Where the count is made at the very moment that it is about, it is an ordinary one."""
    text = scope.unit.face.value("Oracle") or ""
    is_now = re.search(ONLY_FOR_TARGETS if is_cast else r"enters with .* for each", text)
    return Count(Every(scope.filter(valid), (zone.lower(),))) if is_now else None


@count(r"Count\$CountersRemovedThisTurn ENERGY You")
def _energy_spent(scope: Scope) -> Amount:
    return TimesThisTurn(On(("remove_counters",), _YOU, label="energy"), total=True)


@count(r"Count\$(Total|NonCombat)?DamageThisTurn (\S+)(?: (You|Any))?")
def _damage_this_turn(scope: Scope, sort: str | None, source: str, to: str | None) -> Amount:
    recipient = {None: Among(SOURCE), "You": _YOU, "Any": ANYTHING}[to]
    dealer = as_it_last_was(scope.filter(source))
    dealt = DamageEvent(dealer, recipient, noncombat=sort == "NonCombat")
    return TimesThisTurn(dealt, total=True)


@count(r"Count\$AbilityYouCtrl ([\w ,]+)")
def _keywords_among_yours(scope: Scope, listed: str) -> Amount:
    variants = {"Hexproof": [HasKeyword("hexproof from")]}  # CR 702.11e
    having = [
        all_of(
            IS_CREATURE, _YOURS, any_of(scope.filter(f"Card.with{name}"), *variants.get(name, []))
        )
        for name in listed.split(",")
    ]
    found: list[Amount] = [Depending(Exists(Every(each)), ONE, ZERO) for each in having]
    return reduce(lambda total, each: Arithmetic(total, "+", each), found)


@count(r"Count\$(Valid\w* [^$]+)\$CardTypesPermanent")
def _permanent_types(scope: Scope, text: str) -> Amount:
    cards = scope.objects(text)
    found: list[Amount] = [
        Depending(Exists(Those(cards, IsType((name,)))), ONE, ZERO)
        for name in names_in(PERMANENT_TYPES, TYPE_NAMES)
    ]
    return reduce(lambda total, each: Arithmetic(total, "+", each), found)


@count(r"Count\$(Valid [^$]+)\$DifferentColorPair")
def _color_pairs(scope: Scope, text: str) -> Amount:
    two_colored = Those(scope.objects(text), Has(ColorCount(), "=", Number(2)))
    pairs = [all_of(IsColor((a,)), IsColor((b,))) for a, b in combinations(COLOR_NAMES, 2)]
    return KindsFilled(two_colored, tuple(pairs))


@count(r"(\w+)\$CardMulticolor\.(\d+)\.(\d+)")
def _if_multicolored(scope: Scope, name: str, then: str, otherwise: str) -> Amount:
    is_so = Exists(Those(scope.objects(name), Has(ColorCount(), ">", ONE)))
    return Depending(is_so, scope.amount(then), scope.amount(otherwise))


@count(r"(Triggered\w+)\$AttachedTo (.+)")
def _attachments(scope: Scope, name: str, valid: str) -> Amount:
    return Count(Those(AttachmentsOf(scope.objects(name)), scope.filter(valid)))


@count(r"TriggeredSpellAbility>TargetedObjects\$Amount")
def _targets_of_spell(scope: Scope) -> Amount:
    return Measured(NumberOfTargets(), scope.objects("TriggeredSpellAbility"))


@count(r"Count\$ThisTurnCast_([^$]+)\$GreatestCardManaCost")
def _dearest_spell(scope: Scope, valid: str) -> Amount:
    return Measured(MANA_VALUE, InvolvedThisTurn(On(("cast",), scope.filter(valid))), "greatest")
