import pytest

import apnap
from apnap.agents.review import reviewing
from apnap.agents.review.judging import Judgement
from apnap.agents.review.trials import Trial
from apnap.agents.searchers.worlds import worlds_of
from support.games import position, take, write_position

LIBRARIES = "\n".join(f"p{seat}library=" + ";".join(["Plains"] * 12) for seat in (0, 1))


@pytest.fixture
def reviewed(run, tmp_path):
    def review(text, *moves, arguments=("--json",)):
        game = position(tmp_path, f"{text}\n{LIBRARIES}")
        take(game, *moves)
        game.save_replay(tmp_path / "replay.json")
        return run("review", "replay.json", *arguments)

    return review


LETHAL = "p0battlefield=Hill Giant\np1life=3"
BLOCK = """
    activeplayer=p1
    activephase=combat_begin
    p0life=6
    p0battlefield=Grizzly Bears
    p1battlefield=Craw Wurm
"""


def test_a_missed_lethal_comes_with_the_better_line(reviewed):
    (mistake,) = reviewed(LETHAL, "Do not attack").result["mistakes"]
    assert (mistake["fault"], mistake["turn"], mistake["move"]) == ("missed_win", 1, 1)
    assert mistake["better"][0].endswith("Attack Player 1")
    assert mistake["win_chance"] + mistake["loss"] == pytest.approx(1)


def test_the_right_move_is_not_flagged(reviewed):
    result = reviewed(LETHAL, "Attack").result
    assert result["grades"] == {"best": 1, "reasonable": 0, "unclear": 0, "mistake": 0}
    assert result["choices"][0]["win_chance"] == 1


def test_a_fatal_non_block(reviewed):
    answer = reviewed(BLOCK, "Attack", "Do not block")
    assert [each["fault"] for each in answer.result["mistakes"]] == ["avoidable_loss"]
    assert answer.result["outcome"] == {"winner": 1, "reason": "life"}
    assert answer.result["luck"] == 0
    assert not reviewed(BLOCK, "Attack", "Do not block", arguments=("--seat", 1, "--json")).result[
        "mistakes"
    ]


def test_a_missed_window_to_respond(reviewed):
    text = """
        activeplayer=p1
        p0life=3
        p0hand=Counterspell
        p0battlefield=Island;Island
        p1hand=Lightning Bolt
        p1battlefield=Mountain
    """
    moves = "Cast Lightning Bolt", "Player 0", "Pass"
    (window,) = reviewed(text, *moves).result["missed_windows"]
    assert window["better"][0].startswith("Cast Counterspell")
    assert "Missed windows to respond" in reviewed(text, *moves, arguments=()).out


def test_walking_into_a_card_that_could_not_be_known_is_luck(reviewed):
    text = """
        p0life=3
        p0battlefield=Hill Giant
        p1life=3
        p1hand=Lightning Bolt
        p1battlefield=Mountain
    """
    moves = "Pass", "Pass", "Attack", "Cast Lightning Bolt", "Player 0"
    result = reviewed(text, *moves).result
    assert result["mistakes"] == []
    assert result["luck"] < -0.8
    assert any("casts Lightning Bolt" in event for event in result["swings"][-1]["events"])


def test_options_as_good_as_the_one_taken_are_listed(reviewed):
    text = "p0hand=Shock;Lightning Bolt\np0battlefield=Mountain\np1life=2"
    first = reviewed(text, "Cast Shock", "Player 1").result["choices"][0]
    assert any(label.startswith("Cast Lightning Bolt") for label in first["alternatives"])


def test_where_the_evaluator_and_whole_games_disagree_it_says_so(reviewed):
    # The Wurm looks good on the table, but the opponent's library runs out first either way.
    text = "activephase=main2\np0life=500\np1life=500\np0hand=Craw Wurm\np0battlefield="
    result = reviewed(text + ";".join(["Forest"] * 6), "Pass").result
    assert result["mistakes"] == []
    assert "do not bear it out" in result["unclear"][0]["reason"]


def test_neither_giving_up_nor_a_doubtful_choice_is_luck(run, tmp_path):
    text = "activephase=main2\np0life=500\np1life=500\np0hand=Craw Wurm;Forest\np0battlefield="
    game = position(tmp_path, text + ";".join(["Forest"] * 6) + f"\n{LIBRARIES}")
    take(game, "Play Forest", "Pass")
    game.concede(0)
    game.save_replay(tmp_path / "replay.json")
    result = run("review", "replay.json", "--json").result
    assert (result["fate"], len(result["unclear"])) == ("conceded", 1)
    assert result["luck"] == pytest.approx(0, abs=0.01)


def test_a_better_line_names_no_card_of_a_sampled_hand(tmp_path, forge_cards):
    text = f"""
        activephase=main2
        p0hand=Mind Rot;Duress
        p0battlefield=Swamp
        p1hand=Forest;Forest;Forest
        p0library={";".join(["Plains"] * 12)}
        p1library={";".join(["Giant Growth", "Shock"] * 10)}
    """
    game = apnap.Game.from_puzzle(write_position(tmp_path, text), forge_cards)
    trial = Trial(worlds_of(game._timeline, 0, None), [1], 2, 8, 6)
    assert [move.split(" (")[0] for move in trial.line(1)] == ["Cast Duress"]


def test_a_whole_game_reads_the_same_twice(run, tmp_path):
    deck = apnap.Deck.load("red_burn", apnap.Cards.starter())
    game = apnap.Game([deck, deck], 3, turn_limit=4)
    game.playout(3)
    game.save(tmp_path / "game.apnap")
    first = run("review", "game.apnap", "--seat", 1, "--opponent", "red_burn")
    assert first.status == 0
    assert "Win chance" in first.out
    assert run("review", "game.apnap", "--seat", 1, "--opponent", "red_burn").out == first.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("--seat", 2), "from 0 to 1"), (("--seat", 1), "no choice of player 1")],
)
def test_a_seat_with_nothing_to_judge_is_refused(reviewed, arguments, cause):
    answer = reviewed(LETHAL, "Attack", arguments=arguments)
    assert answer.status == 2
    assert cause in answer.err


@pytest.mark.parametrize("grade", ["reasonable", "unclear"])
def test_losses_that_come_straight_back_do_not_add_up_to_luck(run, monkeypatch, grade):
    deck = apnap.Deck.load("red_burn", apnap.Cards.starter())
    game = apnap.Game([deck, deck], 1, first_player=0, mulligans=False)
    loser = 1 - game.playout(1).winner
    game.save_replay("game.json")
    # Each choice seems to throw away 10 points of 50, and at the next there are 50 again.
    monkeypatch.setattr(reviewing, "judge", lambda *_: Judgement(grade, 0.4, 0.1, []))
    result = run("review", "game.json", "--seat", loser, "--json").result
    assert (result["fate"], len(result["choices"]) > 10) == ("lost", True)
    assert result["luck"] == pytest.approx(-0.5 if grade == "reasonable" else 0)
