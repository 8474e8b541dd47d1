"""Lists with a card on each line, which differ only in their marks.

Arena, MTGO, Moxfield    4 Lightning Bolt (M10) 146 *F*
Archidekt                4x Lightning Bolt (m10) 146 [Removal] ^Have,#37d67a^
XMage, .dec, .mwDeck     SB: 4 [M10:146] Lightning Bolt
"""

import re
from dataclasses import replace

from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.formats.decklists import marks
from apnap.formats.decklists.listing import Line, Listing, Tally, Zone

_TIMES = "x\N{MULTIPLICATION SIGN}"
_COUNT_FIRST = re.compile(rf"(?:[-*\N{{BULLET}}] )?([0-9]+)(?:X| ?[{_TIMES}])? (.+)")
_COUNT_LAST = re.compile(rf"(.+) (?:[X{_TIMES}] ?([0-9]+)|\(([0-9]{{1,2}})\))")
_BAD_COUNT = re.compile(rf"-[0-9]+[X{_TIMES}]? |[0-9]+[.,][0-9]{{1,2}} |[0-9]+[X{_TIMES}]?$")

_COMMENT = re.compile(r"(?://+|#+|;) ?!?(.*)")
_RULE = re.compile(r"[-=_*~`]{3,}")
_NAME = re.compile(r"(?:deck ?)?name ?: ?(.*)", re.IGNORECASE)
_SETTING = re.compile(r"layout (?:main|sideboard):|(?:author|creator|format) ?:", re.IGNORECASE)
_PREFIX = re.compile(r"([A-Za-z ]+): ?(.+)")
_HEADING = re.compile(
    r"[-=*\[ ]*(?P<title>.+?)(?P<size> ?[(\[][0-9]+(?: cards?)?[)\]]|(?: -|:|(?<=board)) ?[0-9]+)?"
    r"(?P<colon> ?:)?[-=*\] ]*",
    re.IGNORECASE,
)

_LABEL = re.compile(r" \^[^^]*\^| \*(?![FE]\*|CMDR\*)[A-Z]{2,}\*", re.IGNORECASE)
_COMMANDER_MARK = re.compile(r" (?:\*CMDR\*|# ?!Commander\b)", re.IGNORECASE)
_REMARK = re.compile(r" #(?![0-9]).*")
_CATEGORIES = re.compile(r"(.+?) \[([^\[\]]*)\]( \([FE]\)| \*[FE]\*)?")

_ASIDE = (Zone.SIDEBOARD, Zone.MAYBEBOARD)
_LONGEST_HEADING = 60
_MOST_COMMANDERS = 2  # CR 702.124


def read(text: str, source: str, most: int) -> Listing:
    return _Reader(source, most).read(text)


def has_counted_line(text: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*[0-9]+[xX]?[ \t]+\S", text))


class _Reader:
    def __init__(self, source: str, most: int) -> None:
        self._source = source
        self._tally = Tally(most)
        self._name = ""
        self._board = "main"
        self._under_heading: list[Line] = []
        self._has_subheadings = False
        self._has_marked_sideboard = False
        self._is_about = False
        self._blanks = 0
        self._uncounted: list[Line] = []
        self._headings: dict[str, str] = {}

    def read(self, text: str) -> Listing:
        rows = text.split("\n")
        for number, row in enumerate(rows, start=1):
            row_text = _unquoted(" ".join(row.split()))
            if not row_text:
                self._blank()
            elif not _SETTING.match(row_text) and not _RULE.fullmatch(row_text):
                below = rows[number] if number < len(rows) else ""
                self._row(row_text, below, f"{self._source}:{number}")
        lines, notes = self._tally.lines, []
        if len(lines) > 3 and self._uncounted == lines[:1] and lines[0].zone == Zone.MAIN:
            doubt = f"{quoted(lines[0].name)} is read as a card; if it is a title, put # before it"
            notes.append(f"{lines[0].where}: {doubt}")
        blanks_divide = not self._has_marked_sideboard
        return Listing(
            lines, self._name, self._source, blanks_divide, notes=notes, headings=self._headings
        )

    def _blank(self) -> None:
        self._blanks += 1
        if self._under_heading and self._is_on_short_board():
            self._open("main")

    def _row(self, text: str, below: str, where: str) -> None:
        if comment := _COMMENT.fullmatch(text):
            self._comment(comment[1][: marks.LONGEST_LINE])
        elif len(text) > marks.LONGEST_LINE:
            raise InvalidInput(f"{where}: {quoted(text)} is too long for a line of a deck list")
        elif text.lower() == "about":
            self._is_about = True
        elif self._is_about and text.lower().startswith("name "):
            self._name = text[len("name ") :]
        elif named := _NAME.fullmatch(text):
            self._name = named[1]
        elif not self._heading(text, below, where):
            self._card(text, where)

    def _comment(self, text: str) -> None:
        heading = _as_heading(text)
        title = heading["title"] if heading else ""
        if named := _NAME.fullmatch(text):
            self._name = self._name or named[1]
        elif marks.zone_named(title):
            self._open(title)
        elif marks.is_kind_of_card(title) or (self._under_heading and self._is_on_short_board()):
            self._category()

    def _heading(self, text: str, below: str, where: str) -> bool:
        heading = _as_heading(text)
        if counted := _COUNT_FIRST.fullmatch(text):  # As in "24 Lands".
            title, is_category = re.sub("(?i) cards$", "", counted[2]), False
            if not (marks.zone_named(title) or text.endswith("s") or text.isupper()):
                return False
        elif heading:
            title = heading["title"]
            is_labelled = f"[{title}" in below and bool(_COUNT_FIRST.match(below))
            is_sized = bool(heading["size"] and _COUNT_FIRST.match(below))
            is_category = is_labelled or is_sized or bool(heading["colon"]) or text == f"[{title}]"
            if is_sized and not is_labelled:
                self._headings.setdefault(title, where)
        else:
            return False
        if marks.zone_named(title):
            self._open(title)
        elif is_category and re.search("(?i)side ?b|maybe", title):  # As in "Sideboard cards:".
            self._open("maybeboard" if "maybe" in title.lower() else "sideboard")
        elif is_category or marks.is_kind_of_card(title):
            # "Against control:" goes on with a sideboard, where "Lands" or "Ramp (9)" ends it.
            is_remark = text == f"{title}:" and not marks.is_kind_of_card(title)
            if not is_remark or marks.zone_named(self._board) not in _ASIDE:
                self._category()
        else:
            return False
        return True

    def _open(self, board: str) -> None:
        self._board, self._under_heading = board, []
        self._has_subheadings = self._is_about = False
        self._has_marked_sideboard |= marks.board_key(board).startswith(("side", "sb"))

    def _category(self) -> None:
        """It is of the main deck, unless the board that it is under has begun with one."""
        if marks.zone_named(self._board) == Zone.MAIN:
            lines = self._tally.lines  # A blank line above a category sets nothing apart.
            self._blanks = lines[-1].block if lines else 0
        elif not self._under_heading and not self._is_on_short_board():
            self._has_subheadings = True
        elif not self._has_subheadings:
            self._open("main")

    def _is_on_short_board(self) -> bool:
        is_companion = marks.board_key(self._board).startswith(marks.COMPANION)
        return is_companion or marks.zone_named(self._board) == Zone.COMMANDERS

    def _card(self, text: str, where: str) -> None:
        board = self._board
        if (prefixed := _PREFIX.fullmatch(text)) and marks.zone_named(prefixed[1]):
            board, text = prefixed[1], prefixed[2]
        text, is_commander = _COMMANDER_MARK.subn("", text)
        text, categories = _without_categories(_REMARK.sub("", _LABEL.sub("", text)))
        count, name = _without_count(text, where)
        line = marks.card_line(1 if count is None else count, name, where)
        line = marks.put_on_board(line, "commander" if is_commander else board)
        line = replace(marks.put_in_categories(line, categories), block=self._blanks)
        self._tally.add(line)
        self._has_marked_sideboard |= line.zone == Zone.SIDEBOARD and not line.is_companion
        if count is None:
            self._uncounted.append(line)
        if line.zone == marks.zone_named(self._board):
            self._under_heading.append(line)
            if len(self._under_heading) > _MOST_COMMANDERS and self._is_on_short_board():
                raise InvalidInput(
                    f"{where}: {quoted(line.name)} is the third card under {quoted(self._board)};"
                    " put a line that says Deck where the main deck begins"
                )


def _unquoted(text: str) -> str:
    """A spreadsheet of one column quotes the lines that have a comma or a quote."""
    is_quoted = len(text) > 2 and text[0] == text[-1] == '"'
    return text[1:-1].replace('""', '"') if is_quoted and text[1].isdigit() else text


def _as_heading(text: str) -> re.Match[str] | None:
    return _HEADING.fullmatch(text) if len(text) <= _LONGEST_HEADING else None


def _without_categories(text: str) -> tuple[str, list[str]]:
    found = _CATEGORIES.fullmatch(text)
    if not found:
        return text, []
    return found[1] + (found[3] or ""), found[2].split(",")


def _without_count(text: str, where: str) -> tuple[int | None, str]:
    if _BAD_COUNT.match(text):
        raise InvalidInput(
            f"{where}: expected a count and a name, as in '4 Mountain', not {quoted(text)}"
        )
    if first := _COUNT_FIRST.fullmatch(text):
        return marks.count_in(first[1], where), first[2]
    if last := _COUNT_LAST.fullmatch(text):
        return marks.count_in(last[2] or last[3], where), last[1]
    return None, text
