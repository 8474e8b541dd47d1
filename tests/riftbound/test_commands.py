import re
import shlex
from pathlib import Path

import pytest

from apnap.riftbound.edition import NOTICE
from apnap.riftbound.scripts.cases import read_cases, run_case

PAGE = Path(__file__).parents[2] / "docs" / "riftbound.md"


def test_actions_lists_with_clauses_and_says_that_it_is_complete(run):
    done = run("actions", "chain")
    assert done.status == 0
    assert "play Rally; target Squire  [1 energy]" in done.out
    assert "Neutral Closed | priority: Bo" in done.out
    assert "the list is complete" in done.out
    assert [
        e["action"] for e in run("actions", "chain", "--player", "ann", "--json").result["actions"]
    ] == ["concede"]


@pytest.mark.parametrize(
    ("step", "status", "words"),
    [
        ("Bo pass", 0, "Squire is killed (323.5)"),
        ("Bo play Jab; target Knight", 1, "does not have Reaction (309.1.a"),
        ("Bo play Raly", 2, "did you mean 'Rally'"),
        ("Bo play Rally", 4, "play Rally; target Knight"),
    ],
)
def test_may_answers_with_an_exit_status(run, step, status, words):
    done = run("may", "chain", step)
    assert done.status == status
    assert words in done.out


def test_an_error_names_the_right_edition(run):
    done = run("actions", "missing.txt", "--json")
    assert (done.status, done.verdict["outcome"]) == (2, "invalid_input")
    assert done.verdict["limits"]["rules_edition"].startswith("Riftbound")
    assert "missing.txt: cannot be read" in run("actions", "missing.txt").err


def test_practice_takes_numbers_and_steps_and_undoes(run):
    done = run("practice", "chain", "--json", typed="1\nu\nu\n99\nAnn pass\n2\n2\nresolve\nq\n1\n")
    assert done.result["steps"] == [
        "Bo play Rally; target Squire",
        "Bo pass",
        "Ann pass",
        "Ann pass",
        "Bo pass",
    ]
    for words in ("Undone: Bo pass", "nothing to undo", "no choice 99", "illegal: Bo has priority"):
        assert words in done.err
    assert "not approved" in done.err


def test_practice_does_nothing_unasked(run):
    done = run("practice", "combat", "--json")
    assert done.result["steps"] == []
    assert done.result["view"] == run("actions", "combat", "--json").result["view"]


def test_a_saved_practice_is_a_position_and_a_log(run):
    done = run("practice", "chain", "--save", "s.txt", "--json", typed="pass\n")
    assert run("actions", "s.txt", "--json").result["view"] == done.result["view"]
    assert run("review", "s.txt", "--json").result["counts"]["missed_window"] == 1


def test_review_of_the_example(run):
    done = run("review", "game", "--json")
    assert (done.status, done.verdict["rules"][0]) == (1, "308.1.a")
    assert done.result["judged"] == done.result["steps"]
    assert done.result["counts"]["rule_error"] == done.result["counts"]["missed_window"] == 1


def test_rules_quotes_a_clause_only_from_the_users_copy(run, monkeypatch, riftbound_data):
    assert "text" not in run("rules", "313.4", "--json").result["clauses"][0]
    monkeypatch.setenv("APNAP_RIFTBOUND", str(riftbound_data))
    (clause,) = run("rules", "313.4", "--json").result["clauses"]
    assert (clause["status"], "Priority" in clause["text"]) == ("tested", True)


def test_a_clause_that_does_not_exist(run):
    assert "there is no clause '313.9'" in run("rules", "313.9").err


def test_the_folder_of_data_is_the_default(run, monkeypatch, riftbound_data):
    deck = riftbound_data / "decks" / "sg-003-wuju-bladesman.txt"
    assert "--cards" in run("deck", "check", deck).err
    monkeypatch.setenv("APNAP_RIFTBOUND", str(riftbound_data))
    assert "supported: the deck is legal" in run("deck", "check", deck).out
    assert "full: spell(counter(a)" in run("pack", "defy").out


def test_names_from_files_stay_text(run, card_file, tmp_path):
    cards = card_file(("[red]Imp\x1b[2J", "Text."), kind="Unit")
    (tmp_path / "p.txt").write_text("riftbound position 1\nA base: [red]Imp\x1b[2J")
    done = run("actions", "p.txt", "--cards", cards)
    assert (done.status, "\x1b" in done.out, "[red]Imp" in done.out) == (3, False, True)


def test_the_manuals_transcripts_are_true(run):
    transcripts = re.findall(r"(?m)^\$ apnap riftbound (.*)\n((?:[^$`].*\n)*)", PAGE.read_text())
    assert len(transcripts) >= 3
    for command, shown in transcripts:
        printed = run(*shlex.split(command)).out.splitlines()
        assert [each for each in shown.splitlines() if each != "..." and each not in printed] == []


def samples(page):
    return re.findall(r"(?s)```text\n(.*?)```", PAGE.with_name(page).read_text())


def test_the_manuals_samples_work(run, tmp_path, practice):
    (position, cases), (pack,) = samples("riftbound-positions.md"), samples("riftbound-packs.md")
    (tmp_path / "position.txt").write_text(position)
    (tmp_path / "pack.txt").write_text(pack)
    assert run("actions", "position.txt").status == 0
    assert "1 of 1 tests pass" in run("pack", "--pack", "pack.txt").out
    assert [run_case(each, practice).status for each in read_cases(cases, "c")] == ["passed"] * 2


def test_the_manual_carries_the_notice():
    assert NOTICE in " ".join(PAGE.read_text().replace("\n>", "\n").split())
