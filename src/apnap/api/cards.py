"""A pool of cards, looked up by name."""

from __future__ import annotations

import os

from apnap.core.errors import InvalidInput, Unsupported
from apnap.core.files import StrPath
from apnap.engine.state.card import Card
from apnap.formats.forge.fetch import fetched_folder
from apnap.formats.forge.library import ForgeLibrary
from apnap.formats.forge.translate.card import Translator


class Cards:
    """Card definitions. A script is translated when its card is first asked for."""

    def __init__(self, library: ForgeLibrary) -> None:
        self._library = library
        self._translator = Translator(library.token_script)
        self._translated: dict[str, Card | Unsupported] = {}

    @classmethod
    def load(cls, forge: StrPath | None = None) -> Cards:
        folder = forge or os.environ.get("APNAP_FORGE") or fetched_folder()
        if folder is None:
            raise InvalidInput("no cards: pass forge= or set APNAP_FORGE")
        return cls(ForgeLibrary.open(folder))

    def definition(self, name: str) -> Card:
        """Raises InvalidInput for an unknown name, and Unsupported for a card not modelled."""
        known = self._library.find(name)
        if known is None:
            raise InvalidInput(f"no card is named {name!r}")
        if known not in self._translated:
            try:
                self._translated[known] = self._translator.card(self._library.script(known))
            except Unsupported as error:
                self._translated[known] = error
        card = self._translated[known]
        if isinstance(card, Unsupported):
            raise Unsupported(str(card), card.reasons)
        return card
