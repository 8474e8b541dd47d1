"""English to code by the grammar. Every word is used, or the sentence is refused."""

from dataclasses import replace

from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.goldfish.deadline import Deadline
from apnap.goldfish.english import timing
from apnap.goldfish.english.counting import BY_THE_LIST
from apnap.goldfish.english.grammar import GRAMMAR
from apnap.goldfish.english.grammar.things import COMMON_KINDS, quality_named
from apnap.goldfish.english.meaning import (
    HIGH,
    Claim,
    Meaning,
    Note,
    NotUnderstood,
    Translation,
    When,
    statements,
)
from apnap.goldfish.english.names import DeckNames, Found, is_like
from apnap.goldfish.english.patterns import Parser
from apnap.goldfish.english.tokens import Token, tokens_of
from apnap.goldfish.english.writing import write

MAX_WORDS = 80

_UNASKABLE = {
    "whether a permanent is tapped": "tapped untapped",
    "what attacks": "attack attacks attacked attacking",
    "counters": "counter counters loyalty",
    "exile, the library or the command zone": "exile exiled library command",
    "how a card was put into the graveyard": "mill milled discard discarded sacrificed died dies",
    "keywords": "flying haste trample lifelink deathtouch vigilance",
}


def translate(
    text: str, names: DeckNames, deadline: Deadline | None = None, event_turn: int | None = None
) -> Translation:
    """The least doubtful reading. Without a `deadline`, the sentence must hold its own.

    Raises NotUnderstood.
    """
    tokens = _tokens(text)
    found = names.find(tokens)
    parser = Parser(GRAMMAR, tokens, found.names, found.reserved)
    try:
        readings = parser.readings("property")
    except RecursionError:
        raise NotUnderstood("the sentence is nested too deeply") from None
    except InvalidInput as error:  # such as a turn past the last
        raise NotUnderstood(str(error)) from None
    if not readings:
        raise NotUnderstood(_stumbling_block(tokens, parser.furthest, found))
    written, refusals = [], []
    for reading in readings:
        try:
            written.append((write(reading, names, deadline, event_turn), reading))
        except InvalidInput as error:
            refusals.append(str(error))
    if not written:
        raise NotUnderstood(refusals[0])
    return _best(written)


def deadline_meant(text: str) -> Deadline | None:
    """Such as that of `by turn 4`. Raises NotUnderstood for a turn that no deadline can have."""
    try:
        return next(filter(None, map(timing.deadline_of, _times_meant(text))), None)
    except InvalidInput as error:
        raise NotUnderstood(str(error)) from None


def is_one_turn(text: str) -> bool:
    """Such as `on turn 3`."""
    return any(when.first is not None and when.first == when.last for when in _times_meant(text))


def _times_meant(text: str) -> list[When]:
    tokens = tokens_of(text)
    return Parser(GRAMMAR, tokens).readings("when") if len(tokens) <= MAX_WORDS else []


def _tokens(text: str) -> list[Token]:
    tokens = tokens_of(text)
    if not tokens:
        raise NotUnderstood("there is no condition")
    if len(tokens) > MAX_WORDS:
        raise NotUnderstood(f"the sentence has more than {MAX_WORDS} words: make it two properties")
    return tokens


def _best(written: list[tuple[Translation, Meaning]]) -> Translation:
    """Of readings that are as good, the one that guesses least is taken, and another is told of."""
    least = min(_doubt(*each) for each in written)
    equals = [each for each in written if _doubt(*each) == least]
    best, _ = min(equals, key=lambda each: len(_unplaced(each[1])))
    for other, _ in equals:
        if other.code != best.code:
            rival = " ".join(other.code.split())
            return replace(best, notes=(*best.notes, Note(f"it could also mean: {rival}")))
    return best


def _doubt(translation: Translation, reading: Meaning) -> tuple[list[int], bool]:
    """In `I cast Opt and 2 creatures`, the last words are not left without the verb."""
    levels = [note.level for note in translation.notes if note.level > HIGH and note != BY_THE_LIST]
    return sorted(levels, reverse=True), statements(reading)[-1][0] in _unplaced(reading)


def _unplaced(reading: Meaning) -> list[Claim]:
    return [each for each, _ in statements(reading) if isinstance(each, Claim) and each.is_unplaced]


def _stumbling_block(tokens: list[Token], furthest: int, found: Found) -> str:
    def is_strange(at: int) -> bool:
        word = tokens[at].word
        is_known = word in GRAMMAR.words or word.isdigit() or quality_named(word)
        return not (is_known or at in found.in_deck or at in found.reserved)

    # A strange word just before that place may have been taken for a name.
    nearby = [at for at in (furthest, furthest - 1) if 0 <= at < len(tokens)]
    at = next(filter(is_strange, nearby), furthest)
    if at >= len(tokens):
        return f"the sentence stops short after {quoted(tokens[-1].written)}"
    word, written = tokens[at].word, quoted(tokens[at].written)
    for subject, words in _UNASKABLE.items():
        if word in words.split():
            return f"{written} is not understood: the state does not tell {subject}"
    if is_strange(at):
        meant = [each for each in (*sorted(GRAMMAR.words), *COMMON_KINDS) if is_like(word, each)]
        return f"{written} is not understood{did_you_mean(word, meant)}"
    place = f"after {quoted(tokens[at - 1].written)}" if at else "at the start"
    return f"{written} is not understood {place}"
