import json
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import apnap
from apnap.beat.armies import Army
from apnap.beat.commands import read_command
from apnap.beat.fielding import field
from apnap.beat.match import Match
from apnap.beat.replays import Diverged, load_replay, parse_replay, replay_text
from apnap.beat.seats import Seat
from apnap.beat.styles import STYLES
from apnap.beat.world.hexes import NOWHERE, is_nexus
from apnap.engine.state.terms import CREATURE
from apnap.formats.strict_json import Node
from beat.chaos import run_riot
from beat.scene import Scene, card_named, creature, starters

SAMPLE = Path(__file__).with_name("replay_v1.json")


def hashes_of(replay):
    match = replay.begin()
    found = []
    for tick in range(replay.ticks):
        replay.play_to(match, tick + 1)
        found.append(match.hash)
    return found


def scripted(seed, ticks):
    match = Match(starters(), seed)
    scripts = [STYLES[style](Seat(match, seat)) for seat, style in enumerate(["reader", "all-in"])]
    hashes = []
    while match.tick < ticks and match.ending is None:
        for script in scripts:
            script.act()
        match.step()
        hashes.append(match.hash)
    return match, hashes


def test_two_runs_and_a_replay_agree_at_every_tick():
    match, hashes = scripted(5, 2_400)
    assert scripted(5, 2_400)[1] == hashes
    assert hashes_of(parse_replay(replay_text(match), "r")) == hashes
    assert len(set(hashes)) == len(hashes)
    assert set(scripted(6, 50)[1]).isdisjoint(hashes)


def test_the_sample_replay_gives_the_same_hash_at_every_tick_in_both_builds():
    """The figure was taken interpreted, and the suite runs compiled."""
    hashes = hashes_of(load_replay(SAMPLE))
    assert (len(hashes), sum(int(each, 16) for each in hashes) % 10**12) == (3_005, 955_719_719_991)


@pytest.mark.parametrize(
    "change",
    [
        lambda scene, unit: scene.order(0, "attack", unit, 1),
        lambda scene, unit: scene.move(0, unit, (2, 0)),
        lambda scene, unit: scene.play(0, scene.view().sides[0].hand[0].id, verb="play"),
    ],
)
def test_the_hash_covers_secret_orders_and_cards(change):
    scenes = [Scene(), Scene()]
    units = [scene.put(0, creature(1, 1), is_new=True) for scene in scenes]
    for scene in scenes:
        scene.give(0, "Forest")
        scene.wait(1)
    assert scenes[0].match.hash == scenes[1].match.hash
    assert change(scenes[0], units[0]) == ""
    scenes[1].wait(1)
    assert scenes[0].match.hash != scenes[1].match.hash


def check_board(world):
    state, board = world.state, world.board
    creatures = [each for each in state.permanents() if state.has_type(each, CREATURE)]
    assert sorted(unit.entity for unit in board.units) == sorted(creatures)
    places = [unit.hex for unit in board.units if unit.hex != NOWHERE]
    assert len(set(places)) == len(places) == sum(each is not None for each in board.unit_at)
    assert not any(map(is_nexus, places))


def riot(armies, seed, beats):
    """The replay has neither the refused commands nor the looks, so those changed nothing."""
    match = Match(armies, seed)
    hashes, refused = [], 0
    for refusals in run_riot(random.Random(seed), match, beats):
        refused += len(refusals)
        hashes.append(match.hash)
        if match.tick % 40 == 0 and match.ending is None:
            check_board(match.world)
    assert hashes_of(parse_replay(replay_text(match), "riot")) == hashes
    assert refused > beats
    assert len(match.log) > beats


def random_armies(cards, names, seed):
    chance = random.Random(seed)
    armies = []
    while len(armies) < 2:
        spells = []
        while len(spells) < 65:
            try:
                spells.append(field(cards, chance.choice(names)).card)
            except apnap.Unsupported:
                continue
        lands = [card_named(name) for name in ("Black Lotus", "City of Brass")]
        library = sorted(spells + [lands[0]] * 10 + [lands[1]] * 24, key=lambda card: card.name)
        armies.append(Army("Rabble", starters()[len(armies)].commanders, tuple(library)))
    return armies


def test_random_commands_with_the_starter_decks():
    riot(starters(), 0, 14)


@pytest.mark.parametrize("seed", range(12 if apnap.COMPILED else 1))
def test_random_commands_with_random_cards(forge_res, seed):
    cards = apnap.Cards.load(forge_res)
    riot(random_armies(cards, sorted(cards.names()), seed), seed, 12)


def edited(change):
    document = json.loads(SAMPLE.read_text())
    change(document)
    return parse_replay(json.dumps(document), "edited.json")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: d.update(seed=d["seed"] + 1), "beat 1, .* refused"),
        (lambda d: d["hashes"].insert(1, "0"), "beat 2, .* hashes differ"),
        (
            lambda d: d.update(ticks=400, commands=[c for c in d["commands"] if c[0] < 400]),
            "not over",
        ),
    ],
)
def test_an_edited_replay_says_where_it_diverges(change, cause):
    with pytest.raises(Diverged, match=cause):
        hashes_of(edited(change))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: d.update(version=2), "upgrade apnap"),
        (lambda d: d.update(ticks=10**9), "ticks: expected a number from 0"),
        (lambda d: d["armies"].pop(), "needs two armies"),
        (lambda d: d["armies"][0]["main"].update(Nothing=1), "not among the replay's cards"),
        (lambda d: d["armies"][0]["main"].update(Plains=1), "needs 100 cards"),
        (lambda d: d["commands"][0][2].update(kind="paly"), r"commands\[0\]\[2\].kind.*'play'"),
        (lambda d: d["commands"][0].pop(), "a tick, a seat and a command"),
    ],
)
def test_a_malformed_replay_is_refused(change, cause):
    with pytest.raises(apnap.InvalidInput, match=f"edited.json: .*{cause}"):
        edited(change)


VALUES = st.one_of(
    st.integers(), st.booleans(), st.just("cast"), st.lists(st.integers(), max_size=2)
)
FIELDS = st.sampled_from(["unit", "target", "hex", "card", "verb", "answers", "auto_pay"])


@given(
    st.sampled_from(["move", "block", "play", "concede"]),
    st.dictionaries(FIELDS, VALUES, max_size=3),
)
def test_a_command_is_refused_or_read_back_as_written(kind, fields):
    try:
        command = read_command(Node({"kind": kind, **fields}, "command"))
    except apnap.InvalidInput:
        return
    assert read_command(Node(command.to_dict(), "command")) == command
