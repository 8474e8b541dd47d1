"""Words about the circumstances of an event: what it came from, paid for or was caused by."""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

from apnap.engine.mechanics.patterns import role_matches
from apnap.engine.rules.turn import BUSINESS, WAS_BUSY
from apnap.engine.state.abilities import Activated, Keyword
from apnap.engine.state.context import Context
from apnap.engine.state.event import (
    ACTION,
    ACTIVATE,
    DRAW_CARD,
    MOVE,
    PLAY_LAND,
    STEP,
    Event,
    facets_of_move,
)
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import DOES_NOT_TRIGGER, TriggerRule
from apnap.engine.state.terms import BATTLEFIELD, DRAW, NOBODY, zone_bits
from apnap.engine.state.words import ANYTHING, Amount, Condition, Filter, Pattern, Selector


@dataclass(eq=False)
class ComesFrom(Filter):
    """It is an ability that a `keyword` of its source stands for, or the `last` such (CR 702.1)."""

    keyword: str
    last: bool = False

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = state.play(entity)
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


@dataclass(eq=False)
class PaysFor(Condition):
    """The move that is happening pays for an ability of this `keyword` (CR 602.2b)."""

    keyword: str

    def holds(self, state: State, ctx: Context) -> bool:
        return ctx.event is not None and ctx.event.pays_for == self.keyword


@dataclass(eq=False)
class CameFrom(Condition):
    """The move in question was from one of these zones (CR 400.7)."""

    zones: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = zone_bits(self.zones)

    def holds(self, state: State, ctx: Context) -> bool:
        move = ctx.event
        return move is not None and move.kind == MOVE and self.bits >> move.origin & 1 != 0


@dataclass(eq=False)
class Labelled(Condition):
    """The event in question has this `label`, such as `lifelink` for a gain of life (CR 700.1)."""

    label: str

    def holds(self, state: State, ctx: Context) -> bool:
        return ctx.event is not None and ctx.event.label == self.label


@dataclass(eq=False)
class ThisIsResolving(Condition):
    """It is this very ability of this object that is resolving (CR 608.2)."""

    def holds(self, state: State, ctx: Context) -> bool:
        play = None if state.resolving == NOBODY else state.play(state.recall(state.resolving))
        return play is not None and play.ability is ctx.ability and play.source == ctx.source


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
class AsSource(Amount):
    """An `amount` with an object taking the place of the source (CR 608.2h)."""

    amount: Amount
    of: Selector

    def value(self, state: State, ctx: Context) -> int:
        view = ctx.copy()
        for view.source in self.of.refs(state, ctx):
            return self.amount.value(state, view)
        return 0


@dataclass(eq=False)
class BecomesUnattached(Pattern):
    """The source comes off a matching `host`, also by leaving the battlefield (CR 701.3d)."""

    host: Filter = ANYTHING

    def kinds(self) -> int:
        return 1 << ACTION | 1 << MOVE

    def facets(self) -> int:
        return facets_of_move(1 << BATTLEFIELD, 0)

    def looks_back(self) -> bool:
        return True

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        host = _former_host(state, event) if event.card == ctx.source else NOBODY
        return host != NOBODY and role_matches(state, ctx, self.host, host)


@dataclass(eq=False)
class FormerHost(Selector):
    """What was left by the attachment that `becomes_unattached` (CR 701.3d)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        host = NOBODY if ctx.event is None else _former_host(state, ctx.event)
        return [] if host == NOBODY else [host]


def _former_host(state: State, event: Event) -> int:
    if event.kind == MOVE:
        return state.host(state.recall(event.card))
    return event.other if event.label == "unattach" else NOBODY


@dataclass(eq=False)
class ActivatesWithoutTapping(Pattern):
    """A matching `player` activates a `source`'s ability that has no {T} in its cost (CR 107.5)."""

    source: Filter = ANYTHING
    player: Filter = ANYTHING

    def kinds(self) -> int:
        return 1 << ACTIVATE

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        if event.other == NOBODY:  # a mana ability
            taps = event.amount != 0
        else:
            play = state.play(state.recall(event.other))
            taps = play is not None and cast(Activated, play.ability).cost.tap
        is_theirs = self.player.matches(state, ctx, event.player)
        return not taps and is_theirs and role_matches(state, ctx, self.source, event.card)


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
class WasBusyLastTurn(Filter):
    """It is a player who cast a spell in their last turn, or had a card enter (CR 608.2i)."""

    def remembers(self) -> int:
        return BUSINESS

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.is_player(entity) and state.notes(entity).number(WAS_BUSY) != 0
