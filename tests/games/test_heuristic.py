import random

import apnap
from apnap.agents.heuristic.policy import HeuristicPolicy
from apnap.agents.match import play_to_the_end
from apnap.agents.roster import start_agent
from apnap.api.starter import deck_names

GAMES_A_DECK = 200 if apnap.COMPILED else 20


def starter_decks():
    cards = apnap.Cards.starter()
    return [apnap.Deck.load(name, cards) for name in deck_names()]


def test_it_beats_random_in_nine_of_ten_mirror_games():
    won = []
    for deck in starter_decks():
        for seed in range(GAMES_A_DECK):
            seat = seed % 2
            game = apnap.Game([deck, deck], seed)
            names = ["random", "heuristic"] if seat else ["heuristic", "random"]
            play_to_the_end(
                game, [start_agent(name, each, seed) for each, name in enumerate(names)]
            )
            won.append(game.outcome.winner == seat)
    assert sum(won) >= 0.9 * len(won)


def test_it_chooses_the_same_whatever_it_cannot_know():
    def chosen(game):
        state = game._timeline.state
        return HeuristicPolicy().choose(state, state.choice)

    decks = starter_decks()
    for seed, deck in enumerate(decks):
        game = apnap.Game([deck, decks[seed - 1]], seed)
        rng = random.Random(seed)
        while game.outcome is None:
            index = chosen(game)
            assert chosen(game.determinize(game.choice.player, rng.randrange(99))) == index
            game.choose(index)
