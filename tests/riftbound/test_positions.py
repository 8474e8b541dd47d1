import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apnap import Error, InvalidInput, Unsupported
from apnap.riftbound.answers import actions_verdict
from apnap.riftbound.examples import examples
from apnap.riftbound.kernel.state import Zone
from apnap.riftbound.review import review_verdict
from apnap.riftbound.scripts.positions import Script

# Version 1 of the format, with every kind of line.
SAMPLE = """riftbound position 1
players: Ann; Bo   # a comment
turn: 7, Bo
phase: main
battlefields: Watchtower; Quarry (blank)
Ann legend: Marshal (exhausted)
Ann champion: Marshal's Aide
Ann points: 3
Ann xp: 2
Ann hand: 2x ?; Rally
Ann runes: 2x Calm; Fury Rune (exhausted); ?
Ann rune deck: Fury; 7x ?
Ann at Watchtower: Squire (buffed, damage 1, might +2, shield 2); Sabre (attached to Squire)
Ann facedown at Watchtower: Snare
Ann trash: Ebb
Ann banishment: Page
Bo deck: Guard; 9x ?
Bo base: Squire (stunned); Zealot (empowered)
Bo hand: Spark; Seer
Bo pool: 3 energy; fury
Bo played: 1
Bo scored: Quarry

Bo play Seer; to base
resolve
Bo choose Guard
know Ann hand: Wither
Bo play Spark; target Squire
pass
Ann play Wither; target Squire #2
settle
expect Squire: might 7, damage 3, at Watchtower, shield 2
expect Squire #2: might 0, stunned
expect Bo: bottom Guard, energy 0, power 1
expect Ann: hand 2, ready 2, points 3, xp 2, banishment 1, facedown 1
expect game: turn 7, priority Bo, state neutral open
"""


def test_the_sample_is_read(practice):
    game, moves = Script.parse(SAMPLE, "sample", practice).play()
    assert [str(each) for each in moves[:2]] == ["Bo play Seer; to base", "Bo pass"]
    assert game.state.turn == 7


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_in_any_case(run, tmp_path, encoding):
    path = tmp_path / "p.txt"
    path.write_text(SAMPLE.upper().replace(" ", " \t"), encoding=encoding, newline="\r\n")
    assert run("actions", path, "--json").result["view"]["turn"] == 7


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("A hand: Sqiure", "2: no card is named 'Sqiure'; did you mean 'Squire'"),
        ("A hnad: Squire", "2: .*did you mean 'hand'"),
        ("C hand: Squire", "2: 'c' is no player"),
        ("A base: Spark", "2: Spark cannot be there"),
        ("A base: ?", "2: unknown card cannot be there"),
        ("A hand: Recruit", "2: Recruit is a token"),
        ("A hand: Squire (exhausted)", "2: Squire cannot be 'exhausted' there"),
        ("A base: Squire (exausted)", "2: .*did you mean 'exhausted'"),
        ("A base: Squire (damage lots)", "2: expected a number"),
        ("A base: Sabre (attached to Sabre)", "2: sabre is no unit"),
        ("A at Middle: Squire", "2: 'middle' is no location"),
        ("A at Left: Squire | B at Left: Page", "3: both players have units there"),
        ("A facedown at Left: Snare", "2: .*controls"),
        ("A at Left: Page | A facedown at Left: Spark", "3: Spark does not have Hidden"),
        ("A points: 1 | A points: 2", "3: .*twice"),
        ("A hand: 999x Squire", "2: a line lists at most 60"),
        ("A runes: 13x Fury", "2: .*12 runes"),
        ("turn: 5", "2: expected the turn and its player"),
        ("players: Ann; pass", "2: expected two different"),
        ("battlefields: Left", "2: a game of 1v1 has two"),
        ("A end turn | A hand: Squire", "3: the board comes before the steps"),
        ("B end turn", r"2: this step cannot be taken \(312.1"),
        ("know A hand: Spark", "2: no unknown card in A's hand"),
        ("expect A: points 1", "2: A: expected points 1, but points is 0"),
        ("A hand: " + "x" * 3000, "2: is longer than"),
        ("pass |" * 2001, "2002: a log has at most 2,000 steps"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_position_is_refused_at_its_line(script, lines, complaint):
    with pytest.raises(InvalidInput, match=f"^p.txt:{complaint}"):
        script(lines).play()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("", "expected the heading"), ("A hand: X", "heading"), ("riftbound position 2", "upgrade")],
)
def test_the_heading_and_its_version_are_checked(practice, text, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        Script.parse(text, "p.txt", practice)


def test_a_card_can_be_named_in_the_middle_of_a_step(script):
    script(
        "A pool: 1 energy | A hand: Rummage; 3x ? | A play Rummage | resolve"
        "| A choose Page | know A hand: Giant | A choose Giant"
        "| expect Page: in trash | expect Giant: in trash | expect A: hand 2"
    ).play()


def test_two_copies_can_be_named_by_discarding_them(script):
    script(
        "A pool: 1 energy | A hand: Rummage; 2x ? | A play Rummage | resolve"
        "| A choose Page | A choose Page | expect A: trash 3"
    ).play()


def test_a_log_may_record_a_choice_that_was_forced(script):
    steps = "A pool: 1 energy | A hand: Rummage; Page; Giant | A play Rummage | resolve"
    script(f"{steps} | A choose Giant | A choose Page | expect A: trash 3").play()
    with pytest.raises(InvalidInput, match="nothing asks for a choice"):
        script(f"{steps} | A choose Squire").play()


def test_cards_in_a_random_order_are_not_guessed(script):
    text = "A pool: 3 energy | A deck: | A trash: Page; Giant; Jab | A hand: Study; Seer"
    text += " | A play Study"
    game, _ = script(f"{text} | resolve").play()
    assert [each.card.name for each in game.state.zone(Zone.HAND, 0)] == [
        "Seer",
        "unknown card",
        "unknown card",
    ]
    with pytest.raises(Unsupported, match="`know` step"):
        script(f"{text} | resolve | A play Seer | resolve").play()


WORDS = sorted(set(SAMPLE.replace(":", " : ").replace(";", " ; ").split()))


@given(st.integers(0, 35), st.integers(0, 12), st.sampled_from(WORDS) | st.text(max_size=4))
def test_a_damaged_position_never_raises_anything_else(practice, line, place, word):
    lines = [each.split() for each in SAMPLE.splitlines()]
    lines[line].insert(place % (len(lines[line]) + 1), word)
    with contextlib.suppress(Error):
        script = Script.parse("\n".join(map(" ".join, lines)), "p.txt", practice)
        assert review_verdict(script, practice).to_json()
        assert actions_verdict(script.play()[0], practice).to_json()


@pytest.mark.parametrize("name", ["chain", "combat"])
def test_an_example_is_a_complete_position(practice, name):
    game, _ = Script.parse(examples()[name], name, practice).play()
    assert actions_verdict(game, practice).result["complete"]


TWINS = "A pool: 1 energy | A at Left: 2x Squire | A hand: Spark | A play Spark; target Squire#2"


@pytest.mark.parametrize("later", ["resolve", "resolve | end turn"])
def test_a_numbered_card_is_followed_out_of_play(script, later):
    script(f"{TWINS} | {later} | expect Squire #2: in trash, not in board").play()
    with pytest.raises(InvalidInput, match="expected in board, but it is in trash"):
        script(f"{TWINS} | {later} | expect Squire #2: in board").play()


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ("A move Squire + Knight to Left", "a `;` must come before `to`"),
        ("play Spark target Squire", "a `;` must come before `target`"),
        ("A: end turn", "a step with no `:`"),
    ],
)
def test_a_step_written_as_prose_is_told_what_it_lacks(script, step, complaint):
    with pytest.raises(InvalidInput, match=f"p.txt:4: .*{complaint}"):
        script(f"A base: Squire; Knight | A hand: Spark | {step}").play()
