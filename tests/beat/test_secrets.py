"""Two matches that differ only in one seat's secrets look the same from the other."""

from apnap.beat.commands import Command
from apnap.beat.world.clock import SLOW_CHANNEL
from apnap.engine.state.abilities import Cost, Morph
from beat.scene import FLANK, GATE, Scene, creature


def test_a_hand_is_hidden():
    scenes = [Scene(), Scene()]
    for scene, card in zip(scenes, ["Shock", "Craw Wurm"], strict=True):
        scene.give(1, card, "Mountain")
    assert scenes[0].view(0) == scenes[1].view(0)
    assert scenes[0].view(1) != scenes[1].view(1)


def test_attacks_are_hidden_until_the_reveal():
    scenes = [Scene(), Scene()]
    for scene, kind in zip(scenes, ["attack", "hold"], strict=True):
        assert scene.order(0, kind, scene.put(0, creature(2, 2), GATE), 1) == ""
        scene.until("reveal", 0)
    assert scenes[0].view(1) == scenes[1].view(1)
    for scene in scenes:
        scene.wait(1)
    assert [scene.view(1).permanents[0].unit.attacking for scene in scenes] == [1, None]


def test_where_a_unit_is_going_is_hidden():
    scenes = [Scene(), Scene()]
    for scene, goal in zip(scenes, [(3, 0), GATE], strict=True):
        scene.move(0, scene.put(0, creature(2, 2), (-2, 0)), goal)
        scene.fight()
    assert scenes[0].view(1) == scenes[1].view(1)
    assert scenes[0].view(0) != scenes[1].view(0)


def test_blocks_are_hidden_until_the_tricks():
    scenes = [Scene(), Scene()]
    for scene, blocks in zip(scenes, [True, False], strict=True):
        raider, guard = scene.put(0, creature(2, 2), GATE), scene.put(1, creature(1, 3), FLANK)
        scene.order(0, "attack", raider, 1)
        scene.until("reveal")
        assert scene.order(1, "block", guard, raider if blocks else -1) == ""
        scene.until("tricks", 0)
    assert scenes[0].view(0) == scenes[1].view(0)
    for scene in scenes:
        scene.wait(1)
    assert [scene.find(guard).unit.blocking for scene in scenes] == [raider, None]


def test_a_face_down_card_is_hidden():
    scenes = [Scene(), Scene()]
    for scene, name in zip(scenes, ["Lurker", "Sulker"], strict=True):
        card = scene.give(
            0,
            creature(9, 9, name=name, cost="{9}", abilities=(Morph(Cost("{9}")),)),
            *["Forest"] * 3,
        )
        (offer,) = scene.view(0).offers
        assert scene.send(0, Command("play", card=card, verb="cast", way=offer.way)) == ""
    for _ in range(2):
        assert scenes[0].view(1) == scenes[1].view(1)
        assert "Lurker" in repr(scenes[0].view(0))
        for scene in scenes:
            scene.wait(SLOW_CHANNEL)


def test_what_a_question_shows_is_hidden():
    scenes = [Scene("Forest"), Scene("Island")]
    for scene in scenes:
        scene.play(0, scene.give(0, "Opt", "Island"))
        scene.wait(SLOW_CHANNEL)
    assert "Forest" in repr(scenes[0].view(0).question)
    assert scenes[0].view(1) == scenes[1].view(1)
