"""The parts of a cost that lessen its mana, or pay it in other ways (CR 601.2f, 601.2h)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mypy_extensions import i64, mypyc_attr

from apnap.engine.state.mana_cost import ManaCost
from apnap.engine.state.words import CostPart

if TYPE_CHECKING:
    from apnap.engine.state.context import Context
    from apnap.engine.state.state import State


@mypyc_attr(allow_interpreted_subclasses=True)
class Easing(CostPart):
    """A part of a cost that makes less mana due."""

    def lessened(self, state: State, ctx: Context, mana: ManaCost) -> ManaCost:
        return mana

    def may_cut_pips(self) -> bool:
        """Whether it can take anything but generic mana off a cost, or pay for that."""
        return True

    def can_pay(self, state: State, ctx: Context) -> bool:
        return True

    def pay(self, state: State, ctx: Context) -> None:
        return


@mypyc_attr(allow_interpreted_subclasses=True)
class Relief(Easing):
    """Objects that are chosen before the mana is paid, and given up just after it."""

    def kind(self) -> str:
        """Its keyword, which is also the kind of choice that the payer sees."""
        raise NotImplementedError

    def note(self) -> str:
        """The note of the objects chosen. It is absent until they are."""
        return "paid " + self.kind()

    def candidates(self, state: State, ctx: Context) -> list[int]:
        raise NotImplementedError

    def fewest(self) -> i64:
        return 0

    def limit(self, state: State, ctx: Context) -> i64:
        raise NotImplementedError

    def stands_in(self) -> bool:
        """Whether each object pays one mana of the total cost, rather than reducing that cost."""
        return False

    def colors_paid(self, state: State, card: i64) -> i64:
        """The coloured symbols that an object can stand in for, besides generic mana."""
        return 0

    def bars_mana(self) -> bool:
        """Whether a chosen object cannot be tapped for mana first."""
        return True

    def give_up(self, state: State, ctx: Context, cards: list[int]) -> None:
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(eq=False)
class Contribution(Easing):
    """Terms on which the total cost is paid, such as that someone else pays a share."""

    def left_to_pay(self, state: State, ctx: Context, total: ManaCost) -> ManaCost:
        """Until the share is settled, it is taken to be the largest that it could be."""
        raise NotImplementedError

    def settle(
        self, state: State, ctx: Context, due: Callable[[], ManaCost], can_pay: Callable[[], bool]
    ) -> None:
        """Have any share paid. The functions tell what is then due, and if that can be paid."""
