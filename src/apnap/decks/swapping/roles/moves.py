"""What it amounts to when an effect moves cards between zones, or searches for them."""

from collections.abc import Iterator

from apnap.decks.swapping.roles.extents import (
    count_of,
    qualities_in,
    reach_of,
    shares_of,
    size_of,
    zones_of,
)
from apnap.decks.swapping.roles.frame import Frame
from apnap.decks.swapping.roles.parties import party_of
from apnap.decks.swapping.roles.role import CHOSEN, ONE, OPPONENT, YOU, Deed
from apnap.engine.mechanics import selectors as s
from apnap.engine.mechanics.drawing import Search
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.card import words_within
from apnap.engine.state.words import Number, Selector

SOME_KINDS = "only some kinds of card"


def removal(manner: str, what: Selector, frame: Frame) -> Deed:
    """Something is done to get rid of permanents: one or a few, or all of a kind."""
    if isinstance(what, s.Source):
        return frame.harm("lose itself", YOU, manner=manner)
    count, party = count_of(what, frame), party_of(what, frame)
    if isinstance(what, s.Pick) and party_of(what.chooser, frame) != YOU:
        frame = frame.hedged(0.6, "its controller chooses")
    kind = "sweep" if count is None else "removal"
    return frame.harm(kind, party, manner=manner, size=count or 1, reach=reach_of(what, frame))


def moved(move: Move, frame: Frame) -> Iterator[Deed]:
    zones = move.origins if move.origins != ("any",) else zones_of(move.what, frame)
    origin = zones[0] if zones else "battlefield"
    party, count = party_of(move.what, frame), count_of(move.what, frame)
    reach = reach_of(move.what, frame)
    is_own = party in (YOU, CHOSEN)
    if origin == move.to == "battlefield":
        yield frame.boon("return from exile")
    elif origin == "battlefield":
        manner = {"hand": "bounce", "library": "tuck"}.get(move.to, "exile")
        yield removal(manner, move.what, frame)
    elif isinstance(move.what, s.Source):
        if move.to in ("hand", "battlefield"):
            yield frame.boon("come back")
    elif origin == "stack":
        yield frame.harm("counter", party, manner=move.to, reach=reach)
    elif origin == "library":
        yield from _from_library(move, party, count or 1, frame)
    elif move.to == "battlefield":
        kind = {"graveyard": "reanimate", "hand": "put into play"}.get(origin, "return from exile")
        party = party_of(move.controller, frame) if move.controller else party
        yield frame.boon(kind, party, size=count or 3, reach=reach)
    elif origin == "hand":
        kind = "put back" if is_own and move.to == "library" else "discard"
        yield frame.harm(kind, party, size=count or 3, reach=reach, manner=picker(move.what, frame))
    elif origin == "graveyard" and move.to == "hand":
        yield frame.boon("recover", party, size=count or 3, reach=reach)
    elif origin == "graveyard" and party != YOU:
        yield frame.harm("graveyard hate", OPPONENT, size=count or 6)


def picker(what: Selector, frame: Frame) -> str:
    """Who settles which cards leave a hand."""
    if isinstance(what, s.Noted):
        what = frame.names.get(what.name, what)
    if not isinstance(what, s.Pick):
        return ""
    if what.at_random:
        return "at random"
    is_from_all = count_of(what.among, frame) is None
    is_yours = party_of(what.chooser, frame) == YOU and not what.their_own
    return "you choose" if is_yours and is_from_all else ""


def _from_library(move: Move, party: str, count: float, frame: Frame) -> Iterator[Deed]:
    reach = reach_of(move.what, frame)
    if move.to in ("hand", "battlefield"):
        # Among a few cards, one of a common kind is often found.
        found = min(1.0, 0.3 * sum(share for _, share in reach))
        kind = "draw" if move.to == "hand" else "put into play"
        frame = frame if found == 1 else frame.hedged(0.3 + 0.7 * found, SOME_KINDS)
        yield frame.boon(kind, party, size=min(count, 2 if found < 1 else 7), reach=reach)
    elif move.to == "exile" and party == YOU and count_of(move.what, frame) is None:
        yield frame.harm("exile your library", YOU)
    elif move.to == "exile" and party == YOU:
        yield frame.boon("exile from library", size=count)
    elif move.to == "graveyard" and party != YOU:
        yield frame.harm("mill", party, size=count)


def searched(search: Search, frame: Frame) -> Iterator[Deed]:
    party = party_of(search.player, frame)
    if search.library_of is not None and party_of(search.library_of, frame) != party:
        yield frame.harm("extract", OPPONENT)
        return
    move = next((word for word in words_within(search.then) if isinstance(word, Move)), None)
    goal = "hand" if move is None else move.to
    reach = tuple((kind, round(n, 2)) for kind, n in shares_of(search.filter).items() if n)
    size, finds = min(size_of(search.count), 3), qualities_in(search.filter)
    if not isinstance(search.count, Number):
        frame = frame.hedged(0.4, "the number varies")
    if move and goal == "battlefield" and [kind for kind, _ in reach] == ["land"]:
        if move.arrival.tapped:
            frame = frame.hedged(1, "the land enters tapped")
        yield frame.boon("fetch land", party, size=size, manner=" ".join(finds))
    else:
        frame = frame.hedged(1, needs=tuple(ONE + need for need in finds))
        yield frame.boon("tutor", party, size=size, reach=reach, manner=f"to {goal}")
