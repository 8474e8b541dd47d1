"""The parts of rows that depend only on cards, worked out once and kept."""

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state.abilities import Ability, Activated, Cost, ManaAbility, Resolvable
from apnap.engine.state.context import Context
from apnap.engine.state.kit import Kit
from apnap.engine.state.terms import CREATURE, MANA_TYPES
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Word
from apnap.learn.encoding.columns import COLORS, KEYWORDS, OBJECTS, OPTIONS, TYPES
from apnap.learn.encoding.sheets import MARKED_COLUMNS, Sheet
from apnap.learn.meanings import MEANINGS, meanings_of

_POWER: Final[i64] = OBJECTS.index("power")
_TOUGHNESS: Final[i64] = OBJECTS.index("toughness")
_LOYALTY: Final[i64] = OBJECTS.index("printed_loyalty")
_OTHER_FACE: Final[i64] = OBJECTS.index("has_other_face")
_TYPES: Final[i64] = OBJECTS.index(TYPES[0])
_COLORS: Final[i64] = OBJECTS.index(COLORS[0])
_KEYWORDS: Final[i64] = OBJECTS.index(KEYWORDS[0])
_MAKES: Final[i64] = OBJECTS.index("makes_w")
_OBJECT_COST: Final[i64] = OBJECTS.index("mana_value")
_OPTION_COST: Final[i64] = OPTIONS.index("mana_value")
# Rows of both sorts end with the meanings.
_MEANING_COUNT: Final[i64] = len(MEANINGS)
_OBJECT_WIDTH: Final[i64] = len(OBJECTS)
_OPTION_WIDTH: Final[i64] = len(OPTIONS)

# Effects make new characteristics without end, so a cache that is full starts afresh.
_MOST_KEPT: Final = 1 << 13
_MOST_RECENT: Final = 1 << 12
_MEANINGS: Final[dict[object, bytes]] = {}
_OBJECT_ROWS: Final[dict[object, bytes]] = {}
_OPTION_ROWS: Final[dict[object, bytes]] = {}


def _keep(cache: dict[object, bytes], key: object, row: bytes) -> bytes:
    if len(cache) >= _MOST_KEPT:
        cache.clear()
    cache[key] = row
    return row


def _blank(width: i64) -> Sheet:
    sheet = Sheet(width)
    sheet.begin_blank()
    return sheet


def add_meanings(sheet: Sheet, word: Word) -> None:
    meanings = _MEANINGS.get(word)
    if meanings is None:
        meanings = _keep(_MEANINGS, word, meanings_of(word))
    sheet.add_all(sheet.width - _MEANING_COUNT, meanings)


def _add_kit(sheet: Sheet, kit: Kit) -> None:
    for ability in kit.abilities:
        add_meanings(sheet, ability)


def _put_cost(sheet: Sheet, first: i64, cost: Cost | None) -> None:
    """In the order of `columns.COST`."""
    if cost is not None:
        mana = cost.mana_cost
        sheet.put(first, mana.mana_value())
        sheet.put(first + 1, mana.generic)
        sheet.put_mana(first + 2, mana.pips)
        sheet.put(first + 2 + MANA_TYPES, len(mana.flexible))
        sheet.put(first + 3 + MANA_TYPES, mana.x_count)
        sheet.put(first + 4 + MANA_TYPES, 1 if cost.tap else 0)


def put_option_cost(sheet: Sheet, cost: Cost | None) -> None:
    _put_cost(sheet, _OPTION_COST, cost)


@final
class _Recent:
    def __init__(self, source: object, row: bytes) -> None:
        self.source = source
        self.row = row


def _unmarked_row(source: object) -> bytes:
    sheet = _blank(_OBJECT_WIDTH)
    if isinstance(source, Traits):
        _put_traits(sheet, source)
    elif isinstance(source, Word):
        add_meanings(sheet, source)
    return sheet.content()[MARKED_COLUMNS:]


# Quicker than a dict: a row's place in here comes from the address of what makes it.
_RECENT: Final = [_Recent(None, _unmarked_row(None))] * _MOST_RECENT


def object_row(source: object) -> bytes:
    """The row of some Traits or of a Word, without its first MARKED_COLUMNS."""
    address: i64 = id(source)
    place = (address >> 4 ^ address >> 14) & _MOST_RECENT - 1
    recent = _RECENT[place]
    if recent.source is source:
        return recent.row
    row = _OBJECT_ROWS.get(source) or _keep(_OBJECT_ROWS, source, _unmarked_row(source))
    _RECENT[place] = _Recent(source, row)
    return row


def _put_traits(sheet: Sheet, traits: Traits) -> None:
    if traits.types & CREATURE:
        sheet.put(_POWER, traits.power)
        sheet.put(_TOUGHNESS, traits.toughness)
    sheet.put(_LOYALTY, traits.loyalty)
    sheet.mark_if(_OTHER_FACE, traits.sides is not None and traits.name != "")
    sheet.mark_bits(_TYPES, len(TYPES), traits.types)
    sheet.mark_bits(_COLORS, len(COLORS), traits.colors)
    sheet.mark_bits(_KEYWORDS, len(KEYWORDS), traits.keywords)
    sheet.mark_bits(_MAKES, MANA_TYPES, traits.kit.mana_types)
    _put_cost(sheet, _OBJECT_COST, traits.cost)
    _add_kit(sheet, traits.kit)


def playing_row(traits: Traits) -> bytes:
    """The option of playing a card with these characteristics."""
    row = _OPTION_ROWS.get(traits)
    if row is not None:
        return row
    sheet = _blank(_OPTION_WIDTH)
    put_option_cost(sheet, traits.cost)
    _add_kit(sheet, traits.kit)
    return _keep(_OPTION_ROWS, traits, sheet.content())


def word_row(word: Word) -> bytes:
    """The option of using an ability, a mode or a cost."""
    row = _OPTION_ROWS.get(word)
    if row is not None:
        return row
    sheet = _blank(_OPTION_WIDTH)
    if isinstance(word, Cost):
        put_option_cost(sheet, word)
    elif isinstance(word, (Activated, ManaAbility)):
        put_option_cost(sheet, word.cost)
    add_meanings(sheet, word)
    return _keep(_OPTION_ROWS, word, sheet.content())


def add_play(sheet: Sheet, play: Context) -> None:
    """The meanings of a spell or ability as it was announced: of its modes, if it has any."""
    ability: Ability | None = play.ability
    if isinstance(ability, Resolvable) and ability.modal is not None and play.modes:
        for mode in play.modes:
            add_meanings(sheet, ability.modal.modes[mode])
    elif ability is not None:
        add_meanings(sheet, ability)


def clear_meanings(sheet: Sheet) -> None:
    for column in range(sheet.width - _MEANING_COUNT, sheet.width):
        sheet.put(column, 0)
