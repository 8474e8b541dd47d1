"""How time and memory grow when a job is ten times its usual size.

python benchmarks/scaling.py [JOB...]
"""

import gc
import json
import tempfile
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from time import process_time

import click

import apnap
from apnap.agents.match import Match
from apnap.api.cards import names_to_draw
from apnap.api.collection import Collection
from apnap.formats.card_json.files import card_document
from apnap.proof.checking import read_checks, run_checks

FACTOR = 10
CARDS = apnap.Cards.starter()
NAMES = names_to_draw(CARDS)

# Each prepares a job of a size, with a file to use, and returns what is measured.
Work = Callable[[], object]


def deck(cards: int, path: Path) -> Work:
    path.write_text("".join(f"1 {NAMES[n % len(NAMES)]}\n" for n in range(cards)))
    return lambda: apnap.Game([apnap.Deck.load(path, CARDS)] * 2, seed=1).view(0).to_dict()


def collection(rows: int, path: Path) -> Work:
    lines = (f'2,"{NAMES[n % len(NAMES)]}",m21,{n}\n' for n in range(rows))
    path.write_text("Count,Name,Edition,Collector Number\n" + "".join(lines))
    return lambda: Collection.load(path, CARDS)


def position(objects: int, path: Path) -> Work:
    board = "Mountain;Grizzly Bears|Counters:P1P1=1;Mogg Fanatic|Tapped;Serra Angel;"
    piles = {"battlefield": board * (objects // 16), "graveyard": "Shock;" * (objects // 4)}
    path.write_text("".join(f"p{n}{zone}={pile}\n" for n in (0, 1) for zone, pile in piles.items()))
    return lambda: apnap.Game.from_puzzle(path, CARDS).view(0).to_dict()


def long_game(moves: int) -> apnap.Game:
    """Both players only draw and discard, so the board stays the same size."""
    lands = apnap.Deck({"Mountain": 200}, CARDS)
    game = apnap.Game([lands, lands], seed=1, stops="all")
    for _ in range(moves):
        game.choose(0)
    return game


def save(moves: int, path: Path) -> Work:
    game = long_game(moves)

    def work() -> object:
        game.save(path)
        return apnap.Game.load(path).history(0)

    return work


def replay(moves: int, path: Path) -> Work:
    long_game(moves).save_replay(path)
    return lambda: apnap.Game.load(path)


def card_file(cards: int, path: Path) -> Work:
    document = card_document(map(CARDS.definition, NAMES[:100]))
    document["cards"] = [document["cards"][n % 100] | {"name": f"Card {n}"} for n in range(cards)]
    path.write_text(json.dumps(document))
    return lambda: apnap.Cards.starter(path).revision


def cases(count: int, path: Path) -> Work:
    case = "p1life=5\np0 cast new Shock -> p1\nresolve\nexpect p1 life 3\n\n"
    path = path.with_suffix(".pzl")
    path.write_text("".join(f"[case c{n}]\n{case}" for n in range(count)))
    return lambda: run_checks(read_checks([path]), CARDS)


def games(count: int, path: Path) -> Work:
    decks = [apnap.Deck.load(name, CARDS) for name in ("red_burn", "white_weenie")]
    return lambda: Match(decks, ["heuristic"] * 2).play(count)


JOBS: dict[str, tuple[Callable[[int, Path], Work], int, str]] = {
    "deck": (deck, 100, "cards"),
    "collection": (collection, 1_000, "rows"),
    "position": (position, 160, "objects"),
    "save": (save, 500, "moves"),
    "replay": (replay, 500, "moves"),
    "card_file": (card_file, 200, "cards"),
    "cases": (cases, 200, "cases"),
    "games": (games, 200, "games"),
}


def seconds(work: Work) -> float:
    gc.collect()
    started = process_time()
    work()
    return process_time() - started


def peak_bytes(work: Work) -> int:
    """Of what Python's allocator hands out."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@click.command()
@click.argument("names", metavar="[JOB]...", nargs=-1, type=click.Choice(list(JOBS)))
@click.option("--rounds", default=3, help="The sizes take turns, and the best time of each counts.")
def main(names: tuple[str, ...], rounds: int) -> None:
    click.echo("| Job | Usual size | CPU ms | At ten times | Peak MB | At ten times |")
    click.echo("|---" * 6 + "|")
    for name in names or JOBS:
        prepare, size, unit = JOBS[name]
        with tempfile.TemporaryDirectory() as folder:
            pair = [prepare(each, Path(folder, str(each))) for each in (size, size * FACTOR)]
            times = [[seconds(work) for work in pair] for _ in range(rounds)]
            usual, large = map(min, zip(*times, strict=True))
            low, high = map(peak_bytes, pair)
        click.echo(
            f"| `{name}` | {size:,} {unit} | {1000 * usual:.1f} | x{large / usual:.1f}"
            f" | {low / 2**20:.2f} | x{high / low:.1f} |"
        )


if __name__ == "__main__":
    main()
