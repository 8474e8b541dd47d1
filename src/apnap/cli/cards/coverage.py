"""`apnap cards coverage`."""

from apnap.api.cards import Cards, with_cards_of
from apnap.api.coverage import coverage_verdict, set_groups, share_supported, subjects
from apnap.cli.arguments import load_folders
from apnap.cli.progress import progress_bar
from apnap.cli.terminal import console, figures_table, say
from apnap.core.verdict import Verdict


def render(verdict: Verdict, given: tuple[str, ...], limit: int) -> None:
    result, screen = verdict.result, console()
    if result["groups"]:
        groups = figures_table("Deck or set", "Supported", "Cards", "Share")
        for group in result["groups"]:
            groups.add_row(
                group["name"], str(group["supported"]), str(group["total"]), share_supported(group)
            )
        screen.print(groups, "")
    if given and result["unsupported"]:
        for name, pieces in result["unsupported"].items():
            say(f"{name}: {'; '.join(pieces)}")
        screen.print()
    if shown := result["missing"][: limit or None]:
        ranking = figures_table("Missing piece", "Unlocks", "Needed by")
        ranking.add_column("Example")
        for row in shown:
            ranking.add_row(
                row["piece"], str(row["unlocks"]), str(row["needed_by"]), row["example"]
            )
        screen.print(ranking, "")
    say(verdict.reason, "bold")


def run(
    cards: Cards,
    given: tuple[str, ...],
    codes: tuple[str, ...],
    by_set: bool,
    sideboards: bool,
    jobs: int,
) -> Verdict:
    groups: list[tuple[str, set[str]]] = []
    for deck in load_folders(given, cards):
        cards = with_cards_of(cards, deck.cards)
        groups.append(
            (deck.name, {*deck.main, *deck.commanders, *(deck.sideboard if sideboards else ())})
        )
    if codes or by_set:
        groups += set_groups(cards, () if by_set else codes)
    names = subjects(cards, () if by_set else groups)
    with progress_bar("Reading cards", len(names)) as advance:
        return coverage_verdict(cards, names, groups, jobs, advance)
