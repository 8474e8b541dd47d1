"""The search's key: what meets under it, and what stays apart."""

import random

import pytest

import apnap
from apnap.engine.state.hashing import KEY_MASK, mix_numbers
from apnap.engine.state.key import position_key
from support.games import starter_decks
from support.table import Table, basic, creature


def spell(name, ability):
    return f"Name:{name}\nManaCost:0\nTypes:Instant\nA:SP$ {ability}"


GROW = spell("Grow", "Pump | ValidTgts$ Creature | NumAtt$ +2 | NumDef$ +2")
SWELL = spell("Swell", "Pump | ValidTgts$ Creature | NumAtt$ +1")
SHRINK = spell("Shrink", "Animate | ValidTgts$ Creature | Power$ 1 | Toughness$ 1")
GIANT = spell("Giant", "Animate | ValidTgts$ Creature | Power$ 4 | Toughness$ 4")
ZAP = spell("Zap", "DealDamage | ValidTgts$ Any | NumDmg$ 1")


def key_after(spells, order, *, targets=(0, 0), resolves=True):
    table = Table()
    table.state.settings.remembered_events = 0
    bears = [table.put(creature(2, 2)), table.put(creature(2, 2))]
    cards = [table.put(each, zone="hand") for each in spells]
    for index in order:
        table.cast(cards[index])
        if table.choice.kind != "priority":
            table.answer(bears[targets[index] if len(table.choice.values) > 1 else 0])
        if resolves:
            table.resolve()
    return position_key(table.state)


def test_two_orders_of_the_same_spells_meet():
    assert key_after([GROW, SWELL], [0, 1]) == key_after([GROW, SWELL], [1, 0])


def test_effects_on_one_creature_or_on_two_stay_apart():
    assert key_after([GROW, SWELL], [0, 1]) != key_after([GROW, SWELL], [0, 1], targets=(0, 1))


def test_the_order_of_the_stack_counts():
    first, second = (key_after([GROW, SWELL], order, resolves=False) for order in ([0, 1], [1, 0]))
    assert first != second


def test_the_order_of_effects_in_one_layer_counts_even_while_a_later_one_hides_it():
    spells, targets = [SHRINK, GIANT, spell("Third", SHRINK.split("SP$ ")[1])], (0, 0, 0)
    assert key_after(spells, [0, 1, 2], targets=targets) != key_after(
        spells, [1, 0, 2], targets=targets
    )


def test_it_is_all_one_which_of_two_like_permanents_is_tapped_or_came_first():
    keys = set()
    for tapped in ([True, False], [False, True]):
        table = Table()
        for is_tapped in tapped:
            table.put(basic("Mountain"), tapped=is_tapped)
        keys.add(position_key(table.state))
    assert len(keys) == 1


EDITS = {
    "life": lambda state, bear: state.set_life(1, 19),
    "counters": lambda state, bear: state.set_counters(bear, "charge", 1),
    "poison": lambda state, bear: state.set_counters(1, "poison", 1),
    "notes": lambda state, bear: state.set_notes(bear, state.notes(bear).with_word("x", "y")),
    "damage": lambda state, bear: state.mark_damage(bear, 1),
    "pool": lambda state, bear: state.change_pool(0, 1, 1),
    "tally": lambda state, bear: state.add_to_tally(0, 0, 1),
    "library order": lambda state, bear: state.reposition(state.top(0, 0), 1),
    "random state": lambda state, bear: state.random_below(2),
    "extra turn": lambda state, bear: state.set_extra_turns((0,)),
    "sight": lambda state, bear: state.show(state.top(0, 0), 1),
}


@pytest.mark.parametrize("part", EDITS)
def test_each_part_of_a_position_counts(part):
    table = Table()
    bear = table.put(creature(2, 2))
    table.put(basic("Island"), zone="library")
    before = position_key(table.state)
    EDITS[part](table.state, bear)
    assert position_key(table.state) != before


def test_logged_events_count():
    keys = set()
    for is_logged_twice in (False, True):
        table = Table()
        table.cast(ZAP, 1)
        table.resolve()
        if is_logged_twice:
            table.state.log_event(table.state.turn_log()[-1])
        keys.add(position_key(table.state))
    assert len(keys) == 2


def test_extreme_numbers_mix_alike_in_both_builds():
    assert mix_numbers(KEY_MASK, (-1, 0, KEY_MASK, 1 << 31)) == 2997013053077705518


@pytest.mark.parametrize("seed", range(3))
def test_a_game_never_repeats_a_key_and_undo_brings_each_back(seed):
    decks = starter_decks()
    game, chance, keys = apnap.Game(decks[:2], seed=seed), random.Random(seed), []
    while game.outcome is None and len(keys) < 150:
        state = game._timeline.state
        keys.append(None if state.is_mid_step else position_key(state))
        game.choose(chance.randrange(len(game.choice.options)))
    found = [key for key in keys if key is not None]
    assert len(set(found)) == len(found)
    for key in reversed(keys):
        game.undo()
        assert key in (None, position_key(game._timeline.state))
