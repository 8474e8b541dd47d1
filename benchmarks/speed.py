"""Turns a CPU second on real decks, beside manabot's Rust engine in the same run.

    python benchmarks/speed.py DECKS --manabot PYTHON BASELINE

DECKS holds bench/ with the Old School decks and meta/standard/ with the Standard ones. PYTHON is an
interpreter that has manabot, and BASELINE a script that it runs as `BASELINE DECK DECK --seconds N`
to print JSON with `turns_per_s` and `clone_us`. The measures take turns, and each keeps its best.
"""

import json
import statistics
import subprocess
from collections import defaultdict
from pathlib import Path

import click

import apnap
from apnap.agents import benchmark

OLD_SCHOOL = [
    ("bolt", "bolt"),
    ("white_weenie", "white_weenie"),
    ("robots", "robots"),
    ("jeskai_aggro", "troll_disk"),
]
MODES = {
    "Playout": benchmark.played_out,
    "Stepped": benchmark.stepped,
    "Heuristic": benchmark.played_by_heuristic,
}
CLONED_GAMES = 5

Pair = tuple[Path, Path]


def matchups(folder: Path) -> dict[str, list[Pair]]:
    standard = sorted(folder.glob("meta/standard/*.dck"))
    if len(standard) < 2:
        raise click.ClickException(f"{folder / 'meta/standard'} has no pair of .dck files")
    return {
        "Old School": [
            (folder / f"bench/{first}.dck", folder / f"bench/{second}.dck")
            for first, second in OLD_SCHOOL
        ],
        "Standard": list(zip(standard[::2], standard[1::2], strict=False)),
    }


def manabot(command: tuple[str, str], pair: Pair, seconds: float) -> dict[str, float]:
    arguments = [*command, *map(str, pair), "--seconds", str(seconds)]
    run = subprocess.run(arguments, capture_output=True, text=True, check=False)
    if run.returncode:
        raise click.ClickException(f"{command[1]} failed:\n{run.stderr}")
    return json.loads(run.stdout.splitlines()[-1])


def clone_microseconds(decks: list[apnap.Deck]) -> float:
    games = [benchmark.mid_game(decks, seed) for seed in range(CLONED_GAMES)]
    return statistics.median(benchmark.microseconds(game.clone, 0.02) for game in games)


def row(name: str, rates: list[float], yardstick: float) -> str:
    cells = [
        f"{rate:>11,.0f}" + (f"{rate / yardstick:>6.1f} M" if yardstick else "") for rate in rates
    ]
    return f"{name:<46}{''.join(cells)}"


@click.command(help=__doc__)
@click.argument("folder", metavar="DECKS", type=click.Path(exists=True, path_type=Path))
@click.option("--manabot", "peer", nargs=2, type=click.Path(exists=True, dir_okay=False))
@click.option("--forge", metavar="DIR", help="Forge's res folder.")
@click.option("--rounds", type=click.IntRange(1), default=8, show_default=True)
@click.option("--seconds", default=0.5, show_default=True, help="CPU time for each measure.")
def main(
    folder: Path, peer: tuple[str, str] | None, forge: str | None, rounds: int, seconds: float
) -> None:
    groups = matchups(folder)
    try:
        cards = apnap.Cards.load(forge)
        decks = {
            pair: [apnap.Deck.load(path, cards) for path in pair]
            for pairs in groups.values()
            for pair in pairs
        }
        for each in decks.values():
            benchmark.played_out(each, 0)  # Cards are translated on first use.
    except apnap.Error as error:
        raise click.ClickException(str(error)) from error

    bolt = groups["Old School"][0]
    best: dict[tuple[Pair, str], float] = defaultdict(float)
    theirs, clones = [], []
    for _ in range(rounds):
        for pairs in groups.values():
            if peer:
                theirs.append(manabot(peer, bolt, seconds))
            for pair in pairs:
                for mode, play in MODES.items():
                    rate = benchmark.rates(play, decks[pair], seconds)["turns_per_second"]
                    best[pair, mode] = max(best[pair, mode], rate)
        clones.append(clone_microseconds(decks[bolt]))

    yardstick = max((each["turns_per_s"] for each in theirs), default=0.0)
    click.echo(f"Turns a CPU second, apnap {'compiled' if apnap.COMPILED else 'interpreted'}")
    click.echo(" " * 46 + "".join(f"{mode:>{19 if peer else 11}}" for mode in MODES))
    for group, pairs in groups.items():
        for pair in pairs:
            name = " v ".join(dict.fromkeys(path.stem for path in pair))
            click.echo(row(name, [best[pair, mode] for mode in MODES], yardstick))
        means = [statistics.geometric_mean(best[pair, mode] for pair in pairs) for mode in MODES]
        click.echo(row(f"{group}, geometric mean", means, yardstick) + "\n")
    click.echo(f"Clone on bolt: {min(clones):.2f} µs")
    if peer:
        their_clone = min(each["clone_us"] for each in theirs)
        click.echo(f"manabot: M = {yardstick:,.0f} turns a second, clone {their_clone:.1f} µs")


if __name__ == "__main__":
    main()
