"""The far end of a room: its process, and the clock that drives its host."""

import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Literal, NamedTuple

from apnap.beat.armies import STARTERS, army_of, starter_deck
from apnap.beat.guide import Guide, SparringPartner
from apnap.beat.match import Match
from apnap.beat.replays import parse_replay
from apnap.beat.seats import Seat
from apnap.beat.styles import STYLES
from apnap.core.errors import Error
from apnap.core.files import decode
from apnap.core.jobs import reply_to
from apnap.server.beat.hosting import Host, Record, record_of
from apnap.server.beat.projector import Projector
from apnap.server.beat.referee import Referee
from apnap.server.work.decks import Filed, opened
from apnap.server.work.setting import Setting

PERSON, GUIDE = "person", "guide"
EMPTY_SECONDS = 30 * 60  # after which a room with nobody in it is closed

_FRAME_SECONDS = 0.04
_HELD_FRAME_SECONDS = 0.2


class Note(NamedTuple):
    """What the server tells a room's process."""

    kind: Literal["join", "leave", "message", "close"]
    seat: int = 0
    visit: int = 0
    text: str = ""


@dataclass(frozen=True)
class Terms:
    """`opponent` is a style, `PERSON` or `GUIDE`."""

    decks: Sequence[Filed]
    opponent: str
    seed: int
    pace: float


def referee_for(setting: Setting, terms: Terms) -> Referee:
    decks = [
        starter_deck(each.name)
        if each.name in STARTERS and each.file is None
        else opened(setting, each)
        for each in terms.decks
    ]
    match = Match([army_of(deck) for deck in decks], terms.seed)
    if terms.opponent == PERSON:
        return Referee(match, terms.pace)
    if terms.opponent == GUIDE:
        return Referee(match, terms.pace, SparringPartner(Seat(match, 1)), Guide())
    return Referee(match, terms.pace, STYLES[terms.opponent](Seat(match, 1)))


def projector_for(file: bytes, source: str) -> Projector:
    return Projector(parse_replay(file.decode(), source))


def checked(_: Setting, content: bytes, source: str) -> Record:
    """A file that a user sent, once it has been played through."""
    replay = parse_replay(decode(content, source), source)
    match = replay.begin()
    replay.play_to(match, replay.ticks)
    return record_of(match)


def keep_room(pipe: Connection) -> None:
    """It is sent what makes its host, and replies. Then notes come in, and its outbox goes out."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server answers Ctrl-C for all.
    hosts: list[Host] = []

    def open_up() -> None:
        make: Callable[[], Host] = pipe.recv()
        hosts.append(make())

    with suppress(EOFError, OSError):
        pipe.send_bytes(reply_to(open_up))
        for host in hosts:
            try:
                _run(pipe, host)
            except Error as error:
                pipe.send(str(error))
            finally:
                host.close()
                _flush(pipe, host)


def _run(pipe: Connection, host: Host) -> None:
    last = last_visited = time.monotonic()
    while last - last_visited < EMPTY_SECONDS:
        has_note = pipe.poll(_FRAME_SECONDS if host.rate else _HELD_FRAME_SECONDS)
        now = time.monotonic()
        host.advance(now - last)
        last, last_visited = now, now if host.visits else last_visited
        if has_note:
            note: Note = pipe.recv()
            if note.kind == "close":
                return
            _deliver(host, note)
        host.publish()
        _flush(pipe, host)


def _deliver(host: Host, note: Note) -> None:
    if note.kind == "join":
        host.join(note.seat, note.visit)
    elif note.kind == "leave":
        host.leave(note.seat)
    else:
        host.hear(note.seat, note.text)


def _flush(pipe: Connection, host: Host) -> None:
    while host.outbox:
        pipe.send(host.outbox.pop(0))
