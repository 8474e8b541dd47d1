"""Each part of the scenario format, on the starter pool."""

import json

import pytest

import apnap
from apnap.proof.results import Status
from apnap.proof.scenarios.reading import parse_scenarios
from apnap.proof.scenarios.search import run_scenario

CARDS = apnap.Cards.starter()


def seat(**zones):
    zones.setdefault("library", ["Plains"] * 5)
    return {
        zone: [{"card": card} if isinstance(card, str) else card for card in cards]
        for zone, cards in zones.items()
    }


def do(what, player="p0", step="main1", turn=1, **fields):
    return {"turn": turn, "step": step, "player": player, "do": what, **fields}


def life(player, total):
    return {"what": "life", "player": player, "is": total}


def count(zone, card, number, **filters):
    return {"what": "count", "zone": zone, "card": card, "is": number, **filters}


def text(p0, p1, script, *expect, hints=(), stop=(1, "end")):
    setup = {"p0": p0, "p1": p1}
    stop = {"turn": stop[0], "step": stop[1]}
    fields = {"setup": setup, "script": script, "answers": {"p0": list(hints)}, "stop": stop}
    return json.dumps({"id": "s", **fields, "expect": expect})


def play(*arguments, budget=50, **options):
    (scenario,) = parse_scenarios(text(*arguments, **options))
    return run_scenario(scenario, CARDS, budget)


BURNER = seat(battlefield=["Mountain"], hand=["Lightning Bolt"])
BOLT = do("cast", card="Lightning Bolt", targets=["p1"])


def test_a_right_expectation_passes_without_branching():
    result = play(BURNER, seat(), [BOLT], life("p1", 17))
    assert (result.status, result.needed_branching) == (Status.PASSED, False)


def test_a_wrong_one_fails_with_the_log_the_expected_and_the_actual():
    result = play(BURNER, seat(), [BOLT], life("p1", 16))
    assert result.status == Status.FAILED
    assert [('"is": 16' in each.expected, each.actual) for each in result.mismatches] == [
        (True, "17")
    ]
    assert sum("deals 3 damage to Player 1" in line for line in result.log) == 1


def test_a_scripted_target_is_binding_even_if_another_would_pass():
    assert play(BURNER, seat(), [BOLT], life("p0", 17)).status == Status.FAILED


def test_so_it_is_when_the_game_had_only_one_target_to_offer():
    p0 = seat(battlefield=["Swamp", "Swamp", "Grizzly Bears"], hand=["Doom Blade"])
    script = [do("cast", card="Doom Blade", targets=["Vampire Nighthawk"])]
    result = play(p0, seat(battlefield=["Vampire Nighthawk"]), script)
    assert "Grizzly Bears" in result.mismatches[0].actual


@pytest.mark.parametrize(
    "entry",
    [
        do("cast", card="Shock"),
        do("play_land", card="Mountain"),
        do("cast", step="first_strike_damage", card="Lightning Bolt"),
        do("cast", card="Lightning Bolt", in_response_to="Shock"),
        do("attack", step="declare_attackers", card="Mountain", defender="p1"),
        do("check", expect=life("p0", 19)),
    ],
)
def test_an_entry_that_cannot_be_used_fails(entry):
    assert play(BURNER, seat(), [entry]).status == Status.FAILED


def test_a_hint_is_followed_first_and_saved_if_that_fails():
    script, hints = [do("cast", card="Lightning Bolt")], [{"targets": ["p1"]}]
    assert play(BURNER, seat(), script, life("p1", 17), hints=hints).lines == 1
    assert play(BURNER, seat(), script, life("p0", 17), hints=hints).needed_branching


def test_the_budget_bounds_the_search():
    result = play(BURNER, seat(), [do("cast", card="Lightning Bolt")], life("p1", 17), budget=1)
    assert (result.status, result.lines, "budget" in result.reason) == (Status.FAILED, 1, True)


def test_the_other_player_responds_when_first_given_priority():
    p1 = seat(battlefield=["Island", "Island"], hand=["Counterspell"])
    script = [BOLT, do("cast", "p1", card="Counterspell", in_response_to="Lightning Bolt")]
    assert play(BURNER, p1, script, life("p1", 20)).status == Status.PASSED


def test_labels_tell_twins_apart():
    bears = [{"card": "Grizzly Bears", "label": f"@{number}"} for number in (1, 2, 3)]
    p0 = seat(battlefield=[*bears, "Mountain", "Mountain"], hand=["Shock", "Shock"])
    script = [do("cast", card="Shock", targets=[label]) for label in ("@3", "@2")]
    expect = [count("graveyard", "@2", 1), count("graveyard", "@3", 1)]
    assert play(p0, seat(), script, *expect, count("battlefield", "@1", 1)).status == Status.PASSED


def test_setup_applies_replacements_and_triggers_nothing():
    p1 = seat(battlefield=["Soul Warden", "Diregraf Ghoul", "Jace Beleren"])
    loyalty = {"what": "counters", "card": "Jace Beleren", "counter": "loyalty", "is": 3}
    tapped = {"what": "tapped", "card": "Diregraf Ghoul", "is": True}
    assert play(seat(), p1, [], life("p1", 20), loyalty, tapped).status == Status.PASSED


def test_setup_creates_no_tokens_for_a_replacement_to_double(forge_cards):
    p0 = seat(battlefield=["Parallel Lives", "Forest"])
    (scenario,) = parse_scenarios(text(p0, seat(), [], count("battlefield", "Forest", 1)))
    assert run_scenario(scenario, forge_cards).status == Status.PASSED


def test_a_choice_made_as_a_permanent_enters_takes_a_hint():
    p0 = seat(battlefield=["Grizzly Bears", "Hill Giant", "Clone"])
    hints = [{"yes": True}, {"objects": ["Hill Giant"]}]
    result = play(p0, seat(), [], count("battlefield", "Hill Giant", 2), hints=hints)
    assert (result.status, result.lines) == (Status.PASSED, 1)


@pytest.mark.parametrize(
    ("stop", "size", "hand"),
    [
        ((1, "end"), 5, 0),
        ((1, "cleanup"), 2, 0),
        ((2, "untap"), 2, 0),
        ((2, "upkeep"), 2, 0),
        ((2, "draw"), 2, 1),
        ((1, "declare_blockers"), 5, 0),
    ],
)
def test_the_game_stops_when_the_step_has_ended(stop, size, hand):
    p0 = seat(battlefield=["Forest", "Grizzly Bears"], hand=["Giant Growth"])
    expect = [
        {"what": "pt", "card": "Grizzly Bears", "is": [size, size]},
        {"what": "count", "zone": "hand", "player": "p1", "is": hand},
    ]
    result = play(p0, seat(), [do("cast", card="Giant Growth")], *expect, stop=stop)
    assert result.status == Status.PASSED


def test_an_illegal_block_is_left_out_and_a_forced_attack_counts():
    p0, p1 = seat(battlefield=["Wind Drake", "Juggernaut"]), seat(battlefield=["Grizzly Bears"])
    script = [
        do("attack", step="declare_attackers", card="Wind Drake", defender="p1"),
        do("attack", step="declare_attackers", card="Juggernaut", defender="p1"),
        do("block", "p1", "declare_blockers", card="Grizzly Bears", attacker="Wind Drake"),
    ]
    assert play(p0, p1, script, life("p1", 13)).status == Status.PASSED


def test_a_payment_spares_what_later_moves_need():
    p0 = seat(battlefield=["Mountain", "Forest", "Plains"], hand=["Grizzly Bears", "Shock"])
    script = [do("cast", card="Grizzly Bears"), do("cast", card="Shock", targets=["p1"])]
    result = play(p0, seat(), script, life("p1", 18))
    assert (result.status, result.lines) == (Status.PASSED, 1)


def test_counters_are_added_by_an_edit_that_the_rules_see():
    script = [do("add_counters", card="Grizzly Bears", counter="-1/-1", count=2)]
    dead = count("graveyard", "Grizzly Bears", 1)
    check = do("check", expect=dead)
    assert play(seat(battlefield=["Grizzly Bears"]), seat(), [*script, check]).status == "passed"


def test_a_card_that_the_pool_lacks_is_unsupported():
    result = play(seat(hand=["Tarmogoyf"]), seat(), [])
    assert (result.status, "Tarmogoyf" in result.reason) == (Status.UNSUPPORTED, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "f:2: is not JSON"),
        ("[]", "f:2: expected an object"),
        (text(BURNER, seat(), [do("csat")]), "f:2: script[0].do: 'csat' is not known here; did"),
        (text(BURNER, seat(), [], {"what": "life", "is": 1}), "'player' is missing"),
        (text(BURNER, seat(), [BOLT | {"taregts": []}]), "did you mean 'targets'"),
        (text(seat(hand=[{"card": "Opt", "count": 10**9}]), seat(), []), "count: expected"),
    ],
)
def test_a_malformed_scenario_is_refused_with_its_line(line, cause):
    with pytest.raises(apnap.InvalidInput) as error:
        parse_scenarios("\n" + line, "f")
    assert cause in str(error.value)


def play_real(cards, *arguments, **options):
    (scenario,) = parse_scenarios(text(*arguments, **options))
    return run_scenario(scenario, cards, 20).status


def test_a_hint_whose_question_is_never_asked_is_given_up(forge_cards):
    p0 = seat(battlefield=["Soul's Attendant"] * 8, hand=["Memnite"])
    hints = [{"yes": False}, *[{"yes": True}] * 8]
    script = [do("cast", card="Memnite")]
    assert play_real(forge_cards, p0, seat(), script, life("p0", 28), hints=hints) == Status.PASSED


@pytest.mark.parametrize(("cost", "status"), [("{X}, {T}", Status.PASSED), ("{T}", Status.FAILED)])
def test_an_x_that_the_text_defines_is_a_symbol_of_the_cost(forge_cards, cost, status):
    script = [do("activate", card="Soul Foundry", cost=cost)]
    assert play_real(forge_cards, seat(battlefield=["Soul Foundry"]), seat(), script) == status


@pytest.mark.parametrize(("mana", "status"), [("{C}", Status.PASSED), ("{C}{G}", Status.FAILED)])
def test_a_mana_ability_is_known_by_the_mana_that_its_text_names(forge_cards, mana, status):
    land = "Gemstone Caverns"
    script = [
        do("add_counters", card=land, counter="luck", count=1),
        do("activate", card=land, mana=mana),
    ]
    assert play_real(forge_cards, seat(battlefield=[land]), seat(), script) == status


def test_base_size_counts_what_sets_it_and_nothing_that_modifies_it(forge_cards):
    p0 = seat(battlefield=["Grizzly Bears", "Glorious Anthem", "Godhead of Awe"])
    script = [do("add_counters", card="Grizzly Bears", counter="+1/+1", count=2)]
    sizes = [
        {"what": what, "card": "Grizzly Bears", "is": size}
        for what, size in (("base_pt", [1, 1]), ("pt", [4, 4]))
    ]
    assert play_real(forge_cards, p0, seat(), script, *sizes) == Status.PASSED
