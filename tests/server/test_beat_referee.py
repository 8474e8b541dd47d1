"""A live match with no sockets, and a clock that the test turns."""

import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apnap.beat import guide
from apnap.beat.match import Match
from apnap.beat.replays import parse_replay
from apnap.beat.seats import Seat
from apnap.beat.styles import STYLES
from apnap.beat.views import view_of
from apnap.beat.world.clock import BEAT, INPUT_DELAY
from apnap.server.beat.hosting import Letter
from apnap.server.beat.referee import MOST_COMMANDS, Referee
from beat.chaos import run_riot
from beat.scene import FLANK, GATE, Scene, creature, starters


class Table:
    """`told` has what each seat was sent."""

    def __init__(self, match, pace=1, style=None, guided=None):
        self.match = match
        self.referee = Referee(match, pace, style and style(Seat(match, 1)), guided)
        self.told, self.records = ([], []), []
        for seat in (0,) if style else (0, 1):
            self.referee.join(seat, seat)
        self.wait(0 if style else 3)

    def wait(self, seconds):
        for step in [0.125] * int(8 * seconds) or [0]:
            self.referee.advance(step)
            self.referee.publish()
        while self.referee.outbox:
            item = self.referee.outbox.pop(0)
            if isinstance(item, Letter):
                self.told[item.visit].append(json.loads(item.text))
            else:
                self.records.append(item)

    def say(self, seat, kind, **fields):
        """Returns why it was refused, if it was at once."""
        before = len(self.told[seat])
        self.referee.hear(seat, json.dumps({"kind": kind, **fields}))
        self.wait(0)
        return "".join(each.get("reason", "") for each in self.told[seat][before:])

    def command(self, seat, kind, **fields):
        return self.say(seat, "commands", commands=[{"kind": kind, **fields}])

    def pulse(self, seat=0):
        return [each["pulse"] for each in self.told[seat] if "pulse" in each][-1]


def alone(scene):
    return Table(scene.match, style=STYLES["turtle"])


@pytest.mark.parametrize(("pace", "ticks"), [(0.25, 10), (1, 40), (4, 160)])
def test_the_pace_alone_says_how_many_ticks_two_seconds_are(pace, ticks):
    table = Table(Scene().match, pace)
    before = table.match.tick
    table.wait(2 + 0.125)
    assert table.match.tick - before == int(ticks * 2.125 / 2)


def test_a_stall_is_not_made_up_for():
    table = Table(Scene().match)
    before = table.match.tick
    table.referee.advance(60)
    assert table.match.tick - before <= 5


def test_both_peoples_commands_are_obeyed_on_the_same_tick():
    scene = Scene()
    units = [scene.put(seat, creature(1, 1)) for seat in (0, 1)]
    table = Table(scene.match)
    due = scene.match.tick + INPUT_DELAY
    for seat in (1, 0):
        table.command(seat, "hold", unit=units[seat])
    table.wait(1)
    assert sorted((each.tick, each.seat) for each in scene.match.log) == [(due, 0), (due, 1)]


def test_only_its_sender_is_told_why_a_command_is_illegal():
    scene = Scene()
    theirs = scene.put(1, creature(1, 1))
    table = Table(scene.match)
    table.command(0, "hold", unit=theirs)
    table.wait(1)
    assert {"kind": "refused", "reason": "that is no unit of yours"} in table.told[0]
    assert all(each["kind"] == "update" for each in table.told[1])


def test_secrets_change_no_byte_and_no_message_of_the_other_seats_until_the_reveal():
    tables = []
    for card, attacks in (("Shock", True), ("Craw Wurm", False)):
        scene = Scene()
        held, raider = scene.give(0, card, "Mountain"), scene.put(0, creature(2, 2), GATE)
        tables.append(table := Table(scene.match))
        for _ in range(9):
            if attacks:
                table.command(0, "attack", unit=raider, target=1)
                table.say(
                    0, "draft", number=1, command={"kind": "play", "card": held, "verb": "cast"}
                )
            table.wait(1)
    assert tables[0].told[1] == tables[1].told[1]
    assert any(each["kind"] == "draft" and each["draft"]["question"] for each in tables[0].told[0])
    for table in tables:
        table.wait(1)
    assert tables[0].told[1] != tables[1].told[1]


def test_the_view_that_was_last_sent_is_never_stale():
    table = Table(Match(starters(), 2))
    for _ in run_riot(random.Random(2), table.match, 5):
        assert [table.referee.view(seat) for seat in (0, 1)] == [
            view_of(table.match, seat) for seat in (0, 1)
        ]


def test_a_face_is_sent_once_to_each_socket():
    table = Table(Match(starters(), 2))
    table.wait(20)
    sent = [key for each in table.told[0] if each["view"] for key in each["view"]["faces"]]
    assert sorted(sent) == sorted(table.referee.view(0).faces)
    table.referee.join(0, 0)
    table.wait(0)
    assert sorted(table.told[0][-1]["view"]["faces"]) == sorted(sent)


def test_time_stands_for_a_dropped_player_unless_the_other_plays_on():
    table = Table(Scene().match)
    table.referee.leave(1)
    stopped = table.match.tick
    table.wait(5)
    assert (table.pulse()["hold"], table.match.tick) == ("away", stopped)
    assert table.command(0, "hold", unit=5) == "the match is waiting"
    table.referee.join(1, 1)
    table.wait(2)
    assert (table.pulse(1)["hold"], table.match.tick) == ("countdown", stopped)
    table.referee.leave(1)
    table.say(0, "resume")
    table.wait(2)
    assert table.match.tick > stopped
    table.referee.join(1, 1)
    table.wait(0)
    assert table.pulse(1)["hold"] is None


@pytest.mark.parametrize("message", [{"kind": "pause"}, {"kind": "pace", "pace": 4}])
def test_neither_of_two_people_sets_the_clock(message):
    table = Table(Scene().match)
    assert "neither's to set" in table.say(1, **message)
    assert table.pulse()["rate"] == 20


def test_a_phase_is_hurried_once_both_are_ready_and_a_trick_stops_that():
    scene = Scene()
    shock, raider = scene.give(1, "Shock", "Mountain"), scene.put(0, creature(2, 2), GATE)
    scene.put(1, creature(1, 3), FLANK)
    scene.order(0, "attack", raider, 1)
    table = Table(scene.match)
    table.say(0, "ready")
    assert (table.pulse(1)["rate"], table.pulse(1)["is_ready"]) == (20, False)
    table.say(1, "ready")
    table.wait(2)
    assert (scene.view().timing.phase, table.pulse()["rate"]) == ("blocks", 20)
    table.say(0, "ready")
    table.command(1, "play", card=shock, verb="cast", answers=[raider], auto_pay=True)
    table.wait(0.5)
    assert (len(scene.view().stack), table.pulse()["is_ready"]) == (1, False)


def test_against_a_script_orders_are_obeyed_while_it_is_paused():
    scene = Scene()
    unit = scene.put(0, creature(1, 1))
    table = alone(scene)
    before = scene.match.tick
    table.wait(5)
    table.command(0, "attack", unit=unit, target=1)
    assert scene.find(unit).unit.plan.target == 1
    assert (table.pulse()["hold"], scene.match.tick) == ("paused", before + INPUT_DELAY + 1)


def test_a_match_is_recorded_once_whether_it_ends_or_is_closed():
    for concedes in (True, False):
        table = Table(Match(starters(), 1), 4, STYLES["reader"])
        table.say(0, "resume")
        table.wait(2)
        if concedes:
            table.command(0, "concede")
            table.wait(1)
            assert table.command(0, "concede") == "the match is over"
        table.referee.close()
        table.wait(0)
        (record,) = table.records
        assert record.summary["ending"] == (
            {"winner": 1, "reason": "concession"} if concedes else None
        )
        replay = parse_replay(record.file.decode(), "kept")
        replay.play_to(again := replay.begin(), replay.ticks)
        assert again.hash == table.match.hash


def test_a_seat_has_so_many_commands_a_beat_and_can_always_concede():
    table = Table(Scene().match)
    many = [{"kind": "hold", "unit": 5}] * MOST_COMMANDS
    assert table.say(0, "commands", commands=many) == ""
    assert "1,000 commands in a beat" in table.command(0, "hold", unit=5)
    assert table.command(1, "hold", unit=5) == table.command(0, "concede") == ""


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("{", "the message:1: is not JSON"),
        ("[" * 10_000, "nested too deeply"),
        ('{"kind": "redy"}', "kind: 'redy' is not known here.*'ready'"),
        (
            '{"kind": "commands", "commands": [{"kind": "hold"}]}',
            r"commands\[0\]: 'unit' is missing",
        ),
        ('{"kind": "pace", "pace": 1e99}', "pace: expected a number from 0.25 to 16"),
        ('{"kind": "ready", "seat": 1}', "'seat' is not a field here"),
    ],
    ids=["cut", "nested", "misspelt", "incomplete", "too fast", "extra"],
)
def test_a_malformed_message_is_told_why(text, reason):
    table = alone(Scene())
    table.referee.hear(0, text)
    table.wait(0)
    assert re.search(reason, table.told[0][-1]["reason"])


NUMBERS = st.one_of(st.integers(-2, 130), st.integers())
COMMANDS = st.fixed_dictionaries(
    {"kind": st.sampled_from(["play", "hold"])},
    optional={
        "card": NUMBERS,
        "verb": st.just("cast"),
        "way": NUMBERS,
        "answers": st.lists(NUMBERS),
    },
)
MESSAGES = st.one_of(
    st.fixed_dictionaries({"kind": st.just("draft"), "number": NUMBERS, "command": COMMANDS}),
    st.fixed_dictionaries({"kind": st.just("commands"), "commands": st.lists(COMMANDS)}),
    st.fixed_dictionaries({"kind": st.just("pace"), "pace": st.one_of(st.floats(), st.text())}),
    st.fixed_dictionaries({"kind": st.sampled_from(sorted(Referee.MESSAGES))}),
)


@given(st.lists(MESSAGES, max_size=4))
def test_no_message_stops_a_match(messages):
    table = alone(Scene())
    for message in messages:
        table.say(0, **message)
    before = table.match.tick
    table.say(0, "resume")
    table.wait(0.5)
    assert table.match.tick > before


def obey_lesson(table, title):
    """As a pupil who keeps a unit at home."""
    view = table.referee.view(0)
    units = [each for each in view.permanents if each.unit and each.seat == 0]
    if title in ("Build a land", "Summon a unit"):
        what = "building" if title == "Build a land" else "unit"
        offer = next(each for each in view.offers if each.needs_place == what)
        return table.command(0, "play", card=offer.card, verb=offer.verb, auto_pay=True)
    if title == "March":
        return table.command(0, "move", unit=units[0].id, hex=units[0].hex + 1)
    return table.say(0, "next_lesson")


def test_the_guide_stops_the_clock_for_each_of_its_lessons():
    table = Table(Match(starters(), guide.SEED), 4, guide.SparringPartner, guide.Guide())
    given = []
    while table.match.tick < 5 * BEAT:
        if lesson := table.pulse()["lesson"]:
            stopped = table.match.tick
            table.wait(1)
            assert table.match.tick == stopped
            assert lesson["title"] not in given
            given.append(lesson["title"])
            assert obey_lesson(table, lesson["title"]) == ""
        table.wait(0.125)
        assert sum(unit.seat for unit in table.match.world.board.units) <= 2
    assert (len(given), given[0], given[-1]) == (10, "This is your Nexus", "Now win")
