"""A kind of card as a test: of a card, of an event, or of the deck's own list."""

from collections.abc import Callable
from dataclasses import replace

from apnap.decks.facts import Facts
from apnap.engine.state.subtypes import PLANESWALKER_TYPES
from apnap.engine.state.terms import TYPE_NAMES
from apnap.goldfish.english.code import Code, compared, denied, joined, literal
from apnap.goldfish.english.grammar.things import CREATURE, LAND, SUBTYPES, TOKEN
from apnap.goldfish.english.meaning import NotUnderstood, Quality

Qualities = tuple[tuple[Quality, ...], ...]

_FLAGS = {LAND: "is_land", CREATURE: "is_creature", TOKEN: "is_token"}
_TYPE_WORDS = (*SUBTYPES, *PLANESWALKER_TYPES, *(name.title() for name in TYPE_NAMES))


def card_test(qualities: Qualities) -> Code | None:
    """On a card named `c`. None if a card does not tell."""
    return _test(qualities, _of_card)


def event_test(qualities: Qualities) -> Code | None:
    """On an event named `e`. None if an event does not tell."""
    return _test(qualities, lambda each: Code(f'e["{_FLAGS[each]}"]') if each in _FLAGS else None)


def fits(facts: Facts, qualities: Qualities) -> bool:
    return all(
        any(_is_printed(facts, each) != each.is_negated for each in either) for either in qualities
    )


def _test(qualities: Qualities, of_one: Callable[[Quality], Code | None]) -> Code | None:
    tests = []
    for either in qualities:
        options = []
        for quality in either:
            code = of_one(replace(quality, is_negated=False))
            if code is None:
                return None
            options.append(denied(code) if quality.is_negated else code)
        tests.append(joined("or", options))
    return joined("and", tests)


def _of_card(quality: Quality) -> Code | None:
    if quality in _FLAGS:
        return Code(f"c.{_FLAGS[quality]}")
    match quality.kind:
        case "type" | "subtype":
            # "Bat" is in "Battle".
            is_part = any(quality.word in word and quality.word != word for word in _TYPE_WORDS)
            return Code(f"{literal(quality.word)} in c.type_line{'.split()' * is_part}")
        case "color":
            return Code(f"{literal(quality.word)} in c.colors")
        case "colors":
            return compared("len(c.colors)", quality.amount)
        case "cmc":
            return compared("c.cmc", quality.amount)
        case "power" | "toughness":
            size = compared(f"c.{quality.kind}", quality.amount)
            return joined("and", [Code("c.is_creature"), size])
    return None


def _is_printed(facts: Facts, quality: Quality) -> bool:
    match quality.kind:
        case "type":
            return quality.word.lower() in facts.types
        case "subtype":
            return quality.word in facts.subtypes
        case "color":
            return quality.word in facts.colors
        case "colors":
            return quality.amount.allows(len(facts.colors))
        case "cmc":
            return quality.amount.allows(facts.mana_value)
        case "permanent":
            return not {"instant", "sorcery"}.intersection(facts.types)
        case "makes mana":
            is_that_kind = not quality.word or (quality.word in facts.types and not facts.is_land)
            return bool(facts.makes) and is_that_kind
        case "makes color":
            return quality.word in facts.makes
        case "fetches":
            return bool(facts.fetches)
        case "token":
            return False
    raise NotUnderstood(f"{quality.kind} is known only of what is on the battlefield or enters it")
