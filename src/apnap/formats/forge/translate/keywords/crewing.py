"""Crew, saddle and station: tapping creatures for a permanent."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.cost_parts import PAID, PayWith, PayWithPower
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.crewing import CrewsAs, PowerFor
from apnap.engine.mechanics.filters import IS_CREATURE, Among, Not
from apnap.engine.mechanics.keyword_abilities import ITSELF, Crew, Shorthand
from apnap.engine.mechanics.looking_back import InvolvedThisTurn
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.rare.designations import BecomeSaddled
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.selectors import FromEvent, Noted, Those
from apnap.engine.state.abilities import Ability, Activated, Cost
from apnap.engine.state.words import Amount, Number, Pattern, Selector
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.keywords.parts import Meaning, numbered
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import count, keyword, object_property, static, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.stock import took_part
from apnap.formats.forge.translate.triggering import Watch

_CREWING = {
    "Activated.Crew+Vehicle": "crew",
    "Activated.Saddle+Mount": "saddle",
    "Activated.Station": "station",
}


# Crewing and saddling are `action` events, of each creature and then of the permanent.
def _riders(label: str) -> Selector:
    return InvolvedThisTurn(On(("action",), other=ITSELF, label=label))


object_property.constants(
    {
        "CrewedThisTurn": Among(_riders("crew")),
        "SaddledThisTurn": Among(_riders("saddle")),
        "CrewedBySourceThisTurn": Among(
            InvolvedThisTurn(On(("action",), ITSELF, label="crew"), "other")
        ),
        "TriggeredCrew": took_part(On(("action",), other=ITSELF, label="crew")),
    }
)
count.constants(
    {"Count$CrewSize": Count(InvolvedThisTurn(On(("action",), other=ITSELF, label="crew")))}
)


@keyword(r"Crew:([0-9]{1,3})")
def _crew(scope: Scope, power: str) -> Meaning:
    return [Crew(int(power))]


@keyword(r"Crew:([0-9]{1,3}):ActivationLimit\$ ?1")
def _crew_once(scope: Scope, power: str) -> Meaning:
    ability = Crew(int(power)).abilities[0]
    assert isinstance(ability, Activated)
    return [Shorthand("crew", (replace(ability, per_turn=1),))]


@numbered("Saddle")
def _saddle(scope: Scope, power: Number) -> Meaning:
    """CR 702.171."""
    riders = Cost(parts=(PayWithPower(power.number, "saddle"),))
    return [Activated(riders, sorcery_speed=True, name="saddle", effect=BecomeSaddled())]


@numbered("Station")
def _station(scope: Scope, threshold: Amount) -> Meaning:
    """CR 702.184. The script's own static abilities say what happens at the threshold."""
    crew = PayWith("tap", all_of(IS_CREATURE, Not(ITSELF)))
    charge = PutCounters("charge", Measured(PowerFor("station"), Noted(PAID + "tap")))
    return [Activated(Cost(parts=(crew,)), sorcery_speed=True, name="station", effect=charge)]


@static("TapPowerValue")
def _crews_as(line: Line) -> list[Ability]:
    kinds = line.need("ValidSA").split(",")
    if not set(kinds) <= _CREWING.keys():
        line.refuse("ValidSA")
    value = line.choice("Value", ("Toughness", "1", "2", "3")) or line.refuse("Value")
    keywords = tuple(_CREWING[kind] for kind in kinds)
    bonus = int(value) if value.isdigit() else 0
    return placed(line, [CrewsAs(line.filter("ValidCard"), keywords, bonus, not bonus)])


@count(r"Crewed\$Valid (.+)")
def _crew_members(scope: Scope, valid: str) -> Amount:
    return Count(Those(_riders("crew"), scope.filter(valid)))


@trigger("Crewed", "Saddled")
def _crews(line: Line) -> Watch:
    """CR 702.122b, 702.171c."""
    line.scope.objects_named["TriggeredCrew"] = FromEvent("card")
    for name in ("TriggeredCard", "TriggeredVehicle"):
        line.scope.objects_named[name] = FromEvent("other")
    label = "crew" if line.name == "Crewed" else "saddle"
    return Watch(On(("action",), line.filter("ValidCrew"), line.filter("ValidCard"), label=label))


@trigger("BecomesCrewed", "BecomesSaddled")
def _becomes_crewed(line: Line) -> Watch:
    """CR 702.122d."""
    state = line.name.removeprefix("Becomes")
    key = "ValidSaddled" if line.has("ValidSaddled") else "ValidCard"
    pattern = On(("action",), line.filter(key), label=state.lower())
    if not line.flag(f"FirstTime{state}"):
        return Watch(pattern)
    first: Pattern = FirstTime(pattern, "card")
    if line.has("ValidCrewAmount"):
        first = While(first, Compare(Count(_riders("crew")), "=", line.amount("ValidCrewAmount")))
    return Watch(first)
