"""War Beat: opening matches, taking seats, and replays."""

import secrets
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Response, WebSocket
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from apnap.beat import guide
from apnap.beat.armies import STARTERS
from apnap.core.errors import Error, Illegal, InvalidInput
from apnap.server.beat import shapes, work
from apnap.server.beat.lobby import REPLAY, Table
from apnap.server.beat.room import Room
from apnap.server.beat.sockets import attend, turn_away
from apnap.server.beat.wire import FASTEST, SLOWEST, Told
from apnap.server.envelope import Answer, Asked, Data, answer
from apnap.server.errors import NotFound
from apnap.server.routes.files import TAKES_A_FILE, Source, Upload, download
from apnap.server.shapes.common import Name, Seed
from apnap.server.work.decks import Filed
from apnap.server.workbench import Bench

router = APIRouter(tags=["beat"])

Seated = Answer[shapes.BeatSeat]
_HAS_A_SOCKET: dict[int | str, dict[str, Any]] = {
    "1XX": {"model": Told, "description": "As a WebSocket, what it sends"}
}


class NewBeatMatch(Asked):
    """The first deck is yours. `pace` multiplies the 20 ticks of a second."""

    decks: list[Name] = Field(list(STARTERS), min_length=2, max_length=2)
    opponent: shapes.BeatOpponent = "reader"
    pace: Annotated[float, Field(ge=SLOWEST, le=FASTEST)] = 1
    seed: Seed | None = None


def _described(table: Table) -> Data:
    return {"id": table.id, "names": table.names, "opponent": table.opponent}


def _seated(table: Table, seat: int) -> Data:
    own = {"key": table.keys[seat], "seat": seat, "invitation": table.invitation}
    return answer(_described(table) | own | {"replay": table.room.replay})


def _seed(asked: NewBeatMatch) -> int:
    if asked.seed is None:
        return guide.SEED if asked.opponent == work.GUIDE else secrets.randbits(63)
    if asked.opponent == work.PERSON:
        raise InvalidInput("seed: whoever knew it would know the other person's cards")
    return asked.seed


@router.get("/beat", response_model=Answer[shapes.BeatLobby])
def show_lobby(bench: Bench) -> Data:
    return answer(
        {
            "starters": [{"id": key, "name": name} for key, name in STARTERS.items()],
            "matches": [_described(each) for each in bench.lobby.tables if not each.room.record],
            "replays": [item.to_dict() for item in bench.store.all(REPLAY)],
        }
    )


@router.post("/beat/matches", response_model=Seated)
def open_match(bench: Bench, asked: NewBeatMatch) -> Data:
    decks = [Filed(key) if key in STARTERS else bench.deck(key) for key in asked.decks]
    names = [STARTERS.get(key) or bench.deck_name(key) for key in asked.decks]
    terms = work.Terms(decks, asked.opponent, _seed(asked), asked.pace)
    return _seated(bench.lobby.open_table(terms, names), 0)


@router.delete("/beat/matches/{match}", response_model=Answer[Data])
def close_match(bench: Bench, match: str) -> Data:
    """What has been played of it is kept as a replay."""
    for table in bench.lobby.tables:
        if table.id == match:
            table.room.close()
            return answer()
    raise NotFound("there is no such match: it may have been closed")


@router.get("/guest/beat/invitations/{invitation}", response_model=Answer[shapes.BeatMatch])
def show_invitation(bench: Bench, invitation: str) -> Data:
    return answer(_described(bench.lobby.invited(invitation)))


@router.post("/guest/beat/invitations/{invitation}", response_model=Seated)
def accept_invitation(bench: Bench, invitation: str) -> Data:
    return _seated(bench.lobby.accept(invitation), 1)


@router.get("/guest/beat/seats/{key}", response_model=Seated, responses=_HAS_A_SOCKET)
def show_seat(bench: Bench, key: str) -> Data:
    return _seated(*bench.lobby.seat(key))


@router.websocket("/guest/beat/seats/{key}")
async def take_seat(bench: Bench, socket: WebSocket, key: str) -> None:
    await socket.accept()
    try:
        table, seat = bench.lobby.seat(key)
    except Error as error:
        await turn_away(socket, str(error))
    else:
        await attend(socket, table.room, seat)


@router.get("/guest/beat/seats/{key}/file", response_class=Response)
def download_own_replay(bench: Bench, key: str) -> Response:
    table, _ = bench.lobby.seat(key)
    if table.room.record is None:
        raise Illegal("a replay holds both players' secrets, so there is none until the end")
    return download(table.room.record.file, " against ".join(table.names), ".json")


@router.post("/beat/replays", response_model=Answer[shapes.BeatReplay], openapi_extra=TAKES_A_FILE)
def upload_replay(bench: Bench, content: Upload, source: Source) -> Data:
    return answer(bench.lobby.keep(bench.desk(work.checked, content, source), None).to_dict())


@router.get(
    "/beat/replays/{replay}", response_model=Answer[shapes.BeatReplay], responses=_HAS_A_SOCKET
)
def show_replay(bench: Bench, replay: int) -> Data:
    return answer(bench.store.item(replay, REPLAY).to_dict())


@router.websocket("/beat/replays/{replay}")
async def watch_replay(bench: Bench, socket: WebSocket, replay: int) -> None:
    def open_room() -> Room:
        file = bench.store.part(bench.store.item(replay, REPLAY), "file")
        return bench.lobby.open_room(partial(work.projector_for, file, f"replay {replay}"))

    await socket.accept()
    try:
        room = await run_in_threadpool(open_room)
    except Error as error:
        await turn_away(socket, str(error))
        return
    try:
        await attend(socket, room, 0)
    finally:
        await run_in_threadpool(room.close)


@router.delete("/beat/replays/{replay}", response_model=Answer[Data])
def delete_replay(bench: Bench, replay: int) -> Data:
    bench.store.remove(bench.store.item(replay, REPLAY))
    return answer()


@router.get("/beat/replays/{replay}/file", response_class=Response)
def download_replay(bench: Bench, replay: int) -> Response:
    item = bench.store.item(replay, REPLAY)
    return download(
        bench.store.part(item, "file"), " against ".join(item.summary["names"]), ".json"
    )
