"""`apnap deck swap`."""

BOLT = ("deck", "swap", "red_burn", "--ban", "lightning bolt", "--jobs", "1")


def test_it_names_the_substitute_the_baseline_the_field_and_the_pilot(run):
    answer = run(*BOLT, "--games", "8", "--opponent", "white_weenie")
    assert answer.status == 0
    for words in ("Baseline: the original deck", "against White Weenie", "heuristic", "Intact:"):
        assert words in answer.out
    assert "For Lightning Bolt: " in answer.out


def test_roles_alone(run):
    answer = run(*BOLT, "--games", "0", "--json")
    (swap,) = answer.result["swaps"]
    assert (answer.verdict["outcome"], swap["baseline"]) == ("supported", None)
    assert swap["role"]["summary"] == "3 damage to any target"


def test_a_supported_deck_needs_a_ban(run):
    answer = run("deck", "swap", "red_burn", "--json")
    assert (answer.status, answer.result["swaps"]) == (0, [])
    assert "--ban" in answer.verdict["reason"]


def test_a_card_that_is_not_in_the_deck_is_invalid_input(run):
    answer = run("deck", "swap", "red_burn", "--ban", "Counterspell", "--json")
    assert (answer.status, answer.verdict["reason"]) == (2, "the deck has no Counterspell")


def test_a_list_with_no_main_deck_is_invalid_input(run):
    answer = run("deck", "swap", "-", "--ban", "Shock", "--json", typed="Sideboard\n4 Shock")
    assert (answer.status, "has no main deck" in answer.verdict["reason"]) == (2, True)
