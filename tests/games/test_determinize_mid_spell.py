"""Resampling in the middle of spells that handle hidden cards."""

import collections

import pytest

import apnap
from apnap.engine.state.terms import zone_named
from support.invariants import check_determinizing, check_rewinding, check_saving

POSITION = """
[state]
turn=5
activeplayer=p0
activephase=MAIN1
p0life=20
p1life=20
p0battlefield=Underground Sea;Underground Sea;Underground Sea
p0hand={spell};Savannah Lions;Serra Angel
p0library=Plains;Island;Swamp;Mountain;Forest;Sol Ring;Sinkhole;Crusade;Greed;Armageddon
p1battlefield=Mountain
p1hand=Lightning Bolt;White Knight;Black Knight
p1library=Plains;Island;Swamp;Tundra;Forest;Su-Chi;Triskelion;Disenchant;Balance;Recall
"""


def cast(spell, cards, tmp_path):
    path = tmp_path / "position.pzl"
    path.write_text(POSITION.format(spell=spell))
    game = apnap.Game.from_puzzle(path, cards, stops="all")
    game.choose([spell in str(option) for option in game.choice.options].index(True))
    return game


def names(game, seat, *zones):
    state = game._timeline.state
    return [
        state.traits(card).name for zone in zones for card in state.cards(seat, zone_named(zone))
    ]


def owned(game, seat):
    return collections.Counter(names(game, seat, "hand", "library", "graveyard", "battlefield"))


@pytest.mark.parametrize(
    ("spell", "questions"), [("Brainstorm", 2), ("Demonic Tutor", 1), ("Timetwister", 0)]
)
def test_neither_player_can_tell_at_any_point_of_the_spell(spell, questions, forge_cards, tmp_path):
    game = cast(spell, forge_cards, tmp_path)
    asked = 0
    for _ in range(4 + questions):
        asked += game.choice.kind != "priority"
        for seat in (0, 1):
            worlds = [check_determinizing(game, seat, seed) for seed in range(6)]
            assert len({tuple(names(world, 1 - seat, "hand")) for world in worlds}) > 1
            assert len({tuple(names(world, seat, "library")) for world in worlds}) > 1
            for world in worlds:
                assert names(world, seat, "hand") == names(game, seat, "hand")
                assert [owned(world, each) for each in (0, 1)] == [
                    owned(game, each) for each in (0, 1)
                ]
                with pytest.raises(apnap.Illegal):
                    world.undo()
                check_saving(world, 0)
                check_rewinding(world, 0)
        game.choose(0)
    assert asked >= questions
    assert spell in names(game, 0, "graveyard")


def test_the_cards_that_brainstorm_put_back_are_known_only_to_its_caster(forge_cards, tmp_path):
    game = cast("Brainstorm", forge_cards, tmp_path)
    while "Brainstorm" not in names(game, 0, "graveyard"):
        game.choose(0)

    def tops(seat):
        return {tuple(names(game.determinize(seat, seed), 0, "library")[-2:]) for seed in range(8)}

    assert tops(0) == {tuple(names(game, 0, "library")[-2:])}
    assert len(tops(1)) > 1


def test_a_hand_is_up_to_date_while_cards_go_to_the_bottom(forge_cards):
    deck = apnap.Deck({"Maro": 60}, forge_cards)
    game = apnap.Game(
        [deck, apnap.Deck({"Maro": 30, "Forest": 30}, forge_cards)], 1, first_player=1
    )
    game.choose(1)
    game.choose(0)
    assert game.choice.kind == "bottom"
    hand = check_determinizing(game, 1, 1).view(1).to_dict()["players"][1]["hand"]["cards"]
    assert {card["power"] for card in hand if card["name"] == "Maro"} == {7}
