"""The CPU time of a tick of War Beat, with 60 units that march, attack, block and are replaced.

python benchmarks/beat.py
"""

import statistics
from collections import defaultdict
from time import process_time_ns

import click

from apnap.beat.armies import STARTERS, army_of, starter_deck
from apnap.beat.commands import Command
from apnap.beat.match import Match
from apnap.beat.views import view_of
from apnap.beat.world.clock import PHASE_NAMES
from apnap.beat.world.hexes import distance
from apnap.engine.state.terms import BATTLEFIELD, HAND

A_TICK = "Every tick"


def reinforce(match: Match, units: int, chosen: int) -> None:
    """Top each side up with creatures of its deck, and give every unit an order."""
    world, state = match.world, match.world.state
    for seat, army in enumerate(match.armies):
        state.set_life(seat, 1_000)
        creatures = [card for card in army.library if "creature" in card.types]
        for number in range(units // 2 - sum(unit.seat == seat for unit in world.board.units)):
            card = creatures[(7 * chosen + number) % len(creatures)]
            state.relocate(state.create(card, seat, HAND, 0), BATTLEFIELD, seat, 0, None)
    world.channels.settle()
    for unit in world.board.units:
        foes = [each for each in world.board.units if each.seat != unit.seat]
        _, nearest = min((distance(foe.hex, unit.hex), foe.ref) for foe in foes)
        match.submit(unit.seat, Command("attack", unit=unit.ref, target=nearest))


def timed(units: int, beats: int) -> dict[str, list[int]]:
    """Nanoseconds, for each tick and each view in the order in which they come."""
    match = Match([army_of(starter_deck(name)) for name in STARTERS], 0)
    clock = match.world.clock
    times: dict[str, list[int]] = defaultdict(list)
    match.step()
    while clock.beat <= beats:
        if match.tick == clock.began + 1:
            reinforce(match, units, clock.beat)
        started = process_time_ns()
        match.step()
        took = process_time_ns() - started
        times[A_TICK].append(took)
        times[f"  in {PHASE_NAMES[clock.phase]}"].append(took)
        if match.tick % 80 == 0:
            started = process_time_ns()
            view_of(match, 0)
            times["A seat's view"].append(process_time_ns() - started)
    return times


@click.command(help=__doc__)
@click.option("--units", type=click.IntRange(2, 120), default=60, show_default=True)
@click.option("--beats", type=click.IntRange(1, 50), default=20, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
def main(units: int, beats: int, rounds: int) -> None:
    runs = [timed(units, beats) for _ in range(rounds)]
    click.echo(f"{'CPU milliseconds':<18}{'Count':>8}{'Mean':>8}{'99%':>8}{'Slowest':>9}")
    for name in runs[0]:
        # The match is the same each time, so each tick counts with its quickest round.
        ticks = sorted(min(same) / 1e6 for same in zip(*(run[name] for run in runs), strict=True))
        mean, high = statistics.fmean(ticks), ticks[len(ticks) * 99 // 100]
        click.echo(f"{name:<18}{len(ticks):>8,}{mean:>8.3f}{high:>8.3f}{ticks[-1]:>9.3f}")


if __name__ == "__main__":
    main()
