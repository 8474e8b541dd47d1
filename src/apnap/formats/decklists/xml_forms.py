"""The forms in XML: MTGO's `.dek` and Cockatrice's `.cod`."""

import re
from dataclasses import replace
from xml.etree import ElementTree
from xml.parsers import expat

from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.formats.decklists import marks
from apnap.formats.decklists.listing import Line, Listing, Tally, Zone

_DEK, _COCKATRICE = "deck", "cockatrice_deck"
_DECLARATION = re.compile(r"\s*<\?xml[^>]*>", re.IGNORECASE)
_DEEPEST = 20


def read(text: str, source: str, most: int) -> Listing:
    return _Reader(source, most).read(text)


def write_cockatrice(listing: Listing) -> str:
    """Commanders go in the sideboard."""
    root = ElementTree.Element(_COCKATRICE, version="1")
    ElementTree.SubElement(root, "deckname").text = listing.name
    boards = {"main": [Zone.MAIN], "side": [Zone.SIDEBOARD, Zone.COMMANDERS]}
    for title, zones in (boards | {"tokens": [Zone.TOKENS]}).items():
        if lines := list(listing.in_zone(*zones)):
            zone = ElementTree.SubElement(root, "zone", name=title)
            for line in lines:
                card = ElementTree.SubElement(zone, "card", number=str(line.count), name=line.name)
                if line.set_code and line.number:
                    card.set("setShortName", line.set_code.upper())
                    card.set("collectorNumber", line.number)
    ElementTree.indent(root, "    ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


class _Reader:
    def __init__(self, source: str, most: int) -> None:
        self._source = source
        self._tally = Tally(most)
        self._open: list[str] = []
        self._name: list[str] = []
        self._board = "main"
        self._parser = expat.ParserCreate()
        self._parser.StartDoctypeDeclHandler = self._doctype
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = lambda _: self._open.pop()
        self._parser.CharacterDataHandler = self._characters

    def read(self, text: str) -> Listing:
        # The text is decoded already, and a resaved file may declare an encoding that it has lost.
        if declared := _DECLARATION.match(text):
            text = "\n" * declared[0].count("\n") + text[declared.end() :]
        try:
            self._parser.Parse(text.encode(errors="replace"), True)
        except expat.ExpatError as error:
            cause = f"is not well-formed XML: {expat.ErrorString(error.code)}"
            raise InvalidInput(f"{self._source}:{error.lineno}: {cause}") from None
        return Listing(self._tally.lines, "".join(self._name).strip(), self._source)

    @property
    def _where(self) -> str:
        return f"{self._source}:{self._parser.CurrentLineNumber}"

    def _doctype(self, name: str, *_: object) -> None:
        """Entities, which can expand without bound or read files, need one to be declared in."""
        self._check_root(name.lower())
        raise InvalidInput(f"{self._where}: a deck list may have no DOCTYPE and no entities")

    def _check_root(self, tag: str) -> None:
        if tag == "html":
            raise InvalidInput(f"{self._source}: is a web page; use the site's export instead")
        if tag not in (_DEK, _COCKATRICE):
            cause = f"{quoted(tag)} starts neither MTGO's .dek nor Cockatrice's .cod"
            raise InvalidInput(f"{self._where}: {cause}")

    def _start(self, written_tag: str, written: dict[str, str]) -> None:
        tag = written_tag.lower()
        fields = {key.lower(): value for key, value in written.items()}
        self._open.append(tag)
        if len(self._open) > _DEEPEST:
            raise InvalidInput(f"{self._where}: is nested too deeply")
        if len(self._open) == 1:
            self._check_root(tag)
        elif tag == "zone":
            self._board = fields.get("name", "")
        elif (self._open[0], tag) == (_DEK, "cards"):
            self._tally.add(self._mtgo_card(fields))
        elif tag == "card" and "sideboard_plan" not in self._open:
            self._tally.add(self._cockatrice_card(fields))

    def _characters(self, text: str) -> None:
        if self._open == [_COCKATRICE, "deckname"]:
            self._name.append(text)

    def _card(self, fields: dict[str, str], count_key: str) -> Line:
        count = marks.count_in(fields.get(count_key, ""), self._where)
        return marks.card_line(count, fields.get("name", ""), self._where)

    def _mtgo_card(self, fields: dict[str, str]) -> Line:
        is_aside = marks.truth_in(fields.get("sideboard", ""), self._where)
        return replace(
            self._card(fields, "quantity"), zone=Zone.SIDEBOARD if is_aside else Zone.MAIN
        )

    def _cockatrice_card(self, fields: dict[str, str]) -> Line:
        line = self._card(fields, "number")
        line = marks.with_printing(line, fields.get("setshortname"), fields.get("collectornumber"))
        return marks.put_on_named_board(line, self._board)
