"""Starting the service, and who is let in."""

import json
import socket
import sys

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from apnap import InvalidInput
from apnap.cli.main import main
from apnap.server import client
from apnap.server.access import Access
from support.workbench import serving

TOKEN = "a-secret-of-some-length"


def failure(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["serve", "--json", *map(str, arguments)])
    return stop.value.code, json.loads(capsys.readouterr().out)["reason"]


def test_it_binds_to_loopback_and_answers_with_verdicts(workbench):
    assert workbench.url.startswith("http://127.0.0.1:")
    answer = workbench.http.get("/api/about")
    assert answer.json()["outcome"] == "supported"
    assert answer.json()["limits"]["rules_edition"].startswith("Comprehensive Rules")
    assert "default-src 'self'" in answer.headers["content-security-policy"]
    assert workbench.refused("GET", "/nothing")[0] == 404
    assert workbench.refused("PUT", "/about")[0] == 405


def test_every_json_route_describes_its_answer(workbench):
    paths = workbench.http.get("/api/openapi.json").json()["paths"]
    for path, methods in paths.items():
        for route in methods.values():
            content = route["responses"]["200"].get("content")
            if content is None:
                assert path.endswith(("/file", "/picture"))
            else:
                assert "Answer" in content["application/json"]["schema"]["$ref"], path


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "stranger.test"},
        {"Host": "localhost.stranger.test"},
        {"Host": "stranger.test@localhost"},
        {"Host": "[::1"},
        {"Origin": "http://stranger.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "stranger.test", "Origin": "http://stranger.test"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_foreign_requests_are_refused_and_do_nothing(workbench, headers):
    before = workbench.get("/decks")
    answer = workbench.http.post("/api/decks", json={}, headers=headers)
    assert (answer.status_code, answer.json()["outcome"]) == (403, "invalid_input")
    assert workbench.get("/decks") == before


@pytest.mark.parametrize("host", ["localhost:9000", "LOCALHOST", "[::1]:80"])
def test_its_own_names_are_let_in_on_any_port(workbench, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert workbench.http.get("/api/about", headers=headers).status_code == 200


def test_a_foreign_page_gets_no_websocket(workbench):
    address = workbench.url.replace("http", "ws") + "/api/guest/anything"
    with pytest.raises(InvalidStatus, match="403"):
        connect(address, origin="http://stranger.test", proxy=None)


def test_a_large_request_is_refused_whatever_it_declares(workbench):
    chunk = b" " * (1 << 19)
    for content in (chunk * 3, iter([chunk] * 3)):
        answer = workbench.http.post("/api/matches", content=content)
        assert answer.status_code == 413
        assert "limit of 1,048,576 bytes" in answer.json()["reason"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b"{", "the request is not JSON, at character 1"),
        (b"[" * 100_000, "POST /api/games"),
        (b'{"decks": ["red_burn", "\\ud800"]}', "decks.1: input should be a valid string"),
        (b'{"decks": ["red_burn", "red_burn"], "sed": 1}', "sed: extra inputs are not permitted"),
        (b'{"decks": ["red_burn", "/etc/hosts"]}', "there is no deck '/etc/hosts'"),
        (b'{"decks": ["red_burn", "red_burn"], "agent": "os:Thing"}', "agent: input should be"),
    ],
    ids=["cut", "nested", "surrogate", "misspelt", "path", "module"],
)
def test_a_malformed_request_is_told_why(workbench, body, reason):
    headers = {"Content-Type": "application/json"}
    answer = workbench.http.post("/api/games", content=body, headers=headers)
    assert answer.json()["outcome"] == "invalid_input"
    assert reason in answer.json()["reason"]


def test_no_file_outside_the_client_is_served(workbench):
    for path in ("/assets/%2e%2e/%2e%2e/app.py", "/assets/..%2f..%2fapp.py", "/assets/"):
        assert workbench.http.get(path).status_code == 404


def test_with_a_token_only_those_who_know_it_are_let_in(tmp_path):
    with serving(tmp_path, "--allow-host", "Bench.test", APNAP_TOKEN=TOKEN) as running:
        assert running.announced.endswith(f"/?token={TOKEN}")
        assert running.refused("GET", "/decks") == (401, "this workbench needs its token")
        assert running.refused("GET", "/guest/%2e%2e/decks")[0] == 404
        for token, status in ((TOKEN, 200), (TOKEN[:-1], 401)):
            headers = {"Authorization": f"Bearer {token}", "Host": "bench.test"}
            assert running.http.get("/api/about", headers=headers).status_code == status

        assert running.http.get("/?token=wrong").headers["location"] == "/?refused"
        assert running.refused("GET", "/decks")[0] == 401
        proxied = running.http.get(running.announced, headers={"X-Forwarded-Proto": "https"})
        assert "Secure" in proxied.headers["set-cookie"]
        cookie = running.http.get(f"{running.announced}%20").headers["set-cookie"]
        assert ("HttpOnly" in cookie, "Secure" in cookie) == (True, False)
        assert running.get("/decks")["decks"]


@pytest.mark.parametrize("options", [["--host", "0.0.0.0"], ["--allow-host", "bench.test"]])
def test_any_other_binding_needs_a_token(capsys, options):
    status, reason = failure(capsys, *options)
    assert (status, "needs a token" in reason) == (2, True)
    assert "16 to 256" in failure(capsys, *options, "--token", "short")[1]


def test_a_shared_service_answers_to_addresses_and_not_to_strange_names():
    access = Access("0.0.0.0", TOKEN)
    access.check_host("192.0.2.7:8642")
    access.check_host(socket.gethostname())
    for checking, host in ((access, "stranger.test"), (Access(), "192.0.2.7")):
        with pytest.raises(InvalidInput, match="is not known as"):
            checking.check_host(host)


def test_a_port_in_use_is_named(capsys, workbench):
    port = httpx.URL(workbench.url).port
    status, reason = failure(capsys, "--api-only", "--port", port)
    assert (status, f"cannot listen on 127.0.0.1:{port}" in reason) == (2, True)


def test_it_says_what_is_missing(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(client, "FOLDER", tmp_path)
    status, reason = failure(capsys)
    assert (status, "Node.js" in reason) == (3, True)
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert 'pip install ".[web]"' in failure(capsys)[1]
