"""`--ray`, on a real cluster of two nodes that listens on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

import apnap
from support.workers import wait_for

AGENT = "support.stalling:Staller"
TOKEN = os.urandom(32).hex()


def environment(**more):
    paths = [Path(apnap.__file__).parents[1], Path(__file__).parents[1]]
    kept = {key: value for key, value in os.environ.items() if not key.startswith("RAY_")}
    return kept | {
        "PYTHONPATH": os.pathsep.join(map(str, paths)),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # On any system, it means "only loopback".
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": TOKEN,
        **{key: str(value) for key, value in more.items()},
    }


@contextmanager
def node(*arguments, **variables):
    """Gives the cluster's address. Leaving the block kills the node."""
    with subprocess.Popen(
        [sys.executable, "-m", "support.ray_node", *arguments],
        env=environment(**variables),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        address = process.stdout.readline().strip()
        assert address.startswith("127.0.0.1:")
        yield address


@pytest.fixture
def on_a_failing_cluster(tmp_path):
    """Runs a command while the second node is killed in the middle of its third game."""
    with ExitStack() as stack:
        # Not under tmp_path, which is too long for the path of a socket.
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        address = stack.enter_context(node(folder, STALL_SIGNS=tmp_path))

        def command(*arguments):
            (tmp_path / "stalled").unlink(missing_ok=True)
            with node(folder, address, STALL_SIGNS=tmp_path, STALL_AFTER=3):
                program = subprocess.Popen(
                    [sys.executable, "-m", "apnap", *map(str, arguments), "--ray", address],
                    env=environment(),
                    stdout=subprocess.PIPE,
                )
                stack.enter_context(program)
                stack.callback(program.kill)
                wait_for(tmp_path / "stalled")
                assert program.poll() is None
            return json.loads(program.communicate(timeout=100)[0])["result"]

        yield command


def test_results_are_those_of_a_local_run_though_a_node_is_killed(run, on_a_failing_cluster):
    sim = ["sim", "red_burn", "blue_tempo", "white_weenie", "--games", 4, "--agent", AGENT]
    sim += ["--turn-limit", 14, "--json"]
    here, there = run(*sim).result, on_a_failing_cluster(*sim)
    assert (here["games"], here["errors"]) == (12, 0)
    assert here | {"cpu_seconds": 0} == there | {"cpu_seconds": 0}

    selfplay = ["selfplay", "--games", 8, "--shard-games", 2, "--agent", AGENT]
    selfplay += ["--turn-limit", 6, "--json", "-o"]
    run(*selfplay, "here")
    assert on_a_failing_cluster(*selfplay, "there")["played"] == 8
    here, there = (
        {path.name: path.read_bytes() for path in Path(folder).iterdir()}
        for folder in ("here", "there")
    )
    assert here == there


def test_a_goldfish_run_is_that_of_a_local_one(run):
    goldfish = ["goldfish", "red_burn", "--versus", "white_weenie", "--games", "60", "--json"]
    goldfish += ["--property", "a creature in play by turn 1"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, node(folder) as address:
        command = [sys.executable, "-m", "apnap", *goldfish, "--ray", address]
        there = json.loads(subprocess.check_output(command, env=environment(), timeout=100))
    assert there == run(*goldfish, "--jobs", 1).verdict
    assert 0 < there["result"]["possible"] < 60


@pytest.mark.parametrize(
    "address", ["", "127.0.0.1", "127.0.0.1:port", "127.0.0.1:70000", "http://127.0.0.1:1", "[:1"]
)
def test_a_malformed_address_is_refused(run, address):
    answer = run("sim", "--ray", address)
    assert (answer.status, "HOST:PORT or auto" in answer.err) == (2, True)


@pytest.mark.parametrize("form", ["{}", "ray://{}", "auto"])
def test_a_closed_port_is_reported(run, monkeypatch, form):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        monkeypatch.setenv("RAY_ADDRESS", address := f"127.0.0.1:{reserved.getsockname()[1]}")
        answer = run("sim", "--ray", form.format(address))
    assert answer.status == 2
    assert re.search(f"no Ray cluster answers at .*{address}", answer.err)


def test_a_port_of_something_else_is_reported(run):
    def answer_as_a_web_server():
        with server.accept()[0] as connection:
            connection.recv(100)
            connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=answer_as_a_web_server, daemon=True).start()
        answer = run("sim", "--ray", f"127.0.0.1:{server.getsockname()[1]}")
    assert (answer.status, "is not Ray's head node" in answer.err) == (2, True)
