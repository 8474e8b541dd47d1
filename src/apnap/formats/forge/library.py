"""Forge's `res` folder as a library of card scripts, token scripts and editions."""

import functools
import re
from pathlib import Path
from typing import Self

from apnap.core import spelling
from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath, cause_of, read_text
from apnap.formats.forge.cardsfolder import MAX_SCRIPT_BYTES, CardsFolder
from apnap.formats.forge.editions import Edition, read_edition
from apnap.formats.forge.flavor_names import flavor_names
from apnap.formats.forge.index import build_index, is_current, load_index, name_key, names_in

# `fetch` leaves the commit that it brought in this file of the `res` folder.
REVISION_FILE = "REVISION"


class ForgeLibrary:
    """Finds scripts by name and reads them on demand. It keeps no file open, and it pickles."""

    def __init__(self, res: Path) -> None:
        self.res = res
        self._cards = CardsFolder(res / "cardsfolder")
        self._index = load_index(self._cards)
        self._checked_every_file = False
        self._editions: list[Edition] | None = None

    @classmethod
    def open(cls, res: StrPath) -> Self:
        """Open a `res` folder, or the Forge release or checkout that holds one."""
        given = Path(res).expanduser()
        try:
            for folder in (given, given / "res", given / "forge-gui" / "res"):
                if (folder / "cardsfolder").is_dir():
                    return cls(folder.resolve())
            if not given.exists():
                problem = "no such folder"
            elif "cardsfolder" in (given.name, given.parent.name):
                problem = "give Forge's res folder, the one that holds cardsfolder"
            else:
                problem = "is not Forge's res folder: it has no cardsfolder"
        except OSError as error:
            problem = f"cannot be read: {cause_of(error)}"
        raise InvalidInput(f"{res}: {problem}")

    def __len__(self) -> int:
        return self._index.count

    @property
    def revision(self) -> str:
        """A short description of the card scripts, the same for the same scripts anywhere."""
        self._notice_edits()
        marker = self.res / REVISION_FILE
        commit = f" {read_text(marker).strip()[:8]}" if marker.is_file() else ""
        return f"Forge{commit} ({len(self):,} card scripts, checksum {self._index.checksum})"

    def names(self) -> list[str]:
        """One name for each script: its front face's, or `A // B` for split cards and Rooms.

        A second script with the same name is listed as `Name [its/path.txt]`.
        """
        self._notice_edits()
        return self._index.names()

    def names_by_types(self) -> dict[int, list[str]]:
        """The name of every face, under its bit set of types."""
        from apnap.formats.forge.face_names import names_by_types

        self._notice_edits()
        return names_by_types(self._cards, self._index.checksum)

    def find(self, name: str) -> str | None:
        """A card's name as `names` lists it, from either face's, in any case or accents."""
        entry = self._lookup(name)
        return entry[0] if entry else None

    @functools.cached_property
    def flavor_names(self) -> dict[str, str]:
        """Cards' names, under the `name_key` of each name that only a printing bears."""
        return flavor_names(self.res)

    def nearest(self, name: str) -> list[str]:
        """Up to three cards whose names resemble `name`, the closest first."""
        wanted, keys = name_key(name), self._index.keys()
        shortened = [key for key in keys if key.startswith(f"{wanted},")]  # Legends' first names.
        close = spelling.nearest(wanted, spelling.shortlist(wanted, keys))
        found = (self.find(key) for key in shortened[:3] + close)
        return list(dict.fromkeys(filter(None, found)))[:3]

    def script(self, name: str) -> str:
        """The text of a card's script, as written: `CopyFaceFrom` lines are not expanded."""
        entry = self._lookup(name)
        if entry is None:
            hint = "".join(f"; did you mean {close!r}?" for close in self.nearest(name)[:1])
            raise InvalidInput(f"no card is named {spelling.quoted(name)}{hint}")
        found, address = entry
        script = self._cards.read(address)
        if names_in(script)[0] != found and self._notice_edits():
            return self.script(name)
        return script

    def token_script(self, stem: str) -> str | None:
        """The text of the token script `tokenscripts/STEM.txt`, or None if there is none."""
        if not re.fullmatch(r"[^/\\:\0]+", stem) or len(stem.encode(errors="replace")) > 200:
            return None
        for spelled in (stem, stem.lower()):
            path = self.res / "tokenscripts" / f"{spelled}.txt"
            if path.is_file():
                return read_text(path, MAX_SCRIPT_BYTES)
        return None

    def token_stems(self) -> list[str]:
        """The stem of every token script."""
        return sorted(path.stem for path in self.res.glob("tokenscripts/[!.]*.txt"))

    def editions(self) -> list[Edition]:
        """Every set, oldest first. They are read on the first call."""
        if self._editions is None:
            editions = map(read_edition, self.res.glob("editions/[!.]*.txt"))
            self._editions = sorted(editions, key=lambda edition: (edition.date, edition.code))
        return list(self._editions)

    def _lookup(self, name: str) -> tuple[str, str] | None:
        entry = self._index.lookup(name)
        if entry is None and self._notice_edits():
            return self._index.lookup(name)
        return entry

    def _notice_edits(self) -> bool:
        """Rebuild the index if a script was edited in place, and say whether one was.

        Opening looks only at the folders, to be quick. This looks at every file, once.
        """
        if self._checked_every_file:
            return False
        self._checked_every_file = True
        if is_current(self._index, self._cards):
            return False
        self._index = build_index(self._cards)
        return True
