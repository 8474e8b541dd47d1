"""Plain data as words, with each fault reported at its path."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn, TypeVar, cast

from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.engine.state.abilities import Ability
from apnap.engine.state.card import Card, words_in
from apnap.engine.state.terms import LARGEST_NUMBER
from apnap.engine.state.words import Number, Word
from apnap.formats.card_json import vocabulary
from apnap.formats.card_json.vocabulary import Shape, fields_of, kind_of, name_of
from apnap.formats.strict_json import Node, suggestion

MAX_DEPTH = 64  # of words within words
MAX_WORDS = 20_000  # in one card
MAX_ITEMS = 1_000
MAX_TEXT = 10_000

REFERENCE = "$word"

W = TypeVar("W", bound=Word)

_CONTROL_CHARACTER = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Decoder:
    """With `resolve`, `{"$word": ...}` may stand for a word that was built elsewhere."""

    def __init__(self, resolve: Callable[[Node], Word] | None = None) -> None:
        self._resolve = resolve
        self._depth = 0
        self._words = 0

    def card(self, node: Node) -> Card:
        return self._build(Card, node.only(fields_of(Card)))

    def word(self, node: Node, kind: type[W]) -> W:
        """A word that is written with its name."""
        data = node.value
        if type(data) is int and issubclass(Number, kind):
            return cast(W, self._build(Number, node))
        if isinstance(data, str):
            return self._build(_word_of_kind(node, data, kind), node, is_bare=True)
        if not isinstance(data, dict):
            node.expected(_with_article(kind))
        if len(data) != 1:
            node.fail(f'write {_with_article(kind)} with one key: {{"its_name": {{its fields}}}}')
        ((name, body),) = node.entries()
        return self._build(_word_of_kind(node, name, kind), body)

    def _value(self, node: Node, shape: Shape) -> Any:
        of = shape.of
        if node.value is None and shape.is_optional:
            return None
        if isinstance(of, Shape):
            items = node.items()
            if len(items) > MAX_ITEMS:
                node.fail(f"has over {MAX_ITEMS:,} items")
            return tuple([self._value(item, of) for item in items])
        if of is int:
            return node.integer(-LARGEST_NUMBER, LARGEST_NUMBER)
        if of is bool:
            return node.boolean()
        if of is str:
            return _text(node)
        if self._resolve and isinstance(node.value, dict) and REFERENCE in node.value:
            word = self._resolve(node[REFERENCE])
            if not isinstance(word, of):
                node.expected(_with_article(of))
            self._count(node, *_extent(word))
            return word
        if of is Card:
            return self._token(node)
        return self._build(of, node) if vocabulary.is_structure(of) else self.word(node, of)

    def _token(self, node: Node) -> Card:
        token = self.card(node)
        slot = _token_slot(json.dumps(node.value, sort_keys=True))
        if not slot:
            slot.append(token)
        return slot[0]

    def _build(self, cls: type[W], body: Node, is_bare: bool = False) -> W:
        fields = fields_of(cls)
        if is_bare:
            given = []
        elif isinstance(body.value, dict):
            given = body.only(fields).entries()
        elif body.value is not None and (lone := vocabulary.lone_field(cls)):
            given = [(lone.name, body)]
        else:
            body.expected(f"an object with the fields of {name_of(cls)}")

        self._count(body, 1, 1)
        self._depth += 1
        values = {name: self._value(node, fields[name].shape) for name, node in given}
        self._depth -= 1
        for name, field in fields.items():
            if field.is_required and name not in values:
                body.fail(f"{name_of(cls)} needs {name!r}")
        try:
            word = cls(**values)
        except (ValueError, TypeError, LookupError, NotImplementedError) as error:
            _report_refusal(str(error), body, given)
        # The engine knows some words, such as ANYTHING, by identity.
        constants = {} if issubclass(cls, (Ability, Card)) else vocabulary.constants_of(cls)
        return cast(W, constants.get(repr(word), word)) if constants else word

    def _count(self, node: Node, words: int, depth: int) -> None:
        """A reference counts as all that it stands for, or a few could stand for billions."""
        self._words += words
        if self._depth + depth > MAX_DEPTH:
            node.fail(f"words are nested over {MAX_DEPTH} deep")
        if self._words > MAX_WORDS:
            node.fail(f"one card has over {MAX_WORDS:,} words")


@functools.lru_cache(maxsize=4096)
def _extent(word: Word) -> tuple[int, int]:
    """How many words it is made of, and how deep they lie."""
    parts = [_extent(part) for part in words_in(word)]
    return 1 + sum(words for words, _ in parts), 1 + max((depth for _, depth in parts), default=0)


@functools.lru_cache(maxsize=4096)
def _token_slot(text: str) -> list[Card]:
    """Equal tokens share one definition, so that the rules see them as alike whatever made them."""
    return []


def decode_shared(node: Node, resolve: Callable[[Node], Word]) -> Word:
    """Any word, written with its name. The same card again is the same definition, at once."""
    if isinstance(node.value, dict) and name_of(Card) in node.value:
        text = json.dumps(node.value)
        if f'"{REFERENCE}"' not in text:
            with suppress(InvalidInput):  # It is raised again below, with its path.
                return _word_in(text)
    return Decoder(resolve).word(node, Word)


@functools.lru_cache(maxsize=2048)
def _word_in(text: str) -> Word:
    return Decoder().word(Node(json.loads(text), ""), Word)


def _word_of_kind(node: Node, name: str, kind: type[W]) -> type[W]:
    cls = vocabulary.word_named(name)
    if cls is None:
        names = [name_of(word) for word in vocabulary.public_words(kind)]
        node.fail(f"{quoted(name)} is not {_with_article(kind)}{suggestion(name, names)}")
    if not issubclass(cls, kind):
        node.fail(f"{name!r} is {_with_article(kind_of(cls))}, and here goes {_with_article(kind)}")
    return cls


def _with_article(kind: type) -> str:
    name = name_of(kind).replace("_", " ")
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def _text(node: Node) -> str:
    text = node.text()
    if len(text) > MAX_TEXT:
        node.fail(f"is over {MAX_TEXT:,} characters long")
    if _CONTROL_CHARACTER.search(text):
        node.fail(f"{quoted(text)} holds a control character")
    return text


def _report_refusal(message: str, body: Node, given: list[tuple[str, Node]]) -> NoReturn:
    """A word refused a value. Its message quotes the value, which shows the field at fault."""
    for _, field in given:
        for node in field.items() if isinstance(field.value, list) else [field]:
            if isinstance(node.value, str) and message.startswith(repr(node.value)):
                cause, _, names = message.partition(": use one of ")
                hint = did_you_mean(node.value, names.split(", "))
                cause = cause + hint if hint else message
                node.fail(cause.replace(repr(node.value), quoted(node.value), 1))
    body.fail(message[:400])
