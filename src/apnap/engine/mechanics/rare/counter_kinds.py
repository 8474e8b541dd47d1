"""Counters whose number or kind depends on other objects, and asking about kinds."""

from __future__ import annotations

from dataclasses import dataclass

from apnap.engine.mechanics.counter_effects import bearers, counters_on, put_at_once
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.selectors import SOURCE, YOU
from apnap.engine.rules.asking import ask_word
from apnap.engine.rules.counters import can_get_counters
from apnap.engine.rules.triggering import COUNTERS_PUT
from apnap.engine.state.context import Context
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.state import State
from apnap.engine.state.words import Amount, Effect, Filter, Selector

_NO_KIND = "no counter"


@dataclass(eq=False)
class PutOnEach(Effect):
    """Each of some objects gets as many counters as its `measure`, all at once (CR 122.1).

    With `by_controller`, it is each one's controller who puts them on.
    """

    kind: str
    measure: Measure
    on: Selector
    by_controller: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        lots: dict[int, list[tuple[int, str, int]]] = {player: [] for player in state.players()}
        for each in bearers(state, ctx, self.on):
            player = state.controller(each) if self.by_controller else ctx.controller
            lots.setdefault(player, []).append((each, self.kind, self.measure.of(state, ctx, each)))
        for player, theirs in lots.items():
            put_at_once(state, ctx, player, theirs)


@dataclass(eq=False)
class PutThoseCounters(Effect):
    """A player puts on the counters that this triggered on, or `one_each` of their kinds.

    See CR 122.1.
    """

    on: Selector = SOURCE
    by: Selector = YOU
    one_each: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        lots = [
            (entity, name.removeprefix(COUNTERS_PUT), 1 if self.one_each else count)
            for entity in bearers(state, ctx, self.on)
            for name, count in sorted(ctx.notes.numbers.items())
            if name.startswith(COUNTERS_PUT)
        ]
        for player in self.by.players(state, ctx)[:1]:
            put_at_once(state, ctx, player, lots)


@dataclass(eq=False)
class PutKindFrom(Effect):
    """You choose a kind of counter on one of `of`, and put one on each other of `on` (CR 122.1).

    With `only_new`, it goes only on those that have none.
    """

    of: Selector
    on: Selector
    only_new: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        for model in self.of.present(state, ctx)[:1]:
            if kinds := tuple(kind for kind, _ in counters_on(state, model)):
                kind = ask_word(state, ctx, ctx.controller, "counter", kinds)
                lots = [
                    (each, kind, 1)
                    for each in bearers(state, ctx, self.on)
                    if each != model and not (self.only_new and state.counters(each, kind))
                ]
                put_at_once(state, ctx, ctx.controller, lots)


@dataclass(eq=False)
class PutEachKind(Effect):
    """For each kind of counter among `of`, you put one of that kind `on` something (CR 122.1).

    With a kind `instead`, you may put one of either kind, or none.
    """

    of: Selector
    on: Selector
    instead: str = ""

    def resolve(self, state: State, ctx: Context) -> None:
        models = self.of.present(state, ctx)
        totals: dict[tuple[int, str], int] = {}
        for kind in sorted({kind for each in models for kind, _ in counters_on(state, each)}):
            ctx.notes = ctx.notes.with_word("counter", kind)  # so that a prompt can name it
            chosen = kind
            if self.instead:
                options = tuple(dict.fromkeys((kind, self.instead, _NO_KIND)))
                chosen = ask_word(state, ctx, ctx.controller, "counter", options)
            for each in bearers(state, ctx, self.on) if chosen != _NO_KIND else []:
                totals[each, chosen] = totals.get((each, chosen), 0) + 1
        put_at_once(state, ctx, ctx.controller, [(*lot, count) for lot, count in totals.items()])


@dataclass(eq=False)
class KindsOfCounter(Amount):
    """How many different kinds of counter there are among some objects (CR 122.1)."""

    of: Selector

    def value(self, state: State, ctx: Context) -> int:
        rows = self.of.last_known(state, ctx)
        return len({kind for row in rows for kind in state.details(row).counters})

    def reads(self) -> int:
        return PERMANENTS | self.parts_read()


@dataclass(eq=False)
class CanGetCounters(Filter):
    """Nothing forbids putting a counter of this `kind` on it (CR 614.17b)."""

    kind: str

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return can_get_counters(state, entity, self.kind)
