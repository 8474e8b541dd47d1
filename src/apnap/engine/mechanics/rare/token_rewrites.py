"""Replacement effects that change which tokens are created (CR 614.16)."""

from dataclasses import dataclass

from apnap.engine.mechanics.rewrites import being_replaced
from apnap.engine.rules.arriving import token_in_place_of, token_like, tokens_of
from apnap.engine.rules.layers import copiable_values
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.event import CREATE_TOKENS, Event
from apnap.engine.state.state import State
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import ANYTHING, Amount, Effect, Filter, Pattern, Selector


def _matching(state: State, ctx: Context, creation: Event, wanted: Filter) -> list[Event]:
    tokens = tokens_of(state, creation)
    return [each for each in tokens if wanted.matches(state, ctx, state.entity_of(each.card))]


def _exchange(creation: Event, removed: list[Event], added: list[Event]) -> None:
    pending = creation.under_way()
    gone = {entry.card for entry in removed}
    pending.companions = [each for each in pending.companions if each.card not in gone] + added
    creation.amount = len(pending.companions)


@dataclass(eq=False)
class CreatesTokens(Pattern):
    """A matching `player` would create one or more matching tokens (CR 614.16)."""

    token: Filter = ANYTHING
    player: Filter = ANYTHING

    def kinds(self) -> int:
        return 1 << CREATE_TOKENS

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        is_theirs = self.player.matches(state, ctx, event.player)
        return is_theirs and len(_matching(state, ctx, event, self.token)) > 0


@dataclass(eq=False)
class MultiplyTokens(Effect):
    """Within `modify`: each matching token is created so many `times` (CR 614.16)."""

    times: int
    token: Filter = ANYTHING

    def resolve(self, state: State, ctx: Context) -> None:
        if (creation := being_replaced(state, ctx, 1 << CREATE_TOKENS)) is not None:
            entries = _matching(state, ctx, creation, self.token)
            more = [token_like(state, each) for each in entries for _ in range(self.times - 1)]
            _exchange(creation, [], more)


@dataclass(eq=False)
class TokensAsWell(Effect):
    """Within `modify`: `count` of these are created too, or one for each matching (CR 614.16)."""

    tokens: tuple[Card, ...]
    count: Amount | None = None
    for_each: Filter = ANYTHING

    def resolve(self, state: State, ctx: Context) -> None:
        if (creation := being_replaced(state, ctx, 1 << CREATE_TOKENS)) is not None:
            entries = _matching(state, ctx, creation, self.for_each)
            count = len(entries) if self.count is None else self.count.value(state, ctx)
            more = [
                token_in_place_of(state, entries[0], card, None)
                for card in self.tokens
                for _ in range(count if entries else 0)
            ]
            _exchange(creation, [], more)


@dataclass(eq=False)
class TokensInstead(Effect):
    """Within `modify`: each matching token gives way to one of each of these (CR 614.16).

    With `copy_of`, it gives way to a copy of that object, if there is one.
    """

    tokens: tuple[Card, ...] = ()
    token: Filter = ANYTHING
    copy_of: Selector | None = None

    def resolve(self, state: State, ctx: Context) -> None:
        creation = being_replaced(state, ctx, 1 << CREATE_TOKENS)
        kinds: list[tuple[Card, Traits | None]] = [(card, None) for card in self.tokens]
        for original in [] if self.copy_of is None else self.copy_of.present(state, ctx):
            kinds.append((state.card(original), copiable_values(state, original)))
        if creation is not None and kinds:
            entries = _matching(state, ctx, creation, self.token)
            others = [token_in_place_of(state, each, *kind) for each in entries for kind in kinds]
            _exchange(creation, entries, others)


@dataclass(eq=False)
class WasCreated(Filter):
    """It is a token that was created, and is no resolved copy of a spell (CR 111.13)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.is_token(entity) and state.play(entity) is None


@dataclass(eq=False)
class HalveTokens(Effect):
    """Within `modify`: half as many of each kind of token are created, rounded down (CR 614.16)."""

    def resolve(self, state: State, ctx: Context) -> None:
        if (creation := being_replaced(state, ctx, 1 << CREATE_TOKENS)) is None:
            return
        kinds: dict[str, list[Event]] = {}
        for entry in tokens_of(state, creation):
            kinds.setdefault(state.traits(state.entity_of(entry.card)).name, []).append(entry)
        kept = [entry for entries in kinds.values() for entry in entries[: len(entries) // 2]]
        creation.under_way().companions, creation.amount = kept, len(kept)
        if not kept:
            creation.cancel()
