"""What a user asks of a random deck, checked."""

import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from apnap.api.listed_cards import spelled
from apnap.core.errors import InvalidInput, Unsupported
from apnap.core.spelling import quoted
from apnap.decks.building.pool import Pool
from apnap.decks.building.profile import Profile, checked_overrides, profile_with
from apnap.decks.facts import COLORS, Facts, color_letters
from apnap.decks.legality.formats import COMMANDER_CARDS, LEAST_CARDS, MOST_COPIES

MOST_CARDS = 1_000
ANY_COLORS = "any"
_LARGEST_SEED = 2**53 - 1  # The recipe is JSON, where larger numbers lose digits.

Included = str | Mapping[str, int | None] | Iterable[str]


@dataclass(frozen=True)
class Order:
    """`colors` is letters, a number or `any`. `overrides` are what made the `profile`."""

    colors: str | int
    size: int
    included: Mapping[Facts, int]
    overrides: Mapping[str, Any]
    profile: Profile
    seed: int

    def arguments(self) -> dict[str, Any]:
        """With which `DeckBuilder.build` makes the same deck again."""
        return {
            "colors": self.colors,
            "size": self.size,
            "include": {facts.name: copies for facts, copies in self.included.items()},
            "profile": dict(self.overrides),
            "seed": self.seed,
        }


def checked_order(
    pool: Pool,
    colors: str | int | None,
    size: int | None,
    include: Included,
    overrides: Mapping[str, object] | None,
    seed: int | None,
) -> Order:
    if seed is None:
        seed = secrets.randbits(32)
    elif not _is_whole(seed) or abs(seed) > _LARGEST_SEED:
        raise InvalidInput(f"a seed is a whole number up to {_LARGEST_SEED:,}")
    changes = checked_overrides({} if overrides is None else overrides)
    included = _included(pool, include)
    return Order(
        _colors(colors), _size(size, pool), included, changes, profile_with(changes), int(seed)
    )


def color_options(order: Order, pool: Pool) -> dict[int, list[str]]:
    """The combinations that are asked for and that the included cards fit, by number of colours."""
    asked = order.colors
    if isinstance(asked, str) and asked != ANY_COLORS:
        options = [asked]
    else:
        counts = [asked] if isinstance(asked, int) else range(1, len(COLORS) + 1)
        options = ["".join(each) for count in counts for each in combinations(COLORS, count)]
    by_count: dict[int, list[str]] = {}
    for colors in options:
        if all(pool.fits(facts, colors) for facts in order.included):
            by_count.setdefault(len(colors), []).append(colors)
    if not by_count:
        raise InvalidInput(_misfit(order, pool))
    return by_count


def _misfit(order: Order, pool: Pool) -> str:
    needs = {
        facts.name: "".join(c for c in COLORS if not pool.fits(facts, COLORS.replace(c, "")))
        for facts in order.included
    }
    if isinstance(order.colors, str):
        name = next(name for name in needs if needs[name].strip(order.colors))
        return f"{quoted(name)} needs the colours {needs[name]}, and the deck has {order.colors}"
    needed = color_letters("".join(needs.values()))
    return f"the cards to include need the colours {needed}, and the deck has only {order.colors}"


def _is_whole(value: object) -> bool:
    return not isinstance(value, bool) and hasattr(value, "__index__")


def _colors(given: str | int | None) -> str | int:
    text = ANY_COLORS if given is None else str(given).strip()
    if text.lower() == ANY_COLORS:
        return ANY_COLORS
    if text in ("1", "2", "3", "4", "5"):
        return int(text)
    if not text or not text.isascii() or text.upper().strip(COLORS):
        raise InvalidInput(
            f"colours are letters of {COLORS}, a number from 1 to 5, or `any`, not {quoted(text)}"
        )
    return color_letters(text.upper())


def _size(given: int | None, pool: Pool) -> int:
    if pool.is_commander:
        if given not in (None, COMMANDER_CARDS):
            raise InvalidInput(f"a Commander deck has {COMMANDER_CARDS} cards, not {given!r:.80}")
        return COMMANDER_CARDS
    if given is None:
        return LEAST_CARDS
    if not _is_whole(given) or not LEAST_CARDS <= given <= MOST_CARDS:
        raise InvalidInput(f"a deck's size is {LEAST_CARDS} to {MOST_CARDS:,}, not {given!r:.80}")
    return int(given)


def _included(pool: Pool, given: Included) -> dict[Facts, int]:
    """A name with no count stands for as many copies as the pool allows, up to four."""
    if not isinstance(given, Iterable):
        raise InvalidInput(f"the cards to include are names, not {given!r:.80}")
    names = [given] if isinstance(given, str) else given
    wanted = names.items() if isinstance(names, Mapping) else [(name, None) for name in names]
    counts: Counter[str] = Counter()
    for written, copies in wanted:
        name = spelled(str(written), pool.cards)
        most = _most_to_include(pool, pool.facts[name])
        if copies is not None and not (_is_whole(copies) and 1 <= copies <= most - counts[name]):
            allowed = "1 copy" if most == 1 else f"1 to {most} copies"
            raise InvalidInput(f"{quoted(name)} can be included in {allowed}, not {copies!r:.80}")
        counts[name] = most if copies is None else counts[name] + int(copies)
    return {pool.facts[name]: counts[name] for name in sorted(counts)}


def _most_to_include(pool: Pool, facts: Facts) -> int:
    name = facts.name
    if facts.is_free_basic:
        return MOST_COPIES
    if name not in pool.most_copies:
        raise InvalidInput(f"{quoted(name)} cannot be included: it {pool.why_absent(name)}")
    if not facts.fits(COLORS):
        lack = "makes no mana" if facts.is_land else "has no mana cost"
        raise InvalidInput(f"{quoted(name)} cannot be included: it {lack}")
    if not pool.is_playable(facts):
        pieces = pool.cards.missing(name)
        raise Unsupported(f"{name}: not modelled: {'; '.join(pieces)}", {name: pieces})
    return pool.most_copies[name]
