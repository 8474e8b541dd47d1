"""Replacement effects that do something besides, or once for several events (CR 614, 615)."""

from dataclasses import dataclass
from itertools import product

from apnap.engine.mechanics.counter_effects import counters_on
from apnap.engine.mechanics.patterns import role_matches
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.damage import deal_damage, lethal_size, planned_damage
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.prevention import note_prevention
from apnap.engine.state.abilities import FOREVER, Activated, Duration, Spell, Triggered
from apnap.engine.state.context import DEALT_DAMAGE, EXILED_BY, Context
from apnap.engine.state.event import (
    CHANGE_CONTROL,
    DAMAGE,
    ENTERS_TAPPED,
    MOVE,
    NO_EFFECT,
    UNPREVENTABLE,
    Event,
)
from apnap.engine.state.flags import TOUCHED_BY_DEATH
from apnap.engine.state.keywords import DEATHTOUCH
from apnap.engine.state.pending import Sequel
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import BATTLEFIELD, EXILE, NOBODY, bits_of, index_of
from apnap.engine.state.words import (
    ANYTHING,
    Amount,
    Change,
    Condition,
    Effect,
    Filter,
    Pattern,
    Rewrite,
    Selector,
)

_OUTCOMES = ("prevented", "prevented_or_not", "replaced")
_GROUPS = ("batch", "card", "other")


@dataclass(eq=False)
class AfterDamage(Rewrite):
    """Damage is `prevented` or `replaced`, and `effect` follows what is dealt with it (CR 615.5).

    It follows once for the whole `batch`, or for each `card` or `other`, with their damage as the
    event's amount. With `prevented_or_not`, damage that cannot be prevented counts too (CR 615.12).
    """

    effect: Effect
    outcome: str = "prevented"
    once_per: str = "batch"

    def __post_init__(self) -> None:
        index_of(self.outcome, _OUTCOMES, "outcome of damage")
        self.grouping = index_of(self.once_per, _GROUPS, "way to group damage")

    def apply(self, state: State, active: Active, event: Event) -> None:
        is_stopped = self.outcome == "replaced" or not event.flags & UNPREVENTABLE
        if is_stopped or self.outcome == "prevented_or_not":
            group = (0, event.card, event.other)[self.grouping]
            event.under_way().sequels.append(Sequel(active, self.effect, event.copy(), group))
        if is_stopped:
            if self.outcome != "replaced":
                note_prevention(state, active, event, event.amount)
            event.cancel()


def move_being_replaced(state: State, ctx: Context) -> Event | None:
    event = ctx.event
    return event if event is not None and event.kind == MOVE and state.replacing else None


@dataclass(eq=False)
class OnceMoved(Effect):
    """Within `modify`: `effect` is followed as soon as the object has moved (CR 614.6)."""

    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        if (event := move_being_replaced(state, ctx)) is not None:
            replacing = state.replacing[-1]
            active = Active(replacing.ability, ctx.copy(), replacing.timestamp)
            event.under_way().sequels.append(Sequel(active, self.effect, event, event.card))


@dataclass(eq=False)
class LinkExiled(Effect):
    """Cards in exile count as exiled with the source (CR 607.2b)."""

    what: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present_in(state, ctx, EXILE):
            state.set_notes(card, state.notes(card).with_refs(EXILED_BY, (ctx.source,)))
        refresh(state)


@dataclass(eq=False)
class EnterUntapped(Effect):
    """Within `modify`: the permanent enters untapped (CR 614.1d)."""

    def resolve(self, state: State, ctx: Context) -> None:
        if (event := move_being_replaced(state, ctx)) is not None:
            event.flags &= ~ENTERS_TAPPED


@dataclass(eq=False)
class EnterWithCountersOf(Effect):
    """Within `modify`: it enters with the same counters that others have (CR 122.6)."""

    of: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        if (event := move_being_replaced(state, ctx)) is not None:
            for row in self.of.last_known(state, ctx):
                for kind, count in counters_on(state, row):
                    event.add_counters(kind, count)


@dataclass(eq=False)
class EnterChanged(Effect):
    """Within `modify`: the permanent is changed from the moment that it enters (CR 614.1c)."""

    changes: tuple[Change, ...]
    duration: Duration = FOREVER

    def __post_init__(self) -> None:
        self.ability = Continuous(SOURCE, self.changes)

    def resolve(self, state: State, ctx: Context) -> None:
        if (event := move_being_replaced(state, ctx)) is not None:
            effect = Active(self.ability, ctx.copy(), 0)
            effect.duration = self.duration
            event.under_way().arrives_as.append(effect)


@dataclass(eq=False)
class Heal(Effect):
    """Removes all damage from permanents (CR 120.6)."""

    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present_in(state, ctx, BATTLEFIELD):
            state.heal(card)
            state.clear_flag(card, TOUCHED_BY_DEATH)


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
class HasDealtDamage(Filter):
    """It has dealt damage at some time (CR 120.2)."""

    def remembers(self) -> int:
        return 1 << DAMAGE

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.notes(entity).has(DEALT_DAMAGE)


@dataclass(eq=False)
class OnceDealt(Effect):
    """Within `modify`: `effect` follows once, after all the damage dealt with this (CR 615.8)."""

    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        event = ctx.event
        if event is not None and event.kind == DAMAGE and state.replacing:
            sequel = Sequel(state.replacing[-1], self.effect, event.copy(), 0)
            event.under_way().sequels.append(sequel)


@dataclass(eq=False)
class DealWithOverflow(Effect):
    """Deals damage to a creature, but what is in excess to `overflow` instead (CR 120.4a).

    That excess is noted as `overflow`.
    """

    amount: Amount
    to: Selector
    overflow: Selector
    source: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        ctx.notes = ctx.notes.with_number("overflow", 0)
        amount, planned = self.amount.value(state, ctx), []
        cards = self.to.present_in(state, ctx, BATTLEFIELD)
        for source, card in product(self.source.refs(state, ctx), cards):
            lethal = max(lethal_size(state, card) - state.damage(card), 0)
            if state.has_keyword(state.recall(source), DEATHTOUCH):
                lethal = min(lethal, 1)
            ctx.notes = ctx.notes.with_number("overflow", max(amount - lethal, 0))
            planned.append(planned_damage(state, source, card, min(amount, lethal)))
            for other in self.overflow.present(state, ctx):
                planned.append(planned_damage(state, source, other, amount - lethal))
        deal_damage(state, planned)
