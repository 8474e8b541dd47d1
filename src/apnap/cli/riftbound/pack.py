"""`apnap riftbound pack`."""

from apnap.cli.riftbound.common import require_cards
from apnap.cli.terminal import say
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.pack_report import pack_verdict


def render(verdict: Verdict, names: tuple[str, ...]) -> None:
    is_named = bool(names)
    for card in verdict.result["cards"]:
        if is_named or card["status"] in ("partial", "stale"):
            reasons = "; ".join(dict.fromkeys(card["reasons"]))
            say(f"{card['name']}: {card['status']}" + f": {reasons}" * bool(reasons))
        if is_named and card["text_hash"]:
            say(f"  card {card['name']} = {card['text_hash']}", "dim")
        for clause in card["clauses"] if is_named else ():
            text = clause["program"] or clause["note"]
            say(f"  {clause['status']}: {text} ({clause['where']})")
        for failure in card["failures"]:
            say(f"{card['name']}: {failure}", "red")
    say(verdict.reason, "bold")


def run(library: Library, names: tuple[str, ...]) -> Verdict:
    if not names and "packs" not in library.limits:
        require_cards(library)
    return pack_verdict(library, names)
