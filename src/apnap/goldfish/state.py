"""The `state` that a condition is given. Its public names are kept for good.

Turns are the player's own. What happens in the opponent's turn counts for the player's last one.
Names match in any case, and either face of a card stands for it. A filter that is None lets
everything through. Whatever is listed is sorted by name, but for events, which are in order.
"""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from apnap.core.spelling import fold
from apnap.engine.rules.commanders import commanders_of
from apnap.engine.rules.mana_solver import solve
from apnap.engine.rules.mana_sources import sources_for
from apnap.engine.state import state as engine
from apnap.engine.state.flags import CARDS_DRAWN, COMMANDER, LANDS_PLAYED, SPELLS_CAST
from apnap.engine.state.frames import TRANSFORMING
from apnap.engine.state.terms import (
    BATTLEFIELD,
    CREATURE,
    GRAVEYARD,
    HAND,
    LAND,
    MANA_LETTERS,
    NOBODY,
    TYPE_NAMES,
    names_in,
)
from apnap.engine.state.traits import Traits
from apnap.goldfish.search import chronicle as kinds
from apnap.goldfish.search.chronicle import EVENT_KINDS, OPPONENT, PLAYER, Entry, entries
from apnap.goldfish.search.needs import count_in_play

Event = dict[str, Any]
_EVENTS = (1 << len(EVENT_KINDS)) - 1
VIA_KINDS = ("spell", "land_drop", "triggered", "activated")
_MOST_MANA = 1000

_folded = functools.lru_cache(maxsize=4096)(fold)


@dataclass(frozen=True, order=True)
class Card:
    """A card or a token. `colors` is like `["R"]`. What is no creature has a size of 0/0."""

    name: str
    cmc: int
    type_line: str
    is_land: bool
    is_creature: bool
    power: int
    toughness: int
    is_token: bool
    _colors: str

    @property
    def colors(self) -> list[str]:
        return list(self._colors)


class State:
    """One point of a game, from the side of the player whose deck is tested."""

    def __init__(self, game: engine.State) -> None:
        self._game = game

    # Attributes

    @property
    def turn(self) -> int:
        """0 before the player's first."""
        return self._game.turns_taken(PLAYER)

    @property
    def life(self) -> int:
        return self._game.life(PLAYER)

    @property
    def opponent_life(self) -> int:
        return self._game.life(OPPONENT)

    @property
    def available_mana(self) -> int:
        """The pool and the most that permanents can add to it, if it could pay for anything."""
        sources = sources_for(self._game, PLAYER, None, NOBODY)
        amounts = range(1, _MOST_MANA)
        return next((n - 1 for n in amounts if solve(sources, 0, n) is None), _MOST_MANA)

    @property
    def spells_cast_this_turn(self) -> int:
        return self._game.tally(PLAYER, SPELLS_CAST)

    @property
    def creature_spells_cast_this_turn(self) -> int:
        turn, casts = self._game.turn(), entries(self._game, 1 << kinds.CAST)
        return sum(each.game_turn == turn and each.traits.types & CREATURE != 0 for each in casts)

    @property
    def noncreature_spells_cast_this_turn(self) -> int:
        return self.spells_cast_this_turn - self.creature_spells_cast_this_turn

    @property
    def lands_played_this_turn(self) -> int:
        return self._game.tally(PLAYER, LANDS_PLAYED)

    @property
    def cards_drawn_this_turn(self) -> int:
        return self._game.tally(PLAYER, CARDS_DRAWN)

    @property
    def cards_drawn(self) -> int:
        """In the whole game, besides the opening hand."""
        return len(entries(self._game, 1 << kinds.DRAW))

    @property
    def storm_count(self) -> int:
        """The spells cast in the whole game."""
        return len(entries(self._game, 1 << kinds.CAST))

    # Counts

    def commander_in_play(self) -> bool:
        """Of two commanders, either."""
        return self._game.flagged_from(self._game.first(PLAYER, BATTLEFIELD), COMMANDER) != 0

    def lands_in_play(self) -> int:
        return count_in_play(self._game, LAND)

    def creatures_in_play(self) -> int:
        return count_in_play(self._game, CREATURE)

    def permanents_in_play(self) -> int:
        return self._game.count(PLAYER, BATTLEFIELD)

    def cards_in_hand(self) -> int:
        return self._game.count(PLAYER, HAND)

    def cards_in_graveyard(self) -> int:
        return len(self.graveyard_names())

    def has_permanent_named(self, name: str) -> bool:
        game = self._game
        return any(_is_named(game.traits(each), name) for each in game.cards(PLAYER, BATTLEFIELD))

    def count_on_battlefield(self, pred: Callable[[Card], object] | None = None) -> int:
        game = self._game
        cards = [
            _card(game.traits(each), game.is_token(each), game.power(each), game.toughness(each))
            for each in game.cards(PLAYER, BATTLEFIELD)
        ]
        return len(cards) if pred is None else sum(1 for card in sorted(cards) if pred(card))

    # Creatures

    def total_power(self) -> int:
        return sum(map(self._game.power, self._permanents(CREATURE)))

    def total_toughness(self) -> int:
        return sum(map(self._game.toughness, self._permanents(CREATURE)))

    def max_power(self) -> int:
        return max(map(self._game.power, self._permanents(CREATURE)), default=0)

    def max_toughness(self) -> int:
        return max(map(self._game.toughness, self._permanents(CREATURE)), default=0)

    def creatures_with_power_at_least(self, n: int) -> int:
        return sum(self._game.power(card) >= n for card in self._permanents(CREATURE))

    # Zones

    def hand_names(self) -> list[str]:
        return self._names_in(HAND)

    def battlefield_names(self) -> list[str]:
        return self._names_in(BATTLEFIELD)

    def graveyard_names(self) -> list[str]:
        return self._names_in(GRAVEYARD)

    def commander_name(self) -> str:
        """Of two commanders, the first by name. With none, it is empty and matches no card."""
        game = self._game
        return min((game.card(each).name for each in commanders_of(game, PLAYER)), default="")

    # Events

    def played_on(
        self,
        name: str | None = None,
        turn: int | None = None,
        min_turn: int | None = None,
        max_turn: int | None = None,
    ) -> bool:
        """As a land, or cast."""
        plays = self._entries(1 << kinds.CAST | 1 << kinds.PLAY_LAND, name, None, None, turn)
        return _any_within(plays, min_turn, max_turn)

    def cast_on(
        self,
        name: str | None = None,
        turn: int | None = None,
        min_turn: int | None = None,
        max_turn: int | None = None,
    ) -> bool:
        """Whether or not it resolved."""
        casts = self._entries(1 << kinds.CAST, name, None, None, turn)
        return _any_within(casts, min_turn, max_turn)

    def entered_battlefield(
        self,
        name: str | None = None,
        turn: int | None = None,
        min_turn: int | None = None,
        max_turn: int | None = None,
        token: bool | None = None,
        via_kind: str | None = None,
    ) -> bool:
        found = self._entries(1 << kinds.ENTER, name, None, via_kind, turn)
        return _any_within([e for e in found if _fits(token, e.is_token)], min_turn, max_turn)

    def spell_resolved(self, name: str | None = None, turn: int | None = None) -> bool:
        return bool(self._entries(1 << kinds.SPELL_RESOLVED, name, None, None, turn))

    def permanents_put_by(
        self,
        source: str | None = None,
        via_kind: str | None = None,
        land: bool | None = None,
        creature: bool | None = None,
        token: bool | None = None,
        turn: int | None = None,
    ) -> int:
        """How many of `cards_put_by` there are."""
        return sum(
            _fits(land, card.is_land)
            and _fits(creature, card.is_creature)
            and _fits(token, card.is_token)
            for card in self.cards_put_by(source, via_kind, turn)
        )

    def cards_put_by(
        self, source: str | None = None, via_kind: str | None = None, turn: int | None = None
    ) -> list[Card]:
        """What entered the battlefield through a card, as it entered. No `source` puts itself."""
        found = self._entries(1 << kinds.ENTER, None, source, via_kind, turn)
        return sorted(
            _card(each.traits, each.is_token, each.traits.power, each.traits.toughness)
            for each in found
            if source is None or not each.is_own_doing
        )

    def cards_drawn_by(self, source: str | None = None, turn: int | None = None) -> int:
        """By its spell or its abilities. With no `source`, by any: not for the draw step."""
        return sum(
            e.via is not None for e in self._entries(1 << kinds.DRAW, None, source, None, turn)
        )

    def ability_activated(self, source: str | None = None, turn: int | None = None) -> bool:
        """Mana abilities do not count."""
        return bool(self._entries(1 << kinds.ACTIVATED, source, None, None, turn))

    def ability_succeeded(self, source: str | None = None, turn: int | None = None) -> bool:
        """An activated or triggered one found a card, drew one, or put something into play."""
        found = self._entries(1 << kinds.ENTER | 1 << kinds.FOUND, None, source, None, turn)
        return any(each.via_kind in ("activated", "triggered") for each in found)

    def trigger_resolved(self, source: str | None = None, turn: int | None = None) -> bool:
        return bool(self._entries(1 << kinds.TRIGGER_RESOLVED, source, None, None, turn))

    def count_events(
        self,
        kind: str | None = None,
        name: str | None = None,
        via: str | None = None,
        via_kind: str | None = None,
        turn: int | None = None,
        pred: Callable[[Event], object] | None = None,
    ) -> int:
        return len(self.events_matching(kind, name, via, via_kind, turn, pred))

    def events_matching(
        self,
        kind: str | None = None,
        name: str | None = None,
        via: str | None = None,
        via_kind: str | None = None,
        turn: int | None = None,
        pred: Callable[[Event], object] | None = None,
    ) -> list[Event]:
        """Each has `kind`, `name`, `turn`, `via`, `via_kind`, `is_land`, `is_creature`, `is_token`.

        `via` is the card whose spell or ability was resolving, or None. A land that is played and
        a spell that resolves enter the battlefield via themselves.
        """
        wanted = _EVENTS if kind is None else 1 << _index_in(EVENT_KINDS, kind, "kind")
        events = map(_event, self._entries(wanted, name, via, via_kind, turn))
        return [event for event in events if pred is None or pred(event)]

    # History

    def turns_played(self) -> int:
        """The one in progress included."""
        return self.turn

    def graveyard_added_on(self, turn: int | None = None) -> list[str]:
        return self._names_on(kinds.BURIED, -1, turn)

    def permanents_entered_on(self, turn: int | None = None) -> list[str]:
        return self._names_on(kinds.ENTER, -1, turn)

    def creatures_entered_on(self, turn: int | None = None) -> list[str]:
        return self._names_on(kinds.ENTER, CREATURE, turn)

    def lands_entered_on(self, turn: int | None = None) -> list[str]:
        return self._names_on(kinds.ENTER, LAND, turn)

    def each_turn(self, pred: Callable[[int], object]) -> bool:
        return all(pred(turn) for turn in range(1, self.turn + 1))

    def some_turn(self, pred: Callable[[int], object]) -> bool:
        return any(pred(turn) for turn in range(1, self.turn + 1))

    def _permanents(self, types: int) -> list[int]:
        game = self._game
        return [card for card in game.cards(PLAYER, BATTLEFIELD) if game.has_type(card, types)]

    def _names_in(self, zone: int) -> list[str]:
        game = self._game
        cards = game.cards(PLAYER, zone)
        return sorted(
            game.traits(c).name for c in cards if zone == BATTLEFIELD or not game.is_token(c)
        )

    def _names_on(self, kind: int, types: int, turn: int | None) -> list[str]:
        found = self._entries(1 << kind, None, None, None, turn)
        return sorted(e.traits.name for e in found if types == -1 or e.traits.types & types)

    def _entries(
        self, wanted: int, name: str | None, via: str | None, via_kind: str | None, turn: int | None
    ) -> list[Entry]:
        if via_kind is not None:
            _index_in(VIA_KINDS, via_kind, "via_kind")
        return [
            each
            for each in entries(self._game, wanted)
            if (turn is None or each.turn == turn)
            and (via_kind is None or each.via_kind == via_kind)
            and (name is None or _is_named(each.traits, name))
            and (via is None or (each.via is not None and _is_named(each.via, via)))
        ]


@functools.lru_cache(maxsize=4096)
def names_of(traits: Traits) -> frozenset[str]:
    """The folded names that stand for an object."""
    sides = traits.sides
    faces = [] if sides is None else [sides.first.name, sides.second.name]
    names = [traits.name, *faces, " // ".join(faces)]
    return frozenset(fold(name) for name in names if name)


def _is_named(traits: Traits, name: str) -> bool:
    return _folded(name) in names_of(traits)


def _fits(wanted: bool | None, is_so: bool) -> bool:
    return wanted is None or bool(wanted) == is_so


def _any_within(found: Iterable[Entry], first: int | None, last: int | None) -> bool:
    return any(
        (first is None or each.turn >= first) and (last is None or each.turn <= last)
        for each in found
    )


def _index_in(valid: tuple[str, ...], value: str, name: str) -> int:
    if value not in valid:
        raise ValueError(f"{name} must be one of {', '.join(valid)}, not {value!r:.40}")
    return valid.index(value)


def type_line_of(traits: Traits) -> str:
    types = " ".join(names_in(traits.types, TYPE_NAMES)).title()
    return f"{types} \N{EM DASH} {' '.join(traits.subtypes)}" if traits.subtypes else types


@functools.lru_cache(maxsize=4096)
def _card(traits: Traits, is_token: bool, power: int, toughness: int) -> Card:
    is_creature = traits.types & CREATURE != 0
    cost = traits.cost
    if cost is None and traits.sides is not None:  # CR 712.8e
        cost = traits.sides.first.cost if traits.layout() == TRANSFORMING else None
    return Card(
        traits.name,
        0 if cost is None else cost.mana_cost.mana_value(),
        type_line_of(traits),
        traits.types & LAND != 0,
        is_creature,
        power if is_creature else 0,
        toughness if is_creature else 0,
        is_token,
        "".join(letter for place, letter in enumerate(MANA_LETTERS) if traits.colors >> place & 1),
    )


def _event(entry: Entry) -> Event:
    return {
        "kind": EVENT_KINDS[entry.kind],
        "name": entry.traits.name,
        "turn": entry.turn,
        "via": None if entry.via is None else entry.via.name,
        "via_kind": entry.via_kind or None,
        "is_land": entry.traits.types & LAND != 0,
        "is_creature": entry.traits.types & CREATURE != 0,
        "is_token": entry.is_token,
    }
