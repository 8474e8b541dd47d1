"""Which abilities trigger again or not at all, and what one came from (CR 603.2)."""

from dataclasses import dataclass
from typing import cast

from apnap.engine.mechanics.plays import play_of
from apnap.engine.state.abilities import Keyword, Triggered
from apnap.engine.state.context import BATCH, Context
from apnap.engine.state.event import MOVE, Event
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import DOES_NOT_TRIGGER, TRIGGERS_AGAIN, TriggerRule
from apnap.engine.state.words import ANYTHING, Filter, Pattern


def _affects(
    state: State, ctx: Context, source: Filter, cause: Pattern | None, trigger: Active, event: Event
) -> bool:
    if not source.matches(state, ctx, state.recall(trigger.ctx.source)):
        return False
    if cause is None:
        return True
    if cast(Triggered, trigger.ability).looks_back and not cause.looks_back():
        return False  # it triggers on what leaves a zone, and not on what arrives in another
    return cause.kinds() >> event.kind & 1 != 0 and cause.matches(state, ctx, event)


@dataclass(eq=False)
class TriggersAgain(TriggerRule):
    """A matching `source`'s abilities trigger an additional time, if for `cause` (CR 603.2d)."""

    source: Filter
    cause: Pattern | None = None

    def answers(self) -> int:
        return TRIGGERS_AGAIN

    def affects(self, state: State, ctx: Context, trigger: Active, event: Event) -> bool:
        return _affects(state, ctx, self.source, self.cause, trigger, event)


@dataclass(eq=False)
class DoesNotTrigger(TriggerRule):
    """Such an event does not cause the abilities of a matching `source` to trigger (CR 603.2)."""

    cause: Pattern
    source: Filter = ANYTHING

    def answers(self) -> int:
        return DOES_NOT_TRIGGER

    def affects(self, state: State, ctx: Context, trigger: Active, event: Event) -> bool:
        return _affects(state, ctx, self.source, self.cause, trigger, event)


@dataclass(eq=False)
class TriggeredBy(Filter):
    """It is an ability that triggered on such an event, if `own` of its source (CR 603.2)."""

    event: Pattern
    own: bool = True

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = state.play(entity)
        if play is None or play.event is None or not self.event.kinds() >> play.event.kind & 1:
            return False
        ability = play.ability
        if not isinstance(ability, Triggered) or not ability.kinds >> play.event.kind & 1:
            return False  # a reflexive ability has only inherited the event
        parties = [play.event.card, *play.notes.refs_of(BATCH)]
        if play.event.kind == MOVE and not ability.looks_back:
            parties = [state.successor(ref) for ref in parties]
        is_own = play.source in parties
        if ability.looks_back != self.event.looks_back():
            return False
        return (is_own or not self.own) and self.event.matches(state, ctx, play.event)


@dataclass(eq=False)
class IsAbilityOf(Filter):
    """It is an ability that a `keyword` of its source stands for, or the `last` such (CR 702.1)."""

    keyword: str
    last: bool = False

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = play_of(state, entity)
        return play is not None and _stands_for(state, play, self.keyword, self.last)


def _stands_for(state: State, play: Context, keyword: str, is_last: bool = False) -> bool:
    return any(
        play.ability in (each.abilities[-1:] if is_last else each.abilities)
        for each in state.kit(state.recall(play.source)).abilities
        if isinstance(each, Keyword) and each.keyword() == keyword
    )


@dataclass(eq=False)
class KeywordDoesNotTrigger(TriggerRule):
    """What a `keyword` of a matching `source` stands for does not trigger (CR 603.2)."""

    keyword: str
    source: Filter = ANYTHING

    def answers(self) -> int:
        return DOES_NOT_TRIGGER

    def affects(self, state: State, ctx: Context, trigger: Active, event: Event) -> bool:
        is_its = self.source.matches(state, ctx, state.recall(trigger.ctx.source))
        return is_its and _stands_for(state, trigger.ctx, self.keyword)
