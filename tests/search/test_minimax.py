"""The full search that the benchmark times."""

from apnap.agents.benchmark import mid_game
from apnap.agents.search.evaluating import WON
from apnap.agents.search.minimax import Minimax
from apnap.proof.records import perft
from support.games import position, starter_decks


def test_a_search_reaches_every_position_and_leaves_the_game_as_it_was():
    game = mid_game(starter_decks(), 3)
    before = game.digest()
    search = Minimax(game._timeline, 0)
    search.value(4)
    assert game.digest() == before
    assert search.states == sum(perft(game, depth) for depth in range(1, 5))


def test_a_win_is_found_unless_the_opponent_can_stop_it(tmp_path):
    bolt = "p0hand=Lightning Bolt\np0battlefield=Mountain\np1life=3\n"
    answer = "p1hand=Counterspell\np1battlefield=Island;Island\np0library=Island\np1library=Island"
    assert Minimax(position(tmp_path, bolt)._timeline, 0).value(2) == WON
    assert Minimax(position(tmp_path, bolt + answer)._timeline, 0).value(3) < WON
