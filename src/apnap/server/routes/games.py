"""Games: replaying, reviewing and playing them."""

import secrets
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from apnap.agents.sitting import HUMAN
from apnap.api.origins import number_within
from apnap.api.sight import player_name
from apnap.core.errors import InvalidInput
from apnap.server.envelope import Answer, Asked, Data, answer
from apnap.server.errors import Outdated
from apnap.server.routes.files import TAKES_A_FILE, Source, Upload, download
from apnap.server.routes.runs import verdict_of
from apnap.server.shapes import games as shapes
from apnap.server.shapes.common import Agent, Name, Run, Seed
from apnap.server.store import Item
from apnap.server.work import games
from apnap.server.workbench import Bench

router = APIRouter(tags=["games"])

Summary = Answer[shapes.GameSummary]


class Opponent(Asked):
    agent: Agent = "heuristic"
    seed: Seed | None = None


class NewGame(Opponent):
    """The first deck is yours."""

    decks: Annotated[list[Name], Field(min_length=2, max_length=4)]


class Takeover(Opponent):
    move: int
    seat: int


class Action(Asked):
    """`revision` is the game's as it was seen, so that a second click answers no other choice."""

    revision: int
    action: Literal["choose", "pass_on", "undo", "concede"] = "choose"
    index: Annotated[int, Field(ge=0, le=2**31)] = 0


class AskedReview(Asked):
    seat: int


def add_game(
    bench: Bench, draft: games.Draft, title: str, names: Sequence[str], **more: Any
) -> Data:
    summary = draft.summary | {"title": title, "names": names, "seats": None} | more
    item = bench.store.add("game", summary | {"notes": draft.notes}, {"file": draft.file})
    return answer(item.to_dict())


def _seated(asked: Opponent, seat: int, players: int) -> Data:
    seats = [HUMAN if each == seat else asked.agent for each in range(players)]
    return {"seats": seats, "seed": secrets.randbits(48) if asked.seed is None else asked.seed}


def _stored(bench: Bench, game: int) -> tuple[Item, bytes]:
    item = bench.store.item(game, "game")
    return item, bench.store.part(item, "file")


def _seat(item: Item, seat: int) -> int:
    return number_within(seat, "the seat", 0, item.summary["players"] - 1)


@router.get("/games", response_model=Answer[shapes.Games])
def list_games(bench: Bench) -> Data:
    return answer({"games": [item.to_dict() for item in bench.store.all("game")]})


@router.post("/games", response_model=Summary)
def new_game(bench: Bench, asked: NewGame) -> Data:
    seated = _seated(asked, 0, len(asked.decks))
    draft = bench.desk(games.deal, [bench.deck(each) for each in asked.decks], **seated)
    names = [bench.deck_name(each) for each in asked.decks]
    return add_game(bench, draft, " against ".join(names), names, **seated)


@router.post("/games/files", response_model=Summary, openapi_extra=TAKES_A_FILE)
def upload_game(bench: Bench, content: Upload, source: Source) -> Data:
    """The body is a save or a replay."""
    draft = bench.desk(games.read, content, source)
    return add_game(bench, draft, source, [*map(player_name, range(draft.summary["players"]))])


@router.get("/games/{game}", response_model=Answer[shapes.Game])
def show_game(bench: Bench, game: int) -> Data:
    item, file = _stored(bench, game)
    outline = bench.desk(games.outline, file)
    return answer(item.to_dict() | outline | {"notes": item.summary["notes"] + outline["notes"]})


@router.delete("/games/{game}", response_model=Answer[Data])
def delete_game(bench: Bench, game: int) -> Data:
    bench.store.remove(bench.store.item(game, "game"))
    for review in bench.runner.all("review"):
        if review["about"]["game"] == game:
            bench.runner.remove(review["id"])
    return answer()


@router.get("/games/{game}/file", response_class=Response)
def download_game(bench: Bench, game: int) -> Response:
    item, file = _stored(bench, game)
    return download(file, item.summary["title"], ".apnap")


@router.get("/games/{game}/frames/{move}", response_model=Answer[shapes.Frame])
def show_frame(bench: Bench, game: int, move: int, seat: int = 0, everything: bool = False) -> Data:
    return answer(bench.desk(games.frame, _stored(bench, game)[1], move, seat, everything))


@router.post("/games/{game}/branches", response_model=Summary)
def take_over(bench: Bench, game: int, asked: Takeover) -> Data:
    """A new game, which goes on from after so many moves of this one."""
    item, file = _stored(bench, game)
    seated = _seated(asked, _seat(item, asked.seat), item.summary["players"])
    draft = bench.desk(games.branch, file, asked.move, **seated)
    title = f"{item.summary['title']:.200}, from move {asked.move}"
    return add_game(bench, draft, title, item.summary["names"], **seated)


@router.post("/games/{game}/moves", response_model=Summary)
def act(bench: Bench, game: int, asked: Action) -> Data:
    """The agents then play until it is your choice again."""
    item, file = _stored(bench, game)
    seats, seed = item.summary["seats"], item.summary.get("seed", 0)
    if seats is None:
        raise InvalidInput("this game is a replay: take it over to play on")
    if asked.revision != item.revision:
        raise Outdated("the game has gone on since you saw it")
    draft = bench.desk(games.act, file, seats, seed, asked.action, asked.index)
    return answer(bench.store.change(item, draft.summary, {"file": draft.file}).to_dict())


@router.post("/games/{game}/reviews", response_model=Answer[Run])
def start_review(bench: Bench, game: int, asked: AskedReview) -> Data:
    item, file = _stored(bench, game)
    seat = _seat(item, asked.seat)
    about = {"game": game, "revision": item.revision, "seat": seat}
    return bench.start("review", item.summary["title"], about, games.review, file=file, seat=seat)


@router.get("/reviews/{run}", response_model=Answer[shapes.Review])
def show_review(bench: Bench, run: int) -> Response:
    """The verdict of `apnap review`."""
    return verdict_of(bench, run, "review")
