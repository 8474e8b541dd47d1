"""A position with its goal, and the games in which it is searched."""

from dataclasses import dataclass

from apnap.api.cards import Cards
from apnap.api.origins import MOST_TURNS, Frozen
from apnap.api.puzzles import arrange
from apnap.core.errors import InvalidInput, Unsupported
from apnap.core.spelling import quoted
from apnap.engine.state.flags import PAYS_MANUALLY
from apnap.engine.state.state import State
from apnap.engine.state.terms import HAND, LIBRARY
from apnap.formats.pzl import Position
from apnap.formats.pzl.values import parse_number

PLAYER, FOE = 0, 1

_WIN = "win"
_WIN_IN_A_HURRY = "win before opponent's next turn"


@dataclass(frozen=True)
class Puzzle:
    """`last_turn` is None if the win must come before the foe's next turn, whenever that is."""

    position: Position
    last_turn: int | None

    def origin(self, cards: Cards, mana: str) -> Frozen:
        """`mana` is how the player pays. The foe always has every way to."""
        limit = self.last_turn or MOST_TURNS
        state, _ = arrange(self.position, cards, 0, "auto", mana, limit)
        scripts = [spec.script for _, _, spec in self.position.cards()]
        if any(scripts) or any(seat.precast for seat in self.position.seats):
            others = [
                arrange(self.position, cards, seed, "auto", mana, limit) for seed in (1, 2, 3)
            ]
            if any(_layout(other) != _layout(state) for other, _ in others):
                source, piece = self.position.source, "a set-up that shuffles"
                raise Unsupported(f"{source}: {piece} gives no one position", {source: [piece]})
        state.set_player_flag(FOE, PAYS_MANUALLY, True)
        state.forget_all_means()
        return Frozen(state)

    def deadline(self) -> str:
        if self.last_turn is None:
            return "before the opponent's next turn"
        return f"by the end of turn {self.last_turn}"


def _layout(state: State) -> list[list[str]]:
    piles = [state.cards(seat, zone) for seat in (PLAYER, FOE) for zone in (LIBRARY, HAND)]
    return [[state.card(card).name for card in pile] for pile in piles]


def puzzle_in(position: Position) -> Puzzle:
    """With no `Goal` and `Turns`, it is to win this turn."""
    metadata = {key.lower(): value for key, value in position.metadata.items()}
    source, goal = position.source, metadata.get("goal", _WIN)
    if goal.lower() not in (_WIN, _WIN_IN_A_HURRY):
        piece = f"the goal {quoted(goal)}"
        raise Unsupported(f"{source}: {piece} is not modelled, only winning is", {source: [piece]})
    if len(position.seats) != 2:
        piece = f"a puzzle for {len(position.seats)} players"
        raise Unsupported(f"{source}: {piece} is not modelled, only for two", {source: [piece]})
    if goal.lower() == _WIN_IN_A_HURRY:
        return Puzzle(position, None)
    try:
        turns = parse_number(metadata.get("turns", "1"), least=1)
    except ValueError as error:
        raise InvalidInput(f"{source}: Turns: {error}") from None
    # It is the number of the last turn. One that is already past can only be meant as a count.
    last_turn = turns if turns >= position.turn else position.turn + turns - 1
    return Puzzle(position, min(last_turn + (position.step == "cleanup"), MOST_TURNS))
