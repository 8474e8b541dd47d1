"""`apnap riftbound deck check`."""

from apnap.cli.riftbound.common import show_assumptions
from apnap.cli.riftbound.deck.shared import deck_and_bans, show_swap
from apnap.cli.terminal import say
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.decks.answers import check_deck


def render(verdict: Verdict) -> None:
    result = verdict.result
    for problem in result["problems"]:
        say(f"{problem['message']} ({problem['rule']})", "red")
    for reasons in result["unknown"].values():
        say(reasons[0], "yellow")
    for swap in result["swaps"]:
        show_swap(swap)
    for part, found in (("deck", result["coverage"]), ("sideboard", result["sideboard_coverage"])):
        if found["total"]:
            share = f"{found['full']} of {found['total']} cards ({found['share']:.1%})"
            say(f"The pack covers the {part} in full for {share}")
        for name, card in found["short"].items():
            say(f"  {card['copies']}x {name}: {card['status']}: {'; '.join(card['reasons'])}")
    show_assumptions(verdict)
    say(f"Bans: {verdict.limits['bans']}. Not checked: {verdict.limits['not_checked']}.", "dim")
    say(f"{verdict.outcome}: {verdict.reason}", "bold")


def run(
    library: Library,
    casual: bool,
    path: str,
    number: int | None,
    ban_file: str | None,
    format_: str,
) -> Verdict:
    deck, bans = deck_and_bans(library, path, number, ban_file, format_)
    return check_deck(deck, library, None if casual else bans, is_tournament=not casual)
