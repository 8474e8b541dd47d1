"""What the keywords that set a card aside for later need: foretell, suspend, paradigm, sneak."""

from dataclasses import dataclass

from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.patterns import StepBegins
from apnap.engine.mechanics.selectors import SOURCE, YOU, Noted
from apnap.engine.mechanics.stack_effects import CastNow
from apnap.engine.mechanics.zone_changes import Arrival
from apnap.engine.rules import lasting
from apnap.engine.rules.casting import has_sorcery_timing
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.questions import applies
from apnap.engine.state.abilities import FOREVER, Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.context import EXILE_AFTER, IN_PLACE_OF_GRAVEYARD, Context
from apnap.engine.state.event import MOVE
from apnap.engine.state.flags import COPY
from apnap.engine.state.keywords import SPLIT_SECOND
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_CAST, HAS_FLASH_TIMING
from apnap.engine.state.terms import BATTLEFIELD, EXILE, NOBODY, STACK
from apnap.engine.state.words import Amount, Condition, CostPart, Effect, Filter, Selector


@dataclass(eq=False)
class Earmark(Effect):
    """Objects are marked with a `name`, such as `foretold`, until they change zones (CR 400.7)."""

    what: Selector
    name: str

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present(state, ctx):
            state.set_notes(card, state.notes(card).with_refs(self.name, (ctx.source,)))
        refresh(state)


@dataclass(eq=False)
class IsEarmarked(Filter):
    """It has been marked with this `name`, by the source's own card if `by_source` (CR 400.7)."""

    name: str
    by_source: bool = False

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        markers = [state.entity_of(ref) for ref in state.notes(entity).refs_of(self.name)]
        return state.entity_of(ctx.source) in markers if self.by_source else bool(markers)


@dataclass(eq=False)
class CouldBeginToCast(Condition):
    """You could put this card on the stack from your hand now (CR 601.3, 702.62c)."""

    def holds(self, state: State, ctx: Context) -> bool:
        card, player = state.recall(ctx.source), ctx.controller
        if any(state.has_keyword(item, SPLIT_SECOND) for item in state.cards(0, STACK)):
            return False
        is_timely = state.traits(card).is_quick() or has_sorcery_timing(state, player)
        is_timely = is_timely or applies(state, HAS_FLASH_TIMING, card, player)
        return is_timely and not applies(state, CANT_CAST, card, player)


@dataclass(eq=False)
class ControlsSpellOrPermanent(Condition):
    """You control a spell, or the permanent that it has become (CR 400.7a, 611.2b)."""

    what: Selector

    def holds(self, state: State, ctx: Context) -> bool:
        for ref in self.what.refs(state, ctx):
            card = state.entity_of(ref)
            has_entered = (
                state.ref(card) == state.successor(ref) and state.zone(card) == BATTLEFIELD
            )
            if (state.find(ref) != NOBODY or has_entered) and state.controller(
                card
            ) == ctx.controller:
                return True
        return False


@dataclass(eq=False)
class ExileAfterward(Effect):
    """Spells are exiled if they would be put into a graveyard (CR 614.1a)."""

    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for spell in self.what.present_in(state, ctx, STACK):
            play = state.play(spell)
            if play is not None and not play.notes.number(EXILE_AFTER):
                # A spell that is being cast must stay the play that its caster is filling in.
                changed = play if state.ref(spell) in ctx.notes.refs_of("played") else play.copy()
                changed.notes = play.notes.with_number(EXILE_AFTER, IN_PLACE_OF_GRAVEYARD)
                state.set_play(spell, changed)


@dataclass(eq=False)
class CastCopyOf(Effect):
    """You create a copy of a `card` in exile, and may cast it (CR 707.12).

    That is `free` and `optional`, unless those say otherwise.
    """

    card: Card
    free: bool = True
    optional: bool = True

    def __post_init__(self) -> None:
        self.casting = CastNow(Noted("copy"), free=self.free, optional=self.optional)

    def resolve(self, state: State, ctx: Context) -> None:
        ref = state.ref(state.create(self.card, ctx.controller, EXILE, COPY))
        ctx.notes = ctx.notes.with_refs("copy", (ref,))
        self.casting.resolve(state, ctx)
        if state.find(ref) != NOBODY:
            state.cease(state.find(ref))


@dataclass(eq=False)
class BeginParadigm(Effect):
    """The first spell of this name that resolves for you begins to recur (CR 702.192)."""

    def resolve(self, state: State, ctx: Context) -> None:
        spell, player = state.recall(ctx.source), ctx.controller
        name = f"paradigm {state.traits(spell).name}"
        if not state.notes(player).number(name):
            state.set_notes(player, state.notes(player).with_number(name, 1))
            when = StepBegins(("main1",), Among(YOU))
            again = Triggered(when, effect=CastCopyOf(state.card(spell)), text="Paradigm")
            lasting.begin(state, ctx, again, FOREVER)
            refresh(state)


@dataclass(eq=False)
class ArriveAttacking(Effect):
    """In an immediate trigger on entering: it is attacking one of `attacked` (CR 506.3, 508.4)."""

    attacked: Selector

    def __post_init__(self) -> None:
        self.arrival = Arrival(attacking=True, attacked=self.attacked)

    def resolve(self, state: State, ctx: Context) -> None:
        if ctx.event is not None and ctx.event.kind == MOVE:
            self.arrival.finish(state, ctx, [ctx.event])


@dataclass(eq=False)
class EnterWithFewer(Effect):
    """Within `modify`: the permanent enters with `count` fewer counters (CR 702.150a)."""

    kind: str
    count: Amount

    def resolve(self, state: State, ctx: Context) -> None:
        if ctx.event is not None:
            ctx.event.add_counters(self.kind, -self.count.value(state, ctx))


@dataclass(eq=False)
class KeepLastKnown(Effect):
    """The lasting effects of this resolving spell can copy it once it is gone (CR 702.50a)."""

    def resolve(self, state: State, ctx: Context) -> None:
        spell = state.find(ctx.source)
        if spell != NOBODY and state.zone(spell) == STACK:
            state.remember(spell)


@dataclass(eq=False)
class OnlyWithValue(CostPart):
    """Costs nothing, but the spell's mana value, X included, is `least` or more (CR 601.3e)."""

    least: int

    def can_pay(self, state: State, ctx: Context) -> bool:
        cost = state.traits(state.entity_of(ctx.source)).cost
        if cost is None:
            return False
        return cost.mana_cost.mana_value() + cost.mana_cost.x_count * ctx.x >= self.least

    def pay(self, state: State, ctx: Context) -> None:
        return

    def is_uneven(self) -> bool:
        return True
