import io
import json
import sys
from types import SimpleNamespace

import pytest

from apnap.cli.main import main


@pytest.fixture
def run(capfd, monkeypatch, tmp_path):
    """Runs `apnap` in an empty folder. With --json, `verdict` and `result` are its answer."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setenv("APNAP_JOBS", "1")  # Workers are slow to start, and see no patches.
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def command(*arguments, typed=""):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        verdict = json.loads(out) if "--json" in arguments else {}
        return SimpleNamespace(
            status=stop.value.code, out=out, err=err, verdict=verdict, result=verdict.get("result")
        )

    return command
