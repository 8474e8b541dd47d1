"""`apnap review`."""

from typing import Any

import click
from rich.console import Console

from apnap.agents.review import judging, reviewing
from apnap.api.cards import Cards
from apnap.api.game import Game
from apnap.cli.common import answers, show_card_models, show_stop, warn_if_interpreted, with_cards
from apnap.cli.terminal import console, progress_bar
from apnap.core.verdict import Verdict
from apnap.decks.finding import find_decks

_MOST_EFFORT = 100
_SHOWN = 5  # of each kind of finding; the JSON has them all
_EVENTS_SHOWN = 6
_BAR = 30
_FAULTS = {
    "missed_win": "missed a win",
    "avoidable_loss": "walked into a loss",
    "misplay": "misplayed",
}


def _render(verdict: Verdict) -> None:
    result, screen = verdict.result, console()
    grades = ", ".join(f"{count} {grade}" for grade, count in result["grades"].items())
    screen.print(
        f"Player {result['seat']} {result['ending'] or 'is still playing'}. Choices: {grades}.",
        soft_wrap=True,
    )
    screen.print(
        f"Points of win chance lost by mistakes: {100 * result['lost_by_mistakes']:.0f}."
        f" From draws and the other side's play: {100 * result['luck']:+.0f}.",
        soft_wrap=True,
    )
    _show_chances(screen, result["choices"])
    others = [each for each in result["mistakes"] if not each["missed_window"]]
    _show(screen, "Largest mistakes", [_fault(each) for each in others])
    _show(screen, "Missed windows to respond", [_fault(each) for each in result["missed_windows"]])
    _show(screen, "The search cannot tell", [_fault(each) for each in result["unclear"]])
    plays = [
        each
        for each in result["choices"]
        if each["grade"] == judging.REASONABLE and each["alternatives"]
    ]
    _show(screen, "Reasonable alternatives", [_alternatives(each) for each in plays])
    swings = sorted(result["swings"], key=lambda swing: -abs(swing["change"]))
    _show(screen, "Swings that were no choice of this player's", [_swing(s) for s in swings])
    show_card_models(verdict)
    show_stop(verdict)


def _show_chances(screen: Console, choices: list[dict[str, Any]]) -> None:
    screen.print("\nWin chance after each turn's last choice", style="bold")
    flagged = {each["turn"] for each in choices if each["grade"] == judging.MISTAKE}
    for turn, chance in {each["turn"]: each["win_chance"] for each in choices}.items():
        bar = ("#" * round(chance * _BAR)).ljust(_BAR, ".")
        screen.print(f"  {turn:>3} {bar} {chance:>4.0%}{'  mistake' if turn in flagged else ''}")


def _show(screen: Console, title: str, findings: list[list[str]]) -> None:
    if findings:
        screen.print(f"\n{title}", style="bold")
    for head, *details in findings[:_SHOWN]:
        screen.print("\n      ".join([f"  {head}", *details]), soft_wrap=True)
    if len(findings) > _SHOWN:
        screen.print(f"  and {len(findings) - _SHOWN} more, which --json lists", style="dim")


def _when(choice: dict[str, Any]) -> str:
    return f"Turn {choice['turn']}, {choice['step'].replace('_', ' ')} (move {choice['move']})"


def _fault(choice: dict[str, Any]) -> list[str]:
    is_sure = choice["grade"] == judging.MISTAKE
    what = f": {_FAULTS[choice['fault']]}, {-100 * choice['loss']:.0f} points" if is_sure else ""
    return [
        _when(choice) + what,
        f"Played: {choice['taken']}",
        f"{'Better' if is_sure else 'Perhaps'}: {'; '.join(choice['better'])}",
        f"Why: {choice['reason']}",
    ]


def _alternatives(choice: dict[str, Any]) -> list[str]:
    others = [f"Or: {label}" for label in choice["alternatives"][:_SHOWN]]
    return [f"{_when(choice)}: {choice['taken']}", *others]


def _swing(swing: dict[str, Any]) -> list[str]:
    events = swing["events"]
    if len(events) > _EVENTS_SHOWN:
        events = [*events[: _EVENTS_SHOWN // 2], "...", *events[-_EVENTS_SHOWN // 2 :]]
    return [f"By turn {swing['turn']}: {100 * swing['change']:+.0f} points", *events]


@click.command(context_settings={"show_default": True})
@click.argument("replay")
@click.option("--seat", metavar="N", default=0, help="Whose choices to judge.")
@click.option(
    "--effort",
    type=click.IntRange(1, _MOST_EFFORT),
    metavar="N",
    default=1,
    help="Multiplies the worlds that are searched, and the time.",
)
@click.option("--seed", metavar="S", default=0, help="The same seed gives the same review.")
@click.option(
    "--candidate",
    "candidates",
    metavar="DECK",
    multiple=True,
    help="A list that the opponent might have had, or a folder of them. May be repeated.",
)
@answers(_render)
@with_cards
def review(
    cards: Cards, replay: str, seat: int, effort: int, seed: int, candidates: tuple[str, ...]
) -> Verdict:
    """Judge one seat's choices in a REPLAY or a save, each on what that seat knew then."""
    game = Game.load(replay)
    listed = [deck for path in candidates for deck in find_decks(path, cards)]
    warn_if_interpreted()
    return reviewing.review_verdict(
        game, replay, seat, progress_bar, seed=seed, effort=effort, candidates=listed
    )
