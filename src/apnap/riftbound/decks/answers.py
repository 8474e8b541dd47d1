"""The verdicts of `deck check` and `deck swap`."""

from dataclasses import asdict
from typing import Any

from apnap.core.errors import InvalidInput
from apnap.core.verdict import Outcome, Verdict
from apnap.riftbound.cards.library import FOLDER_VARIABLE, Library
from apnap.riftbound.decks.bans import Bans
from apnap.riftbound.decks.construction import (
    TOURNAMENT_EDITION,
    cards_in,
    coverage,
    problems_of,
    unknown_names,
)
from apnap.riftbound.decks.lists import SECTIONS, DeckList
from apnap.riftbound.decks.swaps import substitutes
from apnap.riftbound.edition import limits_of

_NO_BANS = f"no ban list was given with --bans, or found in {FOLDER_VARIABLE}"
_SHOWN_IN_A_CHECK = 5


def _limits(library: Library, bans: Bans | None) -> dict[str, Any]:
    unchecked = "which sets are legal, and the exception for unchanged preconstructed decks"
    listed = bans.limits if bans else {"bans": "none"}
    return limits_of(library, tournament_rules=TOURNAMENT_EDITION, **listed, not_checked=unchecked)


def _banned_in(deck: DeckList, library: Library, bans: Bans | None) -> list[str]:
    return [
        each.name for each in cards_in(deck, library, *SECTIONS) if bans and each.name in bans.names
    ]


def check_deck(deck: DeckList, library: Library, bans: Bans | None, is_tournament: bool) -> Verdict:
    library, deck = library.for_decks(), deck.renamed(bans.aliases if bans else {})
    banned = bans.names if bans else frozenset()
    problems = problems_of(deck, library, banned, is_tournament=is_tournament)
    unknown = unknown_names(deck, library)
    if problems:
        outcome, reason = Outcome.ILLEGAL, "; ".join(each.message for each in problems)
    elif unknown:
        outcome, reason = Outcome.UNSUPPORTED, f"not in the card file: {'; '.join(unknown)}"
    elif bans is None and is_tournament:
        outcome, reason = Outcome.UNSUPPORTED, f"the deck is well built, but {_NO_BANS}"
    else:
        outcome, reason = Outcome.SUPPORTED, "the deck is legal"
    result = {
        "problems": [asdict(each) for each in problems],
        "unknown": unknown,
        "coverage": coverage(deck, library, *SECTIONS[:-1]),
        "sideboard_coverage": coverage(deck, library, "sideboard"),
        "swaps": [
            substitutes(deck, library, library.entry(name), banned, _SHOWN_IN_A_CHECK)
            for name in _banned_in(deck, library, bans)
        ],
    }
    passed = ("103", "TR 601.1", "TR 601.2.d") if is_tournament else ("103",)
    rules = tuple(dict.fromkeys(each.rule for each in problems)) or passed
    return Verdict(outcome, reason, rules, _limits(library, bans), result)


def swap_cards(
    deck: DeckList, library: Library, bans: Bans | None, name: str | None, most: int
) -> Verdict:
    """For the card named, or else for each banned card in the deck."""
    library, deck = library.for_decks(), deck.renamed(bans.aliases if bans else {})
    if name is None and bans is None:
        raise InvalidInput(f"{_NO_BANS}; or name a card with --ban")
    entries = [
        library.entry(each) for each in ([name] if name else _banned_in(deck, library, bans))
    ]
    if name and entries[0].facts not in cards_in(deck, library, *SECTIONS):
        raise InvalidInput(f"{entries[0].facts.name} is not in the deck")
    swaps = [substitutes(deck, library, each, bans.names if bans else (), most) for each in entries]
    unmodelled = [each["name"] for each in swaps if not each["modelled"]]
    counts = [
        f"{len(each['substitutes'])} for {each['name']}" for each in swaps if each["modelled"]
    ]
    reasons = [f"substitutes: {', '.join(counts)}"] * bool(counts)
    reasons += [f"no claim is made about {each}, which is not modelled" for each in unmodelled]
    outcome = Outcome.UNSUPPORTED if unmodelled else Outcome.SUPPORTED
    reason = "; ".join(reasons) or "no card in the deck is banned"
    return Verdict(outcome, reason, ("103", "TR 601.2.d"), _limits(library, bans), {"swaps": swaps})
