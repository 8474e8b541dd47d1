"""`apnap verify`."""

from pathlib import Path

from apnap.api.cards import Cards
from apnap.cli.monitored import show_failures
from apnap.cli.notes import warn_if_interpreted
from apnap.cli.progress import progress_bar
from apnap.cli.terminal import plural, say
from apnap.core.errors import InvalidInput
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict
from apnap.proof.fuzzing.subjects import subjects
from apnap.proof.fuzzing.verifying import Verifier


def render(verdict: Verdict) -> None:
    result = verdict.result
    for name, pieces in result["unsupported"].items():
        say(f"{name}: not modelled: {'; '.join(pieces)}")
    for name, abilities in result["never_ran"].items():
        for text in abilities:
            say(f"{name}: never ran: {text}")
    show_failures(result["failures"], "card")
    say(verdict.reason, "bold")


def run(
    cards: Cards,
    targets: tuple[str, ...],
    names: tuple[str, ...],
    card_files: tuple[str, ...],
    seed: int,
    replays: str,
    jobs: int,
    games: int,
) -> Verdict:
    cards, chosen = subjects(cards, targets if targets or names else card_files, names)
    if not chosen:
        raise InvalidInput(
            "name some cards: a file or folder of card JSON, a deck, a set or --card"
        )
    warn_if_interpreted()
    stop = Stop()
    with progress_bar("Verifying", len(chosen)) as advance:
        verifier = Verifier(cards, chosen, seed, games, Path(replays))
        result = verifier.run(jobs, advance, stop)
    ran, total, failed = result["abilities_run"], result["abilities"], len(result["failures"])
    reason = (
        f"{plural(result['cards'], 'card')}, {len(result['unsupported']):,} unsupported;"
        f" {ran:,} of {total:,} abilities ran ({ran / total if total else 1:.1%})"
        f" in {plural(result['games'], 'game')}; {failed:,} failed"
    )
    verdict = Verdict(
        Outcome.UNSUPPORTED if result["unsupported"] and not failed else Outcome.SUPPORTED,
        reason,
        limits={"card_data": cards.revision, "games_for_a_card": games},
        result=result,
        failed=failed > 0,
    )
    return stop.noted_in(verdict, result["cards"], len(chosen), "cards")
