import pytest
from hypothesis import given
from hypothesis import strategies as st

from apnap.core.errors import Error, InvalidInput, Unsupported
from apnap.engine.state.terms import STEP_NAMES
from apnap.formats.pzl import (
    CardSpec,
    InlineToken,
    Position,
    Seat,
    TokenScript,
    format_position,
    parse_position,
    read_position,
    write_position,
)

FULL = """\
[metadata]
Name:Ogres: the reckoning
Goal:Win
[state]
# p0hand=Not Here
turn=3
activeplayer=p1
activephase=COMBAT_DECLARE_ATTACKERS
removesummoningsickness=true
p0life=-2
p0counters=POISON=4,ENERGY=1
p0manapool=G G C
p0landsplayed=1
p0battlefield=Sage|Id:7|Counters:LOYALTY=3;Banner|ChosenColor:green,white|ChosenType:Ogre
p0library=Top; Bottom;
p0command=Grub, Ogre Chief|IsCommander
p1battlefield=Ogre|Set:AAA|Art:2|Id:1|Tapped|SummonSick|Damage:2|Attacking:7|Owner:p0
  ;Club|AttachedTo:1|NoETBTrigs;Hex|EnchantingPlayer:p0;T:g_1_1_newt|Attacking
  ;Ogre|IsToken|Monstrous|Renowned|Counters:P1P1=2,Flying=1
  ;t:Eel,P:1,T:2,Cost:no cost,Color:GU,Types:Creature-Fish,Keywords:Flying-First Strike,Image:e
"""

EEL = InlineToken("Eel", ("Creature", "Fish"), 1, 2, "UG", ("Flying", "First Strike"), "e")


def test_what_a_position_holds():
    position = parse_position(FULL, "a.pzl")
    assert position.metadata == {"Name": "Ogres: the reckoning", "Goal": "Win"}
    assert (position.turn, position.active_player, position.step) == (3, 1, "declare_attackers")
    assert position.remove_summoning_sickness
    assert position.seats[0] == Seat(
        life=-2,
        counters={"poison": 4, "energy": 1},
        mana_pool="GGC",
        lands_played=1,
        battlefield=(
            CardSpec("Sage", id=7, counters={"loyalty": 3}),
            CardSpec("Banner", chosen_colors="WG", chosen_type="Ogre"),
        ),
        library=(CardSpec("Top"), CardSpec("Bottom")),
        command=(CardSpec("Grub, Ogre Chief", is_commander=True),),
    )
    state = {"tapped": True, "summon_sick": True, "damage": 2, "attacking": True, "attacked": 7}
    counters = {"+1/+1": 2, "flying": 1}
    assert position.seats[1].battlefield == (
        CardSpec("Ogre", set_code="AAA", art=2, id=1, owner=0, **state),
        CardSpec("Club", attached_to=1, no_etb_triggers=True),
        CardSpec("Hex", enchanting_player=0),
        CardSpec(TokenScript("g_1_1_newt"), attacking=True),
        CardSpec("Ogre", is_token=True, monstrous=True, renowned=True, counters=counters),
        CardSpec(EEL),
    )
    assert position.where(position.seats[0].library[0]) == "a.pzl:15"


def test_both_spellings_mean_the_same(tmp_path):
    older = FULL.replace("p0", "Human").replace("p1", "AI").replace("battlefield", "Play")
    position = parse_position(older)
    assert position == parse_position(FULL)
    write_position(tmp_path / "a.pzl", position, human_ai=True)
    assert "humanlife=-2\n" in (tmp_path / "a.pzl").read_text()
    assert "p0life=-2\n" in format_position(position)
    assert read_position(tmp_path / "a.pzl") == position


def test_defaults_and_further_seats():
    assert parse_position("p0life = 20") == Position()
    assert [seat.life for seat in parse_position("p3life=1").seats] == [20, 20, 20, 1]


@pytest.mark.parametrize(
    ("written", "step"),
    [("Main2", "main2"), ("COMBAT_BEGIN", "begin_combat"), ("End of Turn", "end"), ("end", "end")],
)
def test_steps_in_forges_spelling_and_ours(written, step):
    assert parse_position(f"activephase={written}").step == step


def test_all_that_is_not_modelled_is_named_with_its_line():
    text = "p0hand=Imp|Cloaked\naiputonstack=Imp\np1play=Imp|Taped;t:Imp,Types:Creature,Cost:2 B"
    with pytest.raises(Unsupported) as caught:
        parse_position(text, "a.pzl")
    assert str(caught.value).splitlines() == [
        "a.pzl:1: not modelled: card attribute 'Cloaked'",
        "a.pzl:2: not modelled: key 'aiputonstack'",
        "a.pzl:3: not modelled: card attribute 'Taped'; did you mean 'Tapped'?",
        "a.pzl:3: not modelled: token detail 'Cost:2 B'",
    ]
    assert len(caught.value.reasons["a.pzl"]) == 4


def test_a_key_that_is_not_modelled_passes_only_when_it_says_nothing():
    assert parse_position("turn=1\np0speed=0\np0precast=") == Position()
    with pytest.raises(Unsupported, match="'p0landsplayedlastturn'"):
        parse_position("p0landsplayedlastturn=2")
    with pytest.raises(Unsupported, match="did you mean 'p0life'"):
        parse_position("p0lfie=0")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("p0life=lots", "p0life: expected a whole number"),
        ("p0life=9999999999", "to 1,000,000,000"),
        ("humanlife=3\np0life=4", "given twice"),
        ("turn=0", "from 1 to"),
        ("activephase=UPKEP", "did you mean"),
        ("activeplayer=me", "expected a player"),
        ("p0manapool=R X", "'X' is no colour"),
        ("p0counters=POISON", "a kind and a number"),
        ("p0play=Imp|Counters:P1P1=-1", "Counters of 'Imp': expected a whole number"),
        ("p0play=Imp|Counters:P1P1=1,P1P1=2", "given twice"),
        ("p0play=Imp|Damage:1|Damage:2", "given twice"),
        ("p0play=Imp|Tapped:maybe", "true or false"),
        ("p0play=Imp|Id", "needs a value"),
        ("p0play=|Tapped", "has no name"),
        ("p0play=t:Imp,P:1,T:1", "needs types"),
        ("p0hand=Imp|Tapped", "not in the hand"),
        ("p0play=Club|AttachedTo:9", "no object has Id:9"),
        ("p0play=Club|AttachedTo:9;A|Id:9;B|Id:9", "several objects have Id:9"),
        ("p0play=Club|Id:9|AttachedTo:9", "own Id"),
        ("p0play=Imp|Owner:p2", "not one of the 2 players"),
        ("Forest", "expected key=value"),
        ("[stat]", "did you mean 'state'"),
        ("[metadata]\np0play=Imp|Id:1", r"goes under a \[state\] line"),
        pytest.param("p0hand=" + "A;" * 10_001, "over 10,000 objects", id="huge"),
    ],
)
def test_a_malformed_position_is_refused_with_its_line(line, cause):
    number = 2 + line.count("\n")
    with pytest.raises(InvalidInput, match=f"^a.pzl:{number}: .*{cause}"):
        parse_position(f"[state]\n{line}", "a.pzl")


@pytest.mark.parametrize(
    ("text", "cause"), [("[metadata]\nName:x", "no position"), ("activeplayer=p2", "not one of")]
)
def test_a_position_needs_its_players(text, cause):
    with pytest.raises(InvalidInput, match=f"a.pzl: .*{cause}"):
        parse_position(text, "a.pzl")


@pytest.mark.parametrize("name", ["A;B", "A|Tapped", "A|B", "T:imp", "A\np1life=0", ""])
def test_a_name_that_would_read_back_as_another_is_not_written(name):
    with pytest.raises(InvalidInput, match="cannot hold this position"):
        format_position(Position((Seat(battlefield=(CardSpec(name),)), Seat())))


words = st.text("abÖ'", min_size=1, max_size=5)
small = st.integers(0, 99)
colors = st.sampled_from(["", "W", "UG", "WUBRG"])
kinds = st.sampled_from(["+1/+1", "-0/-2", "charge", "first strike", "reprieve", "poison"])
counters = st.dictionaries(kinds, small, max_size=2)
keywords = st.lists(words, max_size=2).map(tuple)
types = st.lists(words, min_size=1, max_size=3).map(tuple)
identities = (
    st.lists(words, min_size=1, max_size=3).map(", ".join)
    | st.builds(TokenScript, words)
    | st.builds(InlineToken, words, types, small, small, colors, keywords)
)
flags = ["is_token", "is_commander", "tapped", "summon_sick", "attacking", "monstrous", "renowned"]
permanents = st.builds(
    CardSpec,
    identities,
    set_code=st.none() | words,
    id=st.none() | small,
    owner=st.none() | st.integers(0, 1),
    counters=counters,
    damage=small,
    chosen_colors=colors,
    **dict.fromkeys(flags, st.booleans()),
)
piles = st.lists(st.builds(CardSpec, identities), max_size=2).map(tuple)
seats = st.builds(
    Seat,
    life=st.integers(-99, 10**9),
    counters=counters,
    mana_pool=st.text("WUBRGC", max_size=4),
    lands_played=small,
    battlefield=st.lists(permanents, max_size=3).map(tuple),
    **dict.fromkeys(["hand", "library", "graveyard", "exile", "command", "sideboard"], piles),
)
positions = st.builds(
    Position,
    seats=st.lists(seats, min_size=2, max_size=3).map(tuple),
    turn=st.integers(1, 99),
    active_player=st.integers(0, 1),
    step=st.sampled_from(STEP_NAMES),
    metadata=st.dictionaries(words, words, max_size=2),
)


@given(positions, st.booleans())
def test_any_position_round_trips(position, human_ai):
    assert parse_position(format_position(position, human_ai=human_ai)) == position


@given(st.integers(0, len(FULL)), st.integers(0, 9), st.text("|;:=,-[]\n 0t", max_size=3))
def test_a_damaged_file_is_refused_or_round_trips(start, length, noise):
    try:
        position = parse_position(FULL[:start] + noise + FULL[start + length :])
    except Error:
        return
    assert parse_position(format_position(position)) == position


def test_forges_puzzles(forge_res):
    read, malformed = 0, []
    for path in sorted(forge_res.glob("puzzle/*.pzl")):
        try:
            position = read_position(path)
        except Unsupported:
            continue
        except InvalidInput:
            malformed.append(path.name)
            continue
        assert parse_position(format_position(position)) == position
        read += 1
    assert read >= 360
    assert malformed == []


def test_what_a_position_says_of_its_past_is_written_as_it_is_read():
    position = parse_position(
        "activephaseadvance=MAIN2\np0speed=2\np0persistentmana=R G\np0exile=A|Id:1|ExiledWith:2\n"
        "p0numringtemptedyou=2\n"
        "p0battlefield=B|Id:2|Imprinting:1|RememberedCards:1,3|ChosenCards:3;"
        "C|Id:3|Suspected|ClassLevel:2|NamedCard:D"
    )
    assert position.seats[0].battlefield[0].remembered == (1, 3)
    assert (position.advance_to, position.seats[0].persistent_mana) == ("main2", "RG")
    assert parse_position(format_position(position)) == position
