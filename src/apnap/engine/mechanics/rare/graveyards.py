"""Where a card lies in a graveyard or a library, for the cards that ask (CR 404.2, 404.3)."""

from dataclasses import dataclass

from apnap.engine.rules.moving import GRAVEYARD_ORDER
from apnap.engine.state.context import Context
from apnap.engine.state.flags import COPY, TOKEN
from apnap.engine.state.state import State
from apnap.engine.state.terms import GRAVEYARD, LIBRARY, index_of
from apnap.engine.state.words import ANYTHING, Filter

_PLACES = ("top", "bottom", "above", "directly_above")


@dataclass(eq=False)
class LiesInGraveyard(Filter):
    """It is at the `top` or the `bottom` of a graveyard, or `above` or `directly_above` the source.

    The top is that of the cards there of some `kind`, and is so many cards `deep` (CR 404.2).
    """

    place: str
    kind: Filter = ANYTHING
    deep: int = 1

    def __post_init__(self) -> None:
        index_of(self.place, _PLACES, "place in a graveyard")

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        if state.zone(entity) != GRAVEYARD:
            return False
        cards = state.cards(state.owner(entity), GRAVEYARD)
        cards = [card for card in cards if not state.has_flag(card, TOKEN | COPY)]
        if self.place == "top":
            alike = [card for card in cards if self.kind.matches(state, ctx, card)]
            return entity in alike[-self.deep :]
        if self.place == "bottom":
            return entity in cards[:1]
        source = state.find(ctx.source)
        above = cards[cards.index(source) + 1 :] if source in cards else []
        return entity in (above if self.place == "above" else above[:1])

    def remembers(self) -> int:
        return GRAVEYARD_ORDER


@dataclass(eq=False)
class IsOutermostInLibrary(Filter):
    """It is the topmost card of some `kind` in its library, or the `bottom` one (CR 401.2)."""

    kind: Filter
    bottom: bool = False

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        if state.zone(entity) != LIBRARY or not self.kind.matches(state, ctx, entity):
            return False
        beyond = state.before if self.bottom else state.after
        card = beyond(entity)
        while card and not self.kind.matches(state, ctx, card):
            card = beyond(card)
        return not card
