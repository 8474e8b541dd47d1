"""`apnap deck swap`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from apnap.api.cards import Cards
from apnap.cli.common import answers, warn_if_interpreted, with_cards
from apnap.cli.deck.list_options import list_options
from apnap.cli.deck.swap_text import render
from apnap.cli.terminal import progress_bar
from apnap.core.jobs import MAX_WORKERS, usable_cores
from apnap.core.stopping import Stop
from apnap.core.verdict import Verdict
from apnap.decks.finding import find_deck, find_decks
from apnap.decks.legality.formats import FORMATS
from apnap.decks.swapping import Progress, advice, suggest_swaps
from apnap.decks.swapping.verdict import swaps_verdict

_USUAL_MOST_JOBS = 8


@contextmanager
def _bars() -> Iterator[Callable[[Progress], None]]:
    """One bar after another, for each stage of each card."""
    with ExitStack() as stack:
        last = Progress("", "", 0, 0)
        advance: Callable[[int], None]

        def show(progress: Progress) -> None:
            nonlocal last, advance
            if progress[:2] != last[:2]:
                stack.close()
                title = f"{progress.stage.title()} for {progress.card}"
                advance = stack.enter_context(progress_bar(title, progress.total))
                last = progress._replace(done=0)
            advance(progress.done - last.done)
            last = progress

        yield show


@click.command()
@click.argument("given", metavar="DECK")
@click.option(
    "--ban",
    metavar="CARD",
    multiple=True,
    help="The card to replace. May be repeated. [default: each unsupported card]",
)
@click.option(
    "--format",
    "format_",
    metavar="NAME",
    help=f"One of {', '.join(FORMATS)}. [default: the narrowest that has the deck's cards]",
)
@list_options
@click.option("--allow-unknown", is_flag=True, help="Also suggest cards that the list lacks.")
@click.option(
    "--field",
    metavar="DECK",
    multiple=True,
    help="An opponent, or a folder of them. May be repeated. [default: the starter decks, or for"
    " a Commander deck itself]",
)
@click.option("--pilot", metavar="AGENT", default="heuristic", show_default=True, help="Plays all.")
@click.option(
    "--games",
    type=click.IntRange(0, advice.MOST_GAMES),
    metavar="N",
    default=advice.GAMES,
    show_default=True,
    help="For each finalist. With 0, only roles are compared.",
)
@click.option(
    "--candidates",
    type=click.IntRange(1, advice.MOST_CANDIDATES),
    metavar="N",
    default=advice.CANDIDATES,
    show_default=True,
    help="How many of the best fits are tried.",
)
@click.option("--seed", metavar="S", default=0, help="The same seed gives the same games.")
@click.option(
    "--jobs",
    type=click.IntRange(1, MAX_WORKERS),
    metavar="J",
    help=f"Worker processes. [default: one a core, up to {_USUAL_MOST_JOBS}]",
)
@answers(render)
@with_cards
def swap(
    cards: Cards,
    given: str,
    format_: str | None,
    field: tuple[str, ...],
    jobs: int | None,
    **options: Any,
) -> Verdict:
    """Find what can take the place of a banned or unsupported card.

    Candidates are legal, castable and supported, and do the same thing for
    you at a like cost. The best then play a field, on the same deals as the
    original deck.
    """
    deck = find_deck(given, cards)
    rivals = [rival for each in field for rival in find_decks(each, cards)]
    if options["games"]:
        warn_if_interpreted()
    stop = Stop()
    with _bars() as show:
        result = suggest_swaps(
            deck,
            format=format_,
            field=rivals if field else None,
            workers=jobs or min(usable_cores(), _USUAL_MOST_JOBS),
            progress=show,
            stop=stop,
            **options,
        )
    done = sum(advice.NOT_PLAYED not in each["notes"] for each in result["swaps"])
    verdict = swaps_verdict(result, [deck, *rivals])
    return stop.noted_in(verdict, done, len(result["swaps"]), "cards' games")
