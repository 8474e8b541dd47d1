"""One property, from the words or the code that a user gives."""

import re
from dataclasses import replace
from itertools import islice

from apnap.api.deck import Deck
from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.goldfish.conditions.compiling import MAX_CODE_LENGTH
from apnap.goldfish.deadline import Deadline
from apnap.goldfish.english import offline
from apnap.goldfish.english.doubts import doubts_about
from apnap.goldfish.english.meaning import NotUnderstood
from apnap.goldfish.english.models import Model
from apnap.goldfish.english.names import DeckNames
from apnap.goldfish.english.prompting import translate_by_model
from apnap.goldfish.english.timing import NO_DEADLINE
from apnap.goldfish.properties.model import Property

_CODE = re.compile(r"\bstate[.\[]|\(state\b|__|^\s*(def\s|import\s|(return )?(True|False)\s*$)")
_TURN_AS_ADJECTIVE = re.compile(r"(?i)(turn[ -]?\w+|t\d+) (?!i\b|\W)")
_A_TURN = re.compile(r"(?i)\b(turn ?|t)\d+\b")  # `Turn 1 Sol Ring`
_LONGEST_DEADLINE = 14  # words
_EXAMPLES = '"by turn 4", "on turn 3" or "before end step of turn 4"'


def read_property(
    text: str, deck: Deck, model: Model | None = None, *, life: int | None = None
) -> Property:
    """`DEADLINE: CONDITION`, or a sentence that holds its deadline.

    English is made into code by the grammar, or by `model`. What cannot be gives an invalid
    property. InvalidInput is raised if there is no deadline, or if the model cannot be asked.
    `life` is the opponent's at the start, if it is not the usual.
    """
    if len(text) > 2 * MAX_CODE_LENGTH:
        raise InvalidInput(f"{quoted(text)}: is longer than {2 * MAX_CODE_LENGTH:,} characters")
    try:
        when, condition = _split(text.strip())
        return property_from(when, condition, DeckNames(deck, life), model)
    except NotUnderstood as error:
        raise InvalidInput(f"{quoted(text.strip())}: {error}") from None


def read_deadline(text: str) -> Deadline:
    if deadline := offline.deadline_meant(text):
        return deadline
    raise NotUnderstood(f"{quoted(text)} is not a deadline, such as {_EXAMPLES}")


def property_from(when: str, condition: str, names: DeckNames, model: Model | None) -> Property:
    """`when` may be empty. Raises NotUnderstood only if no deadline is known."""
    when = " ".join(when.split())
    if _CODE.search(condition):
        return manual_property(when, condition, "", names)
    deadline = read_deadline(when) if when else None
    event_turn = deadline.turn if deadline and offline.is_one_turn(when) else None
    text = " ".join(condition.split())
    try:
        if model is None:
            found = offline.translate(text, names, deadline, event_turn)
        else:
            found = translate_by_model(text, names, deadline, event_turn, model)
    except NotUnderstood as error:
        if deadline is None:
            raise
        return Property(deadline, "", text, "low", problem=str(error), when=when)
    notes = tuple(note.text for note in found.notes)
    return Property(found.deadline, found.code, text, found.confidence, notes, when=when)


def manual_property(when: str, code: str, text: str, names: DeckNames) -> Property:
    """Its notes tell of names that are not the deck's."""
    if not when:
        raise NotUnderstood(NO_DEADLINE)
    plain = Property(read_deadline(when), code, text, when=when)
    doubts = doubts_about(plain.code, names) if plain.is_valid else []
    return replace(plain, notes=tuple(note.text for note in doubts)) if doubts else plain


def _split(text: str) -> tuple[str, str]:
    """The deadline that `text` begins with, if any, and the rest."""
    before, colon, after = text.partition(":")
    if colon and offline.deadline_meant(before):
        return before, after
    # In `on turn 1 I cast A, and on turn 2 B`, the first time is its clause's alone.
    has_times = re.match(r"(?i)(on|in|during|turn|t\d)", text) and len(_A_TURN.findall(text)) > 1
    if _CODE.search(text) or not (has_times or _TURN_AS_ADJECTIVE.match(text)):
        gaps = islice(re.finditer(r" ?[,\u2013\u2014]\s*| - |\s+|$", text), _LONGEST_DEADLINE)
        for gap in reversed(list(gaps)):
            if gap.start() <= len(before) and offline.deadline_meant(text[: gap.start()]):
                return text[: gap.start()], text[gap.end() :]
    is_of_a_turn = re.search(r"(?i)turn|\bt\d", before) and not _CODE.search(before)
    return (before, after) if colon and is_of_a_turn else ("", text)
