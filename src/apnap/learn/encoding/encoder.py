"""One seat's observation of a position."""

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.rules.daylight import DAY, NIGHT, daylight
from apnap.engine.state.choice import Choice
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, STACK
from apnap.learn.encoding.census import Census, seat_after
from apnap.learn.encoding.columns import CHOICE_KINDS, GAME, PLAYERS, STEPS
from apnap.learn.encoding.objects import ObjectRows
from apnap.learn.encoding.options import (
    OptionRows,
    entity_of_option,
    page_end,
    page_start,
    source_of,
)
from apnap.learn.encoding.players import is_turn_of, write_player
from apnap.learn.encoding.sheets import Sheet

_TURN: Final[i64] = GAME.index("turn")
_YOUR_TURN: Final[i64] = GAME.index("your_turn")
_COMMANDER: Final[i64] = GAME.index("commander")
_DAY: Final[i64] = GAME.index("day")
_NIGHT: Final[i64] = GAME.index("night")
_STACK_SIZE: Final[i64] = GAME.index("stack_size")
_OVER: Final[i64] = GAME.index("over")
_YOUR_CHOICE: Final[i64] = GAME.index("your_choice")
_FOR_ANOTHER: Final[i64] = GAME.index("for_another")
_OPTION_COUNT: Final[i64] = GAME.index("option_count")
_PAGE: Final[i64] = GAME.index("page")
_OMITTED: Final[i64] = GAME.index("objects_omitted")
_STEPS: Final[i64] = GAME.index(STEPS[0])
_OPENING: Final[i64] = GAME.index("step_opening")
_KINDS: Final[dict[str, int]] = {kind: GAME.index("choice_" + kind) for kind in CHOICE_KINDS}

# More objects and effects, and more options, than a game can have. A link holds any such row.
NO_LIMIT: Final = 32_767
# Besides the players and a page's options, a choice's subject and source always have rows.
SPARE_OBJECTS: Final = 2
TABLES: Final = (
    "game",
    "players",
    "objects",
    "object_links",
    "options",
    "option_links",
    "action_mask",
)


@final
class Encoder:
    """After `encode`, `sheets` has the rows in use of each of the TABLES."""

    def __init__(self, most_objects: i64, most_options: i64) -> None:
        self.most_objects = most_objects
        self.most_options = most_options
        self._census = Census()
        self._game = Sheet(len(GAME))
        self._players = Sheet(len(PLAYERS))
        self._objects = ObjectRows(self._census)
        self._options = OptionRows(self._census)
        self.sheets = [
            self._game,
            self._players,
            self._objects.sheet,
            self._objects.links,
            self._options.sheet,
            self._options.links,
            self._options.mask,
        ]

    def encode(self, state: State, seat: i64, page: i64) -> None:
        choice = state.choice
        if choice is not None and choice.player != seat:
            choice = None
        start = page_start(page, self.most_options)
        end = start if choice is None else page_end(len(choice.values), page, self.most_options)
        census = self._census
        census.take(state, seat)
        if census.count > self.most_objects:
            census.trim(self.most_objects, _needed(state, choice, start, end))
        self._write_game(state, seat, choice, page)
        self._players.clear()
        for places in range(state.player_count):
            write_player(self._players, state, seat_after(state, seat, places))
        self._objects.write(state, seat, None if choice is None else choice.ctx)
        self._options.clear()
        if choice is not None:
            self._options.write(state, choice, start, end)

    def _write_game(self, state: State, seat: i64, choice: Choice | None, page: i64) -> None:
        sheet = self._game
        sheet.clear()
        sheet.begin_blank()
        sheet.put(_TURN, max(state.turn(), 1))
        sheet.mark_if(_YOUR_TURN, is_turn_of(state, seat))
        sheet.mark_if(_COMMANDER, state.settings.is_commander)
        time = daylight(state)
        sheet.mark_if(_DAY, time == DAY)
        sheet.mark_if(_NIGHT, time == NIGHT)
        sheet.put(_STACK_SIZE, state.count(0, STACK))
        sheet.mark_if(_OVER, state.is_over())
        sheet.put(_OMITTED, self._census.omitted)
        sheet.mark(_STEPS + state.step() if state.turn() else _OPENING)
        if choice is not None:
            sheet.mark(_YOUR_CHOICE)
            sheet.mark_if(_FOR_ANOTHER, choice.on_behalf_of != NOBODY)
            sheet.put(_OPTION_COUNT, len(choice.values))
            sheet.put(_PAGE, page)
            sheet.mark(_KINDS.get(choice.kind) or _KINDS["other"])


def _needed(state: State, choice: Choice | None, start: i64, end: i64) -> list[int]:
    """The entities that keep their rows however many others there are."""
    needed = list(range(state.player_count))
    if choice is not None:
        needed += [choice.subject, source_of(state, choice)]
        needed += [entity_of_option(state, choice, value) for value in choice.values[start:end]]
    return needed
