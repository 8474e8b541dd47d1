"""`apnap may`."""

from apnap.api.cards import Cards
from apnap.api.game import Game
from apnap.cli.terminal import in_words, say
from apnap.core.errors import InvalidInput
from apnap.core.verdict import Verdict
from apnap.proof.cases.reading import read_cases
from apnap.proof.cases.running import Run
from apnap.proof.cases.starting import pool_for
from apnap.proof.legality import verdicts


def render(verdict: Verdict) -> None:
    say(in_words(verdict))


def run(cards: Cards, path: str, move: tuple[str, ...]) -> Verdict:
    if not path.lower().endswith(".pzl"):
        return verdicts.may(Game.load(path), " ".join(move), cards)
    case, *others = read_cases(path, needs_claims=False)
    if others:
        raise InvalidInput(f"{others[0].where}: a question is about one case, and this is a second")
    played = Run(case, cards, None)
    for mismatch in played.play():
        raise InvalidInput(f"{path}: {mismatch.expected}: {mismatch.actual}")
    session = played.actor.session
    return verdicts.ask(session.state, session.labels, " ".join(move), pool_for(case, cards))
