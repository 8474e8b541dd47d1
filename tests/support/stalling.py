"""An agent that lets a test stop a run while a game is in progress.

STALL_SIGNS names a folder. With STALL_AFTER=n a process hangs in its nth game, and first makes
the file `stalled` there. A process without it waits for that file.
"""

import itertools
import os
import random
import time
from pathlib import Path

import apnap
from support.workers import wait_for

_games = itertools.count(1)


class Staller(apnap.Agent):
    def start(self, seat, seed):
        self.random, self.is_new = random.Random(seed), seat == 0

    def choose(self, game):
        if self.is_new and "STALL_SIGNS" in os.environ:
            self.is_new = False
            sign = Path(os.environ["STALL_SIGNS"], "stalled")
            if "STALL_AFTER" not in os.environ:
                wait_for(sign)
            elif next(_games) == int(os.environ["STALL_AFTER"]):
                sign.touch()
                time.sleep(120)
        return self.random.randrange(len(game.choice.options))
