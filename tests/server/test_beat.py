"""War Beat's routes and sockets, on a real server."""

import json
import time
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from apnap.beat.replays import parse_replay
from apnap.decks.catalog.database import Database
from apnap.decks.catalog.location import locate
from apnap.server.beat import lobby
from apnap.server.beat.work import projector_for
from apnap.server.errors import Busy
from apnap.server.store import Store
from support.workbench import PATIENCE, serving

TOKEN = "a-secret-of-some-length"
SAMPLE = Path(__file__).parent.parent / "beat" / "replay_v1.json"


class Client:
    """`pulse` and `view` are the latest."""

    def __init__(self, socket):
        self.socket, self.pulse, self.view = socket, None, None

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"kind": kind, **fields}))

    def next(self):
        told = json.loads(self.socket.recv(PATIENCE))
        self.pulse, self.view = told.get("pulse", self.pulse), told.get("view") or self.view
        return told

    def until(self, **wanted):
        """The next message that has these fields, itself or in its pulse."""
        deadline = time.monotonic() + PATIENCE
        while not wanted.items() <= ((told := self.next()) | told.get("pulse", {})).items():
            assert told["kind"] != "closed", told
            assert time.monotonic() < deadline, told
        return told


@contextmanager
def at(workbench, path, **options):
    address = workbench.url.replace("http", "ws") + f"/api{path}"
    with connect(address, proxy=None, max_queue=None, **options) as socket:
        yield Client(socket)


def seat_of(seated):
    return f"/guest/beat/seats/{seated['key']}"


def test_a_match_is_played_and_kept(workbench):
    seated = workbench.post("/beat/matches", {"opponent": "all-in", "pace": 16, "seed": 3})
    assert "secrets" in workbench.refused("GET", f"{seat_of(seated)}/file")[1]
    assert seated["key"] not in str(workbench.get("/beat"))
    with at(workbench, seat_of(seated)) as client:
        client.until(hold="paused")
        offer = client.view["offers"][0]
        play = {"kind": "play", "card": offer["card"], "verb": offer["verb"], "hex": 0}
        client.send("commands", commands=[play, play | {"hex": client.view["territory"][0]}])
        assert client.until(kind="refused")["reason"] == "that hex is outside your territory"
        client.send("resume")
        while client.view["timing"]["beat"] < 2:
            client.next()
        client.send("commands", commands=[{"kind": "concede"}])
        client.until(hold="over")
    assert client.view["ending"]["winner"] == 1

    kept = workbench.get(f"/beat/replays/{workbench.get(seat_of(seated))['replay']}")
    assert (kept["ending"], kept["ticks"]) == (client.view["ending"], client.pulse["tick"])
    assert seated["id"] not in str(workbench.get("/beat")["matches"])
    file = workbench.http.get(f"/api/beat/replays/{kept['id']}/file").text
    assert file == workbench.http.get(f"/api{seat_of(seated)}/file").text
    assert [each.seat for each in parse_replay(file, "kept").log].count(0) == 2


def test_a_guest_needs_no_token_and_can_come_back(tmp_path):
    with serving(tmp_path, APNAP_TOKEN=TOKEN) as running:
        assert running.refused("POST", "/beat/matches", {})[0] == 401
        with pytest.raises(InvalidStatus, match="403"), at(running, "/beat/replays/1"):
            pass
        bearer = {"Authorization": f"Bearer {TOKEN}"}
        opened = running.http.post("/api/beat/matches", json={"opponent": "person"}, headers=bearer)
        seated = opened.json()["result"]
        invitation = f"/guest/beat/invitations/{seated['invitation']}"
        with at(running, seat_of(seated)) as host:
            host.until(hold="invitation")
            assert running.get(invitation)["names"] == ["Dawn Host", "Wild Hunt"]
            invited = running.post(invitation)
            assert "has been used" in running.refused("POST", invitation)[1]
            assert invited["key"] not in str(running.get(seat_of(seated)))
            with at(running, seat_of(invited)) as guest:
                host.until(hold="countdown")
                guest.until(hold="countdown")
            host.until(hold="away")
            with at(running, seat_of(invited)) as back:
                back.until(kind="update")
                assert back.view == guest.view
                with at(running, seat_of(invited)) as newest:
                    assert "another window" in back.until(kind="closed")["reason"]
                    newest.send("commands", commands=[{"kind": "concede"}])
                    host.until(hold="over")
        assert host.view["ending"] == {"winner": 0, "reason": "concession"}


def test_a_match_that_is_closed_or_cut_short_is_kept(tmp_path):
    with serving(tmp_path) as running:
        for closes in (True, False):
            seated = running.post("/beat/matches", {"pace": 16})
            with at(running, seat_of(seated)) as client:
                client.send("resume")
                while client.view is None or not client.view["permanents"]:
                    client.next()
                if closes:
                    running.call("DELETE", f"/beat/matches/{seated['id']}")
                    assert client.until(kind="closed")["reason"] == "the match was closed"
    replays = Store(Database.open(locate(next(map(str, tmp_path.glob("*.sqlite")))))).all("replay")
    assert [item.summary["ending"] for item in replays] == [None, None]


def test_a_replay_is_uploaded_and_watched_from_either_seat(workbench):
    kept = workbench.post("/beat/replays", b"\xef\xbb\xbf" + SAMPLE.read_bytes(), name="mine.json")
    assert kept.keys() >= {"names", "opponent", "ticks", "beats", "ending"}  # as they are stored
    with at(workbench, f"/beat/replays/{kept['id']}") as client:
        client.send("pause")
        client.send("seek", tick=900)
        early = client.until(tick=900, hold="paused")["view"] | {"faces": {}}
        client.send("seek", tick=kept["ticks"])
        assert client.until(hold="over")["view"]["ending"] == kept["ending"]
        client.send("seek", tick=900)
        assert client.until(tick=900)["view"] | {"faces": {}} == early
        client.send("look", seat=1)
        assert client.next()["view"]["seat"] == 1
        client.send("commands", commands=[])
        assert "'commands' is not known here" in client.until(kind="refused")["reason"]
    workbench.call("DELETE", f"/beat/replays/{kept['id']}")
    with at(workbench, f"/beat/replays/{kept['id']}") as client:
        assert f"there is no replay {kept['id']}" in client.until(kind="closed")["reason"]


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("matches", {"decks": ["dawn_host", "red_burn"]}, "needs a legendary creature"),
        ("matches", {"decks": ["dawn_host", "nothing"]}, "there is no deck 'nothing'"),
        ("matches", {"opponent": "person", "seed": 1}, "would know the other person's cards"),
        ("matches", {"pace": 100}, "pace: input should be less than or equal to 16"),
        ("replays", b"{", "mine.json:1: is not JSON"),
        ("replays", SAMPLE.read_bytes().replace(b'"seed": ', b'"seed": 1'), "diverges in beat 1"),
        ("replays", b" " * (9 << 20), "larger than the limit"),
    ],
    ids=["illegal", "unknown", "seed", "pace", "cut", "edited", "large"],
)
def test_what_cannot_be_played_is_told_why(workbench, path, body, reason):
    before = workbench.get("/beat")
    assert reason in workbench.refused("POST", f"/beat/{path}", body, name="mine.json")[1]
    assert workbench.get("/beat") == before


def test_a_socket_is_held_to_its_key_its_size_and_its_rate(workbench):
    seated = workbench.post("/beat/matches", {})
    with at(workbench, seat_of(seated)[:-1]) as client:
        assert "no such match" in client.until(kind="closed")["reason"]
    with at(workbench, seat_of(seated)) as client:
        for message in (b"bytes", " " * 20_000):
            client.socket.send(message)
            assert "text of at most 16,000" in client.until(kind="refused")["reason"]
        with suppress(ConnectionClosed):
            for _ in range(5_000):
                client.send("pause")
        assert "40 messages a second" in client.until(kind="closed")["reason"]
    with at(workbench, seat_of(seated)) as client:
        assert client.until(kind="update")["view"]["seat"] == 0


def test_only_so_many_rooms_are_open(monkeypatch):
    monkeypatch.setattr(lobby, "MOST_ROOMS", 1)
    make = partial(projector_for, SAMPLE.read_bytes(), "sample")
    with closing(lobby.Lobby(None, None)) as rooms:
        first = rooms.open_room(make)
        with pytest.raises(Busy, match="are open: close one"):
            rooms.open_room(make)
        first.close()
        assert rooms.open_room(make).is_open
