"""Parts of a cost that reduce its mana, or let objects pay it (CR 118.7, 601.2f)."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.measures import mana_value
from apnap.engine.mechanics.selectors import Targeted
from apnap.engine.rules.moving import move_cards
from apnap.engine.rules.permanents import can_sacrifice, sacrifice, tap_all
from apnap.engine.rules.targeting import candidates
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Resolvable
from apnap.engine.state.card import words_within
from apnap.engine.state.context import Context
from apnap.engine.state.easing import Easing, Relief
from apnap.engine.state.event import ACTION
from apnap.engine.state.mana_cost import ManaCost, less_generic, parse_cost, reduced, times
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    EXILE,
    LARGEST_NUMBER,
    NOBODY,
    index_of,
    zone_named,
)
from apnap.engine.state.words import ANYTHING, ONE, Amount, Filter

_ACTIONS: Final[tuple[str, ...]] = ("tap", "sacrifice", "exile")
_TAP: Final = 0
_SACRIFICE: Final = 1
_EXILE: Final = 2
_WORTHS: Final[tuple[str, ...]] = ("", "power", "mana_value", "mana_cost")
_BY_EACH: Final = 0
_BY_POWER: Final = 1
_BY_MANA_VALUE: Final = 2


def _fit_to_give(state: State, ctx: Context, action: i64, zone: i64, wanted: Filter) -> list[int]:
    found = []
    for card in state.cards(ctx.controller, zone):
        if zone != BATTLEFIELD and state.ref(card) == ctx.source:
            continue  # it will be on the stack by then (CR 601.2a)
        if action == _TAP and state.is_tapped(card):
            continue
        if action == _SACRIFICE and not can_sacrifice(state, card, ctx.controller):
            continue
        if wanted.matches(state, ctx, card):
            found.append(card)
    return found


def _give(state: State, ctx: Context, action: i64, cards: list[int]) -> None:
    if not cards:
        return
    if action == _TAP:
        tap_all(state, cards)
    elif action == _SACRIFICE:
        sacrifice(state, cards, ctx)
    else:
        move_cards(state, cards, EXILE, ctx)


@dataclass(eq=False)
class PayInstead(Relief):
    """Each matching object may pay {1} of the total cost (CR 701.67, 702.51, 702.66, 702.126).

    A permanent is tapped, and a card in another `zone` exiled. With `colored`, it may pay a symbol
    of its own colour instead. `most` caps their number. They are noted as `paid` and the `name`,
    and paying is an `action` event of that name.
    """

    name: str
    filter: Filter = ANYTHING
    zone: str = "battlefield"
    colored: bool = False
    most: Amount | None = None

    def __post_init__(self) -> None:
        self.zone_index = zone_named(self.zone)
        self.code = _TAP if self.zone_index == BATTLEFIELD else _EXILE

    def kind(self) -> str:
        return self.name

    def stands_in(self) -> bool:
        return True

    def may_cut_pips(self) -> bool:
        return self.colored

    def candidates(self, state: State, ctx: Context) -> list[int]:
        return _fit_to_give(state, ctx, self.code, self.zone_index, self.filter)

    def limit(self, state: State, ctx: Context) -> i64:
        return LARGEST_NUMBER if self.most is None else self.most.value(state, ctx)

    def colors_paid(self, state: State, card: i64) -> i64:
        return state.traits(card).colors if self.colored else 0

    def give_up(self, state: State, ctx: Context, cards: list[int]) -> None:
        _give(state, ctx, self.code, cards)
        announce(state, ACTION, ctx.source, NOBODY, ctx.controller, len(cards), self.name)


@dataclass(eq=False)
class PayToReduce(Relief):
    """`tap`, `sacrifice` or `exile` an object to reduce the cost (CR 702.48, 702.119, 702.180).

    It goes down by the object's `power`, `mana_value` or `mana_cost`, as `by` says, or else by
    `each`. With `any_number`, any number may be given. They are noted as `paid` and the `name`.
    """

    name: str
    action: str
    filter: Filter = ANYTHING
    zone: str = "battlefield"
    by: str = ""
    each: int = 0
    optional: bool = False
    any_number: bool = False

    def __post_init__(self) -> None:
        self.code = index_of(self.action, _ACTIONS, "way to give up an object")
        self.worth = index_of(self.by, _WORTHS, "way to reduce a cost")
        self.zone_index = zone_named(self.zone)

    def kind(self) -> str:
        return self.name

    def candidates(self, state: State, ctx: Context) -> list[int]:
        return _fit_to_give(state, ctx, self.code, self.zone_index, self.filter)

    def fewest(self) -> i64:
        return 0 if self.optional or self.any_number else 1

    def limit(self, state: State, ctx: Context) -> i64:
        return len(self.candidates(state, ctx)) if self.any_number else 1

    def bars_mana(self) -> bool:
        return self.code != _SACRIFICE

    def may_cut_pips(self) -> bool:
        return self.by == "mana_cost"

    def lessened(self, state: State, ctx: Context, mana: ManaCost) -> ManaCost:
        left = mana
        for ref in ctx.notes.refs_of(self.note()):
            card = state.recall(ref)
            cost = state.traits(card).cost
            if self.worth == _BY_EACH:
                left = less_generic(left, self.each)
            elif self.worth == _BY_POWER:
                left = less_generic(left, max(state.power(card), 0))
            elif self.worth == _BY_MANA_VALUE:
                left = less_generic(left, mana_value(state, card))
            elif cost is not None:
                left = reduced(left, cost.mana_cost)
        return left

    def give_up(self, state: State, ctx: Context, cards: list[int]) -> None:
        _give(state, ctx, self.code, cards)


@dataclass(eq=False)
class Discount(Easing):
    """The cost is less by some `mana`, or by the source's mana cost, `amount` times (CR 118.7).

    Until a target that the amount depends on is chosen, it is taken to be the best there is.
    """

    amount: Amount = ONE
    mana: str = "{1}"
    own_mana_cost: bool = False
    only_colored: bool = False

    def __post_init__(self) -> None:
        self.unit = parse_cost(self.mana)
        if self.unit.flexible or self.unit.x_count:
            raise ValueError("a cost goes down by plain mana symbols")
        self.reads_target = reads_targets(self.amount)

    def lessened(self, state: State, ctx: Context, mana: ManaCost) -> ManaCost:
        if self.reads_target:
            amount = at_best_target(state, ctx, self.amount)
        else:
            amount = self.amount.value(state, ctx)
        if amount <= 0:
            return mana
        if not self.own_mana_cost:
            unit = self.unit
            less = ManaCost(unit.generic * amount, times(unit.pips, amount))
            return reduced(mana, less, not self.only_colored)
        cost = state.traits(state.recall(ctx.source)).cost
        return mana if cost is None else reduced(mana, cost.mana_cost)


def reads_targets(amount: Amount) -> bool:
    return any(isinstance(word, Targeted) for word in words_within(amount))


def at_best_target(state: State, play: Context, amount: Amount) -> i64:
    """An amount, for the first target that makes it greatest if none has been chosen yet."""
    ability = play.ability
    if play.targets or not isinstance(ability, Resolvable) or not ability.targets:
        return amount.value(state, play)
    best = 0
    trial = play.copy()
    for entity in candidates(state, play, ability.targets[0]):
        trial.targets = ((state.ref(entity),),)
        best = max(best, amount.value(state, trial))
    return best
