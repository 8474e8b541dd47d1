"""Plays the games from which a profile-guided build learns. `setup.py` runs this.

It plays the starter decks, and the `.dck` files under APNAP_PGO_DECKS if that is set.
"""

import itertools
import os
from pathlib import Path

import apnap
from apnap.agents.benchmark import new_game, stepped
from apnap.agents.heuristic.policy import HeuristicPolicy
from apnap.api.starter import deck_names

GAMES = 20

decks = [apnap.Deck.load(name, apnap.Cards.starter()) for name in deck_names()]
if folder := os.environ.get("APNAP_PGO_DECKS"):
    cards = apnap.Cards.load()
    decks += [apnap.Deck.load(path, cards) for path in sorted(Path(folder).rglob("*.dck"))]
playable = [deck for deck in decks if not deck.unsupported() and not deck.commanders]

for number, pair in enumerate(itertools.pairwise([*playable, playable[0]])):
    for seed in range(number * GAMES, (number + 1) * GAMES):
        new_game(pair, seed).playout(seed)
        if seed % 4 == 0:
            stepped(pair, seed)
            new_game(pair, seed)._timeline.play_out(HeuristicPolicy())
            game = new_game(pair, seed)
            while game.outcome is None and game.turn < 10:
                game.clone().determinize(0, seed)
                game.choose(0)
                game.undo()
                game.choose(len(game.choice.options) - 1)
