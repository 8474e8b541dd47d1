"""Plays the games from which the compiler learns what is hot. `setup.py` runs this.

It plays the starter decks, mixed decks, and the `.dck` files under APNAP_PGO_DECKS if that is set.
`training_cards.json` has invented cards for what is common today and missing from the starter pool.
"""

import itertools
import os
import random
from pathlib import Path

import apnap
from apnap.agents.benchmark import new_game, played_by_heuristic, played_out, stepped
from apnap.agents.search.minimax import Minimax
from apnap.api.cards import names_to_draw
from apnap.api.starter import deck_names
from apnap.engine.state.choice import UniformPolicy
from apnap.engine.state.terms import LAND
from apnap.goldfish.deadline import Deadline
from apnap.goldfish.properties import Property
from apnap.goldfish.table import Start
from apnap.goldfish.trials import Effort, Tester
from apnap.learn.encoding.encoder import Encoder
from apnap.learn.encoding.episodes import Batch, Episode

GAMES = 12  # for each pair of decks
MIXED_DECKS = 80
STARTER = apnap.Cards.starter()
WIDER = apnap.Cards.starter(Path(__file__).with_name("training_cards.json"))


def mixed_deck(chance: random.Random) -> apnap.Deck:
    """A few spells of any colours, on lands that make most of them."""
    names = names_to_draw(WIDER)
    lands = [name for name in names if WIDER.definition(name).traits.types & LAND]
    spells = [name for name in names if name not in lands]
    invented = [name for name in spells if name not in STARTER]
    chosen = chance.sample(spells, 6) + chance.sample(invented, chance.randrange(7))
    return apnap.Deck(dict.fromkeys(chosen, 4) | dict.fromkeys(lands, 2), WIDER)


def training_decks() -> list[apnap.Deck]:
    decks = [apnap.Deck.load(name, STARTER) for name in deck_names()] * 3
    decks += [mixed_deck(random.Random(seed)) for seed in range(MIXED_DECKS)]
    if folder := os.environ.get("APNAP_PGO_DECKS"):
        pool = apnap.Cards.load()
        decks += [apnap.Deck.load(path, pool) for path in sorted(Path(folder).rglob("*.dck"))] * 3
    return [deck for deck in decks if not deck.unsupported() and not deck.commanders]


def search_a_little(game: apnap.Game, seed: int) -> None:
    while game.outcome is None and game.turn < 8:
        Minimax(game.clone().determinize(0, seed)._timeline, 0).value(1)
        game.choose(len(game.choice.options) - 1)
    if game.outcome is None:
        apnap.MCTS(100, turns=seed % 3, worlds=6).choose(game)
        apnap.AlphaBeta(3, nodes=20, worlds=1).choose(game)


def step_with_observations(game: apnap.Game, seed: int) -> None:
    """As a vector environment does, but into plain bytes, since NumPy may be missing."""
    encoder, chance = Encoder(128, 32), random.Random(seed)
    buffers = [memoryview(bytearray(sheet.blank * 128)) for sheet in encoder.sheets]
    batch = Batch(encoder, buffers, 1)
    episode = Episode(game._timeline.origin, 0, UniformPolicy(seed), 32, 200)
    batch.episodes = [episode]
    while not episode.is_done():
        actions = [chance.randrange(episode.action_count())]
        if batch.first_illegal(actions) < 0:
            batch.step(actions)


def fish(deck: apnap.Deck, seed: int) -> None:
    codes = ("state.available_mana >= 4", "state.creatures_in_play() >= 3")
    wanted = Property(Deadline("by", "end_step", 4), codes[seed % 2])
    Tester(deck, [wanted], Start(), Effort(nodes=300, worlds=2)).trials([seed])


def main() -> None:
    for number, pair in enumerate(itertools.pairwise(training_decks())):
        for seed in range(number * GAMES, (number + 1) * GAMES):
            played_out(pair, seed)
        stepped(pair, number)
        step_with_observations(new_game(pair, number), number)
        played_by_heuristic(pair, number)
        search_a_little(new_game(pair, number), number)
        if number % 4 < 2:
            fish(pair[0], number)


if __name__ == "__main__":
    main()
