"""`apnap riftbound review`."""

import click

from apnap.cli.riftbound.common import (
    cited,
    load_script,
    riftbound_answers,
    say,
    show_assumptions,
    with_library,
)
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.review import review_verdict

_STYLES = {"rule_error": "red", "missed_window": "yellow"}
_MOST_SHOWN = 6


def _render(verdict: Verdict) -> None:
    for each in verdict.result["findings"]:
        kind = each["kind"].replace("_", " ") + ", after an error" * each["after_error"]
        text = f"line {each['line']}: {kind}: {each['message']}{cited(each['rules'])}"
        say(text, _STYLES.get(each["kind"], "dim"))
        for option in each["options"][:_MOST_SHOWN]:
            say(f"    {option}")
        if each["options"][_MOST_SHOWN:]:
            say(f"    and {len(each['options']) - _MOST_SHOWN} more, which --json lists")
    show_assumptions(verdict)
    say(verdict.reason, "bold")


@click.command()
@click.argument("log")
@riftbound_answers(_render)
@with_library
def review(library: Library, log: str) -> Verdict:
    """Rebuild the game in LOG, and mark its rule errors and unused windows to respond."""
    return review_verdict(load_script(log, library), library)
