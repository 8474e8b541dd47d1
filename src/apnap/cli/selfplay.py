"""`apnap selfplay`."""

from pathlib import Path

import click

from apnap.agents.dealer import limits_of
from apnap.api.build import COMPILED
from apnap.api.cards import Cards
from apnap.api.deck import card_data
from apnap.cli.common import (
    answers,
    load_decks,
    show_card_models,
    show_stop,
    warn_if_interpreted,
    with_cards,
)
from apnap.cli.matches.options import MOST_GAMES, playing_options
from apnap.cli.terminal import console, progress_bar, tell
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict

_DEFAULT_AGENT = "mcts:iterations=200,temperature=1,noise=0.25"
_MOST_GAMES_IN_A_SHARD = 10_000


def _render(verdict: Verdict) -> None:
    result = verdict.result
    console().print(
        f"Played: {result['played']:,}   Errors: {result['errors']:,}"
        f"   CPU: {result['cpu_seconds']:.2f} s"
        f" ({'compiled' if result['compiled'] else 'interpreted'})\n"
        f"In {result['folder']}:   Games: {result['games']:,}   Truncated: {result['truncated']:,}"
        f"   Choices: {result['choices']:,}   Shards: {result['shards']:,}",
        soft_wrap=True,
    )
    show_card_models(verdict)
    for failure in result["failures"]:
        tell(f"Game {failure['game']} raised {failure['error']}", "red")
    if result["failures"]:
        tell(f"\nThe first of them:\n{result['failures'][0]['trace']}", "dim")
    show_stop(verdict)


@click.command(context_settings={"show_default": True})
@click.argument("paths", metavar="[DECK]...", nargs=-1)
@click.option("--out", metavar="DIR", default="apnap-selfplay", help="The folder of the shards.")
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    metavar="N",
    default=100,
    help="How many the folder is to hold.",
)
@click.option("--agent", metavar="AGENT", default=_DEFAULT_AGENT, help="It plays both seats.")
@click.option(
    "--shard-games",
    type=click.IntRange(1, _MOST_GAMES_IN_A_SHARD),
    metavar="N",
    default=20,
    help="Games in a file, which one worker plays.",
)
@playing_options
@answers(_render)
@with_cards
def selfplay(
    paths: tuple[str, ...],
    out: str,
    games: int,
    agent: str,
    shard_games: int,
    seed: int,
    mulligans: bool,
    turn_limit: int,
    jobs: int,
    ray: str | None,
    cards: Cards,
) -> Verdict:
    """Record an agent's games against itself, for training. Run it again to resume.

    A DECK is a file, a link or a starter's name. One deck plays itself. Of more, every two meet
    in turn.
    """
    from apnap.learn.selfplay.recording import TRUNCATIONS
    from apnap.learn.selfplay.running import SelfPlay

    decks = load_decks(paths, cards)
    run = SelfPlay(decks, agent, seed, mulligans, turn_limit, cards)
    limits = card_data(decks) | limits_of(run.setups)
    warn_if_interpreted()
    stop = Stop()
    with progress_bar("Playing", games) as advance:
        report = run.run(Path(out), games, shard_games, jobs, ray=ray, progress=advance, stop=stop)
    result = {
        "folder": out,
        "decks": [deck.name for deck in decks],
        "agent": agent,
        "seed": seed,
        "versions": run.versions,
        "games": report.games,
        "choices": report.rows,
        "shards": report.shards,
        "endings": dict(sorted(report.endings.items())),
        "truncated": sum(report.endings[ending] for ending in TRUNCATIONS),
        "played": report.played,
        "errors": report.errors,
        "failures": report.failures,
        "cpu_seconds": round(report.cpu_seconds, 6),
        "compiled": COMPILED,
    }
    reason = f"{report.errors:,} of {games:,} games raised an error" if report.errors else ""
    verdict = Verdict(Outcome.SUPPORTED, reason, (), limits, result, failed=report.errors > 0)
    return stop.noted_in(verdict, report.games + report.errors, games, "games")
