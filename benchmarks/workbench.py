"""The page's CPU time for each thing that a user does to a search tree of the largest size.

    apnap serve --no-open &
    python benchmarks/workbench.py http://127.0.0.1:8642

The tree is that of an exhaustive search which runs out of nodes. The time is that of the browser's
main thread: script, style and layout. A frame at 60 a second has 16.7 ms.
"""

import argparse
import shutil
import time
from collections.abc import Callable

import httpx
from playwright.sync_api import Page, sync_playwright

from apnap.goldfish.runs.tree_format import MOST_NODES

NEXT_FRAME = "() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
SCROLL = "tree => tree.scrollBy(0, tree.scrollHeight / 200)"


def largest_run(api: httpx.Client) -> int:
    asked = {
        "deck": "green_stompy",
        "properties": [{"when": "before end step of turn 7", "code": "state.life > 100"}],
        "games": 1,
        "worlds": 0,
        "mode": "exhaustive",
        "nodes": 2 * MOST_NODES,
    }
    run = api.post("/goldfish", json=asked).raise_for_status().json()["result"]
    while run["status"] in ("queued", "running"):
        time.sleep(0.2)
        run = api.get(f"/runs/{run['id']}").json()["result"]
    return run["id"]


def measure(page: Page, address: str) -> None:
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def used() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    def report(name: str, act: Callable[[], object], times: int = 1) -> None:
        costs = []
        for _ in range(times):
            before = used()
            act()
            page.evaluate(NEXT_FRAME)
            costs.append(1000 * (used() - before))
        costs.sort()
        print(f"{name:22} median {costs[times // 2]:6.1f} ms, slowest {costs[-1]:6.1f} ms")

    tree = page.get_by_role("tree")
    report("open the run", lambda: (page.goto(address), tree.wait_for()))
    print(page.locator(".key").inner_text().splitlines()[0])
    report("unfold all", page.get_by_role("button", name="Unfold all").click)
    handle = tree.element_handle()
    report("scroll, all rows new", lambda: handle.evaluate(SCROLL), 150)
    tree.focus()
    report("select the next node", lambda: page.keyboard.press("ArrowDown"), 150)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    url = parser.parse_args().url.rstrip("/")
    with httpx.Client(base_url=f"{url}/api", timeout=60) as api, sync_playwright() as driver:
        run = largest_run(api)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        measure(browser.new_page(viewport={"width": 1400, "height": 900}), f"{url}/goldfish/{run}")
        api.delete(f"/runs/{run}")


if __name__ == "__main__":
    main()
