"""Plays the games from which the compiler learns what is hot. `setup.py` runs this.

It plays the starter decks, mixed decks, and the `.dck` files under APNAP_PGO_DECKS if that is set.
`training_cards.json` has invented cards for what is common today and missing from the starter pool.
"""

import itertools
import os
import random
from pathlib import Path

import apnap
from apnap.agents.benchmark import new_game, stepped
from apnap.agents.heuristic.policy import HeuristicPolicy
from apnap.api.starter import deck_names
from apnap.engine.state.terms import LAND

GAMES = 12  # for each pair of decks
MIXED_DECKS = 80


def mixed_deck(cards: apnap.Cards, chance: random.Random) -> apnap.Deck:
    """A few spells of any colours, on lands that make most of them."""
    lands = [name for name in cards.names() if cards.definition(name).traits.types & LAND]
    spells = [name for name in cards.names() if name not in lands]
    invented = [name for name in spells if name not in starter]
    chosen = chance.sample(spells, 6) + chance.sample(invented, chance.randrange(7))
    return apnap.Deck(dict.fromkeys(chosen, 4) | dict.fromkeys(lands, 2), cards)


def search_a_little(game: apnap.Game, seed: int) -> None:
    while game.outcome is None and game.turn < 10:
        game.clone().determinize(0, seed)
        game.choose(0)
        game.undo()
        game.choose(len(game.choice.options) - 1)


starter = apnap.Cards.starter()
decks = [apnap.Deck.load(name, starter) for name in deck_names()] * 3
wider = apnap.Cards.starter(Path(__file__).with_name("training_cards.json"))
decks += [mixed_deck(wider, random.Random(seed)) for seed in range(MIXED_DECKS)]
if folder := os.environ.get("APNAP_PGO_DECKS"):
    pool = apnap.Cards.load()
    decks += [apnap.Deck.load(path, pool) for path in sorted(Path(folder).rglob("*.dck"))] * 3
playable = [deck for deck in decks if not deck.unsupported() and not deck.commanders]

for number, pair in enumerate(itertools.pairwise(playable)):
    for seed in range(number * GAMES, (number + 1) * GAMES):
        new_game(pair, seed).playout(seed)
        if seed % 6 == 0:
            stepped(pair, seed)
            new_game(pair, seed)._timeline.play_out(HeuristicPolicy())
            search_a_little(new_game(pair, seed), seed)
