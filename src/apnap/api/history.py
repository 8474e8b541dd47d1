"""What one seat has seen happen. A game keeps no log: it is played again, with an observer."""

from dataclasses import dataclass

from apnap.api.narration import narrate
from apnap.api.sight import EVERYTHING, Sight, player_name
from apnap.engine.rules.timeline import Move, Origin, Timeline, begin, moves_up_to
from apnap.engine.state import event as kinds
from apnap.engine.state.choice import Observer
from apnap.engine.state.event import Event
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, GRAVEYARD, HAND, NOBODY

# Events that imply a move to a zone, so that the move needs no line of its own.
_IMPLY_THE_NEXT_MOVE = {
    kinds.PLAY_LAND: BATTLEFIELD,
    kinds.SACRIFICE: GRAVEYARD,
    kinds.DESTROY: GRAVEYARD,
    kinds.COUNTER: GRAVEYARD,
    kinds.RESOLVE: GRAVEYARD,
}
_IMPLY_THE_LAST_MOVE = {kinds.DRAW_CARD: HAND, kinds.DISCARD: GRAVEYARD, kinds.MILL: GRAVEYARD}
_IMPLY_THE_LAST_TAP = (kinds.TAP_FOR_MANA, kinds.ATTACK, kinds.ACTIVATE)


class History:
    """Follows a game, and replays only the moves that are new since it was last asked."""

    def __init__(self, seat: int, *, sees_all: bool = False) -> None:
        self._seats = EVERYTHING if sees_all else 1 << seat
        self._chronicler = _Chronicler()
        self._shadow: Timeline | None = None
        self._last: Move | None = None

    def of(self, timeline: Timeline) -> list[str]:
        moves = moves_up_to(timeline.last)
        done = 0 if self._last is None else self._last.number
        shadow = self._shadow
        if shadow is None or not self._leads_to(shadow, timeline.origin, moves):
            done = 0
            self._chronicler = _Chronicler()
            self._chronicler.seats = self._audience(moves)
            shadow = begin(timeline.origin, self._chronicler)
        for move in moves[done:]:
            if move.redraw is not None:
                self._chronicler.seats = self._audience(moves[move.number :])
            shadow.repeat(move)
        self._shadow, self._last = shadow, timeline.last
        return [entry.text for entry in self._chronicler.entries]

    def _leads_to(self, shadow: Timeline, origin: Origin, moves: list[Move]) -> bool:
        done = 0 if self._last is None else self._last.number
        if shadow.origin is not origin or (done and moves[done - 1 : done] != [self._last]):
            return False
        return all(move.redraw is None for move in moves[done:])

    def _audience(self, later: list[Move]) -> int:
        """Before a redraw, only what its seat knew is true of the game after it, or may be told."""
        seats = self._seats
        for move in later:
            if move.redraw is not None:
                seats |= 1 << move.redraw.seat
        return seats


@dataclass(frozen=True)
class _Entry:
    text: str
    event: Event
    turn: int
    checkpoint: int
    number: int  # of the event, among all that were seen


class _Chronicler(Observer):
    def __init__(self) -> None:
        self.seats = 0
        self.entries: list[_Entry] = []
        self._seen = 0

    def saw(self, state: State, event: Event) -> None:
        self._seen += 1
        if state.turn() and (not self.entries or self.entries[-1].turn != state.turn()):
            heading = f"Turn {state.turn()}: {player_name(state.active_player())}"
            self._add(state, heading, Event(kinds.STEP, NOBODY, NOBODY, NOBODY, 0))
        for index in range(len(self.entries) - 1, -1, -1):
            earlier = self.entries[index]
            if earlier.checkpoint != state.checkpoint:
                break
            if _is_foretold(event, earlier.event):
                return
            if _is_retold(earlier.event, event):
                del self.entries[index]
                break
        seats = self.seats
        for redraw in state.redraws[state.redraws_used :]:  # The step is still in the old world.
            seats |= 1 << redraw.seat
        if text := narrate(Sight(state, seats), event):
            self._add(state, text[0].upper() + text[1:], event)

    def _add(self, state: State, text: str, event: Event) -> None:
        self.entries.append(_Entry(text, event, state.turn(), state.checkpoint, self._seen))

    def rewound(self, count: int) -> None:
        self._seen -= count
        while self.entries and self.entries[-1].number > self._seen:
            self.entries.pop()


def _is_foretold(event: Event, earlier: Event) -> bool:
    is_its_move = event.kind == kinds.MOVE and event.card == earlier.card
    return is_its_move and _IMPLY_THE_NEXT_MOVE.get(earlier.kind) == event.destination


def _is_retold(event: Event, later: Event) -> bool:
    if event.kind == kinds.TAP:
        return event.card == later.card and later.kind in _IMPLY_THE_LAST_TAP
    is_its_move = event.kind == kinds.MOVE and event.other == later.card
    return is_its_move and _IMPLY_THE_LAST_MOVE.get(later.kind) == event.destination
