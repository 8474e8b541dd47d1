"""`apnap riftbound pack`."""

import click

from apnap.cli.riftbound.common import require_cards, riftbound_answers, say, with_library
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.proof import pack_verdict


def _render(verdict: Verdict) -> None:
    is_named = bool(click.get_current_context().params["names"])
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


@click.command()
@click.argument("names", metavar="[CARD]...", nargs=-1)
@riftbound_answers(_render)
@with_library
def pack(library: Library, names: tuple[str, ...]) -> Verdict:
    """Run the packs' tests, and give each card's status, or the clauses of each CARD."""
    if not names and "packs" not in library.limits:
        require_cards(library)
    return pack_verdict(library, names)
