"""Keeps the tests away from the user's own folders, and finds the outside data they may use.

APNAP_FORGE             Forge's res folder, for the `forge_res` fixture
APNAP_DECKS             a folder of real decks, for the `outside_decks` fixture
APNAP_SCENARIOS         a folder with open.jsonl, for the `outside_scenarios` fixture
APNAP_RULES             a folder with the rules as text, for the `rules_text` fixture
APNAP_SCRYFALL          a folder of samples of Scryfall's data, for the `scryfall_samples` fixture
APNAP_RIFTBOUND         a folder with Riftbound's rules, cards and decks, for `riftbound_data`
APNAP_POSTGRES          a PostgreSQL server's URL, for the `postgres_url` fixture
APNAP_CHROMIUM          a Chromium that is not on the path, for the browser tests
APNAP_NO_SKIPS=1        a test that lacks its data fails instead of skipping
APNAP_REQUIRE_COMPILED=1  the run stops unless it tests the compiled build
"""

import io
import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from apnap.api.cards import Cards
from apnap.cli.main import main
from apnap.core.verdict import RULES_EDITION

pytest.register_assert_rewrite("support")

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# Read now: the fixture below hides APNAP_FORGE, and a test may change the working folder.
FOLDERS = (
    "APNAP_FORGE",
    "APNAP_DECKS",
    "APNAP_SCENARIOS",
    "APNAP_RULES",
    "APNAP_SCRYFALL",
    "APNAP_RIFTBOUND",
)
OUTSIDE = {
    variable: Path(folder).expanduser().resolve()
    for variable in FOLDERS
    if (folder := os.environ.get(variable))
}


def is_on(variable):
    return os.environ.get(variable, "0") not in ("", "0")


def build_under_test():
    import apnap

    return "compiled" if apnap.COMPILED else "interpreted"


def pytest_configure():
    if is_on("APNAP_REQUIRE_COMPILED") and build_under_test() != "compiled":
        raise pytest.UsageError("APNAP_REQUIRE_COMPILED is set, but apnap is not compiled")


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("APNAP_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("APNAP_DATA", str(tmp_path_factory.mktemp("data")))
        patch.delenv("APNAP_FORGE", raising=False)
        patch.delenv("APNAP_RIFTBOUND", raising=False)
        patch.delenv("APNAP_JOBS", raising=False)
        patch.delenv("APNAP_CATALOG", raising=False)
        patch.setenv("APNAP_SCRYFALL_API", "nowhere")  # No test asks the real one by mistake.
        yield


@pytest.fixture
def run(capfd, monkeypatch, tmp_path):
    """Runs `apnap` in an empty folder. With --json, `verdict` and `result` are its answer."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setenv("APNAP_JOBS", "1")  # Workers are slow to start, and see no patches.
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def command(*arguments, typed=""):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        verdict = json.loads(out) if "--json" in arguments else {}
        return SimpleNamespace(
            status=stop.value.code, out=out, err=err, verdict=verdict, result=verdict.get("result")
        )

    return command


def stop_for_lack_of(content, variable):
    stop = pytest.fail if is_on("APNAP_NO_SKIPS") else pytest.skip
    stop(f"needs {content}: set {variable}")


def outside_folder(variable, content):
    folder = OUTSIDE.get(variable)
    if folder is None:
        stop_for_lack_of(content, variable)
    if not folder.is_dir():
        pytest.fail(f"{variable} is {folder}, which is not a folder")
    return folder


@pytest.fixture(scope="session")
def forge_res():
    return outside_folder("APNAP_FORGE", "Forge's res folder")


@pytest.fixture(scope="session")
def outside_decks():
    return outside_folder("APNAP_DECKS", "a folder of real decks")


@pytest.fixture(scope="session")
def outside_scenarios():
    return outside_folder("APNAP_SCENARIOS", "a folder with open.jsonl") / "open.jsonl"


@pytest.fixture(scope="session")
def rules_text():
    folder = outside_folder("APNAP_RULES", "a folder with the Comprehensive Rules as text")
    return folder / f"MagicCompRules_{RULES_EDITION.split()[-1]}.txt"


@pytest.fixture(scope="session")
def scryfall_samples():
    return outside_folder("APNAP_SCRYFALL", "a folder of samples of Scryfall's bulk data")


@pytest.fixture(scope="session")
def riftbound_data():
    return outside_folder("APNAP_RIFTBOUND", "a folder with Riftbound's rules, cards and decks")


@pytest.fixture
def postgres_url():
    """The URL of an empty database, which is dropped afterwards."""
    from support.postgres import empty_database

    if not (server := os.environ.get("APNAP_POSTGRES")):
        stop_for_lack_of("a PostgreSQL server, as scripts/with_postgres starts", "APNAP_POSTGRES")
    with empty_database(server) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_place(request, tmp_path):
    """What to give `--catalog`: each kind of database in turn, with nothing in it."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return str(tmp_path / "a folder" / "100% cards?.sqlite")


@pytest.fixture(scope="module")
def workbench(tmp_path_factory):
    """A running `apnap serve` on the starter pool, with a database of its own."""
    from support.workbench import serving

    with serving(tmp_path_factory.mktemp("workbench")) as running:
        yield running


@pytest.fixture(scope="module")
def chromium():
    """It lasts for a module, since its driver holds this thread's event loop."""
    from apnap.server import client
    from support.browser import find_chromium, launched

    if not client.is_built():
        stop_for_lack_of("the client, which an install with Node.js builds", "APNAP_CLIENT=1")
    if (program := find_chromium()) is None:
        stop_for_lack_of("Chromium", "APNAP_CHROMIUM")
    with launched(program) as browser:
        yield browser


@pytest.fixture
def page(chromium, workbench):
    """A page whose paths are the workbench's. A script error on it fails the test."""
    from support.browser import visiting

    with visiting(chromium, workbench) as opened:
        yield opened


@pytest.fixture(scope="session")
def forge_cards(forge_res):
    return Cards.load(forge=forge_res)


@pytest.fixture
def table(forge_cards):
    """A `Table` on which real cards can be named."""
    from support.table import Table  # only once its asserts are set to be rewritten

    return Table(forge_cards)
