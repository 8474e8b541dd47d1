"""Today's Standard sets and tournament decks are supported."""

import pytest

from apnap import Deck, Game
from apnap.api.coverage import editions_named

SETS = "TRK FRA HOB MSH SOS TMT ECL TLA SPM EOE FIN TDM DFT FDN"


@pytest.mark.parametrize("code", SETS.split())
def test_a_standard_set_is_supported(forge_cards, code):
    (edition,) = editions_named(forge_cards, [code])
    names = {name for each in edition.cards if (name := forge_cards.find(each.name))}
    refused = {name: pieces for name in names if (pieces := forge_cards.missing(name))}
    assert names
    assert len(refused) <= len(names) // 100, refused


def test_the_tournament_decks_are_supported_with_their_sideboards(forge_cards, outside_decks):
    decks = [Deck.load(path, forge_cards) for path in sorted(outside_decks.glob("meta/*/*.dck"))]
    assert len(decks) == 70
    for deck in decks:
        assert deck.unsupported() | deck.unsupported_among(deck.sideboard) == {}
        assert Game([deck, deck], seed=1, turn_limit=20).playout(seed=1).reason
