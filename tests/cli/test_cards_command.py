import subprocess

import pytest

from apnap.api import coverage
from support.forge_folder import script, write_forge
from support.own_files import forge_folder


@pytest.fixture
def forge(tmp_path):
    return forge_folder(tmp_path / "res")


@pytest.fixture
def cards(run):
    """The exit status and the output of `apnap cards ...`, as a verdict if --json is given."""

    def command(*arguments):
        done = run("cards", *arguments)
        return done.status, done.verdict or done.out

    return command


def test_show_prints_a_card_and_its_status(cards, forge):
    status, out = cards("show", "pond", "bear", "--forge", forge)
    assert status == 0
    assert all(part in out for part in ("Pond Bear  {1}{G}", "Reach", "2/2", "Supported"))
    status, out = cards("show", "Odd Relic", "--forge", forge)
    assert status == 3
    assert all(part in out for part in ("It is odd.", "keyword Oddness"))
    status, verdict = cards("show", "Pond Baer", "--forge", forge, "--json")
    assert (status, verdict["outcome"]) == (2, "invalid_input")
    assert "did you mean 'Pond Bear'" in verdict["reason"]


def test_show_describes_a_card_that_has_no_text(cards):
    _, verdict = cards("show", "Lightning Bolt", "--json")
    assert verdict["result"]["text"] == "Deal 3 damage to any target"
    assert verdict["limits"]["card_data"].startswith("starter pool")


@pytest.mark.parametrize("jobs", [1, 2])
def test_coverage_counts_the_pool_and_ranks_what_is_missing(cards, forge, monkeypatch, jobs):
    monkeypatch.setattr(coverage, "_CARDS_IN_A_JOB", 1)
    status, verdict = cards("coverage", "--forge", forge, "--jobs", jobs, "--json")
    result = verdict["result"]
    assert (status, result["total"], result["supported"]) == (0, 3, 1)
    assert result["unsupported"] == {
        "Odd Relic": ["keyword Oddness"],
        "Odder Relic": ["keyword Oddness", "keyword Strangeness"],
    }
    assert [(row["piece"], row["unlocks"], row["needed_by"]) for row in result["missing"]] == [
        ("keyword Oddness", 1, 2),
        ("keyword Strangeness", 0, 1),
    ]


def test_coverage_of_a_set_counts_cards_that_have_no_script(cards, forge):
    _, verdict = cards("coverage", "--forge", forge, "--set", "pnd", "--json")
    assert verdict["result"]["groups"] == [{"name": "PND The Pond", "total": 3, "supported": 1}]
    assert verdict["result"]["unsupported"]["Lost Card"] == ["no card script"]
    assert "PND The Pond" in cards("coverage", "--forge", forge, "--by-set")[1]
    assert cards("coverage", "--forge", forge, "--set", "XYZ")[0] == 2


def test_coverage_of_a_deck_leaves_out_its_sideboard(cards, forge, tmp_path):
    deck = tmp_path / "pond.dck"
    deck.write_text("[Main]\n4 Pond Bear\n4 Odd Relic\n[Sideboard]\n1 Odder Relic")
    _, out = cards("coverage", deck, "--forge", forge)
    assert "Odd Relic: keyword Oddness" in out
    assert "1 of 2 cards are supported (50.0%)" in out


def test_an_exported_card_loads_as_ones_own(cards, forge, tmp_path):
    status, out = cards("export", "Pond Bear", "--forge", forge)
    path = tmp_path / "bear.json"
    written = cards("export", "Pond Bear", "--forge", forge, "-o", path)
    assert (status, written) == (0, (0, f"Exported 1 card to {path}\n"))
    assert path.read_text() == out
    assert cards("show", "Pond Bear", "--cards", path, "--json")[1]["result"]["size"] == "2/2"
    assert cards("export", "Pond Bear", "Odd Relic", "--forge", forge, "-o", path)[0] == 3
    assert path.read_text() == out


def test_fetched_cards_become_the_default_pool(cards, tmp_path, monkeypatch):
    monkeypatch.setenv("APNAP_DATA", str(tmp_path / "data"))
    repository = tmp_path / "forge"
    forge_folder(repository / "forge-gui" / "res")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Cards"]):
        subprocess.run(git + command, cwd=repository, check=True, capture_output=True)
    status, verdict = cards("fetch", "--repository", repository, "--revision", "main", "--json")
    assert (status, verdict["result"]["cards"]) == (0, 3)
    assert cards("show", "Pond Bear")[0] == 0
    assert cards("fetch", "--repository", repository, "--revision", "nowhere")[0] == 2


@pytest.mark.parametrize("line", ["{}", "K:{}", "A:SP$ {}", "A:SP$ Draw | {}$ 1", "SVar:{}:1"])
def test_a_refusal_quotes_only_the_start_of_a_long_line(run, tmp_path, line):
    write_forge(tmp_path / "long", [script("Windy", "R", "Instant", line.format("Z" * 5000))])
    answer = run("cards", "show", "Windy", "--forge", "long", "--json")
    assert (answer.status, "ZZZ" in answer.verdict["reason"]) == (3, True)
    assert len(answer.verdict["reason"]) < 500
