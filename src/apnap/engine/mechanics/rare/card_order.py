"""Where a card lies in a graveyard or a library (CR 401.2, 404.2, 404.3)."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import put_in_order
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.library import look_at
from apnap.engine.state.context import Context
from apnap.engine.state.event import GRAVEYARD_ORDER
from apnap.engine.state.flags import COPY, RELAYER, TOKEN
from apnap.engine.state.state import State
from apnap.engine.state.terms import GRAVEYARD, LIBRARY, NOBODY, index_of
from apnap.engine.state.words import ANYTHING, ONE, Amount, Effect, Filter, Selector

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


@dataclass(eq=False)
class BottomOfLibrary(Selector):
    """The bottom `count` cards of each of some players' libraries (CR 401.2)."""

    of: Selector = YOU
    count: Amount = ONE

    def refs(self, state: State, ctx: Context) -> list[int]:
        count = max(self.count.value(state, ctx), 0)
        libraries = [state.cards(player, LIBRARY) for player in self.of.players(state, ctx)]
        return [state.ref(card) for cards in libraries for card in cards[:count]]


@dataclass(eq=False)
class LookInPassing(Effect):
    """You see some cards while an instruction is followed, but not where they lie (CR 401.2)."""

    what: Selector
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        cards = self.what.present(state, ctx)
        before = {state.ref(card): state.seen_by(card) for card in cards}
        look_at(state, ctx.controller, cards)
        self.effect.resolve(state, ctx)
        for ref, seats in before.items():
            if state.find(ref) != NOBODY:
                state.set_seen_by(state.find(ref), seats)


@dataclass(eq=False)
class RearrangeGraveyard(Effect):
    """You put your graveyard in an order that you choose, or `at_random` (CR 404.2)."""

    at_random: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        cards = state.cards(ctx.controller, GRAVEYARD)
        if self.at_random:
            state.shuffle_list(cards)
        elif state.settings.remembered_events & GRAVEYARD_ORDER:  # or else it cannot matter
            cards = put_in_order(state, ctx, ctx.controller, "order", cards)[::-1]
        for card in cards:
            state.reposition(card, 0)
        state.add_chore(RELAYER)
        refresh(state)
