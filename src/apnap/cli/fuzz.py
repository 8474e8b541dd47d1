"""`apnap fuzz`."""

from pathlib import Path

import click

from apnap.api.cards import Cards
from apnap.cli.common import answers, warn_if_interpreted, with_cards
from apnap.cli.monitored import monitored_games, show_failures
from apnap.cli.terminal import console, progress_bar
from apnap.core.jobs import usable_cores
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict
from apnap.proof.fuzzing.decks import TURN_LIMIT
from apnap.proof.fuzzing.fuzzing import Fuzzer
from apnap.proof.fuzzing.subjects import subjects
from apnap.proof.fuzzing.trial import MOST_CHOICES

_MOST_GAMES = 100_000_000


def _render(verdict: Verdict) -> None:
    show_failures(verdict.result["failures"], "game")
    console().print(verdict.reason, style="bold", soft_wrap=True)


@click.command()
@monitored_games
@click.option("--games", type=click.IntRange(1, _MOST_GAMES), default=1000, show_default=True)
@click.option("--first", type=click.IntRange(min=0), default=0, help="The first game's number.")
@click.option(
    "--thoroughness",
    type=click.IntRange(0, 10_000),
    default=1,
    show_default=True,
    help="Multiplies the rate of undo, clone, view and save checks.",
)
@answers(_render)
@with_cards
def fuzz(
    cards: Cards,
    targets: tuple[str, ...],
    names: tuple[str, ...],
    seed: int,
    replays: str,
    jobs: int | None,
    games: int,
    first: int,
    thoroughness: int,
) -> Verdict:
    """Play random decks under the rules monitor, of all supported cards or of some.

    It exits with 1 if a game crashes or breaks a rule.
    """
    warn_if_interpreted()
    cards, chosen = subjects(cards, targets, names)
    fuzzer = Fuzzer(cards, seed, chosen, thoroughness, Path(replays))
    stop = Stop()
    with progress_bar("Playing", games) as advance:
        result = fuzzer.run(range(first, first + games), jobs or usable_cores(), advance, stop)
    played, failed = result["games"], len(result["failures"])
    onward = f"; go on with --first {result['next_game']}" * (played < games)
    verdict = Verdict(
        Outcome.SUPPORTED,
        f"{played:,} games, {result['choices']:,} choices, {failed:,} failed{onward}",
        limits={"card_data": cards.revision, "turn_limit": TURN_LIMIT, "choices": MOST_CHOICES},
        result=result,
        failed=failed > 0,
    )
    return stop.noted_in(verdict, played, games, "games")
