"""Goldfish: properties, runs and their search trees."""

from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from apnap.goldfish.conditions.compiling import MAX_CODE_LENGTH
from apnap.goldfish.runs.entry import MOST_GAMES
from apnap.goldfish.trials import MOST_NODES, MOST_PROPERTIES, MOST_WORLDS, Effort
from apnap.server.envelope import Answer, Asked, Data, answer
from apnap.server.routes.files import TAKES_A_FILE, Source, Upload, download
from apnap.server.routes.runs import answer_holding, verdict_of
from apnap.server.shapes import goldfish as shapes
from apnap.server.shapes.common import Name, Run, Seed
from apnap.server.work import goldfish
from apnap.server.workbench import Bench

router = APIRouter(prefix="/goldfish", tags=["goldfish"])

Text = Annotated[str, Field(max_length=2 * MAX_CODE_LENGTH)]
Few = Annotated[int, Field(ge=0, le=7)]


class English(Asked):
    deck: Name
    text: Text


class Code(English):
    when: Name
    code: Text


class AskedProperty(Asked):
    """With no `confidence`, its code is manual."""

    when: Name
    code: Text
    text: Text = ""
    confidence: shapes.Confidence | None = None
    notes: Annotated[list[Text], Field(max_length=100)] = []


class AskedGoldfish(Asked):
    """The options are those of `apnap.goldfish.run`."""

    deck: Name
    versus: Name | None = None
    properties: Annotated[list[AskedProperty], Field(min_length=1, max_length=MOST_PROPERTIES)]
    games: Annotated[int, Field(ge=1, le=MOST_GAMES)] = 1000
    seed: Seed = 0
    mulligans: Few = 0
    keep: tuple[Few, Few] | None = None
    on_the_draw: bool = False
    hand: Annotated[list[Name], Field(max_length=7)] = []
    blanks: bool = False
    instant_speed: bool = False
    mode: Literal["best-first", "exhaustive"] = "best-first"
    nodes: Annotated[int, Field(ge=1, le=MOST_NODES)] | None = None
    worlds: Annotated[int, Field(ge=0, le=MOST_WORLDS)] = Effort.worlds


@router.post("/english", response_model=Answer[shapes.Property])
def compile_english(bench: Bench, asked: English) -> Data:
    return answer(bench.desk(goldfish.compile_english, bench.deck(asked.deck), asked.text))


@router.post("/code", response_model=Answer[shapes.Property])
def check_code(bench: Bench, asked: Code) -> Data:
    deck = bench.deck(asked.deck)
    return answer(bench.desk(goldfish.check_code, deck, asked.when, asked.code, asked.text))


@router.post("", response_model=Answer[Run])
def start_goldfish(bench: Bench, asked: AskedGoldfish) -> Data:
    wishes = "; ".join(each.text or each.when for each in asked.properties)
    return bench.start(
        "goldfish",
        f"{bench.deck_name(asked.deck)}: {wishes:.200}",
        {"deck": asked.deck},
        goldfish.run,
        filed=bench.deck(asked.deck),
        versus=None if asked.versus is None else bench.deck(asked.versus),
        **asked.model_dump(exclude={"deck", "versus"}),
    )


@router.post("/files", response_model=Answer[Run], openapi_extra=TAKES_A_FILE)
def upload_goldfish(bench: Bench, content: Upload, source: Source) -> Data:
    """The body is what `apnap goldfish --save` wrote."""
    deck, parts = bench.desk(goldfish.read, content, source)
    return answer(bench.runner.adopt("goldfish", f"{deck:.200}: {source}", parts))


@router.get("/{run}", response_model=Answer[shapes.Goldfish])
def show_goldfish(bench: Bench, run: int) -> Response:
    """The verdict of `apnap goldfish`, with `trees`, and `rates` in each row of `by_turn`."""
    return verdict_of(bench, run, "goldfish")


@router.get("/{run}/trees/{tree}", response_model=Answer[shapes.Tree])
def show_tree(bench: Bench, run: int, tree: int) -> Response:
    return answer_holding(bench.store.part(bench.store.item(run, "goldfish"), f"tree {tree}"))


@router.get("/{run}/file", response_class=Response)
def download_goldfish(bench: Bench, run: int) -> Response:
    item = bench.store.item(run, "goldfish")
    return download(bench.store.part(item, "file"), item.summary["title"], ".json")
