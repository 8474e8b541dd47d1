"""Files that are sent to the service, and from it."""

import re
from typing import Annotated

from fastapi import Depends, Query, Request, Response

from apnap.formats.decklists.forms import tidy_name

# For a route's `openapi_extra`, since FastAPI does not describe a body that is read whole.
TAKES_A_FILE = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


async def _content(request: Request) -> bytes:
    return await request.body()


def _source(name: Annotated[str, Query(max_length=1000)] = "the file") -> str:
    return tidy_name(name)


Upload = Annotated[bytes, Depends(_content)]
Source = Annotated[str, Depends(_source)]


def download(content: bytes, title: str, suffix: str) -> Response:
    stem = re.sub(r"[^A-Za-z0-9]+", "-", title).strip("-")[:80] or "apnap"
    disposition = {"Content-Disposition": f'attachment; filename="{stem}{suffix}"'}
    return Response(content, media_type="application/octet-stream", headers=disposition)
