"""Whether a declaration of attackers or blockers that is begun can still end legally.

A declaration is a row of *slots*, each filled by one of its options. Whatever ties creatures
together is a *clause* about *counts*, which options add to: how many attack a player, or block one
attacker. A legal declaration keeps every restriction, can be paid for, and breaks no more
requirements than the best one that costs nothing (CR 508.1c-d, 509.1b-c).

The search goes depth first, and never enters the same slot twice with the same counts.
"""

from typing import Final, cast, final

from mypy_extensions import i64

from apnap.engine.rules.purse import Purse
from apnap.engine.rules.questions import number_of, reaches, rules_on
from apnap.engine.state.flags import TAPPED
from apnap.engine.state.mana_cost import FREE, ManaCost
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import CombatCost
from apnap.engine.state.terms import LARGEST_NUMBER, NOBODY

NO_COUNT: Final = -1
NO_LIMIT: Final = LARGEST_NUMBER
TOLLED: Final = "tolled"  # the creature whose cost to attack is being worked out


@final
class Way:
    """One way to fill a slot: `value` is what is attacked or blocked, or NOBODY."""

    def __init__(self, value: i64, broken: i64) -> None:
        self.value = value
        self.broken = broken  # how many requirements on this creature alone it disobeys
        self.counts: list[int] = []
        self.has_price = False


@final
class Clause:
    """A count must be from `least` to `most`, if the count `when` is above 0 or there is none."""

    def __init__(self, count: i64, least: i64, most: i64, when: i64, is_requirement: bool) -> None:
        self.count = count
        self.least = least
        self.most = most
        self.when = when
        self.is_requirement = is_requirement


@final
class Declaration:
    """`alike` holds groups of counts that can trade places at the `borders` between creatures."""

    def __init__(self, state: State, player: i64) -> None:
        self._state = state
        self._player = player
        self.slots: list[list[Way]] = []
        self.clauses: list[Clause] = []
        self.alike: list[list[int]] = []
        self.borders: set[int] = set()
        self._counts: dict[str, int] = {}
        self._ceilings: list[int] = []  # above which a count's value makes no difference
        self._prices: dict[int, ManaCost] = {}
        self._tapped: dict[int, int] = {}
        self._payable: dict[tuple[int, ...], bool] = {}

    def count_named(self, name: str) -> i64:
        if name not in self._counts:
            self._counts[name] = len(self._ceilings)
            self._ceilings.append(1)
        return self._counts[name]

    def restrict(self, count: i64, least: i64, most: i64, when: i64 = NO_COUNT) -> None:
        self._add(Clause(count, least, most, when, False))

    def require(self, count: i64, least: i64, when: i64 = NO_COUNT) -> None:
        self._add(Clause(count, least, NO_LIMIT, when, True))

    def _add(self, clause: Clause) -> None:
        self.clauses.append(clause)
        telling = max(clause.least, 0 if clause.most == NO_LIMIT else clause.most + 1)
        self._ceilings[clause.count] = max(self._ceilings[clause.count], telling)

    def charge(self, way: Way, price: ManaCost, once_as: str = "") -> None:
        """Ways that are charged `once_as` the same thing pay for it once between them."""
        count = self.count_named(once_as or f"price {price}")
        self._prices[count] = price
        self._ceilings[count] = 1 if once_as else NO_LIMIT
        way.counts.append(count)
        way.has_price = True

    def has_prices(self) -> bool:
        return len(self._prices) > 0

    def takes_source(self, way: Way, card: i64) -> None:
        """The way taps a source of mana before any cost is paid (CR 508.1f)."""
        count = self.count_named(f"taps {card}")
        self._tapped[count] = card
        way.counts.append(count)

    def fewest_broken(self) -> i64:
        """Nobody has to pay a cost to obey a requirement."""
        free = [[way for way in slot if not way.has_price] for slot in self.slots]
        allowed = sum([min([way.broken for way in slot]) for slot in free])
        while not self._can_fill(free, allowed):  # declaring nothing keeps every restriction
            allowed += 1
        return allowed

    def settle(self, index: i64, value: i64) -> None:
        self.slots[index] = self._narrowed(index, value)

    def _narrowed(self, index: i64, value: i64) -> list[Way]:
        return [way for way in self.slots[index] if way.value == value] or [Way(value, 0)]

    def allows(self, indexes: list[int], value: i64, most_broken: i64) -> bool:
        """Whether it can be finished with those slots filled by `value`."""
        slots = self.slots.copy()
        for index in indexes:
            slots[index] = self._narrowed(index, value)
        return self._can_fill(slots, most_broken)

    def _can_fill(self, slots: list[list[Way]], most_broken: i64) -> bool:
        # From each slot on: the fewest requirements broken, and the most added to each count.
        floors = [0] * (len(slots) + 1)
        ahead = [[0] * len(self._ceilings)] * (len(slots) + 1)
        for index in range(len(slots) - 1, -1, -1):
            floors[index] = floors[index + 1] + min([way.broken for way in slots[index]])
            reach = ahead[index + 1].copy()
            for count in {count for way in slots[index] for count in way.counts}:
                reach[count] += 1
            ahead[index] = reach

        best: dict[tuple[int, ...], int] = {}
        waiting: list[tuple[int, list[int], int]] = [(0, [0] * len(self._ceilings), 0)]
        while waiting:
            index, counts, broken = waiting.pop()
            if broken + floors[index] + self._doomed(counts, ahead[index]) > most_broken:
                continue
            key = self._key(index, counts)
            if best.get(key, NO_LIMIT) <= broken or not self._can_pay(counts):
                continue
            if index == len(slots):
                return True
            best[key] = broken
            for way in reversed(slots[index]):
                waiting.append((index + 1, self._after(counts, way), broken + way.broken))
        return False

    def _after(self, counts: list[int], way: Way) -> list[int]:
        if way.counts:
            counts = counts.copy()
            for count in way.counts:
                counts[count] = min(counts[count] + 1, self._ceilings[count])
        return counts

    def _doomed(self, counts: list[int], reach: list[int]) -> i64:
        """How many required clauses can no longer be met. A restriction outweighs them all."""
        doomed = 0
        for clause in self.clauses:
            if clause.when == NO_COUNT or counts[clause.when]:
                so_far = counts[clause.count]
                if so_far > clause.most or so_far + reach[clause.count] < clause.least:
                    if not clause.is_requirement:
                        return NO_LIMIT
                    doomed += 1
        return doomed

    def _key(self, index: i64, counts: list[int]) -> tuple[int, ...]:
        key = [*counts, index]
        if index in self.borders:
            for group in self.alike:
                values = sorted([counts[count] for count in group])
                for place in range(len(group)):
                    key[group[place]] = values[place]
        return tuple(key)

    def _can_pay(self, counts: list[int]) -> bool:
        if not any(counts[count] for count in self._prices):
            return True
        key = tuple([counts[count] for count in [*self._prices, *self._tapped]])
        if key not in self._payable:
            total = FREE
            for count, price in self._prices.items():
                for _ in range(counts[count]):
                    total = total.plus(price)
            twin = self._state.clone()
            for count, card in self._tapped.items():
                if counts[count]:
                    twin.set_flag(card, TAPPED)
            self._payable[key] = Purse(twin, self._player).can_pay(total, None, NOBODY)
        return self._payable[key]


def price_of(state: State, active: Active, card: i64 = NOBODY) -> ManaCost | None:
    """What one of the costs to attack or block asks for each creature, unless that is nothing."""
    ctx = active.ctx
    if card != NOBODY:
        ctx = ctx.copy()
        ctx.notes = ctx.notes.with_refs(TOLLED, (state.ref(card),))
    price = cast(CombatCost, active.ability).price(state, ctx)
    return price if price.least or price.flexible or price.life else None


def bill_for(state: State, question: i64, creatures: list[int]) -> ManaCost | None:
    """The total cost of creatures that have been declared (CR 508.1h, 509.1d)."""
    total: ManaCost | None = None
    for card in creatures:
        foes = [state.entity_of(foe) for foe in state.foes(card)]
        for active in rules_on(state, question, card):
            price = price_of(state, active, card)
            if price is not None and any(reaches(state, active, card, foe) for foe in foes):
                total = price if total is None else total.plus(price)
    return total


def need_company(
    plan: Declaration, state: State, question: i64, fighting: dict[int, list[Way]]
) -> None:
    """Creatures that attack or block only with others. `fighting` has the ways that each does."""
    needs: dict[str, int] = {}
    for card in fighting:
        for active in rules_on(state, question, card):
            group = [
                each for each in fighting if each == card or reaches(state, active, card, each)
            ]
            least = number_of(state, active) + 1
            name = f"{least} of {group}"
            if name not in needs:
                needs[name] = plan.count_named(f"needs {name}")
                plan.restrict(plan.count_named(name), least, NO_LIMIT, needs[name])
                for each in group:
                    add_count(fighting[each], plan.count_named(name))
            add_count(fighting[card], needs[name])


def add_count(ways: list[Way], count: i64) -> None:
    for way in ways:
        if count not in way.counts:
            way.counts.append(count)
