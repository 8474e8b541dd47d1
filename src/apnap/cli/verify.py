"""`apnap verify`."""

from pathlib import Path

import click

from apnap.api.cards import Cards
from apnap.cli.common import answers, warn_if_interpreted, with_cards
from apnap.cli.monitored import monitored_games, show_failures
from apnap.cli.terminal import console, progress_bar
from apnap.core.errors import InvalidInput
from apnap.core.jobs import usable_cores
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict
from apnap.proof.fuzzing.subjects import subjects
from apnap.proof.fuzzing.verifying import DEFAULT_GAMES, Verifier


def _render(verdict: Verdict) -> None:
    screen, result = console(), verdict.result
    for name, pieces in result["unsupported"].items():
        screen.print(f"{name}: not modelled: {'; '.join(pieces)}", soft_wrap=True)
    for name, abilities in result["never_ran"].items():
        for text in abilities:
            screen.print(f"{name}: never ran: {text}", soft_wrap=True)
    show_failures(result["failures"], "card")
    screen.print(verdict.reason, style="bold", soft_wrap=True)


@click.command()
@monitored_games
@click.option(
    "--games",
    type=click.IntRange(1, 100_000),
    default=DEFAULT_GAMES,
    show_default=True,
    help="The most games for one card.",
)
@answers(_render)
@with_cards
def verify(
    cards: Cards,
    targets: tuple[str, ...],
    names: tuple[str, ...],
    seed: int,
    replays: str,
    jobs: int | None,
    games: int,
) -> Verdict:
    """Validate cards, play them under the rules monitor, and list the abilities that never ran.

    It exits with 1 if a game crashes or breaks a rule, and with 3 if a card is not supported.
    """
    cards, chosen = subjects(cards, targets, names)
    if not chosen:
        raise InvalidInput(
            "name some cards: a file or folder of card JSON, a deck, a set or --card"
        )
    warn_if_interpreted()
    stop = Stop()
    with progress_bar("Verifying", len(chosen)) as advance:
        verifier = Verifier(cards, chosen, seed, games, Path(replays))
        result = verifier.run(jobs or usable_cores(), advance, stop)
    ran, total, failed = result["abilities_run"], result["abilities"], len(result["failures"])
    reason = (
        f"{result['cards']:,} cards, {len(result['unsupported']):,} unsupported;"
        f" {ran:,} of {total:,} abilities ran ({ran / total if total else 1:.1%})"
        f" in {result['games']:,} games; {failed:,} failed"
    )
    verdict = Verdict(
        Outcome.UNSUPPORTED if result["unsupported"] and not failed else Outcome.SUPPORTED,
        reason,
        limits={"card_data": cards.revision, "games_for_a_card": games},
        result=result,
        failed=failed > 0,
    )
    return stop.noted_in(verdict, result["cards"], len(chosen), "cards")
