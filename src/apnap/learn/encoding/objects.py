"""The rows of players, objects and lasting effects, and the links between them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from apnap.engine.rules.faces import is_face_down
from apnap.engine.rules.permanents import is_held_back
from apnap.engine.state import flags
from apnap.engine.state.context import DESIGNATION, NO_NOTES, Context
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, NOBODY, PAST, STACK
from apnap.learn.encoding.census import (
    EFFECT,
    UNDERNEATH,
    Census,
    number_in,
    position_in,
    sort_of,
)
from apnap.learn.encoding.columns import OBJECT_LINKS, OBJECTS
from apnap.learn.encoding.sheets import MARKED_COLUMNS, Sheet, sheet_of_links
from apnap.learn.encoding.templates import add_play, clear_meanings, object_row


def _bit(column: str) -> i64:
    assert OBJECTS.index(column) < MARKED_COLUMNS
    return 1 << OBJECTS.index(column)


# Columns that are 0 or 1 are gathered in a bit set.
_PRESENT: Final = _bit("present")
_PLAYER: Final = _bit("player")
_ABILITY: Final = _bit("ability")
_EFFECT: Final = _bit("effect")
_UNDERNEATH: Final = _bit("underneath")
_YOURS: Final = _bit("yours")
_OWNED: Final = _bit("owned")
_NEXT_PLAYERS: Final = _bit("controller")
_FIRST_ZONE: Final = _bit("in_library")
_PHASED_OUT: Final = _bit("phased_out")
_TAPPED: Final = _bit("tapped")
_SICK: Final = _bit("summoning_sick")
_ENTERED: Final = _bit("entered_this_turn")
_COMMANDER: Final = _bit("commander")
_FACE_DOWN: Final = _bit("face_down")
_BY_FLAG: Final = [
    (flags.TOKEN, "token"),
    (flags.COPY, "copy"),
    (flags.ATTACKING, "attacking"),
    (flags.BLOCKING, "blocking"),
    (flags.BLOCKED, "blocked"),
    (flags.ATTACKED_THIS_TURN, "attacked_this_turn"),
    (flags.SKIPS_UNTAP, "skips_untap"),
]
_RARE_FLAGS: Final = vec[i64]([flag for flag, _ in _BY_FLAG])
_RARE_MARKS: Final = vec[i64]([_bit(column) for _, column in _BY_FLAG])

_CONTROLLER: Final[i64] = OBJECTS.index("controller")
_POSITION: Final[i64] = OBJECTS.index("position")
_DESIGNATED: Final[i64] = OBJECTS.index("designated")
_DAMAGE: Final[i64] = OBJECTS.index("damage")
_BLOCKERS: Final[i64] = OBJECTS.index("blockers")
_PLUS_COUNTERS: Final[i64] = OBJECTS.index("plus_counters")
_MINUS_COUNTERS: Final[i64] = OBJECTS.index("minus_counters")
_LOYALTY: Final[i64] = OBJECTS.index("loyalty")
_OTHER_COUNTERS: Final[i64] = OBJECTS.index("other_counters")
_X: Final[i64] = OBJECTS.index("x")
_TARGET_COUNT: Final[i64] = OBJECTS.index("target_count")
_TARGETED: Final[i64] = OBJECTS.index("targeted")
_POWER: Final[i64] = OBJECTS.index("power")
_TOUGHNESS: Final[i64] = OBJECTS.index("toughness")

_ATTACHED_TO: Final[i64] = OBJECT_LINKS.index("attached_to")
_FIGHTING: Final[i64] = OBJECT_LINKS.index("fighting")
_SOURCE: Final[i64] = OBJECT_LINKS.index("source")
_FIRST_TARGET: Final[i64] = OBJECT_LINKS.index("target_1")
_LINK_COUNT: Final[i64] = len(OBJECT_LINKS)


@final
class ObjectRows:
    def __init__(self, census: Census) -> None:
        self.sheet = Sheet(len(OBJECTS))
        self.links = sheet_of_links(_LINK_COUNT)
        self._census = census
        self._seat: i64 = 0
        self._row: i64 = 0
        self._blocked: list[int] = []  # rows, once for each blocker
        self._targeted: list[int] = []

    def write(self, state: State, seat: i64, asking: Context | None) -> None:
        """The targets that the seat has chosen so far, for what is `asking`, count as targeted."""
        self._seat = seat
        self.sheet.clear()
        self.links.clear()
        entries = self._census.entries
        for index in range(self._census.count):
            self._row = index
            self._write_entry(state, entries[index])
        if asking is not None and asking.targets and not self._is_listed(state, asking):
            for slot in asking.targets:
                self._targeted += [self._row_of(state, ref) for ref in slot]
        self._count(self._blocked, _BLOCKERS)
        self._count(self._targeted, _TARGETED)

    def _is_listed(self, state: State, play: Context) -> bool:
        item = state.first(0, STACK)
        while item:
            listed = state.play(item)
            if listed is not None and listed.targets is play.targets:
                return True
            item = state.after(item)
        return False

    def _count(self, rows: list[int], column: i64) -> None:
        while rows:
            row = rows.pop()
            if row != NOBODY:
                self.sheet.return_to(row)
                self.sheet.add(column, 1)

    def _write_entry(self, state: State, entry: i64) -> None:
        entity = number_in(entry)
        if sort_of(entry) == EFFECT:
            self._write_effect(state, state.lasting()[entity])
            return
        marks = _OWNED if state.owner(entity) == self._seat else i64(0)
        if state.is_player(entity):
            self._begin(state, None, marks | _PLAYER, entity)
        elif sort_of(entry) == UNDERNEATH:
            self._begin(
                state, state.card(entity).traits, marks | _UNDERNEATH, state.controller(entity)
            )
            self._link(_ATTACHED_TO, self._census.row_of(entity))
        else:
            self._write_object(state, entity, marks)
            if position_in(entry):
                self.sheet.put(_POSITION, position_in(entry))

    def _begin(self, state: State, source: object, marks: i64, controller: i64) -> None:
        places = controller - self._seat
        if places < 0:
            places += state.player_count
        marks |= _PRESENT | (_NEXT_PLAYERS if places else _YOURS)
        self.sheet.begin_marked(marks, object_row(source))
        if places > 1:
            self.sheet.put(_CONTROLLER, places)

    def _write_object(self, state: State, card: i64, marks: i64) -> None:
        zone = state.zone(card)
        status = state.flags(card)
        marks |= _PHASED_OUT if zone == PAST else _FIRST_ZONE << zone
        if status & ~(flags.TAPPED | flags.SUMMONING_SICK):
            marks |= _rare_marks(state, card)
        if zone == BATTLEFIELD or zone == PAST:
            self._write_permanent(state, card, marks)
        elif zone == STACK:
            self._write_play(state, card, marks)
        else:
            self._begin(state, state.traits(card), marks, state.controller(card))
        if state.has_counters(card):
            self._write_counters(state, card)

    def _write_permanent(self, state: State, card: i64, marks: i64) -> None:
        if state.is_tapped(card):
            marks |= _TAPPED
        if is_held_back(state, card):
            marks |= _SICK
        if state.arrived_this_turn(card):
            marks |= _ENTERED
        if is_face_down(state, card):
            marks |= _FACE_DOWN
        self._begin(state, state.traits(card), marks, state.controller(card))
        if state.damage(card):
            self.sheet.put(_DAMAGE, state.damage(card))
        if state.host(card) != NOBODY:
            self._link(_ATTACHED_TO, self._row_of(state, state.host(card)))
        if state.has_flag(card, flags.COMBAT_FLAGS):
            self._link(_FIGHTING, self._row_of(state, state.foe(card)))
            if state.is_blocking(card):
                self._blocked += [self._row_of(state, ref) for ref in state.foes(card)]
        if state.notes(card) is not NO_NOTES:
            for name, has_it in state.notes(card).numbers.items():
                self.sheet.mark_if(_DESIGNATED, has_it != 0 and name.startswith(DESIGNATION))

    def _write_counters(self, state: State, card: i64) -> None:
        sheet = self.sheet
        sheet.put(_POWER, state.power(card))
        sheet.put(_TOUGHNESS, state.toughness(card))
        for kind, count in state.details(card).counters.items():
            if kind == "+1/+1":
                sheet.put(_PLUS_COUNTERS, count)
            elif kind == "-1/-1":
                sheet.put(_MINUS_COUNTERS, count)
            else:
                sheet.add(_LOYALTY if kind == "loyalty" else _OTHER_COUNTERS, count)

    def _write_play(self, state: State, item: i64, marks: i64) -> None:
        play = state.play(item)
        source: object = state.traits(item)
        if state.is_ability(item):
            marks |= _ABILITY
            source = None if play is None else play.ability
        elif is_face_down(state, item):
            marks |= _FACE_DOWN
        self._begin(state, source, marks, state.controller(item))
        if play is None:
            return
        if state.is_ability(item):
            self._link(_SOURCE, self._row_of(state, play.source))
        if play.modes:
            clear_meanings(self.sheet)
            add_play(self.sheet, play)
        self.sheet.put(_X, play.x)
        if play.targets:
            rows: list[int] = [self._row_of(state, ref) for slot in play.targets for ref in slot]
            for row in rows:
                self._link_target(row)
            self._targeted += rows

    def _write_effect(self, state: State, active: Active) -> None:
        self._begin(state, active.ability, _EFFECT, active.ctx.controller)
        self._link(_SOURCE, self._row_of(state, active.ctx.source))
        for ref in active.affected:
            if state.find(ref) != NOBODY:
                self._link_target(self._row_of(state, ref))

    def _link_target(self, row: i64) -> None:
        column = _FIRST_TARGET + self.sheet.get(_TARGET_COUNT)
        self.sheet.add(_TARGET_COUNT, 1)
        if column < _LINK_COUNT:
            self._link(column, row)

    def _link(self, column: i64, target: i64) -> None:
        self.links.put_link(self._row, column, target)

    def _row_of(self, state: State, ref: i64) -> i64:
        return self._census.row_of(state.find(ref))


def _rare_marks(state: State, card: i64) -> i64:
    marks: i64 = 0
    status = state.flags(card)
    for index in range(len(_RARE_FLAGS)):
        if status & _RARE_FLAGS[index]:
            marks |= _RARE_MARKS[index]
    if status & flags.COMMANDER and not is_face_down(state, card):
        marks |= _COMMANDER
    return marks
