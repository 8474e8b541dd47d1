"""A position or log: a board, then the steps taken from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from apnap.core.errors import Illegal, InvalidInput, Unsupported
from apnap.core.spelling import quoted
from apnap.riftbound.cards.library import Library
from apnap.riftbound.kernel.action import VERBS, Action, parse_action
from apnap.riftbound.kernel.game import DecisionRequired, Game
from apnap.riftbound.kernel.model import UNKNOWN_CARD
from apnap.riftbound.kernel.state import NOBODY, Seat, Zone
from apnap.riftbound.lines import Line, read_lines
from apnap.riftbound.names import key
from apnap.riftbound.scripts.boards import entries_of, read_board, seat_named
from apnap.riftbound.scripts.facts import unmet

MOST_STEPS = 2000
PASS = Action("pass")

_MOST_PASSES = 200
_KNOWABLE = {
    "hand": Zone.HAND,
    "deck": Zone.DECK,
    "trash": Zone.TRASH,
    "facedown": Zone.FACEDOWN,
    "runes": Zone.BOARD,
    "rune deck": Zone.RUNE_DECK,
}


@dataclass(frozen=True)
class Move:
    """An action taken, and the games before and after it."""

    seat: Seat
    action: Action
    before: Game
    after: Game

    def __str__(self) -> str:
        return f"{self.before.state.name_of(self.seat)} {self.action}"


def verb_of(text: str) -> str:
    return text.strip().partition(" ")[0].lower()


def is_action(text: str) -> bool:
    return verb_of(text) not in ("know", "expect") and key(text) not in ("resolve", "settle")


def read_step(game: Game, text: str) -> tuple[Seat, Action]:
    """With no player's name in front, it is the step of the player who is to act."""
    first, _, rest = text.strip().partition(" ")
    seat = seat_named(game.state, first)
    action = parse_action(text if seat is None else rest)
    _require_parted(game, action)
    return max(game.to_act, 0) if seat is None else seat, action


def _require_parted(game: Game, action: Action) -> None:
    """`move Squire to Left` lacks a `;`, though a card's name may hold such a word."""

    def is_there(name: str) -> bool:
        return any(game.state.goes_by(each, name) for each in game.state.things.values())

    last = action.subject.rpartition("+")[2]
    for part in VERBS[action.verb]:
        head, found, _ = last.lower().partition(f" {part} ")
        if found and is_there(head) and not is_there(last):
            raise InvalidInput(f"a `;` must come before `{part}` in {quoted(action.subject)}")


def take(game: Game, seat: Seat, action: Action) -> Move:
    after = game.step(seat, action)
    return Move(seat, game.judge(seat, action).action, game, after)


def moves_of(game: Game, text: str) -> Iterator[Move]:
    """`resolve` passes until the chain is empty, and `settle` until any showdown is over too."""
    if is_action(text):
        yield take(game, *read_step(game, text))
        return
    for _ in range(_MOST_PASSES):
        state = game.state
        goes_on = state.chain or (state.showdown and key(text) == "settle")
        if game.decision or state.winner != NOBODY or not goes_on:
            return
        move = take(game, game.to_act, PASS)
        yield move
        game = move.after
    raise Unsupported(f"the chain is not empty after {_MOST_PASSES} passes")


def know(game: Game, text: str) -> Game:
    """`know Ann hand: Spark; Squire` names unknown cards, the first in the zone first."""
    head, _, cards = text.strip()[len("know") :].partition(":")
    player, _, zone = key(head).partition(" ")
    seat, entries = seat_named(game.state, player), entries_of(cards)
    if seat is None or zone not in _KNOWABLE or not entries or any(s for _, s in entries):
        raise InvalidInput(f"expected `know PLAYER ZONE: CARDS`, for {', '.join(_KNOWABLE)}")
    for name, _ in entries:
        game = game.knowing(seat, _KNOWABLE[zone], game.cards.card(name))
    return game


def shown_by(game: Game, seat: Seat, action: Action) -> Game:
    """A card that a log plays, hides or discards must have been one of the unknown ones."""
    state, zone = game.state, Zone.HAND
    if action.verb == "choose":
        options = [key(each) for each in game.decision.options] if game.decision else []
        if UNKNOWN_CARD.name not in options or key(action.subject) in options:
            return game
    elif action.verb not in ("play", "hide") or key(action.origin) == Zone.CHAMPION:
        return game
    elif key(action.origin) not in ("", Zone.HAND):
        zone = Zone.TRASH if key(action.origin) == Zone.TRASH else Zone.FACEDOWN
    card = game.cards.card(action.subject)
    zones = [zone] if action.origin else [zone, Zone.CHAMPION, Zone.FACEDOWN]
    held = [each.card for within in zones for each in state.zone(within, seat)]
    unknown = [each for each in state.zone(zone, seat) if each.card is UNKNOWN_CARD]
    if not unknown or (action.verb != "choose" and card.name in [each.name for each in held]):
        return game
    there = [each for each in unknown if key(state.place_name(each.place)) == key(action.origin)]
    return game.knowing(seat, zone, card, (there or unknown)[0])


def _was_forced(game: Game, action: Action) -> bool:
    """A log may record a choice that the kernel has just made unasked."""
    offered = game.decision.options if game.decision else ()
    made = set(map(key, game.forced)) - set(map(key, offered))
    return action.verb == "choose" and key(action.subject) in made


@dataclass(frozen=True)
class Script:
    start: Game
    steps: tuple[Line, ...]

    @classmethod
    def of(cls, lines: Sequence[Line], library: Library, source: str) -> Self:
        board: list[Line] = []
        steps: list[Line] = []
        for line in lines:
            head, colon, _ = line.text.partition(":")
            is_step = (
                verb_of(head) in ("know", "expect", "refuse") or " choose " in f" {head.lower()}"
            )
            if is_step or not colon:
                steps.append(line)
            elif steps:
                line.fail("the board comes before the steps; `know` names a card later")
            else:
                board.append(line)
        if len(steps) > MOST_STEPS:
            steps[MOST_STEPS].fail(f"a log has at most {MOST_STEPS:,} steps")
        return cls(Game.start(library, read_board(board, library, source)), tuple(steps))

    @classmethod
    def parse(cls, text: str, source: str, library: Library) -> Self:
        return cls.of(read_lines(text, source, "position"), library, source)

    def play(self) -> tuple[Game, list[Move]]:
        """The position after every step. One that cannot be taken is the file's fault."""
        game, moves = self.start, list[Move]()
        for line in self.steps:
            try:
                with line.blamed():
                    game = follow(game, line.text, moves)
            except (Illegal, DecisionRequired) as error:
                options = getattr(error, "options", ())
                hint = f" The first is `{options[0]}`." if options else ""
                line.fail(f"this step cannot be taken ({', '.join(error.rules)}): {error}{hint}")
            except Unsupported as error:
                raise Unsupported(f"{line.where}: {error}", error.reasons) from None
        return game, moves


def follow(game: Game, text: str, moves: list[Move]) -> Game:
    """The game after one line of any kind. The actions taken are added to `moves`."""
    if verb_of(text) == "know":
        return know(game, text)
    if verb_of(text) == "expect":
        if problems := unmet(game, text[len("expect") :]):
            raise InvalidInput("; ".join(problems))
        return game
    if is_action(text):
        seat, action = read_step(game, text)
        game = shown_by(game, seat, action)
        if _was_forced(game, action):
            return game
    for move in moves_of(game, text):
        moves.append(move)
        game = move.after
    return game
