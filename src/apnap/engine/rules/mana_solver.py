"""An exact solver for which mana sources pay a cost. It knows nothing else of the game."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.state.mana_cost import common_part, count_in, total_of, types_in
from apnap.engine.state.terms import MANA_TYPES
from apnap.engine.state.words import NO_BURDEN
from apnap.engine.state.yields import Yield


@final
@mypyc_attr(free_list_len=1)
class Source:
    """Something that can be used once: a `card`, or NOBODY for mana that is in the pool.

    Those of lower `rank` are used first. In a plan, it is used in the `chosen` way.
    """

    def __init__(self, card: i64, yields: list[Yield], rank: i64) -> None:
        self.card = card
        self.yields = yields
        self.rank = rank
        self.chosen = yields[0]
        self.spare: i64 = 0  # in a plan: the pips that paying its price must leave in the pool
        self.is_used = False
        self.best: Yield | None = None  # the most mana that it gives in the current search

    def is_like(self, other: "Source") -> bool:
        if self.yields is other.yields:
            return True
        if len(self.yields) != len(other.yields):
            return False
        for index in range(len(self.yields)):
            mine = self.yields[index]
            theirs = other.yields[index]
            if mine.mana != theirs.mana or mine.burden != theirs.burden:
                return False
            if mine.amount != theirs.amount:
                return False
            if mine.price is not theirs.price or mine.is_restricted != theirs.is_restricted:
                return False
        return True


_NONE_TRIED: Final[list[Source]] = []


def solve(sources: list[Source], pips: i64, generic: i64) -> list[Source] | None:
    """Sources that pay the cost, in an order they can be used in, or None if none do.

    `sources` are in order of rank. The plan's heaviest burden is the least possible. It is good
    until they are next solved for.
    """
    burdens: i64 = 1 << NO_BURDEN
    has_prices = False
    for source in sources:
        for way in source.yields:
            burdens |= 1 << way.burden
            has_prices = has_prices or way.price is not None
    burden: i64 = NO_BURDEN
    while burdens >> burden:
        if burdens >> burden & 1:
            search = _Search(sources, burden)
            if search.directly(pips, generic, True):
                return search.plan
            if has_prices and search.with_restricted(0, pips, generic):
                return search.plan
        burden += 1
    return None


@final
@mypyc_attr(free_list_len=1)
class _Search:
    def __init__(self, sources: list[Source], heaviest: i64) -> None:
        self.sources = sources
        self.heaviest = heaviest
        self.plan: list[Source] = []
        self._allows_restricted = True
        self._dead_ends: set[tuple[int, int, int]] | None = None

    # Sources that cost no mana

    def directly(self, pips: i64, generic: i64, allows_restricted: bool) -> bool:
        self._allows_restricted = allows_restricted
        capacity: i64 = 0
        types: i64 = 0
        for source in self.sources:
            if not source.is_used:
                best = None
                for way in source.yields:
                    if self._is_direct(way):
                        types |= way.types
                        if (
                            best is None
                            or way.amount > best.amount
                            or (way.amount == best.amount and way.burden < best.burden)
                        ):
                            best = way
                source.best = best
                capacity += i64(0) if best is None else best.amount
        if types_in(pips) & ~types:
            return False
        if not self._cover_pips(pips, generic, capacity, 0):
            return False
        self._drop_spare(pips, generic)
        return True

    def _is_direct(self, way: Yield) -> bool:
        if way.price is not None or way.burden > self.heaviest:
            return False
        return self._allows_restricted or not way.is_restricted

    def _cover_pips(self, pips: i64, generic: i64, capacity: i64, start: i64) -> bool:
        """Find a source for the first type still needed. `capacity` is all the unused can add."""
        if total_of(pips) + generic > capacity:
            return False
        if pips == 0:
            self._cover_generic(generic)
            return True
        needed = _first_type(pips)
        for burden in range(self.heaviest + 1):
            tried = _NONE_TRIED
            # With one burden, sources for the same type need only be tried in one order.
            for index in range(start if self.heaviest == NO_BURDEN else i64(0), len(self.sources)):
                source = self.sources[index]
                best = source.best
                if source.is_used or best is None or _is_like_any(source, tried):
                    continue
                for way in source.yields:
                    if way.burden != burden or not way.types >> needed & 1:
                        continue
                    if not self._is_direct(way):
                        continue
                    paid = common_part(way.mana, pips)
                    left = pips - paid
                    source.is_used = True
                    source.chosen = way
                    self.plan.append(source)
                    is_covered = self._cover_pips(
                        left,
                        generic - (way.amount - total_of(paid)),
                        capacity - best.amount,
                        index + 1 if count_in(left, needed) else 0,
                    )
                    source.is_used = False
                    if is_covered:
                        return True
                    self.plan.pop()
                    tried = [*tried, source]
        return False

    def _cover_generic(self, generic: i64) -> None:
        """Lightest burden first, and at each, sources that waste nothing before those that do."""
        for burden in range(self.heaviest + 1):
            generic = self._take(self._take(generic, burden, False), burden, True)

    def _take(self, generic: i64, burden: i64, may_waste: bool) -> i64:
        """Returns what is still to pay."""
        for source in self.sources:
            if generic <= 0:
                break
            best = source.best
            if source.is_used or best is None or best.burden != burden:
                continue
            if may_waste or best.amount <= generic:
                source.chosen = best
                source.best = None
                self.plan.append(source)
                generic -= best.amount
        return generic

    def _drop_spare(self, pips: i64, generic: i64) -> None:
        """A large yield late in the plan can make earlier ones needless."""
        spare = -total_of(pips) - generic
        for source in self.plan:
            spare += source.chosen.amount
        index: i64 = len(self.plan)
        while spare > 0 and index > 0:
            index -= 1
            source = self.plan[index]
            if source.chosen.amount <= spare and self._covers_without(source, pips):
                self.plan.pop(index)
                spare -= source.chosen.amount

    def _covers_without(self, dropped: Source, pips: i64) -> bool:
        for source in self.plan:
            if source is not dropped:
                pips -= common_part(source.chosen.mana, pips)
        return pips == 0

    # Sources that cost mana. The search runs backwards from the last one used: each takes its mana
    # off what is needed and adds its price, which the sources before it must then pay.

    def with_restricted(self, start: i64, pips: i64, generic: i64) -> bool:
        """Restricted mana goes to the cost itself, so it is settled before any price is added."""
        tried: list[Source] = []
        for index in range(start, len(self.sources)):
            if _is_like_any(self.sources[index], tried):
                continue
            tried.append(self.sources[index])
            for way in self.sources[index].yields:
                if way.is_restricted and self._try(index, way, pips, generic):
                    return True
        return self._with_prices(pips, generic)

    def _with_prices(self, pips: i64, generic: i64) -> bool:
        if self.directly(pips, generic, False):
            return True
        used = 0
        tried: list[Source] = []
        for index in range(len(self.sources)):
            used |= int(self.sources[index].is_used) << index
        if self._dead_ends is None:
            self._dead_ends = set()
        if (used, pips, generic) in self._dead_ends:
            return False
        self._dead_ends.add((used, pips, generic))
        for index in range(len(self.sources)):
            source = self.sources[index]
            if source.is_used or _is_like_any(source, tried):
                continue
            tried.append(source)
            for way in source.yields:
                if way.price is not None and not way.is_restricted:
                    if self._try(index, way, pips, generic):
                        return True
        return False

    def _try(self, index: i64, way: Yield, pips: i64, generic: i64) -> bool:
        source = self.sources[index]
        paid = common_part(way.mana, pips)
        generic_left = max(generic - (way.amount - total_of(paid)), 0)
        if way.burden > self.heaviest or (paid == 0 and generic_left == generic):
            return False
        price = way.price
        source.is_used = True
        if price is None:
            is_paid = self.with_restricted(index + 1, pips - paid, generic_left)
        else:
            is_paid = self._with_prices(pips - paid + price.pips, generic_left + price.generic)
        source.is_used = False
        if is_paid:
            source.chosen = way
            source.spare = pips - paid
            self.plan.append(source)
        return is_paid


def _first_type(mana: i64) -> i64:
    for mana_type in range(i64(MANA_TYPES)):
        if count_in(mana, mana_type):
            return mana_type
    raise ValueError("no mana")


def _is_like_any(source: Source, others: list[Source]) -> bool:
    for other in others:
        if source.is_like(other):
            return True
    return False
