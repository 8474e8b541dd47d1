"""`apnap beat replay`."""

import click

from apnap.beat.replays import load_replay
from apnap.cli.terminal import say
from apnap.core.verdict import Outcome, Verdict


def render(verdict: Verdict) -> None:
    for tick, value in enumerate(verdict.result.get("tick_hashes", ())):
        click.echo(f"{tick} {value}")
    say(verdict.reason)


def run(path: str, hashes: bool) -> Verdict:
    recorded = load_replay(path)
    match = recorded.begin()
    tick_hashes = []
    for tick in range(recorded.ticks):
        recorded.play_to(match, tick + 1)
        tick_hashes.append(match.hash)
    ending, beats = match.ending, match.world.clock.beat
    if ending is None:
        told = "Unfinished"
    else:
        who = "A draw" if ending.winner is None else f"{match.armies[ending.winner].name} wins"
        told = f"{who} by {ending.reason.replace('_', ' ')}"
    result = {
        "ticks": match.tick,
        "beats": beats,
        "winner": ending and ending.winner,
        "ending": ending and ending.reason,
        "hash": match.hash,
    }
    return Verdict(
        Outcome.SUPPORTED,
        f"{told} in beat {beats}. The hashes agree; the last is {match.hash}",
        result=result | ({"tick_hashes": tick_hashes} if hashes else {}),
    )
