import io
import json
import sys
from types import SimpleNamespace

import pytest

from apnap.cli.main import main
from apnap.riftbound.cards.library import Library
from apnap.riftbound.scripts.positions import Script


@pytest.fixture(autouse=True)
def _no_folder_of_data(monkeypatch):
    monkeypatch.delenv("APNAP_RIFTBOUND", raising=False)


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
def run(capfd, monkeypatch, tmp_path):
    """Runs `apnap riftbound` in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        with pytest.raises(SystemExit) as stop:
            main(["riftbound", *map(str, arguments)])
        out, err = capfd.readouterr()
        verdict = json.loads(out) if "--json" in arguments else {}
        return SimpleNamespace(
            status=stop.value.code, out=out, err=err, verdict=verdict, result=verdict.get("result")
        )

    return command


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
