import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pytest

from apnap.core.errors import Illegal, InvalidInput
from apnap.core.jobs import WorkerDied, run_jobs, usable_cores
from apnap.core.stopping import Stop
from support import workers


def test_results_keep_the_order_of_the_jobs_and_progress_that_of_their_ends(tmp_path):
    ended = []

    def note(index, result):
        ended.append((index, result))
        if index == 3:
            (tmp_path / "go").touch()

    work = partial(workers.first_ends_last, tmp_path / "go")
    assert run_jobs(work, range(4), workers=2, progress=note) == [0, 1, 4, 9]
    assert ended == [(1, 1), (2, 4), (3, 9), (0, 0)]
    assert multiprocessing.active_children() == []


def test_one_worker_is_this_process_and_more_are_others():
    assert run_jobs(lambda _: os.getpid(), "ab") == [os.getpid()] * 2
    pids = set(run_jobs(workers.own_pid, "abcd", workers=2))
    assert len(pids) == 2
    assert os.getpid() not in pids


def test_no_jobs():
    assert run_jobs(abs, [], workers=usable_cores()) == []


@pytest.mark.parametrize("count", [0, -1, 10**6])
def test_the_number_of_workers_is_bounded(count):
    with pytest.raises(InvalidInput, match="from 1 to 1024"):
        run_jobs(abs, [1], workers=count)


@pytest.mark.parametrize("count", [1, 2])
def test_an_error_in_a_job_arrives_whole(count):
    with pytest.raises(Illegal, match="too late") as caught:
        run_jobs(workers.misbehave, ["fine", "illegal"], workers=count)
    assert caught.value.rules == ("307.1",)
    assert multiprocessing.active_children() == []


def test_an_error_that_does_not_unpickle_arrives_as_text():
    with pytest.raises(RuntimeError, match="Unrebuildable: this and that"):
        run_jobs(workers.misbehave, ["fine", "unrebuildable"], workers=2)


@pytest.mark.parametrize(("how", "cause"), [("exit", "status 7"), ("killed", "out of memory")])
def test_a_job_that_kills_two_workers_is_named(how, cause):
    with (
        pytest.warns(RuntimeWarning, match="run again"),
        pytest.raises(WorkerDied, match=f"died in job 2: .*{cause}"),
    ):
        run_jobs(workers.misbehave, ["fine", how, "fine"], workers=2)
    assert multiprocessing.active_children() == []


def test_the_job_of_a_killed_worker_is_run_again(tmp_path):
    with pytest.warns(RuntimeWarning, match="died in job 2: signal 9"):
        results = run_jobs(partial(workers.die_once, tmp_path / "died"), range(4), workers=2)
    assert results == [0, 1, 4, 9]
    assert multiprocessing.active_children() == []


def test_with_a_stop_an_error_keeps_the_results_before_it():
    stop = Stop()
    assert run_jobs(workers.misbehave, ["fine", "illegal", "fine"], stop=stop) == ["fine"]
    assert stop.describe(1, 3, "jobs") == "stopped after 1 of 3 jobs: too late"
    with pytest.raises(Illegal):
        run_jobs(workers.misbehave, ["illegal"], stop=Stop())


def test_what_a_job_prints_is_not_lost(capfd):
    run_jobs(workers.misbehave, ["print", "fine"], workers=2)
    assert capfd.readouterr().out == "said by a job\n"


INTERRUPTED = """
import signal, sys
from apnap.core.jobs import run_jobs
from support.workers import leave_pid_and_hang
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    run_jobs(leave_pid_and_hang, sys.argv[1:], workers=2)
except KeyboardInterrupt:
    sys.exit(130)
"""


@contextmanager
def hanging_in_jobs(pid_files):
    with subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED, *pid_files],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as program:
        for path in pid_files:
            workers.wait_for(path)
        yield program


def test_workers_end_in_the_middle_of_a_job_when_their_parent_is_killed(tmp_path):
    with hanging_in_jobs([tmp_path / "a", tmp_path / "b"]) as program:
        program.kill()
        # The workers hold the pipe open for as long as they live, and their jobs take a minute.
        assert program.communicate(timeout=30) == (None, b"")


def test_ctrl_c_stops_every_worker_without_a_traceback(tmp_path):
    pid_files = [tmp_path / "a", tmp_path / "b"]
    with hanging_in_jobs(pid_files) as program:
        os.killpg(program.pid, signal.SIGINT)  # A terminal signals the whole group.
        _, said = program.communicate(timeout=30)
    assert (program.returncode, said) == (130, b"")
    for path in pid_files:
        with pytest.raises(ProcessLookupError):
            os.kill(int(path.read_text()), 0)
