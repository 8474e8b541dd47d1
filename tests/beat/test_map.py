import pytest

from apnap.beat.world.clock import QUICK_CHANNEL, SLOW_CHANNEL
from apnap.beat.world.hexes import COORDINATES, NEXUS, distance, hex_at
from beat.scene import FLANK, GATE, REAR, Scene, creature


@pytest.fixture
def scene():
    return Scene()


def test_there_are_127_hexes_and_the_nexuses_are_ten_apart():
    assert (len(set(COORDINATES)), distance(*NEXUS)) == (127, 10)


@pytest.mark.parametrize("flies", [False, True])
@pytest.mark.parametrize(("power", "hexes"), [(0, 3), (3, 3), (4, 2), (6, 2), (7, 1)])
def test_speed_goes_by_power_and_flying(scene, power, hexes, flies):
    unit = scene.put(0, creature(power, 1, *["flying"] * flies), (-4, 0))
    scene.move(0, unit, GATE)
    for beats in (1, 2):
        scene.until("end", 0)
        assert scene.where(unit) == (-4 + beats * (hexes + flies), 0)
        scene.wait(1)


def test_no_stride_runs_past_the_reveal(scene):
    unit = scene.put(0, creature(1, 1), (0, 0))
    scene.until("reveal", -40)
    scene.move(0, unit, (3, 0))
    scene.fight()
    assert scene.where(unit) == (1, 0)
    assert scene.find(unit).unit.arrives <= scene.clock.reveal


@pytest.mark.parametrize(
    ("seat", "keywords", "column"), [(0, (), 2), (1, (), -1), (1, ("flying",), 3)]
)
def test_a_line_lets_friends_and_fliers_through(scene, seat, keywords, column):
    for row in range(-6, 7):
        scene.put(seat, creature(0, 1), (0, row))
    unit = scene.put(0, creature(1, 1, *keywords), (-1, 0))
    scene.move(0, unit, GATE)
    scene.fight()
    assert scene.where(unit) == (column, 0)


def test_a_tapped_unit_stays(scene):
    elves = scene.put(0, "Llanowar Elves", (0, 0))
    scene.play(0, scene.give(0, "Elvish Mystic"))
    scene.move(0, elves, GATE)
    scene.fight()
    assert scene.where(elves) == (0, 0)


def test_there_are_no_ranged_attacks(scene):
    giant = scene.put(0, creature(7, 7), (2, 0))
    scene.order(0, "attack", giant, 1)
    scene.until("end", 0)
    assert (scene.where(giant), scene.life()) == ((3, 0), [40, 40])
    scene.wait(320)
    assert (scene.where(giant), scene.life()) == (GATE, [40, 33])


@pytest.mark.parametrize(("place", "life"), [(FLANK, 40), (REAR, 38), ((3, 0), 38)])
def test_a_blocker_must_stand_in_the_way(scene, place, life):
    raider, guard = scene.put(0, creature(2, 2), GATE), scene.put(1, creature(1, 5), place)
    scene.order(0, "attack", raider, 1)
    scene.until("reveal")
    assert ("next to both" in scene.order(1, "block", guard, raider)) == (life < 40)
    scene.fight()
    assert scene.life()[1] == life


def test_a_neighbour_can_shield_a_unit(scene):
    raider, weakling = scene.put(0, creature(2, 2), (0, 0)), scene.put(1, creature(0, 1), (1, 0))
    shield = scene.put(1, creature(0, 5), (0, 1))
    scene.order(0, "attack", raider, weakling)
    scene.until("reveal")
    assert scene.order(1, "block", shield, raider) + scene.order(1, "block", weakling) == ""
    scene.fight()
    assert [scene.find(each).unit.damage for each in (weakling, shield)] == [0, 2]


def test_an_attacker_is_tapped_and_cannot_strike_back(scene):
    brute, guard = scene.put(0, creature(6, 2), GATE), scene.put(1, creature(2, 1), FLANK)
    scene.order(0, "attack", brute, 1)
    scene.order(1, "attack", guard, brute)
    scene.fight()
    assert (scene.find(brute), scene.find(guard).unit.damage, scene.life()) == (None, 0, [40, 34])


def test_an_attack_on_a_unit_outlasts_a_change_of_the_layers(scene):
    raider, prey = scene.put(0, creature(2, 2), (0, 0)), scene.put(1, "Llanowar Elves", (1, 0))
    scene.play(1, scene.give(1, "Elvish Mystic"))  # which taps the prey
    scene.order(0, "attack", raider, prey)
    scene.until("reveal")
    scene.put(0, "Glorious Anthem")
    scene.fight()
    assert scene.find(prey) is None


def test_a_planeswalker_is_a_building_that_can_be_attacked(scene):
    scene.play(1, scene.give(1, "Jace Beleren", *["Island"] * 3), at=(3, 0))
    scene.wait(SLOW_CHANNEL)
    (jace,) = scene.named("Jace")
    scene.order(0, "attack", scene.put(0, creature(2, 2), (1, 0)), jace.id)
    scene.fight()
    assert (jace.unit, scene.find(jace.id).counters) == (None, {"loyalty": 1})


def test_a_unit_that_must_attack_does_without_an_order(scene):
    scene.put(0, "Juggernaut", GATE)
    scene.fight()
    assert scene.life() == [40, 35]


def test_pacifism_stops_attacks_and_striking_back(scene):
    brute = scene.put(1, creature(5, 5), (1, 0))
    scene.play(0, scene.give(0, "Pacifism", "Plains", "Plains"))
    unit = scene.put(0, creature(1, 1), (0, 0))
    scene.order(1, "attack", brute, unit)
    scene.order(0, "attack", unit, brute)
    scene.fight()
    assert [scene.find(each).unit.damage for each in (unit, brute)] == [0, 1]
    assert [(each.hex, each.host) for each in scene.named("Pacifism")] == [(None, brute)]


def test_buildings_widen_the_territory_up_to_the_middle(scene):
    assert "outside your territory" in scene.play(0, scene.give(0, creature(1, 1)), at=(-2, 0))
    for column in (-3, -2, -1):
        assert scene.play(0, scene.give(0, "Forest"), verb="play", at=(column, 0)) == ""
        scene.next_beat()
    territory = scene.view(0).territory
    assert (hex_at(-1, 0) in territory, hex_at(0, 0) in territory) == (True, False)


def test_tokens_stand_by_their_maker(scene):
    scene.play(0, scene.give(0, "Siege-Gang Commander", *["Mountain"] * 5), at=(-5, 2))
    scene.wait(SLOW_CHANNEL)
    assert [distance(each.hex, hex_at(-5, 2)) for each in scene.named("Goblin")] == [1, 1, 1]


def test_like_units_are_told_apart(scene):
    bears = creature(2, 2)
    near, far = scene.put(1, bears, (1, 0)), scene.put(1, bears, REAR)
    assert scene.play(0, scene.give(0, "Shock", "Mountain"), far) == ""
    scene.wait(QUICK_CHANNEL)
    assert [each.id for each in scene.named("Beast")] == [near]


def test_a_land_that_comes_alive_walks_and_settles_again(scene):
    factory = scene.put(0, "Mishra's Factory", (-3, 0))
    scene.put(0, "Forest")
    forest = next(
        each
        for each in scene.draft(0, factory, verb="activate").question.options
        if "Forest" in each.label
    )
    assert scene.play(0, factory, forest.answer, verb="activate", auto_pay=False) == ""
    scene.wait(QUICK_CHANNEL)
    scene.move(0, factory, (0, 0))
    scene.next_beat()
    assert (scene.where(factory), scene.find(factory).unit) == ((0, 0), None)


def test_a_unit_with_no_room_waits_for_some(scene):
    for _ in range(125):
        scene.state.relocate(scene.state.create(creature(1, 1), 0, 1, 0), 2, 0, 0, None)
    late = scene.put(0, creature(1, 1))
    assert scene.find(late).hex is None
    scene.play(1, scene.give(1, "Shock", "Mountain"), scene.named("Beast")[0].id)
    scene.wait(QUICK_CHANNEL)
    assert scene.find(late).hex is not None


@pytest.mark.parametrize(
    ("spell", "lands", "questions"),
    [
        ("Grizzly Bears", ["Forest"] * 3, 0),
        ("Grizzly Bears", ["Forest", "Mountain"], 0),
        ("Watchwolf", ["Forest", "Forest", "Plains", "Plains"], 0),
        ("Grizzly Bears", ["Forest", "Forest", "Mountain"], 1),
    ],
)
def test_sources_are_tapped_for_you_only_if_there_is_nothing_to_decide(
    scene, spell, lands, questions
):
    card = scene.give(0, spell, *lands)
    refusal = scene.play(0, card, auto_pay=False)
    assert ("needs a choice" in refusal) == bool(questions)
    if questions:
        options = scene.draft(0, card).question.options
        mountain = next(each for each in options if "Mountain" in each.label)
        assert scene.play(0, card, mountain.answer, auto_pay=False) == ""
        assert scene.find(mountain.id).is_tapped
    assert scene.view().sides[0].mana == len(lands) - 2
