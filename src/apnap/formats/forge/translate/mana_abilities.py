"""Telling mana abilities from other activated abilities (CR 605.1a)."""

from dataclasses import replace

from apnap.engine.mechanics.adding_mana import AddMana, ChosenMana
from apnap.engine.mechanics.choosing import ChooseWord
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.establishing import WhenYouDo
from apnap.engine.mechanics.flow import If, Sequence
from apnap.engine.mechanics.plays import HasSorceryTiming
from apnap.engine.mechanics.rare.choosing import ForgetChoice
from apnap.engine.mechanics.rare.mana_kinds import ManaIf, ManaOfColorChosen, ManaTogether
from apnap.engine.mechanics.rare.mana_making import ManaByEffect, Produce
from apnap.engine.mechanics.rare.rewording import rewritten
from apnap.engine.mechanics.selectors import YOU, Noted, Those
from apnap.engine.state.abilities import Ability, Activated, ManaAbility
from apnap.engine.state.card import words_within
from apnap.engine.state.words import NOTHING, Effect, Word
from apnap.formats.forge.translate.compose import all_true, equal, in_sequence
from apnap.formats.forge.translate.registry import Missing

_IN_TIME = Exists(Those(YOU, HasSorceryTiming()))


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
    steps = ability.effect.effects if isinstance(ability.effect, Sequence) else (ability.effect,)
    first, rest = _leading_mana(list(steps))
    rider = in_sequence(*rest)
    if ability.activators is not None:
        raise Missing("mana ability with a limit on who activates it")
    if first is None or first.player is not YOU or _adds_mana(rider):
        first, rider = _by_effect(ability), NOTHING
    return ManaAbility(
        ability.cost,
        first.mana,
        None if rider is NOTHING else rider,
        first.spend_only,
        ability.per_turn,
        first.rider,
        as_instant or ability.sorcery_speed,
        ability.per_object,
        ability.name,
        zones=ability.zones,
        condition=all_true([ability.condition, _IN_TIME if ability.sorcery_speed else None]),
        text=ability.text,
    )


def _by_effect(ability: Activated) -> AddMana:
    """The whole ability as one addition of mana, all of it on the same terms and for one player."""
    addings = [word for word in words_within(ability.effect) if isinstance(word, AddMana)]
    terms = {repr((each.player, each.spend_only, each.rider)) for each in addings}
    is_for_one = all(each.player is YOU or isinstance(each.player, Noted) for each in addings)
    is_usual = not any(each.you_choose or each.mana.is_piecemeal() for each in addings)
    grants = any(isinstance(word, Ability) for word in words_within(ability.effect))
    if ability.modal or len(terms) != 1 or not is_for_one or not is_usual or grants:
        raise Missing("mana ability that does not simply begin by adding its mana")

    def produced(word: Word) -> Word:
        return Produce(word.mana, word.player) if isinstance(word, AddMana) else word

    return replace(addings[0], mana=ManaByEffect(rewritten(ability.effect, produced)))


def _leading_mana(steps: list[Effect]) -> tuple[AddMana | None, list[Effect]]:
    """The instructions that begin by adding mana, as one, and those that follow."""
    head, *rest = steps
    if equal(head, ChooseWord("color")) and rest and isinstance(rest[0], AddMana):
        adding = rest[0]
        if isinstance(adding.mana, ChosenMana) and not adding.mana.others:
            others = [each for each in rest[1:] if not isinstance(each, ForgetChoice)]
            return replace(adding, mana=ManaOfColorChosen(adding.mana.amount)), others
    found: list[AddMana] = []
    for step in steps:
        if isinstance(step, If) and isinstance(step.then, AddMana) and step.otherwise is NOTHING:
            found.append(replace(step.then, mana=ManaIf(step.condition, step.then.mana)))
        elif isinstance(step, AddMana):
            found.append(step)
        else:
            break
    if len(found) == 1 and found[0] is head:
        return found[0], rest
    terms = {repr((each.player, each.spend_only, each.rider)) for each in found}
    if len(terms) != 1 or "ManaInCombination" in repr(found):
        return None, steps
    together = ManaTogether(tuple(each.mana for each in found))
    return replace(found[0], mana=together), steps[len(found) :]


def _adds_mana(effect: Effect) -> bool:
    """Mana from an ability that the effect only creates or grants does not count."""
    words = words_within(effect)
    inner = [
        word
        for each in words
        if isinstance(each, (Ability, WhenYouDo))
        for word in words_within(each)
    ]
    return any(isinstance(word, AddMana) and word not in inner for word in words)
