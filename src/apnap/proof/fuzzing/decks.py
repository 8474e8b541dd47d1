"""Random games between random decks of supported cards."""

import random
from collections.abc import Sequence

from apnap.api.cards import Cards, names_to_draw
from apnap.api.origins import Deal, settings_for
from apnap.core.errors import InvalidInput
from apnap.engine.state.card import Card
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.engine.state.terms import CREATURE, LAND, LEGENDARY, NOBODY, count_bits

TURN_LIMIT = 30
_SPELLS, _COPIES, _OTHER_LANDS, _BASIC_LANDS = 11, 2, 4, 14
_MOST_DRAWS = 2_000  # of names, in looking for one card


class Pool:
    """Cards drawn at random. A card is translated only when it is drawn."""

    def __init__(self, cards: Cards, names: Sequence[str] = ()) -> None:
        self.cards = cards
        self._names = list(names) or names_to_draw(cards)
        self.basics = [cards.definition(name) for name in BASIC_LAND_TYPES]

    def draw(self, rng: random.Random, types: int = -1, colors: int = -1) -> Card | None:
        """A supported card that has one of the `types` and no other than the `colors`."""
        for _ in range(_MOST_DRAWS):
            name = rng.choice(self._names)
            if not self.cards.missing(name):
                card = self.cards.definition(name)
                if card.traits.types & types and not card.traits.colors & ~colors:
                    return card
        return None

    def several(
        self, rng: random.Random, count: int, types: int = -1, colors: int = -1
    ) -> list[Card]:
        return [card for _ in range(count) if (card := self.draw(rng, types, colors))]

    def basics_for(self, colors: int, count: int) -> list[Card]:
        lands = [
            land for color, land in enumerate(self.basics) if colors >> color & 1
        ] or self.basics
        return [lands[index % len(lands)] for index in range(count)]


def random_deal(pool: Pool, rng: random.Random) -> Deal:
    """Mostly two players with the default settings, and now and then each of the others."""
    players = rng.choices((2, 3, 4), (18, 1, 1))[0]
    is_commander = rng.random() < 0.04
    libraries, commanders, sideboards = [], [], []
    for _ in range(players):
        colors = 1 << rng.randrange(5) | 1 << rng.randrange(5)
        spells = pool.several(rng, _SPELLS, ~LAND & ~LEGENDARY, colors)
        if not spells:  # The pool may be a few cards of other colours, or legends, or lands.
            spells = pool.several(rng, _SPELLS)
            for spell in spells:
                colors |= spell.traits.colors
        if not spells:
            raise InvalidInput("there are no supported cards to build decks of")
        lands = pool.several(rng, _OTHER_LANDS // count_bits(colors), LAND)
        libraries.append(spells * _COPIES + lands + pool.basics_for(colors, _BASIC_LANDS))
        commanders.append(pool.several(rng, is_commander, CREATURE, colors))
        sideboards.append(pool.several(rng, 2 * (not is_commander), colors=colors))
    settings = settings_for(
        [libraries[seat] + commanders[seat] + sideboards[seat] for seat in range(players)],
        rng.choices(("auto", "all"), (30, 1))[0],
        rng.choices(("auto", "ask", "manual"), (17, 2, 1))[0],
        TURN_LIMIT,
        [pool.cards],
        is_commander,
    )
    seed, has_mulligans = rng.getrandbits(48), rng.random() < 0.1
    return Deal(settings, libraries, seed, NOBODY, has_mulligans, commanders, sideboards)
