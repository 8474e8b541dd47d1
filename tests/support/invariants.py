"""What must hold at every choice of every game."""

import pickle
import random

MOST_CHOICES_CHECKED = 1_000  # a game that does not loop has a few hundred


def options_of(game):
    return [] if game.choice is None else [str(option) for option in game.choice.options]


def check_rewinding(game, index):
    """Make a choice, checking that it can be undone and that a clone goes its own way."""
    before, options = game.digest(), options_of(game)
    twin = game.clone()
    game.choose(index)
    after = game.digest()
    assert twin.digest() == before
    game.undo()
    assert (game.digest(), options_of(game)) == (before, options)
    twin.choose(index)
    assert (twin.digest(), game.digest()) == (after, before)
    game.choose(index)
    assert game.digest() == after


def check_saving(game, index):
    loaded = pickle.loads(pickle.dumps(game))
    assert (loaded.digest(), options_of(loaded)) == (game.digest(), options_of(game))
    twin = game.clone()
    twin.choose(index)
    loaded.choose(index)
    assert loaded.digest() == twin.digest()


def check_determinizing(game, seat, seed):
    """Returns the resampled game, which the seat must not be able to tell from the true one."""
    before = game.digest()
    world = game.determinize(seat, seed=seed)
    assert world.view(seat).to_dict() == game.view(seat).to_dict()
    if game.choice.player == seat:
        assert options_of(world) == options_of(game)
    assert game.digest() == before
    return world


def play_checking(game, seed, *, save_every=1):
    """A check takes longer as a game goes on, so a game that loops ends in a plain playout."""
    rng = random.Random(seed)
    while game.outcome is None:
        if game._timeline.move_count() == MOST_CHOICES_CHECKED:
            game.playout(seed)
            return
        choice = game.choice
        index = rng.randrange(len(choice.options))
        if rng.randrange(save_every) == 0:
            check_saving(game, index)
            world = check_determinizing(game, rng.choice([choice.player, 0, 1]), rng.randrange(99))
            if world.outcome is None:
                world.choose(rng.randrange(len(world.choice.options)))
        check_rewinding(game, index)
