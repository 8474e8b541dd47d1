"""The search's key of a position, under which two orders of the same moves meet."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from apnap.engine.state import layout as at
from apnap.engine.state.choice import card_of
from apnap.engine.state.context import MARK, NO_NOTES, Context, Notes
from apnap.engine.state.event import STEP, Event
from apnap.engine.state.flags import ATTACKERS, BLOCKERS, COMBAT_FLAGS, PHASED_OUT
from apnap.engine.state.hashing import KEY_MASK, mix, mix_numbers, mix_text, traits_key, word_key
from apnap.engine.state.records import Active, Chain, Details
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import BATTLEFIELD, HAND, LIBRARY, PAST, STACK, UNUSED, is_among
from apnap.engine.state.words import MODIFY_SIZE_LAYER, SWITCH_SIZE_LAYER

_COMMUTING_LAYERS: Final = 1 << MODIFY_SIZE_LAYER | 1 << SWITCH_SIZE_LAYER


def position_key(state: State, counts_life: bool = True) -> i64:
    """A 62-bit hash, never negative, that is the same in both builds and on every machine.

    It is for a game that is over or waits between steps: `state.is_mid_step` is false, as at
    priority and for attackers and blockers. In the middle of a step, part of the position is in
    the step's own variables, and the key does not cover them.

    It leaves out:
    - caches, the settings, and the count of resolutions that ends an endless turn;
    - the clock and timestamps, but for the order of continuous effects that share a layer;
    - counts of zone changes, and last known information that nothing refers to;
    - the order of every zone but libraries and the stack, and of a step's logged events;
    - the numbers of objects that nothing refers to, so that it is all one which Mountain is tapped.

    So positions with one key may list their options in another order and under other numbers, and a
    random pick from a hand may differ. A move that is kept under a key is only a hint.
    """
    return _Keying(state, counts_life).whole()


@final
class _Keying:
    """Parts whose order means nothing are added up, and the rest are chained."""

    def __init__(self, state: State, counts_life: bool) -> None:
        self._state = state
        self._first_field: i64 = at.LIFE if counts_life else at.LIFE + 1
        self._named: list[int] = []  # the rows that something refers to

    def whole(self) -> i64:
        state = self._state
        key = self._turn()
        for player in range(state.player_count):
            key = mix(key, self._player(player))
        key = mix(key, self._sequence(0, STACK))
        key = mix(key, self._effects())
        key = mix(key, self._events(state.latest_logged()))
        card = state.flagged_from(state.first(0, PAST), PHASED_OUT)
        while card:
            self._ref(state.ref(card))
            card = state.flagged_from(state.after(card), PHASED_OUT)

        # What is referred to counts again, under its number. That may refer to more.
        index = 0
        while index < len(self._named):
            row: i64 = self._named[index]
            name = mix(self._ref(state.ref(row)), state.last_zone(row))
            key = (key + mix(name, self._object(row))) & KEY_MASK
            index += 1
        return key

    def _turn(self) -> i64:
        state = self._state
        key = mix(state.turn(), state._step | state.stage() << 8 | state._step_flags << 16)
        key = mix(key, state.active_player() | state.turn_order() << 8 | state.priority() << 16)
        key = mix(key, state.passes() | state.starting_player() << 8 | state.ending() << 16)
        key = mix(key, state.winner())
        for offset in range(i64(at.RANDOM_KEY), i64(at.RANDOM_COUNTER + 1)):
            key = mix(key, state._get(offset))
        for seat, result in state.fixed_results():
            key = mix(mix(key, seat), result)
        key = mix_numbers(key, state.extra_turns())
        key = mix_numbers(key, cast("tuple[int, ...]", state._records[at.EXTRA_STEPS]))
        for action in state.withdrawn():
            key = mix(mix(key, action), self._ref(state.ref(card_of(action))))
        return key

    def _player(self, player: i64) -> i64:
        state = self._state
        key = self._object(player)
        for field in range(self._first_field, i64(at.PLAYER_WIDTH)):
            value = state._player_field(player, field)
            if value and field != at.LIST_INPUTS:
                key = mix(key, value << 8 | field)
        key = mix(key, self._sequence(player, LIBRARY))
        is_declaring = state.stage() == ATTACKERS or state.stage() == BLOCKERS
        cursor = state.cursor() if is_declaring else i64(0)
        for zone in range(i64(HAND), i64(STACK)):
            total: i64 = 0
            undeclared: i64 = 0  # 1 for the creature being asked about, 2 for those to come
            card = state.first(player, zone)
            while card:
                undeclared = i64(1) if card == cursor else min(undeclared * 2, i64(2))
                total = (total + mix(self._object(card), undeclared)) & KEY_MASK
                card = state.after(card)
            key = mix(key, total)
        return key

    def _sequence(self, player: i64, zone: i64) -> i64:
        key: i64 = 0
        card = self._state.first(player, zone)
        while card:
            key = mix(key, self._object(card))
            card = self._state.after(card)
        return key

    def _object(self, entity: i64) -> i64:
        state = self._state
        details = state.details(entity)
        status = state.flags(entity) << 24 | state.seen_by(entity) << 16 | state.owner(entity) << 12
        status |= state.controller(entity) << 8 | state.base_controller(entity) << 4
        key = mix(word_key(details.card), status | i64(state.arrived_this_turn(entity)))
        if details is not details.card.blank:
            key = (key + self._details(details)) & KEY_MASK
        if not state.traits(entity).is_same_as(details.base):
            key = mix(key, traits_key(state.traits(entity)))
        if state.last_zone(entity) == BATTLEFIELD:
            key = mix(mix(key, state.damage(entity)), self._ref(state.host(entity)))
            if state.has_flag(entity, COMBAT_FLAGS):
                key = mix(mix(key, self._ref(state.foe(entity))), state.defender(entity))
        return key

    def _details(self, details: Details) -> i64:
        """0 if there is nothing that the card does not say."""
        key = self._notes(details.notes)
        if details.kinds_of_counter:
            for kind, count in details.counters.items():
                key = (key + mix(mix_text(0, kind), count)) & KEY_MASK
        if details.base is not details.card.traits:
            key = mix(key, traits_key(details.base))
        return key if details.play is None else mix(key, self._context(details.play))

    def _ref(self, ref: i64) -> i64:
        """Whose it is, and how many zone changes ago."""
        state = self._state
        entity = state.entity_of(ref)
        if ref < state.player_count or entity >= state.entity_count():
            return ref
        if state.zone(entity) == UNUSED:
            return -2 - entity
        row = state.recall(ref)
        if not is_among(row, self._named):
            self._named.append(row)
        age = (state.ref(entity) - ref) & at.REF_MASK
        if age and not is_among(entity, self._named):
            self._named.append(entity)  # it may be followed to where it went
        return age << at.ENTITY_BITS | entity

    def _refs(self, key: i64, refs: tuple[int, ...]) -> i64:
        for ref in refs:
            key = mix(key, self._ref(ref))
        return mix(key, len(refs))

    def _notes(self, notes: Notes) -> i64:
        if notes is NO_NOTES:
            return 0
        total: i64 = 0
        for name, refs in notes.refs.items():
            total = (total + self._refs(mix_text(1, name), refs)) & KEY_MASK
        for name, number in notes.numbers.items():
            value = self._parts_marked(number) if name == MARK else i64(number)
            total = (total + mix(mix_text(2, name), value)) & KEY_MASK
        for name, word in notes.words.items():
            total = (total + mix_text(mix_text(3, name), word)) & KEY_MASK
        return total

    def _parts_marked(self, mark: i64) -> i64:
        count: i64 = 0
        for active in self._state.lasting():
            if active.ctx.notes.number(MARK) == mark:
                count += 1
        return count

    def _context(self, ctx: Context) -> i64:
        key = i64(0) if ctx.ability is None else word_key(ctx.ability)
        key = mix(mix(key, self._ref(ctx.source)), ctx.controller | ctx.first_slot << 8)
        key = mix(mix(key, ctx.x << 8 | ctx.cast_from + 1), ctx.mana_spent)
        key = mix_numbers(key, ctx.modes)
        for slot in ctx.targets:
            key = self._refs(key, slot)
        for shares in ctx.shares:
            key = mix_numbers(key, shares)
        if ctx.event is not None:
            key = mix(key, self._event(ctx.event))
        return self._refs(mix(key, self._notes(ctx.notes)), ctx.moved)

    def _event(self, event: Event) -> i64:
        key = mix(event.kind | event.flags << 8, event.amount)
        key = mix(key, event.player + 1 | event.origin + 1 << 8 | event.destination + 1 << 16)
        key = mix(mix(key, self._ref(event.card)), self._ref(event.other))
        key = mix_text(mix(key, self._ref(event.host)), event.label)
        if event.counters is not None:
            for kind, count in event.counters.items():
                key = (key + mix(mix_text(0, kind), count)) & KEY_MASK
        return key

    def _events(self, log: Chain | None) -> i64:
        key: i64 = 0
        while log is not None:
            event = cast(Event, log.last)
            part = self._event(event)
            key = mix(key, part) if event.kind == STEP else (key + part) & KEY_MASK
            log = log.earlier
        return key

    def _effects(self) -> i64:
        state = self._state
        total: i64 = 0
        for active in state.lasting():
            total = (total + self._lasting(active)) & KEY_MASK
        for mana in state.restricted_mana():
            key = mix(mix(self._context(mana.ctx), mana.player), mana.mana)
            key = mix(key, i64(0) if mana.spend_only is None else word_key(mana.spend_only))
            key = mix(key, i64(0) if mana.rider is None else word_key(mana.rider))
            total = (total + key) & KEY_MASK
        if state._records[at.WAITING_TRIGGERS] is not None:
            for ctx in state.waiting_triggers():
                total = (total + self._context(ctx)) & KEY_MASK
        if state.roster().layers & ~_COMMUTING_LAYERS:
            total = mix(total, self._order_of_layers())
        return total

    def _lasting(self, active: Active) -> i64:
        key = mix(word_key(active.ability), word_key(active.duration))
        key = mix(mix(key, active.turn << 31 | active.uses), self._context(active.ctx))
        for change in active.changes:
            key = mix(key, word_key(change))
        for ref in active.affected:
            key = (key + mix(1, self._ref(ref))) & KEY_MASK
        return key

    def _order_of_layers(self) -> i64:
        """Which came first, of each two effects that might overrule one another (CR 613.7)."""
        effects = [each for each in self._state.roster().statics if _ordered_layers(each)]
        effects += [each for each in self._state.lasting() if _ordered_layers(each)]
        if len(effects) < 2:
            return 0
        names: list[int] = [self._lasting(each) for each in effects]
        total: i64 = 0
        for first in range(len(effects)):
            for second in range(len(effects)):
                if _may_be_overruled(effects[first], effects[second]):
                    total = (total + mix(mix(0, names[first]), names[second])) & KEY_MASK
        return total


def _ordered_layers(active: Active) -> i64:
    ability = active.ability
    return ability.layers & ~_COMMUTING_LAYERS if isinstance(ability, Continuous) else i64(0)


def _may_be_overruled(active: Active, other: Active) -> bool:
    if active.timestamp >= other.timestamp or not _ordered_layers(active) & _ordered_layers(other):
        return False
    if not active.is_lasting or not other.is_lasting:
        return True
    for ref in active.affected:
        if ref in other.affected:
            return True
    return False
