"""A card's definition, which every game that uses the card shares."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final

from mypy_extensions import i64

from apnap.engine.state import frames
from apnap.engine.state.abilities import Ability, Cost, Keyword
from apnap.engine.state.context import NO_NOTES
from apnap.engine.state.keywords import SPLIT_SECOND, keyword_bits
from apnap.engine.state.kit import Kit
from apnap.engine.state.records import NO_COUNTERS, Details
from apnap.engine.state.terms import COLOR_NAMES, TYPE_NAMES, bits_of, index_of, names_in
from apnap.engine.state.traits import Sides, Traits, intrinsic_abilities
from apnap.engine.state.words import Word, words_held


@dataclass(eq=False)
class Printing(Word):
    """The code of a card's set, and its collector number there (CR 213.1)."""

    set: str
    number: str = ""


@dataclass(eq=False)
class Card(Word):
    """A card, token or emblem as it is printed (CR 200.1).

    `cost` is left out for a card with no mana cost, and `colors` when the cost gives them. `x_mana`
    lists the only types of mana that may be spent on X. `limits` says where apnap's model of the
    card departs from paper. `text`, `rarity` and `printing` are only shown. `text_colors` are
    those that its rules text adds to its colour identity (CR 903.4).

    A card with a `layout` has `faces`: the two halves of a `split` card or `room`, which give it
    all its characteristics (CR 709.4), or else its back, inset frame or flipped half (CR 710.1,
    712.1, 715.2, 718.2, 720.2, 722.2).
    """

    name: str
    cost: str | None = None
    types: tuple[str, ...] = ()
    subtypes: tuple[str, ...] = ()
    colors: tuple[str, ...] | None = None
    power: int = 0
    toughness: int = 0
    loyalty: int = 0
    keywords: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    x_mana: str = ""
    limits: tuple[str, ...] = field(default=(), repr=False)
    text: str = field(default="", repr=False)
    rarity: str = field(default="", repr=False)
    printing: Printing | None = field(default=None, repr=False)
    layout: str = ""
    faces: tuple[Card, ...] = ()
    text_colors: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        cost = None if self.cost is None else Cost(self.cost, x_mana=self.x_mana)
        if self.colors is not None:
            colors = bits_of(self.colors, COLOR_NAMES, "colour")
        else:
            colors = 0 if cost is None else cost.mana_cost.colors()
        self.traits: Traits = Traits(
            self.name,
            cost,
            colors,
            bits_of(self.types, TYPE_NAMES, "type"),
            self.subtypes,
            keyword_bits(self.keywords),
            Kit(intrinsic_abilities(self.subtypes) + self.abilities),
            self.power,
            self.toughness,
            self.loyalty,
        )
        # Whether it matters off the battlefield, and whether a roster has to look for it there.
        self.roams = self.traits.kit.roams or self.traits.keywords & SPLIT_SECOND != 0
        self.watches: bool = self.traits.kit.watches or any(face.watches for face in self.faces)
        if self.layout or self.faces:
            self.traits = self._sides().shown(frames.USUAL)
            self.roams = True
            if len(self.faces) == 2:
                self._restate(self.traits)
        self.color_identity = colors | bits_of(self.text_colors, COLOR_NAMES, "colour")
        self.color_identity |= 0 if cost is None else cost.mana_cost.colors()
        for static in self.traits.kit.continuous:
            if static.defining:
                for change in static.changes:
                    self.color_identity |= change.colors_given()
        for face in self.faces:
            self.color_identity |= face.color_identity
        self.blank: Details = Details(self, self.traits, NO_COUNTERS, NO_NOTES, None)
        self.remembered_events: i64 = 0 if cost is None else cost.remembers()
        self.needs_bits: i64 = 0
        for word in words_within(self):
            self.needs_bits |= word.needs()
            self.remembered_events |= word.remembers()

    def _restate(self, whole: Traits) -> None:
        self.cost = None if whole.cost is None else whole.cost.mana
        self.types = tuple(names_in(whole.types, TYPE_NAMES))
        self.subtypes = whole.subtypes

    def _sides(self) -> Sides:
        layout = index_of(self.layout, frames.LAYOUT_NAMES[1 : frames.COVERED], "layout") + 1
        is_halved = frames.HALVED >> layout & 1 != 0
        if len(self.faces) != 1 + is_halved or any(face.faces for face in self.faces):
            raise ValueError(f"a {self.layout} card has {1 + is_halved} plain card(s) in its faces")
        first = self.faces[0].traits if is_halved else self.traits
        second = self.faces[-1].traits.alone()
        if layout == frames.FLIP:  # CR 710.1c
            second.cost = first.cost
            second.colors = first.colors
        elif layout == frames.PROTOTYPE:  # CR 718.5
            inset = second
            second = first.alone()
            second.cost = inset.cost
            second.colors = inset.colors
            second.power = inset.power
            second.toughness = inset.toughness
        return Sides(layout, first, second)


def nameable_faces(card: Card) -> list[Card]:
    """CR 201.4b-e."""
    return list(card.faces) if len(card.faces) == 2 else [card, *card.faces]


def words_in(word: Word) -> list[Word]:
    """The words that a word is directly made of, and those that a keyword stands for."""
    found: list[Word] = list(word.abilities) if isinstance(word, Keyword) else []
    return found + words_held(word)


def words_within(root: Word) -> list[Word]:
    """A word and all the words in it, however deep."""
    found = [root]
    for word in found:
        found.extend(words_in(word))
    return found


# Players and abilities on the stack have no card, but sit in the same table as objects that do.
PLAYER_CARD: Final = Card("Player")
ABILITY_CARD: Final = Card("Ability")
