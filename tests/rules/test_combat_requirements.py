"""Requirements, restrictions and costs of attacking and blocking."""

import itertools
import random

import pytest

from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.rules.blocking import could_block
from apnap.engine.state.card import Card
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import ANYTHING, Number
from support.table import Table, creature


def to_attackers(table):
    table._pass_until("declare_attackers")


def to_blockers(table, *attackers):
    table.attack(*attackers)
    table._pass_until("declare_blockers")


def declarations(timeline, kind):
    """Every way through a declaration, as the set of (creature, foe) pairs that it ends in."""
    state = timeline.state
    if state.choice.kind != kind:
        is_in = state.is_attacking if kind == "attack" else state.is_blocking
        cards = filter(is_in, state.permanents())
        return {frozenset((c, state.entity_of(foe)) for c in cards for foe in state.foes(c))}
    found = set()
    for index in range(len(state.choice.values)):
        twin = timeline.clone()
        twin.choose(state.choice, index)
        found |= declarations(twin, kind)
    return found


def sets_of(*groups):
    return {frozenset(group) for group in groups}


def test_a_goaded_creature_attacks_another_player(forge_cards):
    """CR 701.15b."""
    table = Table(forge_cards, players=3)
    bear = table.put(creature(2, 2))
    table.put("Martial Impetus", seat=1, on=bear)
    to_attackers(table)
    assert table.state.foe(bear) == 2


def test_with_nobody_else_a_goaded_creature_attacks_the_goader(table):
    """CR 508.1d, 701.15a."""
    bear = table.put(creature(2, 2))
    table.put("Parasitic Impetus", 1, on=bear)
    to_attackers(table)
    assert table.state.foe(bear) == 1


def test_a_limit_on_attackers_goes_to_the_one_that_must_attack(table):
    """CR 508.1c, 508.1d."""
    table.put(creature(2, 2))
    juggernaut = table.put("Juggernaut")
    table.put("Silent Arbiter", seat=1)
    to_attackers(table)
    assert declarations(table.timeline, "attack") == sets_of([(juggernaut, 1)])


def test_a_creature_that_cannot_attack_alone_takes_another_along(table):
    """CR 506.5, 508.1c."""
    flunkies, bear = table.put("Mogg Flunkies"), table.put(creature(2, 2))
    to_attackers(table)
    both = [(flunkies, 1), (bear, 1)]
    assert declarations(table.timeline, "attack") == sets_of([], [(bear, 1)], both)


def test_only_the_attacks_that_can_be_paid_for_are_offered(table):
    """CR 508.1f, 508.1h, 508.1i, 508.1j: an Elf that attacks is tapped before the cost is due."""
    bear, elf = table.put(creature(2, 2)), table.put("Llanowar Elves")
    land = table.put("Forest")
    table.put("Ghostly Prison", seat=1)
    to_attackers(table)
    assert declarations(table.timeline, "attack") == sets_of([], [(bear, 1)])
    table.attack(bear)
    assert table.state.is_tapped(elf)
    assert table.state.is_tapped(land)


def test_nobody_has_to_pay_to_obey_a_requirement(table):
    """CR 508.1d."""
    juggernaut = table.put("Juggernaut")
    table.put("Sol Ring")
    table.put("Propaganda", seat=1)
    to_attackers(table)
    assert declarations(table.timeline, "attack") == sets_of([], [(juggernaut, 1)])


def test_a_cost_to_block_is_paid_for_each_blocker(table):
    """CR 509.1d, 509.1e, 509.1f."""
    angel = table.put("Archangel of Tithes")
    birds = [table.put(creature(1, size, "flying"), seat=1) for size in (1, 2)]
    land = table.put("Island", seat=1)
    to_blockers(table, angel)
    assert declarations(table.timeline, "block") == sets_of([], *[[(b, angel)] for b in birds])
    table.block({birds[1]: angel})
    assert table.state.is_tapped(land)


def test_all_that_can_block_a_lure_do(table):
    """CR 509.1c."""
    unicorn, bear = table.put("Prized Unicorn"), table.put(creature(2, 2))
    blockers = [table.put(creature(1, size), seat=1) for size in (1, 2)]
    to_blockers(table, unicorn, bear)
    assert declarations(table.timeline, "block") == sets_of([(b, unicorn) for b in blockers])


def test_a_creature_that_must_block_menace_takes_another_along(table):
    """CR 509.1b, 509.1c."""
    brute = table.put(creature(3, 3, "menace"))
    bear, golem = table.put(creature(2, 2), seat=1), table.put("Iron Golem", seat=1)
    to_blockers(table, brute)
    assert declarations(table.timeline, "block") == sets_of([(bear, brute), (golem, brute)])


def test_one_blocker_of_two_attackers_divides_its_damage(table):
    """CR 509.1a, 510.1d."""
    small, large = table.put(creature(1, 1)), table.put(creature(2, 3))
    giant = table.put("Two-Headed Giant of Foriys", seat=1)
    to_blockers(table, small, large)
    table.answer(small, large)
    table.go_to("end_combat", 1)
    assert (table.zone(small), table.zone(large)) == ("graveyard", "graveyard")
    assert (table.state.damage(giant), table.lives()) == (3, [20, 20])


def test_a_trampler_counts_the_damage_of_another_attacker_on_its_blocker(table):
    """CR 702.19b."""
    trampler, bear = table.put(creature(5, 5, "trample")), table.put(creature(3, 5))
    table.put("Palace Guard", seat=1)
    to_blockers(table, trampler, bear)
    table.answer(trampler, bear)
    table.go_to("end_combat", 1, 1)
    assert table.lives() == [20, 16]


def test_damage_may_be_assigned_as_though_unblocked(table):
    """CR 510.1c."""
    elemental, wall = table.put("Thorn Elemental"), table.put(creature(0, 9), seat=1)
    table.attack(elemental)
    table.block({wall: elemental})
    table.go_to("end_combat", True)
    assert table.lives() == [20, 13]


def test_provoke_untaps_a_creature_and_has_it_block(table):
    """CR 702.39a."""
    grappler = table.put("Goblin Grappler")
    bear = table.put(creature(2, 2), seat=1, tapped=True)
    table.attack(grappler)
    table.resolve(True)
    table._pass_until("declare_blockers")
    assert table.state.foe(bear) == table.state.ref(grappler)


def test_an_enlisted_creature_lends_its_power(table):
    """CR 508.1g, 702.154a, 702.154b, 702.154c."""
    soldier, helper = table.put("Benalish Faithbonder"), table.put(creature(3, 3))
    table.put(creature(9, 9), sick=True)
    table.attack(soldier)
    assert table.choice.values == [helper, NOBODY]
    table.answer(helper)
    table.resolve()
    assert (table.size(soldier), table.state.is_tapped(helper)) == ((4, 3), True)


def test_an_exerted_attacker_stays_tapped(table):
    """CR 701.43a, 701.43d."""
    bringer, victim = table.put("Glorybringer"), table.put(creature(4, 4), seat=1)
    table.attack(bringer)
    table.answer(True)
    table.resolve()
    table.go_to("main1", turn=5)
    assert (table.zone(victim), table.state.is_tapped(bringer)) == ("graveyard", True)


def test_myriad_attacks_each_other_opponent(forge_cards):
    """CR 508.4, 702.116a."""
    table = Table(forge_cards, players=4)
    patrol = table.put("Wyrm's Crossing Patrol")
    table.attack(patrol, at=1)
    table.resolve(2, 3)
    table.go_to("main2")
    assert (table.lives(), table.cards(0, "battlefield")) == ([20, 19, 19, 19], [patrol])


def test_encore_tokens_must_attack_their_own_opponents(forge_cards):
    """CR 702.141a."""
    table = Table(forge_cards, players=3)
    table.activate(table.put("Impulsive Pilferer", zone="graveyard"), mana="RRRR")
    table.resolve()
    table.go_to("main2")
    assert table.lives() == [20, 19, 19]


def test_a_decayed_counter_stops_blocks_and_ends_the_attacker(table):
    """CR 122.1b, 702.147a."""
    bear = table.put(creature(2, 2))
    table.activate(table.put("Rot-Curse Rakshasa", zone="graveyard"), 1, mana="BBB")
    table.resolve()
    assert "decayed" in table.keywords(bear)
    table.attack(bear)
    table.go_to("main2")
    assert (table.lives(), table.zone(bear)) == ([20, 18], "graveyard")


def test_melee_counts_the_opponents_attacked(table):
    """CR 702.121a."""
    wings = table.put("Wings of the Guard")
    table.attack(wings)
    table.resolve()
    assert table.size(wings) == (2, 2)


def test_a_crowd_of_requirements_is_settled_without_trying_every_block(table):
    """CR 509.1c: each of eighteen attackers must be blocked, and twelve can be."""
    duty = (Rule("must_be_blocked", ITSELF),)
    flying = [("flying",)] * 6 + [()] * 12
    attackers = [table.put(creature(1, 1, *keywords, abilities=duty)) for keywords in flying]
    for _ in range(13):
        table.put(creature(1, 1), seat=1)
    to_blockers(table, *attackers)
    while table.choice.kind == "block":
        table.timeline.choose(table.choice, 0)
    assert sum(map(table.state.is_blocking, table.cards(1, "battlefield"))) == 12


def marked(rng, name, rules):
    """A creature with a few of some rules about itself, and which those are."""
    chosen = {rule for rule in rules if rng.random() < 0.3}
    abilities = [
        Rule(rule, ANYTHING, ITSELF) if rule == "must_block_each" else Rule(rule, ITSELF)
        for rule in sorted(chosen - {"menace", "flying"})
    ]
    keywords = sorted(chosen & {"menace", "flying"})
    return creature(1, 1, *keywords, name=name, abilities=tuple(abilities)), chosen


def limit(rule, most):
    return Card(
        "Limit", types=("artifact",), abilities=(Rule(rule, ANYTHING, amount=Number(most)),)
    )


def best_of(scored):
    return {declared for declared, score in scored.items() if score == max(scored.values())}


@pytest.mark.parametrize("seed", range(40))
def test_the_blocks_on_offer_are_exactly_the_legal_ones(seed):
    """CR 509.1b, 509.1c, against trying every declaration."""
    rng, table, marks = random.Random(seed), Table(), {}
    sides = {
        0: ("menace", "flying", "must_be_blocked", "must_block_each", "max_blockers"),
        1: ("flying", "must_block", "extra_blocks", "blocks_only_with"),
    }
    for seat, number in itertools.product(sides, range(3)):
        card, chosen = marked(rng, f"Creature {number}", sides[seat])
        marks[table.put(card, seat)] = chosen
    attackers, blockers = table.cards(0, "battlefield"), table.cards(1, "battlefield")
    most = rng.choice([1, 2, 3])
    table.put(limit("max_blocking", most))
    pairs = [(b, a) for b in blockers for a in attackers if could_block(table.state, b, a)]

    scored = {}
    for size in range(len(pairs) + 1):
        for blocks in itertools.combinations(pairs, size):
            load = {card: sum(card in pair for pair in blocks) for card in marks}
            blocking = [card for card in blockers if load[card]]
            has = [(mark, load[card]) for card in marks for mark in marks[card]]
            if (
                len(blocking) <= most
                and all(load[card] <= 1 + ("extra_blocks" in marks[card]) for card in blockers)
                and not any(mark == "menace" and n == 1 for mark, n in has)
                and not any(mark == "max_blockers" and n > 1 for mark, n in has)
                and not any(
                    mark == "blocks_only_with" and n and not blocking[1:] for mark, n in has
                )
            ):
                score = sum(n > 0 for mark, n in has if mark in ("must_block", "must_be_blocked"))
                scored[frozenset(blocks)] = score + sum(n for m, n in has if m == "must_block_each")
    to_blockers(table, *attackers)
    assert declarations(table.timeline, "block") == best_of(scored)


@pytest.mark.parametrize("seed", range(30))
def test_the_attacks_on_offer_are_exactly_the_legal_ones(seed):
    """CR 508.1c, 508.1d, against trying every declaration."""
    rng, table, marks = random.Random(seed), Table(players=3), {}
    for number in range(4):
        rules = ("must_attack", "attacks_only_with", "attacks_only_alone")
        card, chosen = marked(rng, f"Creature {number}", rules)
        marks[table.put(card)] = chosen
    most = rng.choice([1, 2, 4])
    table.put(limit("max_attackers", most))

    scored = {}
    for foes in itertools.product((None, 1, 2), repeat=len(marks)):
        attacks = [(card, foe) for card, foe in zip(marks, foes, strict=True) if foe]
        has = [mark for card, _ in attacks for mark in marks[card]]
        is_wrong = "attacks_only_with" if len(attacks) == 1 else "attacks_only_alone"
        if len(attacks) <= most and is_wrong not in has:
            scored[frozenset(attacks)] = has.count("must_attack")
    to_attackers(table)
    assert declarations(table.timeline, "attack") == best_of(scored)
