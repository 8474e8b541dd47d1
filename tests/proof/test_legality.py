"""May I do this now?"""

import pytest

import apnap
from apnap.proof.cases.reading import parse_cases
from apnap.proof.cases.running import Run
from apnap.proof.legality.verdicts import ask

CARDS = apnap.Cards.starter()
BOARD = """turn=3
p0hand=Shock;Lava Spike;Raging Goblin;Forest;Terror;Craw Wurm;Counterspell;Mind Rot
p0battlefield=3x Mountain;2x Swamp;2x Island;Prodigal Sorcerer|SummonSick;Hill Giant|Tapped
;Wind Drake;Jace Beleren|Counters:LOYALTY=2;Bonesplitter;Juggernaut
p0graveyard=Opt
p0library=Plains
p1library=Plains
p1hand=Lightning Bolt;Plains;Fog;Duress
p1battlefield=Mountain;White Knight;Grizzly Bears;Mogg Fanatic
"""
RESPONDING = "p0 cast Shock -> p1"
ATTACKED = "p0 attack Wind Drake; Juggernaut"


def verdict(move, script=""):
    (case,) = parse_cases(BOARD + script, needs_claims=False)
    run = Run(case, CARDS, None)
    assert run.play() == []
    return ask(run.actor.state, {}, move, CARDS)


@pytest.mark.parametrize(
    ("script", "move"),
    [
        ("", "p0 cast Shock"),
        ("", "p0 cast Terror -> Grizzly Bears"),
        ("", "p0 play Forest"),
        ("", "p0 tap Island for U"),
        ("", "p0 activate Bonesplitter (equip) -> Wind Drake"),
        ("", "p0 attack Juggernaut"),
        ("", "p1 concede"),
        (RESPONDING, "p0 cast Counterspell -> Shock"),
        (ATTACKED, "p1 block Grizzly Bears -> Juggernaut"),
    ],
)
def test_a_legal_move_is_supported(script, move):
    assert verdict(move, script).outcome == "supported"


@pytest.mark.parametrize(
    ("script", "move", "rules"),
    [
        ("", "p1 cast Lightning Bolt", "117.1a"),
        ("", "p1 play Plains", "305.3"),
        ("", "p0 cast Opt", "601.3"),
        ("", "p0 cast Giant Growth", "601.3"),
        ("", "p0 cast Forest", "305.9"),
        ("", "p0 cast Craw Wurm", "601.2h 118.3"),
        ("", "p0 cast Counterspell", "601.2c"),
        ("", "p0 cast Terror -> White Knight", "601.2c 702.16b"),
        ("", "p0 cast Shock -> p1; p0", "601.2c"),
        ("", "p0 activate Prodigal Sorcerer", "302.6 602.5a"),
        ("", "p0 activate Mogg Fanatic", "602.2"),
        ("", "p0 activate Jace Beleren (-10)", "606.6"),
        ("", "p0 attack Hill Giant; Juggernaut", "508.1a"),
        ("", "p0 attack Prodigal Sorcerer; Juggernaut", "508.1a 302.6"),
        ("", "p0 attack Wind Drake", "508.1d"),
        ("", "p1 attack Grizzly Bears", "506.2"),
        ("p0 play Forest", "p0 play new Island", "305.2b"),
        ("p0 activate Jace Beleren (+2)\nresolve", "p0 activate Jace Beleren (-1)", "606.3"),
        (RESPONDING, "p0 cast Lava Spike", "117.1a 307.1"),
        (RESPONDING, "p0 cast Raging Goblin", "117.1a 302.1"),
        (RESPONDING, "p0 play Forest", "305.1"),
        (RESPONDING, "p0 activate Bonesplitter", "602.5d"),
        (ATTACKED, "p1 block Grizzly Bears -> Wind Drake", "509.1b 702.9b"),
        ("p1 concede", "p0 cast Shock", "104.1"),
    ],
)
def test_an_illegal_move_names_its_clauses(script, move, rules):
    answer = verdict(move, script)
    assert (answer.outcome, " ".join(answer.rules)) == ("illegal", rules)


def test_a_waiting_choice_comes_first_and_can_itself_be_asked_about():
    script = "p0 cast Mind Rot -> p1\nresolve"
    answer = verdict("p0 cast Shock", script)
    assert (answer.outcome, answer.result["player"]) == ("decision_required", 1)
    assert verdict("p1 choose Fog", script).outcome == "supported"
    assert verdict("p0 choose Fog", script).outcome == "illegal"


@pytest.mark.parametrize("move", ["", "cast Shock", "p0 cast Shokc", "p5 pass", "p0 cast Shock ->"])
def test_what_cannot_be_read_is_invalid_input(move):
    assert verdict(move).outcome == "invalid_input"


def test_a_real_game_is_asked_and_left_as_it_was(tmp_path, forge_cards):
    path = tmp_path / "p.pzl"
    path.write_text("p0hand=Shock\np0battlefield=Mountain")
    game = apnap.Game.from_puzzle(path, forge_cards)
    before = game.digest()
    assert apnap.may(game, "p0 tap Mountain").outcome == "supported"
    assert apnap.may(game, "p0 cast Shock -> p1").outcome == "supported"
    assert apnap.may(game, "p0 cast Shahrazad", forge_cards).outcome == "unsupported"
    assert game.digest() == before
