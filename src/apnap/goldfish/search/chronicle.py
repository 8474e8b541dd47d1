"""What has happened on a line of play. It is kept in the game, to rewind and clone with it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, cast, final

from mypy_extensions import i64

from apnap.engine.state import event as events
from apnap.engine.state.abilities import Triggered
from apnap.engine.state.card import ABILITY_CARD
from apnap.engine.state.event import FROM_RESOLUTION, Event
from apnap.engine.state.hashing import KEY_MASK, mix, mix_text, traits_key
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, GRAVEYARD, HAND, LIBRARY, NOBODY
from apnap.engine.state.traits import Traits

PLAYER: Final = 0
OPPONENT: Final = 1

# The kinds of entry. Conditions see the first of them as events.
CAST: Final = 0
PLAY_LAND: Final = 1
ENTER: Final = 2
LEAVE: Final = 3
DRAW: Final = 4
ACTIVATED: Final = 5
TRIGGER_RESOLVED: Final = 6
SPELL_RESOLVED: Final = 7
ABILITY_RESOLVED: Final = 8
BURIED: Final = 9  # put into the graveyard
FOUND: Final = 10  # by a search, or put from the library into the hand
MARK: Final = 11  # nothing happened, but a property was met or missed
EVENT_KINDS: Final[tuple[str, ...]] = (
    "cast",
    "play_land",
    "enter_battlefield",
    "leave_battlefield",
    "draw",
    "activated",
    "trigger_resolved",
    "spell_resolved",
)
EVERY_KIND: Final = (1 << MARK) - 1
_RESOLUTIONS: Final = 1 << TRIGGER_RESOLVED | 1 << SPELL_RESOLVED | 1 << ABILITY_RESOLVED


@final
class Entry:
    """The last entry of a chronicle. It sums up those before it, and never changes once it is in.

    `turn` counts the player's own turns, and `game_turn` everybody's. `met` is a bit set of
    properties, and `missed` the one that ended the line. `digest` covers what the conditions can
    tell of the past.
    """

    def __init__(self, earlier: Entry | None, kind: i64, traits: Traits) -> None:
        self.earlier = earlier
        self.kind = kind
        self.traits = traits
        self.card = ABILITY_CARD
        self.entity: i64 = NOBODY
        self.is_token = False
        self.is_own_doing = False  # a spell or a land that has itself entered the battlefield
        self.turn: i64 = 0
        self.game_turn: i64 = 0
        self.via: Traits | None = None
        self.via_kind = ""
        self.met: i64 = i64(0) if earlier is None else earlier.met
        self.missed: i64 = i64(NOBODY) if earlier is None else earlier.missed
        self.digest: i64 = i64(0) if earlier is None else earlier.digest


_BLANK: Final = Entry(None, MARK, ABILITY_CARD.traits)


def latest(state: State) -> Entry:
    record = state.tool_record()
    return _BLANK if record is None else cast(Entry, record)


def mark(state: State, met: i64, missed: i64) -> None:
    entry = Entry(latest(state), MARK, _BLANK.traits)
    entry.met = met
    entry.missed = missed
    state.set_tool_record(entry)


def entries(state: State, kinds: i64) -> list[Entry]:
    """Those of a bit set of kinds, oldest first."""
    found: list[Entry] = []
    entry: Entry | None = latest(state)
    while entry is not None:
        if kinds >> entry.kind & 1:
            found.append(entry)
        entry = entry.earlier
    found.reverse()
    return found


@final
class Memory:
    """The part of the past that the conditions read: two lines that differ in it are not merged.

    It is the entries of some `kinds` that are about, or come via, a card that `is_named`.
    """

    def __init__(self, kinds: i64, is_named: Callable[[Traits], bool], is_ordered: bool) -> None:
        self._kinds = kinds
        self._is_named = is_named
        self._is_ordered = is_ordered

    def digest_with(self, entry: Entry) -> i64:
        via = entry.via
        if not self._kinds >> entry.kind & 1:
            return entry.digest
        if not (self._is_named(entry.traits) or (via is not None and self._is_named(via))):
            return entry.digest
        key = mix(traits_key(entry.traits), entry.kind | entry.turn << 8 | entry.game_turn << 24)
        key = mix(key, i64(entry.is_token) + 2 * i64(entry.is_own_doing))
        key = mix_text(key if via is None else mix_text(key, via.name), entry.via_kind)
        return mix(entry.digest, key) if self._is_ordered else (entry.digest + key) & KEY_MASK


@final
class Scribe:
    """Writes down the player's events. `has_news` is set by anybody's."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.has_news = True

    def saw(self, state: State, event: Event) -> None:
        kind = event.kind
        self.has_news = True
        if kind == events.MOVE:
            self._saw_move(state, event)
        elif event.player != PLAYER:
            return
        elif kind == events.CAST:
            self._write(state, self._entry(state, CAST, event.card))
        elif kind == events.PLAY_LAND:
            self._write(state, self._entry(state, PLAY_LAND, event.card))
        elif kind == events.DRAW_CARD:
            self._write(state, self._entry(state, DRAW, event.card))
        elif kind == events.ACTIVATE and event.other != NOBODY:
            self._write(state, self._entry(state, ACTIVATED, event.card))
        elif kind == events.RESOLVE:
            self._write(state, self._entry(state, _resolution_of(state, event.other), event.card))
        elif kind == events.ACTION and event.amount and event.label == "search":
            self._write(state, self._entry(state, FOUND, PLAYER))

    def _saw_move(self, state: State, event: Event) -> None:
        card = state.entity_of(event.card)
        if event.origin == BATTLEFIELD and event.player == PLAYER:
            self._write(state, self._entry(state, LEAVE, event.card))
        if event.destination == BATTLEFIELD and state.controller(card) == PLAYER:
            self._write(state, self._entrance(state, event))
        elif state.owner(card) != PLAYER or state.is_token(card):
            return
        elif event.destination == GRAVEYARD:
            self._write(state, self._entry(state, BURIED, event.other))
        elif event.origin == LIBRARY and event.destination == HAND and state.resolving != NOBODY:
            self._write(state, self._entry(state, FOUND, event.other))

    def _entrance(self, state: State, event: Event) -> Entry:
        entry = self._entry(state, ENTER, event.other)
        before = _last_about(entry.earlier, entry.entity)
        is_played = before is not None and before.kind == PLAY_LAND
        if is_played or event.flags & FROM_RESOLUTION:
            entry.via = entry.traits
            entry.via_kind = "land_drop" if is_played else "spell"
            entry.is_own_doing = True
        return entry

    def _entry(self, state: State, kind: i64, ref: i64) -> Entry:
        card = state.recall(ref)
        entry = Entry(latest(state), kind, state.traits(card))
        entry.card = state.card(card)
        entry.entity = state.entity_of(ref)
        entry.is_token = state.is_token(card)
        entry.turn = state.turns_taken(PLAYER)
        entry.game_turn = state.turn()
        cause = entry.earlier if state.resolving != NOBODY else None
        while cause is not None and not _RESOLUTIONS >> cause.kind & 1:
            cause = cause.earlier
        if cause is not None:
            entry.via = cause.traits
            entry.via_kind = _via_kind_of(cause.kind)
        return entry

    def _write(self, state: State, entry: Entry) -> None:
        entry.digest = self._memory.digest_with(entry)
        state.set_tool_record(entry)


def _last_about(last: Entry | None, entity: i64) -> Entry | None:
    while last is not None and last.entity != entity:
        last = last.earlier
    return last


def _resolution_of(state: State, ref: i64) -> i64:
    item = state.entity_of(ref)
    play = state.play(item)
    if not state.is_ability(item) or play is None:
        return SPELL_RESOLVED
    return TRIGGER_RESOLVED if isinstance(play.ability, Triggered) else ABILITY_RESOLVED


def _via_kind_of(resolution: i64) -> str:
    if resolution == SPELL_RESOLVED:
        return "spell"
    return "triggered" if resolution == TRIGGER_RESOLVED else "activated"
