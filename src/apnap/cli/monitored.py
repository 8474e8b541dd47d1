"""What `apnap fuzz` and `apnap verify` say of the games that failed."""

from collections import Counter
from typing import Any

from apnap.cli.terminal import say


def show_failures(failures: list[dict[str, Any]], key: str) -> None:
    """Those that have a replay, and how many there are of each kind."""
    for each in failures:
        if each["replay"]:
            say(f"{key} {each[key]}: {each['detail']}", "red")
            where = f"  turn {each['turn']}, after {each['plays']} plays: {each['replay']}"
            say(where)
    for fault, count in Counter(each["fault"] for each in failures).most_common():
        say(f"{count:,} x {fault}")
