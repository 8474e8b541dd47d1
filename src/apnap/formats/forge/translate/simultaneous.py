"""Forge's `DamageMap`: the damage of several effects, dealt as one event."""

from apnap.engine.mechanics.damage import DamageAtOnce
from apnap.engine.mechanics.flow import Sequence
from apnap.engine.mechanics.naming import Afterwards
from apnap.engine.mechanics.noting import Noting
from apnap.engine.state.card import words_within
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.registry import Missing


def at_once(effect: Effect) -> Effect:
    if any(isinstance(word, (Noting, Afterwards)) for word in words_within(effect)):
        raise Missing("result of damage that is yet to be dealt")
    return DamageAtOnce(effect)


def gather_damage(chain: Effect) -> Effect:
    """A chain whose damage is held from its start up to the `DamageResolve` in it."""
    effects = chain.effects if isinstance(chain, Sequence) else (chain,)
    for index, each in enumerate(effects):
        if isinstance(each, DamageAtOnce):
            return in_sequence(
                at_once(in_sequence(*effects[:index], each.effect)), *effects[index + 1 :]
            )
    raise Missing("DamageMap without DamageResolve")
