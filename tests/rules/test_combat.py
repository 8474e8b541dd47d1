import pytest

from apnap.engine.mechanics.life_totals import GainLife
from apnap.engine.mechanics.patterns import On
from apnap.engine.state.abilities import Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import ONE
from support.inventions import artifact
from support.table import Table, creature


def fight(attacker, *blockers, answers=()):
    table = Table()
    attacking = table.put(attacker)
    blocking = [table.put(blocker, seat=1) for blocker in blockers]
    table.attack(attacking)
    table.block(dict.fromkeys(blocking, attacking))
    table.go_to("main2", *answers)
    survivors = [table.zone(card) == "battlefield" for card in (attacking, *blocking)]
    return survivors, table.lives()


@pytest.mark.parametrize(
    ("attacker", "blockers", "answers", "survivors", "lives"),
    [
        (creature(2, 2), [], [], [True], [20, 18]),
        (creature(2, 2), [creature(2, 2)], [], [False, False], [20, 20]),
        (creature(2, 2, "first strike"), [creature(2, 2)], [], [True, False], [20, 20]),
        (creature(2, 2, "double strike"), [], [], [True], [20, 16]),
        (creature(2, 2, "double strike"), [creature(1, 1)], [], [True, False], [20, 20]),
        (creature(2, 2, "double strike", "trample"), [creature(1, 2)], [], [True, False], [20, 18]),
        (creature(5, 5, "trample"), [creature(1, 2)], [2], [True, False], [20, 17]),
        (creature(5, 5, "trample", "deathtouch"), [creature(1, 9)], [1], [True, False], [20, 16]),
        (creature(3, 3, "lifelink"), [creature(0, 1)], [], [True, False], [23, 20]),
        (
            creature(1, 1, "indestructible"),
            [creature(9, 9, "deathtouch")],
            [],
            [True, True],
            [20, 20],
        ),
        (creature(3, 9), [creature(1, 3), creature(1, 2)], [1], [True, True, False], [20, 20]),
        (creature(3, 3, "infect"), [], [], [True], [20, 20]),
        (creature(2, 2, "wither"), [creature(0, 2, "indestructible")], [], [True, False], [20, 20]),
    ],
)
def test_combat_damage(attacker, blockers, answers, survivors, lives):
    assert fight(attacker, *blockers, answers=answers) == (survivors, lives)


def test_nothing_tramples_over_unless_every_blocker_has_lethal_damage():
    trampler = creature(5, 9, "trample")
    assert fight(trampler, creature(0, 2), creature(0, 1), answers=[1])[1] == [20, 20]
    assert fight(trampler, creature(0, 2), creature(0, 1), answers=[2, 1])[1] == [20, 18]


@pytest.mark.parametrize(
    ("evasion", "blocker", "can_block"),
    [
        ("flying", creature(1, 1), False),
        ("flying", creature(1, 1, "reach"), True),
        ("fear", creature(1, 1), False),
        ("fear", creature(1, 1, cost="{B}"), True),
        ("intimidate", creature(1, 1, cost="{G}"), True),
        ("intimidate", creature(1, 1, cost="{R}"), False),
        ("shadow", creature(1, 1), False),
        ("haste", creature(1, 1, "shadow"), False),
        ("skulk", creature(3, 1), False),
        ("menace", creature(1, 1), False),
    ],
)
def test_evasion(evasion, blocker, can_block):
    table = Table()
    attacker = table.put(creature(2, 2, evasion))
    table.put(blocker, seat=1)
    table.attack(attacker)
    table.resolve_one()
    assert (table.choice.kind == "block") == can_block


def test_a_block_on_menace_that_is_begun_is_finished():
    table = Table()
    attacker = table.put(creature(2, 2, "menace"))
    blockers = [table.put(creature(1, 1), seat=1) for _ in range(2)]
    table.attack(attacker)
    table.resolve_one()
    assert table.choice.values == [NOBODY, attacker]
    table.answer(attacker)
    assert all(table.state.is_blocking(card) for card in blockers)


def test_only_ready_creatures_are_asked_to_attack():
    table = Table()
    table.put(creature(1, 1), sick=True)
    table.put(creature(1, 1), tapped=True)
    table.put(creature(1, 1, "defender"))
    hasty = table.put(creature(1, 1, "haste", "vigilance"), sick=True)
    table.go_to("begin_combat")
    table.resolve_one()
    assert table.choice.subject == hasty
    table.answer(1)
    assert table.choice.kind == "priority"
    assert not table.state.is_tapped(hasty)


def test_a_planeswalker_can_be_attacked_and_dies_without_loyalty():
    table = Table()
    attacker = table.put(creature(3, 3))
    walker = table.put(Card("Wanderer", "{3}", ("planeswalker",), loyalty=3), seat=1)
    table.attack(attacker, at=walker)
    table.go_to("main2")
    assert (table.zone(walker), table.lives()) == ("graveyard", [20, 20])


def test_only_the_attacked_player_blocks_in_a_larger_game():
    table = Table(players=3)
    attacker = table.put(creature(2, 2))
    table.put(creature(1, 1), seat=1)
    table.attack(attacker, at=2)
    table.resolve_one()
    assert table.choice.kind == "priority"
    table.go_to("main2")
    assert table.lives() == [20, 20, 18]


def test_defenders_block_in_turn_order_from_the_active_player():
    table = Table(players=3, active=1)
    for seat in (1, 1, 0, 2):
        table.put(creature(1, 1), seat)
    table.go_to("begin_combat")
    table.resolve_one(0, 2)
    table.resolve_one()
    assert (table.choice.kind, table.choice.player) == ("block", 2)
    table.answer(None)
    assert (table.choice.kind, table.choice.player) == ("block", 0)


def test_attackers_become_tapped_as_one_event():
    table = Table()
    table.put(artifact(Triggered(On(("tap",)), "batch", effect=GainLife(ONE))))
    table.attack(table.put(creature(1, 1)), table.put(creature(2, 2)))
    table.resolve()
    assert table.lives() == [21, 20]
