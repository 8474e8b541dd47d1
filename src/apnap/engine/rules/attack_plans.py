"""Requirements, costs and the restrictions that tie attackers together (CR 508.1c-d, 508.1h)."""

from mypy_extensions import i64

from apnap.engine.rules.declaring import Declaration, Way, add_count, need_company, price_of
from apnap.engine.rules.questions import applies, number_of, reaches, rules_for, rules_on
from apnap.engine.state.keywords import VIGILANCE
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    ATTACK_COST,
    ATTACKS_ONLY_ALONE,
    ATTACKS_ONLY_WITH,
    ATTACKS_UNTAPPED,
    CANT_ATTACK,
    GOADED,
    MAX_ATTACKERS,
    MUST_ATTACK,
    MUST_JOIN_ATTACK,
    MUST_SEND_ATTACKER,
)
from apnap.engine.state.terms import NOBODY


def are_attackers_tied(state: State) -> bool:
    """Whether what one creature may do can depend on what the others do."""
    return (
        state.is_answered(ATTACK_COST)
        or state.is_answered(MAX_ATTACKERS)
        or state.is_answered(ATTACKS_ONLY_WITH)
        or state.is_answered(ATTACKS_ONLY_ALONE)
        or state.is_answered(MUST_JOIN_ATTACK)
        or state.is_answered(MUST_SEND_ATTACKER)
    )


def taps_to_attack(state: State, card: i64) -> bool:
    """CR 508.1f, 702.20b."""
    return not state.has_keyword(card, VIGILANCE) and not applies(state, ATTACKS_UNTAPPED, card)


def goaders(state: State, card: i64) -> list[int]:
    """Each player counts once, however often they have goaded it (CR 701.15d)."""
    return sorted({active.ctx.controller for active in rules_on(state, GOADED, card)})


def _ways_of(state: State, card: i64, foes: list[int]) -> list[Way]:
    """Staying home, and then each attack that no restriction on it alone forbids."""
    duties = rules_on(state, MUST_ATTACK, card)
    goading = goaders(state, card)
    ways = [Way(NOBODY, len(duties) + 2 * len(goading))]
    for foe in foes:
        if not applies(state, CANT_ATTACK, card, foe):
            broken = len([each for each in duties if not reaches(state, each, card, foe)])
            broken += len([each for each in goading if foe == each or not state.is_player(foe)])
            ways.append(Way(foe, broken))
    return ways


def most_dutiful(state: State, card: i64, foes: list[int]) -> list[int]:
    """The options of a creature that is tied to no other."""
    ways = _ways_of(state, card, foes)
    fewest = min([way.broken for way in ways])
    return [way.value for way in ways if way.broken == fewest]


def tied_options(state: State, card: i64, creatures: list[int], foes: list[int]) -> list[int]:
    """Its options, given what was declared for the `creatures` before it."""
    plan = Declaration(state, state.controller(card))
    attacking: dict[int, list[Way]] = {}
    for each in creatures:
        ways = _ways_of(state, each, foes)
        plan.slots.append(ways)
        attacking[each] = ways[1:]
    _limit_numbers(plan, state, attacking, foes)
    need_company(plan, state, ATTACKS_ONLY_WITH, attacking)
    _require_company(plan, state, attacking)
    _charge(plan, state, attacking)

    allowed = plan.fewest_broken()
    place = creatures.index(card)
    for index in range(place):
        plan.settle(index, state.find(state.foe(creatures[index])))
    return [way.value for way in plan.slots[place] if plan.allows([place], way.value, allowed)]


def _limit_numbers(
    plan: Declaration, state: State, attacking: dict[int, list[Way]], foes: list[int]
) -> None:
    every_way = [way for ways in attacking.values() for way in ways]
    for active in rules_for(state, MAX_ATTACKERS):
        guarded = [foe for foe in foes if reaches(state, active, foe, NOBODY)]
        count = plan.count_named(f"at {guarded}")
        add_count([way for way in every_way if way.value in guarded], count)
        plan.restrict(count, 0, number_of(state, active))
    for card, ways in attacking.items():
        if applies(state, ATTACKS_ONLY_ALONE, card):
            add_count(every_way, plan.count_named("all"))
            add_count(ways, plan.count_named("loners"))
            plan.restrict(plan.count_named("all"), 0, 1, plan.count_named("loners"))


def _require_company(plan: Declaration, state: State, attacking: dict[int, list[Way]]) -> None:
    for card, ways in attacking.items():
        for active in rules_on(state, MUST_JOIN_ATTACK, card):
            leaders = [each for each in attacking if reaches(state, active, card, each)]
            led = plan.count_named(f"any of {leaders}")
            for leader in leaders:
                add_count(attacking[leader], led)
            add_count(ways, plan.count_named(f"attacker {card}"))
            plan.require(plan.count_named(f"attacker {card}"), 1, led)
    player = state.active_player()
    duties = rules_on(state, MUST_SEND_ATTACKER, player)
    for index in range(len(duties)):
        count = plan.count_named(f"duty {index}")
        for ways in attacking.values():
            add_count(
                [way for way in ways if reaches(state, duties[index], player, way.value)], count
            )
        plan.require(count, 1)


def _charge(plan: Declaration, state: State, attacking: dict[int, list[Way]]) -> None:
    for card, ways in attacking.items():
        for active in rules_on(state, ATTACK_COST, card):
            price = price_of(state, active, card)
            for way in ways:
                if price is not None and reaches(state, active, card, way.value):
                    plan.charge(way, price)
    if plan.has_prices():
        for card, ways in attacking.items():
            if state.kit(card).mana and taps_to_attack(state, card):
                for way in ways:
                    plan.takes_source(way, card)
