"""The rules for building a Commander deck, but for copies and bans (CR 903.3-5, 702.124)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from apnap.api.deck import Deck
from apnap.decks.facts import BASIC_LANDS, COLORS, Facts, color_letters
from apnap.decks.facts.printed import CHOOSES_BACKGROUND, DOCTORS_COMPANION, PARTNER, PARTNER_WITH
from apnap.decks.legality.findings import Finding
from apnap.decks.legality.formats import COMMANDER_CARDS
from apnap.engine.state.subtypes import carriers_of
from apnap.engine.state.terms import CREATURE

_MOST_COMMANDERS = 2  # CR 702.124g


def problems(deck: Deck, facts: Mapping[str, Facts]) -> Iterator[Finding]:
    size = sum(deck.main.values()) + sum(deck.commanders.values())
    if size != COMMANDER_CARDS:
        message = f"the deck has {size} cards, and needs exactly {COMMANDER_CARDS}"
        yield Finding("size", message, "903.5a")
    commanders = [facts[name] for name in sorted(Counter(deck.commanders).elements())]
    yield from _commander_problems(commanders)
    if not commanders:
        return
    identity = deck_identity(deck, facts)
    allowed = f"the commander's colour identity is {identity or 'colourless'}"
    for name in sorted(deck.main):
        if outside := _without(facts[name].identity, identity):
            message = f"{name} has {outside} in its colour identity, and {allowed}"
            yield Finding("identity", message, "903.5c", name)
        elif outside := _without(colors_needed(facts[name]), identity):
            message = f"{name} has a basic land type and makes {outside}, and {allowed}"
            yield Finding("identity", message, "903.5d", name)


def sideboard_notes(deck: Deck, facts: Mapping[str, Facts]) -> Iterator[Finding]:
    """Sites keep cards under consideration there, so a sideboard is passed over, not refused."""
    if unused := sum(n for name, n in deck.sideboard.items() if not facts[name].is_companion):
        message = f"Commander has no sideboards, so the {unused} card(s) there are not checked"
        yield Finding("sideboard", message, "903.5e")


def colors_needed(facts: Facts) -> str:
    """The colours that a commander must have for this card to be in its deck (CR 903.5c-d)."""
    has_basic_type = any(subtype in BASIC_LANDS.values() for subtype in facts.subtypes)
    return color_letters(facts.identity + (facts.makes if has_basic_type else ""))


def deck_identity(deck: Deck, facts: Mapping[str, Facts]) -> str:
    """CR 702.124c. A colour that is chosen (CR 903.4b) is the one that allows the most cards."""
    commanders = [facts[name] for name in deck.commanders]
    printed = color_letters("".join(commander.identity for commander in commanders))
    spare = _without(COLORS, printed)
    chosen = min(len(spare), sum(commander.chooses_color for commander in commanders))
    needs = [colors_needed(facts[name]) for name in deck.main]
    return min(
        (color_letters(printed + "".join(extra)) for extra in combinations(spare, chosen)),
        key=lambda identity: sum(bool(_without(need, identity)) for need in needs),
    )


def _commander_problems(commanders: Sequence[Facts]) -> Iterator[Finding]:
    if not commanders:
        yield Finding("commander", "the deck has no commander", "903.3")
    elif len(commanders) > _MOST_COMMANDERS:
        message = f"the deck has {len(commanders)} commanders, and may have {_MOST_COMMANDERS}"
        yield Finding("commander", message, "702.124g")
    else:
        for commander in commanders:
            if problem := _unfit(commander, commanders):
                yield problem
        first, second = commanders[0], commanders[-1]
        if len(commanders) > 1 and not (_accepts(first, second) or _accepts(second, first)):
            message = f"{first.name} and {second.name} cannot be commanders together"
            yield Finding("commander", message, _pairing_rule(first, second))


def _unfit(facts: Facts, commanders: Sequence[Facts]) -> Finding | None:
    if _is_background(facts):
        if any(CHOOSES_BACKGROUND in commander.partners for commander in commanders):
            return None
        message = f"{facts.name} is a Background, and no commander chooses one"
        return Finding("commander", message, "702.124k", facts.name)
    if facts.can_command:
        return None
    return Finding("commander", f"{facts.name} cannot be a commander", "903.3", facts.name)


def _accepts(first: Facts, second: Facts) -> bool:
    """Whether an ability of the first lets the second be a commander beside it."""
    for way in first.partners:
        if way == CHOOSES_BACKGROUND:
            is_met = _is_background(second)
        elif way == DOCTORS_COMPANION:
            is_met = _is_only_a_doctor(second)
        elif way.startswith(PARTNER_WITH):
            is_met = way == _wanting(second) and _wanting(first) in second.partners
        else:
            is_met = way in second.partners
        if is_met:
            return True
    return False


def _pairing_rule(first: Facts, second: Facts) -> str:
    """The clause of the one partner ability that they have, or else the general one."""
    rules = {_rule_of(way) for way in (*first.partners, *second.partners)}
    return "702.124f" if len(rules) > 1 else rules.pop() if rules else "702.124a"


def _rule_of(way: str) -> str:
    if way.startswith(PARTNER_WITH):
        return "702.124j"
    rules = {PARTNER: "702.124h", CHOOSES_BACKGROUND: "702.124k", DOCTORS_COMPANION: "702.124m"}
    return rules.get(way, "702.124i")


def _wanting(facts: Facts) -> str:
    return PARTNER_WITH + facts.name.lower()


def _is_background(facts: Facts) -> bool:
    return {"legendary", "enchantment"} <= set(facts.types) and "Background" in facts.subtypes


def _is_only_a_doctor(facts: Facts) -> bool:
    creature_types = {subtype for subtype in facts.subtypes if carriers_of(subtype) & CREATURE}
    is_legend = "legendary" in facts.types and facts.is_creature
    return is_legend and creature_types == {"Time Lord", "Doctor"}


def _without(colors: str, others: str) -> str:
    return "".join(color for color in colors if color not in others)
