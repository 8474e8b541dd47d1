"""Every route answers with a verdict, and so does every failure."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, Generic, TypeVar

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict
from starlette.exceptions import HTTPException

from apnap.agents.naming import summary
from apnap.core.errors import Error, InvalidInput
from apnap.core.verdict import Outcome, Verdict
from apnap.server.errors import status_of

Data = dict[str, Any]
Result = TypeVar("Result")

_PROBLEMS_TOLD = 5


class Asked(BaseModel):
    """The body of a request."""

    model_config = ConfigDict(extra="forbid")


def _as_closed(schema: dict[str, Any]) -> None:
    schema.pop("additionalProperties", None)


class Shape(BaseModel):
    """Part of an answer. It names the keys that the client reads, and lets the rest through."""

    model_config = ConfigDict(
        extra="allow",
        json_schema_extra=_as_closed,
        json_schema_serialization_defaults_required=True,
    )


class Answer(Shape, Generic[Result]):
    outcome: Outcome
    reason: str
    rules: list[str]
    limits: Data
    result: Result


def answer(result: Mapping[str, Any] | None = None, reason: str = "") -> Data:
    return Verdict(Outcome.SUPPORTED, reason, result=result or {}).to_dict()


def refusal(error: Error, status: int | None = None) -> JSONResponse:
    reason = str(error).encode(errors="backslashreplace").decode()
    verdict = Verdict.from_error(error).to_dict() | {"reason": reason}
    return JSONResponse(verdict, status or status_of(error))


def answer_failures(app: FastAPI) -> None:
    @app.exception_handler(Error)
    def meant(_: Request, error: Error) -> JSONResponse:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        return refusal(InvalidInput("; ".join(map(_problem, error.errors()[:_PROBLEMS_TOLD]))))

    @app.exception_handler(HTTPException)
    def misdirected(request: Request, error: HTTPException) -> JSONResponse:
        reason = f"{request.method} {request.url.path:.200}: {error.detail}"
        return refusal(InvalidInput(reason), error.status_code)

    @app.exception_handler(Exception)
    def fault(_: Request, error: Exception) -> JSONResponse:
        return refusal(fault_from(error), HTTPStatus.INTERNAL_SERVER_ERROR)


def fault_from(error: Exception) -> Error:
    return Error(f"a fault in apnap, whose trace is in the server's log: {summary(error)}")


def _problem(problem: Mapping[str, Any]) -> str:
    if problem["type"] == "json_invalid":
        return f"the request is not JSON, at character {problem['loc'][-1]}"
    where = ".".join(map(str, problem["loc"][1:])) or "the request"
    return f"{where:.100}: {problem['msg'][0].lower()}{problem['msg'][1:]}"
