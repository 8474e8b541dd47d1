import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

BURN = "40 lightning bolt\n20 Mountain\n\n2 Forest\n"
OGRE = {"name": "Moss Ogre", "cost": "{G}", "types": ["creature"], "power": 3, "toughness": 3}
OGRES = {"format": "apnap-deck", "version": 1, "main": {"Moss Ogre": 9}, "cards": [OGRE]}


def test_a_list_is_piped_in_and_out(run):
    answer = run("deck", "convert", "-", "--to", "dec", typed=BURN.encode("utf-16"))
    assert answer.out == "// Name: deck\n40 Lightning Bolt\n20 Mountain\n\nSB: 2 Forest\n"


@pytest.mark.parametrize("option", ["-o", "--output"])
def test_a_file_is_written_in_the_form_of_its_suffix(run, option):
    result = run("deck", "convert", "-", option, "burn.json", "--json", typed=BURN).result
    assert (result["form"], result["file"], result["lost"]) == ("json", "burn.json", [])
    assert (result["counts"]["main"], result["sideboard"]) == (60, {"Forest": 2})
    assert json.loads(Path("burn.json").read_text())["main"] == result["main"]


def test_a_loss_is_told(run):
    answer = run("deck", "convert", "-", "-o", "a.dck", typed=BURN + "Maybeboard\n1 Island")
    assert (answer.status, "main 60, sideboard 2, maybeboard 1" in answer.out) == (0, True)
    assert "leaves out the maybeboard: Island" in answer.err


def test_a_bad_list_leaves_the_file_alone(run):
    Path("a.dck").write_text("mine")
    answer = run("deck", "convert", "-", "-o", "a.dck", typed="4 Lightning Blot")
    assert (answer.status, Path("a.dck").read_text()) == (2, "mine")
    assert "standard input:1: no card is named 'Lightning Blot'; did you mean" in answer.err


def test_too_much_input_is_refused(run):
    answer = run("deck", "convert", "-", typed="\n" * (5 << 20))
    assert "standard input: is larger than the limit" in answer.err


def test_other_commands_take_standard_input(run):
    assert (
        run("sim", "-", "-", "--games", 2, "--jobs", 1, "--json", typed=BURN).result["games"] == 2
    )
    assert run("cards", "coverage", "-", "--json", typed=BURN).result["total"] == 2
    assert run("play", "-", "--json", typed=BURN).verdict["outcome"] == "decision_required"


def test_other_commands_know_the_cards_that_a_deck_carries(run):
    Path("ogres.json").write_text(json.dumps(OGRES))
    assert run("cards", "coverage", "ogres.json", "--json").result["supported"] == 1
    answer = run("verify", "ogres.json", "--json")
    assert (answer.status, answer.result["cards"], answer.result["unsupported"]) == (0, 1, {})


def test_with_a_deck_piped_in_the_choices_are_typed_at_the_terminal():
    keys, terminal = os.openpty()
    script = "import os, sys; os.open(os.ttyname(1), os.O_RDWR); from apnap.cli.main import main;"
    with subprocess.Popen(
        [sys.executable, "-c", script + "main(['play', '-'])"],
        stdin=subprocess.PIPE,
        stdout=terminal,
        start_new_session=True,  # The first terminal that it opens becomes its own.
    ) as process:
        os.write(keys, b"quit\n")
        process.communicate(BURN.encode(), timeout=60)
    os.close(terminal)
    shown = os.read(keys, 4096)
    os.close(keys)
    assert (process.returncode, b"Type an option's number" in shown) == (0, True)
