"""The candidates for one card's place, in the order of how well they fill its role."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from apnap.decks.facts import Facts
from apnap.decks.swapping.likeness import Likeness, Vacancy
from apnap.decks.swapping.pool import Pool
from apnap.decks.swapping.roles.role import Role
from apnap.decks.swapping.shelf import Shelf

LEAST_FIT = 0.25
_LEAST_LOOK = 0.2  # of a flagged card, below which nobody would have taken it for a substitute
_MOST_ALIKE = 2  # of one role, as reprints under other names have


class Rated(NamedTuple):
    facts: Facts
    role: Role
    likeness: Likeness


@dataclass(frozen=True)
class Candidate:
    """`cards` go in. They are not all this one if the deck has too many of it already."""

    facts: Facts
    role: Role
    fit: float
    cards: dict[str, int]


@dataclass(frozen=True)
class Ranking:
    """`looked_at` counts the supported cards that were near enough to be read."""

    candidates: list[Candidate]
    flagged: list[Rated]
    looked_at: int
    knows_role: bool


def rank(
    old: Facts, role: Role, pool: Pool, shelf: Shelf, most: int, advance: Callable[[int, int], None]
) -> Ranking:
    vacancy = Vacancy(old, role, pool.setting)
    near = {facts.name: facts for facts in pool.near(old, vacancy.mana)}
    roles = shelf.supported(list(near), lambda done: advance(done, len(near)))
    rated = [Rated(near[n], each, vacancy.likeness(near[n], each)) for n, each in roles.items()]
    rated.sort(key=lambda each: (-round(each.likeness.fit, 6), each.facts.name))
    fitting = [each for each in rated if not each.likeness.flag and each.likeness.fit >= LEAST_FIT]
    flagged = [each for each in rated if each.likeness.flag and each.likeness.fit >= _LEAST_LOOK]

    candidates: list[Candidate] = []
    for each in fitting:
        # A short list is not to be filled with one card under many names.
        twins = sum((c.role, c.facts.cost) == (each.role, each.facts.cost) for c in candidates)
        if len(candidates) < most and twins < _MOST_ALIKE:
            candidate = _filled(each, fitting, old, pool)
            if candidate and not pool.spoils(old.name, candidate.cards):
                candidates.append(candidate)
    candidates.sort(key=lambda candidate: -round(candidate.fit, 6))
    return Ranking(candidates, flagged, len(roles), vacancy.is_known)


def _filled(first: Rated, fitting: list[Rated], old: Facts, pool: Pool) -> Candidate | None:
    """As many of the first as may go in, and then of the best others."""
    cards: dict[str, int] = {}
    copies, fit = pool.copies(old.name), 0.0
    for each in (first, *fitting):
        count = min(pool.room_for(each.facts, old), copies - sum(cards.values()))
        if count and each.facts.name not in cards:
            cards[each.facts.name] = count
            fit += min(each.likeness.fit, first.likeness.fit) * count / copies
        if sum(cards.values()) == copies:
            return Candidate(first.facts, first.role, fit, cards)
    return None
