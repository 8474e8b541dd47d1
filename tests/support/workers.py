"""Jobs for the tests of worker processes, which must be able to import them."""

import os
import signal
import time
from pathlib import Path

from apnap.core.errors import Illegal


class Unrebuildable(Exception):
    def __init__(self, left, right):
        super().__init__(f"{left} and {right}")


def wait_for(path):
    deadline = time.monotonic() + 60
    while not Path(path).exists():
        assert time.monotonic() < deadline, f"{path} never appeared"
        time.sleep(0.01)


def first_ends_last(signal_file, number):
    if number == 0:
        wait_for(signal_file)
    return number * number


def die_once(sign, number):
    if number == 1 and not sign.exists():
        sign.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return number * number


def own_pid(_):
    return os.getpid()


def misbehave(how):
    if how == "illegal":
        raise Illegal("too late", ["307.1"])
    if how == "unrebuildable":
        raise Unrebuildable("this", "that")
    if how == "exit":
        os._exit(7)
    if how == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    if how == "print":
        print("said by a job")
    return how


def leave_pid_and_hang(path):
    Path(f"{path}.new").write_text(str(os.getpid()))
    Path(f"{path}.new").rename(path)
    time.sleep(60)
