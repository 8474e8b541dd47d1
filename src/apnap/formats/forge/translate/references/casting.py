"""What can be asked about how a spell was cast and paid for, and about mana."""

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import AllTrue, Compare, Depending, Exists
from apnap.engine.mechanics.cost_parts import PAID
from apnap.engine.mechanics.filters import Among, ControlledBy, Has, IsSubtype
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.measures import Measure, TimesPaid
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.plays import AnnouncedX, NotedInCasting, SourceOf, TargetsOf
from apnap.engine.mechanics.rare.mana_changes import ColorlessSpent, UnspentMana
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every, Targeted
from apnap.engine.mechanics.variety import ManaSpent
from apnap.engine.state.terms import COLOR_NAMES, MANA_LETTERS
from apnap.engine.state.words import ZERO, Amount, Condition, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of, together
from apnap.formats.forge.translate.expressions import find_objects
from apnap.formats.forge.translate.plays import ABILITY_NAMES, of_the_spell, play_filter
from apnap.formats.forge.translate.registry import (
    condition,
    count,
    defined_objects,
    object_measure,
    object_property,
)
from apnap.formats.forge.translate.scope import Scope

OPTIONAL_COST = "additional cost"

_PROPERTIES = {
    "sneaked": "sneak",
    "webSlinged": "web-slinging",
    "Teamwork": "teamwork",
    "PromisedGift": "gift",
    "kicked 1": "first kicker",
    "kicked 2": "second kicker",
    "prowled": "prowl",
    "blitzed": "blitz",
    "emerged": "emerge",
    "impended": "impending",
    "foretold": "foretell",
}
_CONDITIONS = {
    "Teamwork": "teamwork",
    "PromisedGift": "gift",
    "OptionalGenericCostPaid": OPTIONAL_COST,
    "Foretold": "foretell",
    "Freerunning": "freerunning",
    "Prowl": "prowl",
}
_PAID_WITH = {
    "Returned": "return",
    "Sacrificed": "sacrifice",
    "Discarded": "discard",
    "Exiled": "exile",
    "Collected": "exile",
}


def was_paid(name: str) -> Condition:
    return Compare(Measured(TimesPaid(name), SOURCE), ">", ZERO)


object_property.constants(
    {key: Has(TimesPaid(name), ">", ZERO) for key, name in _PROPERTIES.items()}
)
object_property.constants({"CastSaSource": Among(SOURCE)})
condition.constants({key: was_paid(name) for key, name in _CONDITIONS.items()})
defined_objects.constants(
    {"Convoked": NotedInCasting(PAID + "convoke"), "Collected": NotedInCasting(PAID + "exile")}
)
count.constants({"CastSA>Count$xPaid": Measured(AnnouncedX(), SOURCE)})


@object_property(r"CastSa Spell\.(.+)")
def _as_cast(scope: Scope, text: str) -> Filter:
    return of_the_spell(scope, text)


@defined_objects(r"AllTargeted")
def _all_targets(scope: Scope) -> Selector | None:
    return together(*map(Targeted, range(len(scope.targets)))) if scope.targets else None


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


@count(rf"CastSA>({'|'.join(_PAID_WITH)})\$(\w+)")
def _of_what_paid(scope: Scope, name: str, summary: str) -> Amount | None:
    objects = NotedInCasting(PAID + _PAID_WITH[name])
    if summary == "Amount":
        return Count(objects)
    measure = object_measure.find(scope, summary)
    return Measured(measure, objects) if measure else None


def spent(color: str) -> Amount:
    """The mana of one colour, or `colorless`, that was spent to cast the source."""
    measure: Measure = ColorlessSpent() if color == "colorless" else ManaSpent((color,))
    return Measured(measure, SOURCE)


@count(r"(?:CastSA>)?Count\$Adamant(?:_(\d))?\.(\w+)\.(\w+)\.(\w+)")
def _adamant(scope: Scope, least: str | None, color: str, then: str, other: str) -> Amount | None:
    if color.lower() not in (*COLOR_NAMES, "colorless"):
        return None
    holds = Compare(spent(color.lower()), ">=", Number(int(least or 3)))
    return Depending(holds, scope.amount(then), scope.amount(other))


@count(r"Count\$ManaPool:(\w+)")
def _unspent(scope: Scope, color: str) -> Amount | None:
    if color == "All":
        return Measured(UnspentMana(), YOU)
    if color.lower() not in COLOR_NAMES:
        return None
    return Measured(UnspentMana(MANA_LETTERS[COLOR_NAMES.index(color.lower())]), YOU)


@condition(r"UrzaLands")
def _urza_lands(scope: Scope) -> Condition:
    yours = all_of(IsSubtype("Urza's"), ControlledBy(YOU))
    kinds = ("Mine", "Power-Plant", "Tower")
    return AllTrue(tuple(Exists(Every(all_of(yours, IsSubtype(kind)))) for kind in kinds))


@count(r"Count\$ThisTurnActivated_Activated\.(\w+)\+YouCtrl")
def _activations(scope: Scope, name: str) -> Amount | None:
    if name not in ABILITY_NAMES:
        return None
    return TimesThisTurn(On(("activate",), player=Among(YOU), label=ABILITY_NAMES[name]))
