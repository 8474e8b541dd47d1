"""Riftbound practice and review, over HTTP."""

import json

import pytest

from apnap.cli.main import main
from support.workbench import serving

HEADING = "riftbound position 1\n"


@pytest.fixture(scope="module")
def workbench(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("workbench"), APNAP_RIFTBOUND="") as running:
        yield running


@pytest.fixture(scope="module")
def examples(workbench):
    return {each["name"]: each["position"] for each in workbench.get("/riftbound")["examples"]}


@pytest.fixture
def ask(workbench):
    def verdict(route, position, status=200, **more):
        answer = workbench.http.post(f"/api/riftbound/{route}", json={"position": position, **more})
        assert answer.status_code == status, answer.text
        assert answer.json()["limits"]["rules_edition"].startswith("Riftbound")
        return answer.json()

    return verdict


def test_the_notice_states_the_policy(workbench):
    notice = workbench.get("/riftbound")["notice"]
    assert all(each in notice for each in ("during an event", "never plays by itself", "confirm"))


@pytest.mark.parametrize(("route", "example"), [("actions", "combat"), ("review", "game")])
def test_the_verdicts_are_the_commands(ask, examples, capsys, route, example):
    with pytest.raises(SystemExit):
        main(["riftbound", route, example, "--json"])
    served = ask(route, examples[example])
    served["result"].pop("moves", None)
    assert served == json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("step", "outcome", "lines"),
    [
        ("play rally; target squire", "supported", ["Bo play Rally; target Squire"]),
        ("resolve", "supported", ["Bo pass"]),
        ("Ann pass", "illegal", []),
        ("Bo play Rally", "decision_required", []),
        ("Bo play Raly", "invalid_input", []),
        ("know Bo deck: Enigma", "supported", ["know Bo deck: Enigma"]),
        ("know Bo hand: Enigma", "invalid_input", []),
    ],
)
def test_only_a_legal_step_comes_with_lines_to_take_it(ask, examples, step, outcome, lines):
    answer = ask("may", examples["chain"], step=step)
    assert (answer["outcome"], answer["result"]["lines"]) == (outcome, lines)


def test_taking_a_step_does_what_its_answer_foretold(ask, examples):
    before = ask("actions", examples["chain"])
    foretold = ask("may", examples["chain"], step="pass")["result"]
    assert ask("actions", examples["chain"]) == before
    after = ask("actions", examples["chain"] + "\n".join(foretold["lines"]))["result"]
    assert after["moves"] == before["result"]["moves"] + foretold["moves"]
    assert after["view"] == foretold["view"]
    assert {"text": "Squire is killed", "rule": "323.5"} in after["moves"][-1]["notes"]


def test_a_step_may_show_what_an_unknown_card_was(ask):
    position = f"{HEADING}A pool: 2 energy\nA hand: ?\n"
    assert ask("may", position, step="play Squire")["result"]["lines"] == ["A play Squire; to base"]


def test_a_card_that_is_not_modelled_is_named(ask):
    position = f"{HEADING}B base: Enigma\n"
    assert ask("actions", position)["result"]["might_forbid"] == ["Enigma"]
    answer = ask("may", position, step="end turn")
    assert (answer["outcome"], answer["result"]["lines"]) == ("unsupported", [])


def test_bad_input_is_refused_with_its_line(workbench, ask):
    reason = ask("actions", f"{HEADING}A hand: Sqiure", 400)["reason"]
    assert reason == "position:2: no card is named 'Sqiure'; did you mean 'Squire'?"
    assert ask("review", "", 400)["outcome"] == "invalid_input"
    two_lines = {"position": HEADING, "step": "end turn\nend turn"}
    assert workbench.refused("POST", "/riftbound/may", two_lines)[1].startswith("step:")


def test_a_file_is_read_in_any_encoding(workbench, examples):
    content = examples["chain"].replace("\n", "\r\n").encode("utf-16")
    assert workbench.post("/riftbound/files", content)["position"] == examples["chain"]


def test_printed_cards_come_from_the_folder_of_data(tmp_path, riftbound_data):
    position = f"{HEADING}A pool: 5 energy; 2 any\nA hand: Cleave\nA base: Squire\n"
    with serving(tmp_path, APNAP_RIFTBOUND=str(riftbound_data)) as running:
        result = running.post("/riftbound/actions", {"position": position})
    assert result["actions"][0]["step"] == "A play Cleave; target Squire"
