"""The decks to play against."""

from collections.abc import Sequence

from apnap.api.deck import Deck
from apnap.api.starter import deck_names
from apnap.core.errors import InvalidInput

MOST_RIVALS = 200


def playable(field: Sequence[Deck], deck: Deck) -> tuple[list[Deck], dict[str, str]]:
    """Those that can meet the deck, and why the others cannot."""
    if len(field) > MOST_RIVALS:
        raise InvalidInput(f"a field has at most {MOST_RIVALS} decks, not {len(field):,}")
    kept, left_out = [], {}
    for rival in field:
        if unsupported := rival.unsupported():
            left_out[rival.name] = f"not supported: {'; '.join(unsupported)}"
        elif bool(rival.commanders) != bool(deck.commanders):
            left_out[rival.name] = f"it has {'a' if rival.commanders else 'no'} commander"
        else:
            kept.append(rival)
    if not kept:
        causes = "".join(f"; {name}: {why}" for name, why in list(left_out.items())[:3])
        raise InvalidInput(f"the field has no deck that can play this one{causes}")
    return kept, left_out


def usual_field(deck: Deck) -> list[Deck]:
    """The starter decks. None of those has a commander, so a deck that does plays itself."""
    if deck.commanders:
        return [deck]
    return [Deck.load(name, deck.cards) for name in deck_names()]
