"""Where a card lies in its graveyard, which only old cards ask (CR 404.2)."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import GRAVEYARD
from apnap.engine.state.words import ANYTHING, Filter, Selector


def _pile_of(state: State, card: int) -> list[int]:
    """The graveyard that a card is in, from the bottom up."""
    return state.cards(state.owner(card), GRAVEYARD) if state.zone(card) == GRAVEYARD else []


@dataclass(eq=False)
class EndsGraveyard(Filter):
    """Of the matching cards in its graveyard, it is the top one, or the `bottom` (CR 404.2)."""

    filter: Filter = ANYTHING
    bottom: bool = False

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        pile = [card for card in _pile_of(state, entity) if self.filter.matches(state, ctx, card)]
        return entity in (pile[:1] if self.bottom else pile[-1:])


@dataclass(eq=False)
class LiesAbove(Filter):
    """It is above one of some cards in their graveyard, perhaps `directly` (CR 404.2)."""

    of: Selector = SOURCE
    directly: bool = False

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        pile = _pile_of(state, entity)
        below = pile[: pile.index(entity)] if pile else []
        wanted = self.of.present(state, ctx)
        return any(card in wanted for card in (below[-1:] if self.directly else below))
