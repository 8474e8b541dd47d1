"""The options are the plays that can be made. A case could not tell: it tries each play out."""

import pytest

import apnap


@pytest.fixture
def position(tmp_path, forge_cards):
    def open_it(*lines, **settings):
        path = tmp_path / "position.pzl"
        path.write_text("\n".join(["[state]", "turn=3", *lines]))
        return apnap.Game.from_puzzle(path, forge_cards, stops="all", **settings)

    return open_it


def offered(game, words):
    return [option for option in game.choice.options if str(option).startswith(words)]


def pass_until(game, step):
    while game.view(0).to_dict()["step"] != step or game.choice.player != 0:
        game.choose(0)


@pytest.mark.parametrize(("lands", "is_offered"), [(9, False), (10, True)])
def test_a_spell_is_not_in_the_graveyard_that_its_discount_counts(position, lands, is_offered):
    game = position(
        "p0battlefield=Confession Dial" + ";Island" * lands,
        "p0graveyard=The Capitoline Triad;Plains;Plains;Plains",
    )
    game.choose(*offered(game, "Activate Confession Dial"))
    game.choose(0)
    game.choose(0)
    assert bool(offered(game, "Cast The Capitoline Triad")) == is_offered  # CR 601.2a


@pytest.mark.parametrize(("lands", "is_offered"), [(1, False), (2, True)])
def test_a_card_cast_from_face_down_exile_is_no_face_down_spell(position, lands, is_offered):
    game = position(
        "p0battlefield=Thieving Aven;Dream Chisel" + ";Island" * lands, "p1library=Grizzly Bears"
    )
    while game.choice.kind != "attack":
        game.choose(0)
    game.choose(next(o for o in game.choice.options if "player" in o.to_dict()))
    pass_until(game, "main2")
    assert bool(offered(game, "Cast Grizzly Bears")) == is_offered  # CR 406.3a


def test_a_sorcery_that_can_have_flash_is_still_offered_after_the_main_phase(position):
    game = position("p0battlefield=Island;Island;Island;Island", "p0hand=Flash Photography")
    pass_until(game, "begin_combat")
    assert offered(game, "Cast Flash Photography")


@pytest.mark.parametrize(
    "permanents",
    ["Treva's Attendant;Marvin, Murderous Mimic", "Marvin, Murderous Mimic;Treva's Attendant"],
)
def test_sacrificing_what_lends_a_mana_ability_leads_to_no_dead_end(position, permanents):
    game = position(f"p0battlefield=Swamp;{permanents}", "p0hand=Serra Angel")
    options = offered(game, "Cast Serra Angel")
    for option in options:
        game.choose(option)
    assert len(game.view(0).to_dict()["stack"]) == len(options)


def test_a_colour_of_your_choice_is_the_one_that_the_payment_needs(position):
    game = position("p0battlefield=Pulse of Llanowar;Forest;Forest", "p0hand=White Knight")
    game.choose(*offered(game, "Cast White Knight"))
    assert game.choice.kind == "priority"
    assert [each["name"] for each in game.view(0).to_dict()["stack"]] == ["White Knight"]
