"""`apnap review`."""

from dataclasses import replace
from typing import Any

from apnap.agents.review import judging, reviewing
from apnap.api.cards import Cards
from apnap.api.game import Game
from apnap.cli.arguments import load_folders
from apnap.cli.notes import show_card_models, show_stop, warn_if_interpreted
from apnap.cli.progress import progress_bar
from apnap.cli.terminal import say
from apnap.core.verdict import Verdict

_SHOWN = 5  # of each kind of finding; the JSON has them all
_EVENTS_SHOWN = 6
_BAR = 30
_FAULTS = {
    "missed_win": "missed a win",
    "avoidable_loss": "walked into a loss",
    "misplay": "misplayed",
}


def render(verdict: Verdict) -> None:
    result = verdict.result
    grades = ", ".join(f"{count} {grade}" for grade, count in result["grades"].items())
    say(f"Player {result['seat']} {result['fate'] or 'is still playing'}. Choices: {grades}.")
    say(
        f"Points of win chance lost by mistakes: {100 * result['lost_by_mistakes']:.0f}."
        f" From draws and the other side's play: {100 * result['luck']:+.0f}."
    )
    _show_chances(result["choices"])
    others = [each for each in result["mistakes"] if not each["missed_window"]]
    _show("Largest mistakes", [_fault(each) for each in others])
    _show("Missed windows to respond", [_fault(each) for each in result["missed_windows"]])
    _show("The search cannot tell", [_fault(each) for each in result["unclear"]])
    plays = [
        each
        for each in result["choices"]
        if each["grade"] == judging.REASONABLE and each["alternatives"]
    ]
    _show("Reasonable alternatives", [_alternatives(each) for each in plays])
    swings = sorted(result["swings"], key=lambda swing: -abs(swing["change"]))
    _show("Swings that were no choice of this player's", [_swing(s) for s in swings])
    show_card_models(verdict)
    show_stop(verdict)


def _show_chances(choices: list[dict[str, Any]]) -> None:
    say("\nWin chance after each turn's last choice", "bold")
    flagged = {each["turn"] for each in choices if each["grade"] == judging.MISTAKE}
    for turn, chance in {each["turn"]: each["win_chance"] for each in choices}.items():
        bar = ("#" * round(chance * _BAR)).ljust(_BAR, ".")
        say(f"  {turn:>3} {bar} {chance:>4.0%}{'  mistake' if turn in flagged else ''}")


def _show(title: str, findings: list[list[str]]) -> None:
    if findings:
        say(f"\n{title}", "bold")
    for head, *details in findings[:_SHOWN]:
        say("\n      ".join([f"  {head}", *details]))
    if len(findings) > _SHOWN:
        say(f"  and {len(findings) - _SHOWN} more, which --json lists", "dim")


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


def run(
    cards: Cards, path: str, seat: int, effort: int, seed: int, opponents: tuple[str, ...]
) -> Verdict:
    game = Game.load(path)
    listed = load_folders(opponents, cards)
    warn_if_interpreted()
    verdict = reviewing.review_verdict(
        game, path, seat, progress_bar, seed=seed, effort=effort, candidates=listed
    )
    return replace(verdict, limits={"card_data": f"those in {path}", **verdict.limits})
