"""Memory and worker processes: a live clone's size, growth over many games, and a second core.

    python benchmarks/resources.py DECK [DECK]

Memory is the peak resident size, so this needs Linux or macOS.
"""

import resource
import sys
from time import perf_counter

import click

import apnap
from apnap.agents import benchmark
from apnap.agents.match import Match

CLONES = 20_000
CHECKPOINTS = 5


def peak_kilobytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1024 if sys.platform == "darwin" else peak


def report_growth(decks: list[apnap.Deck], games: int) -> None:
    stride = games // CHECKPOINTS
    for start in range(0, stride * CHECKPOINTS, stride):
        for seed in range(start, start + stride):
            benchmark.played_out(decks, seed)
        click.echo(f"After {start + stride:,} games: {peak_kilobytes() / 1024:.1f} MB")


def report_clone(decks: list[apnap.Deck]) -> None:
    game = benchmark.mid_game(decks, 0)
    before = peak_kilobytes()
    clones = [game.clone() for _ in range(CLONES)]
    click.echo(f"A live clone: {(peak_kilobytes() - before) / len(clones):.1f} KB")


def report_workers(decks: list[apnap.Deck], games: int, rounds: int) -> None:
    """By the clock, with the start of the workers included.

    Two virtual cores may share one real one. The same games then take more CPU time as well.
    """
    match = Match(decks, ["random"] * len(decks), mulligans=False)
    runs: dict[int, list[tuple[float, float]]] = {1: [], 2: []}
    for _ in range(rounds):
        for workers, times in runs.items():
            started = perf_counter()
            cpu_seconds = match.play(games, workers).cpu_seconds
            times.append((perf_counter() - started, cpu_seconds))
    (one, one_cpu), (two, two_cpu) = min(runs[1]), min(runs[2])
    click.echo(f"One worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times")
    click.echo(f"CPU time of the games: {one_cpu:.1f} s and {two_cpu:.1f} s")


@click.command(help=__doc__)
@click.argument("paths", metavar="DECK [DECK]", nargs=-1, required=True)
@click.option("--forge", metavar="DIR", help="Forge's res folder.")
@click.option("--games", type=click.IntRange(CHECKPOINTS), default=1_000_000, show_default=True)
@click.option("--worker-games", type=click.IntRange(2), default=300_000, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=2, show_default=True)
def main(
    paths: tuple[str, ...], forge: str | None, games: int, worker_games: int, rounds: int
) -> None:
    try:
        cards = apnap.Cards.load(forge)
        decks = [apnap.Deck.load(path, cards) for path in (paths * 2)[: max(len(paths), 2)]]
        report_growth(decks, games)
        report_clone(decks)
        report_workers(decks, worker_games, rounds)
    except apnap.Error as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
