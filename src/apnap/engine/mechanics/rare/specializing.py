"""Specialize, as on Magic's digital clients. It is not in the rules."""

from dataclasses import dataclass

from apnap.engine.mechanics.rare.perpetual import marked
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.asking import ask_word
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.triggering import announce
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.perpetual import marks_on
from apnap.engine.state.state import State
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.engine.state.terms import COLOR_NAMES, NOBODY
from apnap.engine.state.words import Effect, Selector


@dataclass(eq=False)
class Specialize(Effect):
    """The source is one of five `versions` for the rest of the game, in every zone.

    You choose among those for the colours and the basic land types of the card `by`.
    """

    by: Selector
    versions: tuple[Card, ...] = ()

    def resolve(self, state: State, ctx: Context) -> None:
        guides = [state.traits(row) for row in self.by.last_known(state, ctx)]
        colors = tuple(
            color
            for index, color in enumerate(COLOR_NAMES[: len(self.versions)])
            if any(
                each.colors >> index & 1 or each.has_subtype(BASIC_LAND_TYPES[index])
                for each in guides
            )
        )
        for card in SOURCE.present(state, ctx) if colors else ():
            if self not in words_within(state.card(card)):
                return  # a card that only copies this one has no such versions
            version = self.versions[
                COLOR_NAMES.index(ask_word(state, ctx, ctx.controller, "color", colors))
            ]
            marks = marks_on(state.details(card).base)
            state.swap_definition(card, marked(version, marks))
            state.set_base(card, state.card(card).traits)
            refresh(state)
            announce(state, ACTION, state.ref(card), NOBODY, ctx.controller, 0, "specialize")
