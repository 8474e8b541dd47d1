"""Rules that bind a player: on searching, untapping and losing, and those that recall last turn."""

import pytest

from apnap.engine.rules.blocking import least_blockers
from support.table import Table, creature


def test_a_player_who_cannot_search_finds_nothing_and_is_shown_nothing(table):
    """CR 101.2, 701.23a."""
    table.put("Mindlock Orb", seat=1)
    table.cast("Demonic Tutor")
    table.resolve()
    assert table.cards(0, "hand") == []
    assert not any(table.state.is_seen_by(card, 0) for card in table.cards(0, "library"))


@pytest.mark.parametrize(("seat", "found"), [(0, 1), (1, 0)])
def test_a_ban_on_causing_ones_own_search_binds_only_opponents(table, seat, found):
    """CR 101.2."""
    table.put("Ashiok, Dream Render", seat=seat)
    table.cast("Demonic Tutor")
    table.resolve()
    assert len(table.cards(0, "hand")) == found


def test_a_search_may_be_held_to_the_top_of_the_library(table):
    """CR 701.23f."""
    table.put("Aven Mindcensor", seat=1)
    for number in range(8):
        table.put(creature(number, 1, name=f"Number {number}"), zone="library")
    top = table.state.top_cards(0, 4)
    table.cast("Demonic Tutor")
    table.pass_priority()
    table.pass_priority()
    assert (table.choice.kind, sorted(table.choice.values)) == ("search", sorted(top))


def test_lands_stay_tapped_for_one_untap_step_even_if_tapped_later(table):
    """CR 502.3, 611.2c."""
    table.cast("Mana Vapors", 1)
    table.resolve()
    land = table.put("Island", seat=1, tapped=True)
    table.go_to("upkeep", turn=4)
    assert table.state.is_tapped(land)
    table.go_to("upkeep", turn=6)
    assert not table.state.is_tapped(land)


def test_your_lands_miss_only_your_own_next_untap_step(table):
    """CR 502.3."""
    mine, theirs = (table.put("Swamp", seat=seat, tapped=True) for seat in (0, 1))
    table.cast("Bontu's Last Reckoning")
    table.resolve()
    table.go_to("upkeep", turn=5)
    assert (table.state.is_tapped(mine), table.state.is_tapped(theirs)) == (True, False)
    table.go_to("upkeep", turn=7)
    assert not table.state.is_tapped(mine)


def test_life_lost_is_recalled_for_one_turn(table):
    """CR 608.2i."""
    table.put("First Response")
    table.cast("Shock", 0)
    table.resolve()
    table.go_to("main1", turn=5)
    assert table.names(0, "battlefield").count("Soldier Token") == 1


def test_a_creature_that_attacked_in_your_last_turn_rests(table):
    """CR 508.1c, 608.2i."""
    turtle = table.put("Giant Turtle")
    table.attack(turtle)
    table.go_to("main2", turn=5)
    assert table.lives() == [20, 18]
    table.go_to("main1", turn=7)
    table.attack(turtle)
    table.go_to("main2")
    assert table.lives() == [20, 16]


def test_a_creature_that_entered_last_turn_is_recalled_after_it_has_left(table):
    """CR 608.2i."""
    table.put("Ephara, God of the Polis")
    table.cast("Phyrexian Walker")
    table.resolve()
    table.cast("Lightning Bolt", table.cards(0, "battlefield")[-1])
    table.resolve()
    table.go_to("main1", turn=4)
    assert len(table.cards(0, "hand")) == 1


def test_a_player_lives_on_without_life_only_while_the_effect_lasts(table):
    """CR 704.5a, 120.3b."""
    table.put("Phyrexian Unlife", seat=1)
    table.set_life(1, 2)
    for _ in range(2):
        table.cast("Lightning Bolt", 1)
        table.resolve()
    assert (table.lives(), table.state.counters(1, "poison")) == ([20, -1], 3)
    table.cast("Disenchant")
    table.resolve()
    assert table.state.has_lost(1)


def test_any_number_of_lands_may_be_played(table):
    """CR 305.2."""
    table.put("Fastbond")
    for _ in range(4):
        table.play_land("Forest")
        table.resolve()
    assert table.lives() == [17, 20]


def test_an_attacker_is_blocked_by_all_or_by_none(table):
    """CR 509.1b."""
    kraken = table.put("Tromokratis")
    for is_tapped in (False, False, True):
        table.put(creature(1, 1), seat=1, tapped=is_tapped)
    table.attack(kraken)
    assert least_blockers(table.state, kraken) == 3
    table.go_to("main2")
    assert table.lives() == [20, 12]


def test_each_vote_has_its_own_effect(forge_cards):
    """CR 701.38a."""
    table = Table(forge_cards, players=3)
    bears = [table.put(creature(2, 2), seat=seat) for seat in (1, 2)]
    table.cast("Expropriate")
    table.resolve(0, 0, 1)
    assert [table.state.controller(bear) for bear in bears] == [1, 0]
    assert table.state.extra_turns() == (0, 0)


def test_a_name_is_chosen_among_the_revealed_cards(table):
    """CR 201.4."""
    bolt, shock, _ = (table.put(name, 1, "hand") for name in ("Lightning Bolt", "Shock", "Island"))
    table.cast("Alhammarret, High Arbiter")
    table.pass_priority()
    table.pass_priority()
    assert table.choice.items == ["Lightning Bolt", "Shock"]
    table.answer("Shock")
    table.add_mana("R", 1)
    table.give_priority(1)
    assert (table.can_cast(bolt), table.can_cast(shock)) == (True, False)


def test_a_card_outside_the_game_is_played_once(table):
    """CR 400.11b."""
    first, _ = (table.put(name, zone="sideboard") for name in ("Ornithopter", "Memnite"))
    assert not table.can_cast(first)
    table.cast("Wish")
    table.resolve()
    plays = [value for value in table.choice.values if value != table.choice.values[0]]
    assert len(plays) == 2
    table.timeline.choose(table.choice, 1)
    table.resolve()
    assert (len(table.cards(0, "battlefield")), len(table.choice.values)) == (1, 1)


def test_life_turns_into_mana_until_the_turn_ends(table):
    """CR 116.2c, 514.2."""
    table.cast("Channel")
    table.resolve()
    (effect,) = table.cards(0, "command")
    for _ in range(3):
        table.activate_mana(effect)
    assert (table.lives(), table.state.pool_total(0)) == ([17, 20], 3)
    table.go_to("upkeep")
    assert table.cards(0, "command") == []
