"""How much faster one build is than another, on the matchups of speed.py.

    python benchmarks/builds.py DECKS OLD NEW

OLD and NEW are folders that `pip install --no-deps --target` has filled. The builds take turns at
the same games, and each figure is the median of NEW's rate over OLD's, in turns a CPU second.
"""

import multiprocessing
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import click

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def use(build: Path) -> None:
    sys.path.insert(0, str(build))


@cache
def groups(folder: Path) -> dict[str, list[list[object]]]:
    from speed import matchups

    import apnap

    cards = apnap.Cards.load()
    return {
        name: [[apnap.Deck.load(path, cards) for path in pair] for pair in pairs]
        for name, pairs in matchups(folder).items()
    }


def plan(folder: Path) -> list[tuple[str, str, int]]:
    from speed import MODES

    found = groups(folder)
    return [(name, mode, n) for name in found for mode in MODES for n in range(len(found[name]))]


def rate(folder: Path, group: str, mode: str, pair: int, seeds: range) -> float:
    from speed import MODES

    decks = groups(folder)[group][pair]
    MODES[mode](decks, 0)
    began = time.process_time()
    turns = sum(MODES[mode](decks, seed)[0] for seed in seeds)
    return turns / (time.process_time() - began)


@click.command(help=__doc__)
@click.argument("folder", metavar="DECKS", type=FOLDER)
@click.argument("old", type=FOLDER)
@click.argument("new", type=FOLDER)
@click.option("--rounds", type=click.IntRange(1), default=20, show_default=True)
@click.option("--games", type=click.IntRange(1), default=25, show_default=True)
def main(folder: Path, old: Path, new: Path, rounds: int, games: int) -> None:
    fresh = multiprocessing.get_context("spawn")
    ratios: dict[tuple[str, str], list[float]] = {}
    with (
        ProcessPoolExecutor(1, fresh, use, (old,)) as first,
        ProcessPoolExecutor(1, fresh, use, (new,)) as second,
    ):
        for group, mode, pair in first.submit(plan, folder).result():
            for start in range(0, rounds * games, games):
                job = (folder, group, mode, pair, range(start, start + games))
                before, after = (each.submit(rate, *job).result() for each in (first, second))
                ratios.setdefault((group, mode), []).append(after / before)
    for (group, mode), found in ratios.items():
        click.echo(f"{group:<12}{mode:<11}{statistics.median(found):.3f}")


if __name__ == "__main__":
    main()
