"""Effects that put counters on objects and players, and take them off."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.damage import shares_in
from apnap.engine.mechanics.selectors import SOURCE, YOU, Pick
from apnap.engine.rules.asking import ask_number, pick
from apnap.engine.rules.counters import place_counters, remove_counters
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.triggering import EndlessLoop, announce, emit_all
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, ADD_COUNTERS, named_action
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, EXILE, LARGEST_NUMBER, NOBODY, PLAYERS, bounded
from apnap.engine.state.words import ONE, Amount, Effect, Selector

_MOST_TIMES: Final = 100_000
_BEARING_ZONES: Final = 1 << BATTLEFIELD | 1 << EXILE | 1 << PLAYERS


def bearers(state: State, ctx: Context, selector: Selector) -> list[int]:
    present = selector.present(state, ctx)
    return [each for each in present if _BEARING_ZONES >> state.zone(each) & 1]


def put_at_once(
    state: State,
    ctx: Context,
    player: i64,
    lots: list[tuple[int, str, int]],
    is_effect: bool = True,
) -> None:
    """`player` puts on each object or player so many counters of a kind."""
    events = []
    for entity, kind, count in lots:
        event = place_counters(state, entity, kind, count, player, is_effect)
        if event is not None:
            events.append(event)
            ctx.acted_on(event.card)
    refresh(state)
    if events and state.is_heard(ADD_COUNTERS):
        emit_all(state, events)


def counters_on(state: State, entity: i64) -> list[tuple[str, int]]:
    """Each kind and how many, in an order that does not depend on how they got there."""
    counters = state.details(entity).counters
    return [(kind, counters[kind]) for kind in sorted(counters)]


@dataclass(eq=False)
class PutCounters(Effect):
    """The player `by` puts `count` counters on each of some objects or players (CR 122.1).

    With `by_rule`, it stands for a turn-based action, which is no effect (CR 703.1).
    """

    kind: str
    count: Amount = ONE
    on: Selector = SOURCE
    by: Selector = YOU
    by_rule: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        lots = [(entity, self.kind, count) for entity in bearers(state, ctx, self.on)]
        players = self.by.players(state, ctx)
        put_at_once(
            state, ctx, i64(players[0]) if players else ctx.controller, lots, not self.by_rule
        )

    def is_possible(self, state: State, ctx: Context) -> bool:
        return self.on.finds_any(state, ctx)


@dataclass(eq=False)
class DistributeCounters(Effect):
    """Each target in `slot` gets the counters that were announced for it (CR 601.2d)."""

    kind: str
    slot: int = 0

    def resolve(self, state: State, ctx: Context) -> None:
        lots = [(entity, self.kind, share) for entity, share in shares_in(state, ctx, self.slot)]
        put_at_once(state, ctx, ctx.controller, lots)


@dataclass(eq=False)
class RemoveCounters(Effect):
    """Removes `count` counters, or all, from each of some objects or players (CR 122.1).

    With no `kind`, you choose each counter's. With `up_to`, you may remove fewer. The total removed
    is noted as `total_as`. With `in_all`, `count` is for all of them together.
    """

    kind: str = ""
    count: Amount | None = None
    on: Selector = SOURCE
    up_to: bool = False
    total_as: str = ""
    in_all: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        count = i64(LARGEST_NUMBER) if self.count is None else self.count.value(state, ctx)
        total = 0
        for entity in bearers(state, ctx, self.on):
            total += self._remove_from(state, ctx, entity, count - total * self.in_all)
        if self.total_as:
            ctx.notes = ctx.notes.with_number(self.total_as, bounded(total))

    def is_possible(self, state: State, ctx: Context) -> bool:
        if isinstance(self.on, Pick):
            return self.on.finds_any(state, ctx)
        for entity in bearers(state, ctx, self.on):
            if self._held_by(state, entity):
                return True
        return False

    def _held_by(self, state: State, entity: i64) -> list[tuple[str, int]]:
        return [lot for lot in counters_on(state, entity) if not self.kind or lot[0] == self.kind]

    def _remove_from(self, state: State, ctx: Context, entity: i64, count: i64) -> i64:
        lots = self._held_by(state, entity)
        later = sum([held for _, held in lots])
        removed = 0
        for kind, held in lots:
            later -= held
            most = max(min(held, count - removed), 0)
            least = i64(0) if self.up_to else max(min(most, count - removed - later), 0)
            if least < most:
                if len(lots) > 1:
                    ctx.notes = ctx.notes.with_word("counter", kind)  # so that a prompt can name it
                most = ask_number(state, ctx, ctx.controller, "counters", least, most, entity)
            removed += remove_counters(state, entity, kind, most)
        if removed:
            ctx.acted_on(state.ref(entity))
        return removed


@dataclass(eq=False)
class Proliferate(Effect):
    """You give any permanents and players another counter of each kind they have (CR 701.34a)."""

    def resolve(self, state: State, ctx: Context) -> None:
        instruction = named_action("proliferate", NOBODY, NOBODY, ctx.controller, 1)
        times = instruction.amount if survives(state, instruction) else i64(0)
        if times > _MOST_TIMES:
            raise EndlessLoop
        while times > 0:
            self._once(state, ctx, ctx.controller)
            times -= 1

    def _once(self, state: State, ctx: Context, player: i64) -> None:
        pool = [each for each in state.players() + state.permanents() if counters_on(state, each)]
        chosen = pick(state, ctx, player, "proliferate", pool, 0, len(pool))
        lots = [(each, kind, 1) for each in chosen for kind, _ in counters_on(state, each)]
        put_at_once(state, ctx, player, lots)
        announce(state, ACTION, NOBODY, NOBODY, player, 0, "proliferate")
