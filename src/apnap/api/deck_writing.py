"""Writing a deck in some form, and finding what that form does not keep."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from apnap.api.cards import Cards, own_names
from apnap.api.deck_reading import understood
from apnap.core.errors import Error, InvalidInput
from apnap.formats.decklists.forms import FORMS, read_listing
from apnap.formats.decklists.listing import Line, Listing, Zone

_PLAYED = (Zone.COMMANDERS, Zone.MAIN, Zone.SIDEBOARD)


@dataclass(frozen=True)
class Written:
    """`lost` tells of the cards that the text leaves out, or does not show in their true place."""

    text: str
    lost: list[str]


def listing_of(
    name: str,
    zones: Mapping[Zone, Mapping[str, int]],
    recipe: dict[str, Any] | None,
    as_read: Listing | None,
) -> Listing:
    """A deck as it stands. A card keeps the printings that it was read with."""
    earlier = as_read or Listing([])
    read: dict[tuple[Zone, str], list[Line]] = {}
    for line in earlier.lines:
        read.setdefault((line.zone, line.name), []).append(line)
    lines = []
    for zone, counts in zones.items():
        for card, count in counts.items():
            kept = read.get((zone, card), [Line(0, card, zone)])
            is_same = sum(line.count for line in kept) == count
            lines += kept if is_same else [replace(kept[0], count=count)]
    is_unchanged = (name, recipe) == (earlier.name, earlier.recipe) and all(
        earlier.counts(zone) == counts for zone, counts in zones.items()
    )
    forge_file = earlier.forge_file if is_unchanged else None
    return Listing(lines, name, name or "the deck", recipe=recipe, forge_file=forge_file)


def written(listing: Listing, form: str, cards: Cards) -> Written:
    """The text is read back, so that no deck is written that would open as another, unannounced."""
    if not any(listing.in_zone(*_PLAYED)):
        raise InvalidInput(f"{listing.source}: has no cards to write")
    own = sorted({line.name for line in listing.lines} & set(own_names(cards)))
    if own and form == "json":
        from apnap.formats.card_json.encoding import encode_card

        listing = replace(listing, own_cards=[encode_card(cards.definition(name)) for name in own])
    try:
        text = FORMS[form].write(listing)
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidInput(f"{listing.source}: its recipe is not JSON data: {error}") from None
    try:
        back, _ = understood(read_listing(text, "as written"), cards)
    except Error as error:
        raise InvalidInput(f"the form {form} cannot hold this deck: {error}") from None
    if _played(back) != _played(listing):
        changed = min((_played(back) - _played(listing)) + (_played(listing) - _played(back)))
        raise InvalidInput(f"the form {form} cannot hold the name {changed!r}")
    lost = [
        f"the form {form} leaves out the {zone}: {', '.join(missing)}"
        for zone in (Zone.MAYBEBOARD, Zone.TOKENS)
        if (missing := [name for name in listing.counts(zone) if name not in back.counts(zone)])
    ]
    if any(back.counts(zone) != listing.counts(zone) for zone in _PLAYED):
        lost.append(f"the form {form} does not show which cards are this deck's commanders")
    return Written(text, lost)


def _played(listing: Listing) -> Counter[str]:
    return sum((Counter(listing.counts(zone)) for zone in _PLAYED), Counter())
