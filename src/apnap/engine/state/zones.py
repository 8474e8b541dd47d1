"""Zones as linked piles, and the life of a row: made, moved, remembered and used again."""

from __future__ import annotations

from typing import Final, cast

from librt.vecs import vec
from mypy_extensions import i32, i64

from apnap.core.rng import LOW_31, draw_below, key_from
from apnap.engine.state import layout as at
from apnap.engine.state.card import ABILITY_CARD, Card
from apnap.engine.state.context import NO_NOTES, Context
from apnap.engine.state.entities import Entities
from apnap.engine.state.flags import (
    ABILITY,
    ARRIVALS,
    CARD_FLAGS,
    CHECK_PERMANENTS,
    CHECK_STRAYS,
    COMMANDER,
    COPY,
    ENLIST,
    RELAYER,
    SUMMONING_SICK,
    TOKEN,
    TOUCHED_BY_DEATH,
    UNPLACED,
)
from apnap.engine.state.frames import DOWN
from apnap.engine.state.inputs import LEAVING, ZONES, permanents_of_types
from apnap.engine.state.kit import Kit
from apnap.engine.state.records import NO_COUNTERS, Details
from apnap.engine.state.terms import (
    BATTLEFIELD,
    COMMAND,
    HAND,
    HIDDEN_ZONES,
    INERT_TYPES,
    LIBRARY,
    PAST,
    STACK,
    UNUSED,
)
from apnap.engine.state.traits import QUICK_SPELL, UNUSUAL_IN_HAND

_ROWS_TO_GROW: Final = 8
# Of items on the stack, and of lasting effects. Random play piles up free abilities without end.
MOST_PILED_UP: Final = 2_000


class TooManyObjects(Exception):
    """The game has reached its limit on objects, and ends as a draw."""


class Zones(Entities):
    """A pile runs from bottom to top, or from oldest to newest.

    The battlefield is a pile for each controller. The stack is one pile, whichever player is named.
    """

    def _pile(self, player: i64, zone: i64) -> i64:
        if zone >= STACK:
            return at.SHARED_PILES + (zone - STACK) * at.PILE_WIDTH
        return at.GAME_WIDTH + player * at.PLAYER_WIDTH + at.PILES + zone * at.PILE_WIDTH

    def _pile_of(self, ints: vec[i32], row: i64) -> i64:
        zone = i64(ints[row + at.ZONE])
        holder = ints[row + (at.CONTROLLER if zone == BATTLEFIELD else at.OWNER)]
        return self._pile(i64(holder), zone)

    def first(self, player: i64, zone: i64) -> i64:
        """The bottom card, or 0. Walk on with `after`."""
        return self._get(self._pile(player, zone) + at.FIRST)

    def top(self, player: i64, zone: i64) -> i64:
        """The top card, or 0. Walk on with `before`."""
        return self._get(self._pile(player, zone) + at.LAST)

    def after(self, card: i64) -> i64:
        return self._field(card, at.NEXT)

    def before(self, card: i64) -> i64:
        return self._field(card, at.PREVIOUS)

    def count(self, player: i64, zone: i64) -> i64:
        return self._get(self._pile(player, zone) + at.SIZE)

    def cards(self, player: i64, zone: i64) -> list[int]:
        cards = []
        card = self.first(player, zone)
        while card:
            cards.append(card)
            card = self.after(card)
        return cards

    def top_cards(self, player: i64, count: i64) -> list[int]:
        """Up to `count` cards of a library, from the top down."""
        cards: list[int] = []
        card = self.top(player, LIBRARY)
        while card and len(cards) < count:
            cards.append(card)
            card = self.before(card)
        return cards

    def first_permanent(self) -> i64:
        """The start of a walk over every player's permanents, or 0."""
        return self._first_permanent_from(0)

    def next_permanent(self, card: i64) -> i64:
        return self.after(card) or self._first_permanent_from(self.controller(card) + 1)

    def _first_permanent_from(self, player: i64) -> i64:
        while player < self.player_count:
            card = self.first(player, BATTLEFIELD)
            if card:
                return card
            player += 1
        return 0

    def permanents(self) -> list[int]:
        cards = []
        card = self.first_permanent()
        while card:
            cards.append(card)
            card = self.next_permanent(card)
        return cards

    def of_type_from(self, card: i64, types: i64) -> i64:
        """The first in its pile, from `card` on, that has one of the types. 0 if there is none."""
        while card and not self._traits[card].types & types:
            card = self.after(card)
        return card

    def count_of_type(self, player: i64, zone: i64, types: i64) -> i64:
        count: i64 = 0
        card = self.of_type_from(self.first(player, zone), types)
        while card:
            count += 1
            card = self.of_type_from(self.after(card), types)
        return count

    def bearer_from(self, card: i64) -> i64:
        """The same for a permanent with a static or triggered ability."""
        while card and not self._traits[card].kit.roster_zones >> BATTLEFIELD & 1:
            card = self.after(card)
        return card

    def flagged_from(self, card: i64, flags: i64) -> i64:
        """The same for flags."""
        return self._seek(card, at.FLAGS, flags)

    def usable_from(self, card: i64, zone: i64, types: i64) -> i64:
        """The same for a card of one of the types, or that may have a way of its own to be used."""
        while card:
            traits = self._traits[card]
            if (
                traits.types & types
                or traits.kit.action_zones >> zone & 1
                or traits.sides is not None
            ):
                break
            if (types and traits.kit.action_zones) or self.has_flag(card, COPY):
                break
            card = self.after(card)
        return card

    def damaged_from(self, card: i64) -> i64:
        return self._seek(card, at.DAMAGE, -1)

    def _seek(self, card: i64, field: i64, bits: i64) -> i64:
        while card and not self._field(card, field) & bits:
            card = self.after(card)
        return card

    def flagged_permanents(self, flags: i64) -> list[int]:
        found: list[int] = []
        for player in range(self.player_count):
            card = self.flagged_from(self.first(player, BATTLEFIELD), flags)
            while card:
                found.append(card)
                card = self.flagged_from(self.after(card), flags)
        return found

    def clear_permanents_flags(self, player: i64, flags: i64) -> None:
        card = self.flagged_from(self.first(player, BATTLEFIELD), flags)
        while card:
            self.clear_flag(card, flags)
            card = self.flagged_from(self.after(card), flags)

    def noteworthy_from(self, card: i64) -> i64:
        """The first permanent, from `card` on, that a state-based action could be about."""
        while card and not self._traits[card].types & ~INERT_TYPES:
            if self._field(card, at.HOST) or self.has_flag(card, TOUCHED_BY_DEATH):
                break
            if self._details[card].kinds_of_counter > 1:
                break
            card = self.after(card)
        return card

    def _unlink(self, card: i64) -> None:
        ints = self._ints
        row = self._row(card)
        pile = self._pile_of(ints, row)
        below = i64(ints[row + at.PREVIOUS])
        above = i64(ints[row + at.NEXT])
        self._write(ints, self._row(below) + at.NEXT if below else pile + at.FIRST, above)
        self._write(ints, self._row(above) + at.PREVIOUS if above else pile + at.LAST, below)
        self._write(ints, pile + at.SIZE, i64(ints[pile + at.SIZE]) - 1)

    def _link(self, card: i64, depth: i64) -> None:
        """Put it into the pile that its row names, under `depth` cards."""
        ints = self._ints
        row = self._row(card)
        pile = self._pile_of(ints, row)
        size = i64(ints[pile + at.SIZE])
        above: i64 = 0
        below = i64(ints[pile + at.LAST])
        if depth and depth >= size:
            above = i64(ints[pile + at.FIRST])
            below = 0
        while depth and below:
            above = below
            below = self.before(below)
            depth -= 1
        self._write(ints, row + at.PREVIOUS, below)
        self._write(ints, row + at.NEXT, above)
        self._write(ints, self._row(below) + at.NEXT if below else pile + at.FIRST, card)
        self._write(ints, self._row(above) + at.PREVIOUS if above else pile + at.LAST, card)
        self._write(ints, pile + at.SIZE, size + 1)

    def reposition(self, card: i64, depth: i64) -> None:
        """Move a card within its zone, to lie under `depth` others. It stays the same object."""
        self.clear_flag(card, UNPLACED)
        self._unlink(card)
        self._link(card, depth)

    # Randomness

    def seed_random(self, seed: int) -> None:
        self._put(at.RANDOM_KEY, key_from(seed, 0))
        self._put(at.RANDOM_KEY + 1, key_from(seed, 1))
        self._put(at.RANDOM_COUNTER, 0)

    def random_draws(self) -> i64:
        """How many numbers have been drawn since the seed."""
        return self._get(at.RANDOM_COUNTER)

    def random_below(self, bound: i64) -> i64:
        counter = self._get(at.RANDOM_COUNTER)
        self._put(at.RANDOM_COUNTER, (counter + 1) & LOW_31)
        first_key = self._get(at.RANDOM_KEY)
        return draw_below(first_key, self._get(at.RANDOM_KEY + 1), counter, bound)

    def shuffle_list(self, items: list[int]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.random_below(last + 1)
            items[last], items[other] = items[other], items[last]

    def _random_order(self, count: i64) -> vec[i64]:
        """The numbers below `count`, shuffled."""
        first_key = self._get(at.RANDOM_KEY)
        second_key = self._get(at.RANDOM_KEY + 1)
        counter = self._get(at.RANDOM_COUNTER)
        self._put(at.RANDOM_COUNTER, (counter + count) & LOW_31)
        order = vec[i64]([0] * count)
        for last in range(count):
            other = draw_below(first_key, second_key, counter + last, last + 1)
            order[last] = order[other]
            order[other] = last
        return order

    def shuffle_library(self, player: i64) -> None:
        places = self._random_order(self.count(player, LIBRARY))
        cards = places[:]
        card = self.first(player, LIBRARY)
        for place in places:
            cards[place] = card
            card = self.after(card)
        self._restack_library(player, cards)

    def _restack_library(self, player: i64, cards: vec[i64]) -> None:
        ints = self._ints
        pile = self._pile(player, LIBRARY)
        link = pile + at.FIRST
        below: i64 = 0
        for card in cards:
            row = self._row(card)
            self._write(ints, link, card)
            self._write(ints, row + at.PREVIOUS, below)
            self._write(ints, row + at.SEEN_BY, 0)
            link = row + at.NEXT
            below = card
        self._write(ints, link, 0)
        self._write(ints, pile + at.LAST, below)

    def deal_library(self, player: i64, deck: list[Card]) -> None:
        """Give a new game, which has room for them, a player's cards as a shuffled library.

        Their numbers are dealt at random too, so that a card's number says nothing of the deck.
        Nothing is journaled yet and the rows are blank, so they are written directly.
        """
        assert not self.is_journaling
        ints = self._ints
        first = self.entity_count()
        self._put(at.OBJECT_COUNT, first + len(deck))
        card = first
        watchers: list[int] = []
        for index in self._random_order(len(deck)):
            row = at.ROWS + card * at.ROW_WIDTH
            ints[row + at.REF] = i32(card)
            ints[row + at.OWNER] = i32(player)
            ints[row + at.CONTROLLER] = i32(player)
            ints[row + at.BASE_CONTROLLER] = i32(player)
            definition = deck[index]
            self._traits[card] = definition.traits
            self._details[card] = definition.blank
            if definition.watches:
                watchers.append(card)
            card += 1
        if watchers:
            self._put_record(at.ROAMERS, self.roamers() + tuple(watchers))
            self.add_chore(RELAYER)
        pile = self._pile(player, LIBRARY)
        link = pile + at.FIRST
        below: i64 = 0
        for place in self._random_order(len(deck)):
            row = at.ROWS + (first + place) * at.ROW_WIDTH
            ints[link] = i32(first + place)
            ints[row + at.PREVIOUS] = i32(below)
            link = row + at.NEXT
            below = first + place
        ints[pile + at.LAST] = i32(below)
        ints[pile + at.SIZE] = i32(len(deck))

    def deal_hand(self, player: i64, count: i64) -> None:
        """Draw a first hand, at a time when nothing can notice but the cards' own abilities."""
        ints = self._ints
        for card in self.top_cards(player, count):
            row = self._row(card)
            self._unlink(card)
            self._write(ints, row + at.REF, self.successor(i64(ints[row + at.REF])))
            self._write(ints, row + at.ZONE, HAND)
            self._write(ints, row + at.SEEN_BY, self.seen_by(card) | 1 << player)
            self._link(card, 0)
        self.forget_facts()
        self.add_chore(RELAYER if self.roamers() else 0)

    # Rows

    def _new_row(self) -> i64:
        row = self.top(0, UNUSED)
        if row:
            self._unlink(row)
            return row
        row = self.entity_count()
        if row == at.MOST_ENTITIES:
            raise TooManyObjects
        if row == len(self._traits):
            self._grow(_ROWS_TO_GROW + row // _ROWS_TO_GROW)
        self._put(at.OBJECT_COUNT, row + 1)
        self._set_field(row, at.LAST_REF, (row - at.MOST_ENTITIES) & at.REF_MASK)
        return row

    def create(self, card: Card, owner: i64, zone: i64, flags: i64) -> i64:
        """A new object on top of a zone other than the battlefield. Nothing sees it arrive."""
        entity = self._new_row()
        ints = self._ints
        row = self._row(entity)
        self._write(ints, row + at.REF, self.successor(i64(ints[row + at.LAST_REF])))
        self._write(ints, row + at.ZONE, zone)
        self._write(ints, row + at.OWNER, owner)
        self._write(ints, row + at.CONTROLLER, owner)
        self._write(ints, row + at.BASE_CONTROLLER, owner)
        self._write(ints, row + at.FLAGS, flags)
        self._write(ints, row + at.SEEN_BY, self._seen_on_arrival(owner, zone, 0))
        if card is not ABILITY_CARD:  # which every free row is
            self.redefine(entity, card)
        self._link(entity, 0)
        self.note_change(1 << zone & ZONES)
        return entity

    def create_ability(self, play: Context) -> i64:
        if self.count(0, STACK) >= MOST_PILED_UP:
            raise TooManyObjects
        entity = self.create(ABILITY_CARD, play.controller, STACK, ABILITY)
        self.set_play(entity, play)
        return entity

    def redefine(self, entity: i64, card: Card) -> None:
        """Make it another card, fresh from the printer."""
        self.set_traits(entity, card.traits)
        self._set_details(entity, card.blank)
        if card.roams or self.zone(entity) == HAND:
            self.forget_facts()
        if card.watches:
            self.let_roam(entity)

    def let_roam(self, entity: i64) -> None:
        if entity not in self.roamers():
            self._put_record(at.ROAMERS, tuple(sorted([*self.roamers(), entity])))
        self.add_chore(RELAYER)

    def swap_definition(self, entity: i64, card: Card) -> None:
        """Make a hidden object another card. It keeps its counters and notes."""
        old, shown = self.details(entity), self.traits(entity)
        self.redefine(entity, card)
        self.forget_all_means()
        if old is not old.card.blank:
            base = old.base if old.base.face == DOWN else card.traits
            self._set_details(entity, Details(card, base, old.counters, old.notes, old.play))
            self.set_traits(entity, shown if base.face == DOWN else base)

    def roamers(self) -> tuple[int, ...]:
        """Includes every object with an ability that watches from off the battlefield."""
        return cast("tuple[int, ...]", self._records[at.ROAMERS])

    def _seen_on_arrival(self, owner: i64, zone: i64, seen_before: i64) -> i64:
        if not HIDDEN_ZONES >> zone & 1:
            return self.every_seat()
        return seen_before if zone == LIBRARY else seen_before | 1 << owner

    def relocate(
        self, card: i64, zone: i64, controller: i64, depth: i64, keeps: Details | None
    ) -> None:
        """Move it to another zone as a new object (CR 400.7), with only the details it `keeps`."""
        ints = self._ints
        row = self._row(card)
        origin = i64(ints[row + at.ZONE])
        self._note_departure(card, origin)
        self._unlink(card)
        self._write(ints, row + at.REF, self.successor(i64(ints[row + at.REF])))
        self._write(ints, row + at.ZONE, zone)
        self._write(ints, row + at.CONTROLLER, controller)
        self._write(ints, row + at.BASE_CONTROLLER, controller)
        self._write(ints, row + at.ARRIVED, i64(ints[at.TURN]))
        seen_by = self._seen_on_arrival(
            i64(ints[row + at.OWNER]), zone, i64(ints[row + at.SEEN_BY])
        )
        self._write(ints, row + at.SEEN_BY, seen_by)
        self._link(card, depth)
        flags = i64(ints[row + at.FLAGS]) & (TOKEN | COPY | CARD_FLAGS)
        self._write(ints, row + at.FLAGS, flags | (SUMMONING_SICK if zone == BATTLEFIELD else 0))
        if origin == BATTLEFIELD or self.has_counters(card):
            self._clear_fields(card, at.DAMAGE, at.TOUGHNESS_BONUS + 1)
        details = self._details[card].card.blank if keeps is None else keeps
        self._set_details(card, details)
        self.set_traits(card, details.base)
        if not HIDDEN_ZONES >> zone & 1:
            self._write(ints, row + at.TIMESTAMP, self.new_timestamp())
        if zone != BATTLEFIELD and flags & (TOKEN | COPY | COMMANDER):
            self.add_chore(CHECK_STRAYS)
        self._note_arrival(card, zone)

    def _note_departure(self, card: i64, zone: i64) -> None:
        base = self._details[card].base
        self._note_abilities(base.kit, zone)
        if self._traits[card] is not base:
            self._note_abilities(self._traits[card].kit, zone)
        if zone != BATTLEFIELD:
            self.note_change(1 << zone & ZONES)
            if zone == HAND and self._may_be_quick(card):
                self.forget_actions_if_any(self.owner(card))
            return
        types = self.types(card) | base.types
        self.note_change(1 << BATTLEFIELD | LEAVING | permanents_of_types(types))
        self.add_chore(CHECK_PERMANENTS)
        self.board_changed(self.controller(card), self._traits[card].is_of_use())

    def _note_arrival(self, card: i64, zone: i64) -> None:
        self._note_abilities(self._traits[card].kit, zone)
        if zone != BATTLEFIELD:
            self.note_change(1 << zone & ZONES)
            if (self._details[card].card.roams and zone != LIBRARY) or zone == COMMAND:
                self.forget_facts()
            elif zone == HAND and self._may_be_quick(card):
                self.forget_actions(self.owner(card))
            return
        types = self.types(card)
        self.note_change(1 << BATTLEFIELD | permanents_of_types(types))
        if self._roster.entry_inputs & (1 << BATTLEFIELD | permanents_of_types(types)):
            self.add_chore(i64(ARRIVALS) if self._roster.is_local() else i64(RELAYER))
        if types & ~INERT_TYPES:
            self.add_chore(CHECK_PERMANENTS)
        self.board_changed(self.controller(card), self._traits[card].is_of_use())

    def _may_be_quick(self, card: i64) -> bool:
        """Where an effect may quicken other cards, the options have the hand as an input."""
        return self.sort_in_hand(card) & (QUICK_SPELL | UNUSUAL_IN_HAND) != 0

    def _note_abilities(self, kit: Kit, zone: i64) -> None:
        if kit.roster_zones >> zone & 1:
            self.add_chore(RELAYER if kit.layer_zones >> zone & 1 else ENLIST)

    def set_controller(self, card: i64, player: i64) -> None:
        if self.zone(card) != BATTLEFIELD:
            self._set_field(card, at.CONTROLLER, player)
            return
        self._unlink(card)
        self._set_field(card, at.CONTROLLER, player)
        self._link(card, 0)
        self.forget_all_means()

    def remember(self, card: i64) -> None:
        """Keep its last known information until the turn ends. It is about to change zones."""
        row = self._new_row()
        self._copy(self._row(card), self._row(row), at.LAST_REF)
        self._set_field(row, at.LEFT_ZONE, self.zone(card))
        self._set_field(row, at.ZONE, PAST)
        self._link(row, 0)
        self.set_traits(row, self.traits(card))
        self._set_details(row, self.details(card))
        self._set_field(card, at.EARLIER, row)

    def cease(self, entity: i64) -> None:
        """It ceases to exist, but can be recalled until the turn ends."""
        self._note_departure(entity, self.zone(entity))
        self._unlink(entity)
        self._set_field(entity, at.LEFT_ZONE, self.zone(entity))
        self._set_field(entity, at.ZONE, PAST)
        self._link(entity, 0)

    def bring_back(self, card: i64) -> None:
        """A permanent that had ceased to exist is there again, as the same object."""
        self._unlink(card)
        self._set_field(card, at.LEFT_ZONE, 0)
        self._set_field(card, at.ZONE, BATTLEFIELD)
        self._link(card, 0)
        self.set_traits(card, self.details(card).base)
        if self.card(card).watches:
            self.let_roam(card)
        self.add_chore(RELAYER | CHECK_PERMANENTS)
        self.forget_all_means()

    def recycle(self, row: i64) -> None:
        """Free a row that nothing will ask about again."""
        ref = self.ref(row)
        original = self.entity_of(ref)
        if original == row:
            self._set_field(row, at.LAST_REF, ref)
        else:
            self._set_field(original, at.EARLIER, 0)
        self.note_change(1 << self.zone(row) & ZONES)
        self._unlink(row)
        self._clear_fields(row, 0, at.LAST_REF)
        self._set_field(row, at.ZONE, UNUSED)
        self._link(row, 0)
        self.set_traits(row, ABILITY_CARD.traits)
        self._set_details(row, ABILITY_CARD.blank)

    def kept_on_entering(self, card: i64, keeps_play: bool, keeps_choices: bool) -> Details:
        """What a card takes with it onto the battlefield (CR 400.7d, 614.12a)."""
        old = self.details(card)
        is_kept = keeps_choices or keeps_play or self.has_flag(card, TOKEN | COPY)  # CR 712.13
        base = old.base if is_kept else old.card.traits
        notes = old.notes if keeps_choices else NO_NOTES
        return Details(old.card, base, NO_COUNTERS, notes, old.play if keeps_play else None)
