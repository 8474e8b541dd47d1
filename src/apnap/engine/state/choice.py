"""A question put to a player, and the seams through which tools take part in a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr

from apnap.core.rng import Random
from apnap.engine.state.terms import NOBODY

if TYPE_CHECKING:
    from apnap.engine.state.card import Card
    from apnap.engine.state.context import Context
    from apnap.engine.state.event import Event
    from apnap.engine.state.settings import Settings
    from apnap.engine.state.state import State
    from apnap.engine.state.words import Word

# What the values of a choice are.
ACTIONS: Final = 0  # see `action`
ENTITIES: Final = 1  # objects and players, or NOBODY to take none or no more
YES_NO: Final = 2  # 0 or 1
NUMBERS: Final = 3
MANA: Final = 4  # amounts of mana
LISTED: Final = 5  # indexes into `items`, or NOBODY to take none or no more

# An action packs a verb, an object and the index of one of its abilities or ways to be cast.
PASS: Final = 0
PLAY: Final = 1
CAST_SPELL: Final = 2
ACTIVATE_ABILITY: Final = 3
ACTIVATE_MANA: Final = 4
TURN_OVER: Final = 5  # turn face up or unlock: see `rules/turning.py`
# The index of a way to cast. The card's own cast options follow.
NORMALLY: Final = 0
WITHOUT_PAYING: Final = 1
FIRST_CAST_OPTION: Final = 2
_FACE_SHIFT: Final = 8
_USUAL_MOVES: Final = 100
ONLY_PASSING: Final[list[int]] = [PASS]  # not to be changed
LEAVE_PENDING: Final = -1  # in place of a policy's answer


def action(verb: i64, card: i64, index: i64) -> i64:
    return verb | card << 4 | index << 20


def verb_of(packed: i64) -> i64:
    return packed & 0xF


def card_of(packed: i64) -> i64:
    return packed >> 4 & 0xFFFF


def index_in(packed: i64) -> i64:
    return packed >> 20


def way_with(face: i64, way: i64) -> i64:
    """The index of casting or playing one face of a card."""
    return way | face << _FACE_SHIFT


def face_of(way: i64) -> i64:
    return way >> _FACE_SHIFT


def faceless(way: i64) -> i64:
    return way & (1 << _FACE_SHIFT) - 1


def face_in(packed: i64) -> i64:
    return face_of(index_in(packed))


@final
@mypyc_attr(free_list_len=1)
class Choice:
    """`kind` says what is being decided, for `subject` if it is about one object.

    `ctx` is the spell or ability that asks, if one does. `items` are strings, words or records.
    """

    def __init__(self, player: i64, kind: str, shape: i64, values: list[int]) -> None:
        self.player = player
        self.kind = kind
        self.shape = shape
        self.values = values
        self.subject: i64 = NOBODY
        self.on_behalf_of: i64 = NOBODY  # a player whom `player` controls (CR 723.5)
        self.ctx: Context | None = None
        self.items: list[object] | None = None


@final
class Guess:
    """The lists that a redraw takes each seat to have brought. An empty one stands for the truth.

    `settings` are the game's, with what the cards of these lists need besides.
    """

    def __init__(
        self, lists: list[list[Card]], sideboards: list[list[Card]], settings: Settings
    ) -> None:
        self.lists = lists
        self.sideboards = sideboards
        self.settings = settings


@final
class Redraw:
    """A resampling of what `seat` cannot know, made just before the step's answer at `position`."""

    def __init__(self, position: i64, seat: i64, seed: int, guess: Guess | None) -> None:
        self.position = position
        self.seat = seat
        self.seed = seed
        self.guess = guess


class Bookmark:
    """A point within a long step from which it can be taken up, to save running all of it again.

    It is only a cache, and belongs to one state. Without it, the step is run from its checkpoint.
    """

    def __init__(self) -> None:
        self.mark: i64 = 0
        self.answers_used: i64 = 0

    def resume(self, state: State) -> None:
        """Run the rest of the step. The state has been rewound to `mark`."""
        raise NotImplementedError


class Scratch:
    """What the steps of one declaration share, and can work out again from the position."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Policy:
    """Answers a seat's choices inline, so that the game never pauses for them."""

    def choose(self, state: State, choice: Choice) -> i64:
        """An index into `choice.values`. The state is only to be read.

        LEAVE_PENDING stops the game at the choice. With the journal off, it cannot go on.
        """
        raise NotImplementedError

    def is_sure_to_pass(self, state: State, player: i64) -> bool:
        """Whether it would pass this priority whatever the options, which then are not listed."""
        return False


@final
class FirstPolicy(Policy):
    def choose(self, state: State, choice: Choice) -> i64:
        return 0


@final
class UniformPolicy(Policy):
    """Takes each option with the same chance. It needs only their number, and notes its answers."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self.indexes = vec[i32](capacity=_USUAL_MOVES)

    def choose(self, state: State, choice: Choice) -> i64:
        return self.pick(len(choice.values))

    def pick(self, count: i64) -> i64:
        index = self._random.below(count)
        self.indexes = append(self.indexes, i32(index))
        return index


@mypyc_attr(allow_interpreted_subclasses=True)
class Observer:
    """Sees every event, steps included, just after it happens."""

    def saw(self, state: State, event: Event) -> None:
        raise NotImplementedError

    def used(self, word: Word) -> None:
        """An ability or an additional cost has just done something. This is never taken back."""

    def rewound(self, count: i64) -> None:
        """The last `count` events that it saw have been undone.

        That follows an undo or a reversed cast, and also an answer given in the middle of a step,
        whose events are then seen again.
        """
        raise NotImplementedError
