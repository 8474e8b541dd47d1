"""Finds the card names in a sentence: whole, in part or misspelled, in the deck or not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property

from apnap.api.deck import Deck
from apnap.core.spelling import did_you_mean, quoted
from apnap.decks.facts import Facts, facts_of
from apnap.goldfish.english.grammar import GRAMMAR
from apnap.goldfish.english.grammar.things import quality_named
from apnap.goldfish.english.meaning import LOW, MEDIUM, Name, Note
from apnap.goldfish.english.tokens import Token, singulars, tokens_of

Words = tuple[str, ...]

_LONGEST_NAME = 12
_PUNCTUATION = frozenset((",", ".", "!", "?", ":", "-", "//", "/", "'s"))
_ENDINGS = frozenset(".!?")
_JOINING_WORDS = frozenset(("of", "the", "and", "or", "a", "an", "in", "on", "to", "for", "with"))
_LEAST_LIKENESS = 0.8


@dataclass
class Found:
    """The names that start at each token, with their ends, and what they make of the tokens.

    A token that is `reserved` is within a whole name. One that is `in_deck` is within any of the
    deck's.
    """

    names: list[list[tuple[int, Name]]]
    reserved: set[int] = field(default_factory=set)
    in_deck: set[int] = field(default_factory=set)


class DeckNames:
    """The sideboard counts, since a wish or a companion brings its cards.

    `life` is the opponent's at the start, if a position gives it. Damage is counted from there.
    """

    def __init__(self, deck: Deck, life: int | None = None) -> None:
        self.deck = deck
        self.life = (40 if deck.commanders else 20) if life is None else life
        self.commanders = sorted(deck.commanders)
        names = dict.fromkeys((*self.commanders, *sorted(deck.main), *sorted(deck.sideboard)))
        self.facts: dict[str, Facts] = {name: facts_of(deck.cards, name) for name in names}

    @cached_property
    def _spellings(self) -> list[tuple[Words, Name]]:
        return [
            (_words(tokens_of(spelling)), Name(card, "" if spelling == card else spelling))
            for card, facts in self.facts.items()
            for spelling in dict.fromkeys((card, *facts.faces))
        ]

    def find(self, tokens: Sequence[Token]) -> Found:
        found = Found([[] for _ in tokens])
        whole: list[tuple[int, int]] = []
        for start, end in _stretches(tokens):
            if name := self._whole(tokens[start:end]):
                is_phrase = any(token.word not in GRAMMAR.words for token in tokens[start:end])
                if is_phrase and len(_words(tokens[start:end])) > 1:
                    whole.append((start, end))
            name = name or self._near(tokens[start:end])
            if name:
                found.names[start].append((end, name))
                if name.card in self.facts:
                    found.in_deck.update(range(start, end))
        # The longest whole name wins its words: "Fire and Ice" is no list.
        for start, end in sorted(whole, key=lambda stretch: stretch[0] - stretch[1]):
            if found.reserved.isdisjoint(range(start, end)):
                found.reserved.update(range(start, end))
                for at, names in enumerate(found.names):
                    names[:] = [
                        (to, name)
                        for to, name in names
                        if to <= start
                        or at >= end
                        or (at <= start and to >= end and name.card in self.facts)
                        or (at, to) == (start, end)
                    ]
        return found

    def doubt_about(self, name: str) -> Note | None:
        """For a name in code, which must be exact."""
        words = _words(tokens_of(name))
        return (
            None if any(words == known for known, _ in self._spellings) else self._absent(name).note
        )

    def _whole(self, tokens: Sequence[Token]) -> Name | None:
        said = _words(tokens)
        for variant in _variants(said):
            for words, name in self._spellings:
                if words == variant:
                    return name
        is_name = not _is_plain(said) or all(token.written.istitle() for token in tokens)
        if len(said) > 1 and is_name and not self._containing(said):
            for written in singulars(_written(tokens)):
                if card := self.deck.cards.find(written):
                    return self._absent(card)
        return None

    def _near(self, tokens: Sequence[Token]) -> Name | None:
        said, written = _words(tokens), _written(tokens)
        is_quoted = any(token.is_quoted for token in tokens)
        if tokens[-1].word in _ENDINGS or (is_quoted and len(tokens) > 1):
            return None
        if not said or (not is_quoted and self._is_no_name(said)):
            return None
        if candidates := self._containing(said):
            return self._chosen(candidates, written, self._rival(said, written))
        if card := self.deck.cards.find(written):
            return self._absent(card)
        if candidates := self._resembling(said):
            meant = candidates[0].face or candidates[0].card
            return self._chosen(candidates, written, Note(f"{quoted(written)} is read as {meant}"))
        is_name = all(_may_be_in_a_name(token) for token in tokens) and not _is_plain(said)
        return self._absent(written) if is_quoted or is_name else None

    def _is_no_name(self, said: Words) -> bool:
        """Of the grammar's words only a subtype can be part of a name, such as `Mystic`."""
        if said[0] in _JOINING_WORDS or said[-1] in _JOINING_WORDS:
            return True
        is_in_a_name = any(_holds(words, said) for words, _ in self._spellings)
        return _is_plain(said) and not (_subtypes_in(said) and is_in_a_name)

    def _containing(self, said: Words) -> list[Name]:
        for variant in _variants(said):
            if found := [name for words, name in self._spellings if _holds(words, variant)]:
                return found
        return []

    def _resembling(self, said: Words) -> list[Name]:
        """Word for word, so that no word of the sentence can vanish into a name."""
        return [
            name
            for words, name in self._spellings
            if any(
                all(map(is_like, said, words[start:]))
                for start in range(len(words) - len(said) + 1)
            )
        ]

    def _rival(self, said: Words, written: str) -> Note | None:
        in_deck = {subtype for facts in self.facts.values() for subtype in facts.subtypes}
        if _is_plain(said) and in_deck.intersection(_subtypes_in(said)):
            return Note(f"{quoted(written)} is read as a name, and not as a subtype")
        card = self.deck.cards.find(written)
        return Note(f"{card} is also a card of its own, which is not in the deck") if card else None

    def _chosen(self, candidates: list[Name], written: str, note: Note | None) -> Name:
        """The commander comes first, then the main deck."""
        first = candidates[0]
        others = list(dict.fromkeys(each.card for each in candidates if each.card != first.card))
        if not others:
            return replace(first, note=note)
        is_likely = first.card in self.commanders or self.deck.main.keys().isdisjoint(others)
        text = (
            f"{quoted(written)} is ambiguous: read as {first.card}, not {' or '.join(others[:5])}"
        )
        return replace(first, note=Note(text, MEDIUM if is_likely else LOW), others=tuple(others))

    def _absent(self, name: str) -> Name:
        hint = did_you_mean(name, self.facts)
        return Name(name, note=Note(f"no card in the deck is named {quoted(name)}{hint}", LOW))


def _stretches(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    for start, first in enumerate(tokens):
        if first.word not in _PUNCTUATION:
            for end in range(start + 1, min(start + _LONGEST_NAME, len(tokens)) + 1):
                if tokens[end - 1].word not in _PUNCTUATION - _ENDINGS:
                    yield start, end


def _words(tokens: Sequence[Token]) -> Words:
    """Without punctuation, so that `urzas saga` and `SHIELD` are spelled well enough."""
    words: list[str] = []
    for token in tokens:
        if token.is_quoted:
            words += _words(tokens_of(token.written))
        elif token.word == "'s" and words:
            words[-1] += "s"
        elif token.word not in _PUNCTUATION:
            words.append(token.word.replace("'", "").replace(".", ""))
    return tuple(words)


def _written(tokens: Sequence[Token]) -> str:
    pieces = [token.written for token in tokens if token.word != "'s"]
    return " ".join(pieces).replace(" ,", ",")


def _variants(said: Words) -> list[Words]:
    """With any one word made singular, as in `Rites of Flame`."""
    changed = [
        (*said[:at], singular, *said[at + 1 :])
        for at, word in enumerate(said)
        for singular in singulars(word)[1:]
    ]
    return [said, *changed]


def _holds(words: Words, part: Words) -> bool:
    return part[0] in words and any(words[at : at + len(part)] == part for at in range(len(words)))


def _subtypes_in(said: Words) -> list[str]:
    qualities = [quality_named(word) for word in said if word not in GRAMMAR.words]
    return [each.word for each in qualities if each and each.kind == "subtype"]


def _is_plain(said: Words) -> bool:
    return all(word in GRAMMAR.words or word.isdigit() or quality_named(word) for word in said)


def is_like(said: str, word: str) -> bool:
    if said == word:
        return True
    if len(said) < 4 or abs(len(said) - len(word)) > 2 or said in GRAMMAR.words:
        return False
    is_shuffled = said[0] == word[0] and sorted(said) == sorted(word)
    return is_shuffled or SequenceMatcher(None, said, word).ratio() >= _LEAST_LIKENESS


def _may_be_in_a_name(token: Token) -> bool:
    return token.written[0].isupper() or token.word in ("of", "the")
