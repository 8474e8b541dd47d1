"""`apnap deck swap`."""

from typing import Any

from apnap.api.cards import Cards
from apnap.cli.arguments import load_folders, warn_if_short
from apnap.cli.deck.swap_text import render
from apnap.cli.notes import warn_if_interpreted
from apnap.cli.progress import Bar
from apnap.core.stopping import Stop
from apnap.core.verdict import Verdict
from apnap.decks.finding import find_deck
from apnap.decks.swapping.advice import suggest_swaps
from apnap.decks.swapping.playing import NOT_PLAYED
from apnap.decks.swapping.verdict import swaps_verdict

__all__ = ["render", "run"]


def run(
    cards: Cards,
    given: str,
    format_: str | None,
    opponents: tuple[str, ...],
    agent: str,
    jobs: int,
    **options: Any,
) -> Verdict:
    deck, rivals = find_deck(given, cards), load_folders(opponents, cards)
    if options["games"]:
        warn_if_short(deck)
        warn_if_interpreted()
    stop = Stop()
    with Bar() as bar:
        result = suggest_swaps(
            deck,
            format=format_,
            field=rivals if opponents else None,
            pilot=agent,
            workers=jobs,
            progress=lambda at: bar.show(f"{at.stage.title()} for {at.card}", at.done, at.total),
            stop=stop,
            **options,
        )
    done = sum(NOT_PLAYED not in each["notes"] for each in result["swaps"])
    verdict = swaps_verdict(result, [deck, *rivals])
    return stop.noted_in(verdict, done, len(result["swaps"]), "cards' games")
