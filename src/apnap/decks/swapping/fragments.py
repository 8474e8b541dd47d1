"""What can be known of a card that the engine does not support. It is never played."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from apnap.api.cards import Cards, scripted_token
from apnap.core.errors import Error
from apnap.decks.facts import Facts
from apnap.engine.mechanics.flow import Sequence
from apnap.engine.state.abilities import Ability, Cost, Mana, ManaAbility, Resolvable
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.words import Effect, Nothing
from apnap.formats.forge.script import Face, parse_parameters, parse_script
from apnap.formats.forge.translate.abilities import abilities_of, keywords_of
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.unit import Unit

# The parameters that say what a line does, to what and when. The rest only refine that.
_GIST = re.compile(
    "SP|AB|DB|Cost|Mode|Execute|SubAbility|Choices|Phase|Valid(Player|Cards?|Tgts)|TargetType"
    "|Defined|Origin|Destination|Change(Type|Num)|Num(Dmg|Cards|Att|Def)|LifeAmount|Produced|Amount"
    "|Token(Script|Amount)|Counter(Type|Num)|Affected|Add(Power|Toughness|Keyword)|KW|DigNum"
    "|SacValid|Planeswalker"
)
_SIZE_OF_A_STAR = 2


class Fragments(NamedTuple):
    """`card` has the abilities of `read` of the script's `lines`, some of them only in outline."""

    card: Card
    read: int
    lines: int


def fragments_of(cards: Cards, facts: Facts) -> Fragments:
    """Of the front face of one of Forge's cards."""
    assert cards.forge is not None  # Every other card is supported.
    face = parse_script(cards.forge.script(facts.name))[0]
    outline = Face(
        [(key, _gist(value) if "$" in value else value) for key, value in face.lines],
        {name: _gist(body) if "|" in body else body for name, body in face.svars.items()},
    )
    abilities: list[Ability] = []
    keywords: list[str] = []
    read = 0
    places = [place for place, (key, _) in enumerate(face.lines) if key in tuple("ATSRK")]
    for place in places:
        tries = (_line(each, place, cards) for each in (face, outline, _unchained(outline)))
        simple, found = next(filter(any, tries), ([], []))
        keywords += simple
        abilities += found
        read += bool(simple or found)
    if facts.makes and not any(isinstance(each, ManaAbility) for each in abilities):
        abilities.append(ManaAbility(Cost(tap=True), Mana(tuple(facts.makes))))
    power, _, toughness = (face.value("PT") or "0/0").partition("/")
    card = Card(
        facts.name,
        _cost(facts),
        facts.modelled_types,
        facts.subtypes,
        power=_number(power),
        toughness=_number(toughness),
        loyalty=_number(face.value("Loyalty") or "0"),
        keywords=tuple(keywords),
        abilities=tuple(abilities),
    )
    return Fragments(card, read, len(places))


def _gist(text: str) -> str:
    return " | ".join(
        f"{key}$ {value}" for key, value in parse_parameters(text) if _GIST.fullmatch(key)
    )


def _unchained(face: Face) -> Face:
    """With each effect cut off from those that follow it."""

    def first(text: str) -> str:
        return " | ".join(part for part in text.split(" | ") if not part.startswith("SubAbility$"))

    lines = [(key, first(value)) for key, value in face.lines]
    return Face(lines, {name: first(body) for name, body in face.svars.items()})


def _line(face: Face, place: int, cards: Cards) -> tuple[list[str], list[Ability]]:
    """The translator puts stand-ins for the pieces that it lacks, and those are kept."""
    key, value = face.lines[place]
    unit = Unit(face, _or_missing(partial(scripted_token, cards)), _or_missing(cards.definition))
    with unit.collecting():
        if key == "K":
            simple, others = keywords_of(Scope(unit), [value])
            return list(simple), list(others)
        return [], [each for each in abilities_of(Scope(unit), key, value) if not _is_idle(each)]
    return [], []


def _is_idle(ability: Ability) -> bool:
    effects = [word for word in words_within(ability) if isinstance(word, Effect)]
    is_empty = all(isinstance(effect, (Nothing, Sequence)) for effect in effects)
    return is_empty and isinstance(ability, Resolvable)


def _or_missing(load: Callable[[str], Card]) -> Callable[[str], Card]:
    def loaded(name: str) -> Card:
        try:
            return load(name)
        except Error as error:
            raise Missing(str(error)) from None

    return loaded


def _cost(facts: Facts) -> str | None:
    with suppress(ValueError):
        return facts.cost and Cost(facts.cost).mana
    return f"{{{facts.mana_value}}}"


def _number(text: str) -> int:
    return int(text[:3]) if text.isascii() and text.isdigit() else _SIZE_OF_A_STAR
