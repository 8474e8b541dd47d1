"""How a spell was cast, and what was paid for it besides mana."""

import re

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured, NotedNumber, X
from apnap.engine.mechanics.conditions import AllTrue, AnyTrue, Compare, During, Exists, YourTurn
from apnap.engine.mechanics.cost_parts import PAID
from apnap.engine.mechanics.filters import Among, Has, HasStatus, Not, OwnedBy
from apnap.engine.mechanics.measures import TimesPaid
from apnap.engine.mechanics.plays import AnnouncedX, NotedInCasting
from apnap.engine.mechanics.rare.following import AsSpell
from apnap.engine.mechanics.rare.linking import IsEarmarked
from apnap.engine.mechanics.rare.play_facts import ModesChosen, NotedInPlay
from apnap.engine.mechanics.relations import WasCast
from apnap.engine.mechanics.selectors import SOURCE, YOU, AsTheyAre, Noted, Those
from apnap.engine.state.context import LIFE_FOR_MANA
from apnap.engine.state.words import ZERO, Amount, Condition, Filter, Selector
from apnap.formats.forge.translate.compose import all_of, any_of, together
from apnap.formats.forge.translate.plays import of_the_spell
from apnap.formats.forge.translate.registry import (
    Missing,
    condition,
    count,
    defined_objects,
    object_measure,
    object_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_YOU, was_paid

OPTIONAL_COST = "additional cost"
PRESENT = "controlled as it was cast"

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
}
_CONDITIONS = {
    "Teamwork": "teamwork",
    "PromisedGift": "gift",
    "OptionalGenericCostPaid": OPTIONAL_COST,
    "Foretold": "foretell",
    "Freerunning": "freerunning",
    "Prowl": "prowl",
    "Madness": "madness",
    "Escaped": "escape",
    "AltCost": "alternative cost",
}
_PAID_WITH = {
    "Returned": "return",
    "Sacrificed": "sacrifice",
    "Discarded": "discard",
    "Exiled": "exile",
    "Collected": "exile",
}
_IN_SPELLS_COST = {
    "Sacrificed": {"Sac": "sacrifice"},
    "Discarded": {"Discard": "discard"},
    "Exiled": {"Exile": "exile", "ExileFromGrave": "exile", "ExileFromHand": "exile"},
    "Tapped": {"tapXType": "tap"},
    "Revealed": {
        "Reveal": "reveal",
        "ChooseCard": "behold",
        "RevealOrChoose": "behold",
        "Behold": "behold",
    },
}
_PAID_PROPERTIES = {
    "escaped": "escape",
    "evoked": "evoke",
    "dashed": "dash",
    "surged": "surge",
    "spectacle": "spectacle",
    "bargained": "bargain",
    "warped": "warp",
    "madness": "madness",
}

object_property.constants(
    {key: Has(TimesPaid(name), ">", ZERO) for key, name in _PROPERTIES.items()}
)

object_property.constants(
    {
        "CastSaSource": Among(AsSpell()),
        "foretold": any_of(IsEarmarked("foretold"), Has(TimesPaid("foretell"), ">", ZERO)),
        "kicked": Has(TimesPaid("kicker"), ">", ZERO),
        "wasCast": WasCast(),
        "wasCastByYou": WasCast(by=IS_YOU),
        "copiedSpell": HasStatus(("copy",)),
        "nonCopiedSpell": Not(HasStatus(("copy",))),
        "wasCastFromCommand": WasCast(("command",)),
    }
)
condition.constants({key: was_paid(name) for key, name in _CONDITIONS.items()})

defined_objects.constants(
    {
        "Convoked": NotedInCasting(PAID + "convoke"),
        "Collected": NotedInCasting(PAID + "exile"),
        "Emerged": NotedInCasting(PAID + "emerge"),
        "MovedToGrave": AsTheyAre(Noted(PAID + "graveyard")),
    }
)
count.constants({"CastSA>Count$xPaid": Measured(AnnouncedX(), SOURCE)})
condition.constants(
    {
        "Emerged": was_paid("emerge"),
        "Kicked 1": was_paid("first kicker"),
        "Kicked 2": was_paid("second kicker"),
    }
)


@object_property(r"CastSa Spell\.(.+)")
def _as_cast(scope: Scope, text: str) -> Filter:
    return of_the_spell(scope, text)


@count(rf"CastSA>({'|'.join(_PAID_WITH)})\$(\w+)")
def _of_what_paid(scope: Scope, name: str, summary: str) -> Amount | None:
    objects = NotedInCasting(PAID + _PAID_WITH[name])
    if summary == "Amount":
        return Count(objects)
    measure = object_measure.find(scope, summary)
    return Measured(measure, objects) if measure else None


@defined_objects(rf"({'|'.join(_IN_SPELLS_COST)})(?:Cards)?")
def _paid_for_the_spell(scope: Scope, name: str) -> Selector | None:
    """What an additional cost on another line of the script was paid with."""
    found = []
    for part, action in _IN_SPELLS_COST[name].items():
        cost = rf"^(Mode\$ (Raise|Optional)Cost|SP\$ Permanent|Kicker|AlternateAdd).*\b{part}<"
        if any(re.search(cost, text) for _, text in scope.unit.face.lines) and not scope.is_granted:
            found.append(action)
    return (
        together(*[NotedInCasting(PAID + each) for each in dict.fromkeys(found)]) if found else None
    )


@condition(r"IfCastInOwnMainPhase")
def _addendum(scope: Scope) -> Condition:
    """It resolves in the phase that it was cast in (CR 500.2)."""
    return AllTrue((Exists(Those(SOURCE, WasCast())), YourTurn(), During(("main1", "main2"))))


@condition(r"Presence_\w+")
def _revealed_or_controlled(scope: Scope) -> Condition:
    controlled = AllTrue((was_paid(PRESENT), Exists(Those(SOURCE, WasCast()))))
    return AnyTrue((was_paid(OPTIONAL_COST), controlled))


@count(r"CastSA>(Count\$OptionalGenericCostPaid[\w.]+)")
def _of_the_cast(scope: Scope, text: str) -> Amount:
    return scope.amount(text)


object_measure.constants({"NumTimesChoseMode": ModesChosen(), "TimesKicked": TimesPaid("kicker")})
count.constants({"SVar$CostCountersRemoved": NotedNumber(PAID + "counters")})


@object_property(r"wasCastFrom(Your|Their)?(Hand|Graveyard|Exile|Library)(ByYou)?")
def _cast_from(scope: Scope, whose: str | None, zone: str, by_you: str | None) -> Filter:
    cast = WasCast((zone.lower(),), IS_YOU) if by_you else WasCast((zone.lower(),))
    return all_of(cast, OwnedBy(YOU)) if whose == "Your" else cast


@count(r"Count\$xPaid")
def _x(scope: Scope) -> Amount:
    if not scope.has_x and _is_about_turning_up(scope):  # CR 702.37f, 702.168e
        return Measured(AnnouncedX(), SOURCE)
    if not scope.has_x:
        raise Missing("X announced for another spell or ability")
    return X()


def _is_about_turning_up(scope: Scope) -> bool:
    lines = scope.unit.face.lines
    has_x = any(key == "K" and re.match(r"(Morph|Disguise):X", text) for key, text in lines)
    return has_x and not scope.is_granted


@count(r"Count\$TimesPaid\.(\w+)")
def _times_paid(scope: Scope, name: str) -> Amount:
    return Measured(TimesPaid(name.lower()), SOURCE)


@condition(r"LifePaid")
def _life_was_paid(scope: Scope) -> Condition:
    ability = scope.objects("TriggeredSpellAbility")
    paid = [Measured(NotedInPlay(name), ability) for name in (PAID + "life", LIFE_FOR_MANA)]
    life = scope.amounts_named["TriggerCount$LifeAmount"] = Arithmetic(paid[0], "+", paid[1])
    return Compare(life, ">", ZERO)


@condition(r"Sacrificed")
def _something_was_sacrificed(scope: Scope) -> Condition:
    return Exists(NotedInCasting(PAID + "sacrifice", scope.objects("TriggeredSpellAbility")))


@defined_objects(r"CastSA>Collected")
def _evidence(scope: Scope) -> Selector:
    return scope.objects("Collected")


@object_property(f"({'|'.join(_PAID_PROPERTIES)})")
def _was_paid_for(scope: Scope, name: str) -> Filter:
    was_paid = Has(TimesPaid(_PAID_PROPERTIES[name]), ">", ZERO)
    return any_of(was_paid, IsEarmarked(name)) if name == "warped" else was_paid  # CR 702.185b


@condition(r"(Bargain|Surge)(?:ed)?")
def _was_paid(scope: Scope, name: str) -> Condition:
    return was_paid(name.lower())
