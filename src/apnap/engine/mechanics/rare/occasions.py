"""Words about the circumstances of an event: what it came from, paid for or was caused by."""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

from apnap.engine.mechanics.patterns import role_matches
from apnap.engine.state.abilities import Activated, Spell, Triggered
from apnap.engine.state.context import Context
from apnap.engine.state.event import (
    ACTIVATE,
    CHANGE_CONTROL,
    MOVE,
    NO_EFFECT,
    Event,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, bits_of, zone_bits
from apnap.engine.state.words import ANYTHING, Condition, Filter, Pattern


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
class ByEffect(Condition):
    """The counters in question are put on by an effect, and not by a cost or a rule (CR 609.1)."""

    def holds(self, state: State, ctx: Context) -> bool:
        return ctx.event is not None and not ctx.event.flags & NO_EFFECT


_KINDS_OF_CAUSE = {"spell": Spell, "activated": Activated, "triggered": Triggered}


@dataclass(eq=False)
class WhileResolving(Condition):
    """A matching `spell`, or `activated` or `triggered` ability, is resolving (CR 608.2)."""

    kinds: tuple[str, ...] = ("spell", "activated", "triggered")
    filter: Filter = ANYTHING

    def __post_init__(self) -> None:
        bits_of(self.kinds, tuple(_KINDS_OF_CAUSE), "kind of spell or ability")
        self.classes = tuple(_KINDS_OF_CAUSE[kind] for kind in self.kinds)

    def holds(self, state: State, ctx: Context) -> bool:
        if state.resolving == NOBODY:
            return False
        item = state.recall(state.resolving)
        play = state.play(item)
        is_of_kind = play is not None and isinstance(play.ability, self.classes)
        return is_of_kind and self.filter.matches(state, ctx, item)


@dataclass(eq=False)
class LosesControl(Pattern):
    """A matching `player` loses control of a permanent to another (CR 603.10d)."""

    card: Filter = ANYTHING
    player: Filter = ANYTHING

    def kinds(self) -> int:
        return 1 << CHANGE_CONTROL

    def looks_back(self) -> bool:
        return True

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        return role_matches(state, ctx, self.player, event.other) and role_matches(
            state, ctx, self.card, event.card
        )


@dataclass(eq=False)
class IsResolving(Filter):
    """It is the spell or ability that is resolving (CR 608.1)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.ref(entity) == state.resolving
