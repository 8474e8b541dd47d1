"""The agents of a run of many games, as its workers are sent them."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from typing import Any

from apnap.agents.base import Agent
from apnap.agents.roster import start_agent
from apnap.api.cards import Cards


class Squad:
    """Raises InvalidInput for an agent that cannot be started here.

    So it does again where it is unpickled, since another machine may lack a user's module.
    """

    def __init__(self, names: Iterable[str], cards: Cards | None) -> None:
        self._names = list(dict.fromkeys(names))
        # A worker needs the pool, and so its folder, only for an agent that reads deck files.
        self._cards = cards if any("decks" in name for name in self._names) else None
        with redirect_stdout(sys.stderr):  # What agents print must not spoil a verdict.
            for name in self._names:
                self.start(name, 0, 0)

    def start(self, name: str, seat: int, seed: int) -> Agent:
        return start_agent(name, seat, seed, self._cards)

    def __reduce__(self) -> tuple[Any, ...]:
        return Squad, (self._names, self._cards)
