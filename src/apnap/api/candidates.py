"""Guessing an opponent's list, out of some decks, from the cards that they have shown."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from apnap.api.deck import Deck
from apnap.api.origins import Needs, settings_to_meet
from apnap.core.errors import InvalidInput, not_modelled
from apnap.core.rng import Random
from apnap.engine.rules.hidden import could_be, seen_cards, unseen_face_down
from apnap.engine.state.card import Card
from apnap.engine.state.choice import Guess
from apnap.engine.state.flags import FROM_OUTSIDE
from apnap.engine.state.settings import Settings
from apnap.engine.state.state import State
from apnap.engine.state.terms import SIDEBOARD

MOST_CANDIDATES = 10_000
_GRAIN = 1 << 30


class Candidates:
    """What one seat, at one moment, believes of each opponent's list."""

    def __init__(self, decks: Sequence[Deck], state: State, seat: int) -> None:
        self._decks = checked(decks)
        self._settings = state.settings
        self._has_sideboard = [state.count(p, SIDEBOARD) > 0 for p in range(state.player_count)]
        self._odds = [
            [] if owner == seat else _running_shares(self._decks, state, owner, seat)
            for owner in range(state.player_count)
        ]

    def draw(self, seed: int) -> Guess:
        chance = Random(seed)
        lists: list[list[Card]] = [[] for _ in self._odds]
        sideboards: list[list[Card]] = [[] for _ in self._odds]
        pools = []
        for owner, odds in enumerate(self._odds):
            if odds:
                roll = chance.below(_GRAIN) / _GRAIN
                deck = self._decks[sum(share <= roll for share in odds)]
                lists[owner] = deck.library() + deck.command_zone()
                sideboards[owner] = deck.outside() if self._has_sideboard[owner] else []
                pools.append(deck.cards)
        groups = [Needs(main + side) for main, side in zip(lists, sideboards, strict=True)]
        needed = settings_to_meet(groups, "auto", "auto", 1, pools)
        return Guess(lists, sideboards, _widened(self._settings, needed))


def checked(decks: Sequence[Deck]) -> list[Deck]:
    """Raises unless they are decks that can all be played."""
    if not isinstance(decks, (list, tuple)) or not 1 <= len(decks) <= MOST_CANDIDATES:
        raise InvalidInput(f"decks must be a list of 1 to {MOST_CANDIDATES:,} decks")
    reasons: dict[str, Sequence[str]] = {}
    for deck in decks:
        if not isinstance(deck, Deck):
            raise InvalidInput(f"{deck!r:.80} is not a Deck: make one with Deck.load")
        if not deck.main:
            raise InvalidInput(f"{deck!r:.80} has no cards to deal")
        reasons |= deck.unsupported()
    if reasons:
        raise not_modelled(reasons)
    return list(decks)


def _shown(state: State, owner: int, seat: int) -> Counter[str]:
    cards = seen_cards(state, owner, seat)
    return Counter(state.card(c).name for c in cards if not state.has_flag(c, FROM_OUTSIDE))


def _running_shares(decks: list[Deck], state: State, owner: int, seat: int) -> list[float]:
    """Of the decks that lack the fewest of the cards, each by its chance to have dealt the rest."""
    shown, face_down = _shown(state, owner, seat), unseen_face_down(state, owner, seat)
    fits = []
    for deck in decks:
        cards = deck.library() + deck.command_zone()
        counts = Counter(card.name for card in cards)
        covered = sum(any(could_be(state, each, card) for card in cards) for each in face_down)
        fits.append(((shown & counts).total() + covered, _chance_to_deal(counts, shown & counts)))
    most = max(held for held, _ in fits)
    sums = list(accumulate(chance * (held == most) for held, chance in fits))
    return [float(each / sums[-1]) for each in sums]


def _chance_to_deal(cards: Counter[str], dealt: Counter[str]) -> Fraction:
    ways = math.prod(math.perm(cards[name], count) for name, count in dealt.items())
    return Fraction(ways, math.perm(cards.total(), dealt.total()))


def _widened(settings: Settings, needed: Settings) -> Settings:
    twin = settings.ending_at(settings.turn_limit)
    twin.remembered_events |= needed.remembered_events
    twin.card_names = settings.card_names or needed.card_names
    return twin
