"""`apnap may`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from apnap.cli.common import answers, with_cards
from apnap.cli.terminal import console
from apnap.core.errors import InvalidInput
from apnap.core.verdict import Verdict

if TYPE_CHECKING:
    from apnap.api.cards import Cards


def _render(verdict: Verdict) -> None:
    rules = f" (CR {', '.join(verdict.rules)})" if verdict.rules else ""
    console().print(f"{verdict.outcome.replace('_', ' ')}: {verdict.reason}{rules}", soft_wrap=True)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("file")
@click.argument("move", nargs=-1, required=True)
@answers(_render)
@with_cards
def may(cards: Cards, file: str, move: tuple[str, ...]) -> Verdict:
    """Ask whether a MOVE, such as "p1 cast Shock -> p0", can be made now.

    FILE is a save, a replay, or a .pzl position, whose own moves are made first.
    """
    from apnap.api.game import Game
    from apnap.proof.cases.reading import read_cases
    from apnap.proof.cases.running import Run
    from apnap.proof.cases.starting import pool_for
    from apnap.proof.legality import verdicts

    if not file.lower().endswith(".pzl"):
        return verdicts.may(Game.load(file), " ".join(move), cards)
    case, *others = read_cases(file, needs_claims=False)
    if others:
        raise InvalidInput(f"{others[0].where}: a question is about one case, and this is a second")
    run = Run(case, cards, None)
    for mismatch in run.play():
        raise InvalidInput(f"{file}: {mismatch.expected}: {mismatch.actual}")
    session = run.actor.session
    return verdicts.ask(session.state, session.labels, " ".join(move), pool_for(case, cards))
