"""Count the decks and puzzles that can be played whole.

APNAP_FORGE=path/to/res python scripts/measure_reach.py PATH...

A path is a deck, a `.pzl` file, or a folder or zip archive of them. A deck counts if its main deck
and its commanders are supported, and a puzzle if its position opens. `--why` lists the others.
"""

import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import click

import apnap


def files_at(path: Path, scratch: Path) -> Iterator[Path]:
    if path.is_dir():
        for each in sorted(path.iterdir()):
            yield from files_at(each, scratch)
    elif path.suffix == ".zip":
        folder = Path(tempfile.mkdtemp(dir=scratch))
        with zipfile.ZipFile(path) as archive:
            archive.extractall(folder)
        yield from files_at(folder, scratch)
    else:
        yield path


def obstacles(file: Path, cards: apnap.Cards) -> list[str]:
    """What keeps it from being played: unsupported cards, or else the error."""
    try:
        if file.suffix == ".pzl":
            apnap.Game.from_puzzle(file, cards)
            return []
        deck = apnap.Deck.load(file, cards)
    except apnap.Unsupported as error:
        return list(error.reasons) or [str(error)]
    except apnap.Error as error:
        return [str(error).removeprefix(str(file))]
    return [name for name in (*deck.main, *deck.commanders) if deck.cards.missing(name)]


@click.command(help=__doc__)
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--why", is_flag=True, help="List what stands in the way of each.")
def main(paths: tuple[Path, ...], why: bool) -> None:
    cards = apnap.Cards.load()
    with tempfile.TemporaryDirectory() as scratch:
        for path in paths:
            found = {file: obstacles(file, cards) for file in files_at(path, Path(scratch))}
            whole = sum(not each for each in found.values())
            print(f"{path.name}: {whole:,} of {len(found):,} ({whole / max(len(found), 1):.1%})")
            for file, each in found.items():
                if why and each:
                    print(f"  {file.name}\t" + "\t".join(each))


if __name__ == "__main__":
    main()
