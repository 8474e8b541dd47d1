"""`apnap fuzz`."""

from pathlib import Path

from apnap.api.cards import Cards
from apnap.cli.monitored import show_failures
from apnap.cli.notes import warn_if_interpreted
from apnap.cli.progress import progress_bar
from apnap.cli.terminal import plural, say
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict
from apnap.proof.fuzzing.decks import TURN_LIMIT
from apnap.proof.fuzzing.fuzzing import Fuzzer
from apnap.proof.fuzzing.subjects import subjects
from apnap.proof.fuzzing.trial import MOST_CHOICES


def render(verdict: Verdict) -> None:
    show_failures(verdict.result["failures"], "game")
    say(verdict.reason, "bold")


def run(
    cards: Cards,
    targets: tuple[str, ...],
    names: tuple[str, ...],
    seed: int,
    replays: str,
    jobs: int,
    games: int,
    first: int,
    thoroughness: int,
) -> Verdict:
    warn_if_interpreted()
    cards, chosen = subjects(cards, targets, names)
    fuzzer = Fuzzer(cards, seed, chosen, thoroughness, Path(replays))
    stop = Stop()
    with progress_bar("Playing", games) as advance:
        result = fuzzer.run(range(first, first + games), jobs, advance, stop)
    played, failed = result["games"], len(result["failures"])
    onward = f"; go on with --first {result['next_game']}" * (played < games)
    verdict = Verdict(
        Outcome.SUPPORTED,
        f"{plural(played, 'game')}, {result['choices']:,} choices, {failed:,} failed{onward}",
        limits={"card_data": cards.revision, "turn_limit": TURN_LIMIT, "choices": MOST_CHOICES},
        result=result,
        failed=failed > 0,
    )
    return stop.noted_in(verdict, played, games, "games")
