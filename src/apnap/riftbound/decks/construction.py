"""Deck construction (103), what tournaments add to it (TR 601), and a pack's coverage."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.riftbound.cards.library import Library
from apnap.riftbound.cards.packs import Status
from apnap.riftbound.decks.lists import SECTIONS, DeckList
from apnap.riftbound.kernel.model import MAIN_DECK_KINDS, Card

TOURNAMENT_EDITION = "Riftbound Tournament Rules 2026-07-16"
MOST_COPIES = 3
MOST_SIGNATURES = 3

_KINDS = {
    "legend": (("legend",), "103.1"),
    "champion": (MAIN_DECK_KINDS, "103.2.a.2"),
    "main": (MAIN_DECK_KINDS, "103.2"),
    "battlefields": (("battlefield",), "103.4"),
    "runes": (("rune",), "103.3.a"),
    "sideboard": (MAIN_DECK_KINDS, "TR 601.1.c.2"),
}


@dataclass(frozen=True)
class Problem:
    rule: str
    message: str


def cards_in(deck: DeckList, library: Library, *sections: str) -> Counter[Card]:
    """Copies by card, however each was spelt. Names that are no card are left out."""
    cards: Counter[Card] = Counter()
    for section in sections:
        for name, copies in deck.sections[section].items():
            if entry := library.find(name):
                cards[entry.facts] += copies
    return cards


def unknown_names(deck: DeckList, library: Library) -> dict[str, list[str]]:
    unknown = {}
    for name in (name for section in deck.sections.values() for name in section):
        if not library.find(name):
            try:
                unknown[name] = [f"{quoted(name)} may be {library.entry(name).facts.name}"]
            except InvalidInput as error:
                unknown[name] = [str(error)]
    return unknown


def problems_of(
    deck: DeckList, library: Library, banned: Collection[str] = (), *, is_tournament: bool = True
) -> list[Problem]:
    problems = list(_sizes(deck, is_tournament))
    for section, (kinds, rule) in _KINDS.items():
        for card in cards_in(deck, library, section):
            if card.kind not in kinds or card.is_token:
                kind = "token" if card.is_token else card.kind
                problems.append(
                    Problem(rule, f"{card.name} is a {kind}, out of place in {section}")
                )
    problems += _copies(deck, library, is_tournament)
    legends = [each for each in cards_in(deck, library, "legend") if each.kind == "legend"]
    if len(legends) == 1:
        problems += _identity(deck, library, legends[0])
    for card in cards_in(deck, library, *SECTIONS):
        if card.name in banned:
            problems.append(Problem("TR 601.2.d", f"{card.name} is banned"))
    return problems


def _sizes(deck: DeckList, is_tournament: bool) -> Iterator[Problem]:
    sizes = {name: section.total() for name, section in deck.sections.items()}
    for section, wanted, rule in (
        ("legend", 1, "103.1"),
        ("champion", 1, "103.2.a"),
        ("runes", 12, "103.3.a"),
        ("battlefields", 3, "485.4.a"),
    ):
        if sizes[section] != wanted:
            yield Problem(
                rule, f"the list has {sizes[section]} under {section}, and needs {wanted}"
            )
    main = sizes["main"] + sizes["champion"]
    if main < 40:
        yield Problem("103.2", f"the Main Deck has {main} cards with its champion, and needs 40")
    if main > 40 and is_tournament:
        yield Problem(
            "TR 601.1.b", f"the Main Deck has {main} cards; a tournament's has exactly 40"
        )
    if sizes["sideboard"] > 10 and is_tournament:
        yield Problem("TR 601.1.c.1", f"the sideboard has {sizes['sideboard']} cards, over 10")


def _copies(deck: DeckList, library: Library, is_tournament: bool) -> Iterator[Problem]:
    main = cards_in(deck, library, "champion", "main")
    side = cards_in(deck, library, "sideboard") if is_tournament else Counter[Card]()
    for card, copies in (main + side).items():
        printed = library.entry(card.name).printed
        most, rule = (1, "825.3.a") if printed and printed.is_unique else (MOST_COPIES, "103.2.b")
        if copies > most and not (printed and printed.is_unlimited):  # 002
            rule, where = (
                (rule, "") if main[card] > most else ("TR 601.1.c.3", " with the sideboard")
            )
            yield Problem(rule, f"{copies} copies of {card.name}{where}, and the most is {most}")
    for card, copies in cards_in(deck, library, "battlefields").items():
        if copies > 1:
            yield Problem("103.4.c", f"{card.name} is among the battlefields {copies} times")
    signatures = sum(copies for card, copies in main.items() if card.supertype == "signature")
    if signatures > MOST_SIGNATURES:
        yield Problem(
            "103.2.d.1", f"{signatures} Signature cards, and the most is {MOST_SIGNATURES}"
        )


def _identity(deck: DeckList, library: Library, legend: Card) -> Iterator[Problem]:
    for card in cards_in(deck, library, *SECTIONS):
        if outside := sorted(card.domains - legend.domains):
            rule = "103.1.b.4" if len(card.domains) > 1 else "103.1.b.3"
            message = f"{card.name} needs {' and '.join(outside)}, which {legend.name} lacks"
            yield Problem("103.3.a.1" if card.kind == "rune" else rule, message)
        if card.supertype == "signature" and not card.tags & legend.tags:
            yield Problem("103.2.d.2", f"{card.name} is another champion's Signature card")
    for card in cards_in(deck, library, "champion"):
        if (card.kind, card.supertype) != ("unit", "champion") or not card.tags & legend.tags:
            yield Problem("103.2.a.2", f"{card.name} is no champion unit of {legend.name}")


def coverage(deck: DeckList, library: Library, *sections: str) -> dict[str, Any]:
    """Copies whose every clause is modelled, out of all copies, unknown names included."""
    total = full = 0
    short: dict[str, dict[str, Any]] = {}
    for name, copies in (each for section in sections for each in deck.sections[section].items()):
        total += copies
        entry = library.find(name)
        if entry and entry.status is Status.FULL:
            full += copies
            continue
        reasons = [*entry.card.gaps, *entry.card.attached_gaps] if entry else ["no such card"]
        status = entry.status if entry else Status.UNSUPPORTED
        found = {"copies": 0, "status": status.value, "reasons": reasons}
        short.setdefault(entry.facts.name if entry else name, found)["copies"] += copies
    return {"total": total, "full": full, "share": full / total if total else None, "short": short}
