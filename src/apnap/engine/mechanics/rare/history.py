"""Words about how often, and in what order, things have happened this turn."""

from dataclasses import dataclass

from apnap.engine.mechanics.looking_back import events_this_turn
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.selectors import party_to, role_named, unique
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTIVATE, DRAW_CARD, ON_A_CREATURE, PLAY_LAND, STEP, Event
from apnap.engine.state.state import State
from apnap.engine.state.terms import BEGIN_COMBAT, DRAW, END_COMBAT, NOBODY
from apnap.engine.state.words import ANYTHING, Amount, Condition, Filter, Pattern, Selector


@dataclass(eq=False)
class FirstTime(Pattern):
    """The turn's first such `event`, or the first for each `card`, `other` or `player`."""

    event: Pattern
    each: str = ""

    def __post_init__(self) -> None:
        self.role = role_named(self.each) if self.each else NOBODY

    def kinds(self) -> int:
        return self.event.kinds()

    def looks_back(self) -> bool:
        return self.event.looks_back()

    def remembers(self) -> int:
        return self.event.kinds()

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        if not self.event.matches(state, ctx, event):
            return False
        for earlier in events_this_turn(state, ctx, self.event):
            if self.role == NOBODY or party_to(earlier, self.role) == party_to(event, self.role):
                return earlier is event
        return True


@dataclass(eq=False)
class OnACreature(Pattern):
    """An earlier `event` that put counters on what was a creature at the time (CR 608.2i)."""

    event: Pattern

    def kinds(self) -> int:
        return self.event.kinds()

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        return event.flags & ON_A_CREATURE != 0 and self.event.matches(state, ctx, event)


@dataclass(eq=False)
class FirstDrawOfDrawStep(Condition):
    """The draw in question is the first that its player makes in their draw step (CR 504.1)."""

    def remembers(self) -> int:
        return 1 << STEP | 1 << DRAW_CARD

    def holds(self, state: State, ctx: Context) -> bool:
        draw = ctx.event
        if draw is None or state.step() != DRAW or draw.player != state.active_player():
            return False
        for event in reversed(state.turn_log()):
            if event.kind == STEP:
                break
            if event.kind == DRAW_CARD and event.player == draw.player and event is not draw:
                return False
        return True


@dataclass(eq=False)
class TimesBefore(Amount):
    """How often such an event happened this turn before the one that was triggered on."""

    event: Pattern

    def remembers(self) -> int:
        return self.event.kinds()

    def value(self, state: State, ctx: Context) -> int:
        events = events_this_turn(state, ctx, self.event)
        cards = [event.card for event in events]
        return cards.index(ctx.event.card) if ctx.event and ctx.event.card in cards else 0


@dataclass(eq=False)
class OfNthEvent(Selector):
    """The `card` of the turn's `nth` such event, counted from the latest if below 0 (CR 608.2i)."""

    event: Pattern
    nth: int

    def remembers(self) -> int:
        return self.event.kinds()

    def refs(self, state: State, ctx: Context) -> list[int]:
        events = events_this_turn(state, ctx, self.event)
        if not 0 < abs(self.nth) <= len(events):
            return []
        return [events[self.nth - 1 if self.nth > 0 else self.nth].card]


@dataclass(eq=False)
class LargestThisTurn(Amount):
    """The greatest amount of any one such event this turn (CR 608.2i)."""

    event: Pattern

    def remembers(self) -> int:
        return self.event.kinds()

    def value(self, state: State, ctx: Context) -> int:
        return max((event.amount for event in events_this_turn(state, ctx, self.event)), default=0)


@dataclass(eq=False)
class PlayersOfLatest(Selector):
    """The players of this turn's latest `count` such events (CR 608.2i)."""

    event: Pattern
    count: Amount

    def remembers(self) -> int:
        return self.event.kinds()

    def refs(self, state: State, ctx: Context) -> list[int]:
        latest = events_this_turn(state, ctx, self.event)[::-1]
        return unique([event.player for event in latest[: self.count.value(state, ctx)]])


@dataclass(eq=False)
class TargetedByActivating(Amount):
    """How often abilities that you activated this turn got a matching `target` (CR 608.2i)."""

    target: Filter

    def __post_init__(self) -> None:
        self.targeting = On(("target",), self.target)

    def remembers(self) -> int:
        return self.targeting.kinds() | 1 << ACTIVATE

    def value(self, state: State, ctx: Context) -> int:
        log = state.turn_log()
        yours = {
            each.other for each in log if each.kind == ACTIVATE and each.player == ctx.controller
        }
        return sum(each.other in yours for each in events_this_turn(state, ctx, self.targeting))


@dataclass(eq=False)
class WasPlayed(Filter):
    """It is a land that a matching player has played this turn, or is playing (CR 305.1)."""

    by: Filter = ANYTHING

    def remembers(self) -> int:
        return 1 << PLAY_LAND

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return any(
            state.ref(entity) in (event.card, state.successor(event.card))
            and self.by.matches(state, ctx, event.player)
            for event in state.turn_log()
            if event.kind == PLAY_LAND
        )


@dataclass(eq=False)
class FirstExtraDraw(Condition):
    """Draws that are the first of a draw step aside, this would be its player's first this turn.

    See CR 121.1, 504.1.
    """

    def remembers(self) -> int:
        return 1 << STEP | 1 << DRAW_CARD

    def holds(self, state: State, ctx: Context) -> bool:
        if ctx.event is None:
            return False
        player, is_due = ctx.event.player, False
        for event in state.turn_log():
            if event.kind == STEP:
                is_due = event.amount == DRAW and event.player == player
            elif event.kind == DRAW_CARD and event.player == player:
                if not is_due:
                    return False
                is_due = False
        return not is_due


@dataclass(eq=False)
class ThisCombat(Pattern):
    """Of the turn's events, one of this kind since the current combat phase began (CR 506.1)."""

    event: Pattern

    def kinds(self) -> int:
        return self.event.kinds()

    def remembers(self) -> int:
        return 1 << STEP

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        if not BEGIN_COMBAT <= state.step() <= END_COMBAT:
            return False
        for logged in reversed(state.turn_log()):
            if logged is event:
                return self.event.matches(state, ctx, event)
            if logged.kind == STEP and logged.amount == BEGIN_COMBAT:
                break
        return False
