"""What a condition sees, and when it is asked."""

import pytest

import apnap
from support.fishing import from_position

GREEN = """
    p0battlefield=Forest;Forest;Forest;Evolving Wilds;Llanowar Elves|Counters:P1P1=2;Sol Ring
    p0hand=Forest;Rampant Growth;Call of the Herd
    p0graveyard=Shock
    p0library=Island;Swamp;Mountain
"""
BLUE = """
    p0battlefield=Island;Island;Island;Island;Mogg Fanatic
    p0hand=Cloudkin Seer;Opt
    p0library=Swamp;Swamp;Swamp
"""


def can(position, code, when="by turn 3", **options):
    trial = from_position(position, f"{when}: {code}", **options)
    assert not trial.errors
    assert trial.possible is not None
    return trial.possible


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("(state.turn, state.turns_played(), state.life, state.opponent_life)", (3, 3, 20, 20)),
        ("state.available_mana", 6),
        (
            "(state.lands_in_play(), state.creatures_in_play(), state.permanents_in_play())",
            (4, 1, 6),
        ),
        ("(state.cards_in_hand(), state.cards_in_graveyard())", (3, 1)),
        (
            "(state.has_permanent_named('sol RING'), state.has_permanent_named('Sol'))",
            (True, False),
        ),
        ("(state.total_power(), state.max_toughness())", (3, 3)),
        ("[state.creatures_with_power_at_least(n) for n in (3, 4)]", [1, 0]),
        ("state.count_on_battlefield(lambda c: c.cmc == 1 and c.colors == ['G'])", 1),
        ("state.count_on_battlefield(lambda c: 'Artifact' in c.type_line)", 1),
        ("state.hand_names()", ["Call of the Herd", "Forest", "Rampant Growth"]),
        ("(state.graveyard_names(), state.commander_name())", (["Shock"], "")),
    ],
)
def test_the_position(question, answer):
    untouched = "state.count_events() == 0 and state.available_mana == 6"
    assert can(GREEN, f"{untouched} and {question} == {answer!r}", nodes=1)


@pytest.mark.parametrize(
    ("position", "code", "is_possible"),
    [
        (GREEN, "state.played_on('Forest', 3) and state.lands_played_this_turn == 1", True),
        (GREEN, "state.played_on('Rampant Growth', min_turn=3, max_turn=3)", True),
        (GREEN, "state.cast_on('Forest')", False),
        (GREEN, "state.entered_battlefield('Forest', via_kind='land_drop')", True),
        (GREEN, "state.entered_battlefield('Island', via_kind='land_drop')", False),
        (GREEN, "state.entered_battlefield(token=True, via_kind='spell')", True),
        (GREEN, "state.permanents_put_by('Rampant Growth', 'spell', land=True) == 1", True),
        (GREEN, "state.permanents_put_by('Forest') > 0", False),
        (GREEN, "[c.name for c in state.cards_put_by('Evolving Wilds')] == ['Swamp']", True),
        (GREEN, "state.ability_activated('Evolving Wilds', 3) > state.ability_succeeded()", True),
        (GREEN, "state.ability_succeeded('Evolving Wilds')", True),
        (GREEN, "state.ability_activated('Sol Ring')", False),
        (GREEN, "state.lands_entered_on(3) == ['Forest', 'Island', 'Swamp']", True),
        (GREEN, "state.graveyard_added_on(3) == ['Evolving Wilds', 'Rampant Growth']", True),
        (GREEN, "state.count_events('leave_battlefield', 'Evolving Wilds') == 1", True),
        (BLUE, "state.trigger_resolved('Cloudkin Seer') and state.cards_drawn_by('Opt')", True),
        (BLUE, "state.count_events('draw', via='Cloudkin Seer', via_kind='triggered') == 1", True),
        (BLUE, "state.cards_drawn == state.cards_drawn_this_turn == state.storm_count == 2", True),
        (BLUE, "state.creature_spells_cast_this_turn == 1 and state.storm_count == 2", True),
        (BLUE, "state.noncreature_spells_cast_this_turn == 2", False),
        (BLUE, "state.cast_on('Opt') and not state.spell_resolved('Opt')", True),
        (BLUE, "state.creatures_entered_on(3) == ['Cloudkin Seer']", True),
        (BLUE, "state.some_turn(lambda turn: state.graveyard_added_on(turn))", True),
        (BLUE, "state.each_turn(lambda turn: state.graveyard_added_on(turn))", False),
    ],
)  # fmt: skip
def test_the_past(position, code, is_possible):
    assert can(position, code, nodes=200_000) == is_possible


def test_a_commander_is_cast_from_the_command_zone():
    position, commanders = "p0battlefield=Island;Island;Island;Island", {"Talrand, Sky Summoner": 1}
    code = "state.commander_in_play() and state.cast_on(state.commander_name(), turn=3)"
    assert can(position, code, commanders=commanders)
    assert not can(position.removesuffix(";Island"), code, commanders=commanders)


@pytest.mark.parametrize(
    ("when", "is_possible"),
    [
        ("before precombat main of turn 4", False),
        ("at the end of draw of turn 4", False),
        ("at the end of precombat main of turn 4", True),
        ("before combat of turn 4", True),
        ("at the end of upkeep of turn 5", True),
    ],
)
def test_a_deadline_is_kept(when, is_possible):
    assert can("p0hand=Forest;Forest", "state.lands_in_play() == 2", when) == is_possible


def test_a_property_stays_true_but_one_line_must_meet_all():
    position = "p0battlefield=Mountain\np0hand=Shock"
    held, cast = "state.cards_in_hand() == 1", "state.cards_in_graveyard() == 1"
    assert from_position(position, f"by turn 3: {held}", f"by turn 3: {cast}").possible
    trial = from_position(position, f"on turn 3: {held}", f"by turn 3: {cast}")
    assert (trial.possible, trial.alone) == (False, [True, True])
    assert trial.death.reason == "its last chance passed"


def test_instants_are_played_outside_main_phases_only_if_asked():
    position = "p0battlefield=Mountain|Tapped\np0hand=Shock"
    wanted = "state.opponent_life == 18", "before draw of turn 4"
    assert not can(position, *wanted)
    assert can(position, *wanted, instant_speed=True)


def test_the_blow_that_ends_the_game_is_seen():
    assert can("p0battlefield=Mountain\np0hand=Shock\np1life=2", "state.opponent_life <= 0")


def test_a_condition_that_raises_is_false_there_and_is_counted():
    trial = from_position("p0hand=Forest", "by turn 3: state.battlefield_names()[0] == 'Forest'")
    assert trial.possible
    assert [index for index, message in trial.errors if "index" in message] == [0]


def test_an_endless_loop_stops_the_run_and_names_its_property():
    code = "def check(state):\n    while state.life:\n        pass\n    return True"
    with pytest.raises(apnap.InvalidInput, match=r"by end step of turn 3.*steps"):
        from_position("p0hand=Forest", f"by turn 3:\n{code}")
