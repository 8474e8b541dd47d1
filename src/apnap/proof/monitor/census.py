"""Every card is in exactly one zone, and none appears, vanishes or turns into another."""

from collections import Counter
from typing import final

from mypy_extensions import i64

from apnap.engine.rules.merging import is_component
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.flags import ABILITY, CONJURED, COPY, PHASED_OUT, TOKEN
from apnap.engine.state.perpetual import marks_on
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, COMMAND, NOBODY, PAST, STACK, ZONE_NAMES
from apnap.proof.monitor.finding import Finding, named


def _is_still(now: Card, card: Card) -> bool:
    """A perpetual change leaves its mark on the card itself, or makes it one of its versions."""
    return now is card or len(marks_on(now.traits)) > 0 or now in words_within(card)


@final
class Census:
    """The cards that a game began with."""

    def __init__(self, state: State) -> None:
        self._cards: dict[int, Card] = {}
        self._owners: dict[int, int] = {}
        for entity in range(state.player_count, state.entity_count()):
            if state.zone(entity) <= STACK and state.zone(entity) != COMMAND:
                if not state.has_flag(entity, TOKEN | COPY | ABILITY):
                    self._cards[entity] = state.card(entity)
                    self._owners[entity] = state.owner(entity)
        self._first_rows = state.entity_count()
        self._stray: i64 = NOBODY
        self._can_merge = False

    def check(self, state: State) -> None:
        self._stray = NOBODY
        for spell in state.cards(0, STACK):
            self._can_merge = self._can_merge or "mutate" in state.kit(spell).keyword_names
        listed: i64 = self._walk(state, 0, STACK)
        for player in range(state.player_count):
            for zone in range(STACK):
                listed += self._walk(state, player, zone)
        for entity in range(state.player_count, state.entity_count()):
            if state.zone(entity) <= STACK:
                listed -= 1
        if listed:
            raise Finding("zones", "400.1", "an object is in no zone, or in two")
        if self._is_merely_shuffled(state):
            return
        if self._stray != NOBODY:
            raise Finding("cards", "108.2", f"{named(state, self._stray)} came from nowhere")
        for entity, card in self._cards.items():
            if not state.has_lost(self._owners[entity]):
                self._check_card(state, entity, card)

    def _is_merely_shuffled(self, state: State) -> bool:
        """The components of a merged permanent may have exchanged rows. Cards are then counted."""
        if not self._can_merge:
            return False
        found = [
            (state.owner(row), state.card(row).name)
            for row in range(state.player_count, state.entity_count())
            if state.entity_of(state.ref(row)) == row
            and not state.has_flag(row, TOKEN | COPY | ABILITY | CONJURED)
            and (
                state.zone(row) < PAST
                or state.has_flag(row, PHASED_OUT)
                or is_component(state, row)
            )
        ]
        wanted = [(self._owners[row], card.name) for row, card in self._cards.items()]
        left, spare = Counter(wanted) - Counter(found), Counter(found) - Counter(wanted)
        for row, card in self._cards.items():  # it may have become one of its versions
            key = (self._owners[row], card.name)
            for version in words_within(card) if left[key] else []:
                if isinstance(version, Card) and left[key] and spare[key[0], version.name]:
                    left[key] -= 1
                    spare[key[0], version.name] -= 1
        return all(state.has_lost(owner) for owner, _ in left.elements())

    def _check_card(self, state: State, entity: i64, card: Card) -> None:
        if not _is_still(state.card(entity), card) or state.owner(entity) != self._owners[entity]:
            raise Finding("cards", "108.3", f"{card.name} ({entity}) is another card, or another's")
        if state.zone(entity) >= PAST:
            if not state.has_flag(entity, PHASED_OUT) and not is_component(state, entity):
                raise Finding("cards", "400.1", f"{card.name} ({entity}) has vanished")

    def _walk(self, state: State, player: i64, zone: i64) -> i64:
        count: i64 = 0
        below: i64 = 0
        card = state.first(player, zone)
        while card and count <= state.entity_count():
            keeper = state.controller(card) if zone == BATTLEFIELD else state.owner(card)
            is_its_pile = state.zone(card) == zone and (zone == STACK or keeper == player)
            if not is_its_pile or state.before(card) != below:
                where = f"player {player}'s {ZONE_NAMES[zone]}"
                raise Finding("zones", "400.3", f"{named(state, card)} is out of place in {where}")
            if card >= self._first_rows and zone != COMMAND:
                if not state.has_flag(card, TOKEN | COPY | ABILITY | CONJURED):
                    self._stray = card
            count += 1
            below = card
            card = state.after(card)
        if count != state.count(player, zone) or below != state.top(player, zone):
            raise Finding("zones", "400.1", f"player {player}'s {ZONE_NAMES[zone]} is miscounted")
        return count
