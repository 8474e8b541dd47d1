"""The rows of a choice's options, and the pages that a long list of them is split into.

A page that cannot hold all the options that are left ends with a row that turns to the next.
"""

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.mechanics.rare.card_naming import MORE
from apnap.engine.rules.faces import traits_of_face
from apnap.engine.rules.permits import option_of
from apnap.engine.rules.turning import ways_to_turn_over
from apnap.engine.state import choice as shapes
from apnap.engine.state.abilities import NO_COST
from apnap.engine.state.choice import Choice, card_of, face_of, faceless, index_in, verb_of
from apnap.engine.state.context import Context
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.terms import COLOR_NAMES, NOBODY, TYPE_NAMES
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Word
from apnap.learn.encoding.census import ENTITY, Census, number_in, sort_of
from apnap.learn.encoding.columns import OPTION_LINKS, OPTIONS
from apnap.learn.encoding.sheets import Sheet, sheet_of_links
from apnap.learn.encoding.templates import add_play, playing_row, put_option_cost, word_row

_PRESENT: Final[i64] = OPTIONS.index("present")
_NEXT_PAGE: Final[i64] = OPTIONS.index("next_page")
_POSITION: Final[i64] = OPTIONS.index("position")
_FIRST: Final[i64] = OPTIONS.index("first")
_ACTIONS: Final[i64] = OPTIONS.index("pass")
_OBJECT: Final[i64] = OPTIONS.index("object")
_PLAYER: Final[i64] = OPTIONS.index("player")
_YOURS: Final[i64] = OPTIONS.index("yours")
_UNSEEN: Final[i64] = OPTIONS.index("unseen")
_YES: Final[i64] = OPTIONS.index("yes")
_NO: Final[i64] = OPTIONS.index("no")
_DECLINE: Final[i64] = OPTIONS.index("decline")
_ITEM: Final[i64] = OPTIONS.index("item")
_NUMBER: Final[i64] = OPTIONS.index("number")
_OTHER_WAY: Final[i64] = OPTIONS.index("other_way")
_OTHER_FACE: Final[i64] = OPTIONS.index("other_face")
_MATCHES_YOURS: Final[i64] = OPTIONS.index("matches_yours")
_MATCHES_OTHERS: Final[i64] = OPTIONS.index("matches_others")
_MANA: Final[i64] = OPTIONS.index("mana_w")

_OBJECT_LINK: Final[i64] = OPTION_LINKS.index("object")
_SUBJECT_LINK: Final[i64] = OPTION_LINKS.index("subject")
_SOURCE_LINK: Final[i64] = OPTION_LINKS.index("source")


def page_start(page: i64, rows: i64) -> i64:
    return page * (rows - 1)


def page_end(count: i64, page: i64, rows: i64) -> i64:
    """The index after the last option on a page. If that is not `count`, there is a next page."""
    start = page_start(page, rows)
    return count if count - start <= rows else start + rows - 1


def entity_of_option(state: State, choice: Choice, value: i64) -> i64:
    if choice.shape == shapes.ACTIONS:
        return i64(NOBODY) if verb_of(value) == shapes.PASS else card_of(value)
    if choice.shape == shapes.ENTITIES:
        return value
    if choice.shape == shapes.LISTED and value != NOBODY and choice.items is not None:
        item = choice.items[value]
        if isinstance(item, Active):
            return state.find(item.ctx.source)
        if isinstance(item, Context):
            return state.find(item.source)
    return NOBODY


def source_of(state: State, choice: Choice) -> i64:
    return i64(NOBODY) if choice.ctx is None else state.find(choice.ctx.source)


@final
class OptionRows:
    def __init__(self, census: Census) -> None:
        self.sheet = Sheet(len(OPTIONS))
        self.links = sheet_of_links(len(OPTION_LINKS))
        self.mask = Sheet(1)
        self._census = census

    def clear(self) -> None:
        self.sheet.clear()
        self.links.clear()
        self.mask.clear()

    def write(self, state: State, choice: Choice, start: i64, end: i64) -> None:
        sheet = self.sheet
        asked = self._asking_row(choice)
        for index in range(start, end):
            value: i64 = choice.values[index]
            if choice.shape == shapes.ACTIONS:
                self._write_action(state, value)
            else:
                self._write_answer(state, choice, value, asked)
            sheet.put(_POSITION, index)
            sheet.mark_if(_FIRST, index == 0)
            self._finish_row(state, choice, entity_of_option(state, choice, value))
        if end < len(choice.values):
            sheet.begin(asked)
            sheet.mark(_NEXT_PAGE)
            self._finish_row(state, choice, NOBODY)

    def _asking_row(self, choice: Choice) -> bytes:
        """What all the answers have in common: the price in question, or else what is asking."""
        if choice.shape != shapes.LISTED and choice.items:
            about = choice.items[0]
            if isinstance(about, Word):
                return word_row(about)
        play = choice.ctx
        if play is None or play.ability is None:
            return self.sheet.blank
        if not play.modes:
            return word_row(play.ability)
        row = Sheet(self.sheet.width)
        row.begin_blank()
        add_play(row, play)
        return row.content()

    def _finish_row(self, state: State, choice: Choice, entity: i64) -> None:
        sheet = self.sheet
        links = self.links
        option = self.mask.size()
        sheet.mark(_PRESENT)
        self.mask.begin(b"\1")
        links.put_link(option, _SUBJECT_LINK, self._census.row_of(choice.subject))
        links.put_link(option, _SOURCE_LINK, self._census.row_of(source_of(state, choice)))
        if entity != NOBODY:
            row = self._census.row_of(entity)
            links.put_link(option, _OBJECT_LINK, row)
            sheet.mark(_PLAYER if state.is_player(entity) else _OBJECT)
            sheet.mark_if(_YOURS, state.controller(entity) == choice.player)
            sheet.mark_if(_UNSEEN, row == NOBODY)

    def _write_action(self, state: State, packed: i64) -> None:
        sheet = self.sheet
        verb = verb_of(packed)
        card = card_of(packed)
        index = index_in(packed)
        if verb == shapes.PASS:
            sheet.begin_blank()
        elif verb == shapes.ACTIVATE_ABILITY:
            sheet.begin(word_row(state.kit(card).activated[index]))
        elif verb == shapes.ACTIVATE_MANA:
            sheet.begin(word_row(state.kit(card).mana[index]))
        elif verb == shapes.TURN_OVER:
            sheet.begin_blank()
            put_option_cost(sheet, ways_to_turn_over(state, card)[index].cost)
        else:
            face = face_of(index)
            sheet.begin(
                playing_row(traits_of_face(state, card, face) if face else state.traits(card))
            )
            sheet.put(_OTHER_FACE, face)
            if verb == shapes.CAST_SPELL and faceless(index) != shapes.NORMALLY:
                sheet.mark(_OTHER_WAY)
                way = option_of(state, card, index)
                put_option_cost(sheet, NO_COST if way is None else way.cost)
        sheet.mark(_ACTIONS + verb)

    def _write_answer(self, state: State, choice: Choice, value: i64, asked: bytes) -> None:
        sheet = self.sheet
        shape = choice.shape
        if shape == shapes.LISTED and value != NOBODY and choice.items is not None:
            self._write_item(state, choice.player, choice.items[value], asked)
            return
        sheet.begin(asked)
        if shape == shapes.YES_NO:
            sheet.mark(_YES if value else _NO)
        elif shape == shapes.NUMBERS:
            sheet.put(_NUMBER, value)
        elif shape == shapes.MANA:
            sheet.put_mana(_MANA, value)
        elif value == NOBODY:
            sheet.mark(_DECLINE)

    def _write_item(self, state: State, seat: i64, item: object, asked: bytes) -> None:
        sheet = self.sheet
        if isinstance(item, Word):
            sheet.begin(word_row(item))
        elif isinstance(item, Active):
            sheet.begin(word_row(item.ability))
        elif isinstance(item, Context):
            sheet.begin_blank()
            add_play(sheet, item)
        else:
            sheet.begin(asked)
            self._write_text(state, seat, str(item))
        sheet.mark(_ITEM)

    def _write_text(self, state: State, seat: i64, text: str) -> None:
        """A colour, a type or a name is told by how many of the objects in sight have it."""
        colors: i64 = 1 << COLOR_NAMES.index(text) if text in COLOR_NAMES else 0
        types: i64 = 1 << TYPE_NAMES.index(text) if text in TYPE_NAMES else 0
        self.sheet.mark_bits(_MANA, len(COLOR_NAMES), colors)
        start = text[: -len(MORE)] if text.endswith(MORE) else ""
        entries = self._census.entries
        for index in range(state.player_count, self._census.count):
            card = number_in(entries[index])
            if sort_of(entries[index]) == ENTITY and not state.is_ability(card):
                traits = state.traits(card)
                if (
                    traits.colors & colors
                    or traits.types & types
                    or _is_called(traits, text, start)
                ):
                    is_yours = state.controller(card) == seat
                    self.sheet.add(_MATCHES_YOURS if is_yours else _MATCHES_OTHERS, 1)


def _is_called(traits: Traits, text: str, start: str) -> bool:
    if start:
        return traits.name.startswith(start)
    return traits.has_name(text) or text in traits.subtypes
