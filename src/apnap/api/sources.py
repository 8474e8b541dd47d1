"""Where a pool's definitions come from: Forge's scripts, or the starter pool."""

from __future__ import annotations

import functools
import zlib
from typing import TYPE_CHECKING, Protocol

from apnap.api import starter
from apnap.core import spelling
from apnap.core.errors import InvalidInput
from apnap.engine.state.abilities import Resolvable
from apnap.engine.state.card import Card
from apnap.formats.forge.library import ForgeLibrary

if TYPE_CHECKING:
    from apnap.formats.card_json.files import CardFile
    from apnap.formats.forge.translate.card import Translator


class Source(Protocol):
    """`card` takes a name as `find` spells it."""

    @property
    def revision(self) -> str: ...

    def names(self) -> list[str]: ...

    def find(self, name: str) -> str | None: ...

    def nearest(self, name: str) -> list[str]: ...

    def card(self, name: str) -> Card: ...

    def token(self, stem: str) -> Card: ...


class ForgeSource:
    """Forge's `res` folder. The translator is imported when the first card is asked for."""

    def __init__(self, library: ForgeLibrary) -> None:
        self.library = library

    @property
    def revision(self) -> str:
        return self.library.revision

    def names(self) -> list[str]:
        return self.library.names()

    def find(self, name: str) -> str | None:
        return self.library.find(name)

    def nearest(self, name: str) -> list[str]:
        return self.library.nearest(name)

    def card(self, name: str) -> Card:
        return self._translator.card(self.library.script(name))

    def token(self, stem: str) -> Card:
        if self.library.token_script(stem) is None:
            hint = spelling.did_you_mean(stem, self.library.token_stems())
            raise InvalidInput(f"no token script is named {spelling.quoted(stem)}{hint}")
        return self._translator.token(stem)

    def excerpt(self, name: str, part: str) -> Resolvable:
        front, _, back = self.library.script(name).partition("\nALTERNATE")
        if f"name:{name}".lower() in map(str.strip, back.lower().split("\n")):
            return self._translator.excerpt(back, "" if part == "1" else part)  # its card's second
        return self._translator.excerpt(front, part)

    @functools.cached_property
    def _translator(self) -> Translator:
        from apnap.formats.forge.translate.card import Translator

        return Translator(self.library.token_script, self._script_if_any)

    def _script_if_any(self, name: str) -> str | None:
        return None if self.library.find(name) is None else self.library.script(name)


class StarterSource:
    """The starter pool. A card is decoded when it is first asked for."""

    def __init__(self) -> None:
        from apnap.formats.card_json.files import CardFile

        self._files = [CardFile.read(path) for path in starter.card_files()]
        self._places: dict[str, tuple[str, CardFile, int]] = {
            spelling.fold(name): (name, file, index)
            for file in self._files
            for index, name in enumerate(file.names)
        }
        commander_file = self._files[starter.card_files().index(starter.COMMANDER_CARDS)]
        self.for_commander = frozenset(commander_file.names)

    @property
    def revision(self) -> str:
        checksum = zlib.crc32("".join(file.text for file in self._files).encode())
        return f"starter pool ({len(self._places)} cards, checksum {checksum:08x})"

    def names(self) -> list[str]:
        return [self._places[key][0] for key in sorted(self._places)]

    def find(self, name: str) -> str | None:
        place = self._places.get(spelling.fold(name))
        return place[0] if place else None

    def nearest(self, name: str) -> list[str]:
        return spelling.nearest(name, self.names())

    def card(self, name: str) -> Card:
        _, file, index = self._places[spelling.fold(name)]
        return file.card(index)

    def token(self, stem: str) -> Card:
        raise InvalidInput(
            f"the token script {spelling.quoted(stem)} needs Forge's cards: run `apnap cards fetch`"
        )
