"""Simulations a CPU second of MCTS, and nodes of alpha-beta, with all their setting up.

    python benchmarks/search.py [DECK...]

The positions are every twelfth choice of one `heuristic` mirror game for each deck. The agents take
turns at each position, so that the machine's noise falls on all alike.
"""

import sys
from collections import Counter
from itertools import count
from time import process_time

import apnap
from apnap.agents.roster import start_agent
from apnap.agents.searchers import Searcher
from apnap.api.starter import deck_names

AGENTS = (
    "mcts:turns=0",
    "mcts:turns=1",
    "mcts:turns=2",
    "mcts:leaves=playout,iterations=100",
    "alphabeta:turns=0,depth=6",
    "alphabeta",
)
STRIDE = 12


def positions(decks: list[apnap.Deck]) -> list[apnap.Game]:
    found, numbers, heuristic = [], count(1), start_agent("heuristic", 0, 0)
    for seed, deck in enumerate(decks):
        game = apnap.Game([deck, deck], seed, first_player=0, mulligans=False, turn_limit=20)
        while game.choice is not None:
            if next(numbers) % STRIDE == 0:
                found.append(game.clone())
            game.choose(heuristic.choose(game))
    return found


def main() -> None:
    cards = apnap.Cards.load()
    games = positions([apnap.Deck.load(name, cards) for name in sys.argv[1:] or deck_names()])
    nodes: Counter[str] = Counter()
    seconds = dict.fromkeys(AGENTS, 0.0)
    for game in games:
        for name in AGENTS:
            agent = start_agent(name, 0, 0)
            assert isinstance(agent, Searcher)
            started = process_time()
            nodes[name] += agent.analyse(game).nodes
            seconds[name] += process_time() - started
    print(f"{len(games)} positions")
    for name in AGENTS:
        print(f"{name:36} {nodes[name] / seconds[name]:8,.0f} a second")


if __name__ == "__main__":
    main()
