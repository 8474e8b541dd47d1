"""Whether a deck keeps to the rules and the list of a format, and how much of it can be played."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from apnap.api.deck import Deck
from apnap.decks.facts import Facts, facts_of
from apnap.decks.legality import commander
from apnap.decks.legality.companions import companion_notes
from apnap.decks.legality.findings import Finding, Legality
from apnap.decks.legality.formats import (
    LEAST_CARDS,
    MOST_IN_SIDEBOARD,
    FormatList,
    Status,
    barred_from_decks,
)

_TOURNAMENT_RULES = "100.6"  # Formats, bans and restrictions are theirs.


def every_name(deck: Deck) -> list[str]:
    return sorted({*deck.commanders, *deck.main, *deck.sideboard})


def check_deck(deck: Deck, listing: FormatList) -> Legality:
    """Outside Commander, commanders count as part of the main deck."""
    facts = {name: facts_of(deck.cards, name) for name in every_name(deck)}
    counts = Counter(deck.main) + Counter(deck.commanders)
    notes = list(companion_notes(deck, facts, listing))
    if listing.format == "commander":
        problems = list(commander.problems(deck, facts))
        notes += commander.sideboard_notes(deck, facts)
    else:
        problems = list(_size_problems(counts.total(), sum(deck.sideboard.values())))
        counts += Counter(deck.sideboard)

    unknown = []
    for name in sorted(counts):
        problems += _card_problems(facts[name], counts[name], listing, deck.sideboard)
        if _is_unknown(facts[name], listing):
            unknown.append(name)
    return Legality(listing, tuple(problems), tuple(unknown), tuple(notes))


def engine_support(deck: Deck) -> dict[str, Any]:
    """By copies, of the main deck and commanders. The sideboard has the same figures apart."""
    played = _support_among(deck, Counter(deck.main) + Counter(deck.commanders))
    return played | {"sideboard": _support_among(deck, deck.sideboard)}


def _support_among(deck: Deck, counts: Mapping[str, int]) -> dict[str, Any]:
    unsupported = deck.unsupported_among(sorted(counts))
    total = sum(counts.values())
    supported = total - sum(counts[name] for name in unsupported)
    return {
        "total": total,
        "supported": supported,
        "share": supported / total if total else None,
        "unsupported": unsupported,
    }


def _size_problems(size: int, sideboard: int) -> Iterator[Finding]:
    if size < LEAST_CARDS:
        yield Finding("size", f"the deck has {size} cards, and needs {LEAST_CARDS}", "100.2a")
    if sideboard > MOST_IN_SIDEBOARD:
        message = f"the sideboard has {sideboard} cards, and may have {MOST_IN_SIDEBOARD}"
        yield Finding("sideboard", message, "100.4a")


def _card_problems(
    facts: Facts, copies: int, listing: FormatList, sideboard: Mapping[str, int]
) -> Iterator[Finding]:
    name, status, title = facts.name, listing.status(facts.name), listing.format.title()
    if barred := barred_from_decks(facts):
        yield Finding("not_legal", f"{name} {barred[0]}", barred[1], name)
    elif status is Status.BANNED:
        yield Finding("banned", f"{name} is banned in {title}", _TOURNAMENT_RULES, name)
    elif status is Status.NOT_LEGAL:
        yield Finding("not_legal", f"{name} is not legal in {title}", _TOURNAMENT_RULES, name)

    most = listing.most_copies(facts)
    if copies <= most:
        return
    is_commander = listing.format == "commander"
    is_shared = name in sideboard and not is_commander
    found = f"{name} has {copies} copies{' with the sideboard' if is_shared else ''}"
    if status is Status.RESTRICTED:
        yield Finding("restricted", f"{found}, and is restricted to 1", _TOURNAMENT_RULES, name)
    else:
        usual = "903.5b" if is_commander else "100.4a" if is_shared else "100.2a"
        rule = usual if facts.copies is None else "113.6n"
        yield Finding("copies", f"{found}, and may have {most}", rule, name)


def _is_unknown(facts: Facts, listing: FormatList) -> bool:
    is_settled = facts.is_free_basic or barred_from_decks(facts) is not None
    return listing.status(facts.name) is Status.UNKNOWN and not is_settled
