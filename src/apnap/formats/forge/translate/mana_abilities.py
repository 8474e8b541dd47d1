"""Telling mana abilities from other activated abilities (CR 605.1a)."""

from apnap.engine.mechanics.adding_mana import AddMana
from apnap.engine.mechanics.flow import Sequence
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.state.abilities import Ability, Activated, ManaAbility
from apnap.engine.state.card import words_within
from apnap.engine.state.words import NOTHING, Effect
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.registry import Missing


def as_mana_ability(ability: Activated, as_instant: bool) -> Ability:
    """The ability itself, unless it could add mana, has no target and is no loyalty ability."""
    if ability.targets or ability.loyalty:
        return ability
    effects = (
        [ability.effect, *[mode.effect for mode in ability.modal.modes]]
        if ability.modal
        else [ability.effect]
    )
    if not any(_adds_mana(each) for each in effects):
        return ability
    first, *rest = (
        ability.effect.effects if isinstance(ability.effect, Sequence) else [ability.effect]
    )
    rider = in_sequence(*rest)
    if not isinstance(first, AddMana) or first.player is not YOU or _adds_mana(rider):
        raise Missing("mana ability that does not simply begin by adding its mana")
    if ability.sorcery_speed or ability.activators is not None:
        raise Missing("mana ability with a limit on who activates it or when")
    return ManaAbility(
        ability.cost,
        first.mana,
        None if rider is NOTHING else rider,
        first.spend_only,
        ability.per_turn,
        first.rider,
        as_instant,
        ability.per_object,
        ability.name,
        zones=ability.zones,
        condition=ability.condition,
        text=ability.text,
    )


def _adds_mana(effect: Effect) -> bool:
    """Mana from an ability that the effect only creates or grants does not count."""
    words = words_within(effect)
    inner = [word for each in words if isinstance(each, Ability) for word in words_within(each)]
    return any(isinstance(word, AddMana) and word not in inner for word in words)
