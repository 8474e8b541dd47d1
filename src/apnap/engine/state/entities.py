"""Objects and players: the rows that hold them, and the zones that the rows are linked into."""

from __future__ import annotations

from mypy_extensions import i64

from apnap.engine.state import layout as at
from apnap.engine.state.caches import Caches
from apnap.engine.state.card import Card
from apnap.engine.state.context import ALSO_BLOCKED, PROTECTOR, Context, Notes
from apnap.engine.state.flags import (
    ABILITY,
    ATTACKED_THIS_TURN,
    ATTACKING,
    BLOCKED_THIS_TURN,
    BLOCKING,
    BLOCKS_SEVERAL,
    CHECK_PERMANENTS,
    CHECK_PLAYERS,
    COMBAT_FLAGS,
    DAMAGED_THIS_TURN,
    RELAYER,
    SUMMONING_SICK,
    TAPPED,
    TOKEN,
)
from apnap.engine.state.inputs import COUNTERS, HOSTS, NOTES, STATUS
from apnap.engine.state.kit import Kit
from apnap.engine.state.records import Details
from apnap.engine.state.terms import BATTLE, CREATURE, HAND, NOBODY, PAST, bounded
from apnap.engine.state.traits import Traits


class Entities(Caches):
    """Reads and writes of one entity. `Zones` adds what involves several."""

    def _field(self, entity: i64, field: i64) -> i64:
        return self._get(at.ROWS + entity * at.ROW_WIDTH + field)

    def _set_field(self, entity: i64, field: i64, value: i64) -> None:
        self._put(at.ROWS + entity * at.ROW_WIDTH + field, value)

    def _row(self, entity: i64) -> i64:
        return at.ROWS + entity * at.ROW_WIDTH

    def _clear_fields(self, entity: i64, start: i64, stop: i64) -> None:
        self._clear(self._row(entity) + start, self._row(entity) + stop)

    # Identity

    def entity_count(self) -> i64:
        return self._get(at.OBJECT_COUNT)

    def is_player(self, entity: i64) -> bool:
        return entity < self.player_count

    def ref(self, entity: i64) -> i64:
        return self._field(entity, at.REF)

    def entity_of(self, ref: i64) -> i64:
        """The card that `ref` was made for, wherever it is now."""
        return ref & at.ENTITY_MASK

    def successor(self, ref: i64) -> i64:
        """The reference that the same card has after one more zone change."""
        return (ref + at.MOST_ENTITIES) & at.REF_MASK

    def find(self, ref: i64) -> i64:
        """The entity, or NOBODY if it has changed zones or left the game."""
        if ref == NOBODY:
            return NOBODY
        entity = ref & at.ENTITY_MASK
        return entity if self.ref(entity) == ref and self.zone(entity) != PAST else i64(NOBODY)

    def recall(self, ref: i64) -> i64:
        """A row to read `ref` from: its own, or its last known information (CR 608.2h).

        Nothing is kept of an object that left a zone where it had only its printed values.
        """
        row = ref & at.ENTITY_MASK
        while self.ref(row) != ref:
            row = self._field(row, at.EARLIER)
            if row == 0:
                return ref & at.ENTITY_MASK
        return row

    def zone(self, entity: i64) -> i64:
        return self._field(entity, at.ZONE)

    def last_zone(self, entity: i64) -> i64:
        """Its zone, or the one that a row of last known information was in."""
        zone = self.zone(entity)
        return self._field(entity, at.LEFT_ZONE) if zone == PAST else zone

    def owner(self, entity: i64) -> i64:
        return self._field(entity, at.OWNER)

    def controller(self, entity: i64) -> i64:
        """Its controller, or its owner where it has none (CR 108.4a). A player's is themself."""
        return self._field(entity, at.CONTROLLER)

    def base_controller(self, entity: i64) -> i64:
        return self._field(entity, at.BASE_CONTROLLER)

    def timestamp(self, entity: i64) -> i64:
        return self._field(entity, at.TIMESTAMP)

    def clock(self) -> i64:
        """The last timestamp given out."""
        return self._get(at.CLOCK)

    def new_timestamp(self) -> i64:
        timestamp = self._get(at.CLOCK) + 1
        self._put(at.CLOCK, timestamp)
        return timestamp

    def renew_timestamp(self, entity: i64) -> None:
        self._set_field(entity, at.TIMESTAMP, self.new_timestamp())

    def arrived_this_turn(self, entity: i64) -> bool:
        return self._field(entity, at.ARRIVED) == self._get(at.TURN)

    def backdate(self, entity: i64) -> None:
        """Have it be where it is since before this turn."""
        self._set_field(entity, at.ARRIVED, 0)
        self.clear_flag(entity, SUMMONING_SICK)

    # Who knows it

    def is_seen_by(self, card: i64, player: i64) -> bool:
        return self._field(card, at.SEEN_BY) >> player & 1 != 0

    def seen_by(self, card: i64) -> i64:
        """The seats that know what the card is, as a bit set."""
        return self._field(card, at.SEEN_BY)

    def set_seen_by(self, card: i64, seats: i64) -> None:
        self._set_field(card, at.SEEN_BY, seats)
        if self.zone(card) == HAND:  # it may no longer be interchangeable with another
            self.forget_actions(self.owner(card))

    def show(self, card: i64, player: i64) -> None:
        self.set_seen_by(card, self.seen_by(card) | 1 << player)

    def every_seat(self) -> i64:
        return (1 << self.player_count) - 1

    # Characteristics

    def traits(self, entity: i64) -> Traits:
        return self._traits[entity]

    def kit(self, entity: i64) -> Kit:
        return self._traits[entity].kit

    def types(self, entity: i64) -> i64:
        return self._traits[entity].types

    def may_look_alike(self, first: i64, second: i64) -> bool:
        """A quick test that most different objects fail."""
        return (
            self._traits[first].types == self._traits[second].types
            and self._traits[first].subtype_bits == self._traits[second].subtype_bits
            and self._traits[first].colors == self._traits[second].colors
        )

    def looks(self, entity: i64) -> i64:
        """One bit, which objects that look alike have in common."""
        return 1 << (len(self._traits[entity].name) + 7 * self._traits[entity].colors) % 61

    def sort_in_hand(self, card: i64) -> i64:
        return self._traits[card].sort or self._traits[card].find_sort()

    def are_the_same_in_hand(self, first: i64, second: i64) -> bool:
        if self._traits[first] is not self._traits[second]:
            return False
        return self.seen_by(first) == self.seen_by(second) and self.flags(first) == self.flags(
            second
        )

    def has_type(self, entity: i64, types: i64) -> bool:
        return self._traits[entity].types & types != 0

    def has_keyword(self, entity: i64, keywords: i64) -> bool:
        return self._traits[entity].keywords & keywords != 0

    def power(self, entity: i64) -> i64:
        traits = self.traits(entity)
        return (
            bounded(traits.power + self.power_bonus(entity)) if traits.types & CREATURE else i64(0)
        )

    def toughness(self, entity: i64) -> i64:
        traits = self.traits(entity)
        if not traits.types & CREATURE:
            return 0  # CR 208.3
        return bounded(traits.toughness + self.toughness_bonus(entity))

    def power_bonus(self, entity: i64) -> i64:
        return self._field(entity, at.POWER_BONUS)

    def toughness_bonus(self, entity: i64) -> i64:
        return self._field(entity, at.TOUGHNESS_BONUS)

    # Details

    def details(self, entity: i64) -> Details:
        return self._details[entity]

    def card(self, entity: i64) -> Card:
        return self._details[entity].card

    def notes(self, entity: i64) -> Notes:
        return self._details[entity].notes

    def set_notes(self, entity: i64, notes: Notes) -> None:
        old = self.details(entity)
        self._set_details(entity, Details(old.card, old.base, old.counters, notes, old.play))
        self.note_change(NOTES)

    def play(self, entity: i64) -> Context | None:
        return self._details[entity].play

    def set_play(self, entity: i64, play: Context) -> None:
        old = self.details(entity)
        self._set_details(entity, Details(old.card, old.base, old.counters, old.notes, play))

    def set_base(self, entity: i64, base: Traits) -> None:
        """Give it other copiable values for as long as it is this object (CR 707.2)."""
        old = self.details(entity)
        self._set_details(entity, Details(old.card, base, old.counters, old.notes, old.play))
        self.set_traits(entity, base)
        self.add_chore(RELAYER | CHECK_PERMANENTS)
        self.forget_all_means()
        self.forget_facts()

    def counters(self, entity: i64, kind: str) -> i64:
        return self._details[entity].counters.get(kind, 0) if self.has_counters(entity) else 0

    def has_counters(self, entity: i64) -> bool:
        return self._details[entity].kinds_of_counter > 0

    def kinds_of_counter(self, entity: i64) -> i64:
        return self._details[entity].kinds_of_counter

    def set_counters(self, entity: i64, kind: str, count: i64) -> None:
        old = self.details(entity)
        count = bounded(count)
        counters = old.counters.copy()
        added = count - counters.pop(kind, 0)
        if count > 0:
            counters[kind] = count
        self._set_details(entity, Details(old.card, old.base, counters, old.notes, old.play))
        if kind == "+1/+1":
            self._add_bonus(entity, added, added)
        elif kind.startswith(("+", "-")):  # CR 122.1a
            power, toughness = kind.split("/")
            self._add_bonus(entity, added * bounded(int(power)), added * bounded(int(toughness)))
        self.note_change(COUNTERS)
        self.add_chore(CHECK_PERMANENTS | CHECK_PLAYERS)

    def _add_bonus(self, entity: i64, power: i64, toughness: i64) -> None:
        self._set_field(entity, at.POWER_BONUS, bounded(self.power_bonus(entity) + power))
        bonus = self.toughness_bonus(entity) + toughness
        self._set_field(entity, at.TOUGHNESS_BONUS, bounded(bonus))

    # Status

    def flags(self, entity: i64) -> i64:
        return self._field(entity, at.FLAGS)

    def has_flag(self, entity: i64, flags: i64) -> bool:
        return self._field(entity, at.FLAGS) & flags != 0

    def set_flag(self, entity: i64, flags: i64) -> None:
        if flags & ~self.flags(entity):
            self._change_flags(entity, flags & ~self.flags(entity))

    def clear_flag(self, entity: i64, flags: i64) -> None:
        if self.has_flag(entity, flags):
            self._change_flags(entity, flags & self.flags(entity))

    def _change_flags(self, entity: i64, changed: i64) -> None:
        flags = self.flags(entity) ^ changed
        self._set_field(entity, at.FLAGS, flags)
        self.note_change(STATUS)
        if changed & (TAPPED | SUMMONING_SICK):
            self._note_readiness(entity, changed, flags & changed == changed)

    def _note_readiness(self, entity: i64, changed: i64, is_less_ready: bool) -> None:
        if not self._traits[entity].kit.is_of_use:
            return
        if changed & TAPPED or self.has_type(entity, CREATURE):
            player = self.controller(entity)
            if self._traits[entity].kit.makes_mana:
                self._drop_means(player)
            if is_less_ready:
                self.forget_actions_if_any(player)
            else:
                self.forget_actions(player)

    def is_tapped(self, entity: i64) -> bool:
        return self.has_flag(entity, TAPPED)

    def is_token(self, entity: i64) -> bool:
        return self.has_flag(entity, TOKEN)

    def is_ability(self, entity: i64) -> bool:
        return self.has_flag(entity, ABILITY)

    def is_summoning_sick(self, entity: i64) -> bool:
        return self.has_flag(entity, SUMMONING_SICK)

    def damage(self, entity: i64) -> i64:
        return self._field(entity, at.DAMAGE)

    def mark_damage(self, entity: i64, amount: i64) -> None:
        self._set_field(entity, at.DAMAGE, bounded(self.damage(entity) + amount))
        self.set_flag(entity, DAMAGED_THIS_TURN)
        self.add_chore(CHECK_PERMANENTS)

    def heal(self, entity: i64) -> None:
        self._set_field(entity, at.DAMAGE, 0)

    def host(self, entity: i64) -> i64:
        """A reference to what it is attached to, or NOBODY."""
        return self._field(entity, at.HOST) - 1

    def set_host(self, entity: i64, host: i64) -> None:
        self._set_field(entity, at.HOST, host + 1)
        if host != NOBODY:
            self.renew_timestamp(entity)  # CR 613.7e
        self.note_change(HOSTS)
        self.add_chore(CHECK_PERMANENTS)

    # Combat

    def is_attacking(self, entity: i64) -> bool:
        return self.has_flag(entity, ATTACKING)

    def is_blocking(self, entity: i64) -> bool:
        return self.has_flag(entity, BLOCKING)

    def foe(self, entity: i64) -> i64:
        """A reference to what an attacker attacks, or to what a blocker blocks."""
        return self._field(entity, at.FOE) if self.has_flag(entity, COMBAT_FLAGS) else i64(NOBODY)

    def foes(self, entity: i64) -> list[int]:
        """The same, with all the attackers of a creature that blocks several."""
        if self.foe(entity) == NOBODY:
            return []
        foes: list[int] = [self._field(entity, at.FOE)]
        if self.has_flag(entity, BLOCKS_SEVERAL):
            foes.extend(self.notes(entity).refs_of(ALSO_BLOCKED))
        return foes

    def defender(self, attacker: i64) -> i64:
        return self._field(attacker, at.DEFENDER)

    def protector(self, entity: i64) -> i64:
        """Who defends it when it is attacked: its controller, unless it is a battle (CR 310.8d)."""
        if self.has_type(entity, BATTLE):
            for player in self.notes(entity).refs_of(PROTECTOR):
                return player
        return self.controller(entity)

    def set_attacking(self, creature: i64, attacked: i64, is_declared: bool) -> None:
        self.set_flag(creature, ATTACKING | (ATTACKED_THIS_TURN if is_declared else 0))
        self._set_field(creature, at.FOE, self.ref(attacked))
        self._set_field(creature, at.DEFENDER, self.protector(attacked))

    def attack_nothing(self, creature: i64) -> None:
        """What it attacks has left combat. It keeps its defending player (CR 506.4c, 508.5)."""
        self._set_field(creature, at.FOE, NOBODY)

    def can_fight(self, entity: i64) -> bool:
        """Whether its types let it attack or block (CR 506.3, 506.3f)."""
        return self._traits[entity].types & (CREATURE | BATTLE) == CREATURE

    def set_blocking(self, creature: i64, attacker: i64) -> None:
        if self.is_blocking(creature):
            others = (*self.foes(creature)[1:], self.ref(attacker))
            self.set_notes(creature, self.notes(creature).with_refs(ALSO_BLOCKED, others))
            self.set_flag(creature, BLOCKS_SEVERAL)
            return
        self.set_flag(creature, BLOCKING | BLOCKED_THIS_TURN)
        self._set_field(creature, at.FOE, self.ref(attacker))

    def remove_from_combat(self, creature: i64) -> None:
        self.clear_flag(creature, COMBAT_FLAGS)
        self._set_field(creature, at.FOE, 0)
        self._set_field(creature, at.DEFENDER, 0)

    def has_same_status(self, first: i64, second: i64, ignored_flags: i64) -> bool:
        return (
            (self.flags(first) ^ self.flags(second)) & ~ignored_flags == 0
            and self.zone(first) == self.zone(second)
            and self.owner(first) == self.owner(second)
            and self.controller(first) == self.controller(second)
            and self.base_controller(first) == self.base_controller(second)
            and self.seen_by(first) == self.seen_by(second)
            and self.damage(first) == self.damage(second)
            and self.host(first) == self.host(second)
            and self.defender(first) == self.defender(second)
        )
