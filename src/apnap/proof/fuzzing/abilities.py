"""The abilities of a card, and whether each has run."""

from collections.abc import Set

from apnap.api.sight import text_of
from apnap.engine.state.abilities import NO_COST, Ability, Enchant, ExtraCost, Keyword, Morph, Spell
from apnap.engine.state.card import Card
from apnap.engine.state.words import NOTHING, Word, words_held


def abilities_of(card: Card) -> list[Ability]:
    """Those of every face that do something. A marker, such as devoid or partner, does not."""
    own = [each for face in (card, *card.faces) for each in face.abilities]
    return [each for each in own if not _is_marker(each)]


def _is_marker(ability: Ability) -> bool:
    if isinstance(ability, Keyword):
        return all(_is_marker(part) for part in ability.abilities)
    return isinstance(ability, Spell) and ability.effect is NOTHING and not ability.modal


def has_run(card: Card, ability: Ability, used: Set[Word]) -> bool:
    """A keyword has run if any ability that it stands for has, and a cost once it is paid."""
    if ability in used:
        return True
    if isinstance(ability, Keyword):
        return any(has_run(card, part, used) for part in ability.abilities)
    if isinstance(ability, Enchant):
        return any(face.traits.kit.spell in used for face in (card, *card.faces))
    costs = words_held(ability) if isinstance(ability, (ExtraCost, Morph)) else []
    return any(cost in used and cost is not NO_COST for cost in costs)


def shown(ability: Ability) -> str:
    return text_of(ability).replace("\n", " ")
