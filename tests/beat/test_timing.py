import pytest

from apnap.beat.commands import Command
from apnap.beat.match import MatchEnd
from apnap.beat.world.clock import INPUT_DELAY, PATIENCE, QUICK_CHANNEL, SLOW_CHANNEL
from apnap.engine.mechanics.changes import Boost
from apnap.engine.mechanics.conditions import YourTurn
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.state.statics import Continuous
from apnap.engine.state.words import ONE
from beat.scene import FLANK, GATE, Scene, creature


@pytest.fixture
def scene():
    return Scene()


def lengths(timing):
    ticks = [timing.began, timing.reveal, timing.tricks, timing.damage, timing.end]
    return [ticks[index + 1] - ticks[index] for index in range(4)]


def test_a_beat_is_320_ticks_in_four_phases(scene):
    scene.until("end", 0)
    phases = []
    for _ in range(320):
        scene.wait(1)
        phases.append(scene.clock.phase)
    assert phases == [0] * 200 + [1] * 80 + [2] * 30 + [3] * 10
    assert (scene.view().timing.beat, scene.match.tick) == (2, 640)


@pytest.mark.parametrize(("attacks", "blocks"), [(4, 80), (5, 90), (8, 120), (9, 120)])
def test_more_attacks_give_more_time_to_block_and_no_less_for_tricks(scene, attacks, blocks):
    for row in range(-4, attacks - 4):
        foe = scene.put(1, creature(0, 5), (1, row))
        scene.order(0, "attack", scene.put(0, creature(1, 1), (0, row)), foe)
    scene.until("reveal")
    assert lengths(scene.view().timing) == [200, blocks, 30, 10]


def test_a_late_trick_leaves_time_to_answer_up_to_a_limit(scene):
    shocks = [scene.give(seat % 2, "Shock", "Mountain") for seat in range(4)]
    spans = []
    scene.until("tricks")
    for seat, shock in enumerate(shocks):
        scene.until("damage", -1)
        assert scene.play(seat % 2, shock, 1) == ""
        spans.append(lengths(scene.view().timing)[2])
    assert spans == [59, 88, 90, 90]
    scene.until("damage")
    assert scene.life() == [40, 32]  # the last was cut short, and resolved before damage


def test_every_command_waits_the_input_delay(scene):
    scene.match.submit(1, Command("concede"))
    scene.wait(INPUT_DELAY)
    assert scene.match.ending is None
    scene.wait(1)
    assert scene.match.ending == MatchEnd(0, "concession")


def test_each_beat_untaps_draws_and_allows_a_land_for_both(scene):
    for seat in (0, 1):
        first, second = scene.give(seat, "Forest"), scene.give(seat, "Forest")
        assert scene.play(seat, second, verb="play") == ""
        assert "land for this beat" in scene.play(seat, first, verb="play")
        assert scene.play(seat, scene.give(seat, "Llanowar Elves")) == ""
    assert [side.mana for side in scene.view().sides] == [0, 0]
    scene.next_beat()
    sides = scene.view().sides
    assert [(each.mana, each.hand_size, each.has_land_drop) for each in sides] == [(2, 2, True)] * 2


def test_spells_channel_side_by_side_and_instants_are_quicker(scene):
    bears, shock = scene.give(0, creature(2, 2)), scene.give(1, "Shock", "Mountain")
    scene.play(0, bears, at=(-3, 0))
    scene.play(1, shock, 0)
    scene.wait(QUICK_CHANNEL - 1)
    assert scene.life() == [40, 40]
    scene.wait(1)
    assert scene.life() == [38, 40]
    scene.wait(SLOW_CHANNEL - QUICK_CHANNEL - 2)
    assert scene.named("Beast") == []
    scene.wait(1)
    assert scene.where(scene.named("Beast")[0].id) == (-3, 0)


def test_a_slow_spell_must_end_before_the_reveal(scene):
    first, second = scene.give(0, creature(1, 1)), scene.give(0, creature(1, 1))
    scene.until("reveal", -SLOW_CHANNEL - 1)
    assert scene.play(0, first) == ""
    assert "too late" in scene.play(0, second)


def test_a_spell_waits_for_what_responds_to_it(scene):
    bears = scene.put(1, creature(2, 2))
    bolt, growth = (
        scene.give(0, "Lightning Bolt", "Mountain"),
        scene.give(1, "Giant Growth", "Forest"),
    )
    scene.play(0, bolt, bears)
    scene.wait(QUICK_CHANNEL - 2)
    scene.play(1, growth)
    scene.wait(QUICK_CHANNEL)
    assert (scene.find(bears).unit.toughness, scene.find(bears).unit.damage) == (5, 3)


def test_a_channelling_spell_can_be_countered(scene):
    counter = scene.give(1, "Counterspell", "Island", "Island")
    scene.play(0, scene.give(0, creature(2, 2)))
    scene.wait(SLOW_CHANNEL - 2)
    assert scene.play(1, counter) == ""
    scene.wait(QUICK_CHANNEL)
    assert (scene.named("Beast"), len(scene.view().sides[0].graveyard)) == ([], 1)


def test_tricks_resolve_last_in_first_out(scene):
    first, second = scene.give(0, "Shock", "Mountain"), scene.give(1, "Shock", "Mountain")
    for seat in (0, 1):
        scene.state.set_life(seat, 2)
    scene.until("tricks")
    scene.play(0, first, 1)
    scene.wait(10)
    scene.play(1, second, 0)
    scene.fight()
    assert scene.match.ending == MatchEnd(1, "life")


def test_nothing_is_played_during_damage(scene):
    shock = scene.give(0, "Shock", "Mountain")
    scene.until("damage")
    assert "while damage" in scene.play(0, shock, 1)


def test_damage_and_until_end_of_turn_end_with_the_beat(scene):
    growth = scene.give(0, "Giant Growth", "Forest")
    unit, _, _ = scene.duel(creature(1, 1), creature(3, 9))
    scene.until("tricks")
    scene.play(0, growth, unit)
    scene.fight()
    assert (scene.find(unit).unit.toughness, scene.find(unit).unit.damage) == (4, 3)
    scene.wait(1)
    after = scene.find(unit).unit
    assert (after.toughness, after.damage, after.attacking) == (1, 0, None)


def test_blocks_are_proposed_and_can_be_edited_until_the_tricks(scene):
    raider, guard = scene.put(0, creature(2, 2), GATE), scene.put(1, creature(3, 3), FLANK)
    scene.order(0, "attack", raider, 1)
    assert "only between" in scene.order(1, "block", guard, raider)
    scene.until("reveal")
    assert scene.find(guard, 1).unit.blocking == raider
    scene.until("tricks", -1)
    assert scene.order(1, "block", guard) == ""
    assert "only between" in scene.order(1, "block", guard, raider)
    scene.fight()
    assert scene.life() == [40, 38]


def test_it_is_both_players_turn(scene):
    keen = creature(1, 1, abilities=(Continuous(SOURCE, (Boost(ONE, ONE),), condition=YourTurn()),))
    units = [scene.put(seat, keen) for seat in (0, 1)]
    for seat in (0, 1):
        scene.put(seat, "Phyrexian Arena")
    scene.next_beat()
    assert [scene.find(unit).unit.power for unit in units] == [2, 2]
    assert [(side.life, side.hand_size) for side in scene.view().sides] == [(39, 2)] * 2


def test_an_end_step_trigger_comes_after_damage(scene):
    ball, _ = scene.duel("Ball Lightning")
    scene.next_beat()
    assert (scene.life(), scene.find(ball)) == ([40, 34], None)


def test_the_world_runs_on_while_a_question_is_open(scene):
    looting = scene.give(0, "Faithless Looting", "Mountain")
    scene.give(0, "Shock")
    scene.play(0, looting)
    scene.wait(SLOW_CHANNEL)
    assert "discard" in scene.view(0).question.prompt
    assert scene.view(1).question is None
    assert scene.play(1, scene.give(1, "Shock", "Mountain"), 0) == ""
    scene.wait(QUICK_CHANNEL)
    assert (scene.life()[0], scene.view().sides[0].hand_size) == (38, 1)
    assert scene.answer(0, "Shock") == ""
    view = scene.view()
    assert [
        [view.faces[card.face].name for card in zone]
        for zone in (view.sides[0].hand, view.sides[0].graveyard)
    ] == [
        ["Forest"],
        ["Shock", "Forest", "Faithless Looting"],
    ]


def test_an_unanswered_question_takes_the_suggestion(scene):
    foe = scene.put(1, creature(4, 4))
    scene.play(0, scene.give(0, "Flametongue Kavu", *["Mountain"] * 4))
    scene.wait(SLOW_CHANNEL + PATIENCE - 1)
    assert scene.view().question.suggested == foe
    scene.wait(1 + QUICK_CHANNEL)
    assert (scene.view().question, scene.find(foe)) == (None, None)


def test_a_question_raised_by_damage_carries_into_the_next_beat(scene):
    curiosity = scene.give(0, "Curiosity", "Island")
    raider = scene.put(0, creature(1, 1), GATE)
    scene.play(0, curiosity)
    scene.order(0, "attack", raider, 1)
    scene.next_beat()
    scene.wait(20)
    assert scene.answer(0, "Yes") == ""
    assert scene.view().sides[0].hand_size == 2


def test_21_commander_damage_wins(scene):
    hero = scene.put(0, creature(7, 7), GATE, is_commander=True)
    scene.order(0, "attack", hero, 1)
    for _ in range(3):
        scene.next_beat()
    assert (scene.match.ending, scene.life()) == (MatchEnd(0, "commander_damage"), [40, 19])


def test_a_fallen_commander_returns_at_a_price(scene):
    hero = scene.put(0, creature(1, 1, cost="{G}"), is_commander=True)
    refusals = []
    for _ in range(2):
        scene.put(0, "Forest")
        scene.play(1, scene.give(1, "Shock", "Mountain"), hero)
        scene.wait(QUICK_CHANNEL)
        refusals.append(scene.play(0, scene.view().sides[0].command[0].id))
        scene.wait(SLOW_CHANNEL)
        hero = next((each.id for each in scene.named("Beast")), None)
    assert (refusals[0], "cannot pay" in refusals[1]) == ("", True)
    assert scene.view().sides[0].commander_tax == 2


def test_two_nexuses_that_fall_together_draw(scene):
    for seat, place in enumerate([GATE, (-4, 0)]):
        scene.order(seat, "attack", scene.put(seat, creature(40, 1), place), 1 - seat)
    scene.fight()
    assert scene.match.ending == MatchEnd(None, "life")
    assert scene.order(0, "hold", 5) == "the match is over"


def test_the_beat_limit_draws(scene):
    scene.state.settings.turn_limit = 2
    scene.wait(700)
    assert (scene.match.ending, scene.match.tick) == (MatchEnd(None, "beat_limit"), 640)
