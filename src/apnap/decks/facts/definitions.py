"""The facts in a card's definition, for card JSON and the starter pool."""

from collections.abc import Iterable

from apnap.decks.facts.printed import BASIC_LANDS, COLORS, PARTNER_WITH, Face, Facts, facts_from
from apnap.engine.mechanics.adding_mana import AddMana
from apnap.engine.mechanics.drawing import Search
from apnap.engine.mechanics.filters import IsSubtype, IsType, Named
from apnap.engine.mechanics.rare.mana_kinds import ManaIf, ManaInCombination, ManaTogether
from apnap.engine.state.abilities import Activated, Keyword, Mana, ManaAbility, ManaOutput
from apnap.engine.state.card import Card, words_in, words_within
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import Word


def read_definition(card: Card) -> Facts:
    if card.layout == "prototype":  # Its inset frame is a way to cast it, and no face (CR 718.1).
        front = _face(card)._replace(text_colors=card.faces[0].cost or "")
        return facts_from(card.name, "", [front])
    faces = card.faces if len(card.faces) == 2 else (card, *card.faces)
    return facts_from(card.name, card.layout, [_face(face) for face in faces])


def _face(card: Card) -> Face:
    activated = [
        word
        for word in _own_words(card.abilities)
        if isinstance(word, ManaAbility) or (isinstance(word, Activated) and not word.special)
    ]
    steps = _own_words(activated)
    outputs = [word.adds for word in steps if isinstance(word, ManaAbility)]
    outputs += [word.mana for word in steps if isinstance(word, AddMana)]
    activation_costs = "".join(ability.cost.mana for ability in activated)
    makes = "".join(map(_produced, outputs))
    keywords = [_keyword(each) for each in card.abilities if isinstance(each, Keyword)]
    return Face(
        name=card.name,
        cost=card.cost,
        types=card.types,
        subtypes=card.subtypes,
        colors=None if card.colors is None else _letters(card.colors),
        text=card.text,
        keywords=(*card.keywords, *keywords),
        has_size=bool(card.power or card.toughness),
        activation_colors=activation_costs,
        makes=makes,
        fetches=tuple(land for word in steps for land in _fetched(word)),
        text_colors=_letters(card.text_colors),
    )


def _own_words(roots: Iterable[Word]) -> list[Word]:
    """These and all the words in them, but for those of the tokens that they make."""
    found = list(roots)
    for word in found:
        found += [part for part in words_in(word) if not isinstance(part, Card)]
    return found


def _letters(names: Iterable[str]) -> str:
    return "".join(COLORS[COLOR_NAMES.index(name)] for name in names)


def _keyword(ability: Keyword) -> str:
    named = [word.name for word in words_within(ability) if isinstance(word, Named)]
    is_partner_with = named and ability.keyword() in ("partner", "partner with")
    return PARTNER_WITH + named[0].lower() if is_partner_with else ability.keyword()


def _produced(output: ManaOutput) -> str:
    """Mana whose colour is chosen, or depends on the game, could be of any."""
    if isinstance(output, Mana):
        return "".join(output.options)
    if isinstance(output, ManaInCombination):
        return output.types
    if isinstance(output, ManaIf):
        return _produced(output.mana)
    if isinstance(output, ManaTogether):
        return "".join(map(_produced, output.parts))
    return COLORS


def _fetched(search: Word) -> list[str]:
    if not isinstance(search, Search):
        return []
    tests = words_within(search.filter)
    is_basic = any(isinstance(test, IsType) and "basic" in test.types for test in tests)
    subtypes = [test.subtype for test in tests if isinstance(test, IsSubtype)]
    kinds = [subtype for subtype in subtypes if subtype in BASIC_LANDS.values()]
    if is_basic:
        return [f"basic {kind}" for kind in kinds] or ["basic"]
    return kinds
