"""What a player has to act with: mana, and permanents that have something to activate."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from apnap.engine.state.mana_cost import (
    ManaCost,
    common_part,
    count_in,
    is_within,
    times,
    total_of,
)
from apnap.engine.state.terms import LARGEST_NUMBER, MANA_TYPES

_NO_ACTORS: Final = vec[i64]()


@final
@mypyc_attr(free_list_len=1)
class Means:
    """Bounds on a player's mana from both sides, which settle most costs without the solver.

    It is filled in by one pass over their permanents, and then never changes.
    """

    def __init__(self) -> None:
        # At most: so much mana in all, and of each type.
        self.capacity: i64 = 0
        self.most: i64 = 0
        self.only_for_spells: i64 = 0  # of the capacity
        # At least, at no cost but tapping: so much in all. Of that, `fixed` is an amount of mana,
        # and the rest is one each from sources that have a choice of types, counted under each.
        self.sure: i64 = 0
        self.fixed: i64 = 0
        self.flexible: i64 = 0
        self.is_simple = True  # each source only taps, for one mana or mana of one type
        self.hurting_sources: i64 = 0  # of those that are not plain
        self.reads_board = False  # some source has a condition
        self.inputs: i64 = 0  # what decides whether the sources that are not sure can be used
        self.can_be_kept = True  # it reads nothing else whose change would go unnoticed
        self.least_quick_price: i64 = LARGEST_NUMBER  # among those of the actors
        self.actors = _NO_ACTORS  # permanents with an ability to offer, or a face to turn to

    def might_pay(self, cost: ManaCost) -> bool:
        return cost.least <= self.capacity and is_within(cost.pips, self.most)

    def without(self, count: i64, fixed: i64, flexible: i64) -> "Means":
        """What is left when some sources that each surely make just one mana have been tapped."""
        left = Means()
        left.capacity = self.capacity - count
        left.most = self.most - fixed - flexible
        left.only_for_spells = self.only_for_spells
        left.sure = self.sure - count
        left.fixed = self.fixed - fixed
        left.flexible = self.flexible - flexible
        left.is_simple = self.is_simple
        left.hurting_sources = self.hurting_sources
        left.reads_board = self.reads_board
        left.inputs = self.inputs
        left.actors = self.actors
        left.least_quick_price = self.least_quick_price
        return left

    def surely_pays(self, cost: ManaCost, spared: i64) -> bool:
        """Even without one source that makes as much as `spared` mana. Life is not looked at."""
        if cost.least + spared > self.sure:
            return False
        pips = times(cost.pips, 1 + spared) if spared else cost.pips
        if is_within(pips, self.fixed):
            return True
        # By Hall's theorem, it is enough that each type has a source for every pip that is left.
        left = pips - common_part(pips, self.fixed)
        needed = total_of(left)
        for mana_type in range(i64(MANA_TYPES)):
            if count_in(left, mana_type) and count_in(self.flexible, mana_type) < needed:
                return False
        return True
