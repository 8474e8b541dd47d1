"""How the time of a turn grows with the board and the stack. Games are stepped from Python.

python benchmarks/crowds.py
"""

import random
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import process_time

import click

import apnap

SIZES = (100, 1_000)
CARDS = Path(__file__).with_suffix(".json")


def position(**zones: list[str]) -> apnap.Game:
    lines = [f"{zone}={';'.join(names)}" for zone, names in zones.items()]
    lines += ["p0life=100000", "p1life=100000", "p0library=Plains", "p1library=Plains"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "crowd.pzl")
        path.write_text("\n".join(["[state]", *lines]))
        return apnap.Game.from_puzzle(path, apnap.Cards.starter(CARDS), stops="all")


def army(size: int) -> list[str]:
    return ["Glorious Anthem", *["Mourner|IsToken"] * size]


def fight(game: apnap.Game, size: int) -> None:
    """All attack. Blocks, the division of damage and the order of triggers are random."""
    chance = random.Random(size)
    while game.turn == 1 and (choice := game.choice) is not None:
        count = len(choice.options)
        game.choose(count - 1 if choice.kind == "attack" else chance.randrange(count))


def sweep(game: apnap.Game, size: int) -> None:
    """Cast the one card in hand, and let every trigger resolve."""
    game.choose(1)
    while game.turn == 1:
        game.choose(0)


def pile_up(game: apnap.Game, size: int) -> None:
    """Activate an ability `size` times, and let them all resolve."""
    for _ in range(size):
        game.choose(1)
    while game.turn == 1:
        game.choose(0)


TRIALS: dict[str, tuple[Callable[[int], apnap.Game], Callable[[apnap.Game, int], None]]] = {
    "Combat, with that many tokens a side": (
        lambda size: position(p0battlefield=army(size), p1battlefield=army(size)),
        fight,
    ),
    "Wrath of God, and the death triggers": (
        lambda size: position(p0battlefield=army(size) + ["Plains"] * 4, p0hand=["Wrath of God"]),
        sweep,
    ),
    "A stack of that many abilities": (lambda size: position(p0battlefield=["Idol"]), pile_up),
}


def least_seconds(name: str, rounds: int) -> list[float]:
    """For each size. The sizes take turns."""
    build, play = TRIALS[name]
    starts = [build(size) for size in SIZES]
    best = [float("inf")] * len(SIZES)
    for _ in range(rounds):
        for index, size in enumerate(SIZES):
            game = starts[index].clone()
            started = process_time()
            play(game, size)
            best[index] = min(best[index], process_time() - started)
            if game.outcome is not None:
                raise click.ClickException(f"{name}: the game ended early: {game.outcome}")
    return best


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(1), default=15, show_default=True)
def main(rounds: int) -> None:
    click.echo(f"{'CPU milliseconds':<40}{SIZES[0]:>8,}{SIZES[1]:>8,}{'Ratio':>8}")
    for name in TRIALS:
        small, large = least_seconds(name, rounds)
        click.echo(f"{name:<40}{small * 1e3:>8.2f}{large * 1e3:>8.2f}{large / small:>8.1f}")


if __name__ == "__main__":
    main()
