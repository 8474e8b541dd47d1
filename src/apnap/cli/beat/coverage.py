"""`apnap beat coverage`."""

from apnap.api.cards import Cards
from apnap.api.coverage import for_each_card
from apnap.api.deck import card_data
from apnap.beat.armies import deck_named
from apnap.beat.coverage import GROUPS, standing_of, summary
from apnap.cli.progress import progress_bar
from apnap.cli.terminal import console, figures_table, say
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict


def render(verdict: Verdict, given: tuple[str, ...]) -> None:
    result, screen = verdict.result, console()
    groups = figures_table("Cards", "All", "Fielded", "In full")
    for group in GROUPS:
        counts = [f"{result[group][key]:,}" for key in ("total", "fielded", "in_full")]
        groups.add_row(group.replace("_", " "), *counts)
    screen.print(groups, "")
    if given:
        for key, verb in (("losses", "loses"), ("refused", "is refused for")):
            for name, reasons in result[key].items():
                say(f"{name} {verb}: {'; '.join(reasons)}")
    elif result["reasons"]:
        reasons = figures_table("What is lost", "Cards")
        for reason, count in result["reasons"].items():
            reasons.add_row(reason, f"{count:,}")
        screen.print(reasons, "")
    say(verdict.reason, "bold")


def run(cards: Cards, given: tuple[str, ...], jobs: int) -> Verdict:
    names, stop = cards.names(), Stop()
    if decks := [deck_named(each, cards) for each in given]:
        pools = {name: deck.cards for deck in decks for name in deck.commanders | deck.main}
        standings = [standing_of(pool, name) for name, pool in sorted(pools.items())]
    else:
        with progress_bar("Reading cards", len(names)) as advance:
            standings = for_each_card(standing_of, cards, names, jobs, advance, stop)
    fielded = sum(each.is_fielded for each in standings)
    whole = sum(not each.losses for each in standings)
    verdict = Verdict(
        Outcome.SUPPORTED,
        f"{fielded:,} of {len(standings):,} cards can take the field, {whole:,} of them in full",
        limits=card_data(decks) if decks else {"card_data": cards.revision},
        result=summary(standings),
    )
    return stop.noted_in(verdict, len(standings), len(names), "cards")
