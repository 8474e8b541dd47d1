"""The case language, on the starter pool. Each expectation is shown to hold, and to fail."""

import re
from pathlib import Path

import pytest

import apnap
from apnap.proof.cases.reading import parse_cases
from apnap.proof.cases.running import run_case
from apnap.proof.results import Status

CARDS = apnap.Cards.starter()
BOARD = """[case c] A title
p0hand=Lightning Bolt;Divination
p0battlefield=2x Mountain;Hill Giant|Id:1|Counters:P1P1=1;Bonesplitter|AttachedTo:1;Jace Beleren
p0library=Opt;Shock;Fog
p1hand=Counterspell
p1battlefield=2x Island;Wind Drake|Tapped|Damage:1;Grizzly Bears
p1counters=POISON=2
"""


def run(text):
    (case,) = parse_cases(text, "f.pzl")
    return run_case(case, CARDS)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("turn 1", "turn 2"),
        ("step main1", "step end"),
        ("active p0", "active p1"),
        ("not over", "draw"),
        ("p1 life 20", "p1 life 19"),
        ("p0 mana empty", "p0 mana R"),
        ("p1 has 2 poison counters", "p1 has no poison counters"),
        ("p1 not lost", "p0 won"),
        ("p0 has priority", "p0 chooses"),
        ("p0 hand 2", "p0 hand empty"),
        ("p0 hand Divination; Lightning Bolt", "p0 hand Divination"),
        ("p0 library Opt; Shock; ...", "p0 library Shock; Opt; ..."),
        ("2x Mountain", "no Mountain"),
        ("no p1's Mountain", "2x p1's Mountain"),
        ("Opt in library", "Opt in hand"),
        ("@1 is 6/4, red, Giant, creature", "@1 is 6/4, artifact"),
        ("Wind Drake is tapped, controlled by p1", "Wind Drake is untapped"),
        ("Wind Drake has flying, 1 damage, mana value 3", "Wind Drake has no flying"),
        ("Hill Giant has no flying, no equip", "Hill Giant has no flyng"),
        ("Jace Beleren has 3 loyalty counters", "Hill Giant has no +1/+1 counters"),
        ("Bonesplitter is attached to Hill Giant", "Bonesplitter is not attached"),
        ("Counterspell is not seen by p0", "Counterspell is not seen by p1"),
        ("p0 can cast Lightning Bolt -> p1", "p0 can cast Lightning Bolt -> Mountain"),
        ("p1 cannot cast Counterspell", "p1 cannot cast Counterspell because 307.1"),
        ("p0 cannot cast Divination", "p0 cannot cast Divinatoin"),
        ("p0 can attack Hill Giant", "p0 cannot attack Hill Giant"),
    ],
)
def test_an_expectation_holds_only_if_it_is_true(true, false):
    assert run(f"{BOARD}expect {true}").status == Status.PASSED
    assert run(f"{BOARD}expect {false}").status == Status.FAILED


@pytest.mark.parametrize(
    "script",
    [
        "p0 cast Lightning Bolt -> p1\np1 cast Counterspell\nresolve\nexpect p1 life 20",
        "p0 activate Jace Beleren (-1) -> p0\nresolve\nexpect Opt in hand",
        "p0 tap Mountain for R\nexpect p0 mana R",
        "add RRR to p0\np0 cast new Blaze [3] -> p1\nresolve\nexpect p1 life 17",
        "p0 attack Hill Giant\np1 block Grizzly Bears\ngo to main2\nexpect no Grizzly Bears",
        "p0 cast new Preordain\nresolve [Opt]\np0 choose Shock\nexpect Fog in hand",
        "add 3 -1/-1 counters to Grizzly Bears\nexpect Grizzly Bears in graveyard",
        "go to turn 2 upkeep\nexpect Wind Drake is untapped | p1 has priority",
        "p1 concede\nexpect p0 won",
    ],
)
def test_moves_are_made(script):
    result = run(BOARD + script)
    assert (result.status, result.mismatches) == (Status.PASSED, ())


@pytest.mark.parametrize(
    ("move", "actual"),
    [
        ("p0 cast Divination", "CR 601.2h"),
        ("p0 cast Lightning Bolt -> Mountain", "Mountain is not a legal target"),
        ("p0 cast Lightning Bolt [yes] -> p1", "'yes' answers nothing"),
        ("p0 attack Mountain", "Mountain is no creature"),
        ("p1 choose yes", "p0 is asked (priority)"),
        ("resolve", "the stack is empty"),
        ("go to declare_blockers", "nobody got priority there"),
    ],
)
def test_a_move_that_is_refused_fails_the_case(move, actual):
    (mismatch,) = run(f"{BOARD}{move}\nexpect turn 1").mismatches
    assert (mismatch.expected, actual in mismatch.actual) == (f"line 8: {move}", True)


def test_a_failure_has_the_log():
    result = run(f"{BOARD}p0 cast Lightning Bolt -> p1\nresolve\nexpect p1 life 16")
    assert result.mismatches[0].actual == "life: 17"
    assert sum("deals 3 damage" in line for line in result.log) == 1


def test_a_card_beyond_the_starter_pool_is_unsupported():
    assert run("p0hand=Tarmogoyf\nexpect p0 hand 1").status == Status.UNSUPPORTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p0life=3\np0 csat Opt", "f.pzl:2: 'csat' is no move; did you mean 'cast'?"),
        ("p0life=3\nexpect p0 lfie 3", "did you mean 'life'"),
        ("p0life=3\nexpect Opt is taped", "did you mean 'tapped'"),
        ("p0life=3\nresolve", "expects nothing"),
        ("expect turn 1\np0life=3", "f.pzl:2: the position must come before"),
        ("[case a] A\n\np0life=x\nexpect turn 1", "f.pzl:3: p0life"),
        ("[case a b] A", "its id has no spaces"),
        ("p0life=3\n[case a] A\nexpect turn 1", "only [cards] may come before"),
        ("[case a] A\nrules 704.5zz", "f.pzl:2: '704.5zz' is not the number of a rule"),
        ("[case a] A\np0deck=Opt\nexpect turn 1", "each needs one"),
        ('[cards]\n{"name": "A"}\n{}\n[case a] A\nexpect turn 1', "f.pzl:3: is not JSON"),
    ],
)
def test_a_malformed_case_is_refused_with_its_line(text, cause):
    with pytest.raises(apnap.InvalidInput, match=re.escape(cause)):
        run(text)


def test_the_examples_in_the_manual_pass():
    manual = (Path(__file__).parents[2] / "docs" / "proof.md").read_text()
    blocks = re.findall(r"```ini\n(.*?)```", manual, re.DOTALL)
    results = [run_case(case, CARDS) for block in blocks for case in parse_cases(block)]
    assert [each.status for each in results] == [Status.PASSED] * 3
