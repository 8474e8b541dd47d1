"""The service, put together."""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI

from apnap.core.version import version
from apnap.server.access import Access
from apnap.server.beat import routes as beat
from apnap.server.client import serve_client
from apnap.server.envelope import Answer, Data, answer_failures
from apnap.server.guard import Guard
from apnap.server.routes import cards, coverage, decks, games, goldfish, matches, riftbound, runs
from apnap.server.workbench import Workbench

_ROUTERS = (
    cards.router,
    decks.router,
    goldfish.router,
    matches.router,
    games.router,
    coverage.router,
    beat.router,
    riftbound.router,
    runs.router,
)


def create_app(bench: Workbench, access: Access) -> FastAPI:
    app = _with_routes()
    app.state.workbench = bench
    app.add_middleware(Guard, access=access)
    answer_failures(app)
    serve_client(app)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    try:
        yield
    finally:
        app.state.workbench.close()


def _with_routes() -> FastAPI:
    failure: dict[str, Any] = {"model": Answer[Data], "description": "Why it was refused"}
    app = FastAPI(
        title="apnap",
        version=version(),
        openapi_url="/api/openapi.json",
        docs_url=None,  # Those pages load their scripts from other sites.
        redoc_url=None,
        responses={"4XX": failure},
        lifespan=_lifespan,
    )
    for router in _ROUTERS:
        app.include_router(router, prefix="/api")
    return app


def openapi() -> dict[str, Any]:
    return _with_routes().openapi()


if __name__ == "__main__":  # The client's types are generated from this.
    json.dump(openapi(), sys.stdout)
