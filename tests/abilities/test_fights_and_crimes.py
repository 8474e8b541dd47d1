"""Crimes, the rarer permissions to block, and cards that ask who has fought whom."""

import pytest

from apnap.engine.rules.blocking import could_block
from support.table import Table, creature


@pytest.mark.parametrize(("target", "crimes"), [(0, 0), (1, 1)])
def test_targeting_an_opponent_is_a_crime(table, target, crimes):
    """CR 700.13."""
    table.put("Raven of Fell Omens")
    table.cast("Healing Salve", 0, target)
    table.resolve()
    assert sum(table.lives()) == 43
    assert table.lives()[0] == 20 + crimes + 3 * (target == 0)


def test_two_targets_make_one_crime_and_a_copy_none(table):
    """CR 700.13, 707.10."""
    table.put(
        """Name:Witness
        Types:Enchantment
        T:Mode$ CommitCrime | ValidPlayer$ You | Execute$ Gain | TriggerZones$ Battlefield
        SVar:Gain:DB$ GainLife | LifeAmount$ 1"""
    )
    first, second = (table.put(creature(1, size), seat=1) for size in (8, 9))
    spell = table.cast("Dual Shot", first, second)
    table.resolve_one()
    table.cast("Twincast")
    assert table.zone(spell) == "stack"
    table.resolve()
    assert table.lives() == [21, 20]


def test_a_crime_is_recalled_for_the_turn(table):
    """CR 700.13."""
    brigand, wall = table.put("Nimble Brigand"), table.put(creature(0, 9), seat=1)
    assert could_block(table.state, wall, brigand)
    table.cast("Shock", wall)
    table.resolve()
    assert not could_block(table.state, wall, brigand)


@pytest.mark.parametrize(
    ("blocker", "attacker", "other"),
    [
        ("Heartwood Dryad", "Dauthi Slayer", "Wind Drake"),
        ("Dragon Hunter", "Shivan Dragon", "Wind Drake"),
    ],
)
def test_one_kind_of_evasion_is_overcome(table, blocker, attacker, other):
    """CR 609.4, 702.9b, 702.28b."""
    card = table.put(blocker, seat=1)
    assert could_block(table.state, card, table.put(attacker))
    assert not could_block(table.state, card, table.put(other))


def test_a_tapped_creature_may_be_let_block(table):
    """CR 509.1a, 609.4."""
    bear, masako = table.put(creature(1, 5)), table.put("Masako the Humorless", 1, tapped=True)
    table.attack(bear)
    table.block({masako: bear})
    table.go_to("main2")
    assert (table.lives(), table.state.damage(bear)) == ([20, 20], 2)


def test_the_attacking_player_chooses_the_blocks(table):
    """CR 509.1a."""
    team = [table.put("Odric, Master Tactician")] + [table.put(creature(1, 1)) for _ in range(3)]
    victim = table.put(creature(1, 1), seat=1)
    table.attack(*team)
    table._pass_until("declare_blockers")
    assert (table.choice.kind, table.choice.player, table.choice.on_behalf_of) == ("block", 0, 1)
    table.block({victim: team[0]})
    table.go_to("main2")
    assert table.zone(victim) == "graveyard"


def test_a_token_enters_blocking(table):
    """CR 509.4."""
    giant, king = table.put(creature(1, 4)), table.put("Brimaz, King of Oreskos", seat=1)
    table.attack(giant)
    table.block({king: giant})
    table.go_to("main2", 1)
    assert table.zone(giant) == "graveyard"


@pytest.mark.parametrize("at_walker", [False, True])
def test_damage_goes_to_whatever_is_attacked(table, at_walker):
    """CR 508.1b."""
    rider, walker = table.put("Hellrider"), table.put("Karn, the Great Creator", seat=1)
    table.attack(rider, at=walker if at_walker else 1)
    table.resolve()
    found = (table.lives()[1], table.state.counters(walker, "loyalty"))
    assert found == ((20, 4) if at_walker else (19, 5))


def test_attackers_are_counted_for_each_player(forge_cards):
    """CR 508.3."""
    table = Table(forge_cards, players=3)
    table.put("Horn of the Mark")
    for size in (1, 2, 3):
        table.put(creature(size, size))
    table._pass_until("declare_attackers")
    table.answer(1, 2, 2)
    assert len(table.cards(0, "stack")) == 1


def test_an_opponent_shares_in_a_curse_only_by_attacking(forge_cards):
    """CR 508.3b."""
    table = Table(forge_cards, players=3)
    table.put("Curse of Disturbance", seat=1, on=2)
    table.attack(table.put(creature(1, 1)), at=2)
    table.resolve()
    assert [table.names(seat, "battlefield").count("Zombie Token") for seat in range(3)] == [
        1,
        1,
        0,
    ]


def test_protection_from_a_player_stops_their_spells_and_blockers(table):
    """CR 702.16k."""
    table.cast("True-Name Nemesis")
    table.resolve(1)
    nemesis = table.cards(0, "battlefield")[0]
    assert not could_block(table.state, table.put(creature(1, 1), seat=1), nemesis)
    table.cast("Pyroclasm")
    table.resolve()
    assert table.cards(0, "battlefield") == []


def test_an_extra_vote_settles_it(table):
    """CR 701.38d."""
    table.put("Brago's Representative")
    table.cast("Plea for Power")
    table.resolve(0, 0, 1)
    assert table.state.extra_turns() == (0,)


def test_the_active_player_picks_the_land_to_untap(table):
    """CR 608.2d."""
    table.put("Hokori, Dust Drinker")
    island, swamp = (table.put(name, seat=1, tapped=True) for name in ("Island", "Swamp"))
    table.go_to("upkeep")
    table.resolve_one()
    assert table.choice.player == 1
    table.answer(swamp)
    assert (table.state.is_tapped(island), table.state.is_tapped(swamp)) == (True, False)


@pytest.mark.parametrize(("life", "controller"), [(20, 0), (21, 1)])
def test_only_a_clear_leader_in_life_gains_control(table, life, controller):
    """CR 603.4."""
    dogs = table.put("Wild Dogs")
    table.set_life(1, life)
    table.go_to("main1", turn=5)
    assert table.state.controller(dogs) == controller


def test_a_card_must_come_in_from_outside_the_game(table):
    """CR 400.11b."""
    table.put("Ornithopter", zone="sideboard")
    table.cast("Mastermind's Acquisition", 1)
    table.resolve()
    assert table.names(0, "hand") == ["Ornithopter"]


def test_a_continuous_effect_sees_a_crime_at_once(table):
    """CR 613.5, 700.13."""
    vault_buster = table.put("Slickshot Vault-Buster")
    table.cast("Shock", 1)
    assert table.size(vault_buster) == (3, 4)
