"""All that the routes share. A route gets it by a parameter of the type `Bench`."""

import asyncio
from collections.abc import Callable
from functools import cached_property, partial
from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection

from apnap.api.starter import all_deck_names
from apnap.core.spelling import quoted
from apnap.core.verdict import Verdict
from apnap.decks.catalog.database import Database
from apnap.decks.catalog.location import locate
from apnap.server.art import Art
from apnap.server.beat.lobby import Lobby
from apnap.server.desk import Desk
from apnap.server.envelope import Data, answer
from apnap.server.errors import NotFound
from apnap.server.runner import Runner
from apnap.server.store import Item, Store
from apnap.server.work.decks import Filed, starters
from apnap.server.work.setting import Setting


class Workbench:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.store = Store(Database.open(locate(setting.catalog)))
        self.desk = Desk(setting)
        self.runner = Runner(self.store)
        self.lobby = Lobby(setting, self.store)
        self.art = Art(self.store.database)
        self.art_slots = asyncio.Semaphore(4)
        self.searching = asyncio.Lock()

    @cached_property
    def starters(self) -> list[Data]:
        return self.desk(starters)

    def deck_name(self, key: str) -> str:
        starter = next((each for each in self.starters if each["id"] == key), None)
        return str((starter or self.stored_deck(key).summary)["name"])

    def deck(self, key: str) -> Filed:
        """A starter deck by its name, or a stored one by its number."""
        if key in all_deck_names():
            return Filed(key)
        return self.filed(self.stored_deck(key))

    def stored_deck(self, key: str) -> Item:
        if key in all_deck_names():
            raise NotFound("a starter deck cannot be changed: make a copy of it")
        if not (key.isascii() and key.isdecimal() and len(key) < 12):
            raise NotFound(f"there is no deck {quoted(key)}")
        return self.store.item(int(key), "deck")

    def filed(self, item: Item) -> Filed:
        return Filed(item.summary["name"], self.store.part(item, "file"))

    def start(
        self, kind: str, title: str, about: Data, work: Callable[..., Verdict], **options: Any
    ) -> Data:
        """Begin `work(setting, report, **options)` as a long run, and answer with that."""
        return answer(self.runner.start(kind, title, about, partial(work, self.setting, **options)))

    def close(self) -> None:
        self.lobby.close()
        self.runner.close()
        self.desk.close()


def _workbench_of(request: HTTPConnection) -> Workbench:
    bench: Workbench = request.app.state.workbench
    return bench


Bench = Annotated[Workbench, Depends(_workbench_of)]
