"""A game of Magic, as a tree of numbered choices.

This module is compiled and is the hot path of a game stepped from Python. What builds text or
reads files is imported when it is first needed.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, SupportsIndex, final

from mypy_extensions import mypyc_attr

from apnap.api.choices import Choice, Moment, Option, index_of
from apnap.api.origins import (
    Deal,
    Seating,
    number_within,
    seed_from,
    settings_to_meet,
    whole_number,
)
from apnap.api.outcome import Outcome
from apnap.core.errors import Illegal, InvalidInput
from apnap.engine.rules.timeline import Timeline, begin, replay
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.choice import UniformPolicy
from apnap.engine.state.digest import digest
from apnap.engine.state.flags import CONCEDED, ENDING_NAMES, LOST
from apnap.engine.state.layout import MOST_ENTITIES
from apnap.engine.state.settings import DEFAULT_TURN_LIMIT, MOST_PLAYERS
from apnap.engine.state.terms import NOBODY

if TYPE_CHECKING:
    from apnap.api.cards import Cards
    from apnap.api.deck import Deck
    from apnap.api.view import View
    from apnap.core.files import StrPath

# By ending and winner. A draw, whose winner is -1, comes last.
_OUTCOMES: Final = [
    [Outcome(winner, reason) for winner in [*range(MOST_PLAYERS), None]] for reason in ENDING_NAMES
]


@final
@mypyc_attr(serializable=True)  # so that `_of` can make one without `__init__`
class Game:
    """One game, waiting at a choice or over. Seats are numbered from 0, in the decks' order.

    With no `seed` the game is a fresh one each time. With no `first_player`, a random seat chooses
    to play or draw. `stops="all"` offers every priority, even where passing is the only option.
    `mana` is `auto`, `ask` or `manual`. `mulligans=False` keeps the opening hands. `variant` is
    `constructed` or `commander`, and by default the latter if a deck has a commander.
    """

    def __init__(
        self,
        decks: Sequence[Deck],
        seed: SupportsIndex | None = None,
        *,
        variant: str | None = None,
        stops: str = "auto",
        mana: str = "auto",
        first_player: SupportsIndex | None = None,
        mulligans: bool = True,
        turn_limit: SupportsIndex = DEFAULT_TURN_LIMIT,
    ) -> None:
        seats = Seating(decks, variant)
        libraries = seats.libraries
        pools = [deck.cards for deck in decks]
        settings = settings_to_meet(seats.needs, stops, mana, turn_limit, pools, seats.is_commander)
        first = NOBODY
        if first_player is not None:
            first = number_within(first_player, "first_player", 0, len(libraries) - 1)
        self._timeline = begin(
            Deal(
                settings,
                libraries,
                seed_from(seed),
                first,
                mulligans,
                seats.commanders,
                seats.sideboards,
            )
        )

    @staticmethod
    def _of(timeline: Timeline) -> Game:
        game = Game.__new__(Game)
        game._timeline = timeline
        return game

    # Playing

    @property
    def choice(self) -> Choice | None:
        """What must be decided next, or None once the game is over."""
        question = self._timeline.pending()
        return None if question is None else Choice(Moment(self._timeline, question))

    def choose(self, index: SupportsIndex | Option) -> None:
        """Take an option, or the one at an index. A bad one raises Illegal and changes nothing."""
        question = self._timeline.pending()
        if question is None:
            raise Illegal("the game is over")
        self._timeline.choose(question, index_of(index, question))

    def concede(self, seat: SupportsIndex) -> None:
        """`seat` gives up, whoever is to choose. It can be undone like a choice."""
        player = self._seat(seat)
        state = self._timeline.state
        if state.choice is None:
            raise Illegal("the game is over")
        if state.has_player_flag(player, LOST | CONCEDED):
            raise Illegal(f"player {player} has already left the game")
        self._timeline.concede(state.choice, player)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._outcome() if self._timeline.is_over() else None

    def _outcome(self) -> Outcome:
        state = self._timeline.state
        return _OUTCOMES[state.ending()][state.winner()]

    @property
    def turn(self) -> int:
        """Counts every player's turns, from 1. Choices about opening hands belong to the first."""
        return max(self._timeline.state.turn(), 1)

    def playout(self, seed: SupportsIndex | None = None) -> Outcome:
        """Play this game to its end, taking each option with the same chance."""
        self._timeline.play_out(UniformPolicy(seed_from(seed)))
        return self._outcome()

    # Searching

    def undo(self, steps: SupportsIndex = 1) -> None:
        """Take back the last choices. Asking for too many raises Illegal and changes nothing."""
        count = steps if isinstance(steps, int) else whole_number(steps, "steps")
        if count < 0:
            raise InvalidInput(f"steps must not be negative, as {count} is")
        timeline = self._timeline
        target = timeline.last
        for done in range(count):
            if target is None or target.redraw is not None:
                since = "" if target is None else " since the game was determinized"
                raise Illegal(f"cannot undo {count}: the number of choices made{since} is {done}")
            target = target.earlier
        if (0 if target is None else target.number) < timeline.journaled_from:
            self._timeline = replay(timeline.origin, target, None)
        else:
            for _ in range(count):
                timeline.undo()

    def clone(self) -> Game:
        """An independent copy."""
        return Game._of(self._timeline.clone())

    def digest(self) -> str:
        """A hash that is equal for equal positions, on any machine."""
        return digest(self._timeline.state)

    def determinize(
        self,
        seat: SupportsIndex,
        seed: SupportsIndex | None = None,
        *,
        decks: Sequence[Deck] | None = None,
    ) -> Game:
        """A new game that `seat` cannot tell from this one: all it cannot know is drawn anew.

        With `decks`, each opponent's list is drawn from those, by how well they fit what was seen.
        """
        player, number = self._seat(seat), seed_from(seed)
        guess = None
        if decks is not None:
            from apnap.api.candidates import Candidates

            guess = Candidates(decks, self._timeline.state, player).draw(number)
        timeline = self._timeline.clone()
        timeline.resample(player, number, guess)
        return Game._of(timeline)

    # Looking

    def view(self, seat: SupportsIndex) -> View:
        """What `seat` may know of the game as it is now."""
        from apnap.api.view import View

        return View(self._timeline.state, self._seat(seat))

    def history(self, seat: SupportsIndex) -> list[str]:
        """What `seat` has seen happen, as one sentence for each event."""
        from apnap.api.history import History

        return History(self._seat(seat)).of(self._timeline)

    @property
    def limits(self) -> dict[str, Any]:
        """The bounds on this game, and where the model of one of its cards departs from paper."""
        state = self._timeline.origin.build()
        departures: dict[str, list[str]] = {}
        for card in {state.card(entity) for entity in range(state.entity_count())}:
            for word in words_within(card):
                if isinstance(word, Card) and word.limits:
                    departures[word.name] = list(word.limits)
        return {
            "turn_limit": state.settings.turn_limit,
            "object_limit": MOST_ENTITIES,
            "card_models": {name: departures[name] for name in sorted(departures)},
        }

    def _seat(self, seat: SupportsIndex) -> int:
        return number_within(seat, "seat", 0, self._timeline.state.player_count - 1)

    def __repr__(self) -> str:
        return f"<Game in turn {self.turn}: {self.outcome or repr(self.choice)[1:-1]}>"

    # Storing

    def save(self, path: StrPath) -> None:
        """Write the game with its cards."""
        from apnap.api.saving import save_game

        save_game(self, path)

    def save_replay(self, path: StrPath) -> None:
        """Write the setup, the seed and the moves. `load` reads this too."""
        from apnap.api.saving import save_replay

        save_replay(self, path)

    @staticmethod
    def load(path: StrPath) -> Game:
        """The game in a save, or at the end of a replay."""
        from apnap.api.saving import load_game

        return load_game(path)

    @staticmethod
    def from_puzzle(
        path: StrPath,
        cards: Cards,
        seed: SupportsIndex | None = 0,
        *,
        stops: str = "auto",
        mana: str = "auto",
        turn_limit: SupportsIndex | None = None,
    ) -> Game:
        """The game that goes on from a `.pzl` position."""
        from apnap.api.puzzles import open_puzzle

        return Game._of(begin(open_puzzle(path, cards, seed_from(seed), stops, mana, turn_limit)))

    def save_puzzle(self, path: StrPath) -> None:
        """Write the position as a `.pzl` file. Unsupported names what that format cannot hold."""
        from apnap.api.puzzle_writing import write_puzzle

        write_puzzle(self._timeline.state, path)

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        from apnap.api.saving import from_bytes, to_bytes

        return from_bytes, (to_bytes(self),)

    def __copy__(self) -> Game:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Game:
        return self.clone()
