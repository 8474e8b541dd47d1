import pytest

from apnap.riftbound.review import review_verdict

BOARD = "A runes: 2x Fury | A hand: Spark; Study | A base: Squire | B base: Page | B runes: Calm"
SPARKED = "A play Spark; target Page | A pass | B pass"


@pytest.fixture
def review(script, practice):
    def findings(text):
        verdict = review_verdict(script(text), practice)
        return verdict, [(each["line"], each["kind"]) for each in verdict.result["findings"]]

    return findings


def test_a_sound_log_has_no_findings(review):
    verdict, found = review(f"{BOARD} | {SPARKED} | expect Page: in trash")
    assert (verdict.outcome, found, verdict.result["judged"]) == ("supported", [], 4)


def test_an_illegal_step_is_marked_and_left_out(review):
    verdict, found = review(
        f"{BOARD} | A play Spark; target Page | A play Study | B pass | resolve"
    )
    assert found == [(8, "rule_error"), (9, "rule_error")]
    assert [each["after_error"] for each in verdict.result["findings"]] == [False, True]
    assert verdict.outcome == "illegal"
    assert {"309.1.a", "312.1"} <= set(verdict.rules)


def test_a_miscounted_score_is_a_rule_error(review):
    verdict, found = review(f"{BOARD} | A move Squire; to Left | settle | expect A: points 2")
    assert found == [(9, "rule_error")]
    assert "points is 1" in verdict.result["findings"][0]["message"]


@pytest.mark.parametrize("steps", [SPARKED, "A play Spark; target Page | resolve"])
def test_an_unused_reaction_is_a_missed_window(review, steps):
    verdict, found = review(f"{BOARD} | B hand: Rally | {steps}")
    assert [kind for _, kind in found] == ["missed_window"]
    assert "play Rally; target Page" in verdict.result["findings"][0]["options"]
    assert verdict.outcome == "supported"


@pytest.mark.parametrize(
    "own", ["B hand: Jab", "B hand: Minuteman", "B deck: Rally", "B base: Dynamo"]
)
def test_what_is_too_slow_too_dear_or_not_yet_drawn_is_no_window(review, own):
    assert review(f"{BOARD} | {own} | {SPARKED}")[1] == []


def test_passing_on_ones_own_spell_is_no_window(review):
    assert review(f"{BOARD} | A hand: Rally | {SPARKED}")[1] == []


def test_an_action_is_a_response_in_a_showdown(review):
    assert review(f"{BOARD} | B hand: Jab | A move Squire; to Left | settle")[1] == [
        (9, "missed_window")
    ]


def test_a_card_shown_later_is_not_held_against_an_earlier_pass(review):
    later = "A play Study | A pass | B play Rally; target Squire"
    verdict, found = review(f"{BOARD} | B hand: ? | {SPARKED} | {later}")
    assert (found, verdict.result["judged"]) == ([(10, "not_enough_log")], 6)


def test_the_opponents_hidden_answer_does_not_excuse_a_pass(review):
    plain = review(f"{BOARD} | B hand: Rally | A hand: Page | {SPARKED}")[0]
    loaded = review(f"{BOARD} | B hand: Rally | A hand: Vanish | {SPARKED}")[0]
    assert plain.result["findings"] == loaded.result["findings"] != []


def test_a_card_in_hand_that_is_not_modelled_leaves_the_window_open(review):
    assert review(f"{BOARD} | B hand: Enigma | {SPARKED}")[1] == [(10, "not_modelled")]


@pytest.mark.parametrize(
    ("steps", "outcome", "kind"),
    [
        ("A hand: Enigma | A play Enigma", "unsupported", "not_modelled"),
        ("A hand: Page | A play Spark", "decision_required", "not_enough_log"),
        ("A hand: Seer | A play Seer | resolve", "unsupported", "not_enough_log"),
    ],
)
def test_the_review_stops_where_the_log_or_the_pack_is_not_enough(review, steps, outcome, kind):
    verdict, found = review(f"{BOARD} | {steps} | A end turn")
    assert (verdict.outcome, [each for _, each in found]) == (outcome, [kind])
    assert verdict.result["judged"] == verdict.result["steps"] - 2


def test_a_rune_of_unknown_domain_does_not_cloud_a_window_that_needs_no_power(review):
    assert review(f"{BOARD} | B runes: ? | B hand: Jab | {SPARKED}")[1] == []
    found = review(f"{BOARD.replace('Calm', '?')} | B hand: Refute | {SPARKED}")[1]
    assert found == [(10, "not_enough_log")]
