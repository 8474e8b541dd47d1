"""A small engine for grammars that are written as patterns, which finds every reading.

In a pattern, `a|b` is either, `(...)` groups and `[...]` is optional. `<rule>` matches a rule, and
`{rule}` or `{label=rule}` also hands its value to the pattern's builder, by that name.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from apnap.goldfish.english.meaning import NotUnderstood
from apnap.goldfish.english.tokens import Token

Builder = Callable[..., Any]
Matches = Iterable[tuple[int, Any]]  # each with the place where it ends
Terminal = Callable[["Parser", int], Matches]
Captures = dict[str, Any]
_Matcher = Callable[["Parser", int, Captures], Iterator[tuple[int, Captures]]]

_MOST_READINGS = 16  # of one stretch of words
_MOST_WORK = 50_000
_PIECE = re.compile(r'"\S+?"|<\w+>|\{[\w=]+}|[()\[\]|]|[^\s()\[\]|]+')


class Grammar:
    """`words` are all those that its patterns spell out."""

    def __init__(self) -> None:
        self.words: set[str] = set()
        self.rules: dict[str, list[Terminal]] = defaultdict(list)

    def add(self, rule: str, pattern: str, build: Builder = lambda: True) -> None:
        """`build` refuses a match by returning None. Earlier patterns are preferred."""
        pieces = _PIECE.findall(pattern)[::-1]
        matcher = self._either(pieces)
        assert not pieces, pattern

        def matches(parser: Parser, at: int) -> Matches:
            return ((end, build(**captures)) for end, captures in matcher(parser, at, {}))

        self.rules[rule].append(matches)

    def means(self, rule: str, pattern: str, value: Any) -> None:
        self.add(rule, pattern, lambda: value)

    def _either(self, pieces: list[str]) -> _Matcher:
        choices: list[list[_Matcher]] = [[]]
        while pieces and pieces[-1] not in ")]":
            if (piece := pieces.pop()) == "|":
                choices.append([])
            else:
                choices[-1].append(self._element(piece, pieces))
        return _choice(choices)

    def _element(self, piece: str, pieces: list[str]) -> _Matcher:
        if piece in "([":
            inner = self._either(pieces)
            pieces.pop()
            return inner if piece == "(" else _choice([[inner], []])
        if found := re.fullmatch(r"<(\w+)>|\{(?:(\w+)=)?(\w+)}", piece):
            return _reference(found[1] or found[3], found[2] or found[3])
        self.words.add(piece.strip('"'))
        return _literal(piece.strip('"'))


class Parser:
    """`furthest` is the first token that no reading got past.

    `names` holds the card names that start at each token. A token of `reserved` is part of a name,
    and can be nothing else.
    """

    def __init__(
        self,
        grammar: Grammar,
        tokens: Sequence[Token],
        names: Sequence[Matches] = (),
        reserved: Iterable[int] = (),
    ) -> None:
        self.names = names
        self.furthest = 0
        self._grammar = grammar
        self._words = {at: token.word for at, token in enumerate(tokens)}
        self._length = len(tokens)
        self._known: dict[tuple[str, int], list[tuple[int, Any]]] = {}
        self._work = 0
        for at in reserved:
            del self._words[at]

    def word(self, at: int) -> str:
        return self._words.get(at, "")

    def readings(self, rule: str) -> list[Any]:
        """Those that use every word."""
        return [value for end, value in self.matches(rule, 0) if end == self._length]

    def matches(self, rule: str, at: int) -> list[tuple[int, Any]]:
        if (rule, at) not in self._known:
            found: dict[tuple[int, Any], None] = {}
            counts: Counter[int] = Counter()
            for pattern in self._grammar.rules[rule]:
                for end, value in pattern(self, at):
                    self._work += 1
                    if self._work > _MOST_WORK:
                        raise NotUnderstood("the sentence is too tangled: make it two properties")
                    if value is None or counts[end] >= _MOST_READINGS or (end, value) in found:
                        continue
                    found[end, value] = None
                    counts[end] += 1
                    self.furthest = max(self.furthest, end)
            self._known[rule, at] = list(found)
        return self._known[rule, at]


def _literal(word: str) -> _Matcher:
    def match(parser: Parser, at: int, captures: Captures) -> Iterator[tuple[int, Captures]]:
        if parser.word(at) == word:
            parser.furthest = max(parser.furthest, at + 1)
            yield at + 1, captures

    return match


def _reference(rule: str, label: str | None) -> _Matcher:
    def match(parser: Parser, at: int, captures: Captures) -> Iterator[tuple[int, Captures]]:
        for end, value in parser.matches(rule, at):
            yield end, captures | {label: value} if label else captures

    return match


def _choice(sequences: list[list[_Matcher]]) -> _Matcher:
    def match(parser: Parser, at: int, captures: Captures) -> Iterator[tuple[int, Captures]]:
        for sequence in sequences:
            reached = [(at, captures)]
            for element in sequence:
                reached = [on for end, so_far in reached for on in element(parser, end, so_far)]
                if not reached:
                    break
            yield from reached

    return match
