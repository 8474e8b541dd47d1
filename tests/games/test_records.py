"""Perft counts and playthroughs, which show every change in what a player is offered."""

import runpy
from pathlib import Path

from apnap import Cards, Game
from apnap.proof.records import perft

HERE = Path(__file__).parent


def test_the_records_are_those_of_this_engine():
    records = runpy.run_path(str(HERE.parent.parent / "scripts" / "refresh_records.py"))[
        "records"
    ]()
    assert len(records) == 4
    for path, text in records.items():
        assert path.read_text() == text, f"if {path.name} should change, run refresh_records.py"


def test_perft_counts_every_attack_and_block_once():
    """Three attackers, of which one flies, and two blockers, of which one has reach."""
    game = Game.from_puzzle(HERE / "perft" / "combat.pzl", Cards.starter())
    assert perft(game, 3) == 2**3
    for _ in range(3):
        game.choose(1)
    assert perft(game, 2) == (3 + 1) * (2 + 1)
