"""Invented cards that are no more than a wrapper for an effect or a few abilities."""

from apnap.engine.state.abilities import Spell
from apnap.engine.state.card import Card


def instant(effect, *extras, cost="{0}", **spell):
    return Card("Trick", cost, ("instant",), abilities=(Spell(effect=effect, **spell), *extras))


def artifact(*abilities, name="Gadget"):
    return Card(name, "{0}", ("artifact",), abilities=abilities)
