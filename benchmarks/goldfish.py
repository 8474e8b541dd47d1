"""How long `apnap goldfish` takes to find how often a deck casts its commander by turn 4.

    python benchmarks/goldfish.py [--games 1000] [--jobs 2] [--property TEXT] DECK_OR_FOLDER...

Each row is the real command, start-up included, first with no pilot and then with one. It is held
to `--jobs` cores where the system allows. Cards that are not modelled are played as blanks.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import apnap
from apnap.api.deck_reading import deck_files
from apnap.decks.facts import facts_of

HEADINGS = (
    "Deck",
    "Commander's cost",
    "Blanks",
    "Pilot",
    "Wall seconds",
    "CPU seconds",
    "Possible",
    "Achievable",
    "Time-outs",
)


def timed(arguments: list[str]) -> tuple[float, float, dict[str, Any]]:
    """The wall seconds, the CPU seconds and the verdict."""
    command = [sys.executable, "-m", "apnap", "goldfish", *arguments, "--blanks", "--json"]
    start, before = time.perf_counter(), os.times()
    answer = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    wall, after = time.perf_counter() - start, os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])  # the children's
    return wall, cpu, json.loads(answer.stdout)


def rows(path: str, arguments: list[str], cards: apnap.Cards) -> None:
    deck = apnap.Deck.load(path, cards)
    costs = " and ".join(str(facts_of(deck.cards, name).mana_value) for name in deck.commanders)
    for pilot, flags in (("no", ["--no-pilot"]), ("yes", [])):
        wall, cpu, verdict = timed([path, *arguments, *flags])
        if verdict["outcome"] != "supported":
            print(f"| {deck.name} | {verdict['reason']} |")
            return
        result = verdict["result"]
        counts = (result[key] for key in ("possible", "achievable", "timeouts"))
        shares = ["" if count is None else f"{count / result['games']:.1%}" for count in counts]
        cells = [deck.name, costs, len(result["blanks"]), pilot, f"{wall:.1f}", f"{cpu:.1f}"]
        print("|", " | ".join(map(str, cells + shares)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("decks", nargs="*", default=["red_green_commander"])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--property", default="Commander cast by turn 4")
    given = parser.parse_args()
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: given.jobs])
    arguments = [f"--{key}={value}" for key, value in vars(given).items() if key != "decks"]
    cards = apnap.Cards.load()
    print("|", " | ".join(HEADINGS), "|\n" + "|---" * len(HEADINGS) + "|")
    for place in given.decks:
        for path in deck_files(place) if Path(place).is_dir() else [place]:
            rows(str(path), arguments, cards)


if __name__ == "__main__":
    main()
