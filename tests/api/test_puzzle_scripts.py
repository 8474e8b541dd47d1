"""Positions that resolve parts of Forge's scripts to set themselves up."""

import pytest

import apnap
from apnap.formats.pzl import format_position, parse_position
from support.games import known, labels, names, take, write_position

SOLDIERS = "Shock:CustomScript:DB$ Token | TokenAmount$ 2 | TokenScript$ w_1_1_soldier"


@pytest.fixture
def opened(tmp_path, forge_cards):
    def open_position(text):
        return apnap.Game.from_puzzle(write_position(tmp_path, text), forge_cards, stops="all")

    return open_position


def test_a_spell_resolves_on_its_target_and_is_nowhere(opened):
    game = opened("p0battlefield=Grizzly Bears|Id:4\np0precast=Giant Growth->4;Lightning Bolt->AI")
    assert known(game, 0, 0, "battlefield")[0]["power"] == 5
    players = game.view(0).to_dict()["players"]
    assert players[1]["life"] == 17
    assert players[0]["exile"]["count"] == players[0]["graveyard"]["count"] == 0


def test_a_number_is_one_of_a_permanents_abilities_at_no_cost(opened):
    game = opened("p1precast=Garruk Wildspeaker:2\np1battlefield=Soul Warden")
    assert [card["power"] for card in known(game, 0, 1, "battlefield")] == [1, 3]
    assert game.view(0).to_dict()["stack"] == []


@pytest.mark.parametrize("is_removed", [False, True])
def test_tokens_are_new_unless_summoning_sickness_is_removed(opened, is_removed):
    game = opened(f"p0precast={SOLDIERS}\nremovesummoningsickness={is_removed}")
    sick = [card["summoning_sick"] for card in known(game, 0, 0, "battlefield")]
    assert sick == [not is_removed] * 2


def test_an_objects_own_script_is_linked_to_it_and_survives_a_save(opened, tmp_path):
    text = """
        p0hand=Disenchant
        p0battlefield=Plains;Plains
        p0exile=Island
        p1battlefield=Journey to Nowhere|ExecuteScript:TrigExile->1;Hill Giant|Id:1|Owner:p0
    """
    opened(text).save(tmp_path / "game.json")
    game = apnap.Game.load(tmp_path / "game.json")
    assert names(game, 0, 0, "exile") == ["Island", "Hill Giant"]
    take(game, "Cast Disenchant")
    while game.view(0).to_dict()["stack"]:
        take(game, labels(game)[0])
    assert "Hill Giant" in names(game, 0, 0, "battlefield")


@pytest.mark.parametrize(
    ("script", "error", "cause"),
    [
        ("Shock", apnap.Unsupported, "other targets than it is given"),
        ("Shock:Nothing->p1", apnap.Unsupported, "set-up script Nothing"),
        ("Grizzly Bears", apnap.Unsupported, "permanent spell"),
        ("Demonic Tutor", apnap.Unsupported, "asks for a choice"),
        ("Shock:CustomScript:DB$ Draw | Twice$ True", apnap.Unsupported, "Draw.Twice"),
        ("Shok->p1", apnap.InvalidInput, "did you mean 'Shock'"),
        ("Shock->9", apnap.InvalidInput, "Id:9"),
        ("Shock->p5", apnap.InvalidInput, "not one of the players"),
    ],
)
def test_what_cannot_be_done_exactly_is_refused(opened, script, error, cause):
    with pytest.raises(error, match=cause):
        opened(f"p0library=Island;Swamp\np0precast={script}")


def test_scripts_read_back_as_they_are_written():
    position = parse_position(
        f"p0play=Imp|Id:1;Ogre|ExecuteScript:Trig->1\naiprecast={SOLDIERS};A^ B:2->Human;Imp"
    )
    assert [name for name, _ in position.seats[1].precast] == ["Shock", "A: B", "Imp"]
    assert parse_position(format_position(position)) == position
