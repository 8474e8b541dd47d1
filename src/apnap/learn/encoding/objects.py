"""The rows of players, objects and lasting effects, and the links between them."""

from typing import Final, final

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
from apnap.learn.encoding.sheets import Sheet, sheet_of_links
from apnap.learn.encoding.templates import add_meanings, add_play, clear_meanings, object_row

_PRESENT: Final[i64] = OBJECTS.index("present")
_PLAYER: Final[i64] = OBJECTS.index("player")
_ABILITY: Final[i64] = OBJECTS.index("ability")
_EFFECT: Final[i64] = OBJECTS.index("effect")
_UNDERNEATH: Final[i64] = OBJECTS.index("underneath")
_YOURS: Final[i64] = OBJECTS.index("yours")
_OWNED: Final[i64] = OBJECTS.index("owned")
_CONTROLLER: Final[i64] = OBJECTS.index("controller")
_ZONES: Final[i64] = OBJECTS.index("in_library")
_PHASED_OUT: Final[i64] = OBJECTS.index("phased_out")
_POSITION: Final[i64] = OBJECTS.index("position")
_TAPPED: Final[i64] = OBJECTS.index("tapped")
_SICK: Final[i64] = OBJECTS.index("summoning_sick")
_TOKEN: Final[i64] = OBJECTS.index("token")
_COPY: Final[i64] = OBJECTS.index("copy")
_ATTACKING: Final[i64] = OBJECTS.index("attacking")
_BLOCKING: Final[i64] = OBJECTS.index("blocking")
_BLOCKED: Final[i64] = OBJECTS.index("blocked")
_ATTACKED: Final[i64] = OBJECTS.index("attacked_this_turn")
_SKIPS_UNTAP: Final[i64] = OBJECTS.index("skips_untap")
_ENTERED: Final[i64] = OBJECTS.index("entered_this_turn")
_COMMANDER: Final[i64] = OBJECTS.index("commander")
_FACE_DOWN: Final[i64] = OBJECTS.index("face_down")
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
        self._blocked: list[int] = []  # rows, once for each blocker
        self._targeted: list[int] = []

    def write(self, state: State, seat: i64, asking: Context | None) -> None:
        """The targets that the seat has chosen so far, for what is `asking`, count as targeted."""
        self._seat = seat
        sheet = self.sheet
        sheet.clear()
        self.links.clear()
        entries = self._census.entries
        for index in range(self._census.count):
            self.links.begin_blank()
            self._write_entry(state, entries[index])
            sheet.mark(_PRESENT)
        if asking is not None and not self._is_listed(state, asking):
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
        sheet = self.sheet
        entity = number_in(entry)
        if sort_of(entry) == EFFECT:
            self._write_effect(state, state.lasting()[entity])
            return
        if state.is_player(entity):
            sheet.begin_blank()
            sheet.mark(_PLAYER)
        elif sort_of(entry) == UNDERNEATH:
            sheet.begin(object_row(state.card(entity).traits))
            sheet.mark(_UNDERNEATH)
            self.links.put_link(_ATTACHED_TO, self._census.row_of(entity))
        else:
            sheet.begin(object_row(state.traits(entity)))
            self._write_object(state, entity)
            if position_in(entry):
                sheet.put(_POSITION, position_in(entry))
        self._write_controller(state, state.controller(entity))
        sheet.mark_if(_OWNED, state.owner(entity) == self._seat)

    def _write_controller(self, state: State, player: i64) -> None:
        places = player - self._seat
        if places == 0:
            self.sheet.mark(_YOURS)
        else:
            self.sheet.put(_CONTROLLER, places if places > 0 else places + state.player_count)

    def _write_object(self, state: State, card: i64) -> None:
        sheet = self.sheet
        zone = state.zone(card)
        sheet.mark(_PHASED_OUT if zone == PAST else _ZONES + zone)
        if zone == BATTLEFIELD or zone == PAST:
            self._write_permanent(state, card)
        elif zone == STACK:
            self._write_play(state, card)
        if state.has_flag(card, flags.TOKEN | flags.COPY | flags.COMMANDER):
            sheet.mark_if(_TOKEN, state.is_token(card))
            sheet.mark_if(_COPY, state.has_flag(card, flags.COPY))
            is_known = not is_face_down(state, card)
            sheet.mark_if(_COMMANDER, is_known and state.has_flag(card, flags.COMMANDER))
        if state.has_counters(card):
            self._write_counters(state, card)

    def _write_permanent(self, state: State, card: i64) -> None:
        sheet = self.sheet
        status = state.flags(card)
        sheet.mark_if(_TAPPED, status & flags.TAPPED != 0)
        sheet.mark_if(_SICK, is_held_back(state, card))
        sheet.mark_if(_ATTACKED, status & flags.ATTACKED_THIS_TURN != 0)
        sheet.mark_if(_SKIPS_UNTAP, status & flags.SKIPS_UNTAP != 0)
        sheet.mark_if(_ENTERED, state.arrived_this_turn(card))
        sheet.mark_if(_FACE_DOWN, is_face_down(state, card))
        if state.damage(card):
            sheet.put(_DAMAGE, state.damage(card))
        if state.host(card) != NOBODY:
            self.links.put_link(_ATTACHED_TO, self._row_of(state, state.host(card)))
        if status & flags.COMBAT_FLAGS:
            sheet.mark_if(_ATTACKING, status & flags.ATTACKING != 0)
            sheet.mark_if(_BLOCKED, status & flags.BLOCKED != 0)
            self.links.put_link(_FIGHTING, self._row_of(state, state.foe(card)))
            if status & flags.BLOCKING:
                sheet.mark(_BLOCKING)
                self._blocked += [self._row_of(state, ref) for ref in state.foes(card)]
        if state.notes(card) is not NO_NOTES:
            for name, has_it in state.notes(card).numbers.items():
                sheet.mark_if(_DESIGNATED, has_it != 0 and name.startswith(DESIGNATION))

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

    def _write_play(self, state: State, item: i64) -> None:
        sheet = self.sheet
        sheet.mark_if(_ABILITY, state.is_ability(item))
        sheet.mark_if(_FACE_DOWN, is_face_down(state, item))
        play = state.play(item)
        if play is None:
            return
        if state.is_ability(item):
            self.links.put_link(_SOURCE, self._row_of(state, play.source))
            add_play(sheet, play)
        elif play.modes:
            clear_meanings(sheet)
            add_play(sheet, play)
        sheet.put(_X, play.x)
        if play.targets:
            rows: list[int] = [self._row_of(state, ref) for slot in play.targets for ref in slot]
            self._link_targets(rows)
            self._targeted += rows

    def _write_effect(self, state: State, active: Active) -> None:
        self.sheet.begin_blank()
        self.sheet.mark(_EFFECT)
        add_meanings(self.sheet, active.ability)
        self._write_controller(state, active.ctx.controller)
        self.links.put_link(_SOURCE, self._row_of(state, active.ctx.source))
        present = [ref for ref in active.affected if state.find(ref) != NOBODY]
        self._link_targets([self._row_of(state, ref) for ref in present])

    def _link_targets(self, rows: list[int]) -> None:
        self.sheet.put(_TARGET_COUNT, len(rows))
        column = _FIRST_TARGET
        for row in rows:
            if column < _LINK_COUNT:
                self.links.put_link(column, row)
            column += 1

    def _row_of(self, state: State, ref: i64) -> i64:
        return self._census.row_of(state.find(ref))
