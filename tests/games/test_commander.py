"""Commander, cards outside the game, what comes before the first turn, and conceding."""

import pickle

import pytest

import apnap
from apnap import Deck, Game
from apnap.engine.state.flags import COMMANDER

ISAMARU = "Isamaru, Hound of Konda"


def take(game, *starts):
    """Choose the options whose labels begin so."""
    for start in starts:
        game.choose(next(each for each in game.choice.options if str(each).startswith(start)))


def labels(game):
    return [str(each) for each in game.choice.options]


def seat(game, number=0, viewer=0):
    return game.view(viewer).to_dict()["players"][number]


def names(game, zone, number=0, viewer=0):
    return [card["name"] for card in seat(game, number, viewer)[zone]["cards"]]


def pass_until(game, is_done):
    while not is_done():
        game.choose(0)


def assert_survives_storage(game, tmp_path):
    game.save(tmp_path / "save.json")
    game.save_replay(tmp_path / "replay.json")
    copies = [Game.load(tmp_path / name) for name in ("save.json", "replay.json")]
    for copy in (*copies, pickle.loads(pickle.dumps(game))):
        assert (copy.digest(), copy.view(0).to_dict()) == (game.digest(), game.view(0).to_dict())


@pytest.fixture
def position(forge_cards, tmp_path):
    def open_position(*lines, stops="auto"):
        path = tmp_path / "position.pzl"
        libraries = [f"p{n}library=" + ";".join(["Plains"] * 9) for n in (0, 1)]
        given = [each for each in libraries if not any(each[:9] in line for line in lines)]
        path.write_text("\n".join(["[state]", *given, *lines]))
        return Game.from_puzzle(path, forge_cards, stops=stops)

    return open_position


@pytest.fixture
def start(forge_cards):
    def new_game(main, players=2, seed=1, mulligans=False, **parts):
        deck, plain = Deck(main, forge_cards, **parts), Deck({"Wastes": 60}, forge_cards)
        return Game([deck, *[plain] * (players - 1)], seed, first_player=0, mulligans=mulligans)

    return new_game


def test_partners_begin_in_the_command_zone(start, tmp_path):
    """CR 103.4c, 702.124h, 903.6, 903.7."""
    pair = ["Kraum, Ludevic's Opus", "Tymna the Weaver"]
    game = start({"Plains": 98}, commanders=dict.fromkeys(pair, 1))
    assert (names(game, "command", viewer=1), seat(game)["life"]) == (pair, 40)
    assert_survives_storage(game, tmp_path)


def test_each_cast_from_the_command_zone_adds_to_the_tax(position, tmp_path):
    """CR 704.6d, 903.8, 903.9a."""
    lands = ";".join(["Plains"] * 4 + ["Mountain"] * 2)
    game = position(f"p0command={ISAMARU}|IsCommander", f"p0battlefield={lands}", "p0hand=Shock")
    take(game, "Cast Isamaru", "Pass", "Cast Shock", "Isamaru")
    assert (game.choice.kind, names(game, "graveyard")) == ("command_zone", ["Shock", ISAMARU])
    assert_survives_storage(game, tmp_path)
    take(game, "Yes", "Cast Isamaru")
    assert sum(card["tapped"] for card in seat(game)["battlefield"]["cards"]) == 5
    assert seat(game)["commanders"] == [{"name": ISAMARU, "times_cast": 2}]


def test_a_commander_that_stays_in_the_graveyard_is_asked_about_once(position):
    """CR 903.9a."""
    game = position(f"p0battlefield={ISAMARU}|IsCommander;Mountain;Mountain", "p0hand=Shock;Shock")
    take(game, "Cast Shock", "Isamaru", "Pass", "No", "Cast Shock", "Player 1")
    assert game.choice.kind != "command_zone"
    assert ISAMARU in names(game, "graveyard")


@pytest.mark.parametrize(("answer", "zone"), [("Yes", "command"), ("No", "hand")])
def test_a_commander_may_go_home_instead_of_to_a_hand(position, answer, zone):
    """CR 903.9b."""
    game = position(f"p0battlefield={ISAMARU}|IsCommander;Island", "p0hand=Unsummon")
    take(game, "Cast Unsummon", answer)
    assert ISAMARU in names(game, zone)


def test_twenty_one_combat_damage_from_one_commander_loses(position):
    """CR 104.3j, 704.6c, 903.10a."""
    game = position(f"p0battlefield={ISAMARU}|IsCommander|Counters:P1P1=9", "p1life=40")
    take(game, "Attack Player 1")
    assert seat(game, 1)["commander_damage"] == [{"owner": 0, "name": ISAMARU, "damage": 11}]
    pass_until(game, lambda: game.choice.kind == "attack")
    take(game, "Attack Player 1")
    assert (game.outcome.winner, game.outcome.reason) == (0, "commander_damage")


def test_mana_follows_the_colour_identity(position):
    """CR 903.4, 903.4f."""
    hand, tower = "p0hand=Dark Ritual;Opt;Shock", "p0battlefield=Command Tower"
    game = position("p0command=Memnarch|IsCommander;Nightscape Apprentice|IsCommander", hand, tower)
    assert [each.split()[1] for each in labels(game)[1:]][:3] == ["Dark", "Opt", "Shock"]
    game = position("p0command=Memnarch|IsCommander", hand, tower)
    assert [each.split()[1] for each in labels(game)[1:]] == ["Opt"]
    assert labels(position(hand, tower, stops="all")) == ["Pass"]


def test_a_redraw_does_not_tell_where_a_commander_lies(position):
    """CR 903.3."""
    game = position(f"p1library=Plains;Island;{ISAMARU}|IsCommander", stops="all")
    places = set()
    for seed in range(12):
        state = game.determinize(0, seed)._timeline.state
        cards = state.cards(1, 0)
        (place,) = [at for at, card in enumerate(cards) if state.has_flag(card, COMMANDER)]
        assert state.card(cards[place]).name == ISAMARU
        places.add(place)
    assert places == {0, 1, 2}


def test_a_position_with_a_commander_is_written_back(position, forge_cards, tmp_path):
    game = position(f"p0command={ISAMARU}|IsCommander", "p0battlefield=Plains")
    game.save_puzzle(tmp_path / "again.pzl")
    assert labels(Game.from_puzzle(tmp_path / "again.pzl", forge_cards))[1].startswith("Cast Isa")


@pytest.mark.parametrize("players", [3, 4])
def test_random_games_of_commander_end(forge_cards, players):
    """CR 800.4, 806.1, 903.2."""
    main = {"Mountain": 40, "Shock": 20, "Raging Goblin": 39}
    deck = Deck(main, forge_cards, commanders={"Krenko, Tin Street Kingpin": 1})
    assert Game([deck] * players, seed=players).playout(seed=1).winner in range(players)


def test_a_wish_fetches_from_a_sideboard_that_others_cannot_see(position):
    """CR 100.4, 400.11b."""
    game = position(
        "p0battlefield=Mountain;Mountain", "p0hand=Burning Wish", "p0sideboard=Shock;Lava Spike"
    )
    assert (names(game, "sideboard"), names(game, "sideboard", viewer=1)) == (
        ["Lava Spike", "Shock"],
        [],
    )
    take(game, "Cast Burning Wish")
    assert len(labels(game)) == 2
    take(game, "Take Lava Spike")
    assert "Lava Spike" in names(game, "hand", viewer=1)


def test_a_redraw_keeps_a_sideboard_out_of_the_library(start, tmp_path):
    game = start({"Mountain": 59, "Burning Wish": 1}, sideboard={"Shock": 2, "Lava Spike": 1})
    for seed in range(3):
        assert names(game.determinize(1, seed), "sideboard") == ["Lava Spike", "Shock", "Shock"]
    assert_survives_storage(game, tmp_path)


def test_a_sideboard_matters_only_if_something_reaches_it(start):
    assert seat(start({"Mountain": 60}, sideboard={"Shahrazad": 1}))["sideboard"]["count"] == 0
    with pytest.raises(apnap.Unsupported, match="Shahrazad"):
        start({"Mountain": 59, "Burning Wish": 1}, sideboard={"Shahrazad": 1})


def test_learning_offers_a_lesson_to_one_who_does_not_discard(position):
    """CR 701.48a."""
    game = position(
        "p0battlefield=Mountain;Raging Goblin",
        "p0hand=Academic Dispute",
        "p0sideboard=Shock;Environmental Sciences",
    )
    take(game, "Cast Academic Dispute", "No", "Take Environmental Sciences")
    assert names(game, "hand") == ["Environmental Sciences"]


@pytest.mark.parametrize(
    ("companion", "fitting", "unfitting"),
    [
        ("Yorion, Sky Nomad", {"Island": 80}, {"Island": 79}),
        ("Kaheera, the Orphanguard", {"Savannah Lions": 60}, {"Raging Goblin": 60}),
        ("Keruga, the Macrosage", {"Hill Giant": 9, "Forest": 51}, {"Shock": 9, "Forest": 51}),
        ("Gyruda, Doom of Depths", {"Hill Giant": 9, "Forest": 51}, {"Shock": 1, "Forest": 59}),
        ("Lutri, the Spellchaser", {"Shock": 1, "Forest": 59}, {"Shock": 2, "Forest": 58}),
        ("Umori, the Collector", {"Shock": 1, "Opt": 59}, {"Shock": 1, "Hill Giant": 59}),
    ],
)
def test_a_companion_is_offered_only_to_a_deck_that_fits(start, companion, fitting, unfitting):
    """CR 103.2b, 702.139a."""
    assert start(fitting, sideboard={companion: 1}).choice.kind == "companion"
    other = start(unfitting, sideboard={companion: 1}, mulligans=True)
    assert other.choice.kind == "mulligan"


def test_a_companion_is_put_into_the_hand_without_the_stack(start):
    """CR 116.2g, 702.139a."""
    game = start({"Island": 80}, sideboard={"Yorion, Sky Nomad": 1})
    take(game, "Reveal Yorion")
    assert names(game, "sideboard", viewer=1) == ["Yorion, Sky Nomad"]
    while not any("companion" in each for each in labels(game)):
        game.choose(len(labels(game)) - 1)
    assert len(names(game, "battlefield")) == 3
    take(game, "Activate Yorion")
    assert "Yorion, Sky Nomad" in names(game, "hand")


def test_a_leyline_may_begin_on_the_battlefield(start):
    """CR 103.6, 103.6a."""
    game = start({"Leyline of the Void": 60})
    take(game, "Use", "Use", "Begin")
    assert names(game, "battlefield") == ["Leyline of the Void"] * 2


def test_a_revealed_card_leaves_a_trigger_of_yours(forge_cards):
    """CR 103.6b."""
    decks = [Deck({name: 60}, forge_cards) for name in ("Ornithopter", "Chancellor of the Annex")]
    game = Game(decks, 1, first_player=0, mulligans=False, stops="all")
    take(game, "Use", "Begin")
    pass_until(game, lambda: len(labels(game)) > 1)
    take(game, "Cast Ornithopter")
    assert game.view(0).to_dict()["stack"][0]["controller"] == 1
    pass_until(game, lambda: not game.view(0).to_dict()["stack"])
    assert names(game, "graveyard") == ["Ornithopter"]


def test_a_hand_can_be_exchanged_in_place_of_a_mulligan(start):
    """CR 103.5b."""
    game = start({"Serum Powder": 60}, mulligans=True)
    take(game, "Use Serum Powder")
    assert (game.choice.kind, game.choice.player) == ("mulligan", 0)
    assert [seat(game)[zone]["count"] for zone in ("hand", "exile", "library")] == [7, 7, 46]


def spell_out(game, name):
    while game.choice.kind == "name":
        assert len(labels(game)) <= 80
        take(
            game,
            name
            if name in labels(game)
            else next(e for e in labels(game) if e[-1] == "…" and name.startswith(e[:-1])),
        )


def test_a_card_is_named_from_the_whole_pool(position, tmp_path):
    """CR 201.4."""
    games = [
        position("p0battlefield=Swamp", "p0hand=Cabal Therapy", f"p1hand={hand}", stops="all")
        for hand in ("Shock;Shock;Opt", "Plains;Island;Forest")
    ]
    for game in games:
        take(game, "Cast Cabal Therapy", "Player 1", "Pass", "Pass")
    assert labels(games[0]) == labels(games[1])
    take(games[0], "S…")
    assert_survives_storage(games[0], tmp_path)
    game = Game.load(tmp_path / "save.json")
    spell_out(game, "Shock")
    assert names(game, "graveyard", 1) == ["Shock", "Shock"]
    assert "Player 0 names Shock" in game.history(1)
    with pytest.raises(StopIteration):
        spell_out(games[1], "Plains")


def test_conceding_ends_a_duel_and_can_be_undone(start, tmp_path):
    """CR 104.3a."""
    game = start({"Plains": 60})
    before = game.digest()
    game.concede(1)
    assert (game.outcome.winner, game.outcome.reason) == (0, "concession")
    assert_survives_storage(game, tmp_path)
    with pytest.raises(apnap.Illegal):
        game.concede(0)
    game.undo()
    assert game.digest() == before


@pytest.mark.parametrize("moves", range(0, 60, 4))
def test_the_others_play_on_after_a_concession_at_any_choice(forge_cards, tmp_path, moves):
    """CR 104.3a, 800.4a."""
    deck = Deck({"Mountain": 12, "Shock": 6, "Raging Goblin": 12}, forge_cards)
    game = Game([deck] * 3, seed=moves)
    for _ in range(moves):
        game.choose(len(game.choice.options) - 1 if game.choice.kind != "mulligan" else 0)
    before, leaver = game.digest(), (game.choice.player + moves // 4) % 3
    game.concede(leaver)
    assert game.choice.player != leaver
    assert_survives_storage(game, tmp_path)
    ended = game.clone()
    assert ended.playout(seed=1).winner != leaver
    assert f"Player {leaver} loses the game (concession)" in ended.history(leaver)
    game.undo()
    assert game.digest() == before
