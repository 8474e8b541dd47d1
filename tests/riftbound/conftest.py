import json
from functools import partial

import pytest

from apnap.riftbound.cards.library import Library
from apnap.riftbound.scripts.positions import Script


@pytest.fixture(scope="session")
def practice():
    return Library()


@pytest.fixture(scope="session")
def printed(riftbound_data):
    return Library.load(str(max(riftbound_data.glob("cards*.json"))))


@pytest.fixture
def script(practice):
    """A position from its lines, which `|` may join."""

    def parse(text, library=practice):
        return Script.parse("riftbound position 1\n" + text.replace("|", "\n"), "p.txt", library)

    return parse


@pytest.fixture
def run(run):
    return partial(run, "riftbound")


@pytest.fixture
def card_file(tmp_path):
    """Writes a card file of invented printings, each a name and its text."""

    def write(*cards, kind="Spell"):
        entries = [
            {
                "name": name,
                "attributes": {"energy": 1, "might": None, "power": None},
                "classification": {"type": kind, "supertype": None, "domain": ["Fury"]},
                "text": {"rich": f"<p>{text}</p>"},
                "tags": [],
            }
            for name, text in cards
        ]
        path = tmp_path / "cards.json"
        path.write_text(json.dumps(entries))
        return path

    return write
