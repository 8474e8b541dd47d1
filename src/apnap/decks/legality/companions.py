"""Whether the companions in a sideboard can be used. One that cannot is still a legal card."""

from collections import Counter
from collections.abc import Iterator, Mapping

from apnap.api.deck import Deck
from apnap.decks.facts import Facts
from apnap.decks.legality.commander import deck_identity
from apnap.decks.legality.findings import Finding
from apnap.decks.legality.formats import FormatList, Status
from apnap.engine.mechanics.rare.having_abilities import HasActivatedAbility
from apnap.engine.rules.opening import deal
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.context import Context
from apnap.engine.state.pregame import pregame_action
from apnap.engine.state.settings import Settings
from apnap.engine.state.terms import NOBODY, SIDEBOARD


def companion_notes(
    deck: Deck, facts: Mapping[str, Facts], listing: FormatList
) -> Iterator[Finding]:
    is_commander = listing.format == "commander"
    for name in sorted(name for name in deck.sideboard if facts[name].is_companion):
        obstacle = _commander_obstacle(deck, facts, name, listing) if is_commander else None
        is_met = None if obstacle else _condition_is_met(deck, facts, name, is_commander)
        if is_met is False:
            obstacle = "the deck does not meet its condition", "702.139a"
        if obstacle:
            message = f"{name} cannot be the companion: {obstacle[0]}"
            yield Finding("no_companion", message, obstacle[1], name)
        elif is_met:
            yield Finding("companion", f"{name} can be the companion", "702.139a", name)
        else:
            message = f"{name} may be the companion: its condition needs cards that are unsupported"
            yield Finding("unknown_companion", message, "702.139a", name)


def _commander_obstacle(
    deck: Deck, facts: Mapping[str, Facts], name: str, listing: FormatList
) -> tuple[str, str] | None:
    if listing.status(name) in (Status.BANNED, Status.NOT_LEGAL):
        return "Commander does not allow it", "100.6"
    if name in deck.main or name in deck.commanders:
        return "the deck has a card of that name", "903.11a"
    if not set(facts[name].identity) <= set(deck_identity(deck, facts)):
        return "it is outside the commander's colour identity", "903.11a"
    return None


def _condition_is_met(
    deck: Deck, facts: Mapping[str, Facts], name: str, is_commander: bool
) -> bool | None:
    """The engine judges, as it does before a game. None if it cannot.

    An unsupported card is stood in for by one with its name, cost and types, but no abilities.
    """
    cards = deck.cards
    counts = Counter(deck.main) + Counter(deck.commanders)
    action = None
    if not cards.missing(name):
        action = pregame_action(cards.definition(name).traits, "companion")
    if action is None:
        return None
    unsupported = deck.unsupported_among(counts)
    if unsupported and any(isinstance(word, HasActivatedAbility) for word in words_within(action)):
        return None
    try:
        stand_ins = {each: _stand_in(facts[each]) for each in unsupported}
    except ValueError:  # a mana symbol that the engine lacks
        return None
    library = [stand_ins.get(each) or cards.definition(each) for each in counts.elements()]
    settings = Settings(2, False, 0, 1, 0, is_commander)
    state = deal(settings, [library, []], 0, NOBODY, False, [], [[cards.definition(name)]])
    return action.holds(state, Context(state.ref(state.first(0, SIDEBOARD)), 0, action))


def _stand_in(facts: Facts) -> Card:
    return Card(facts.name, facts.cost, facts.modelled_types, facts.subtypes)
