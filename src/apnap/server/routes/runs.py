"""Long runs of any kind: following, cancelling and deleting them."""

from fastapi import APIRouter, Response

from apnap.server.envelope import Answer, Data, Shape, answer
from apnap.server.runner import KINDS
from apnap.server.shapes.common import Run, RunKind
from apnap.server.work.running import encoded
from apnap.server.workbench import Bench

router = APIRouter(tags=["runs"])


class Runs(Shape):
    runs: list[Run]


def verdict_of(bench: Bench, run: int, kind: str) -> Response:
    """That of a finished run, as it is stored."""
    verdict = bench.store.part(bench.store.item(run, kind), "verdict")
    return Response(verdict, media_type="application/json")


def answer_holding(result: bytes) -> Response:
    """An answer around stored JSON, which may be too large to be worth parsing."""
    before, _, after = encoded(answer()).rpartition(b"{}")
    return Response(before + result + after, media_type="application/json")


@router.get("/runs", response_model=Answer[Runs])
def list_runs(bench: Bench, kind: RunKind | None = None) -> Data:
    return answer({"runs": bench.runner.all(*([kind] if kind else KINDS))})


@router.get("/runs/{run}", response_model=Answer[Run])
def show_run(bench: Bench, run: int) -> Data:
    return answer(bench.runner.describe(run))


@router.post("/runs/{run}/cancel", response_model=Answer[Run])
def cancel_run(bench: Bench, run: int) -> Data:
    """A goldfish run keeps the games that have finished, unless it is cancelled twice."""
    bench.runner.cancel(run)
    return answer(bench.runner.describe(run))


@router.delete("/runs/{run}", response_model=Answer[Data])
def delete_run(bench: Bench, run: int) -> Data:
    bench.runner.remove(run)
    return answer()
