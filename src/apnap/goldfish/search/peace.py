"""Whether any card in sight has a use for combat. The opponent never blocks or strikes back."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state.card import Card
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, COMMAND, EXILE, GRAVEYARD, HAND
from apnap.goldfish.search.chronicle import CAST, ENTER, PLAYER, Entry, latest

# What a card can mind, as a bit set.
ATTACKS: Final = 1  # as they happen
AFTERMATH: Final = 2  # what one leaves behind, such as a life total or a tapped creature
TIMING: Final = 4  # whether it comes before combat or after
EVERYTHING: Final = 7
PLAYED: Final = 3  # The bits are shifted by this for what it minds only once it is played.


@final
class Peace:
    """`read` says what a card minds, and `always` what the properties do."""

    def __init__(self, read: Callable[[Card], int], always: i64) -> None:
        self._always = always
        self._read = read
        self._known: dict[Card, int] = {}

    def minded(self, state: State) -> i64:
        """By the cards that the player can see, or that have had a part in the line."""
        minded = self._always
        for zone in (BATTLEFIELD, HAND, COMMAND, GRAVEYARD, EXILE):
            card = state.first(PLAYER, zone)
            while card:
                if zone != EXILE or state.is_seen_by(card, PLAYER):
                    minded |= self._by(state.card(card), zone == BATTLEFIELD)
                card = state.after(card)
        entry: Entry | None = latest(state)
        while entry is not None:
            minded |= self._by(entry.card, entry.kind == ENTER or entry.kind == CAST)
            entry = entry.earlier
        return minded

    def _by(self, card: Card, is_played: bool) -> i64:
        known = self._known.get(card)
        if known is None:
            known = self._known[card] = self._read(card)
        bits: i64 = known
        return (bits | bits >> PLAYED if is_played else bits) & EVERYTHING
