"""Riftbound practice. Nothing is stored: a position's text holds every step taken in it."""

from collections.abc import Callable

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from apnap.core.errors import InvalidInput, Unsupported
from apnap.core.files import decode
from apnap.core.verdict import Outcome, Verdict
from apnap.riftbound.edition import NOTICE, limits_of, verdict_for
from apnap.riftbound.examples import examples
from apnap.server.envelope import Answer, Data
from apnap.server.errors import status_of
from apnap.server.routes.files import TAKES_A_FILE, Source, Upload
from apnap.server.shapes import riftbound as shapes
from apnap.server.work import riftbound
from apnap.server.workbench import Bench

router = APIRouter(prefix="/riftbound", tags=["riftbound"])


def _answered(bench: Bench, work: Callable[..., Data], *texts: str) -> Data | Response:
    """A position that cannot be read is refused under Riftbound's edition, and not Magic's."""
    try:
        return bench.desk(work, *texts)
    except (InvalidInput, Unsupported) as error:
        return JSONResponse(verdict_for(error).to_dict(), status_of(error))


def _answer(result: Data) -> Data:
    return Verdict(Outcome.SUPPORTED, "", (), limits_of(None), result).to_dict()


@router.get("", response_model=Answer[shapes.RiftAbout])
def about_riftbound() -> Data:
    files = [{"name": name, "position": text} for name, text in examples().items()]
    return _answer({"notice": NOTICE, "examples": files})


@router.post("/files", response_model=Answer[shapes.RiftFile], openapi_extra=TAKES_A_FILE)
def read_position(content: Upload, source: Source) -> Data:
    """A file's text, whatever its encoding."""
    return _answer({"name": source, "position": decode(content, source)})


@router.post("/actions", response_model=Answer[shapes.RiftActions])
def list_actions(bench: Bench, asked: shapes.RiftPosition) -> Data | Response:
    """The verdict of `apnap riftbound actions`, with the moves that led there."""
    return _answered(bench, riftbound.actions, asked.position)


@router.post("/may", response_model=Answer[shapes.RiftOutcome])
def ask_about_step(bench: Bench, asked: shapes.RiftQuestion) -> Data | Response:
    """The verdict of `apnap riftbound may`. Any of the five outcomes is an answer, with 200."""
    return _answered(bench, riftbound.may, asked.position, asked.step)


@router.post("/review", response_model=Answer[shapes.RiftReview])
def review_log(bench: Bench, asked: shapes.RiftPosition) -> Data | Response:
    """The verdict of `apnap riftbound review`."""
    return _answered(bench, riftbound.review, asked.position)
