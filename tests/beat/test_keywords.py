import pytest

from apnap.beat.world.clock import QUICK_CHANNEL
from apnap.engine.mechanics.keyword_abilities import Ward
from apnap.engine.state.abilities import Cost
from beat.scene import FLANK, GATE, OTHER_FLANK, Scene, creature


@pytest.fixture
def scene():
    return Scene()


@pytest.mark.parametrize(("keywords", "life"), [((), 38), (("flying",), 40), (("reach",), 40)])
def test_only_flying_or_reach_blocks_a_flier(scene, keywords, life):
    *_, refusal = scene.duel(creature(2, 2, "flying"), creature(1, 5, *keywords))
    scene.fight()
    assert (scene.life()[1], "evasion" in refusal) == (life, not keywords)


@pytest.mark.parametrize("keywords", [(), ("flying",), ("reach",)])
def test_only_flying_or_reach_attacks_a_flier(scene, keywords):
    unit = scene.put(0, creature(2, 2, *keywords), (0, 0))
    flier = scene.put(1, creature(1, 1, "flying"), (1, 0))
    refusal = scene.order(0, "attack", unit, flier)
    scene.fight()
    assert ("flying or reach" in refusal, scene.find(flier) is None) == (
        not keywords,
        bool(keywords),
    )


@pytest.mark.parametrize("evasion", ["flying", "menace"])
def test_a_unit_that_is_attacked_strikes_back_whatever_comes(scene, evasion):
    raider = scene.put(0, creature(1, 1, evasion), (0, 0))
    scene.order(0, "attack", raider, scene.put(1, creature(2, 2), (1, 0)))
    scene.fight()
    assert scene.find(raider) is None


def test_first_strike_lands_a_quarter_second_before_the_rest(scene):
    knight, blocker, _ = scene.duel(creature(2, 2, "first strike"), creature(1, 3))
    scene.until("damage", 0)
    assert scene.find(blocker).unit.damage == 0
    scene.wait(1)
    assert (scene.find(blocker).unit.damage, scene.find(knight).unit.damage) == (2, 0)
    scene.wait(4)
    assert scene.find(knight).unit.damage == 0
    scene.wait(1)
    assert (scene.find(blocker).unit.damage, scene.find(knight).unit.damage) == (2, 1)


def test_what_first_strike_kills_deals_no_damage(scene):
    knight, blocker, _ = scene.duel(creature(2, 1, "first strike"), creature(5, 2))
    scene.fight()
    assert (scene.find(knight).unit.damage, scene.find(blocker)) == (0, None)


def test_double_strike_hits_twice(scene):
    scene.duel(creature(3, 3, "double strike"))
    scene.until("damage")
    assert scene.life() == [40, 37]
    scene.fight()
    assert scene.life() == [40, 34]


def test_deathtouch_kills_each_blocker_with_one_damage(scene):
    _, first, second, _ = scene.duel(creature(2, 9, "deathtouch"), creature(1, 6), creature(1, 6))
    scene.fight()
    assert (scene.find(first), scene.find(second)) == (None, None)


@pytest.mark.parametrize(
    ("keywords", "life"), [((), 40), (("trample",), 36), (("trample", "deathtouch"), 35)]
)
def test_trample_carries_the_excess_on(scene, keywords, life):
    _, blocker, _ = scene.duel(creature(6, 6, *keywords), creature(1, 2))
    scene.fight()
    assert (scene.life()[1], scene.find(blocker)) == (life, None)


def test_lifelink_gains_what_it_deals(scene):
    scene.duel(creature(3, 3, "lifelink"), creature(1, 1))
    scene.fight()
    assert scene.life() == [43, 40]


@pytest.mark.parametrize("keywords", [(), ("vigilance",)])
def test_vigilance_attacks_and_blocks_in_one_beat(scene, keywords):
    unit = scene.put(0, creature(3, 3, *keywords), GATE)
    guard = scene.put(1, creature(1, 1), FLANK)
    scene.order(0, "attack", unit, 1)
    scene.order(1, "attack", guard, unit)
    scene.fight()
    assert scene.life() == [40, 37]
    assert (scene.find(unit).is_tapped, scene.find(guard) is None) == (not keywords, bool(keywords))


@pytest.mark.parametrize(("keywords", "place", "life"), [((), (2, 0), 40), (("haste",), GATE, 38)])
def test_haste_moves_and_attacks_in_the_beat_it_arrives(scene, keywords, place, life):
    unit = scene.put(0, creature(2, 2, *keywords), (2, 0), is_new=True)
    scene.order(0, "attack", unit, 1)
    scene.fight()
    assert (scene.where(unit), scene.life()[1]) == (place, life)


def test_a_new_unit_cannot_attack_but_can_block(scene):
    raider = scene.put(0, creature(1, 1), GATE)
    recruit = scene.put(1, creature(2, 2), OTHER_FLANK, is_new=True)
    scene.order(0, "attack", raider, 1)
    scene.order(1, "attack", recruit, raider)
    scene.until("tricks")
    assert (scene.find(recruit).unit.attacking, scene.find(recruit).unit.blocking) == (None, raider)


def test_a_defender_walks_and_blocks_but_never_attacks(scene):
    wall = scene.put(1, creature(2, 4, "defender"), (6, -2))
    raider = scene.put(0, creature(2, 2), GATE)
    assert "defender" in scene.order(1, "attack", wall, raider)
    scene.move(1, wall, FLANK)
    scene.order(0, "attack", raider, 1)
    scene.fight()
    assert (scene.life(), scene.find(raider)) == ([40, 40], None)


@pytest.mark.parametrize(("blockers", "life"), [(1, 37), (2, 40)])
def test_menace_takes_two_blockers(scene, blockers, life):
    scene.duel(creature(3, 3, "menace"), *[creature(1, 4)] * blockers)
    scene.fight()
    assert scene.life()[1] == life


def test_indestructible_outlives_damage_and_destruction(scene):
    murder = scene.give(0, "Murder", "Swamp", "Swamp", "Swamp")
    _, blocker, _ = scene.duel(creature(9, 9), creature(1, 1, "indestructible"))
    assert scene.play(0, murder, blocker) == ""
    scene.fight()
    assert (scene.find(blocker).unit.damage, len(scene.view().sides[0].graveyard)) == (9, 1)


def test_hexproof_stops_spells_and_no_attack(scene):
    bolt = scene.give(0, "Lightning Bolt", "Mountain")
    wolf = scene.put(1, creature(1, 1, "hexproof"), (1, 0))
    assert [each.id for each in scene.draft(0, bolt).question.options] == [0, 1]
    assert "not possible" in scene.play(0, bolt, wolf)
    scene.order(0, "attack", scene.put(0, creature(2, 2), (0, 0)), wolf)
    scene.fight()
    assert scene.find(wolf) is None


@pytest.mark.parametrize("keywords", [(), ("flash",)])
def test_flash_arrives_after_the_reveal_in_time_to_block(scene, keywords):
    card = scene.give(1, creature(3, 3, *keywords, name="Ambusher"))
    raider, _ = scene.duel(creature(2, 2))
    refusal = scene.play(1, card, at=FLANK)
    scene.wait(QUICK_CHANNEL)
    for ambusher in scene.named("Ambusher"):
        assert scene.order(1, "block", ambusher.id, raider) == ""
    scene.fight()
    assert ("open play" in refusal, scene.life()[1]) == ((False, 40) if keywords else (True, 38))


@pytest.mark.parametrize(("answer", "survives"), [("Yes", False), ("No", True)])
def test_ward_holds_the_spell_until_its_caster_answers(scene, answer, survives):
    bolt = scene.give(0, "Lightning Bolt", *["Mountain"] * 3)
    warded = scene.put(1, creature(1, 1, abilities=(Ward(Cost("{2}")),)))
    scene.play(0, bolt, warded)
    scene.wait(2 * QUICK_CHANNEL)
    assert scene.find(warded) is not None
    assert scene.answer(0, answer) == ""
    assert (scene.find(warded) is not None, scene.view().stack) == (survives, [])
    assert scene.view().sides[0].mana == (2 if survives else 0)
