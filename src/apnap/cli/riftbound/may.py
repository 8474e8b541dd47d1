"""`apnap riftbound may`."""

from apnap.cli.riftbound.board import headline, show_notes
from apnap.cli.riftbound.common import load_script, show_assumptions
from apnap.cli.terminal import in_words, say
from apnap.core.verdict import Verdict
from apnap.riftbound.answers import query_verdict
from apnap.riftbound.cards.library import Library


def render(verdict: Verdict) -> None:
    result = verdict.result
    say(in_words(verdict), "bold")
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


def run(library: Library, position: str, step: tuple[str, ...]) -> Verdict:
    game, _ = load_script(position, library).play()
    return query_verdict(game, library, " ".join(step))
