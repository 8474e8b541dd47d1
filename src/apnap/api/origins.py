"""Where a game begins, and the checks on what it is set up with."""

from __future__ import annotations

import operator
import os
from collections.abc import Sequence
from typing import Final, SupportsIndex, final

from mypy_extensions import i64

from apnap.api.cards import Cards
from apnap.api.deck import Deck
from apnap.core.errors import InvalidInput, Unsupported, not_modelled
from apnap.core.spelling import did_you_mean, quoted
from apnap.engine.rules.opening import deal
from apnap.engine.rules.timeline import Origin
from apnap.engine.state.card import Card
from apnap.engine.state.settings import MANA_MODE_NAMES, MOST_PLAYERS, Settings
from apnap.engine.state.state import State
from apnap.engine.state.words import NEEDS_CARD_NAMES, NEEDS_SIDEBOARDS

STOPS: Final[tuple[str, ...]] = ("auto", "all")
VARIANTS: Final[tuple[str, ...]] = ("constructed", "commander")
MOST_CARDS: Final = 10_000  # which leaves room for tokens under the engine's limit on objects
MOST_TURNS: Final = 1_000_000_000


@final
class Deal(Origin):
    """Libraries, shuffled by a seed. With `first_player` as NOBODY, a random seat chooses."""

    def __init__(
        self,
        settings: Settings,
        libraries: list[list[Card]],
        seed: int,
        first_player: int,
        has_mulligans: bool,
        commanders: list[list[Card]] | None = None,
        sideboards: list[list[Card]] | None = None,
    ) -> None:
        self.settings = settings
        self.libraries = libraries
        self.seed = seed
        self.first_player = first_player
        self.has_mulligans = has_mulligans
        self.commanders = commanders or []
        self.sideboards = sideboards or []

    def build(self) -> State:
        return deal(
            self.settings,
            self.libraries,
            self.seed,
            self.first_player,
            self.has_mulligans,
            self.commanders,
            self.sideboards,
        )


@final
class Frozen(Origin):
    """A position between two steps, which is never played on itself."""

    def __init__(self, state: State) -> None:
        assert not state.is_mid_step
        self.state = state

    def build(self) -> State:
        return self.state.clone()


def whole_number(value: SupportsIndex, name: str) -> int:
    try:
        return int(operator.index(value))
    except TypeError:
        raise InvalidInput(f"{name} must be a whole number, not {value!r:.80}") from None


def number_within(value: SupportsIndex, name: str, least: int, most: int) -> int:
    number = whole_number(value, name)
    if not least <= number <= most:
        raise InvalidInput(f"{name} must be from {least:,} to {most:,}, not {number}")
    return number


def seed_from(seed: SupportsIndex | None) -> int:
    """With no seed, a fresh one."""
    return int.from_bytes(os.urandom(6), "big") if seed is None else whole_number(seed, "seed")


def one_of(value: object, name: str, valid: tuple[str, ...]) -> int:
    if value not in valid:
        hint = did_you_mean(str(value), valid)
        raise InvalidInput(f"{name} must be {' or '.join(valid)}, not {quoted(str(value))}{hint}")
    return valid.index(value)


@final
class Needs:
    """What some cards ask of a game's settings."""

    def __init__(self, cards: list[Card]) -> None:
        self.count: i64 = len(cards)
        self.bits: i64 = 0
        self.remembered_events: i64 = 0
        for card in cards:
            self.bits |= card.needs_bits
            self.remembered_events |= card.remembered_events


def settings_for(
    groups: list[list[Card]],
    stops: object,
    mana: object,
    turn_limit: SupportsIndex,
    pools: Sequence[Cards] = (),
    is_commander: bool = False,
) -> Settings:
    """The settings of a game in which each player has one of the groups of cards."""
    needs = [Needs(group) for group in groups]
    return settings_to_meet(needs, stops, mana, turn_limit, pools, is_commander)


def settings_to_meet(
    groups: list[Needs],
    stops: object,
    mana: object,
    turn_limit: SupportsIndex,
    pools: Sequence[Cards] = (),
    is_commander: bool = False,
) -> Settings:
    """`pools` have the names that a player may choose, if some card has them name a card."""
    if not 2 <= len(groups) <= MOST_PLAYERS:
        raise InvalidInput(f"a game has 2 to {MOST_PLAYERS} players, not {len(groups)}")
    count = 0
    remembered_events = 0
    for group in groups:
        count += group.count
        remembered_events |= group.remembered_events
    if count > MOST_CARDS:
        raise InvalidInput(f"a game holds at most {MOST_CARDS:,} cards, not {count:,}")
    names = None
    if pools and _bits_of(groups) & NEEDS_CARD_NAMES:
        from apnap.api.card_names import names_of

        names = names_of(tuple(dict.fromkeys(pools)))
    return Settings(
        len(groups),
        one_of(stops, "stops", STOPS) == 1,
        one_of(mana, "mana", MANA_MODE_NAMES),
        number_within(turn_limit, "turn_limit", 1, MOST_TURNS),
        remembered_events,
        is_commander,
        names,
    )


@final
class Seating:
    """The cards that each deck brings to a game. Raises Unsupported for all such cards at once.

    A sideboard comes along only if some card can fetch from it, which none can in Commander
    (CR 903.11), and otherwise only its companions do. Without the variant, a deck's commanders are
    among the cards of its library.
    """

    def __init__(self, decks: Sequence[Deck], variant: object) -> None:
        self.is_commander = False
        given: object = decks
        if not isinstance(given, (list, tuple)):
            raise InvalidInput("a game takes a list of decks, one for each player")
        for deck in given:
            if not isinstance(deck, Deck):
                raise InvalidInput(f"{deck!r:.80} is not a Deck: make one with Deck.load")
            self.is_commander = self.is_commander or bool(deck.commanders)
        if variant is not None:
            self.is_commander = one_of(variant, "variant", VARIANTS) == 1
        try:
            packs = [_pack_of(deck) for deck in decks]
        except Unsupported:
            if reasons := _reasons(decks, False):
                raise not_modelled(reasons) from None
            raise
        self.libraries = [pack.library for pack in packs]
        self.commanders = [pack.commanders for pack in packs]
        self.sideboards = [pack.companions for pack in packs]
        self.needs = [pack.needs for pack in packs]
        if self.is_commander:
            return
        if any(self.commanders):
            self.libraries = [pack.library + pack.commanders for pack in packs]
            self.commanders = [[] for _ in packs]
        if _bits_of(self.needs) & NEEDS_SIDEBOARDS and any(deck.sideboard for deck in decks):
            if reasons := _reasons(decks, True):
                raise not_modelled(reasons)
            self.sideboards = [deck.outside() for deck in decks]
            self.needs = [Needs(group) for group in self.groups()]

    def groups(self) -> list[list[Card]]:
        """All of each player's cards."""
        return [
            self.libraries[seat] + self.commanders[seat] + self.sideboards[seat]
            for seat in range(len(self.libraries))
        ]


@final
class _Pack:
    """What a deck brings to every game, kept with it for as long as its lists stay the same."""

    def __init__(self, deck: Deck) -> None:
        self.lists = [dict(deck.main), dict(deck.commanders), dict(deck.sideboard)]
        self.library: list[Card] = deck.library()
        self.commanders: list[Card] = deck.command_zone()
        self.companions: list[Card] = deck.companions()
        self.needs = Needs(self.library + self.commanders + self.companions)


def _pack_of(deck: Deck) -> _Pack:
    pack = deck._pack
    if not isinstance(pack, _Pack) or pack.lists != [deck.main, deck.commanders, deck.sideboard]:
        pack = deck._pack = _Pack(deck)
    return pack


def _reasons(decks: Sequence[Deck], of_sideboards: bool) -> dict[str, Sequence[str]]:
    reasons: dict[str, Sequence[str]] = {}
    for deck in decks:
        reasons.update(
            deck.unsupported_among(deck.sideboard) if of_sideboards else deck.unsupported()
        )
    return reasons


def _bits_of(groups: list[Needs]) -> i64:
    bits: i64 = 0
    for group in groups:
        bits |= group.bits
    return bits
