"""Time and memory of `apnap catalog sync` on a file the size of Scryfall's `default_cards`.

    scripts/with_postgres python benchmarks/catalog.py SAMPLES.jsonl.gz

The file is made from sample card objects, and served on this machine. PostgreSQL is measured if
APNAP_POSTGRES names a server on which a database may be made. It needs Linux or macOS.
"""

import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import uuid
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import perf_counter
from typing import Any

import click

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.postgres import empty_database
from support.scryfall import ScryfallServer

# The proportions of Scryfall's file in July 2026: 116,600 printings of 38,500 cards in 623 MB.
PRINTINGS_A_CARD = 116_600 / 38_500
BYTES_A_PRINTING = 623e6 / 116_600


def write_file(samples: Path, target: Path, printings: int) -> int:
    """Each card is a sample under a new name and id. Returns the size unpacked."""
    with gzip.open(samples, "rb") as file:
        lines = file.read().splitlines()
    # The samples lack the image addresses that were added later, and are that much smaller.
    lacking = int(BYTES_A_PRINTING - sum(map(len, lines)) / len(lines))
    objects = [json.loads(line) for line in lines]
    chance = random.Random(1)
    cards = [new_id(chance) for _ in range(round(printings / PRINTINGS_A_CARD))]
    numbers = [*range(len(cards)), *chance.choices(range(len(cards)), k=printings - len(cards))]
    chance.shuffle(numbers)
    with gzip.open(target, "wb", compresslevel=1) as file:
        for number in numbers:
            card = renamed(objects[number % len(objects)], number, cards[number])
            card["id"] = new_id(chance)
            card["released_at"] = f"{chance.randint(1993, 2026)}-{chance.randint(1, 12):02}-01"
            address = f"https://cards.example/thumb/front/{card['id']}.webp "
            card["padding"] = (address * (lacking // len(address) + 1))[:lacking]
            file.write(json.dumps(card, ensure_ascii=False, separators=(",", ":")).encode() + b"\n")
        return file.tell()


def new_id(chance: random.Random) -> str:
    return str(uuid.UUID(int=chance.getrandbits(128)))


def renamed(sample: dict[str, Any], number: int, oracle_id: str) -> dict[str, Any]:
    card = sample | {"name": f"{sample['name']} {number}"}
    if "oracle_id" in card:
        card["oracle_id"] = oracle_id
    if "card_faces" in card:
        card["card_faces"] = [renamed(face, number, oracle_id) for face in card["card_faces"]]
    return card


def measure(title: str, place: str, server: ScryfallServer) -> None:
    command = [sys.executable, "-m", "apnap", "catalog", "sync", "--json", "--api", server.url]
    server.downloads = 0
    start = perf_counter()
    with subprocess.Popen(
        command,
        env=os.environ | {"APNAP_CATALOG": place},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        verdict = json.load(process.stdout)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    seconds = perf_counter() - start
    if process.returncode:
        raise click.ClickException(verdict["reason"])
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    result = verdict["result"]
    click.echo(
        f"{title:<26} {seconds:6.1f} s, {usage.ru_utime + usage.ru_stime:5.1f} s of CPU,"
        f" {megabytes:4.0f} MB, {server.downloads} downloads: {result['added']:,} added,"
        f" {result['updated']:,} updated, {result['cards']:,} cards"
    )


def measure_all(title: str, place: str, server: ScryfallServer, file: Path) -> None:
    server.publish(file, "2026-07-31")
    measure(f"{title}, first", place, server)
    measure(f"{title}, unchanged", place, server)
    server.publish(file, "2026-08-01")
    measure(f"{title}, next day", place, server)


@click.command(help=__doc__)
@click.argument("samples", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--printings", type=click.IntRange(10), default=116_000, show_default=True)
@click.option("--keep", type=click.Path(path_type=Path), help="Keep the file here, and reuse it.")
@click.option("--only", type=click.Choice(["sqlite", "postgres"]))
def main(samples: Path, printings: int, keep: Path | None, only: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder, ScryfallServer() as server:
        file = keep or Path(folder, "cards.jsonl.gz")
        if not file.exists():
            # Apart, because a command's peak memory starts from that of the process that runs it.
            with ProcessPoolExecutor(1) as worker:
                size = worker.submit(write_file, samples, file, printings).result()
            click.echo(f"{printings:,} printings in {size / 1e6:.0f} MB")
        if only != "postgres":
            database = Path(folder, "catalog.sqlite")
            measure_all("SQLite", str(database), server, file)
            click.echo(f"The SQLite file has {database.stat().st_size / 1e6:.0f} MB")
        if only != "sqlite" and (postgres := os.environ.get("APNAP_POSTGRES")):
            with empty_database(postgres) as url:
                measure_all("PostgreSQL", url, server, file)


if __name__ == "__main__":
    main()
