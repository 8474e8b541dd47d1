import pytest

import apnap


@pytest.fixture(scope="session")
def bench_decks(outside_decks, forge_cards):
    paths = sorted((outside_decks / "bench").glob("*.dck"))
    assert paths
    return [apnap.Deck.load(path, forge_cards) for path in paths]


@pytest.fixture(scope="session")
def supported_names(forge_cards):
    return [name for name in forge_cards.names() if not forge_cards.missing(name)]
