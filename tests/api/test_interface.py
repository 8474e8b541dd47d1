"""Public names, commands, routes and the words of card JSON are kept for good."""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

import apnap
from apnap import goldfish, learn

ROOT = Path(__file__).parents[2]
pin = SimpleNamespace(**runpy.run_path(ROOT / "scripts/pin_interface.py"))


@pytest.fixture(scope="module")
def offered():
    return pin.offered()


def test_all_that_was_promised_is_kept(offered):
    assert pin.breaks(pin.pinned(), offered) == []


def test_all_that_is_offered_is_pinned(offered):
    assert offered == pin.pinned(), "run scripts/pin_interface.py"


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        ({"f": ["0:a", "b=1", "c=2"], "g": []}, []),
        ({"f": ["0:a=None", "b=1"]}, []),
        ({}, ["f is gone"]),
        ({"f": ["0:a", "b=2"]}, ["f has lost b=1"]),
        ({"f": ["0:a", "b=1", "c"]}, ["f now requires c"]),
        ({"f": ["0:c=0", "1:a=0", "b=1"]}, ["f has lost 0:a"]),
    ],
)
def test_what_counts_as_a_break(now, broken):
    assert pin.breaks({"f": ["0:a", "b=1"]}, now) == broken


def test_the_manual_has_every_public_name():
    pages = ("api", "search", "learning", "selfplay", "goldfish")
    manual = "".join((ROOT / f"docs/{page}.md").read_text(encoding="utf-8") for page in pages)
    words = {word for code in re.findall("`[^`\n]+`", manual) for word in re.findall(r"\w+", code)}
    names = {name.rpartition(".")[2] for name, _ in pin.python_names()}
    assert names - words == set()


def test_what_the_public_functions_return_keeps_its_attributes():
    deck = apnap.Deck.load("red_burn", apnap.Cards.starter())
    game = apnap.Game([deck, deck], seed=7, first_player=0, mulligans=False)
    run = goldfish.run(deck, ["2 lands by turn 2"], games=1)
    returned = [
        (deck, "name cards main sideboard commanders maybeboard tokens recipe"),
        (game.choice, "player kind prompt options to_dict"),
        (game.choice.options[0], "index to_dict"),
        (game.view(0), "to_dict"),
        (game.clone().playout(seed=1), "winner reason"),
        (apnap.MCTS(4, worlds=1).analyse(game), "index policy values value nodes"),
        (apnap.evaluate(game, 0), "counts terms score win_chance"),
        (apnap.may(game, "p0 pass"), "outcome reason rules limits result to_dict"),
        (run, "result limits decks"),
        (apnap.Illegal("no"), "rules"),
        (apnap.Unsupported("no"), "reasons"),
        (learn.VectorEnv(1, cards=deck.cards), "reset step"),
    ]
    lost = [(each, n) for each, names in returned for n in names.split() if not hasattr(each, n)]
    assert lost == []
