"""Everything that the player with priority may do, and what might be missing from that."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, islice

from apnap.core.errors import Illegal, Unsupported
from apnap.riftbound.kernel.action import Action
from apnap.riftbound.kernel.announcing import MOST_CHOICES, Plan
from apnap.riftbound.kernel.model import UNKNOWN_CARD, Form
from apnap.riftbound.kernel.permissions import (
    PLAYABLE_ZONES,
    Request,
    origin_of,
    why_no_standard_move,
)
from apnap.riftbound.kernel.state import BATTLEFIELDS, Seat, Zone
from apnap.riftbound.kernel.table import Table


@dataclass
class Listing:
    """`might_add` names each card, or limit, that could make the list longer, and says why."""

    plans: list[Plan] = field(default_factory=list)
    might_add: dict[str, list[str]] = field(default_factory=dict)
    might_respond: list[str] = field(default_factory=list)  # those that might add a play or a use

    def doubt(self, name: str, why: str, verb: str = "play") -> None:
        if verb in ("play", "use") and name not in self.might_respond:
            self.might_respond.append(name)
        if why not in self.might_add.setdefault(name, []):
            self.might_add[name].append(why)


def list_actions(table: Table, seat: Seat) -> Listing:
    listing = Listing()
    for action in dict.fromkeys(_openings(table, seat, listing)):
        try:
            with suppress(Illegal):
                listing.plans += Request(table, seat, action, any_extras=True).plans()
        except Unsupported as gap:
            for name, reasons in (gap.reasons or {action.subject: [str(gap)]}).items():
                for why in reasons:
                    listing.doubt(name, why, action.verb)
    return listing


def _openings(table: Table, seat: Seat, listing: Listing) -> Iterator[Action]:
    state = table.state
    yield Action("pass")
    for zone in PLAYABLE_ZONES:
        for card in state.zone(zone, seat):
            if card.card is UNKNOWN_CARD:
                listing.doubt(card.card.name, f"the position does not name a card in the {zone}")
            else:
                yield Action("play", card.card.name, origin_of(table, card))
                if zone in (Zone.HAND, Zone.CHAMPION):
                    yield Action("hide", card.card.name, origin_of(table, card))
    for thing in state.active():
        if thing.controller == seat and thing.card.having(Form.ACTIVATED):
            yield Action("use", thing.unique_name)
    if state.turn_state == "neutral open":
        yield from _moves(table, seat, listing)
    for rune in state.on_board("rune", seat):
        yield Action("exhaust", rune.card.name)
        yield Action("recycle", rune.card.name)
    yield Action("end")


def _moves(table: Table, seat: Seat, listing: Listing) -> Iterator[Action]:
    for place in (*BATTLEFIELDS, seat):
        units = table.state.on_board("unit", seat)
        able = [each.unique_name for each in units if not why_no_standard_move(table, each, place)]
        groups = (group for size in range(len(able)) for group in combinations(able, size + 1))
        for group in islice(groups, MOST_CHOICES):
            yield Action("move", " + ".join(group), places=(table.state.place_name(place),))
        if next(groups, None):
            why = f"only the {MOST_CHOICES:,} smallest groups of units are listed"
            listing.doubt("move", why, "move")
