"""Matches between decks, and their games."""

import json
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from apnap.core.errors import InvalidInput
from apnap.server.envelope import Answer, Asked, Data, answer
from apnap.server.errors import NotFound
from apnap.server.routes.games import add_game
from apnap.server.routes.runs import answer_holding, verdict_of
from apnap.server.shapes import matches as shapes
from apnap.server.shapes.common import Agent, Name, Run, Seed
from apnap.server.shapes.games import GameSummary
from apnap.server.work import matches
from apnap.server.workbench import Bench

router = APIRouter(prefix="/matches", tags=["matches"])

MOST_ENTRANTS = 24
MOST_GAMES = 20_000  # in all, since every one is kept


class Entrant(Asked):
    deck: Name
    agent: Agent = "heuristic"


class AskedMatches(Asked):
    """`games` is for each match. With `field`, only the first entrant meets the others."""

    entrants: Annotated[list[Entrant], Field(min_length=2, max_length=MOST_ENTRANTS)]
    games: Annotated[int, Field(ge=1)] = 100
    seed: Seed = 0
    field: bool = False


@router.post("", response_model=Answer[Run])
def start_matches(bench: Bench, asked: AskedMatches) -> Data:
    count = len(asked.entrants)
    total = asked.games * (count - 1 if asked.field else count * (count - 1) // 2)
    if total > MOST_GAMES:
        raise InvalidInput(
            f"that is {total:,} games, and the workbench keeps at most {MOST_GAMES:,} of a run:"
            " `apnap sim` plays any number"
        )
    names = [bench.deck_name(each.deck) for each in asked.entrants]
    title = " against ".join(names) if count == 2 else f"{names[0]} and {count - 1} others"
    return bench.start(
        "match",
        title,
        {},
        matches.play,
        entrants=[(bench.deck(each.deck), each.agent) for each in asked.entrants],
        games=asked.games,
        seed=asked.seed,
        is_field=asked.field,
    )


@router.get("/{run}", response_model=Answer[shapes.Tournament])
def show_matches(bench: Bench, run: int) -> Response:
    """The standings and the matrix of `apnap sim`."""
    return verdict_of(bench, run, "match")


@router.get("/{run}/{match}/games", response_model=Answer[shapes.PlayedGames])
def list_played_games(bench: Bench, run: int, match: int) -> Response:
    games = bench.store.part(bench.store.item(run, "match"), matches.listing_part(match))
    return answer_holding(b'{"games":%b}' % games)


@router.post("/{run}/{match}/games/{number}", response_model=Answer[GameSummary])
def open_played_game(bench: Bench, run: int, match: int, number: int) -> Data:
    """Put one game among the stored ones, unless it is there already."""
    store, origin = bench.store, [run, match, number]
    for game in store.all("game"):
        if game.summary.get("origin") == origin:
            return answer(game.to_dict())
    item = store.item(run, "match")
    rows = json.loads(store.part(item, matches.listing_part(match)))
    if not 0 <= number < len(rows):
        raise NotFound(f"the games of that match are numbered from 0 to {len(rows) - 1}")
    draft = bench.desk(
        matches.open_game, store.part(item, matches.pack_part(match, number)), number
    )
    result = json.loads(store.part(item, "verdict"))["result"]
    entrants = [result["meetings"][match][side] for side in rows[number]["sides"]]
    names = [result["standings"][entrant]["name"] for entrant in entrants]
    title = f"{' against '.join(names)}, game {number + 1}"
    return add_game(bench, draft, title, names, origin=origin)
