"""Every card is in exactly one zone, and none appears, vanishes or turns into another."""

from typing import final

from mypy_extensions import i64

from apnap.engine.rules.merging import is_component
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.flags import ABILITY, COMMANDER, CONJURED, COPY, PHASED_OUT, TOKEN
from apnap.engine.state.perpetual import marks_on
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, COMMAND, NOBODY, PAST, STACK, ZONE_NAMES
from apnap.proof.monitor.finding import Finding, named


def _is_still(now: Card, card: Card) -> bool:
    """A perpetual change leaves its mark on the card itself, or makes it one of its versions."""
    if now is card:
        return True
    versions = [word for word in words_within(card) if isinstance(word, Card)]
    if marks_on(now.traits):
        return now.name in [version.name for version in versions]
    return now in versions


def _is_counted(state: State, row: i64) -> bool:
    """Emblems, dungeons and the like come and go in the command zone."""
    if state.has_flag(row, TOKEN | COPY | ABILITY | CONJURED):
        return False
    return state.zone(row) != COMMAND or state.has_flag(row, COMMANDER)


def _is_in_the_game(state: State, row: i64) -> bool:
    if state.entity_of(state.ref(row)) != row:
        return False  # last known information
    return state.zone(row) < PAST or state.has_flag(row, PHASED_OUT) or is_component(state, row)


@final
class Census:
    """The cards that a game began with."""

    def __init__(self, state: State) -> None:
        self._cards: dict[int, Card] = {}
        self._owners: dict[int, int] = {}
        for entity in range(state.player_count, state.entity_count()):
            if _is_in_the_game(state, entity) and _is_counted(state, entity):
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
        if self._can_merge:
            self._count_cards(state)
            return
        if self._stray != NOBODY:
            raise Finding("cards", "108.2", f"{named(state, self._stray)} came from nowhere")
        for entity, card in self._cards.items():
            if not state.has_lost(self._owners[entity]):
                self._check_card(state, entity, card)

    def _count_cards(self, state: State) -> None:
        """The components of a merged permanent may have exchanged rows, so names are counted."""
        spare: list[int] = []
        missing = self._cards.copy()
        for row in range(state.player_count, state.entity_count()):
            if _is_in_the_game(state, row) and _is_counted(state, row):
                if row in missing and self._fits(state, row, row):
                    del missing[row]
                else:
                    spare.append(row)
        for row, card in missing.items():
            places = [other for other in spare if self._fits(state, other, row)]
            if places:
                spare.remove(places[0])
            elif not state.has_lost(self._owners[row]):
                raise Finding("cards", "400.1", f"{card.name} ({row}) has vanished")
        if spare:
            raise Finding("cards", "108.2", f"{named(state, spare[0])} came from nowhere")

    def _fits(self, state: State, row: i64, first_row: i64) -> bool:
        """Whether `row` holds the card that began in `first_row`."""
        is_same = _is_still(state.card(row), self._cards[first_row])
        return is_same and state.owner(row) == self._owners[first_row]

    def _check_card(self, state: State, entity: i64, card: Card) -> None:
        if not self._fits(state, entity, entity):
            raise Finding("cards", "108.3", f"{card.name} ({entity}) is another card, or another's")
        if state.zone(entity) >= PAST and not _is_in_the_game(state, entity):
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
            if card >= self._first_rows and _is_counted(state, card):
                self._stray = card
            count += 1
            below = card
            card = state.after(card)
        if count != state.count(player, zone) or below != state.top(player, zone):
            raise Finding("zones", "400.1", f"player {player}'s {ZONE_NAMES[zone]} is miscounted")
        return count
