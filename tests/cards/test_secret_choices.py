"""What is chosen in secret stays unknown to the others, also in a redrawn game."""

import apnap

_SEEDS = range(12)


def _casting(tmp_path, cards, name, lands):
    """A game in which the card has been cast, up to the first choice that it asks for."""
    path = tmp_path / "position.pzl"
    path.write_text(
        f"[state]\nturn=1\nactiveplayer=p0\nactivephase=MAIN1\np0life=20\np1life=20\n"
        f"p0hand={name}\np0battlefield={lands}\n"
        f"p0library={';'.join(['Island'] * 9)}\np1library={';'.join(['Island'] * 9)}\n"
    )
    game = apnap.Game.from_puzzle(path, cards)
    _choose(game, name)
    while game.choice.kind == "priority":
        _choose(game, "Pass")
    return game


def _choose(game, label):
    game.choose(next(at for at, each in enumerate(game.choice.options) if label in str(each)))


def test_a_voter_does_not_know_an_earlier_secret_vote(tmp_path, forge_cards):
    game = _casting(tmp_path, forge_cards, "Truth or Consequences", "Island;Island;Island;Mountain")
    game.choose(0)
    assert (game.choice.player, game.choice.kind) == (1, "vote")

    def outcomes(seat):
        lives = set()
        for seed in _SEEDS:
            world = game.determinize(seat, seed=seed)
            world.choose(0)
            lives.add(world.view(1).to_dict()["players"][1]["life"])
        return lives

    assert outcomes(0) == {20}
    assert outcomes(1) == {17, 20}


def test_a_secret_type_is_in_no_view_and_is_redrawn_for_the_opponent(tmp_path, forge_cards):
    games = []
    for kind in ("Human", "Goblin"):
        game = _casting(tmp_path, forge_cards, "A Killer Among Us", ";".join(["Forest"] * 5))
        _choose(game, kind)
        games.append(game)
    human, goblin = games

    assert human.view(1).to_dict() == goblin.view(1).to_dict()
    assert human.determinize(1, seed=3).digest() == goblin.determinize(1, seed=3).digest()
    assert human.determinize(0, seed=3).digest() != goblin.determinize(0, seed=3).digest()
