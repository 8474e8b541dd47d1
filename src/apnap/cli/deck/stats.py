"""`apnap deck stats`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.table import Table

from apnap.api.cards import Cards
from apnap.cli.arguments import warn_if_short
from apnap.cli.terminal import console, figures_table, say
from apnap.core.verdict import Verdict
from apnap.decks.finding import find_deck
from apnap.decks.statistics import statistics_verdict

_LONGEST_BAR = 40
_TURNS_IN_A_TABLE = 8


def _percent(odds: Mapping[str, Any]) -> str:
    return f"{odds['probability']:.1%}"


def _curve(rows: Sequence[Mapping[str, int]]) -> Table:
    table = figures_table("Mana value", "Creatures", "Others")
    table.add_column("")
    totals = [row["creatures"] + row["others"] for row in rows]
    scale = min(1.0, _LONGEST_BAR / max(*totals, 1))
    for row, total in zip(rows, totals, strict=True):
        label = f"{row['mana_value']}{'+' if row is rows[-1] else ''}"
        table.add_row(label, str(row["creatures"]), str(row["others"]), "#" * round(total * scale))
    return table


def _colors(result: Mapping[str, Any]) -> Table:
    table = figures_table("Colour", "Cards", "Symbols", "Lands", "of which fetch", "Other sources")
    for color in "WUBRGC":
        row = result["colors"].get(color, {}) | result["sources"].get(color, {})
        if row:
            keys = ("cards", "symbols", "lands", "fetch_lands", "others")
            table.add_row(color, *(str(row.get(key, 0)) for key in keys))
    return table


def _by_turn(result: Mapping[str, Any], side: str) -> Iterator[Table]:
    odds = result["odds"]
    rows = {"Every land drop": odds["land_drops"]}
    for color, by_turn in odds["sources"].items():
        if result["colors"].get(color, {}).get("symbols"):
            rows[f"A land for {color}"] = by_turn
    rows |= {f"A given {copies}-of": by_turn for copies, by_turn in odds["copies"].items()}
    if group := odds["group"]:
        rows[f"{group['at_least']}+ of the {group['copies']} named"] = group["by_turn"]
    for start in range(0, len(odds["land_drops"]), _TURNS_IN_A_TABLE):
        some = slice(start, start + _TURNS_IN_A_TABLE)
        turns = [str(each["turn"]) for each in odds["land_drops"][some]]
        table = figures_table(f"{side.replace('_', ' ').capitalize()}, by turn", *turns)
        for label, by_turn in rows.items():
            table.add_row(label, *(_percent(each[side]) for each in by_turn[some]))
        yield table


def render(verdict: Verdict) -> None:
    result, screen = verdict.result, console()
    say(verdict.reason, "bold")
    screen.print(", ".join(f"{count} {kind}" for kind, count in result["types"].items()))
    hands = result["odds"]["opening_lands"]
    opening = figures_table("Lands in seven cards", *map(str, range(len(hands))))
    opening.add_row("Chance", *map(_percent, hands))
    by_turn = [*_by_turn(result, "on_the_play"), *_by_turn(result, "on_the_draw")]
    for table in (_curve(result["curve"]), _colors(result), opening, *by_turn):
        screen.print("", table)


def run(cards: Cards, given: str, turns: int, names: tuple[str, ...], at_least: int) -> Verdict:
    deck = find_deck(given, cards)
    warn_if_short(deck)
    return statistics_verdict(deck, turns=turns, group=names, at_least=at_least)
