"""A folder of replays, with a list of who sat where in each."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from apnap.agents.match import Match
from apnap.agents.tally import DRAW, Record
from apnap.core.errors import InvalidInput
from apnap.core.files import cause_of
from apnap.core.folders import make_folder
from apnap.core.spreadsheet import write_csv

MOST_REPLAYS = 100_000


class ReplayFolder:
    """A replay that cannot be saved is noted in `problems`: the results must not be lost for it."""

    def __init__(self, folder: str) -> None:
        self.folder = Path(folder)
        self.problems: dict[Path, str] = {}
        self._rows: dict[tuple[int, int], dict[str, Any]] = {}

    def path(self, match: Match, record: Record) -> Path:
        return self.folder / f"seed-{match.seed}-game-{record.number}.json"

    def make(self) -> None:
        make_folder(self.folder)

    def save(self, match: Match, record: Record) -> None:
        path = self.path(match, record)
        try:
            self.make()
            match.save_replay(record, str(path))
        except Exception as error:
            self.problems[path] = cause_of(error)
            return
        sides = match.sides_by_seat(record.number)
        row: dict[str, Any] = {"replay": path.name}
        for seat, side in enumerate(sides):
            row |= {f"deck_{seat}": match.decks[side].name, f"agent_{seat}": match.agents[side]}
        winner = None if record.winner in (None, DRAW) else sides.index(record.winner)
        row |= {"winner": winner, "ending": record.ending, "turns": record.turns}
        self._rows[match.seed, record.number] = row

    def first_losses(self, matches: Sequence[Match]) -> list[dict[str, Any]]:
        """A game that each deck and agent lost, in the order of the matches' sides."""
        found: dict[tuple[str, str], dict[str, Any]] = {}
        for _, row in sorted(self._rows.items()):
            for seat in range(len(matches[0].decks)):
                side = row[f"deck_{seat}"], row[f"agent_{seat}"]
                if row["winner"] not in (None, seat) and side not in found:
                    where = {"replay": str(self.folder / row["replay"]), "seat": seat}
                    found[side] = {"deck": side[0], "agent": side[1], **where}
        sides = [
            (deck.name, agent)
            for match in matches
            for deck, agent in zip(match.decks, match.agents, strict=True)
        ]
        return [found[side] for side in dict.fromkeys(sides) if side in found]

    def finish(self) -> None:
        """Write `games.csv`, in which `winner` is a seat. Raises if a replay was not saved."""
        if self._rows:
            write_csv(self.folder / "games.csv", [row for _, row in sorted(self._rows.items())])
        if self.problems:
            cause = self.problems[min(self.problems)]
            raise InvalidInput(f"{len(self.problems):,} replays were not saved: {cause}")
