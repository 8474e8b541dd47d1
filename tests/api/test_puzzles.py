import pytest

import apnap
from apnap import Game
from support.games import known, labels, names, random_walk, starter_decks, take, write_position

EVERYTHING = """
    turn=7
    activeplayer=p1
    activephase=MAIN2
    p0life=3
    p0counters=POISON=2
    p0hand=Island;Forest
    p0graveyard=Lightning Bolt;Plains
    p0exile=Swamp
    p0library=Mountain;Plains
    p0battlefield=Grizzly Bears|Tapped|Id:5|Counters:P1P1=2,Flying=1|Damage:1;Hill Giant|Owner:p1
    p1manapool=R G
    p1landsplayed=1
    p1hand=Lightning Bolt;Mountain
    p1battlefield=Holy Strength|AttachedTo:5;Savannah Lions|SummonSick|IsToken
    ;t:Cat,P:1,T:2,Color:W,Types:Creature-Cat,Keywords:First Strike;T:w_1_1_soldier
    ;Plains|ChosenColor:red|ChosenType:Goblin
"""


@pytest.fixture
def position(tmp_path, forge_cards):
    def opened(text, **options):
        return Game.from_puzzle(write_position(tmp_path, text), forge_cards, **options)

    return opened


def without_ids(data):
    if isinstance(data, list):
        return [without_ids(item) for item in data]
    if not isinstance(data, dict):
        return data
    return {key: without_ids(data[key]) for key in data if key not in ("id", "choice")}


def test_every_field_is_applied(position):
    game = position(EVERYTHING)
    view = game.view(1).to_dict()
    assert (view["turn"], view["active_player"], view["step"]) == (7, 1, "main2")
    first, second = view["players"]
    assert (first["life"], first["counters"], second["mana_pool"]) == (3, {"poison": 2}, "{R}{G}")
    assert names(game, 1, 0, "graveyard") == ["Lightning Bolt", "Plains"]
    assert names(game, 1, 0, "exile") == ["Swamp"]
    bear, giant = first["battlefield"]["cards"]
    assert (bear["tapped"], bear["power"], bear["toughness"], bear["damage"]) == (True, 5, 6, 1)
    assert bear["keywords"] == ["flying"]
    assert (giant["owner"], giant["controller"]) == (1, 0)
    aura, lion, cat, soldier, land = second["battlefield"]["cards"]
    assert aura["attached_to"] == {"id": bear["id"], "name": "Grizzly Bears"}
    assert [card["summoning_sick"] for card in (lion, cat)] == [True, False]
    assert all(card["token"] for card in (lion, cat, soldier))
    assert (cat["toughness"], cat["colors"], cat["keywords"]) == (2, ["white"], ["first strike"])
    assert land["chosen"] == {"color": "red", "type": "Goblin"}
    assert [label.split(" (")[0] for label in labels(game)] == ["Pass", "Cast Lightning Bolt"]
    take(game, "Pass")
    assert names(game, 0, 0, "hand") == ["Island", "Forest", "Mountain"]


def test_a_written_position_reads_back(position, tmp_path, forge_cards):
    game = position(EVERYTHING)
    game.save_puzzle(tmp_path / "again.pzl")
    again = Game.from_puzzle(tmp_path / "again.pzl", forge_cards)
    for seat in (0, 1):
        assert without_ids(again.view(seat).to_dict()) == without_ids(game.view(seat).to_dict())


@pytest.mark.parametrize("seed", range(3))
def test_positions_of_random_games_read_back_or_are_refused(tmp_path, seed):
    decks = starter_decks(2 * seed, 2 * seed + 1)
    game, path, written = Game(decks, seed=seed), tmp_path / "p.pzl", 0
    for choice in random_walk(game, seed, 80):
        try:
            game.save_puzzle(path)
        except apnap.Unsupported:
            continue
        written += 1
        again = Game.from_puzzle(path, decks[0].cards)
        assert (again.choice.player, again.choice.kind) == (choice.player, choice.kind)
        for seat in (0, 1):
            for zone in ("battlefield", "hand", "graveyard", "exile"):
                assert sorted(map(str, without_ids(known(again, seat, seat, zone)))) == sorted(
                    map(str, without_ids(known(game, seat, seat, zone)))
                )
    assert written > 5


def test_what_the_format_cannot_hold_is_named(position, tmp_path):
    game = position("p0hand=Giant Growth\np0battlefield=Forest;Grizzly Bears", stops="all")
    take(game, "Cast Giant Growth")
    with pytest.raises(apnap.Unsupported, match="cannot hold the stack"):
        game.save_puzzle(tmp_path / "out.pzl")
    take(game, "Pass", "Pass")
    with pytest.raises(apnap.Unsupported, match="lasting effect of Giant Growth"):
        game.save_puzzle(tmp_path / "out.pzl")
    assert not (tmp_path / "out.pzl").exists()


@pytest.mark.parametrize(
    ("step", "attribute", "kind"),
    [
        ("COMBAT_DECLARE_ATTACKERS", "", "attack"),
        ("COMBAT_DECLARE_ATTACKERS", "|Attacking|Tapped", "block"),
        ("COMBAT_DECLARE_BLOCKERS", "|Attacking|Tapped", "block"),
    ],
)
def test_combat_goes_on(position, step, attribute, kind):
    text = f"activephase={step}\np0battlefield=Hill Giant{attribute}\np1battlefield=Grizzly Bears"
    assert position(text).choice.kind == kind


def test_a_position_in_cleanup_leads_into_the_next_turn(position):
    game = position("turn=4\nactiveplayer=ai\nactivephase=CLEANUP\nhumanlibrary=Forest")
    assert (game.turn, game.choice.player) == (5, 0)
    assert labels(game)[1].startswith("Play Forest")


def test_an_aura_that_takes_control_leaves_the_creature_ready(position):
    game = position("p0battlefield=Control Magic|AttachedTo:1\np1battlefield=Hill Giant|Id:1")
    assert game.choice.prompt.startswith("Attack with Hill Giant")


@pytest.mark.parametrize(("attribute", "counters"), [("", {"+1/+1": 1}), ("|Renowned", {})])
def test_a_renowned_creature_grows_no_more(position, attribute, counters):
    game = position(f"p0battlefield=Topan Freeblade{attribute}")
    take(game, "Attack")
    assert known(game, 0, 0, "battlefield")[0]["counters"] == counters


@pytest.mark.parametrize(("attribute", "has_hexproof"), [("", False), ("|Monstrous", True)])
def test_a_monstrous_creature_is_so_when_written_too(
    position, tmp_path, forge_cards, attribute, has_hexproof
):
    position(f"p0battlefield=Fleecemane Lion{attribute}").save_puzzle(tmp_path / "out.pzl")
    game = Game.from_puzzle(tmp_path / "out.pzl", forge_cards)
    assert ("hexproof" in known(game, 0, 0, "battlefield")[0]["keywords"]) == has_hexproof


def test_undo_and_replay_leave_the_position_as_it_was(position):
    game = position(EVERYTHING)
    start = game.digest()
    take(game, "Cast Lightning Bolt", "Player 0")
    assert game.outcome.winner == 1
    clone = game.clone()
    clone.undo(2)
    assert clone.digest() == start


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p0hand=Lightning Blot", r"pzl:2: .*did you mean 'Lightning Bolt'"),
        ("p0battlefield=Hill Giant|Attacking", r"pzl:2: .*cannot be attacking in the step main1"),
        ("activephase=COMBAT_END\np1battlefield=Hill Giant|Attacking", "no creature of the active"),
        ("p0hand=Forest|Owner:p1", "CR 400.3"),
        ("p0battlefield=Forest|ChosenType:Gobblin", "did you mean 'Goblin'"),
        ("p9life=1", "2 to 8 players"),
    ],
)
def test_an_impossible_position_is_invalid_input(position, text, cause):
    with pytest.raises(apnap.InvalidInput, match=cause):
        position(text)


def test_all_that_is_not_modelled_is_named_at_once(position):
    with pytest.raises(apnap.Unsupported) as refusal:
        position("p0hand=Shahrazad\np0command=Hill Giant")
    for piece in ("Shahrazad", "command zone"):
        assert piece in str(refusal.value)


def test_forges_puzzles_open_or_are_refused(forge_res, forge_cards):
    paths = sorted((forge_res / "puzzle").glob("*.pzl"))
    opened = 0
    for path in paths:
        try:
            game = Game.from_puzzle(path, forge_cards)
        except (apnap.Unsupported, apnap.InvalidInput):
            continue
        assert game.playout(seed=1) == game.outcome
        opened += 1
    assert opened or not paths  # Fetched cards come without the puzzles.


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("p0battlefield=Forest|Imprinting:4", apnap.InvalidInput, "no object has Id:4"),
        ("p0battlefield=Forest|ClassLevel:2", apnap.InvalidInput, "is no Class"),
        ("p0battlefield=Pithing Needle|NamedCard:Shok", apnap.InvalidInput, "mean 'Shock'"),
        ("p0speed=5", apnap.InvalidInput, "from 0 to 4"),
        (
            "p0battlefield=Faceless Butcher|Id:1\np0hand=Opt|ExiledWith:1",
            apnap.InvalidInput,
            "is not in exile",
        ),
        (
            "p0battlefield=Banishing Light|Id:1\np1exile=Hill Giant|ExiledWith:1",
            apnap.Unsupported,
            "'ExiledWith' for this card",
        ),
        (
            "p0battlefield=Forest|RememberedCards:1;Island|Id:1",
            apnap.Unsupported,
            "'RememberedCards' for this card",
        ),
        ("activephaseadvance=MAIN2", apnap.Unsupported, "past combat"),
        ("p0persistentmana=" + "R" * 2_000, apnap.Unsupported, "more than 1,023"),
    ],
    ids=range(9),
)
def test_a_past_that_cannot_be_kept_is_refused(position, text, error, cause):
    with pytest.raises(error, match=cause):
        position(text)
