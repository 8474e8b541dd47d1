"""Drawing, discarding, milling, shuffling, searching and revealing cards."""

from librt.vecs import vec
from mypy_extensions import i64

from apnap.engine.rules.asking import pick
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.looking import show_what_may_be_seen
from apnap.engine.rules.moving import move, move_all, move_cards, planned_move
from apnap.engine.rules.questions import applies, numbers
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.triggering import announce, emit_all
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, DISCARD, DRAW_CARD, MILL, REVEAL, SHUFFLE, Event
from apnap.engine.state.flags import (
    BEING_SEARCHED,
    CARDS_DRAWN,
    CHECK_PLAYERS,
    DREW_FROM_NOTHING,
    KEEPS_ORDER,
    UNPLACED,
)
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_CAUSE_OWN_SEARCH, CANT_DRAW, CANT_SEARCH, SEARCH_DEPTH
from apnap.engine.state.terms import GRAVEYARD, HAND, LARGEST_NUMBER, LIBRARY, NOBODY, is_among
from apnap.engine.state.words import ANYTHING, Filter


def draw(state: State, player: i64, count: i64, ctx: Context | None = None) -> None:
    """Draw cards one at a time (CR 121.2)."""
    if state.is_replaced(ACTION):  # CR 121.2a
        count = replaced_count(state, ACTION, player, count, "draw cards")
    while count > 0:
        count -= 1
        if applies(state, CANT_DRAW, player):
            return
        if state.is_replaced(DRAW_CARD):
            nth = state.tally(player, CARDS_DRAWN) + 1
            if not survives(state, Event(DRAW_CARD, NOBODY, NOBODY, player, nth)):
                continue
        card = state.top(player, LIBRARY)
        if not card:  # CR 121.4
            state.set_player_flag(player, DREW_FROM_NOTHING, True)
            state.add_chore(CHECK_PLAYERS)
            return
        show_what_may_be_seen(state)  # CR 401.5
        nth = state.add_to_tally(player, CARDS_DRAWN, 1)
        move(state, card, HAND)
        announce(state, DRAW_CARD, state.ref(card), NOBODY, player, nth)
        if ctx is not None:
            ctx.acted_on(state.ref(card))


def replaced_count(state: State, kind: i64, player: i64, count: i64, label: str) -> i64:
    """How many cards it is about, once replacement effects have had their say."""
    if count <= 0 or not state.is_replaced(kind):
        return count
    event = Event(kind, NOBODY, NOBODY, player, count)
    event.label = label
    return event.amount if survives(state, event) else i64(0)


def discard(state: State, cards: list[int], ctx: Context | None) -> list[Event]:
    """Their owners discard them, at the same time (CR 701.9a). Returns the moves."""
    planned = [planned_move(state, card, GRAVEYARD) for card in cards]
    for event in planned:
        event.label = "discard"  # for madness to replace (CR 702.35a)
    moves = move_all(state, planned, ctx)
    _announce_each(state, DISCARD, moves, ctx)
    return moves


def mill(state: State, player: i64, count: i64, ctx: Context | None) -> list[Event]:
    """CR 701.17a. Returns the moves."""
    return mill_each(state, [player], count, ctx)


def mill_each(state: State, players: list[int], count: i64, ctx: Context | None) -> list[Event]:
    cards: list[int] = []
    for player in players:
        cards += state.top_cards(player, replaced_count(state, MILL, player, count, ""))
    moves = move_cards(state, cards, GRAVEYARD, ctx)
    _announce_each(state, MILL, moves, ctx)
    return moves


def _announce_each(state: State, kind: i64, moves: list[Event], cause: Context | None) -> None:
    if state.is_heard(kind):
        source = i64(NOBODY) if cause is None else cause.source
        emit_all(state, [Event(kind, each.other, source, each.player, 1) for each in moves])


def at_random(state: State, cards: list[int], count: i64) -> list[int]:
    left = cards.copy()
    return [left.pop(state.random_below(len(left))) for _ in range(min(count, len(cards)))]


def shuffle(state: State, player: i64) -> None:
    """CR 701.24a."""
    if state.has_player_flag(player, KEEPS_ORDER):
        shuffle_the_known(state, player)
    else:
        state.shuffle_library(player)
    refresh(state)
    announce(state, SHUFFLE, NOBODY, NOBODY, player)


def shuffle_the_known(state: State, player: i64) -> None:
    """Scatter the cards whose places anyone could know among the rest, which keep their order.

    To the players, every order is as likely as after a full shuffle. But a search that sees the
    library gets no second deal out of it.
    """
    known = []
    card = state.first(player, LIBRARY)
    while card:
        if state.seen_by(card) or not state.has_flag(card, UNPLACED):
            known.append(card)
        card = state.after(card)
    known.sort()
    for card in known:
        state.reposition(card, LARGEST_NUMBER)
    scattered = state.count(player, LIBRARY) - len(known)
    for card in known:
        scattered += 1
        state.reposition(card, state.random_below(scattered))
        state.set_seen_by(card, 0)
        state.set_flag(card, UNPLACED)


def reveal(state: State, cards: list[int]) -> None:
    """CR 701.20a."""
    for card in cards:
        state.set_seen_by(card, state.every_seat())
        announce(state, REVEAL, state.ref(card), NOBODY, state.owner(card))


def look_at(state: State, player: i64, cards: list[int]) -> None:
    """CR 701.20e."""
    for card in cards:
        state.show(card, player)


def keep_secret(state: State, player: i64, cards: list[int]) -> None:
    """`player` rearranges cards out of sight, so others no longer know which is which."""
    if len(cards) > 1:
        for card in cards:
            state.set_seen_by(card, 1 << player)


def can_search(state: State, ctx: Context, player: i64, owner: i64) -> bool:
    if player == owner == ctx.controller and applies(state, CANT_CAUSE_OWN_SEARCH, player):
        return False
    return not applies(state, CANT_SEARCH, player)


def search(
    state: State,
    ctx: Context,
    player: i64,
    owner: i64,
    wanted: Filter,
    least: i64,
    most: i64,
    openly: bool,
    elsewhere: list[int],
) -> list[int]:
    """`player` finds cards in `owner`'s library, or `elsewhere` (CR 701.23). They stay for now."""
    depths = numbers(state, SEARCH_DEPTH, player)  # CR 701.23f
    library = state.top_cards(owner, min(depths)) if depths else state.cards(owner, LIBRARY)
    seen_before = vec[i64]([state.seen_by(card) for card in library])
    state.set_player_flag(owner, BEING_SEARCHED, not depths)
    look_at(state, player, library)
    if wanted is not ANYTHING:
        least = 0  # CR 701.23b
    found = pick(state, ctx, player, "search", library + elsewhere, least, most, wanted, openly)
    state.set_player_flag(owner, BEING_SEARCHED, False)
    for index in range(len(library)):
        card: i64 = library[index]
        if not is_among(card, found):
            state.set_seen_by(card, seen_before[index])
        elif not openly:
            state.set_seen_by(card, 1 << player)
    announce(state, ACTION, NOBODY, owner, player, len(found), "search")
    return found
