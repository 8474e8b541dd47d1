import pytest

import apnap
from support.games import position, take


def test_each_term_counts_the_seats_less_the_opponents(tmp_path):
    game = position(
        tmp_path,
        """
        p0life=16
        p0battlefield=Serra Angel;Plains;Plains
        p0hand=Craw Wurm
        p1life=4
        p1battlefield=Grizzly Bears;Forest
        p1hand=Forest;Forest;Forest
        """,
    )
    evaluation = apnap.evaluate(game, 0)
    assert {name: count for name, count in evaluation.counts.items() if count} == {
        "life": 12,
        "last_life": 40 - 20,
        "cards": (1 + 2) - (3 + 1),
        "their_cards": 3,
        "distant_spells": 3,
        "power": 4 - 2,
        "toughness": 4 - 2,
        "evasive_power": 4,
        "keywords": 2,
        "mana_value": 5 - 2,
        "first_mana": 1,
        "mana": 1,
        "tempo": 1,
        "next_attack": 10,
        "lethal_attack": 1,
    }
    assert evaluation.score == sum(evaluation.terms.values()) > 0
    assert 0.9 < evaluation.win_chance < 1
    assert apnap.evaluate(game, 1).win_chance < 0.1


def test_weights_can_be_changed(tmp_path):
    game = position(tmp_path, "p0life=18\np0hand=Forest")
    assert apnap.evaluate(game, 0, {"life": 100}).terms["life"] == -200
    with pytest.raises(apnap.InvalidInput, match="did you mean 'tempo'"):
        apnap.evaluate(game, 0, {"temp": 1})


def test_a_creature_that_cannot_attack_has_no_power_to_count(tmp_path):
    text = "p0hand=Forest\np0battlefield=Pacifism|AttachedTo:1\np1battlefield=Craw Wurm|Id:1"
    assert apnap.evaluate(position(tmp_path, text), 0).counts["power"] == 0


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_chances_at_an_even_table_sum_to_about_one(tmp_path, seats):
    game = position(tmp_path, "\n".join(f"p{seat}hand=Forest" for seat in range(seats)))
    chances = [apnap.evaluate(game, seat).win_chance for seat in range(seats)]
    assert sum(chances) == pytest.approx(1, abs=0.05)


def test_a_finished_game_is_certain(tmp_path):
    game = position(tmp_path, "p0hand=Shock\np0battlefield=Mountain\np1life=2")
    take(game, "Cast Shock", "Player 1")
    assert [apnap.evaluate(game, seat).win_chance for seat in (0, 1)] == [1, 0]
