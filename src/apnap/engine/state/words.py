"""The kinds of word that cards are written in. The rules know mechanics only through these.

A word is a dataclass, built when a card is loaded and never changed. Its fields are its card JSON,
and the clauses that its docstring cites are the ones it implements. `__post_init__` turns names
into bits, and raises ValueError for a name it does not know.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.state.event import EVERY_FACET, FACETED, NO_ROLE, Event
from apnap.engine.state.inputs import EVERY_INPUT, NO_INPUTS
from apnap.engine.state.terms import NOBODY, PLAYERS

if TYPE_CHECKING:
    from apnap.engine.state.context import Context
    from apnap.engine.state.records import Active
    from apnap.engine.state.sieve import Sieve
    from apnap.engine.state.state import State
    from apnap.engine.state.traits import Traits


@mypyc_attr(allow_interpreted_subclasses=True)
class Word:
    fingerprint: str = ""  # filled in by the first digest that meets the word
    key: i64 = 0  # and by the first key of a search
    gloss: object = None  # what the built-in agents have read off it

    def reads(self) -> i64:
        """The `inputs` on which its result depends, besides characteristics and its context.

        While a continuous effect holds a word that does not say, every event recomputes layers.
        """
        return EVERY_INPUT

    def parts_read(self) -> i64:
        """What the words in its fields read."""
        inputs: i64 = 0
        for word in words_held(self):
            inputs |= word.reads()
        return inputs

    def remembers(self) -> i64:
        """The kinds of event, as a bit set, that this word looks up in the turn's log."""
        return 0

    def needs(self) -> i64:
        """What a game must bring along for this word: NEEDS_SIDEBOARDS, NEEDS_CARD_NAMES."""
        return 0

    def layers_read(self) -> i64:
        """Which of the ability and size layers, as a bit set, decide what this word gives.

        Dependencies in those layers are looked for only where a word says so (CR 613.8a).
        """
        layers: i64 = 0
        for word in words_held(self):
            layers |= word.layers_read()
        return layers

    def zones_read(self) -> i64:
        """The zones, as a bit set, whose cards this word counts or looks through."""
        zones: i64 = 0
        for word in words_held(self):
            zones |= word.zones_read()
        return zones

    def reads_foes(self) -> bool:
        """Whether it asks what a creature attacks or blocks."""
        return any(word.reads_foes() for word in words_held(self))


NEEDS_SIDEBOARDS: Final = 1 << 0
NEEDS_CARD_NAMES: Final = 1 << 1


def words_held(word: Word) -> list[Word]:
    """The words in a word's fields."""
    found: list[Word] = []
    for name in getattr(word, "__dataclass_fields__", ()):
        value = getattr(word, name)
        if isinstance(value, Word):
            found.append(value)
        elif isinstance(value, tuple):
            found.extend([item for item in value if isinstance(item, Word)])
    return found


@mypyc_attr(allow_interpreted_subclasses=True)
class Filter(Word):
    """A test of one object or player."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        raise NotImplementedError

    def narrow(self, sieve: Sieve) -> bool:
        """Have a sieve pass less. Says whether it now makes this whole test."""
        return False


@mypyc_attr(allow_interpreted_subclasses=True)
class Selector(Word):
    """Names some objects or players."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        """References, some perhaps to objects that have since changed zones (CR 400.7)."""
        raise NotImplementedError

    def present(self, state: State, ctx: Context) -> list[int]:
        """The ones that are still there to be acted on."""
        found: list[int] = []
        for ref in self.refs(state, ctx):
            ctx.add_present(state, ref, found)
        return found

    def count_up_to(self, state: State, ctx: Context, enough: i64) -> i64:
        """How many references there are, or any number from `enough` up if there are that many."""
        return len(self.refs(state, ctx))

    def glance(self, state: State, you: i64) -> i64:
        """Whether it names anything: see `Condition.glance`."""
        return -1

    def includes(self, state: State, ctx: Context, entity: i64) -> bool:
        """Whether it names `entity`, which may be a row of last known information."""
        for ref in self.refs(state, ctx):
            if ctx.names(state, ref, entity):
                return True
        return False

    def side(self) -> i64:
        """For a sieve: whether it names just you, or just your opponents."""
        return 0

    def is_source(self) -> bool:
        return False

    def is_host(self) -> bool:
        """Whether it names just what the source is attached to."""
        return False

    def judges_each_alone(self) -> bool:
        """Whether it names just the permanents that pass a test of their own characteristics."""
        return False

    def finds_any(self, state: State, ctx: Context) -> bool:
        """Whether there is anything to act on. Unlike the other methods, it never asks a player."""
        return len(self.present(state, ctx)) > 0

    def present_among(self, state: State, ctx: Context, zones: i64) -> list[int]:
        """Those in a bit set of zones."""
        present = self.present(state, ctx)
        for entity in present:
            if not zones >> state.zone(entity) & 1:
                return [each for each in present if zones >> state.zone(each) & 1]
        return present

    def present_in(self, state: State, ctx: Context, zone: i64) -> list[int]:
        return self.present_among(state, ctx, 1 << zone)

    def players(self, state: State, ctx: Context) -> list[int]:
        return self.present_in(state, ctx, PLAYERS)

    def last_known(self, state: State, ctx: Context) -> list[int]:
        """All of them, to be read only: those that left, as they last were (CR 608.2h)."""
        return [state.recall(ref) for ref in self.refs(state, ctx)]


@mypyc_attr(allow_interpreted_subclasses=True)
class Amount(Word):
    """A number."""

    def value(self, state: State, ctx: Context) -> i64:
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Condition(Word):
    """Something that is true or false of the game."""

    def holds(self, state: State, ctx: Context) -> bool:
        raise NotImplementedError

    def glance(self, state: State, you: i64) -> i64:
        """1 or 0 if it can tell whether it holds without a context, and -1 if it cannot."""
        return -1


@mypyc_attr(allow_interpreted_subclasses=True)
class Effect(Word):
    """An instruction that is followed as a spell or ability resolves (CR 608.2c)."""

    def resolve(self, state: State, ctx: Context) -> None:
        raise NotImplementedError

    def is_possible(self, state: State, ctx: Context) -> bool:
        """Whether a player may choose it where it is optional (CR 608.2d)."""
        return True


@mypyc_attr(allow_interpreted_subclasses=True)
class CostPart(Word):
    """A cost other than mana and {T}. The payer is `ctx.controller`."""

    def can_pay(self, state: State, ctx: Context) -> bool:
        raise NotImplementedError

    def pay(self, state: State, ctx: Context) -> None:
        """Called only straight after `can_pay` said yes."""
        raise NotImplementedError

    def largest_x(self, state: State, ctx: Context) -> i64:
        """The largest X that this cost allows, or -1 if it has no X."""
        return -1

    def is_uneven(self) -> bool:
        """Whether it may be payable for some X and not for a smaller one."""
        return False

    def taps_permanents(self) -> bool:
        """Whether it needs untapped permanents, which might also be tapped for mana."""
        return False

    def burden(self) -> i64:
        """How loath the mana solver is to pay it. It never pays one that needs a decision."""
        return NEEDS_DECISION


NO_BURDEN: Final = 0
HURTS: Final = 1
USES_UP_SOURCE: Final = 2
NEEDS_DECISION: Final = 3


@mypyc_attr(allow_interpreted_subclasses=True)
class Pattern(Word):
    """The events that an ability triggers on or replaces."""

    def kinds(self) -> i64:
        """The kinds of event it can match, as a bit set."""
        raise NotImplementedError

    def facets(self) -> i64:
        """Facets of which each move and step that it matches has at least one."""
        return EVERY_FACET if self.kinds() & FACETED else 0

    def own_role(self) -> i64:
        """Which party to an event must be the source for it to match: see `Event.party`."""
        return NO_ROLE

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        raise NotImplementedError

    def looks_back(self) -> bool:
        """Whether it sees the game as it was just before a zone change (CR 603.10)."""
        return False


@mypyc_attr(allow_interpreted_subclasses=True)
class Rewrite(Word):
    """What a replacement or prevention effect does to an event (CR 614, 615)."""

    def apply(self, state: State, active: Active, event: Event) -> None:
        raise NotImplementedError

    def precedence(self) -> i64:
        """Lower goes first, whatever the affected player would like (CR 616.1a-d)."""
        return ANY_ORDER

    def commutes(self) -> bool:
        """Whether its order among other such rewrites makes no difference."""
        return False


CHANGES_CONTROL: Final = 1
ENTERS_AS_COPY: Final = 2
ANY_ORDER: Final = 3


@mypyc_attr(allow_interpreted_subclasses=True)
class Change(Word):
    """What a continuous effect does to one object, in one layer (CR 613.1)."""

    def layer(self) -> i64:
        raise NotImplementedError

    def apply(self, state: State, ctx: Context, entity: i64) -> None:
        """Write to `state.draft(entity)`. A change of control has `new_controller` instead."""
        raise NotImplementedError

    def moves_statics(self) -> bool:
        """Whether it may give or take away a static ability, if it is in the ability layer."""
        return True

    def comes_before(self) -> i64:
        """The later layers, as a bit set, that touch what it changes.

        With none of those in force, it can be applied after all other effects. -1 if it never can.
        """
        return -1

    def new_controller(self, state: State, ctx: Context) -> i64:
        return NOBODY

    def colors_given(self) -> i64:
        """Those of a characteristic-defining ability are in the colour identity (CR 903.4)."""
        return 0

    def copied_values(self) -> Traits | None:
        """The copiable values that it gives, if it is a copy effect (CR 707.2)."""
        return None

    def locked_in(self, state: State, ctx: Context) -> Change:
        """The change with its variables fixed, as a resolving spell makes it (CR 608.2h)."""
        return self


COPY_LAYER: Final = 0
CONTROL_LAYER: Final = 1
TEXT_LAYER: Final = 2
TYPE_LAYER: Final = 3
COLOR_LAYER: Final = 4
ABILITY_LAYER: Final = 5
DEFINE_SIZE_LAYER: Final = 6
SET_SIZE_LAYER: Final = 7
MODIFY_SIZE_LAYER: Final = 8
SWITCH_SIZE_LAYER: Final = 9
SIZE_LAYERS: Final = 0b1111 << DEFINE_SIZE_LAYER


@dataclass(eq=False)
class Number(Amount):
    """A fixed number (CR 107.1). Card JSON writes it as a plain integer."""

    number: int

    def value(self, state: State, ctx: Context) -> i64:
        return self.number

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class Anything(Filter):
    """Matches every object and player."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return True

    def reads(self) -> i64:
        return NO_INPUTS

    def narrow(self, sieve: Sieve) -> bool:
        return True


@dataclass(eq=False)
class Nothing(Effect):
    """Does nothing."""

    def resolve(self, state: State, ctx: Context) -> None:
        return


ZERO: Final[Amount] = Number(0)
ONE: Final[Amount] = Number(1)
ANYTHING: Final[Filter] = Anything()
NOTHING: Final[Effect] = Nothing()
