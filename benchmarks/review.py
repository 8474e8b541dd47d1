"""How often `review` flags blunders that are planted in MCTS games, and choices that are not.

    python benchmarks/review.py --games 60 [DECK...]

Both seats are `mcts`, in mirror games. At each declaration of attackers or blockers, a copy of the
game declares none, and plays on to the end of the turn. That is a planted blunder if the real game
was won in that turn and the copy is not (a missed lethal), or if the real player lived through the
turn and the copy's does not (a fatal non-block). The review has no part in saying so.
"""

import argparse
from collections import Counter
from collections.abc import Iterator

import apnap
from apnap.agents.review.judging import MISTAKE, UNCLEAR, judge
from apnap.agents.review.reviewing import choices_of
from apnap.api.starter import deck_names
from apnap.core.stats import wilson_interval

Planted = list[tuple[apnap.Game, int]]


def play(game: apnap.Game, agent: apnap.Agent, last_turn: int) -> Iterator[apnap.Game]:
    """Yields a copy at the start of each declaration."""
    declaring = None
    while (choice := game.choice) is not None and game.turn <= last_turn:
        if choice.kind in ("attack", "block") and (game.turn, choice.kind) != declaring:
            declaring = game.turn, choice.kind
            yield game.clone()
        game.choose(agent.choose(game))


def plant(copy: apnap.Game, real: apnap.Game, agent: apnap.Agent) -> tuple[str, Planted] | None:
    assert copy.choice is not None
    assert real.outcome is not None
    seat, kind, turn = copy.choice.player, copy.choice.kind, copy.turn
    winner = real.outcome.winner if real.turn == turn else None
    if winner != seat if kind == "attack" else winner == 1 - seat:
        return None
    planted: Planted = []
    while (choice := copy.choice) and (choice.kind, copy.turn) == (kind, turn):
        index = next((o.index for o in choice.options if o.to_dict().get("decline")), 0)
        planted.append((copy.clone(), index))
        copy.choose(index)
    list(play(copy, agent, turn))
    ended = copy.outcome.winner if copy.outcome and copy.turn == turn else None
    if kind == "attack":
        return None if ended == seat else ("missed lethal", planted)
    return ("fatal non-block", planted) if ended == 1 - seat else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", nargs="*", default=deck_names())
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--whole", type=int, default=12, help="games of which a seat is reviewed")
    parser.add_argument("--iterations", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    cards = apnap.Cards.load()
    decks = [apnap.Deck.load(name, cards) for name in given.decks]
    tried: Counter[str] = Counter()
    flagged: Counter[str] = Counter()
    for number in range(given.games):
        seed = given.seed * 1_000_000 + number
        game = apnap.Game([decks[number % len(decks)]] * 2, seed, turn_limit=60)
        agent = apnap.MCTS(given.iterations, seed=seed)
        for copy in list(play(game, agent, 60)):
            if blunder := plant(copy, game, agent):
                kind, planted = blunder
                found = any(judge(at._timeline, i, seed).grade == MISTAKE for at, i in planted)
                tried.update([kind, "planted"])
                flagged.update([kind, "planted"] * found)
        for timeline, move in choices_of(game, number % 2) if number < given.whole else ():
            grade = judge(timeline, move.index, move.number).grade
            tried.update(["untouched", "untouched, as unclear"])
            flagged["untouched"] += grade == MISTAKE
            flagged["untouched, as unclear"] += grade == UNCLEAR
    for kind, count in sorted(tried.items()):
        low, high = wilson_interval(flagged[kind], count)
        share = f"{flagged[kind] / count:.1%} ({low:.1%} to {high:.1%})"
        print(f"{kind:22} {flagged[kind]:4} of {count:5} flagged: {share}")


if __name__ == "__main__":
    main()
