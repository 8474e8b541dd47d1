import gzip
import threading
import time

import pytest

from apnap.core import web
from support.sites import local_site


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with local_site() as server:
        yield server


def test_a_request_says_who_asks_and_follows_a_redirect(site):
    site.pages["/a"] = 302, {"Location": "/b"}, b""
    site.pages["/b"] = 200, {"Content-Encoding": "gzip"}, gzip.compress(b"hello")
    assert web.download(f"{site.url}/a", "text/plain", 5) == b"hello"
    assert [headers["Accept"] for _, headers in site.asked] == ["text/plain"] * 2
    assert all(headers["User-Agent"].startswith("apnap/") for _, headers in site.asked)


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ((429, {"Retry-After": "30"}, b""), "429 Too Many Requests; try again in 30 seconds"),
        ((302, {"Location": "/a"}, b""), "redirected more than 5 times"),
        ((200, {}, b"x" * 101), "larger than the limit of 100 bytes"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(10**5))), "larger than the limit"),
        ((200, {"Content-Encoding": "gzip, gzip"}, b"x"), "was not asked for"),
        ((200, {"Content-Encoding": "gzip"}, b"plain"), "cut off or garbled"),
        ((200, {"Content-Length": "50"}, b"short"), "cut off or garbled"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_answer_is_an_error_with_its_cause(site, page, message):
    site.pages["/a"] = page
    with pytest.raises(web.WebError, match=message):
        web.download(f"{site.url}/a", "*/*", 100)


def test_a_silent_or_endless_server_is_given_up(site):
    released = threading.Event()

    def drip():
        while not released.is_set():
            time.sleep(0.005)
            yield b"x"

    site.pages["/silent"] = 200, {}, (b"" for _ in iter(released.wait, True))
    site.pages["/endless"] = 200, {}, drip()
    try:
        for path in site.pages:
            with pytest.raises(web.WebError, match=r"(silent for|longer than) 0\.2 seconds"):
                web.download(site.url + path, "*/*", 10**6, seconds=0.2)
    finally:
        released.set()


def test_what_is_no_address_is_refused():
    with pytest.raises(web.WebError, match="not an http or https address"):
        web.download("nowhere", "*/*", 1)
