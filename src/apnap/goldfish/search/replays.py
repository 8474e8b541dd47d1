"""Keeps track, for an outlook, of the cards of which some effect may get another use."""

from typing import final

from apnap.engine.state.card import Card
from apnap.goldfish.search.gains import Gain, Promises


@final
class Replays:
    def __init__(self, promises: Promises) -> None:
        self._promises = promises
        self._met: list[Card] = []
        self._used: list[Card] = []
        self._lost: list[Card] = []
        self._gains: list[Gain] = []
        self.done: list[Card] = []

    def meet(self, card: Card) -> None:
        """It is within reach."""
        self._met.append(card)

    def use(self, card: Card) -> None:
        self._used.append(card)

    def lose(self, card: Card) -> None:
        """It is in a graveyard, or may get there by being used from the hand."""
        self._lost.append(card)

    def allow(self, gain: Gain) -> None:
        if gain.replays or gain.reuses or gain.recalls:
            self._gains.append(gain)

    def take_new(self) -> list[Card]:
        count = len(self.done)
        for gain in self._gains:
            self._take(self._met, gain.replays)
            if gain.reuses or gain.recalls:
                self._take(self._lost, gain.reuses + gain.recalls)
                self._take(self._used, gain.reuses)
                self._take(self._losable(), gain.recalls)
        return self.done[count:]

    def _losable(self) -> list[Card]:
        promises = self._promises
        if any(promises.of_card(card).endangers_lands for card in self._used + self._lost):
            return self._used
        return [card for card in self._used if not promises.of_card(card).is_lasting_land]

    def _take(self, cards: list[Card], allowed: list[Card]) -> None:
        for card in cards if allowed else allowed:
            if _is_among(card, allowed) and not _is_among(card, self.done):
                self.done.append(card)


def _is_among(card: Card, cards: list[Card]) -> bool:
    for each in cards:
        if each is card:
            return True
    return False
