"""A real `apnap serve` on this machine, and calls to it."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx

from apnap.server.shapes import coverage, decks, goldfish, matches

PATIENCE = 120
RESULTS = {
    "goldfish": ("/goldfish", goldfish.Goldfish),
    "match": ("/matches", matches.Tournament),
    "swap": ("/swaps", decks.Swaps),
    "coverage": ("/coverage", coverage.Coverage),
}


class Running:
    """`get`, `post` and the like give the result of a call that must succeed. `http` gives all."""

    def __init__(self, process, url, folder):
        self.process, self.folder = process, folder
        self.announced = url
        self.url = url.partition("/?")[0].rstrip("/")
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    def call(self, method, path, body=None, **parameters):
        content = {"content": body} if isinstance(body, bytes) else {"json": body}
        answer = self.http.request(method, f"/api{path}", params=parameters, **content)
        assert answer.status_code == 200, answer.text
        return answer.json()["result"]

    def get(self, path, **parameters):
        return self.call("GET", path, **parameters)

    def post(self, path, body=None, **parameters):
        return self.call("POST", path, body, **parameters)

    def refused(self, method, path, body=None, **parameters):
        """The HTTP status and the reason of a call that must fail."""
        content = {"content": body} if isinstance(body, bytes) else {"json": body}
        answer = self.http.request(method, f"/api{path}", params=parameters, **content)
        assert 400 <= answer.status_code < 500, answer.text
        assert answer.json().keys() == {"outcome", "reason", "rules", "limits", "result"}
        return answer.status_code, answer.json()["reason"]

    def add_deck(self, text, name="Mine"):
        return self.post("/decks/files", text.encode(), name=name)["id"]

    def wait(self, run, until=lambda run: run["status"] not in ("queued", "running", "stopping")):
        """The run, once it has ended."""
        deadline = time.monotonic() + PATIENCE
        while not until(run := self.get(f"/runs/{run['id']}")):
            assert time.monotonic() < deadline, run
            time.sleep(0.05)
        return run

    def finish(self, path, body=None):
        """Start a run that must succeed, and give its id once it has."""
        run = self.wait(self.post(path, body))
        assert run["status"] == "done", run
        # A stored verdict is sent as it is, so nothing else holds it to what the client expects.
        route, shape = RESULTS[run["kind"]]
        shape.model_validate(self.get(f"{route}/{run['id']}"))
        return run["id"]


@contextmanager
def serving(folder, *options, **environment):
    """It keeps its data in `folder`, and must have logged no fault when it stops."""
    command = [sys.executable, "-m", "apnap", "serve", "--port", "0", "--jobs", "1", "--api-only"]
    log = folder / "server.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [*command, *map(str, options)],
            env=os.environ | {"APNAP_DATA": str(folder)} | environment,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        try:
            line = process.stdout.readline()
            assert line, log.read_text()
            running = Running(process, line.split()[-1], folder)
            with running.http:
                yield running
        finally:
            process.send_signal(signal.SIGTERM)
            try:
                process.wait(30)
            finally:
                process.kill()
    assert "Traceback" not in log.read_text(), log.read_text()
