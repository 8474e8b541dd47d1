"""Casting a card later, or a copy of it, as suspend, madness and paradigm have it done."""

from dataclasses import dataclass

from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.patterns import StepBegins
from apnap.engine.mechanics.selectors import SOURCE, YOU, Noted
from apnap.engine.mechanics.stack_effects import CastNow
from apnap.engine.rules import lasting
from apnap.engine.rules.asking import ask_yes_no
from apnap.engine.rules.casting import can_cast, cast, has_sorcery_timing
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.questions import applies
from apnap.engine.state.abilities import FOREVER, Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.choice import FIRST_CAST_OPTION
from apnap.engine.state.context import Context
from apnap.engine.state.flags import COPY
from apnap.engine.state.keywords import SPLIT_SECOND
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_CAST, HAS_FLASH_TIMING
from apnap.engine.state.terms import EXILE, NOBODY, STACK
from apnap.engine.state.words import Condition, Effect, Selector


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
class MayCastBy(Effect):
    """A card's owner may cast it now by its cast option `name` (CR 608.2g, 702.35a)."""

    name: str
    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present(state, ctx):
            player = state.owner(card)
            names = [option.name for option in state.traits(card).kit.cast_options]
            if self.name in names:
                way = FIRST_CAST_OPTION + names.index(self.name)
                is_possible = can_cast(state, player, card, way, Purse(state, player))
                if is_possible and ask_yes_no(state, ctx, player, "may", card):
                    cast(state, player, card, way)
