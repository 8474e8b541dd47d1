"""Rewrite the perft counts and playthroughs in tests/games. Read the diff before committing it."""

from pathlib import Path

from apnap import Cards, Deck, Game
from apnap.core.files import write_text
from apnap.proof.records import perft, playthrough

GAMES = Path(__file__).parent.parent / "tests" / "games"
DEPTH = 6
TURNS = 12


def records() -> dict[Path, str]:
    cards = Cards.starter()
    counts = [
        f"{path.name}: "
        + " ".join(str(perft(Game.from_puzzle(path, cards), n + 1)) for n in range(DEPTH))
        for path in sorted(GAMES.glob("perft/*.pzl"))
    ]
    found = {GAMES / "perft" / "counts.txt": "\n".join([*counts, ""])}
    for path in sorted(GAMES.glob("playthroughs/*.txt")):
        decks = [Deck.load(name, cards) for name in path.stem.split("-vs-")]
        found[path] = playthrough(Game(decks, seed=1, mulligans=False, turn_limit=TURNS), seed=1)
    return found


if __name__ == "__main__":
    for path, text in records().items():
        write_text(path, text)
