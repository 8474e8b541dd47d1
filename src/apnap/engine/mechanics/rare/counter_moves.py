"""Effects that double, copy and move the counters that are already there."""

from dataclasses import dataclass

from apnap.engine.mechanics.counter_effects import PutCounters, bearers, counters_on, put_at_once
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import ask, ask_number, ask_word, question
from apnap.engine.rules.counters import can_get_counters, remove_counters
from apnap.engine.state.choice import LISTED
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD
from apnap.engine.state.words import ONE, Amount, Effect, Selector


def _of_kind(state: State, entity: int, kind: str) -> list[tuple[str, int]]:
    return [lot for lot in counters_on(state, entity) if kind in ("", lot[0])]


@dataclass(eq=False)
class CountersAtOnce(Effect):
    """You put several lots of counters as one event, in which a bearer's add up (CR 608.2f)."""

    puts: tuple[PutCounters, ...]

    def resolve(self, state: State, ctx: Context) -> None:
        totals: dict[tuple[int, str], int] = {}
        for put in self.puts:
            count = max(put.count.value(state, ctx), 0)
            for each in bearers(state, ctx, put.on):
                totals[each, put.kind] = totals.get((each, put.kind), 0) + count
        put_at_once(state, ctx, ctx.controller, [(*lot, total) for lot, total in totals.items()])


@dataclass(eq=False)
class DoubleCounters(Effect):
    """Doubles the counters of one `kind`, or of each, on some objects or players (CR 701.10e)."""

    on: Selector
    kind: str = ""

    def resolve(self, state: State, ctx: Context) -> None:
        entities = bearers(state, ctx, self.on)
        lots = [(each, *lot) for each in entities for lot in _of_kind(state, each, self.kind)]
        put_at_once(state, ctx, ctx.controller, lots)


@dataclass(eq=False)
class CopyCounters(Effect):
    """Puts on some objects the same counters that others have, or last had (CR 122.8)."""

    of: Selector
    on: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        held = [lot for row in self.of.last_known(state, ctx) for lot in counters_on(state, row)]
        lots = [(each, *lot) for each in bearers(state, ctx, self.on) for lot in held]
        put_at_once(state, ctx, ctx.controller, lots)


@dataclass(eq=False)
class MoveCounters(Effect):
    """Moves `count` counters, or all, of one `kind` or each between permanents (CR 122.5).

    With `up_to`, you may move fewer, but `at_least_one` if that is set. With `one_kind`, you choose
    a kind. With `only_new`, it is only the kinds that are not yet where they go. The number moved
    is noted as `total_as`.
    """

    of: Selector
    to: Selector
    kind: str = ""
    count: Amount | None = None
    up_to: bool = False
    one_kind: bool = False
    only_new: bool = False
    at_least_one: bool = False
    total_as: str = ""

    def resolve(self, state: State, ctx: Context) -> None:
        origins = self.of.present_in(state, ctx, BATTLEFIELD)
        for to in self.to.present_in(state, ctx, BATTLEFIELD):
            taken: dict[str, int] = {}
            for origin in origins:
                for kind, count in self._chosen(state, ctx, origin, to) if origin != to else []:
                    taken[kind] = taken.get(kind, 0) + remove_counters(state, origin, kind, count)
            put_at_once(state, ctx, ctx.controller, [(to, *lot) for lot in taken.items()])
            if self.total_as:
                ctx.notes = ctx.notes.with_number(self.total_as, sum(taken.values()))

    def _chosen(self, state: State, ctx: Context, origin: int, to: int) -> list[tuple[str, int]]:
        lots = _of_kind(state, origin, self.kind)
        lots = [lot for lot in lots if can_get_counters(state, to, lot[0])]
        lots = [lot for lot in lots if not (self.only_new and state.counters(to, lot[0]))]
        if self.one_kind and lots:
            kinds = tuple(kind for kind, _ in lots)
            lots = _of_kind(state, origin, ask_word(state, ctx, ctx.controller, "counter", kinds))
        chosen: list[tuple[str, int]] = []
        for kind, held in lots:
            count = held if self.count is None else max(min(held, self.count.value(state, ctx)), 0)
            if self.up_to:
                is_last_chance = kind == lots[-1][0] and not any(each for _, each in chosen)
                least = min(int(self.at_least_one and is_last_chance), count)
                count = ask_number(state, ctx, ctx.controller, "counters", least, count, origin)
            chosen.append((kind, count))
        return chosen


@dataclass(eq=False)
class AnotherCounter(Effect):
    """Each of some objects or players gets one more of `each` kind it has, or of one (CR 122.1)."""

    on: Selector
    each: bool = True

    def resolve(self, state: State, ctx: Context) -> None:
        lots = []
        for entity in bearers(state, ctx, self.on):
            kinds = tuple(kind for kind, _ in counters_on(state, entity))
            if kinds and not self.each:
                kinds = (ask_word(state, ctx, ctx.controller, "counter", kinds),)
            lots += [(entity, kind, 1) for kind in kinds]
        put_at_once(state, ctx, ctx.controller, lots)


@dataclass(eq=False)
class SpreadCounters(Effect):
    """You share out `count` counters among some permanents, as this resolves (CR 608.2d).

    With `taken_from`, you move any number of that permanent's counters (CR 122.5).
    """

    kind: str
    among: Selector
    count: Amount = ONE
    taken_from: Selector | None = None

    def resolve(self, state: State, ctx: Context) -> None:
        cards = self.among.present_in(state, ctx, BATTLEFIELD)
        left = self.count.value(state, ctx)
        origins = [] if self.taken_from is None else self.taken_from.present(state, ctx)[:1]
        if self.taken_from is not None:
            left = sum(state.counters(origin, self.kind) for origin in origins)
            cards = [card for card in cards if can_get_counters(state, card, self.kind)]
        lots = []
        for card in cards:
            least = left if card == cards[-1] and self.taken_from is None else 0
            share = ask_number(state, ctx, ctx.controller, "counters", least, max(left, 0), card)
            lots.append((card, self.kind, share))
            left -= share
        for origin in origins:
            remove_counters(state, origin, self.kind, sum(share for _, _, share in lots))
        put_at_once(state, ctx, ctx.controller, lots)


@dataclass(eq=False)
class AddOrRemoveCounter(Effect):
    """A player puts a counter on each of some objects, or removes one from it (CR 122.1).

    With no `kind`, it is of one kind that the object has, or of `each` kind. If it is `optional`,
    they may leave an object alone. Those that lose a counter are the ones that it acts on.
    """

    on: Selector
    kind: str = ""
    each: bool = False
    optional: bool = False
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx)[:1]:
            changes = [
                (entity, kind, self._change(state, ctx, player, entity, kind))
                for entity in self.on.present(state, ctx)
                for kind in self._kinds(state, ctx, player, entity)
            ]
            put_at_once(state, ctx.copy(), player, [lot for lot in changes if lot[2] > 0])
            for entity, kind, change in changes:
                if change < 0 and remove_counters(state, entity, kind, 1):
                    ctx.acted_on(state.ref(entity))

    def _kinds(self, state: State, ctx: Context, player: int, entity: int) -> tuple[str, ...]:
        if self.kind:
            return (self.kind,)
        kinds = tuple(kind for kind, _ in counters_on(state, entity))
        return (
            kinds if self.each or not kinds else (ask_word(state, ctx, player, "counter", kinds),)
        )

    def _change(self, state: State, ctx: Context, player: int, entity: int, kind: str) -> int:
        changes: dict[str, int] = {}
        if can_get_counters(state, entity, kind):
            changes[f"Add one {kind} counter"] = 1
        if state.counters(entity, kind):
            changes[f"Remove one {kind} counter"] = -1
        if self.optional or not changes:
            changes["Leave it as it is"] = 0
        choice = question(ctx, player, "add_or_remove", LISTED, list(range(len(changes))))
        choice.items, choice.subject = list(changes), entity
        return list(changes.values())[ask(state, choice)]
