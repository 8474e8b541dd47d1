"""Parts of a cost that make the mana that is due depend on an object, on X or on a helper."""

from collections.abc import Callable
from dataclasses import dataclass

from apnap.engine.mechanics.plays import play_of
from apnap.engine.mechanics.rare.choosing import chosen_color
from apnap.engine.rules.asking import ask_entity, ask_number
from apnap.engine.rules.moving import move_cards
from apnap.engine.rules.paying import pay_mana
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.targeting import candidates
from apnap.engine.state.abilities import Resolvable
from apnap.engine.state.context import Context
from apnap.engine.state.easing import Contribution, Easing, Relief
from apnap.engine.state.mana_cost import (
    FREE,
    MOST_OF_A_TYPE,
    ManaCost,
    format_mana,
    less_generic,
    one_of_each,
    parse_cost,
    times,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import EXILE, GRAVEYARD, NOBODY
from apnap.engine.state.words import Amount, CostPart, Filter, Selector

_SHARE = "assisted"
_HELPERS_MANA = "helper's mana"


@dataclass(eq=False)
class Assist(Contribution):
    """Another player may pay any of the generic mana in the total cost (CR 702.132)."""

    def may_cut_pips(self) -> bool:
        return False

    def left_to_pay(self, state: State, ctx: Context, total: ManaCost) -> ManaCost:
        if ctx.notes.has(_SHARE):
            return less_generic(total, ctx.notes.number(_SHARE))
        shares = [_most_from(state, each, total) for each in state.opponents(ctx.controller)]
        return less_generic(total, max(shares, default=0))

    def settle(
        self, state: State, ctx: Context, due: Callable[[], ManaCost], can_pay: Callable[[], bool]
    ) -> None:
        ctx.notes = ctx.notes.with_number(_SHARE, 0)
        total, can_do_without = due(), can_pay()
        shares = {each: _most_from(state, each, total) for each in state.opponents(ctx.controller)}
        able = []
        for player, most in shares.items():
            ctx.notes = ctx.notes.with_number(_SHARE, most)
            if most and can_pay():
                able.append(player)
        ctx.notes = ctx.notes.with_number(_SHARE, 0)
        helper = ask_entity(state, ctx, ctx.controller, "assist", able, can_do_without)
        if helper == NOBODY:
            return
        share = ask_number(state, ctx, helper, "assist_mana", 0, shares[helper])
        payment = Context(ctx.source, helper, None)
        if pay_mana(state, helper, ManaCost(share, 0), payment, NOBODY):
            ctx.notes = ctx.notes.with_number(_SHARE, share)
            ctx.notes = ctx.notes.with_word(_HELPERS_MANA, format_mana(payment.mana_spent))

    def pay(self, state: State, ctx: Context) -> None:
        ctx.mana_spent += parse_cost(ctx.notes.word(_HELPERS_MANA)).pips


def _most_from(state: State, player: int, total: ManaCost) -> int:
    purse = Purse(state, player)
    most = min(max(way.generic for way in total.plain_ways()), purse.means.capacity)
    while most and not purse.can_pay(ManaCost(most, 0), None, NOBODY):
        most -= 1
    return most


def _cost_of(state: State, row: int) -> ManaCost:
    """X counts only for a spell (CR 202.3e)."""
    cost, play = state.traits(row).cost, play_of(state, row)
    own = FREE if cost is None else cost.mana_cost
    generic = own.generic + (0 if play is None else own.x_count * play.x)
    return ManaCost(generic, own.pips, own.life, 0, own.flexible)


@dataclass(eq=False)
class PayManaCostOf(Easing):
    """Pay the mana cost of an object, which must have one, `less` some generic mana (CR 118.6)."""

    of: Selector
    less: int = 0

    def can_pay(self, state: State, ctx: Context) -> bool:
        rows = self.of.last_known(state, ctx)
        return bool(rows) and all(state.traits(row).cost is not None for row in rows)

    def lessened(self, state: State, ctx: Context, mana: ManaCost) -> ManaCost:
        for row in self.of.last_known(state, ctx):
            mana = mana.plus(less_generic(_cost_of(state, row), self.less))
        return mana


@dataclass(eq=False)
class ExileAndPayFor(Relief):
    """Exile a matching card from your graveyard, and pay its mana cost (CR 118.6, 601.2f)."""

    filter: Filter

    def kind(self) -> str:
        return "exile"

    def candidates(self, state: State, ctx: Context) -> list[int]:
        cards = [each for each in state.cards(ctx.controller, GRAVEYARD) if state.traits(each).cost]
        return [card for card in cards if self.filter.matches(state, ctx, card)]

    def fewest(self) -> int:
        return 1

    def limit(self, state: State, ctx: Context) -> int:
        return 1

    def lessened(self, state: State, ctx: Context, mana: ManaCost) -> ManaCost:
        for ref in ctx.notes.refs_of(self.note()):
            mana = mana.plus(_cost_of(state, state.recall(ref)))
        return mana

    def give_up(self, state: State, ctx: Context, cards: list[int]) -> None:
        move_cards(state, cards, EXILE, ctx)


@dataclass(eq=False)
class ManaTimesX(Easing):
    """Pay some `mana` X times, or at `most` so often if that is not 0 (CR 107.3f, 118.12)."""

    mana: str
    most: int = 0

    def __post_init__(self) -> None:
        self.unit = parse_cost(self.mana)
        if not self.unit.is_plain or not self.unit.least:
            raise ValueError("only plain mana symbols can be paid X times")

    def lessened(self, state: State, ctx: Context, mana: ManaCost) -> ManaCost:
        return mana.plus(self._times(ctx.x))

    def largest_x(self, state: State, ctx: Context) -> int:
        purse, x = Purse(state, ctx.controller), 0
        while x < (self.most or MOST_OF_A_TYPE) and purse.can_pay(self._times(x + 1), ctx, NOBODY):
            x += 1
        return x

    def _times(self, x: int) -> ManaCost:
        return ManaCost(self.unit.generic * x, times(self.unit.pips, x))


@dataclass(eq=False)
class LessForX(Easing):
    """The cost is less by so much generic mana for `each` of X (CR 107.3a, 601.2f)."""

    each: int

    def lessened(self, state: State, ctx: Context, mana: ManaCost) -> ManaCost:
        return less_generic(mana, self.each * ctx.x)

    def is_uneven(self) -> bool:
        return True


@dataclass(eq=False)
class ManaForTarget(Easing):
    """Pay an `amount` of generic mana that depends on the first target (CR 601.2f).

    Until that is chosen, it is taken to be the cheapest.
    """

    amount: Amount

    def lessened(self, state: State, ctx: Context, mana: ManaCost) -> ManaCost:
        views = [ctx]
        if not ctx.targets and isinstance(ctx.ability, Resolvable) and ctx.ability.targets:
            views = []
            for entity in candidates(state, ctx, ctx.ability.targets[0]):
                views.append(ctx.copy())
                views[-1].targets = ((state.ref(entity),),)
        least = min((self.amount.value(state, view) for view in views), default=0)
        return mana.with_generic(mana.generic + max(least, 0))


@dataclass(eq=False)
class OnlyChosenColor(Contribution):
    """Only mana of the source's chosen colour may be spent on the cost (CR 607.2d, 601.2h)."""

    def left_to_pay(self, state: State, ctx: Context, total: ManaCost) -> ManaCost:
        unit = one_of_each(chosen_color(state, ctx))
        return total.with_generic(0).plus(ManaCost(0, times(unit, total.generic)))

    def can_pay(self, state: State, ctx: Context) -> bool:
        return chosen_color(state, ctx) != 0


@dataclass(eq=False)
class PayOwnManaCost(Easing):
    """Pay the source's mana cost, which it must have (CR 118.6, 202.1)."""

    def can_pay(self, state: State, ctx: Context) -> bool:
        return state.traits(state.recall(ctx.source)).cost is not None

    def lessened(self, state: State, ctx: Context, mana: ManaCost) -> ManaCost:
        cost = state.traits(state.recall(ctx.source)).cost
        if cost is None:
            return mana
        own = cost.mana_cost
        return mana.plus(own.with_generic(own.generic + own.x_count * ctx.x))


@dataclass(eq=False)
class MoreMana(Easing):
    """Pay an `amount` of generic mana that is worked out with the total cost (CR 601.2f)."""

    amount: Amount

    def lessened(self, state: State, ctx: Context, mana: ManaCost) -> ManaCost:
        return mana.with_generic(mana.generic + max(self.amount.value(state, ctx), 0))


@dataclass(eq=False)
class PlotCostOf(CostPart):
    """Pay a card's mana cost or, with `own`, the mana of its own plot ability (CR 702.170f)."""

    card: Selector
    own: bool = False

    def _due(self, state: State, ctx: Context) -> ManaCost | None:
        for card in self.card.present(state, ctx):
            costs = [each.cost for each in state.kit(card).activated if each.name == "plot"]
            cost = next(iter(costs), None) if self.own else state.traits(card).cost
            if cost is not None:
                return parse_cost(cost.mana.replace("{X}", ""))
        return None

    def can_pay(self, state: State, ctx: Context) -> bool:
        due = self._due(state, ctx)
        return due is not None and Purse(state, ctx.controller).can_pay(due, None, NOBODY)

    def pay(self, state: State, ctx: Context) -> None:
        if (due := self._due(state, ctx)) is not None:
            pay_mana(state, ctx.controller, due, None, NOBODY)
