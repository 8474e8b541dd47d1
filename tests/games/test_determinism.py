import os
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "src"
GAMES = """
import apnap
from apnap.api.starter import deck_names

decks = [apnap.Deck.load(name, apnap.Cards.starter()) for name in deck_names()]
for seed, deck in enumerate(decks):
    game = apnap.Game([deck, decks[seed - 1]], seed=seed - 2 ** (40 * seed))
    for _ in range(40):
        if game.outcome is None:
            game.choose(len(game.choice.options) // 2)
    world = game.determinize(0, seed=seed)
    print(game.playout(seed), game.turn, game.digest(), world.playout(seed), world.digest())
"""


def games(**environment):
    run = subprocess.run(
        [sys.executable, "-c", GAMES],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=True,
    )
    return run.stdout


def test_a_seed_gives_the_same_game_in_this_build_and_interpreted_under_any_hash_seed():
    here = games(PYTHONHASHSEED="1")
    assert len(here.splitlines()) == 6
    assert games(PYTHONHASHSEED="2") == here
    assert games(PYTHONHASHSEED="3", PYTHONPATH=str(SOURCE)) == here
