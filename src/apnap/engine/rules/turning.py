"""Permanents that turn to another face: transform, flip, face up, face down, and a Room's doors."""

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.rules.asking import ask_number
from apnap.engine.rules.attempts import Attempt
from apnap.engine.rules.costs import Bill
from apnap.engine.rules.counters import PLUS_ONE, put_counters
from apnap.engine.rules.faces import DOORS, is_face_down
from apnap.engine.rules.layers import refresh, traits_if_face_up, values_under
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.questions import applies
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.triggering import announce, emit_all
from apnap.engine.state import frames
from apnap.engine.state.abilities import Activated, Cost
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, named_action
from apnap.engine.state.flags import RELAYER
from apnap.engine.state.frames import BOTH, DOWN, LEFT, NEITHER, RIGHT, SECOND, USUAL
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_TRANSFORM, CANT_TURN_FACE_UP
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, INSTANT, NOBODY, SORCERY
from apnap.engine.state.traits import Sides, Traits

MANIFESTED: Final = "manifested"  # a note on a face-down permanent (CR 701.40a, 701.58a)
_UNLOCK: Final = Activated(name="unlock", special=True)
_TURN_FACE_UP: Final = Activated(name="turn face up", special=True)


@final
class WayToTurn:
    """A special action: unlocking a `door`, or else turning face up (CR 116.2b, 116.2m)."""

    def __init__(self, name: str, cost: Cost, door: i64, counters: i64) -> None:
        self.name = name
        self.cost = cost
        self.door = door
        self.counters = counters


def ways_to_turn_over(state: State, card: i64) -> list[WayToTurn]:
    ways: list[WayToTurn] = []
    if is_face_down(state, card):
        if applies(state, CANT_TURN_FACE_UP, card):
            return ways
        for morph in traits_if_face_up(state, card).kit.morphs:  # CR 702.37e
            ways.append(WayToTurn(morph.name, morph.cost, 0, morph.counters))
        printed = state.card(card).traits
        if state.notes(card).number(MANIFESTED) and printed.types & CREATURE:  # CR 701.40b
            if printed.cost is not None:
                cost = Cost(printed.cost.mana.replace("{X}", ""))
                ways.append(WayToTurn("manifest", cost, 0, 0))
        return ways
    sides = state.traits(card).sides
    for door in locked_doors(state, card):  # CR 709.5e
        price = None if sides is None else sides.shown(door).cost
        if price is not None:
            ways.append(WayToTurn("unlock", price, door, 0))
    return ways


def _bill(state: State, card: i64, way: WayToTurn) -> tuple[Context, Bill]:
    play = Context(state.ref(card), state.controller(card), _UNLOCK if way.door else _TURN_FACE_UP)
    play.notes = play.notes.with_number(way.name, 1)
    return play, Bill(state, play, way.cost)


def can_turn_over(state: State, card: i64, way: WayToTurn, purse: Purse) -> bool:
    return _bill(state, card, way)[1].is_affordable(purse)


def turn_over(state: State, player: i64, card: i64, index: i64) -> bool:
    """Take the special action. Says whether it could be paid for."""
    attempt = Attempt(state)
    way = ways_to_turn_over(state, card)[index]
    state.set_seen_by(card, state.every_seat())
    play, bill = _bill(state, card, way)
    largest = bill.largest_x(Purse(state, player))
    if largest >= 0:
        play.x = ask_number(state, play, player, "x", 0, largest)
    if not attempt.finish(bill.pay()):
        return False
    if state.find(play.source) == NOBODY:
        return True
    state.note_use(way.cost)
    if way.door:
        unlock(state, card, way.door, player)
        return True
    if largest >= 0:  # CR 702.37f
        entered = state.play(card)
        kept = play if entered is None else entered.copy()
        kept.x = play.x
        state.set_play(card, kept)
    turn_face_up(state, card, player, way.counters)
    return True


def _show(state: State, card: i64, values: Traits) -> None:
    state.set_base(card, values)
    state.renew_timestamp(card)  # CR 613.7f, 613.7g
    refresh(state)


def _complete(state: State, cards: list[int], label: str) -> None:
    """What happens "as" they turn comes before anything triggers (CR 708.11, 712.20)."""
    events = [
        named_action(label, state.ref(card), NOBODY, state.controller(card)) for card in cards
    ]
    for event in events:
        survives(state, event)
    emit_all(state, events)


def turn_face_up(state: State, card: i64, player: i64, counters: i64 = 0) -> bool:
    """CR 708.8."""
    if state.zone(card) != BATTLEFIELD or not is_face_down(state, card):
        return False
    if applies(state, CANT_TURN_FACE_UP, card):
        return False
    state.set_seen_by(card, state.every_seat())
    values = values_under(state, card)
    if values.types & (INSTANT | SORCERY):
        return False  # CR 701.40g
    if values.sides is not None and values.layout() == frames.ROOM and values.face == USUAL:
        values = values.sides.shown(NEITHER)
    if state.notes(card).number(MANIFESTED):
        state.set_notes(card, state.notes(card).with_number(MANIFESTED, 0))
    _show(state, card, values)
    if counters:
        put_counters(state, card, PLUS_ONE, counters, player)
    _complete(state, [card], "turn face up")
    return True


def turn_face_down(state: State, card: i64, values: Traits) -> bool:
    """CR 708.2a, 708.2b, 712.16."""
    base = state.details(card).base
    if state.zone(card) != BATTLEFIELD or base.face == DOWN:
        return False
    if frames.DOUBLE_FACED >> base.layout() & 1:
        return False
    if base is not state.card(card).traits:
        values = values.copy()
        values.sides = Sides(frames.COVERED, base.alone(), base.alone())
    _show(state, card, values)
    announce(state, ACTION, state.ref(card), NOBODY, state.controller(card), 0, "turn face down")
    return True


def other_face(state: State, card: i64) -> Traits | None:
    """What a double-faced object would transform into, if it can (CR 701.27c, 701.27d)."""
    base = state.details(card).base
    if base.sides is None or base.layout() not in (frames.TRANSFORMING, frames.MODAL):
        return None
    values = base.sides.shown(USUAL if base.face == SECOND else SECOND)
    return None if values.types & (INSTANT | SORCERY) else values


def transform(state: State, cards: list[int]) -> list[int]:
    """They all transform at once (CR 701.27a, 712.18). Returns those that did."""
    turned = []
    for card in cards:
        values = other_face(state, card)
        if (
            values is not None
            and state.zone(card) == BATTLEFIELD
            and not applies(state, CANT_TRANSFORM, card)
        ):
            state.set_base(card, values)
            state.renew_timestamp(card)  # CR 613.7g
            turned.append(card)
    refresh(state)
    for card in turned:
        if not state.has_type(card, CREATURE):
            state.remove_from_combat(card)  # CR 506.4
    _complete(state, turned, "transform")
    return turned


def flip(state: State, card: i64) -> bool:
    """CR 710.2, 710.4."""
    base = state.details(card).base
    if base.sides is None or base.layout() != frames.FLIP or base.face == SECOND:
        return False
    state.set_base(card, base.sides.shown(SECOND))
    refresh(state)
    announce(state, ACTION, state.ref(card), NOBODY, state.controller(card), 0, "flip")
    return True


def open_doors(state: State, card: i64) -> i64:
    """The unlocked halves of a Room on the battlefield, as bits (CR 709.5c)."""
    return state.notes(card).number(DOORS) if state.traits(card).layout() == frames.ROOM else 0


def locked_doors(state: State, card: i64) -> list[int]:
    if state.traits(card).layout() != frames.ROOM:
        return []
    return [door for door in (LEFT, RIGHT) if not open_doors(state, card) & door]


def set_doors(state: State, room: i64, doors: i64) -> None:
    """A permanent that is a Room only by a copy effect gets its face from that effect."""
    state.set_notes(room, state.notes(room).with_number(DOORS, doors))
    sides = state.details(room).base.sides
    if sides is not None and sides.layout == frames.ROOM:
        state.set_base(room, sides.shown(doors or NEITHER))
    state.add_chore(RELAYER)
    refresh(state)


def unlock(state: State, room: i64, door: i64, player: i64) -> None:
    """CR 709.5f, 709.5h, 709.5i."""
    set_doors(state, room, open_doors(state, room) | door)
    announce(state, ACTION, state.ref(room), NOBODY, player, door, "unlock")
    if open_doors(state, room) == BOTH:
        announce(state, ACTION, state.ref(room), NOBODY, player, 0, "fully unlock")
