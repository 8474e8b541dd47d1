"""What is fixed for a whole game."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state.context import Record
from apnap.engine.state.layout import SEATS

AUTO_MANA: Final = 0
ASK_MANA: Final = 1
MANUAL_MANA: Final = 2
MANA_MODE_NAMES: Final[tuple[str, ...]] = ("auto", "ask", "manual")

MOST_PLAYERS: Final = SEATS
DEFAULT_TURN_LIMIT: Final = 500


@final
class CardNames(Record):
    """The names that a player may choose (CR 201.4), grouped by their cards' bit set of types."""

    def __init__(self, by_types: dict[int, list[str]]) -> None:
        self.by_types = by_types

    def fields(self) -> dict[str, object]:
        return {"by_types": self.by_types}


@final
class Settings(Record):
    """`remembered_events` is the kinds of event that some card in the game looks back on.

    `card_names` is there only if some card in the game has a player name a card.
    """

    def __init__(
        self,
        player_count: i64,
        stops_everywhere: bool,
        mana_mode: i64,
        turn_limit: i64,
        remembered_events: i64,
        is_commander: bool = False,
        card_names: CardNames | None = None,
    ) -> None:
        self.player_count = player_count
        self.stops_everywhere = stops_everywhere
        self.mana_mode = mana_mode
        self.turn_limit = turn_limit
        self.remembered_events = remembered_events
        self.is_commander = is_commander
        self.card_names = card_names
        # Set by a loop of its own, in which everyone is active at once and may attack creatures.
        self.shares_turn = False

    def ending_at(self, turn_limit: i64) -> Settings:
        """A copy with another turn limit."""
        twin = Settings(
            self.player_count,
            self.stops_everywhere,
            self.mana_mode,
            turn_limit,
            self.remembered_events,
            self.is_commander,
            self.card_names,
        )
        twin.shares_turn = self.shares_turn
        return twin

    def starting_life(self) -> i64:
        """CR 103.4."""
        return 40 if self.is_commander else 20

    def fields(self) -> dict[str, object]:
        return {
            "player_count": self.player_count,
            "stops_everywhere": self.stops_everywhere,
            "mana_mode": self.mana_mode,
            "turn_limit": self.turn_limit,
            "remembered_events": self.remembered_events,
            "is_commander": self.is_commander,
            "card_names": self.card_names,
        }
