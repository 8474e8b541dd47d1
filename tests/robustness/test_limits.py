"""What is past a limit is refused under a cap on memory, and docs/limits.md states the limits."""

import importlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.oversized import ENDLESS, FILES

PAGE = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")

# The constants behind the numbers in each row of the page, in their order.
ROWS = {
    "Any JSON": "core.json_limits MAX_VALUES MAX_DEPTH",
    "A deck list": "formats.dck MAX_DECK_BYTES MAX_CARDS; formats.decklists.xml_forms _DEEPEST",
    "A collection": "api.collection MAX_COLLECTION_BYTES MAX_OWNED",
    "A link to a deck": "decks.links MAX_ANSWER_BYTES; core.web PATIENCE_SECONDS MAX_REDIRECTS",
    "A position": "formats.pzl.reader MAX_POSITION_BYTES; api.origins MOST_CARDS",
    "A file of cases": "formats.pzl.reader MAX_POSITION_BYTES MAX_OBJECTS;"
    " proof.cases.reading MOST_COPIES",
    "Scenarios": "proof.scenarios.reading MAX_FILE_BYTES MOST_TURNS",
    "A file of card JSON": "formats.card_json.files MAX_FILE_BYTES",
    "One card in it, or in a save": "formats.card_json.decoding MAX_WORDS MAX_DEPTH MAX_ITEMS"
    " MAX_TEXT; engine.state.terms LARGEST_NUMBER",
    "Forge's scripts": "formats.forge.cardsfolder MAX_SCRIPTS MAX_SCRIPT_BYTES MAX_TOTAL_BYTES",
    "A save or replay": "formats.saves.container MAX_BYTES",
    "A War Beat replay": "beat.replays MAX_REPLAY_BYTES",
    "A file of properties": "goldfish.properties.files MAX_BYTES MAX_PROPERTIES",
    "A goldfish run": "goldfish.runs.saved MAX_BYTES",
    "A Scryfall bulk file": "decks.catalog.importing MAX_PRINTINGS; decks.catalog.bulk_file"
    " MAX_OBJECT_CHARACTERS MAX_DEPTH; decks.catalog.scryfall MAX_DOWNLOAD_BYTES",
    "A Riftbound position, deck or pack": "riftbound.lines MOST_BYTES",
    "A Riftbound position": "riftbound.scripts.positions MOST_STEPS; riftbound.lines _LONGEST_LINE;"
    " riftbound.scripts.boards _MOST_IN_A_ZONE; riftbound.kernel.state MOST_THINGS",
    "A card in a Riftbound pack": "riftbound.cards.packs MOST_CLAUSES;"
    " riftbound.cards.programs _DEEPEST _LARGEST",
    "Any other text, such as the rules": "core.files MAX_FILE_BYTES",
    "A tournament": "agents.tournament MOST_ENTRANTS MOST_MATCHES; agents.replays MOST_REPLAYS",
    "Worker processes": "core.jobs MAX_WORKERS",
}
UNITS = {"": 1, "KB": 1 << 10, "MB": 1 << 20, "GB": 1 << 30}


def test_the_page_states_the_constants():
    stated = {
        subject: [
            int(number.replace(",", "")) * UNITS[unit]
            for number, unit in re.findall(r"(\d(?:,?\d)*) ?([KMG]B)?", limits)
        ]
        for subject, limits in re.findall(r"(?m)^\| ([^|]+) \| ([^|]*\d[^|]*) \|$", PAGE)
    }
    assert stated == {
        subject: [
            getattr(importlib.import_module(f"apnap.{module}"), name)
            for module, *names in map(str.split, constants.split(";"))
            for name in names
        ]
        for subject, constants in ROWS.items()
    }


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    ended = subprocess.run(
        [sys.executable, "-m", "support.oversized", tmp_path_factory.mktemp("oversized")],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert ended.returncode == 0, ended.stderr
    return json.loads(ended.stdout)


@pytest.mark.parametrize("name", FILES)
def test_a_bomb_is_refused(errors, name):
    assert FILES[name][2] in errors[name]


@pytest.mark.parametrize("name", ENDLESS)
def test_a_file_of_eight_gigabytes_is_refused(errors, name):
    assert ("as a shard" if name == "shard" else "is larger than the limit") in errors[name]
