"""`apnap riftbound actions`."""

from apnap.cli.riftbound.board import action_line, show_board, show_doubts
from apnap.cli.riftbound.common import load_script, show_assumptions
from apnap.cli.terminal import cited, say
from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.core.verdict import Verdict
from apnap.riftbound.answers import actions_verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.scripts.boards import seat_named


def render(verdict: Verdict) -> None:
    show_board(verdict.result["view"])
    for action in verdict.result["actions"]:
        say(f"  {action_line(action)}{cited(action['rules'])}")
    show_doubts(verdict.result)
    show_assumptions(verdict)
    say(verdict.reason, "bold")


def run(library: Library, position: str, player: str | None) -> Verdict:
    game, _ = load_script(position, library).play()
    seat = seat_named(game.state, player) if player else None
    if player and seat is None:
        names = " and ".join(each.name for each in game.state.players)
        raise InvalidInput(f"{quoted(player)} is no player: they are {names}")
    return actions_verdict(game, library, seat)
