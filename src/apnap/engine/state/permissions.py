"""Static abilities that bear on playing cards and paying for them (CR 601.3, 106.4)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.state.abilities import CastOption, Cost, Mode
from apnap.engine.state.kit import Kit
from apnap.engine.state.mana_cost import ManaCost, parse_mana, total_of, types_in
from apnap.engine.state.sieve import Sieve
from apnap.engine.state.statics import (
    ACTIVATES_FREE,
    EXTRA_ACTIVATIONS,
    KEEPS_MANA,
    MAY_PLAY,
    SPELLS_HAVE,
    SPLICE,
    CostRule,
    RuleChange,
)
from apnap.engine.state.terms import MANA_LETTERS, index_of
from apnap.engine.state.words import ANYTHING, Effect, Filter

if TYPE_CHECKING:
    from apnap.engine.state.context import Context
    from apnap.engine.state.state import State

# What mana may be spent as (CR 609.4b).
AS_IT_IS: Final = 0
AS_ANY_COLOR: Final = 1
AS_ANY_TYPE: Final = 2
MANA_FREEDOMS: Final[tuple[str, ...]] = ("", "any_color", "any_type")


@dataclass(eq=False)
class MayPlay(RuleChange):
    """A matching `player` may play matching `cards`, on some terms (CR 601.3, 118.9, 305.1).

    They are cast for `free`, or in a `way` of its own, or else as they could be from a hand, or by
    the `only_way` that is named. With `cost_only`, it is just an alternative cost, for cards that
    could be cast anyway. `extra` is an additional cost. `mana_as` is `any_color` or `any_type`.
    The `spell` must match once X is announced (CR 601.2e). A static ability allows `limit` cards
    each turn, and an effect that many in all, unless it is 0. `then` is followed as a card is
    played, with the spell or land noted as `played`. With `owner_only`, each card is for its owner.
    """

    cards: Filter
    player: Filter
    free: bool = False
    way: CastOption | None = None
    only_way: str = ""
    cost_only: bool = False
    extra: Cost | None = None
    as_instant: bool = False
    mana_as: str = ""
    spell: Filter = ANYTHING
    limit: int = 0
    then: Effect | None = None
    owner_only: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.freedom = index_of(self.mana_as, MANA_FREEDOMS, "way to spend mana")
        self.sieve = Sieve(self.cards)
        self.sets_cost = self.free or self.way is not None
        if self.cost_only and not self.sets_cost:
            raise ValueError("an alternative cost needs `free` or a `way`")
        has_terms = self.extra is not None or self.spell is not ANYTHING or self.then is not None
        self.is_plain = not (has_terms or self.as_instant or self.freedom > 0 or self.limit > 0)

    def answers(self) -> i64:
        return MAY_PLAY

    def zones_reached(self) -> i64:
        return self.sieve.zones

    def may_concern(self, state: State, ctx: Context, player: i64) -> bool:
        return self.player.matches(state, ctx, player)

    def applies(self, state: State, ctx: Context, subject: i64, other: i64) -> bool:
        if self.owner_only and state.owner(subject) != other:
            return False
        return self.sieve.passes(state, ctx, subject) and self.player.matches(state, ctx, other)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(eq=False)
class SpellGrant(RuleChange):
    """Gives abilities to spells as they are cast. It is asked about a spell and its caster."""

    def answers(self) -> i64:
        return SPELLS_HAVE

    def granted(self) -> Kit:
        raise NotImplementedError

    def bestow_on(self, state: State, ctx: Context, spell: i64) -> None:
        """Have the spell keep them, now that it is paid for."""
        raise NotImplementedError


@dataclass(eq=False)
class Splice(RuleChange):
    """As you cast a matching spell, you may reveal this and pay `cost` to add to it (CR 702.47)."""

    onto: Filter
    cost: Cost
    adds: Mode

    def answers(self) -> i64:
        return SPLICE

    def applies(self, state: State, ctx: Context, subject: i64, other: i64) -> bool:
        return other == ctx.controller and self.onto.matches(state, ctx, subject)


@dataclass(eq=False)
class KeepsMana(RuleChange):
    """Matching players do not lose unspent mana of some `types` as steps end (CR 106.4, 500.5).

    With `becomes`, all the mana that they would lose becomes mana of that type instead.
    """

    player: Filter = ANYTHING
    types: str = MANA_LETTERS
    becomes: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.type_bits = types_in(parse_mana(self.types))
        if self.becomes and total_of(parse_mana(self.becomes)) != 1:
            raise ValueError(f"{self.becomes!r} is not one type of mana")

    def answers(self) -> i64:
        return KEEPS_MANA

    def applies(self, state: State, ctx: Context, subject: i64, other: i64) -> bool:
        return self.player.matches(state, ctx, subject)


@dataclass(eq=False)
class CostInstead(RuleChange):
    """A matching `player` may pay `cost` instead, to activate matching `abilities` (CR 118.9)."""

    abilities: Filter
    player: Filter
    cost: Cost

    def answers(self) -> i64:
        return ACTIVATES_FREE

    def applies(self, state: State, ctx: Context, subject: i64, other: i64) -> bool:
        return self.player.matches(state, ctx, other) and self.abilities.matches(
            state, ctx, subject
        )


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(eq=False, kw_only=True)
class ActivationCostRule(CostRule):
    """Adds something other than mana to the costs of activated abilities (CR 118.8)."""

    def is_reduction(self) -> bool:
        return False

    def adjusted(self, state: State, ctx: Context, play: Context, cost: ManaCost) -> ManaCost:
        return cost

    def added_to(self, state: State, ctx: Context, play: Context, cost: Cost) -> Cost:
        raise NotImplementedError


@dataclass(eq=False)
class ActivatesTwice(RuleChange):
    """Matching `abilities` can be used twice rather than once, however many say so (CR 606.3)."""

    abilities: Filter

    def answers(self) -> i64:
        return EXTRA_ACTIVATIONS

    def applies(self, state: State, ctx: Context, subject: i64, other: i64) -> bool:
        return self.abilities.matches(state, ctx, subject)
