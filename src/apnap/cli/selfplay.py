"""`apnap selfplay`."""

from pathlib import Path

from apnap.agents.dealer import limits_of
from apnap.api.build import COMPILED
from apnap.api.cards import Cards
from apnap.api.deck import card_data
from apnap.cli.arguments import load_decks
from apnap.cli.notes import show_card_models, show_raised, show_stop, warn_if_interpreted
from apnap.cli.progress import progress_bar
from apnap.cli.terminal import say
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict
from apnap.learn.selfplay.recording import TRUNCATIONS
from apnap.learn.selfplay.running import SelfPlay


def render(verdict: Verdict) -> None:
    result = verdict.result
    say(
        f"Played: {result['played']:,}   Errors: {result['errors']:,}"
        f"   CPU: {result['cpu_seconds']:.2f} s"
        f" ({'compiled' if result['compiled'] else 'interpreted'})\n"
        f"In {result['folder']}:   Games: {result['games']:,}   Truncated: {result['truncated']:,}"
        f"   Choices: {result['choices']:,}   Shards: {result['shards']:,}"
    )
    show_card_models(verdict)
    show_raised(result["failures"])
    show_stop(verdict)


def run(
    given: tuple[str, ...],
    output: str,
    games: int,
    agent: str,
    shard_games: int,
    seed: int,
    no_mulligans: bool,
    turn_limit: int,
    jobs: int,
    ray: str | None,
    cards: Cards,
) -> Verdict:
    decks = load_decks(given, cards)
    session = SelfPlay(decks, agent, seed, not no_mulligans, turn_limit, cards)
    limits = card_data(decks) | limits_of(session.setups)
    warn_if_interpreted()
    stop = Stop()
    with progress_bar("Playing", games) as advance:
        report = session.run(
            Path(output), games, shard_games, jobs, ray=ray, progress=advance, stop=stop
        )
    result = {
        "folder": output,
        "decks": [deck.name for deck in decks],
        "agent": agent,
        "seed": seed,
        "versions": session.versions,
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
