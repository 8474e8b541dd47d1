"""Substitutes for a card: the same role, for the same people, legal here, nearest in cost."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from apnap.riftbound.cards.library import Entry, Library
from apnap.riftbound.cards.packs import Status
from apnap.riftbound.decks.construction import problems_of
from apnap.riftbound.decks.lists import DeckList
from apnap.riftbound.decks.roles import roles_of
from apnap.riftbound.kernel.model import MAIN_DECK_KINDS, Card


def _slot(card: Card) -> str:
    return "main" if card.kind in MAIN_DECK_KINDS else card.kind


def _describe(card: Card) -> dict[str, Any]:
    cost = {"energy": card.energy, "power": card.power, "domains": sorted(card.domains)}
    return {"name": card.name, "type": card.kind, **cost}


def _copies_that_fit(
    deck: DeckList, library: Library, old: Entry, new: Card, banned: Collection[str]
) -> int:
    """How many copies of `old` can become `new` before the deck has a problem that it had not."""
    before = set(problems_of(deck, library, banned))
    trial = DeckList({name: Counter(section) for name, section in deck.sections.items()})
    fitted = 0
    for part, section in deck.sections.items():
        for name in [name for name in section if library.find(name) is old]:
            for _ in range(section[name]):
                trial.sections[part] += Counter({name: -1, new.name: 1})
                if set(problems_of(trial, library, banned)) - before or new.name in banned:
                    return fitted
                fitted += 1
    return fitted


def substitutes(
    deck: DeckList, library: Library, old: Entry, banned: Collection[str], most: int
) -> dict[str, Any]:
    """Nothing is claimed about a card that is not modelled in full, on either side of a swap."""
    answer: dict[str, Any] = {**_describe(old.facts), "substitutes": [], "rejected": []}
    if old.status is not Status.FULL:
        return answer | {"modelled": False, "roles": {}, "not_considered": 0}
    card, wanted = old.card, roles_of(old.card)
    rivals = [
        each
        for each in library.entries.values()
        if each is not old and _slot(each.facts) == _slot(card)
    ]
    ranked = []
    for new in (each.card for each in rivals if each.status is Status.FULL):
        roles = roles_of(new)
        shared = [role for role in wanted if role in roles]
        if not shared or not (copies := _copies_that_fit(deck, library, old, new, banned)):
            continue
        same = [role for role in shared if roles[role] == wanted[role]]
        if not same:
            theirs, ours = (" or ".join(sorted(each[shared[0]])) for each in (roles, wanted))
            why = f"its gain ({shared[0]}) goes to {theirs}, and {card.name}'s to {ours}"
            answer["rejected"].append({"name": new.name, "why": why})
            continue
        distance = abs(new.energy - card.energy) + abs(new.power - card.power)
        rank = (-len(same), distance + 2 * (new.kind != card.kind), not new.domains & card.domains)
        ranked.append(((*rank, new.name), {**_describe(new), "roles": same, "copies": copies}))
    answer["substitutes"] = [found for _, found in sorted(ranked, key=lambda pair: pair[0])[:most]]
    return answer | {
        "modelled": True,
        "roles": {role: sorted(who) for role, who in wanted.items()},
        "not_considered": sum(each.status is not Status.FULL for each in rivals),
    }
