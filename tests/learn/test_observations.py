import json
import zlib
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
import pytest

import apnap
from apnap.engine.mechanics.drawing import Draw
from apnap.engine.state import flags, keywords, terms
from apnap.engine.state.abilities import Spell
from apnap.engine.state.card import Card
from apnap.engine.state.words import Effect, Number
from apnap.formats.card_json.files import CardFile
from apnap.formats.card_json.vocabulary import all_classes
from apnap.learn import COLUMNS, OBSERVATION_VERSION, meanings, observe
from apnap.learn.encoding import columns
from support.games import advanced, random_walk, starter_decks, take, write_position
from support.observing import assert_same, rows
from support.table import Table, creature

SAMPLE = Path(__file__).parent / "samples" / f"observation_{OBSERVATION_VERSION}.json"
# A starter card that is corrected rightly gets another row, so its definition is kept here.
AS_OBSERVED = SAMPLE.with_name(f"cards_as_observed_{OBSERVATION_VERSION}.json")
FIGHT = """
    turn=5
    p0life=7
    p0hand=Lightning Bolt
    p0battlefield=Mountain;Grizzly Bears|Counters:P1P1=2
    p0graveyard=Lightning Bolt
    p0library=Forest
    p1life=3
    p1counters=POISON=2
    p1hand=Counterspell
    p1battlefield=Serra Angel|Tapped|Damage:1
    p1library=Island;Forest
"""


@pytest.fixture
def position(tmp_path):
    def open_position(text, cards=None):
        path = write_position(tmp_path, text)
        return apnap.Game.from_puzzle(path, cards or apnap.Cards.starter(), stops="all")

    return open_position


def has(row, **values):
    return {name: row.get(name, 0) for name in values} == values


def seen_at(table, seat=0):
    return observe(apnap.Game._of(table.timeline), seat)


def test_a_position_is_seen_from_the_observers_side(position):
    game = position(FIGHT)
    seen = observe(game)
    assert rows(seen, "game") == [
        {"turn": 5, "your_turn": 1, "your_choice": 1, "option_count": 2}
        | {"step_main1": 1, "choice_priority": 1}
    ]
    you, foe = rows(seen, "players")
    assert has(you, life=7, active=1, hand=1, untapped_lands=1, power=4, graveyard=1)
    assert has(foe, life=3, poison=2, hand=1, library=2, creatures=1, untapped_creatures=0)
    me, other, bolt, mountain, bears, angel, spent = rows(seen, "objects")
    assert has(me, player=1, yours=1)
    assert has(other, player=1, yours=0, controller=1)
    assert has(bolt, in_hand=1, instant=1, red=1, cost_r=1, deals_damage=1, damage_dealt=3)
    assert has(mountain, in_battlefield=1, land=1, makes_r=1, tapped=0)
    assert has(bears, power=4, toughness=4, plus_counters=2, mana_value=2, yours=1)
    assert has(angel, flying=1, vigilance=1, tapped=1, damage=1, yours=0)
    assert has(spent, in_graveyard=1, in_hand=0, damage_dealt=3)

    theirs = observe(game, 1)
    assert [row["life"] for row in rows(theirs, "players")] == [3, 7]
    assert rows(theirs, "game") == [{"turn": 5, "step_main1": 1}]
    assert has(rows(theirs, "objects")[2], in_hand=1, counters_spell=1)
    assert theirs["options"].shape == (0, len(COLUMNS["options"]))


def test_options_say_what_they_do_and_point_at_their_objects(position):
    game = position(FIGHT)
    passing, casting = rows(observe(game), "options")
    assert passing == {"present": 1, "first": 1, "pass": 1}
    assert has(casting, cast=1, mana_value=1, damage_dealt=3, position=1)
    assert rows(observe(game), "option_links") == [{}, {"object": 2}]

    take(game, "Cast")
    seen = observe(game)
    objects, links = rows(seen, "objects"), rows(seen, "option_links")
    assert all(option["damage_dealt"] == 3 for option in rows(seen, "options"))
    assert all(objects[link["source"]]["in_stack"] for link in links)
    aimed = {
        str(option).split(" (")[0]: objects[link["object"]]
        for option, link in zip(game.choice.options, links, strict=True)
    }
    assert has(aimed["Player 0"], player=1, yours=1)
    assert has(aimed["Player 1"], player=1, yours=0)
    assert has(aimed["Serra Angel"], flying=1)

    take(game, "Serra Angel")
    seen = observe(game, 1)
    target = rows(seen, "object_links")[2]["target_1"]
    assert has(rows(seen, "objects")[2], in_stack=1, position=1, target_count=1)
    assert has(rows(seen, "objects")[target], flying=1, targeted=1, yours=1)


def test_combat_is_shown_by_links():
    table = Table()
    attacker = table.put(creature(3, 3))
    blocker = table.put(creature(1, 4), seat=1)
    table.attack(attacker)
    table.block({blocker: attacker})
    seen = seen_at(table)
    assert rows(seen, "object_links")[2:] == [{"fighting": 1}, {"fighting": 2}]
    assert has(rows(seen, "objects")[2], attacking=1, blocked=1, blockers=1)
    assert has(rows(seen, "objects")[3], blocking=1)
    assert has(rows(seen, "players")[0], attacking_power=3)


def test_a_lasting_effect_has_a_row(position):
    game = position("p0hand=Giant Growth\np0battlefield=Forest;Grizzly Bears")
    take(game, "Cast", "Pass", "Pass")
    seen = observe(game, 1)
    bears, effect = rows(seen, "objects")[3:5]
    assert has(bears, power=5)
    assert has(effect, effect=1, power_boost=3, yours=0)
    assert rows(seen, "object_links")[4] == {"target_1": 3}


def test_a_card_is_told_by_what_it_does_and_never_by_its_name():
    def drawing(name, count):
        table = Table()
        spell = Spell(effect=Draw(Number(count)))
        table.put(Card(name, "{U}", ("sorcery",), abilities=(spell,)), zone="hand")
        return seen_at(table)

    assert_same(drawing("Ponder On", 2), drawing("Another Thought", 2))
    assert has(rows(drawing("Ponder On", 3), "objects")[2], draws=1, cards_drawn=3)


def test_a_word_that_is_new_counts_among_the_others():
    @dataclass(eq=False)
    class Juggle(Effect):
        pass

    table = Table()
    table.put(Card("Trick", "{1}", ("sorcery",), abilities=(Spell(effect=Juggle()),)), zone="hand")
    assert has(rows(seen_at(table), "objects")[2], spell=1, other_effect=1)


def test_large_numbers_stop_at_the_bounds():
    table = Table()
    table.put(creature(1000, 300))
    table.put(creature(-1000, 1))
    table.set_life(0, 5000)
    seen = seen_at(table)
    assert [row["power"] for row in rows(seen, "objects")[2:]] == [127, -127]
    assert has(rows(seen, "players")[0], life=127, toughness=127)


def test_only_its_controller_sees_what_is_under_a_face_down_permanent(position):
    angel, bears = (
        position(f"p0battlefield={name}|FaceDown\np0exile={name}|FaceDown\np0hand={name}")
        for name in ("Serra Angel", "Grizzly Bears")
    )
    assert_same(observe(angel, 1), observe(bears, 1))
    assert len(observe(angel, 1)["objects"]) == 3
    _, _, _, covered, underneath, exiled = rows(observe(angel, 0), "objects")
    assert has(covered, face_down=1, power=2, flying=0)
    assert has(underneath, underneath=1, power=4, flying=1)
    assert has(exiled, in_exile=1, flying=1)


def test_the_order_of_known_cards_in_another_hand_is_not_shown():
    def revealed(*powers):
        table = Table()
        for power in powers:
            card = table.put(creature(power, 1, name=f"Critter {power}"), seat=1, zone="hand")
            table.state.show(card, 0)
        return seen_at(table)

    assert len(revealed(1, 2)["objects"]) == 4
    assert_same(revealed(1, 2), revealed(2, 1))


def check_against_view_and_redraws(game, seed, most):
    for number, choice in enumerate(random_walk(game, seed, most)):
        if choice.kind in ("priority", "attack", "block") and number % 5:
            continue
        for seat in range(len(game.view(0).to_dict()["players"])):
            seen, view = observe(game, seat), game.view(seat).to_dict()
            assert_same(seen, observe(game.determinize(seat, number), seat))
            assert len(seen["options"]) == (len(choice.options) if choice.player == seat else 0)
            objects = rows(seen, "objects")
            for zone in columns.ZONES[:-1]:
                shown = sum(len(player[zone]["cards"]) for player in view["players"])
                assert sum(f"in_{zone}" in row for row in objects) == shown


@pytest.mark.parametrize("numbers", [(0, 1), (2, 3), (4, 5, 1)])
def test_an_observation_has_what_the_view_has_and_nothing_hidden(numbers):
    check_against_view_and_redraws(apnap.Game(starter_decks(*numbers), 3), 3, 120)


def test_the_same_holds_for_real_decks(forge_cards, outside_decks):
    paths = sorted((outside_decks / "meta" / "standard").rglob("*.dck"))
    decks = [apnap.Deck.load(path, forge_cards) for path in paths[:6]]
    for seed in range(0, len(decks), 2):
        check_against_view_and_redraws(apnap.Game(decks[seed : seed + 2], seed), seed, 200)


def test_a_name_or_type_to_choose_is_told_by_what_has_it(table):
    for seat in (0, 0, 1):
        table.put(creature(1, 1, subtypes=("Goblin",)), seat=seat)
    table.play_land("Unclaimed Territory")
    game = apnap.Game._of(table.timeline)
    options = dict(zip(map(str, game.choice.options), rows(observe(game), "options"), strict=True))
    assert has(options["Goblin"], item=1, matches_yours=2, matches_others=1)
    assert has(options["Elf"], item=1, matches_yours=0, matches_others=0)


@pytest.fixture
def crowd():
    """A choice among 22 targets."""
    table = Table(apnap.Cards.starter())
    for power in range(1, 21):
        table.put(creature(power, 1), seat=1)
    table.cast("Lightning Bolt")
    return apnap.Game._of(table.timeline)


@pytest.mark.parametrize("size", [2, 3, 8, 21, 22, 23])
def test_pages_show_every_option_once(crowd, size):
    whole, shown = rows(observe(crowd), "options"), []
    for page in range(len(whole)):
        seen = observe(crowd, max_options=size, page=page)
        *options, last = rows(seen, "options")
        assert seen["action_mask"].tolist() == [row <= len(options) for row in range(size)]
        shown += options
        if "next_page" not in last:
            break
    assert [*shown, last] == whole
    assert len(whole) == 22
    with pytest.raises(apnap.InvalidInput, match=f"page must be from 0 to {page}"):
        observe(crowd, max_options=size, page=page + 1)


def test_omitted_objects_are_counted_and_never_those_of_the_options(crowd):
    seen = observe(crowd, max_objects=8, max_options=4, page=6)
    assert has(rows(seen, "game")[0], objects_omitted=len(observe(crowd)["objects"]) - 8, page=6)
    objects, links = rows(seen, "objects"), rows(seen, "option_links")
    assert [objects[link["object"]]["power"] for link in links] == [17, 18, 19, 20]
    assert has(objects[links[0]["source"]], in_stack=1)


def test_padding_changes_no_row():
    game = advanced(apnap.Game(starter_decks(), 1), 60)
    exact, padded = observe(game), observe(game, max_objects=100, max_options=30)
    for table, array in exact.items():
        np.testing.assert_array_equal(padded[table][: len(array)], array)
        assert (padded[table][len(array) :] == (-1 if "links" in table else 0)).all()
    assert (len(padded["objects"]), len(padded["options"])) == (100, 30)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seat": 2}, "seat must be from 0 to 1"),
        ({"seat": ""}, "seat must be a whole number"),
        ({"max_options": 1}, "max_options must be from 2"),
        ({"max_objects": 50}, "max_objects needs max_options"),
        ({"max_objects": 10, "max_options": 8}, "max_objects must be from 12"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(apnap.InvalidInput, match=message):
        observe(apnap.Game(starter_decks(), 1), **options)


def test_a_finished_game_is_observed_by_a_named_seat():
    game = apnap.Game(starter_decks(), 1)
    winner = game.playout(1).winner
    assert has(rows(observe(game, winner), "game")[0], over=1, your_choice=0)
    assert has(rows(observe(game, winner), "players")[1], has_lost=1)
    with pytest.raises(apnap.InvalidInput, match="say which seat"):
        observe(game)


def test_columns_have_names_of_their_own_in_the_engines_order():
    assert all(len(set(names)) == len(names) for names in COLUMNS.values())
    tallies = COLUMNS["players"][COLUMNS["players"].index("lands_played") :][:6]
    for ours, theirs in [
        ([name.removeprefix("step_") for name in columns.STEPS[:-1]], terms.STEP_NAMES),
        (columns.ZONES, terms.ZONE_NAMES),
        (columns.TYPES, terms.TYPE_NAMES),
        (columns.COLORS, terms.COLOR_NAMES),
        ([name.replace("_", " ") for name in columns.KEYWORDS], keywords.KEYWORD_NAMES),
        (tallies, flags.TALLY_NAMES),
    ]:
        assert tuple(ours) == theirs[: len(ours)]


def test_every_meaning_names_a_word_and_field_that_exist():
    words = {cls.__name__: cls for cls in all_classes()}
    signs = " ".join((meanings.COUNTED | meanings.SUMMED).values()).split()
    for sign in (*signs, *meanings._GLUE, *map(".".join, meanings._UNCOUNTED.items())):
        word, _, field = sign.partition("=")[0].partition(".")
        assert not field or field in [each.name for each in fields(words[word])], sign
        assert word in words


def described_version(position):
    """The columns, a checksum of each starter card's row, and one position in full."""
    cards = apnap.Cards.starter()
    file = CardFile.read(AS_OBSERVED)
    as_observed = {name: file.card(index) for index, name in enumerate(file.names)}
    pool = {}
    for name in cards.names():
        table = Table(cards)
        table.put(as_observed.get(name, name), zone="graveyard")
        pool[name] = zlib.crc32(seen_at(table)["objects"][2].tobytes())
    game = position(FIGHT)
    take(game, "Cast")
    tables = {table: rows(observe(game), table) for table in COLUMNS}
    names = {table: " ".join(names) for table, names in COLUMNS.items()}
    return {"columns": names, "position": tables, "cards": pool}


def test_observations_change_only_with_their_version(position):
    """If this fails, raise OBSERVATION_VERSION and add a sample. Never edit an old sample."""
    kept, now = json.loads(SAMPLE.read_text(encoding="utf-8")), described_version(position)
    assert now["columns"] == kept["columns"]
    assert now["position"] == kept["position"]
    assert {name: now["cards"].get(name) for name in kept["cards"]} == kept["cards"]
