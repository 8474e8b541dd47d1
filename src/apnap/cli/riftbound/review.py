"""`apnap riftbound review`."""

from apnap.cli.riftbound.common import load_script, show_assumptions
from apnap.cli.terminal import cited, say
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.review import review_verdict

_STYLES = {"rule_error": "red", "missed_window": "yellow"}
_MOST_SHOWN = 6


def render(verdict: Verdict) -> None:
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


def run(library: Library, log: str) -> Verdict:
    return review_verdict(load_script(log, library), library)
