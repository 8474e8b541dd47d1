"""Forge's sentences for the prevention of all damage to or by an object."""

from apnap.engine.mechanics.patterns import DamageEvent
from apnap.engine.mechanics.rewrites import Prevent
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import Filter

PREVENTION = r"Prevent all (combat )?damage that would be dealt (to|by|to and dealt by) CARDNAME\."


def prevention_of(subject: Filter, is_combat: bool, way: str) -> list[Ability]:
    events = []
    if way.startswith("to"):
        events.append(DamageEvent(to=subject, combat=is_combat))
    if way.endswith("by"):
        events.append(DamageEvent(subject, combat=is_combat))
    return [Replacement(event, Prevent(), text="Prevention") for event in events]
