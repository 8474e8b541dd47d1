"""Searches for cards, which may be slow, share one place at the desk."""

import asyncio
import threading
from types import SimpleNamespace

from apnap.server.routes.cards import search_cards


def test_searches_take_turns_and_an_abandoned_one_is_dropped():
    begun, release = [], threading.Event()

    def desk(_work, name, *_rest):
        begun.append(name)
        release.wait(30)
        return {}

    async def typing():
        bench, left = SimpleNamespace(desk=desk, searching=asyncio.Lock()), set()

        def search(name):
            async def is_disconnected():
                return name in left

            request = SimpleNamespace(is_disconnected=is_disconnected)
            return asyncio.create_task(search_cards(bench, request, name))

        searches = [search(name) for name in ("b", "bo", "bolt")]
        while not begun:
            await asyncio.sleep(0.01)
        left.add("bo")
        release.set()
        await asyncio.gather(*searches, return_exceptions=True)

    asyncio.run(typing())
    assert begun == ["b", "bolt"]
