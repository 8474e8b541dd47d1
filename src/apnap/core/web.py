"""HTTP requests that say who is asking, give up in time, and fail with a clear message."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.core.version import version

if TYPE_CHECKING:
    import httpx

MAX_REDIRECTS = 5
PATIENCE_SECONDS = 20.0


class WebError(InvalidInput):
    """A request failed. `status` is that of the server's answer, if there was one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def user_agent() -> str:
    return f"apnap/{version().replace(' ', '-')} (Magic: The Gathering rules engine)"


@contextmanager
def request(
    url: str,
    accept: str,
    *,
    headers: Mapping[str, str] | None = None,
    patience: float = PATIENCE_SECONDS,
    may_follow: Callable[[httpx.URL], bool] = lambda _: True,
) -> Iterator[httpx.Response]:
    """The answer to a GET, with its body still to be read. Its status is 2xx or 304.

    `patience` bounds each wait for the server, and `may_follow` is asked about each redirect.
    Every failure is a WebError, also one that comes while the body is read.
    """
    import httpx

    sent = {"User-Agent": user_agent(), "Accept": accept, "Accept-Encoding": "gzip"}
    try:
        with (
            httpx.Client(headers=sent | dict(headers or {}), timeout=patience) as client,
            closing(_final_answer(client, url, may_follow)) as answer,
        ):
            _check(answer, url)
            yield answer
    except httpx.TimeoutException as error:
        raise WebError(f"{url}: the server was silent for {patience:g} seconds") from error
    except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
        raise WebError(f"{quoted(url)} is not an http or https address: {error}") from error
    except (httpx.ConnectError, httpx.ProxyError) as error:
        raise WebError(f"{url}: cannot be reached: {error}") from error
    except httpx.HTTPError as error:
        raise WebError(f"{url}: the answer was cut off or garbled: {error}") from error


def download(
    url: str,
    accept: str,
    limit: int,
    *,
    headers: Mapping[str, str] | None = None,
    seconds: float = PATIENCE_SECONDS,
    may_follow: Callable[[httpx.URL], bool] = lambda _: True,
) -> bytes:
    """A small document, of `limit` bytes at most once unpacked, that comes within `seconds`."""
    deadline = time.monotonic() + seconds
    body = bytearray()
    with request(url, accept, headers=headers, patience=seconds, may_follow=may_follow) as answer:
        for chunk in answer.iter_bytes():
            body += chunk
            if len(body) > limit:
                raise WebError(f"{url}: is larger than the limit of {limit:,} bytes")
            if time.monotonic() > deadline:
                raise WebError(f"{url}: took longer than {seconds:g} seconds")
    return bytes(body)


def _final_answer(
    client: httpx.Client, url: str, may_follow: Callable[[httpx.URL], bool]
) -> httpx.Response:
    """httpx would follow redirects anywhere, and read each one's body whatever its size."""
    try:
        asked = client.build_request("GET", url)
        for _ in range(MAX_REDIRECTS + 1):
            answer = client.send(asked, stream=True)
            if (onward := answer.next_request) is None:
                return answer
            answer.close()
            if onward.url.scheme not in ("https", asked.url.scheme) or not may_follow(onward.url):
                target = quoted(str(onward.url))
                raise WebError(f"{url}: leads on to {target}, which is not followed")
            asked = onward
    except UnicodeError as error:
        raise WebError(f"{quoted(url)} is not an http or https address: {error}") from error
    raise WebError(f"{url}: is redirected more than {MAX_REDIRECTS} times")


def _check(answer: httpx.Response, url: str) -> None:
    import httpx

    status = answer.status_code
    if not answer.is_success and status != httpx.codes.NOT_MODIFIED:
        said = f"{status} {httpx.codes.get_reason_phrase(status)}".strip()
        wait = answer.headers.get("Retry-After", "")
        advice = f"; try again in {wait:.9} seconds" if wait.isdecimal() else ""
        raise WebError(f"{url}: the server answered {said}{advice}", status)
    # Packed twice over, a few bytes could unpack to any size in one step.
    packing = answer.headers.get("Content-Encoding", "identity")
    if packing.lower() not in ("identity", "gzip"):
        raise WebError(f"{url}: is sent as {quoted(packing)}, which was not asked for", status)
