"""What is modelled: cards by set, and the rules by clause."""

from fastapi import APIRouter, Response

from apnap.server.envelope import Answer, Data
from apnap.server.routes.runs import verdict_of
from apnap.server.shapes import coverage as shapes
from apnap.server.shapes.common import Name, Run
from apnap.server.work import coverage
from apnap.server.workbench import Bench

router = APIRouter(tags=["coverage"])


@router.post("/coverage", response_model=Answer[Run])
def start_coverage(bench: Bench) -> Data:
    about = {"card_data": bench.setting.cards.revision}
    return bench.start("coverage", "Supported cards", about, coverage.every_set)


@router.get("/coverage/{run}", response_model=Answer[shapes.Coverage])
def show_coverage(bench: Bench, run: int) -> Response:
    """The verdict of `apnap cards coverage --by-set`, with each set's code and date."""
    return verdict_of(bench, run, "coverage")


@router.get("/sets/{code}", response_model=Answer[shapes.SetCoverage])
def show_set(bench: Bench, code: Name) -> Data:
    """The verdict of `apnap cards coverage --set`."""
    return bench.desk(coverage.one_set, code)


@router.post("/ledger", response_model=Answer[Run])
def start_ledger(bench: Bench) -> Data:
    about = {"card_data": bench.setting.cards.revision}
    return bench.start("ledger", "Tested rules", about, coverage.ledger)


@router.get("/ledger/{run}", response_model=Answer[shapes.Ledger])
def show_ledger(bench: Bench, run: int) -> Response:
    """The verdict of `apnap rules`."""
    return verdict_of(bench, run, "ledger")
