"""The deck that a substitute must live in: its mana, and what its cards are and do."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from math import prod

from apnap.api.deck import Deck
from apnap.decks.facts import COLORS, Facts, color_names, facts_of
from apnap.decks.statistics import chance_of_at_least
from apnap.decks.swapping.roles.role import MANA, ONE, YOU, Role

_SYMBOL = re.compile(r"\{([^{}]+)\}")
_ENOUGH = 0.22  # the share of a deck from which its cards of a kind can be counted on
_SEEN_BEFORE_CASTING = 9  # cards, besides one for each mana that the spell costs
_FOR_A_MANA_MORE = 0.65
_BURN_SHARE = 0.3  # of its spells, from which a deck means to win by their damage


class Setting:
    """`roles` has that of every card in the main deck and the command zone."""

    def __init__(self, deck: Deck, roles: Mapping[str, Role]) -> None:
        self.counts = Counter(deck.main) + Counter(deck.commanders)
        self.facts = {name: facts_of(deck.cards, name) for name in self.counts}
        self.is_commander = bool(deck.commanders)
        self.size = self.counts.total()
        self._qualities = {name: _qualities(self.facts[name], roles[name]) for name in self.counts}
        for name in deck.commanders:
            self._qualities[name].add("commander")
        self._makes = {name: _mana_of(roles[name]) for name in self.counts}
        self.sources: Counter[str] = Counter()
        for name, count in self.counts.items():
            for color in set(self._makes[name] + self.fetched_by(roles[name])):
                self.sources[color] += count

        spells = [name for name in self.counts.elements() if not self.facts[name].is_land]
        symbols = sum((self.facts[name].symbols() for name in spells), Counter[str]())
        self.colors = {c: n / symbols.total() for c, n in symbols.items() if self.sources[c]}
        burning = sum("burning" in self._qualities[name] for name in spells)
        self.is_burn = burning >= _BURN_SHARE * len(spells) > 0
        self.fetches = {each for facts in self.facts.values() for each in facts.fetches}
        self._support: dict[str, float] = {}

    def support(self, needs: Iterable[str]) -> float:
        """How well the deck provides for a deed's needs, from 0 to 1."""
        return min(map(self._provides, needs), default=1.0)

    def fetched_by(self, role: Role) -> str:
        """The mana of the deck's lands that a card can search for."""
        searches = [d.manner for d in role.deeds if d.what == "fetch land" and d.pays == YOU]
        found = [name for search in searches for name in self._matching(search)]
        return "".join(self._makes[name] for name in found if self.facts[name].is_land)

    def ease_of_casting(self, facts: Facts) -> float:
        """The chance of having the coloured mana for it on time."""
        wanted: Counter[str] = Counter()
        ease = 1.0
        for symbol in _SYMBOL.findall(facts.cost or ""):
            ways = symbol.split("/")
            if all(way in COLORS + "C" for way in ways):  # Any other can be paid without colour.
                wanted[max(ways, key=lambda way: self.sources[way])] += 1
            elif symbol.startswith("2/") and not self.sources[ways[1]]:
                ease *= _FOR_A_MANA_MORE
        seen = _SEEN_BEFORE_CASTING + min(facts.mana_value, 6)
        return ease * prod(
            _chance(n, self.sources[color], self.size, seen) for color, n in wanted.items()
        )

    def _matching(self, need: str) -> list[str]:
        choices = [set(quality.split("|")) for quality in need.split()]
        return [name for name, has in self._qualities.items() if all(has & c for c in choices)]

    def _provides(self, need: str) -> float:
        if need.startswith(MANA):
            return min(1.0, self.sources[need[-1]] / (_ENOUGH * self.size))
        if need not in self._support:
            count = sum(self.counts[name] for name in self._matching(need.removeprefix(ONE)))
            enough = 1 if need.startswith(ONE) else _ENOUGH * self.size
            enough /= 1.5 if need == "discarding" else 1
            self._support[need] = min(1.0, count / enough)
        return self._support[need]


@cache
def _chance(hits: int, sources: int, size: int, seen: int) -> float:
    return float(chance_of_at_least(hits, sources, size, seen))


def _mana_of(role: Role) -> str:
    sure = [deed for deed in role.deeds if deed.what == "mana" and deed.odds >= 0.5]
    return "".join(deed.manner for deed in sure)


def _qualities(facts: Facts, role: Role) -> set[str]:
    found = {*facts.types, *facts.subtypes, *color_names(facts.colors)}
    for deed in role.deeds:
        if deed.what == "loot" or any(each.startswith("you discard") for each in deed.caveats):
            found.add("discarding")
        elif deed.what == "damage" and deed.pays == YOU and "player" in dict(deed.reach):
            found.add("burning")
        elif deed.what == "make tokens":
            found.update(("artifact", deed.manner))
        elif deed.what == "make creatures":
            found.add("creature")
    return found
