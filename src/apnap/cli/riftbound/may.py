"""`apnap riftbound may`."""

import click

from apnap.cli.riftbound.board import headline, show_notes
from apnap.cli.riftbound.common import (
    cited,
    load_script,
    riftbound_answers,
    say,
    show_assumptions,
    with_library,
)
from apnap.core.verdict import Verdict
from apnap.riftbound.answers import query_verdict
from apnap.riftbound.cards.library import Library


def _render(verdict: Verdict) -> None:
    result = verdict.result
    say(f"{verdict.outcome.replace('_', ' ')}: {verdict.reason}{cited(verdict.rules)}", "bold")
    for option in result.get("options", ()):
        say(f"  {option}")
    if "next" in result:
        show_notes(result["next"])
        say(headline(result["view"]), "cyan")
        if asked := result["view"]["decision"]:
            say(f"Then {asked['player']} chooses. {asked['prompt']} ({asked['rule']})")
    if gap := result.get("next_unsupported"):
        say(f"What happens next is left open: {gap}", "yellow")
    show_assumptions(verdict)


@click.command()
@click.argument("position")
@click.argument("step", nargs=-1, required=True)
@riftbound_answers(_render)
@with_library
def may(library: Library, position: str, step: tuple[str, ...]) -> Verdict:
    """Say whether STEP is legal in POSITION, by which clauses, and what happens next.

    For example: apnap riftbound may chain "Bo play Rally; target Squire"
    """
    game, _ = load_script(position, library).play()
    return query_verdict(game, library, " ".join(step))
