"""An exact solver for which mana sources pay a cost. It knows nothing else of the game."""

from typing import final

from apnap.engine.state.mana_cost import ManaCost, common_part, count_in, total_of, types_in
from apnap.engine.state.terms import MANA_TYPES
from apnap.engine.state.words import NO_BURDEN


@final
class Yield:
    """One way to use a source: the ability, the mana it adds, and what it costs to do so.

    Restricted mana can pay the cost in hand, but not another source's `price`. An `amount` beyond
    its mana pays only generic costs. `named` is what the ability is asked for, before replacements.
    """

    def __init__(self, card: int, ability: int, mana: int, burden: int) -> None:
        self.card = card
        self.ability = ability
        self.mana = mana
        self.named = mana
        self.amount = total_of(mana)
        self.has_rider = False
        self.burden = burden
        self.price: ManaCost | None = None
        self.is_restricted = False
        self.spare = 0  # in a plan: the pips that paying its price must leave in the pool


@final
class Source:
    """Something that can be used once. Those of lower `rank` are used first."""

    def __init__(self, yields: list[Yield], rank: int) -> None:
        self.yields = yields
        self.rank = rank
        self.is_used = False
        self.best: Yield | None = None  # the most mana that it gives in the current search

    def is_like(self, other: "Source") -> bool:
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


def solve(sources: list[Source], pips: int, generic: int) -> list[Yield] | None:
    """Yields that pay the cost, in an order they can be used in, or None if none do.

    `sources` are in order of rank. The plan's heaviest burden is the least possible.
    """
    burdens = 1 << NO_BURDEN
    has_prices = False
    for source in sources:
        for way in source.yields:
            burdens |= 1 << way.burden
            has_prices = has_prices or way.price is not None
    burden = NO_BURDEN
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
class _Search:
    def __init__(self, sources: list[Source], heaviest: int) -> None:
        self.sources = sources
        self.heaviest = heaviest
        self.plan: list[Yield] = []
        self._allows_restricted = True
        self._dead_ends: set[tuple[int, int, int]] | None = None

    # Sources that cost no mana

    def directly(self, pips: int, generic: int, allows_restricted: bool) -> bool:
        self._allows_restricted = allows_restricted
        capacity = 0
        types = 0
        for source in self.sources:
            if not source.is_used:
                best = None
                for way in source.yields:
                    if self._is_direct(way):
                        types |= types_in(way.mana)
                        if (
                            best is None
                            or way.amount > best.amount
                            or (way.amount == best.amount and way.burden < best.burden)
                        ):
                            best = way
                source.best = best
                capacity += 0 if best is None else best.amount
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

    def _cover_pips(self, pips: int, generic: int, capacity: int, start: int) -> bool:
        """Find a source for the first type still needed. `capacity` is all the unused can add."""
        if total_of(pips) + generic > capacity:
            return False
        if pips == 0:
            self._cover_generic(generic)
            return True
        needed = _first_type(pips)
        tried: list[Source] = []
        for burden in range(self.heaviest + 1):
            tried.clear()
            # With one burden, sources for the same type need only be tried in one order.
            for index in range(start if self.heaviest == NO_BURDEN else 0, len(self.sources)):
                source = self.sources[index]
                best = source.best
                if source.is_used or best is None or _is_like_any(source, tried):
                    continue
                for way in source.yields:
                    if way.burden != burden or not count_in(way.mana, needed):
                        continue
                    if not self._is_direct(way):
                        continue
                    paid = common_part(way.mana, pips)
                    left = pips - paid
                    source.is_used = True
                    self.plan.append(way)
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
                    tried.append(source)
        return False

    def _cover_generic(self, generic: int) -> None:
        """Lightest burden first, and at each, sources that waste nothing before those that do."""
        for burden in range(self.heaviest + 1):
            for may_waste in (False, True):
                for source in self.sources:
                    best = source.best
                    if generic <= 0:
                        return
                    if source.is_used or best is None or best.burden != burden:
                        continue
                    if may_waste or best.amount <= generic:
                        self.plan.append(best)
                        source.best = None
                        generic -= best.amount

    def _drop_spare(self, pips: int, generic: int) -> None:
        """A large yield late in the plan can make earlier ones needless."""
        spare = -total_of(pips) - generic
        for way in self.plan:
            spare += way.amount
        index = len(self.plan)
        while spare > 0 and index > 0:
            index -= 1
            way = self.plan[index]
            if way.amount <= spare and self._covers_without(way, pips):
                self.plan.pop(index)
                spare -= way.amount

    def _covers_without(self, dropped: Yield, pips: int) -> bool:
        for way in self.plan:
            if way is not dropped:
                pips -= common_part(way.mana, pips)
        return pips == 0

    # Sources that cost mana. The search runs backwards from the last one used: each takes its mana
    # off what is needed and adds its price, which the sources before it must then pay.

    def with_restricted(self, start: int, pips: int, generic: int) -> bool:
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

    def _with_prices(self, pips: int, generic: int) -> bool:
        if self.directly(pips, generic, False):
            return True
        used = 0
        tried: list[Source] = []
        for index in range(len(self.sources)):
            used |= self.sources[index].is_used << index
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

    def _try(self, index: int, way: Yield, pips: int, generic: int) -> bool:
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
            way.spare = pips - paid
            self.plan.append(way)
        return is_paid


def _first_type(mana: int) -> int:
    for mana_type in range(MANA_TYPES):
        if count_in(mana, mana_type):
            return mana_type
    raise ValueError("no mana")


def _is_like_any(source: Source, others: list[Source]) -> bool:
    for other in others:
        if source.is_like(other):
            return True
    return False
