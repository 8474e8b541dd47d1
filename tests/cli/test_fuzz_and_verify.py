"""`apnap fuzz` and `apnap verify`, as a user runs them."""

import json

import pytest


def test_fuzz_reports_what_it_checked(run):
    done = run("fuzz", "red_burn", "--games", 2, "--jobs", 1, "--json")
    assert (done.status, done.result["games"], done.result["failures"]) == (0, 2, [])
    assert done.result["choices"] > 20


def test_verify_lists_the_ability_that_never_ran(run, tmp_path):
    exported = json.loads(run("cards", "export", "Soul Warden").out)
    (card,) = exported["cards"]
    dead = json.loads(json.dumps(card["abilities"][0]))
    next(iter(dead.values())).update(zones=["command"], text="Only in the command zone")
    card.update(name="Idle Warden", abilities=[card["abilities"][0], dead])
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "warden.json").write_text(json.dumps(exported))
    done = run("verify", "mine", "--games", 3, "--jobs", 1, "--json")
    assert done.result["never_ran"] == {"Idle Warden": ["Only in the command zone"]}
    assert (done.status, done.result["abilities"], done.result["abilities_run"]) == (0, 2, 1)


def test_verify_names_what_is_wrong_with_its_input(run, tmp_path):
    (tmp_path / "bad.json").write_text("{")
    for arguments in ((), ("bad.json",), ("missing.dck",), ("--card", "Lightning Blot")):
        done = run("verify", *arguments)
        assert done.status == 2
        assert "Traceback" not in done.err


@pytest.mark.parametrize(
    ("arguments", "count"), [(("--cards", "mine.json"), 1), (("deck.txt", "mine.json"), 2)]
)
def test_verify_finds_ones_own_cards_however_they_are_given(run, tmp_path, arguments, count):
    (tmp_path / "mine.json").write_text(run("cards", "export", "Shock").out.replace("Shock", "Zot"))
    (tmp_path / "deck.txt").write_text("20 Mountain\n40 Zot")
    done = run("verify", *arguments, "--json")
    assert (done.status, done.result["cards"], done.result["abilities_run"]) == (0, count, 1)


@pytest.mark.parametrize("name", ["Shock", "Halana and Alena, Partners", "Mishra's Factory"])
def test_fuzz_builds_decks_of_any_one_card(run, name):
    done = run("fuzz", "--card", name, "--games", 3, "--json")
    assert (done.status, done.result["games"]) == (0, 3)
