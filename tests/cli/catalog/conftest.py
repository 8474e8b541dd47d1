import json

import pytest

from apnap.decks.catalog import open_catalog
from support.scryfall import ScryfallServer, write_bulk


@pytest.fixture
def place(tmp_path):
    """An SQLite file. A module that tests both kinds of database overrides this."""
    return str(tmp_path / "catalog.sqlite")


@pytest.fixture
def catalog(run, place):
    """Runs a subcommand on `place`, for its verdict."""
    return lambda *arguments: run("catalog", *arguments, "--catalog", place, "--json")


@pytest.fixture
def load(catalog, tmp_path):
    """Imports card objects from a file, and returns the result."""

    def command(cards, *options, name="bulk.jsonl.gz"):
        answer = catalog("sync", write_bulk(tmp_path / name, cards), *options)
        assert answer.status == 0, answer.out
        return answer.result

    return command


@pytest.fixture
def stored(place):
    """The raw JSON of every printing, by id."""

    def read():
        with open_catalog(place).database.reading() as connection:
            rows = connection.exec_driver_sql("SELECT id, raw FROM catalog_printings")
            return {key: json.loads(raw) for key, raw in rows}

    return read


@pytest.fixture
def server():
    with ScryfallServer() as running:
        yield running
