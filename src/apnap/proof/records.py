"""Records of the engine's behaviour that change only when it does: perft counts, playthroughs."""

from apnap.api.game import Game
from apnap.api.history import History
from apnap.core.rng import Random


def perft(game: Game, depth: int) -> int:
    """How many ways there are to make the next `depth` choices. A game that ends is one way."""
    choice = game.choice
    if depth == 0 or choice is None:
        return 1
    ways = 0
    for index in range(len(choice.options)):
        game.choose(index)
        ways += perft(game, depth - 1)
        game.undo()
    return ways


def playthrough(game: Game, seed: int) -> str:
    """A random game as seat 0 saw it, with each choice. The option taken is starred."""
    random, history = Random(seed), History(0)
    lines: list[str] = []
    told = 0
    while True:
        sentences = history.of(game._timeline)
        lines += sentences[told:]
        told = max(told, len(sentences))
        choice = game.choice
        if choice is None:
            return "\n".join([*lines, str(game.outcome), ""])
        taken = random.below(len(choice.options))
        options = [("*" if n == taken else "") + str(each) for n, each in enumerate(choice.options)]
        lines.append(f"    p{choice.player} {choice.kind}: {' | '.join(options)}")
        game.choose(taken)
