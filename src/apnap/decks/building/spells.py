"""Choosing the spells of a deck."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from apnap.decks.building.dice import Dice
from apnap.decks.building.pool import Pool
from apnap.decks.building.profile import Profile
from apnap.decks.facts import Facts
from apnap.decks.legality.formats import MOST_COPIES

_ANY_COLOR = ""


class _Pick(NamedTuple):
    is_balancing: bool
    copies: int
    is_creature: bool


class _Shelf(NamedTuple):
    """`color` is one that these cards have the most symbols of, or is `_ANY_COLOR`."""

    is_creature: bool
    color: str
    step: int  # on the curve


Shelves = Mapping[_Shelf, list[Facts]]


def shelved(spells: list[Facts], steps: int) -> Shelves:
    shelves: dict[_Shelf, list[Facts]] = {}
    for facts in spells:
        step = min(max(facts.mana_value, 1), steps) - 1
        symbols = facts.symbols()
        most = max(symbols.values(), default=0)
        for color in (_ANY_COLOR, *(color for color in symbols if symbols[color] == most)):
            shelves.setdefault(_Shelf(facts.is_creature, color, step), []).append(facts)
    return shelves


def draw_copies(dice: Dice, profile: Profile) -> int:
    return dice.weighted(dict(zip(range(MOST_COPIES, 0, -1), profile.copies, strict=True)))


class SpellPicker:
    """`chosen` starts as the cards to include, whose copies stay as they are."""

    def __init__(
        self,
        pool: Pool,
        shelves: Shelves,
        colors: str,
        profile: Profile,
        dice: Dice,
        included: Mapping[Facts, int],
    ) -> None:
        self._pool, self._profile, self._dice = pool, profile, dice
        self._shelves = {shelf: list(cards) for shelf, cards in shelves.items()}
        self._included = included
        self.chosen: Counter[Facts] = Counter()
        self.symbols = dict.fromkeys(colors, 0)
        self._filled = {True: 0, False: 0}
        for facts, copies in included.items():
            self._add(facts, copies)

    def fill(self, creatures: int, total: int) -> None:
        """A thin pool gives more copies of its cards, and then one kind for the other's slots."""
        creatures = min(max(creatures, self._filled[True]), total - self._filled[False])
        self._fill({True: creatures, False: total - creatures})
        for kind in (True, False):
            self._fill({kind: total - self._filled[not kind]})

    def evenness(self) -> float:
        """The weakest colour's symbols, as a part of an even share."""
        total = sum(self.symbols.values())
        return min(self.symbols.values()) * len(self.symbols) / total if total else 1.0

    def _fill(self, slots: Mapping[bool, int]) -> None:
        stocked = dict(slots)
        while picks := self._plan(stocked):
            for pick in picks:
                if pick.is_creature in stocked and not self._make(pick):
                    del stocked[pick.is_creature]
        for kind, wanted in slots.items():
            self._add_copies(kind, wanted)

    def _plan(self, slots: Mapping[bool, int]) -> list[_Pick]:
        """Free picks go first and then the largest, so that those left can even the colours."""
        picks = []
        for kind, wanted in slots.items():
            left = wanted - self._filled[kind]
            while left > 0:
                copies = min(left, draw_copies(self._dice, self._profile))
                picks.append(_Pick(self._dice.happens(self._profile.color_balance), copies, kind))
                left -= copies
        return sorted(picks, key=lambda pick: (pick.is_balancing, -pick.copies))

    def _make(self, pick: _Pick) -> bool:
        """False if no card of its kind is left."""
        curve = dict(enumerate(self._profile.curve))
        tries = [(_ANY_COLOR, curve), (_ANY_COLOR, dict.fromkeys(curve, 1.0))]
        if pick.is_balancing:
            fewest = min(self.symbols.values())
            weakest = [color for color, count in self.symbols.items() if count == fewest]
            tries.insert(0, (self._dice.take(weakest), curve))
        for color, weights in tries:
            if facts := self._draw(pick.is_creature, color, weights):
                self._add(facts, min(pick.copies, self._pool.most_copies[facts.name]))
                return True
        return False

    def _draw(self, is_creature: bool, color: str, curve: Mapping[int, float]) -> Facts | None:
        weights = {_Shelf(is_creature, color, step): w for step, w in curve.items() if w}
        while weights:
            shelf = self._dice.weighted(weights)
            cards = self._shelves.get(shelf, [])
            while cards:
                facts = self._dice.take(cards)
                if facts not in self.chosen and self._pool.is_playable(facts):
                    return facts
            del weights[shelf]
        return None

    def _add_copies(self, is_creature: bool, wanted: int) -> None:
        if self._filled[is_creature] >= wanted:
            return
        spare = [
            facts
            for facts, copies in self.chosen.items()
            if facts.is_creature == is_creature and facts not in self._included
            for _ in range(self._pool.most_copies[facts.name] - copies)
        ]
        while spare and self._filled[is_creature] < wanted:
            self._add(self._dice.take(spare), 1)

    def _add(self, facts: Facts, copies: int) -> None:
        self.chosen[facts] += copies
        self._filled[facts.is_creature] += copies
        for color, count in facts.symbols().items():
            self.symbols[color] += count * copies
