"""Replacement and prevention effects (CR 614-616)."""

import pytest

from apnap.engine.mechanics.damage import DealDamage
from apnap.engine.mechanics.filters import IS_CREATURE, Among
from apnap.engine.mechanics.patterns import DamageEvent
from apnap.engine.mechanics.rewrites import Instead
from apnap.engine.mechanics.selectors import SOURCE, Every
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ONE
from support.inventions import instant
from support.table import Table, creature


@pytest.mark.parametrize(("first", "life"), [("Furnace of Rath", 18), ("Mending Hands", 20)])
def test_the_affected_player_orders_replacements(forge_cards, first, life):
    table = Table(forge_cards)
    table.put("Furnace of Rath")
    table.cast("Mending Hands", 1)
    table.resolve()
    table.cast("Lightning Bolt", 1)
    table.resolve_one()
    assert (table.choice.kind, table.choice.player) == ("replacement", 1)
    sources = [table.state.entity_of(each.ctx.source) for each in table.choice.items]
    table.answer([table.state.traits(each).name for each in sources].index(first))
    assert table.lives() == [20, life]


def test_each_replacement_applies_to_an_event_once(forge_cards):
    table = Table(forge_cards)
    table.put("Furnace of Rath")
    table.put("Furnace of Rath")
    table.cast("Lightning Bolt", 1)
    table.resolve(0)
    assert table.lives() == [20, 8]


def test_a_shield_is_used_up_across_events(forge_cards):
    table = Table(forge_cards)
    table.cast("Mending Hands", 1)
    table.resolve()
    lives = []
    for _ in range(3):
        table.cast("Lightning Bolt", 1)
        table.resolve()
        lives.append(table.lives()[1])
    assert lives == [20, 18, 15]


def test_an_unused_shield_ends_with_the_turn(forge_cards):
    table = Table(forge_cards)
    table.cast("Mending Hands", 1)
    table.go_to("upkeep")
    table.cast("Lightning Bolt", 1)
    table.resolve()
    assert table.lives() == [20, 17]


def test_no_damage_is_marked_on_what_a_replacement_has_removed():
    table = Table()
    bear = table.put(creature(2, 2))
    flee = Replacement(DamageEvent(to=Among(SOURCE)), Instead(Move(Every(IS_CREATURE), "hand")))
    table.put(creature(1, 1, name="Coward", abilities=(flee,)))
    table.cast(instant(DealDamage(ONE, Every(IS_CREATURE))))
    table.resolve()
    table.cast(bear, mana="GG")
    table.resolve()
    assert (table.zone(bear), table.state.damage(bear)) == ("battlefield", 0)
