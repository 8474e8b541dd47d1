"""Sets a deck down against an opponent who does nothing, and deals it games."""

from collections import Counter
from dataclasses import dataclass

from apnap.api.deck import Deck
from apnap.api.origins import MOST_TURNS, Seating, number_within, settings_for
from apnap.api.puzzles import arrange
from apnap.core.errors import InvalidInput, Unsupported, not_modelled
from apnap.core.spelling import quoted
from apnap.decks.pairing import lined_up
from apnap.engine.rules import loop
from apnap.engine.rules.commanders import make_commander
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.opening import HAND_SIZE, deal
from apnap.engine.state.card import Card
from apnap.engine.state.flags import COMMANDER, KEEPS_ORDER, UNPLACED
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    COMMAND,
    HAND,
    LAND,
    LARGEST_NUMBER,
    LIBRARY,
    PAST,
)
from apnap.formats.pzl import parse_position
from apnap.goldfish.deadline import LAST_TURN
from apnap.goldfish.search.chronicle import OPPONENT, PLAYER
from apnap.goldfish.search.watch import Watch

_BLANK = Card("Blank")
_OPPONENTS_CARDS = HAND_SIZE + LAST_TURN + 3
_KEEP, _MULLIGAN = 0, 1


@dataclass(frozen=True)
class Start:
    """How each game begins.

    With `keep`, the least and the most lands in a hand that is kept, `mulligans` is the most that
    are taken. Without it, exactly so many are. `hand` names cards that are always in the opening
    hand. `position` is the text of a `.pzl` file. With `blanks`, a card that is not modelled is
    there with its name and nothing else.
    """

    on_the_draw: bool = False
    mulligans: int = 0
    keep: tuple[int, int] | None = None
    hand: tuple[str, ...] = ()
    position: str | None = None
    position_source: str = "<position>"
    blanks: bool = False

    def __post_init__(self) -> None:
        number_within(self.mulligans, "mulligans", 0, HAND_SIZE - 1)
        if self.keep is not None:
            least = number_within(self.keep[0], "the least lands to keep", 0, HAND_SIZE)
            number_within(self.keep[1], "the most lands to keep", least, HAND_SIZE)
        if len(self.hand) > HAND_SIZE:
            raise InvalidInput(f"a hand has {HAND_SIZE} cards, not {len(self.hand)}")
        if self.hand and self.mulligans:
            raise InvalidInput("a fixed hand is always kept, so it takes no mulligans")
        if self.position is not None and (self.hand or self.mulligans or self.on_the_draw):
            raise InvalidInput("a position says for itself whose turn it is and what is in hand")

    def opponents_life(self) -> int | None:
        """If a position gives it."""
        if self.position is None:
            return None
        return parse_position(self.position, self.position_source).seats[-1].life


class PairedDeck(Deck):
    """A second version, whose new cards take the places of those that it cuts from the first."""

    def __init__(self, deck: Deck, first: Deck) -> None:
        super().__init__(
            deck.main, deck.cards, deck.name, sideboard=deck.sideboard, commanders=deck.commanders
        )
        self.first = dict(first.main)


class Table:
    """`cards` are all that the player may have, and `blanks` the names of those not modelled."""

    def __init__(self, deck: Deck, start: Start) -> None:
        first = deck.first if isinstance(deck, PairedDeck) else {}
        self._deck = deck
        self._start = start
        missing = deck.unsupported()
        if missing and not start.blanks:
            refusal = not_modelled(dict(missing))
            raise Unsupported(f"{refusal}\n--blanks plays these as blank cards", missing)
        self.blanks = sorted(missing)
        seating = Seating([_without(deck, self.blanks)], None)
        blanks = {name: Card(name) for name in self.blanks}
        named = {card.name: card for card in seating.libraries[0]} | blanks
        self._library = [named[name] for name in lined_up(deck.main, first)]
        self.commanders = seating.commanders[0] + _copies(deck.commanders, blanks)
        self._sideboard = seating.sideboards[0]
        self.cards = self._library + self.commanders + self._sideboard
        self._hand = self._fixed_hand()
        groups = [self.cards, [_BLANK] * _OPPONENTS_CARDS]
        self._settings = settings_for(
            groups, "all", "manual", MOST_TURNS, [deck.cards], bool(deck.commanders)
        )
        self.opponents_cards: list[Card] = []  # besides blanks
        self._position = None if start.position is None else self._arranged(start.position)
        if self._position is None and len(self._library) < HAND_SIZE:
            raise InvalidInput(f"{deck.name or 'the deck'} has fewer than {HAND_SIZE} cards")

    def game(self, seed: int, watch: Watch) -> State:
        """At its first choice that is searched."""
        state = self._dealt(seed) if self._position is None else self._continued(seed)
        state.set_player_flag(PLAYER, KEEPS_ORDER, True)
        state.is_journaling = True
        if self._position is None:
            self._take_mulligans(state, watch)
        else:
            watch.join(state)
            loop.run(state)
        return state

    def _dealt(self, seed: int) -> State:
        state = deal(
            self._settings,
            [self._library, [_BLANK] * _OPPONENTS_CARDS],
            seed,
            OPPONENT if self._start.on_the_draw else PLAYER,
            True,
            [self.commanders, []],
            [self._sideboard, []],
        )
        for card in state.cards(PLAYER, LIBRARY):
            state.set_flag(card, UNPLACED)
        return state

    def _take_mulligans(self, state: State, watch: Watch) -> None:
        """The rule sees all seven cards. Only the hand that is kept has its bottoming searched."""
        state.policies = [None, watch]
        loop.run(state)
        is_kept = None
        while (choice := state.choice) is not None:
            if choice.kind in ("mulligan", "bottom") and is_kept is None:
                is_kept = self._keeps(state)
            if is_kept:
                break
            is_another = choice.kind == "mulligan"
            is_kept = None if is_another else is_kept
            loop.answer(state, _MULLIGAN if is_another else choice.values[0])
        if choice is not None and choice.kind == "mulligan":
            self._fix_hand(state)
            watch.take(state, _KEEP)

    def _keeps(self, state: State) -> bool:
        keep = self._start.keep
        if state.mulligans(PLAYER) >= self._start.mulligans:
            return True
        lands = sum(_can_be_land(state.card(card)) for card in state.cards(PLAYER, HAND))
        return keep is not None and keep[0] <= lands <= keep[1]

    def _fixed_hand(self) -> list[Card]:
        left = self._library.copy()
        hand = []
        for given in self._start.hand:
            name = self._deck.cards.spelled(given)
            card = next((each for each in left if each.name == name), None)
            if card is None:
                raise InvalidInput(f"the hand has more of {quoted(name)} than the library does")
            left.remove(card)
            hand.append(card)
        return hand

    def _fix_hand(self, state: State) -> None:
        """Each copy is picked by its number, which says nothing of its place in the library."""
        if not self._hand:
            return
        places = state.cards(PLAYER, HAND)
        free = sorted(places + state.cards(PLAYER, LIBRARY))
        for place, wanted in zip(places, self._hand, strict=False):
            other = next(card for card in free if state.card(card) is wanted)
            state.swap_definition(other, state.card(place))
            state.swap_definition(place, wanted)
            free.remove(place)
        refresh(state)

    def _arranged(self, text: str) -> State:
        position = parse_position(text, self._start.position_source)
        if len(position.seats) != 2:
            raise InvalidInput(f"{position.source}: a goldfish position has two players")
        state = arrange(position, self._deck.cards, 0, "all", "manual", MOST_TURNS, self.cards)[0]
        objects = [
            c for c in range(state.player_count, state.entity_count()) if state.zone(c) < PAST
        ]
        self.opponents_cards = [state.card(c) for c in objects if state.owner(c) != PLAYER]
        own = [c for c in objects if state.owner(c) == PLAYER and not state.is_token(c)]
        placed = Counter(state.card(card).name for card in own)
        self.cards = self.cards + [state.card(card) for card in objects]
        absent = [card for card in self.commanders if card.name not in placed]
        self.commanders = [state.card(c) for c in own if state.has_flag(c, COMMANDER)] + absent
        for commander in absent:
            state.settings.is_commander = True
            make_commander(state, state.create(commander, PLAYER, COMMAND, 0))
        self._library = [card for card in self._library if not _take(placed, card.name)]
        for card in state.cards(PLAYER, LIBRARY):
            state.show(card, PLAYER)
        for _ in range(_OPPONENTS_CARDS):
            state.reposition(state.create(_BLANK, OPPONENT, LIBRARY, 0), LARGEST_NUMBER)
        return state

    def _continued(self, seed: int) -> State:
        """The rest of the deck lies shuffled under the library that the position gives."""
        assert self._position is not None
        state = self._position.clone()
        state.seed_random(seed)
        order = list(range(len(self._library)))
        state.shuffle_list(order)
        cards = [state.create(self._library[index], PLAYER, LIBRARY, 0) for index in order]
        state.shuffle_list(cards)
        for card in cards:
            state.reposition(card, LARGEST_NUMBER)
            state.set_flag(card, UNPLACED)
        refresh(state)
        return state


def _without(deck: Deck, names: list[str]) -> Deck:
    if not names:
        return deck
    main, commanders = (
        {name: count for name, count in part.items() if name not in names}
        for part in (deck.main, deck.commanders)
    )
    return Deck(main, deck.cards, sideboard=deck.sideboard, commanders=commanders)


def _copies(counts: dict[str, int], cards: dict[str, Card]) -> list[Card]:
    return [card for name, card in cards.items() for _ in range(counts.get(name, 0))]


def _can_be_land(card: Card) -> bool:
    faces = [card, *card.faces] if card.layout == "modal" else [card]
    return any(face.traits.types & LAND for face in faces)


def _take(counts: Counter[str], name: str) -> bool:
    counts[name] -= 1
    return counts[name] >= 0
