"""Requirements, costs, extra blocks and limits on one player's blockers (CR 509.1b-d)."""

from typing import final

from mypy_extensions import i64

from apnap.engine.rules.declaring import (
    NO_LIMIT,
    Declaration,
    Way,
    add_count,
    need_company,
    price_of,
)
from apnap.engine.rules.questions import number_of, numbers, reaches, rules_on, total
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    BLOCK_COST,
    BLOCKS_ONLY_WITH,
    EXTRA_BLOCKS,
    MAX_BLOCKING,
    MUST_BE_BLOCKED,
    MUST_BLOCK,
    MUST_BLOCK_EACH,
)
from apnap.engine.state.terms import NOBODY


def are_blockers_tied(state: State) -> bool:
    """Whether there is more to a legal block than evasion and how many block each attacker."""
    return (
        state.is_answered(MUST_BLOCK)
        or state.is_answered(MUST_BLOCK_EACH)
        or state.is_answered(MUST_BE_BLOCKED)
        or state.is_answered(EXTRA_BLOCKS)
        or state.is_answered(MAX_BLOCKING)
        or state.is_answered(BLOCKS_ONLY_WITH)
        or state.is_answered(BLOCK_COST)
    )


def most_blocks(state: State, card: i64) -> i64:
    """How many attackers it can block."""
    return 1 + total(state, EXTRA_BLOCKS, card)


@final
class BlockPlan:
    """A creature has one slot or, if it can block several, one for each attacker and a last one.

    The last says whether it blocks at all. `reach` has the attackers that each creature could
    block, and `sizes` the fewest and the most creatures that can block each attacker.
    """

    def __init__(
        self,
        state: State,
        player: i64,
        reach: dict[int, list[int]],
        sizes: dict[int, tuple[int, int]],
    ) -> None:
        self._state = state
        self._plan = Declaration(state, player)
        self._reach = reach
        self._first_slot: dict[int, int] = {}
        self._blocks: dict[int, list[Way]] = {}  # of each creature, in the order of its reach
        self._blocking: dict[int, list[Way]] = {}  # one of which is taken if it blocks at all
        self._several: list[int] = []
        for card in reach:
            self._add_slots(card)
        need_company(self._plan, state, BLOCKS_ONLY_WITH, self._blocking)
        for most in numbers(state, MAX_BLOCKING, player):
            count = self._plan.count_named("all")
            add_count([way for ways in self._blocking.values() for way in ways], count)
            self._plan.restrict(count, 0, most)
        self._count_blockers(sizes)

    def _add_slots(self, card: i64) -> None:
        state = self._state
        plan = self._plan
        attackers = self._reach[card]
        lures = rules_on(state, MUST_BLOCK_EACH, card)
        pulls = [len([a for a in lures if reaches(state, a, card, each)]) for each in attackers]
        duties = len(rules_on(state, MUST_BLOCK, card))
        most = most_blocks(state, card)
        self._first_slot[card] = len(plan.slots)
        plan.borders.add(len(plan.slots))
        if most == 1:
            ways = [Way(attackers[at], sum(pulls) - pulls[at]) for at in range(len(attackers))]
            plan.slots.append([Way(NOBODY, sum(pulls) + duties), *ways])
            self._blocking[card] = ways
        else:
            ways = [Way(attacker, 0) for attacker in attackers]
            for at in range(len(ways)):
                plan.slots.append([Way(NOBODY, pulls[at]), ways[at]])
            blocking = Way(card, 0)
            plan.slots.append([Way(NOBODY, duties), blocking])
            blocks = plan.count_named(f"blocks of {card}")
            is_blocking = plan.count_named(f"blocker {card}")
            add_count(ways, blocks)
            blocking.counts.append(is_blocking)
            plan.restrict(blocks, 1, most if most < len(ways) else NO_LIMIT, is_blocking)
            plan.restrict(is_blocking, 1, NO_LIMIT, blocks)
            self._blocking[card] = [blocking]
            self._several.append(card)
        self._blocks[card] = ways

        tolls = rules_on(state, BLOCK_COST, card)
        for index in range(len(tolls)):
            price = price_of(state, tolls[index])
            for way in ways:
                if price is not None and reaches(state, tolls[index], card, way.value):
                    plan.charge(way, price, "" if most == 1 else f"cost {index} of {card}")

    def _count_blockers(self, sizes: dict[int, tuple[int, int]]) -> None:
        state = self._state
        plan = self._plan
        alike: dict[str, list[int]] = {}
        for attacker, (least, most) in sizes.items():
            duties = rules_on(state, MUST_BE_BLOCKED, attacker)
            if least == 1 and most == NO_LIMIT and not duties:
                continue
            able = {
                card: way
                for card, ways in self._blocks.items()
                for way in ways
                if way.value == attacker
            }
            looks = f"{least} {most} {[(c, way.broken, way.counts) for c, way in able.items()]}"
            count = plan.count_named(f"blockers of {attacker}")
            add_count(list(able.values()), count)
            plan.restrict(count, least, most, count)
            for active in duties:
                wanted = [card for card in able if reaches(state, active, attacker, card)]
                counted = count
                if len(wanted) < len(able):
                    counted = plan.count_named(f"{wanted} on {attacker}")
                    add_count([able[card] for card in wanted], counted)
                    looks += f" apart {attacker}"
                plan.require(counted, number_of(state, active))
                looks += f" {number_of(state, active)}"
            alike.setdefault(looks, []).append(count)
        plan.alike = [group for group in alike.values() if len(group) > 1]

    def options(self, card: i64) -> list[int]:
        """NOBODY for no block or no more, and the attackers, as far as each can end legally."""
        plan = self._plan
        allowed = plan.fewest_broken()
        for each in self._reach:
            open_slots = self._settle(each)
            if each == card:
                break
            for index in open_slots:
                plan.settle(index, NOBODY)
        options = [NOBODY] if plan.allows(open_slots, NOBODY, allowed) else []
        for index in open_slots:
            for way in plan.slots[index][1:]:
                if plan.allows([index], way.value, allowed):
                    options.append(way.value)
        return options

    def _settle(self, card: i64) -> list[int]:
        """Fill its slots with the blocks that it has been given. Returns the others."""
        state = self._state
        first = self._first_slot[card]
        blocked = [state.entity_of(ref) for ref in state.foes(card)]
        if card not in self._several:
            if blocked:
                self._plan.settle(first, blocked[0])
            return [] if blocked else [first]
        attackers = self._reach[card]
        open_slots = []
        for at in range(len(attackers)):
            if attackers[at] in blocked:
                self._plan.settle(first + at, attackers[at])
            else:
                open_slots.append(first + at)
        return open_slots
