"""What the workbench keeps, in both kinds of database."""

import base64
import json
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from apnap import InvalidInput
from apnap.decks.catalog import find_catalog
from apnap.decks.catalog.database import VERSION_TABLE, Database
from apnap.decks.catalog.location import locate
from apnap.server.store import Store, metadata
from support.workbench import serving


@pytest.fixture
def store(database_place):
    return Store(Database.open(locate(database_place)))


def test_the_migrations_make_its_tables_and_no_catalog(store, database_place):
    options = {
        "version_table": VERSION_TABLE,
        "include_name": lambda name, kind, _: kind != "table" or "workbench_" in name,
    }
    with store.database.reading() as connection:
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []
    assert find_catalog(database_place) is None


def test_a_change_to_an_older_revision_is_refused(store):
    item = store.add("deck", {"name": "'); DROP TABLE \0 é"}, {"file": b"first"})
    store.change(item, {}, {"file": b"second"})
    with pytest.raises(InvalidInput, match="changed elsewhere"):
        store.change(item, {"name": "lost"}, {"file": b"third"})
    kept = store.item(item.id, "deck")
    assert (kept.summary, store.part(kept, "file")) == (item.summary, b"second")
    store.remove(kept)
    with pytest.raises(InvalidInput, match="has no file"):
        store.part(kept, "file")


def test_what_the_first_format_stored_opens(store, database_place, tmp_path):
    sample = json.loads(Path(__file__).with_name("format_0002.json").read_text(encoding="utf-8"))
    with store.database.writing() as connection:
        for item in sample["items"]:  # They are numbered from 1, as the database will do.
            del item["id"]
            connection.execute(metadata.tables["workbench_items"].insert(), item)
        parts = [row | {"content": base64.b64decode(row["content"])} for row in sample["parts"]]
        connection.execute(metadata.tables["workbench_parts"].insert(), parts)

    with serving(tmp_path, "--catalog", database_place) as running:
        deck = running.get("/decks/1")
        assert (deck["name"], deck["size"]) == ("Shocks", 24)
        assert "(M11) 242" in running.get("/decks/1/text", form="arena")["text"]
        assert running.get("/goldfish/2")["games"] == 4
        assert running.get("/goldfish/2/trees/0")["nodes"]["parent"][0] is None
        assert running.get("/matches/3")["games"] == 2
        played = running.get("/games/4")
        last = running.get(f"/games/4/frames/{played['moves']}")
        assert last["view"]["outcome"] == played["outcome"]
        assert running.get("/reviews/5")["choices"]
        assert running.get("/swaps/6")["swaps"][0]["substitutes"]
        assert running.get("/coverage/7")["total"] > 0
        running.call("DELETE", "/games/4")
        assert running.refused("GET", "/runs/5")[0] == 404
        assert running.post("/matches/3/0/games/0")["outcome"] == played["outcome"]
