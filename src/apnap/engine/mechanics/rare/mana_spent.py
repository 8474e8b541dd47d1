"""The mana that was spent on a spell or ability, or may be (CR 106.6, 601.2h)."""

from dataclasses import dataclass

from apnap.engine.mechanics.measures import Measure, mana_value
from apnap.engine.state.abilities import ManaOutput
from apnap.engine.state.context import MANA_SOURCES, Context
from apnap.engine.state.event import BOOKKEEPING
from apnap.engine.state.mana_cost import count_in, format_mana, mana_of, total_of, types_in
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_SPEND_MANA_FROM, RuleChange
from apnap.engine.state.terms import ALL_COLORS, COLORLESS, MANA_LETTERS, NOBODY, count_bits
from apnap.engine.state.words import Amount, Effect, Filter

_NOTED = "noted mana"


@dataclass(eq=False)
class Underpaid(Filter):
    """Less mana was spent to cast it than its mana value (CR 601.2h)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = state.play(entity)
        return play is not None and total_of(play.mana_spent) < mana_value(state, entity)


@dataclass(eq=False)
class ManaFrom(Measure):
    """How much of the mana spent on it came from a matching `source` (CR 106.3, 601.2h)."""

    source: Filter

    def of(self, state: State, ctx: Context, entity: int) -> int:
        play = state.play(entity)
        refs = () if play is None or not play.mana_spent else play.notes.refs_of(MANA_SOURCES)
        return len([ref for ref in refs if self.source.matches(state, ctx, state.recall(ref))])

    def remembers(self) -> int:
        return BOOKKEEPING


@dataclass(eq=False)
class ColorlessSpent(Measure):
    """How much colourless mana was spent to cast it (CR 106.1b, 601.2h)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        play = state.play(entity)
        return 0 if play is None else count_in(play.mana_spent, COLORLESS)


@dataclass(eq=False)
class ColorsSpentOnThis(Amount):
    """How many colours of mana were spent to activate this ability (CR 602.2b)."""

    def value(self, state: State, ctx: Context) -> int:
        return count_bits(types_in(ctx.mana_spent) & ALL_COLORS)


@dataclass(eq=False)
class SpentOnThis(Amount):
    """How much mana from a matching `source` was spent to activate this ability (CR 106.3)."""

    source: Filter

    def value(self, state: State, ctx: Context) -> int:
        refs = ctx.notes.refs_of(MANA_SOURCES) if ctx.mana_spent else ()
        return sum(self.source.matches(state, ctx, state.recall(ref)) for ref in refs)

    def remembers(self) -> int:
        return BOOKKEEPING


@dataclass(eq=False)
class SharesColorWithMana(Filter):
    """It is a colour of the mana spent on this ability, or else `produced` (CR 106.1a, 106.12a)."""

    produced: bool = False

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        mana = ctx.event.amount if self.produced and ctx.event is not None else ctx.mana_spent
        return types_in(mana) & state.traits(entity).colors != 0


@dataclass(eq=False)
class NoteManaSpent(Effect):
    """Notes on the source the mana that was spent to activate this ability (CR 607.2e)."""

    def resolve(self, state: State, ctx: Context) -> None:
        if (card := state.find(ctx.source)) != NOBODY:
            state.set_notes(card, state.notes(card).with_word(_NOTED, format_mana(ctx.mana_spent)))


@dataclass(eq=False)
class NotedMana(ManaOutput):
    """The mana last noted on the source or, with `only_one`, one of a type in it (CR 106.5)."""

    only_one: bool = False

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        noted = state.notes(state.recall(ctx.source)).word(_NOTED)
        units = [mana_of(each, noted.count(letter)) for each, letter in enumerate(MANA_LETTERS)]
        if self.only_one:
            return [mana_of(each, 1) for each, unit in enumerate(units) if unit]
        return [sum(units)] if any(units) else []


@dataclass(eq=False)
class OnlyManaFrom(RuleChange):
    """Only mana from matching `sources` may be spent on matching `plays` (CR 106.6, 601.2h)."""

    sources: Filter
    plays: Filter

    def answers(self) -> int:
        return CANT_SPEND_MANA_FROM

    def applies(self, state: State, ctx: Context, subject: int, other: int) -> bool:
        return self.plays.matches(state, ctx, other) and not self.sources.matches(
            state, ctx, subject
        )

    def remembers(self) -> int:
        return BOOKKEEPING
