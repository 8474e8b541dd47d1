"""`DeckBuilder`."""

import copy
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from apnap.api.cards import Cards
from apnap.api.deck import Deck
from apnap.core.errors import InvalidInput
from apnap.decks.building.dice import Dice
from apnap.decks.building.lands import fewest_lands, pick_lands
from apnap.decks.building.order import Included, Order, checked_order, color_options
from apnap.decks.building.pool import Names, Owned, Pool
from apnap.decks.building.profile import Profile, scaled
from apnap.decks.building.shortage import ThinPool
from apnap.decks.building.spells import Shelves, SpellPicker, shelved
from apnap.decks.facts import Facts

RECIPE_VERSION = 1
_MOST_DRAWS = 3


class DeckBuilder:
    """Builds random legal decks from the cards that pass every test that is given.

    The tests are a `format`, some `sets`, a `pool` of names or a file of them, and a `collection`
    with owned counts. Cards that the engine cannot play are left out unless `unsupported` is true.
    """

    def __init__(
        self,
        cards: Cards | None = None,
        *,
        format: str | None = None,  # noqa: A002 (the word that players use)
        sets: str | Iterable[str] = (),
        pool: Names | None = None,
        collection: Owned | None = None,
        unsupported: bool = False,
        skip_unknown: bool = False,
        lists: str = "auto",
        catalog: str | None = None,
    ) -> None:
        cards = Cards.load() if cards is None else cards
        self._pool = Pool(
            cards,
            format_=format,
            sets=sets,
            names=pool,
            collection=collection,
            takes_unsupported=unsupported,
            skips_unknown=skip_unknown,
            lists=lists,
            catalog=catalog,
        )
        self._described = self._pool.to_dict()
        self._shelves: dict[str, Shelves] = {}

    def build(
        self,
        colors: str | int | None = None,
        *,
        size: int | None = None,
        include: Included = (),
        profile: Mapping[str, object] | None = None,
        seed: int | None = None,
    ) -> Deck:
        """The same pool, arguments and seed give the same deck. Its `recipe` records them.

        Raises InvalidInput for a pool that is too thin, with `colors`, `pool_size` and `missing`.
        """
        order = checked_order(self._pool, colors, size, include, profile, seed)
        shortages = []
        for option in self._colors_to_try(order):
            try:
                return self._build(order, option)
            except ThinPool as shortage:
                shortages.append(shortage)
        closest = min(shortages, key=lambda each: (each.distance(), len(each.colors), each.colors))
        if len(shortages) > 1:
            closest.args = (f"no combination of colours will do; at best, {closest}",)
        raise closest

    def _colors_to_try(self, order: Order) -> Iterator[str]:
        """A number of colours keeps its whole weight as long as one such combination is left."""
        dice = Dice(2 * order.seed + 1)  # Its own, so that naming the colours gives the same deck.
        options = color_options(order, self._pool)
        counts = enumerate(order.profile.color_counts, 1)
        weights = {count: weight for count, weight in counts if weight and count in options}
        weights = weights or {min(options): 1}
        while weights:
            count = dice.weighted(weights)
            while options[count]:
                yield dice.take(options[count])
            del weights[count]

    def _build(self, order: Order, colors: str) -> Deck:
        pool, size, dice = self._pool, order.size, Dice(2 * order.seed)
        given_spells = {facts: n for facts, n in order.included.items() if not facts.is_land}
        given_lands = {facts: n for facts, n in order.included.items() if facts.is_land}
        self._require_every_color(colors, given_spells)
        commanders = {}
        if pool.is_commander:
            commander = self._commander(colors, given_spells, dice)
            given_spells[commander], commanders[commander.name] = 1, 1

        lands, creatures = _counts(order.profile, size, dice)
        lands = _lands_around(order, lands, fewest_lands(given_lands, colors), given_spells)
        picker = self._spells(order.profile, colors, dice, given_spells, creatures, size - lands)
        spells = picker.chosen.total()
        most_lands = max(lands, scaled(order.profile.most_lands, size))
        if (short := size - most_lands - spells) > 0:
            what = f"it has {spells} playable copies of spells, which is {short} too few"
            raise self._shortage(f"{what} even with {most_lands} lands", colors, spells=short)

        main = Counter({facts.name: copies for facts, copies in picker.chosen.items()})
        main += pick_lands(
            pool, order.profile, dice, picker.symbols, given_lands, count=size - spells, size=size
        )
        main -= Counter(commanders)
        recipe = {
            "version": RECIPE_VERSION,
            "arguments": order.arguments(),
            "colors": colors,
            "pool": self._described,
        }
        return Deck(
            {name: main[name] for name in sorted(main, key=self._place_in_a_list)},
            pool.cards,
            f"Random {colors} {order.seed}",
            commanders=commanders,
            recipe=copy.deepcopy(recipe),
        )

    def _spells(
        self,
        profile: Profile,
        colors: str,
        dice: Dice,
        included: Mapping[Facts, int],
        creatures: int,
        total: int,
    ) -> SpellPicker:
        """A rare run of free picks leaves a colour too weak to be evened, and is drawn again."""
        if colors not in self._shelves:
            self._shelves[colors] = shelved(self._pool.stock(colors).spells, len(Profile.curve))
        draws = []
        for _ in range(_MOST_DRAWS):
            picker = SpellPicker(self._pool, self._shelves[colors], colors, profile, dice, included)
            picker.fill(creatures, total)
            draws.append(picker)
            if picker.evenness() >= profile.color_balance:
                break
        return max(draws, key=SpellPicker.evenness)

    def _require_every_color(self, colors: str, included: Iterable[Facts]) -> None:
        spells = [*included, *self._pool.stock(colors).spells]
        lacking = "".join(
            color
            for color in colors
            if not any(color in (f.cost or "") and self._pool.is_playable(f) for f in spells)
        )
        if lacking:
            what = f"it has no playable card of {' or '.join(lacking)}"
            raise self._shortage(what, colors, colors=lacking)

    def _commander(self, colors: str, included: Iterable[Facts], dice: Dice) -> Facts:
        """One of exactly the deck's colours, and one that was asked for if there is such."""
        for among in (included, self._pool.stock(colors).spells):
            able = [facts for facts in among if facts.can_command and facts.identity == colors]
            while able:
                if self._pool.is_playable(facts := dice.take(able)):
                    return facts
        raise self._shortage("it has no commander of just those colours", colors, commander=True)

    def _shortage(self, what: str, colors: str, /, **missing: object) -> ThinPool:
        size = len(self._pool.most_copies)
        message = f"the pool of {size:,} cards cannot fill a deck in {colors}: {what}"
        return ThinPool(message, colors, size, missing)

    def _place_in_a_list(self, name: str) -> tuple[bool, bool, bool, int, str]:
        facts = self._pool.facts[self._pool.cards.spelled(name)]
        return facts.is_land, facts.is_basic, not facts.is_creature, facts.mana_value, name


def _counts(profile: Profile, size: int, dice: Dice) -> tuple[int, int]:
    """Of lands and of creatures."""

    def drawn(usual: tuple[int, ...], wide: tuple[int, ...]) -> int:
        if is_wide:
            return dice.between(scaled(wide[0], size), scaled(wide[-1], size))
        return dice.peaking(*(scaled(count, size) for count in usual))

    is_wide = dice.happens(profile.wide_chance)
    lands = drawn(profile.lands, profile.wide_lands)
    return lands, drawn(profile.creatures, profile.wide_creatures)


def _lands_around(order: Order, drawn: int, fewest: int, spells: Mapping[Facts, int]) -> int:
    """The count of lands moves, within the profile, to make room for the cards to include."""
    profile, size = order.profile, order.size
    least = max(fewest, scaled(min(profile.lands[0], profile.wide_lands[0]), size))
    most = scaled(max(profile.lands[-1], profile.wide_lands[-1], profile.most_lands), size)
    room = size - sum(spells.values())
    if least > most:
        raise InvalidInput(
            f"the lands to include need {least} lands in all, and {most} is the most"
        )
    if least > room:
        raise InvalidInput(
            f"the {size - room} spells to include leave no room for {least} lands in {size} cards"
        )
    return min(max(drawn, least), room)
