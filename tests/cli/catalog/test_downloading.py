"""`catalog sync` against a server on this machine."""

import json

import pytest

from apnap.decks.catalog import scryfall
from support.scryfall import card_object, write_bulk

ZAP, FIZZ, BANG = map(card_object, ("Zap", "Fizz", "Bang"))
ENTRY = "/bulk-data/default_cards"


@pytest.fixture
def publish(server, tmp_path):
    return lambda cards, day: server.publish(write_bulk(tmp_path / f"{day}.gz", cards), day)


@pytest.fixture
def sync(catalog, server, publish):
    """Syncs again. The catalog begins as a copy of the server's first file."""
    publish([ZAP, FIZZ], "2026-07-31")
    assert catalog("sync", "--api", server.url).result["added"] == 2
    return lambda *options: catalog("sync", "--api", server.url, *options)


def test_a_week_of_syncs(run, server, publish, database_place):
    def sync():
        result = run("catalog", "sync", "--api", server.url, "--catalog", database_place, "--json")
        keys = ("changed", "added", "updated", "removed", "date")
        return *(result.result[key] for key in keys), server.downloads

    publish([ZAP, FIZZ], "2026-07-31")
    assert sync() == (True, 2, 0, 0, "2026-07-31", 1)
    assert sync() == (False, 0, 0, 0, "2026-07-31", 1)
    publish([ZAP, BANG], "2026-08-01")
    assert sync() == (True, 1, 1, 1, "2026-08-01", 2)
    server.entry["updated_at"] = "2026-08-02T21:00:00+00:00"  # The file itself answers 304.
    assert sync() == (False, 0, 0, 0, "2026-08-02", 2)


def test_an_unchanged_rerun_is_one_conditional_request(sync, server):
    server.requests.clear()
    assert not sync().result["changed"]
    ((path, headers),) = server.requests
    assert path == ENTRY
    assert headers["If-None-Match"].startswith('W/"')
    assert headers["User-Agent"].startswith("apnap/")
    assert headers["Accept"] == "application/json"


def test_without_etags_the_time_of_update_decides(sync, server):
    server.sends_etags = False
    server.requests.clear()
    assert not sync().result["changed"]
    assert [path for path, _ in server.requests] == [ENTRY]


def test_what_makes_the_same_file_come_again(sync, server, load):
    assert sync("--force").result["updated"] == 2
    load([BANG])
    assert sync().result["removed"] == 1
    assert sync("--bulk", "oracle_cards").result["source"] == "Scryfall's oracle_cards"
    assert server.downloads == 4


def test_the_older_entry_and_array_load(sync, server, tmp_path):
    (tmp_path / "old.json").write_text(json.dumps([BANG]))
    server.publish(tmp_path / "old.json", "2026-07-01")
    server.entry["download_uri"] = server.entry.pop("jsonl_download_uri")
    assert sync().result["added"] == 1


def test_a_download_that_is_cut_off_changes_nothing_and_is_tried_again(
    sync, server, publish, stored
):
    before = stored()
    publish([BANG], "2026-08-01")
    server.cut_after = 100
    answer = sync()
    assert (answer.status, stored()) == (2, before)
    assert "cut off" in answer.verdict["reason"]
    server.cut_after = None
    assert sync().result["date"] == "2026-08-01"


@pytest.mark.parametrize(
    ("path", "status", "body", "cause"),
    [
        (ENTRY, 429, b"", "429 Too Many Requests; try again in 30 seconds"),
        (ENTRY, 500, b"", "500 Internal Server Error"),
        (ENTRY, 200, b"<html>", "is not an entry of Scryfall's bulk data"),
        (ENTRY, 200, b"[]", "it is no JSON object"),
        (ENTRY, 200, b'{"updated_at": "2026-08-01"}', "no 'jsonl_download_uri'"),
        (ENTRY, 200, b'{"download_uri": "x", "updated_at": "soon"}', "'soon'"),
        (ENTRY, 200, b'{"download_uri": "x", "updated_at": "2026-08-01"}', "not an http"),
        ("/files/2026-08-01.jsonl.gz", 404, b"", "404 Not Found"),
        ("/files/2026-08-01.jsonl.gz", 304, b"", "304 Not Modified, unasked"),
        ("/files/2026-08-01.jsonl.gz", 200, b"", "holds no cards"),
        ("/files/2026-08-01.jsonl.gz", 200, b"Down for repairs", "line 1: is not one whole"),
    ],
)
def test_a_wrong_answer_is_reported_and_not_retried(
    sync, server, publish, stored, path, status, body, cause
):
    before = stored()
    publish([BANG], "2026-08-01")
    server.answers[path] = status, body
    server.requests.clear()
    answer = sync()
    assert (answer.status, stored()) == (2, before)
    assert cause in answer.verdict["reason"]
    assert [asked for asked, _ in server.requests].count(path) == 1


def test_the_size_of_a_download_is_limited(sync, monkeypatch):
    monkeypatch.setattr(scryfall, "MAX_DOWNLOAD_BYTES", 50)
    assert "larger than the limit of 50 bytes" in sync("--force").verdict["reason"]


@pytest.mark.parametrize("is_terminal", ["0", "1"])
def test_progress_goes_to_standard_error(sync, monkeypatch, is_terminal):
    monkeypatch.setenv("TTY_COMPATIBLE", is_terminal)
    monkeypatch.setenv("TERM", "xterm")
    said = sync("--force").err
    assert "Downloading" in said
    assert "Importing" in said
    assert ("bytes" in said) == (is_terminal == "1")


def test_a_file_goes_with_no_option_of_a_download(catalog):
    assert "do not go with a FILE" in catalog("sync", "x", "--bulk", "all_cards").verdict["reason"]
