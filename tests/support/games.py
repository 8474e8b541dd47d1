"""Playing public games by the labels of their options."""

import random

import apnap
from apnap.api.starter import deck_names


def starter_decks(*numbers):
    cards = apnap.Cards.starter()
    names = deck_names()
    return [apnap.Deck.load(names[number % len(names)], cards) for number in numbers or (0, 1)]


def write_position(folder, text):
    path = folder / "position.pzl"
    path.write_text("\n".join(["[state]", *map(str.strip, text.strip().splitlines())]))
    return path


def position(folder, text):
    """A game on starter cards."""
    return apnap.Game.from_puzzle(write_position(folder, text), apnap.Cards.starter())


def labels(game):
    return [str(option) for option in game.choice.options]


def take(game, *starts):
    """Take the options whose labels start so."""
    for start in starts:
        matches = [index for index, label in enumerate(labels(game)) if label.startswith(start)]
        assert matches, f"no option starts with {start!r}: {labels(game)}"
        game.choose(matches[0])


def random_walk(game, seed, most=10_000):
    """Yields before each of the random choices that it makes."""
    chance = random.Random(seed)
    for _ in range(most):
        if game.choice is None:
            return
        yield game.choice
        game.choose(chance.randrange(len(game.choice.options)))


def advanced(game, choices, seed=0):
    for _ in random_walk(game, seed, choices):
        pass
    return game


def known(game, seat, player, zone):
    return game.view(seat).to_dict()["players"][player][zone]["cards"]


def names(game, seat, player, zone):
    return [card["name"] for card in known(game, seat, player, zone)]
