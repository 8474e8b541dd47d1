"""English to code by the grammar. Every word is used, or the sentence is refused."""

from dataclasses import replace

from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.goldfish.deadline import Deadline
from apnap.goldfish.english import timing
from apnap.goldfish.english.grammar import GRAMMAR
from apnap.goldfish.english.grammar.things import quality_named
from apnap.goldfish.english.meaning import HIGH, Note, NotUnderstood, Translation, When
from apnap.goldfish.english.names import DeckNames, Found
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
            written.append(write(reading, names, deadline, event_turn))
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


def _doubt(translation: Translation) -> list[int]:
    return sorted((note.level for note in translation.notes if note.level > HIGH), reverse=True)


def _best(written: list[Translation]) -> Translation:
    best = min(written, key=_doubt)
    for other in written:
        if _doubt(other) == _doubt(best) and _essence(other) != _essence(best):
            rival = " ".join(other.code.split())
            return replace(best, notes=(*best.notes, Note(f"it could also mean: {rival}")))
    return best


def _essence(translation: Translation) -> tuple[Deadline, str]:
    code = translation.code
    return translation.deadline, " ".join(code.split())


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
        return f"{written} is not understood{did_you_mean(word, sorted(GRAMMAR.words))}"
    place = f"after {quoted(tokens[at - 1].written)}" if at else "at the start"
    return f"{written} is not understood {place}"
