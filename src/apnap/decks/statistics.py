"""A deck's curve, colours and sources of mana, and the exact odds of its draws."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import comb
from typing import Any

from apnap.api.deck import Deck, card_data
from apnap.api.listed_cards import spelled
from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.core.verdict import Outcome, Verdict
from apnap.decks.facts import COLORS, Facts, facts_of
from apnap.engine.rules.opening import HAND_SIZE
from apnap.engine.state.terms import CARD_TYPES, TYPE_NAMES, names_in

MOST_TURNS = 100
_LAST_ON_THE_CURVE = 7  # and all above it

Counts = Mapping[Facts, int]


def chance_of_exactly(hits: int, wanted: int, size: int, seen: int) -> Fraction:
    """Of `hits` of the `wanted` cards among the first `seen` of a shuffled library of `size`."""
    seen = min(seen, size)
    if hits > seen:
        return Fraction(0)
    return Fraction(comb(wanted, hits) * comb(size - wanted, seen - hits), comb(size, seen))


def chance_of_at_least(hits: int, wanted: int, size: int, seen: int) -> Fraction:
    fewer = (chance_of_exactly(each, wanted, size, seen) for each in range(min(hits, seen + 1)))
    return 1 - sum(fewer, Fraction(0))


def deck_statistics(
    deck: Deck, *, turns: int = 6, group: Sequence[str] = (), at_least: int = 1
) -> dict[str, Any]:
    """Commanders count in the curve and the colours, and are never drawn. Mulligans are left out.

    The odds run to the given turn, and include those of `at_least` cards from a `group` of names.
    """
    if not 1 <= turns <= MOST_TURNS:
        raise InvalidInput(f"odds are given for 1 to {MOST_TURNS} turns, not {turns}")
    library = _by_facts(deck, deck.main)
    whole = Counter(library) + Counter(_by_facts(deck, deck.commanders))
    spells = {f: n for f, n in whole.items() if not f.is_land and "token" not in f.types}
    values = sum(facts.mana_value * count for facts, count in spells.items())
    sources = _sources(library)
    odds = _Odds(sum(library.values()), turns)
    lands = _total(library, [facts for facts in library if facts.is_land])
    return {
        "name": deck.name,
        "cards": whole.total(),
        "library": odds.size,
        "sideboard": sum(deck.sideboard.values()),
        "lands": lands,
        "spells_with_a_land_face": _total(library, [f for f in library if f.has_land_face]),
        "types": _types(whole),
        "curve": _curve(spells),
        "mean_mana_value": values / sum(spells.values()) if spells else None,
        "colors": _colors(spells),
        "sources": sources,
        "odds": {
            "opening_lands": [odds.in_opening_hand(hits, lands) for hits in range(HAND_SIZE + 1)],
            "land_drops": odds.by_turn(lands, None),
            "sources": {color: odds.by_turn(each["lands"], 1) for color, each in sources.items()},
            "copies": {
                str(copies): odds.by_turn(copies, 1)
                for copies in sorted({n for facts, n in library.items() if not facts.is_basic})
            },
            "group": _group(deck, group, at_least, odds) if group else None,
        },
    }


def statistics_verdict(deck: Deck, **options: Any) -> Verdict:
    result = deck_statistics(deck, **options)
    reason = f"{deck.name or 'The deck'}: {result['cards']} cards, {result['lands']} lands"
    if faces := result["spells_with_a_land_face"]:
        reason += f" and {faces} spells with a land face"
    if result["mean_mana_value"] is not None:
        reason += f", mean mana value {result['mean_mana_value']:.2f}"
    return Verdict(Outcome.SUPPORTED, reason, limits=card_data([deck]), result=result)


class _Odds:
    def __init__(self, size: int, turns: int) -> None:
        self.size, self.turns = size, turns

    def in_opening_hand(self, hits: int, wanted: int) -> dict[str, Any]:
        return _shown(chance_of_exactly(hits, wanted, self.size, HAND_SIZE))

    def by_turn(self, wanted: int, hits: int | None) -> list[dict[str, Any]]:
        """Of at least `hits` cards, or of one for each turn. The starting player skips a draw."""

        def chance(turn: int, draws: int) -> dict[str, Any]:
            return _shown(chance_of_at_least(hits or turn, wanted, self.size, HAND_SIZE + draws))

        return [
            {"turn": turn, "on_the_play": chance(turn, turn - 1), "on_the_draw": chance(turn, turn)}
            for turn in range(1, self.turns + 1)
        ]


def _shown(chance: Fraction) -> dict[str, Any]:
    return {"probability": float(chance), "exact": f"{chance.numerator}/{chance.denominator}"}


def _by_facts(deck: Deck, counts: Mapping[str, int]) -> dict[Facts, int]:
    return {facts_of(deck.cards, name): count for name, count in sorted(counts.items())}


def _total(counts: Counts, among: Iterable[Facts]) -> int:
    return sum(counts[facts] for facts in among)


def _types(counts: Counts) -> dict[str, int]:
    totals = {
        kind: _total(counts, [facts for facts in counts if kind in facts.types])
        for kind in names_in(CARD_TYPES, TYPE_NAMES)
    }
    return dict((+Counter(totals)).most_common())


def _curve(spells: Counts) -> list[dict[str, int]]:
    rows = [{"mana_value": v, "creatures": 0, "others": 0} for v in range(_LAST_ON_THE_CURVE + 1)]
    for facts, count in spells.items():
        row = rows[min(facts.mana_value, _LAST_ON_THE_CURVE)]
        row["creatures" if facts.is_creature else "others"] += count
    return rows


def _colors(spells: Counts) -> dict[str, dict[str, int]]:
    """For C: the cards of no colour, and the {C} symbols."""
    rows = {color: {"cards": 0, "symbols": 0} for color in COLORS + "C"}
    for facts, count in spells.items():
        for color, row in rows.items():
            row["cards"] += count * (color in (facts.colors or "C"))
            row["symbols"] += count * (facts.cost or "").count(color)
    return {color: row for color, row in rows.items() if any(row.values())}


def _sources(library: Counts) -> dict[str, dict[str, int]]:
    """`lands` includes the `fetch_lands`, which can find a land that makes the colour."""
    lands = [facts for facts in library if facts.is_land]
    rows = {}
    for color in COLORS + "C":
        making = [land for land in lands if color in land.makes]
        fetching = [
            land
            for land in lands
            if color not in land.makes and any(_finds(land, other) for other in making)
        ]
        others = [facts for facts in library if not facts.is_land and color in facts.makes]
        rows[color] = {
            "lands": _total(library, making + fetching),
            "fetch_lands": _total(library, fetching),
            "others": _total(library, others),
        }
    return {color: row for color, row in rows.items() if any(row.values())}


def _finds(fetcher: Facts, land: Facts) -> bool:
    qualities = {*land.types, *land.subtypes}
    return any(set(wanted.split()) <= qualities for wanted in fetcher.fetches)


def _group(deck: Deck, group: Sequence[str], at_least: int, odds: _Odds) -> dict[str, Any]:
    names = list(dict.fromkeys(spelled(name, deck.cards) for name in group))
    for name in names:
        if name not in deck.main:
            raise InvalidInput(f"{quoted(name)} is not in the main deck")
    if at_least < 1:
        raise InvalidInput(f"the odds are of at least 1 card or more, not {at_least}")
    copies = sum(deck.main[name] for name in names)
    by_turn = odds.by_turn(copies, at_least)
    return {"cards": names, "copies": copies, "at_least": at_least, "by_turn": by_turn}
