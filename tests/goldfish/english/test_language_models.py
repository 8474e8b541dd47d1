"""Every model here is a server that the test starts."""

import json
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import apnap
from apnap.goldfish.properties import Model, parse_properties, properties_text, read_property
from support.wishing import FURY, wishing_deck

KEY = "not-a-real-key-0123456789"
GOOD = {"code": "def check(state):\n    return state.lands_in_play() >= 4", "confidence": "high"}
PATHS = {"anthropic": "/v1/messages", "openai": "/v1/chat/completions"}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers, body))
        status, chunks = self.server.replies.pop(0)
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            for chunk in chunks:
                self.wfile.write(chunk)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, provider):
        super().__init__(("127.0.0.1", 0), Handler)
        self.provider, self.asked, self.replies = provider, [], []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def says(self, *answers):
        for answer in answers:
            text = answer if isinstance(answer, str) else json.dumps(answer)
            bodies = {
                "anthropic": {"content": [{"type": "thinking"}, {"type": "text", "text": text}]},
                "openai": {"choices": [{"message": {"role": "assistant", "content": text}}]},
            }
            self.replies.append((200, [json.dumps(bodies[self.provider]).encode()]))

    def read(self, text="by turn 4: my mana is fine", seconds=30):
        return read_property(text, wishing_deck(), Model(self.provider, "tiny", self.url, seconds))


@pytest.fixture(params=PATHS)
def server(request, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Server(request.param) as server:
        for provider in PATHS:
            monkeypatch.setenv(f"{provider.upper()}_API_KEY", KEY)
            monkeypatch.setenv(f"{provider.upper()}_BASE_URL", server.url)
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def test_a_model_is_told_the_sentence_the_deck_and_the_api(server):
    server.says(GOOD)
    found = server.read()
    assert (found.code, found.mark) == (GOOD["code"] + "\n", "generated, high confidence")
    [(path, headers, body)] = server.asked
    assert (path, body["model"]) == (PATHS[server.provider], "tiny")
    if server.provider == "anthropic":
        assert (headers["x-api-key"], headers["anthropic-version"]) == (KEY, "2023-06-01")
        assert body["max_tokens"] > 0
    else:
        assert headers["Authorization"] == f"Bearer {KEY}"
    for told in ("my mana is fine", FURY, "state.cast_on(name=None, turn=None", "state.life"):
        assert told in json.dumps(body)


def test_a_local_server_needs_no_key_and_may_be_named_by_the_environment(server, monkeypatch):
    monkeypatch.delenv(f"{server.provider.upper()}_API_KEY")
    server.says(f'<think>{{"code": 1}}</think>Sure!\n```json\n{json.dumps(GOOD)}\n```')
    model = Model.named(f"{server.provider}:small:8b")
    assert read_property("by turn 4: fine", wishing_deck(), model).is_valid
    [(_, headers, body)] = server.asked
    assert (body["model"], headers["x-api-key"], headers["Authorization"]) == (
        "small:8b",
        None,
        None,
    )


def test_refused_code_is_asked_for_once_more(server):
    server.says({**GOOD, "code": "state.land_in_play() >= 4"}, GOOD)
    assert server.read().is_valid
    assert "did you mean 'lands_in_play'" in server.asked[1][2]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        ({**GOOD, "code": "import os\n" + GOOD["code"]}, "import is not allowed"),
        ({**GOOD, "confidence": "total"}, "confidence high, medium or low"),
        ("I would rather not.", "no JSON object"),
        ({"code": "", "confidence": "low", "notes": ["no\x1b counters"]}, "no code: no counters"),
    ],
)
def test_a_bad_answer_makes_the_property_invalid(server, answer, problem):
    server.says(answer, answer)
    found = server.read()
    assert (found.code, found.mark) == ("", "generated, invalid")
    assert problem in found.problem


@pytest.mark.parametrize("code", ["state.cast_on('Bolt')", "'Bolt' in state.hand_names()", "True"])
def test_a_model_is_not_taken_at_its_word(server, code):
    server.says({**GOOD, "code": code})
    found = server.read()
    assert (found.is_valid, found.confidence, len(found.notes)) == (True, "low", 1)


def test_a_model_may_find_the_deadline_and_have_doubts(server):
    server.says({**GOOD, "confidence": "medium", "notes": ["fine is 4"], "when": "by turn 3"})
    found = server.read("my mana is fine within three turns")
    assert str(found.deadline) == "by end step of turn 3"
    assert (found.confidence, found.notes) == ("medium", ("fine is 4",))


def test_code_and_compiled_files_are_never_sent(server):
    server.says(GOOD)
    found = [server.read(), server.read("by turn 2: state.life > 3")]
    model = Model(server.provider, "tiny", server.url)
    assert parse_properties(properties_text(found), wishing_deck(), model) == found
    assert len(server.asked) == 1


def slowly(pause):
    for _ in range(round(1 / pause)):
        time.sleep(pause)
        yield b" "


@pytest.mark.parametrize(
    ("status", "chunks", "message"),
    [
        (401, [json.dumps({"error": {"message": f"bad {KEY}"}}).encode()], "401 .*bad .the key."),
        (429, [b'{"error": "slow down"}'], "429 Too Many Requests: 'slow down'"),
        (500, [b"<html>"], "500 Internal Server Error"),
        (307, [], "307"),
        (200, [b"<html>"], "is not that of"),
        (200, [b'{"choices": [], "content": 3}'], "is not that of"),
        (200, [b" " * (2 << 20)], "larger than"),
    ],
    ids=range(7),
)
def test_a_failure_is_a_clear_error_without_the_key(server, status, chunks, message):
    server.replies.append((status, chunks))
    with pytest.raises(apnap.InvalidInput, match=message) as failure:
        server.read()
    assert KEY not in str(failure.value)
    assert len(server.asked) == 1


@pytest.mark.parametrize("pause", [0.02, 1])
def test_a_silent_or_trickling_server_is_given_up_on(server, pause):
    server.replies.append((200, slowly(pause)))
    with pytest.raises(apnap.InvalidInput, match=r"no answer within 0\.2 seconds"):
        server.read(seconds=0.2)


def test_a_server_that_is_not_there(server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server.url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(apnap.InvalidInput, match="cannot be reached"):
            server.read()
    server.url = "no address"
    with pytest.raises(apnap.InvalidInput, match="http or https"):
        server.read()


def test_a_hosted_model_needs_a_key(server, monkeypatch):
    monkeypatch.setattr("httpx.stream", lambda *_, **__: pytest.fail("a request was made"))
    for variable in ("API_KEY", "BASE_URL"):
        monkeypatch.delenv(f"{server.provider.upper()}_{variable}")
    server.url = None
    with pytest.raises(apnap.InvalidInput, match=f"needs a key in {server.provider.upper()}"):
        server.read()


@pytest.mark.parametrize(
    ("text", "message"), [("antropic:x", "did you mean"), ("openai", "no name")]
)
def test_a_model_is_named_with_its_provider(text, message):
    with pytest.raises(apnap.InvalidInput, match=message):
        Model.named(text)
