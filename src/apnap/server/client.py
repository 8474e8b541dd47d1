"""Serving the built client, whose pages all load from one HTML file."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse, PlainTextResponse, Response

from apnap.server.errors import NotFound

FOLDER = Path(__file__).parent / "static"
MISSING = (
    "this install has no browser client, as Node.js 20.19 or later was not there to build it:"
    " install Node.js and then apnap again, or install a wheel"
)


def is_built() -> bool:
    return (FOLDER / "index.html").is_file()


def serve_client(app: FastAPI) -> None:
    """It takes every path that no earlier route has."""

    @app.api_route("/{path:path}", methods=["GET", "HEAD"], include_in_schema=False)
    def page(path: str) -> Response:
        folder, _, name = path.partition("/")
        if folder == "assets" and name in {each.name for each in FOLDER.glob("assets/*")}:
            # The name of each holds a hash of its content.
            lasting = {"Cache-Control": "max-age=31536000, immutable"}
            return FileResponse(FOLDER / "assets" / name, headers=lasting)
        if folder in ("api", "assets"):
            raise NotFound(f"there is nothing at /{path:.200}")
        if not is_built():
            return PlainTextResponse(f"apnap: {MISSING}", 503)
        return FileResponse(FOLDER / "index.html")
