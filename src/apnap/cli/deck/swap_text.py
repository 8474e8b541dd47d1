"""The result of `deck swap`, in words and tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.table import Table

from apnap.cli.terminal import console, figures_table, say
from apnap.core.verdict import Verdict
from apnap.decks.legality.lists import HOW_TO_GET_LISTS
from apnap.decks.swapping.verdict import counted, finding

_FLAGGED_SHOWN = 5


def render(verdict: Verdict) -> None:
    result = verdict.result
    for swap in result["swaps"]:
        _show_swap(swap, result)
        say()
    if result["swaps"]:
        say(_legality(result), "dim")
    for name, why in result["field_left_out"].items():
        say(f"Left out of the field: {name} ({why})", "dim")
    say(verdict.reason, "bold")


def _show_swap(swap: Mapping[str, Any], result: Mapping[str, Any]) -> None:
    say(f"{swap['copies']} {_titled(swap)}: {swap['role']['summary']}", "bold")
    if swap["substitutes"]:
        console().print(_table(swap))
    if swap["dropped"]:
        say(f"Dropped early: {'; '.join(each['name'] for each in swap['dropped'])}")
    if swap["flagged"]:
        say("No substitutes, though they look it:")
    for each in swap["flagged"][:_FLAGGED_SHOWN]:
        say(f"  {_titled(each)} {each['reason']}")
    for line in _method(swap["baseline"], result) if swap["baseline"] else ():
        say(line, "dim")
    for note in swap["notes"]:
        say(note, "yellow")


def _table(swap: Mapping[str, Any]) -> Table:
    table = figures_table("Substitute", "Fit")
    if swap["baseline"]:
        table.add_column("Win rate, in points", overflow="fold", min_width=22)
    table.add_column("Role", overflow="fold")
    for each in swap["substitutes"]:
        lines = [_titled(each)]
        lines += [f"only as {counted(each['cards'])}"] if len(each["cards"]) > 1 else []
        if each["from_sideboard"]:
            lines.append(f"{counted(each['from_sideboard'])} from the sideboard")
        cells = ["\n".join(lines), f"{each['fit']:.2f}"]
        if trial := each["trial"]:
            cells.append(f"{_change(trial)}\n{finding(trial)}")
        table.add_row(*cells, each["role"]["summary"])
    return table


def _method(baseline: Mapping[str, Any], result: Mapping[str, Any]) -> Iterator[str]:
    deck = "the original deck"
    if not baseline["is_original"]:
        deck = (
            f"the deck with {counted(baseline['cards'])} in its place, as the original cannot play"
        )
    yield (
        f"Baseline: {deck}. It wins {baseline['win_rate']:.1%} of {baseline['games']:,} games"
        f" against {', '.join(baseline['field'])}, with {result['agent']} as the pilot of all."
    )
    for name, cards in baseline["stand_ins"].items():
        yield f"In every version, {counted(cards)} stood in for {name}, which is not supported."
    if land := baseline["with_a_land"]:
        yield f"With {land['name']} in its place: {_change(land)}."
    limits = result["thresholds"]
    yield (
        f"The intervals hold together at {limits['confidence']:.0%}, on deals that chose nothing."
        + (
            f" Intact: surely above {100 * limits['intact_above']:+.0f}. Broken: surely below"
            f" {100 * limits['broken_below']:+.0f}. Weaker: neither, and surely below 0."
        )
        * baseline["is_original"]
    )
    for error, count in baseline["errors"].items():
        yield f"{count} deals are left out for this error: {error}"


def _legality(result: Mapping[str, Any]) -> str:
    if result["format"] is None:
        return f"No format's list is at hand, so any card may be suggested: {HOW_TO_GET_LISTS}."
    listing = result["list"]
    guess = "" if result["format_was_given"] else " (guessed from the deck: see --format)"
    dated = f"{listing['source']}, dated {listing['date'] or 'never'}"
    return f"Format: {result['format'].title()}{guess}, by {dated}."


def _titled(card: Mapping[str, Any]) -> str:
    return f"{card['name']} {card['cost'] or ''}".strip()


def _change(trial: Mapping[str, Any]) -> str:
    low, high = trial["interval"]
    return f"{100 * trial['change']:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"
