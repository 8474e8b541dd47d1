"""Finding, opening and migrating the database."""

import datetime
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from apnap.decks.catalog import database, find_catalog, open_catalog, tables
from apnap.decks.catalog.location import locate
from support.scryfall import card_object, write_bulk

ZAP = card_object("Zap")
SECRET = "s3cr3t"


class TestBothKinds:
    @pytest.fixture
    def place(self, database_place):
        return database_place

    def test_looking_for_a_catalog_makes_none(self, catalog, place, tmp_path):
        assert find_catalog(place) is None
        assert "`apnap catalog sync` makes one" in catalog("search").verdict["reason"]
        assert database.Database.existing(locate(place)) is None
        assert not list(tmp_path.iterdir())

    def test_the_migrations_make_the_tables_that_the_queries_expect(self, place):
        with database.Database.open(locate(place)).reading() as connection:
            options = {
                "version_table": database.VERSION_TABLE,
                "include_name": lambda name, kind, _: kind != "table" or "catalog_" in name,
            }
            context = MigrationContext.configure(connection, opts=options)
            assert compare_metadata(context, tables.metadata) == []
            assert context.get_current_revision() == database.known_versions()[-1]

    def test_a_stored_catalog_of_the_first_format_opens(self, load, catalog, place):
        location = locate(place)
        kind = "postgresql" if place.startswith("postgres") else "sqlite"
        dump = Path(__file__).with_name(f"format_0001.{kind}.sql").read_text(encoding="utf-8")
        if kind == "sqlite":
            location.path.parent.mkdir()
        with database.Database(location).writing() as connection:
            for statement in dump.split(";\n")[:-1]:
                connection.execution_options(no_parameters=True).exec_driver_sql(statement)

        opened = open_catalog(place)
        assert (opened.date, opened.printings) == (datetime.date(2026, 7, 31), 3)
        assert opened.facts(["Zap"])["Zap"].first_released == datetime.date(2020, 1, 1)
        assert [side.face for side in opened.pictures(["Pupa"])["Pupa"]] == ["Pupa", "Moth"]
        found = catalog("search", "--cost", "1G", "--type", "insect", "--format", "modern")
        assert [card["full_name"] for card in found.result["cards"]] == ["Pupa // Moth"]
        result = load([ZAP, card_object("Fizz")])
        assert (result["added"], result["updated"], result["printings"]) == (1, 1, 4)

    def test_a_newer_releases_database_is_refused(self, load, catalog, place):
        load([ZAP])
        with open_catalog(place).database.writing() as connection:
            connection.exec_driver_sql("UPDATE apnap_version SET version_num = '9999'")
        for arguments in (["search"], ["sync", "bulk.jsonl.gz", "--force"]):
            answer = catalog(*arguments)
            assert answer.status == 2
            assert "was written by a newer release of apnap" in answer.verdict["reason"]

    def test_during_a_write_readers_go_on_and_writers_are_told(
        self, load, catalog, place, monkeypatch
    ):
        monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
        load([ZAP])
        with open_catalog(place).database.writing() as connection:
            connection.execute(tables.cards.update().values(name="Changed"))
            assert catalog("search").result["cards"][0]["name"] == "Zap"
            refused = catalog("sync", "bulk.jsonl.gz", "--force")
        assert "another program is writing to it" in refused.verdict["reason"]


def test_the_versions_read_from_file_names_are_alembics():
    scripts = ScriptDirectory(str(database.MIGRATIONS)).walk_revisions()
    assert [script.revision for script in scripts][::-1] == database.known_versions()


def test_the_place_is_the_option_or_the_variable_or_the_data_folder(run, tmp_path, monkeypatch):
    def place_used(*options):
        return run("catalog", "sync", "bulk", "--json", *options).result["catalog"]

    write_bulk(tmp_path / "bulk", [ZAP])
    monkeypatch.setenv("APNAP_DATA", "data")
    assert Path(place_used()) == Path("data/apnap.sqlite")
    monkeypatch.setenv("APNAP_CATALOG", "named.db")
    assert place_used() == "named.db"
    assert place_used("--catalog", "sqlite:///given.db") == "given.db"
    assert find_catalog().database.location.path == Path("named.db")


def test_a_file_that_is_no_database_is_left_alone(catalog, place, tmp_path):
    write_bulk(tmp_path / "bulk", [ZAP])
    Path(place).write_text("20 Mountain\n" * 20)
    assert catalog("sync", "bulk").verdict["reason"] == f"{place}: file is not a database"
    assert Path(place).read_text() == "20 Mountain\n" * 20


def test_another_programs_database_holds_no_catalog(place):
    with closing(sqlite3.connect(place)) as connection:
        connection.execute("CREATE TABLE alembic_version (version_num TEXT)")
    before = Path(place).read_bytes()
    assert find_catalog(place) is None
    assert Path(place).read_bytes() == before


def test_the_extra_is_needed_only_once_there_is_a_database(load, place):
    program = (
        "import sys; sys.modules['sqlalchemy'] = None\n"
        "from apnap.cli.main import main\n"
        "from apnap.decks.catalog import find_catalog\n"
        "print(find_catalog('absent.sqlite'))\n"
        "main(['catalog', 'status'])"
    )
    load([ZAP])
    environment = os.environ | {"APNAP_CATALOG": place, "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(
        [sys.executable, "-c", program],
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.stdout, done.returncode) == ("None\n", 3)
    assert 'pip install ".[catalog]"' in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        "status --catalog postgresql://me:{secret}@/cards?host={empty}",
        "status --catalog postgres:///cards?host={empty}&password={secret}",
        "status --catalog postgresql://me:a@{secret}@/cards?host={empty}",
        "status --catalog postgresql://:5432/cards?host={empty}&password=a@{secret}",
        "status --catalog postgresql://me:{secret}/cards?host={empty}",
        "status --catalog postgresql:/me:{secret}@/cards",
        "status --catalog mysql://me:{secret}@/cards",
        "status --catalog password={secret}",
        "status postgresql://me:{secret}@/cards",
        "sync postgresql://me:{secret}@/cards",
        "sync --api nowhere://me:{secret}@",
        "postgresql://me:{secret}@/cards",
    ],
)
def test_no_error_shows_a_password(run, tmp_path, arguments):
    answer = run("catalog", *arguments.format(secret=SECRET, empty=tmp_path).split())
    assert answer.status == 2
    assert SECRET not in answer.out + answer.err


def test_a_server_is_named_without_its_password(run, postgres_url, tmp_path):
    url = sa.make_url(postgres_url)
    password = url.password or SECRET
    write_bulk(tmp_path / "bulk", [ZAP])
    for attempt, status in [(url, 0), (url.set(database="apnap_absent"), 2)]:
        given = attempt.set(password=password).render_as_string(hide_password=False)
        answer = run("catalog", "sync", "bulk", "--json", "--catalog", given)
        assert answer.status == status
        assert attempt.database in answer.verdict["reason"]
        assert password not in answer.out + answer.err + repr(locate(given))
