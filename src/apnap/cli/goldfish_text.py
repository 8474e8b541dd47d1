"""A goldfish verdict, for people."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table

from apnap.cli.notes import show_card_models
from apnap.cli.terminal import console, figures_table, percentages, plural, styled, tell
from apnap.core.verdict import Verdict
from apnap.goldfish.runs.steps import counted

Data = Mapping[str, Any]
Parts = Iterator[RenderableType]

_MOST_DEATHS = 8
_MOST_ERRORS = 3
_POORLY_PAIRED = 0.5
_MEANINGS = {
    "Possible": "Some line does it. The search sees the future, so this is an upper bound.",
    "Achievable": "A pilot did it without knowing the order of the library.",
}


def render(verdict: Verdict) -> None:
    result, screen = verdict.result, console()
    for part in _compiled(result) if "file" in result else _run(result):
        screen.print(part, soft_wrap=isinstance(part, str))
    show_card_models(verdict)
    if verdict.reason:
        tell(f"apnap: {verdict.reason}", "yellow")


def _compiled(result: Data) -> Parts:
    for number, each in enumerate(result["properties"], 1):
        yield from _property(number, each)
    yield f"Wrote {result['file']}. Review it, and run it with --properties."


def _run(result: Data) -> Parts:
    versus = result["versus"]
    if versus is None:
        yield styled(f"{result['deck']}: {_settings(result)}", "bold")
        yield from _deck(result, [])
        return
    yield styled(f"First version, {result['deck']}: {_settings(result)}", "bold")
    yield from _deck(result, [])
    yield ""
    yield styled(f"Second version, {versus['deck']}, on the same seeds", "bold")
    yield from _deck(versus, result["properties"])
    if result["games"] and result["comparison"]:
        yield from _comparison(result["comparison"])


def _settings(result: Data) -> str:
    settings = result["settings"]
    parts = [plural(result["games"], "game"), f"seed {settings['seed']}"]
    mulligans = plural(settings["mulligans"], "mulligan")
    if settings["position"] is not None:
        parts.append("from a position")
    else:
        parts.append("on the draw" if settings["on_the_draw"] else "on the play")
        if settings["hand"]:
            parts.append(f"with {counted(settings['hand'])} in hand")
        elif keep := settings["keep"]:
            parts.append(f"up to {mulligans} for {keep[0]} to {keep[1]} lands")
        else:
            parts.append(f"always {mulligans}" if settings["mulligans"] else "every hand kept")
    return ", ".join(parts + ["at instant speed"] * settings["instant_speed"])


def _deck(result: Data, shown: Sequence[Data]) -> Parts:
    """A property is left out if it is among those already `shown`."""
    yield ""
    for number, each in enumerate(result["properties"], 1):
        if not any(_is_the_same(each, other) for other in shown[number - 1 : number]):
            yield from _property(number, each)
    if result["blanks"]:
        names = "; ".join(result["blanks"])
        yield styled(f"Not modelled, and played as blanks that do nothing: {names}\n", "yellow")
    for warning in result["warnings"]:
        yield styled(f"Warning: {warning}.\n", "yellow")
    if not result["games"]:
        return
    yield from _rates(result)
    yield from _errors(result)
    if len(result["properties"]) > 1:
        yield from _each_alone(result)
    if len(result["by_turn"]) > 1:
        yield from _by_turn(result)
    if result["line"]:
        yield from _line(result["line"])
    if result["deaths"]:
        yield from _deaths(result)


def _is_the_same(one: Data, other: Data) -> bool:
    return all(one[key] == other[key] for key in ("code", "mark", "notes"))


def _property(number: int, each: Data) -> Parts:
    yield f"{number}. {': '.join(filter(None, [each['when'], each['text']]))} [{each['mark']}]"
    for line in each["code"].splitlines():
        yield f"     {line}"
    for note in filter(None, [each.get("problem"), *each["notes"]]):
        yield Padding(styled(str(note), "yellow"), (0, 0, 0, 3), expand=False)
    yield ""


def _rates(result: Data) -> Parts:
    rates, games = result["rates"], result["games"]
    table = figures_table("", "Games", "Rate", "95% interval")
    table.columns[0].no_wrap = True
    table.add_column("")
    for title, meaning in _MEANINGS.items():
        count, rate = result[title.lower()], rates[title.lower()]
        if count is not None and rate is not None:
            row = f"{count:,}", f"{count / games:.1%}", percentages(rate["interval"])
            table.add_row(styled(title, "bold"), *row, styled(meaning, "dim"))
    timeouts, possible = result["timeouts"], result["possible"]
    table.add_row("Time-outs", f"{timeouts:,}", f"{timeouts / games:.1%}")
    yield table
    if timeouts:
        widest = rates["possible"]["interval"][0], rates["possible_or_timeout"]["interval"][1]
        yield styled(
            f"\nA time-out may have a line or not, so these games leave the possible rate open from"
            f" {percentages([possible / games, (possible + timeouts) / games])}"
            f" ({percentages(widest)} with the intervals). A larger --nodes narrows that.",
            "yellow",
        )


def _errors(result: Data) -> Parts:
    for number, each in enumerate(result["properties"], 1):
        if each["errors"]:
            games = plural(each["games_with_errors"], "game")
            yield styled(
                f"\nProperty {number} raised errors in {games}, and was false there:", "red"
            )
            for error in each["errors"][:_MOST_ERRORS]:
                yield f"  {plural(error['games'], 'game')}: {error['message']}"


def _each_alone(result: Data) -> Parts:
    table = figures_table("Each property alone", "Possible", "95% interval", "Time-outs")
    for number, each in enumerate(result["properties"], 1):
        rate = f"{each['possible'] / result['games']:.1%}"
        title = f"{number}. {each['text'] or each['when']}"
        table.add_row(title, rate, percentages(each["interval"]), f"{each['timeouts']:,}")
    yield from ("", table)


def _by_turn(result: Data) -> Parts:
    keys = [key for key in ("possible", "achievable") if result[key] is not None]
    table = figures_table("By turn", *map(str.title, keys))
    for row in result["by_turn"]:
        table.add_row(str(row["turn"]), *(f"{(row[k] or 0) / result['games']:.1%}" for k in keys))
    yield from ("", table)


def _line(line: Data) -> Parts:
    table = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    after = f", after {plural(line['mulligans'], 'mulligan')}" * bool(line["mulligans"])
    table.add_row("Hand", f"{counted(line['hand']) or 'Empty'}{after}.")
    for turn in line["turns"]:
        table.add_row(f"Turn {turn['turn']}" if turn["turn"] else "Before", " ".join(turn["steps"]))
    yield from ("", styled(f"The quickest line found, in game {line['game']}", "bold"), table)


def _deaths(result: Data) -> Parts:
    table = Table.grid(Column(justify="right"), Column(overflow="fold"), padding=(0, 2))
    for death in result["deaths"][:_MOST_DEATHS]:
        is_named = death["property"] is not None and len(result["properties"]) > 1
        blame = f"Property {death['property'] + 1}: " if is_named else ""
        reason = blame + death["reason"]
        table.add_row(f"{death['games']:,}", reason[:1].upper() + reason[1:])
    if others := sum(death["games"] for death in result["deaths"][_MOST_DEATHS:]):
        table.add_row(f"{others:,}", "Other reasons")
    yield from ("", styled("Games with no line, by why the furthest one died", "bold"), table)


def _comparison(comparison: Data) -> Parts:
    table = figures_table("", "Difference", "95% interval", "Only the first", "Only the second")
    for title in _MEANINGS:
        if each := comparison[title.lower()]:
            only = f"{each['only_first']:,}", f"{each['only_second']:,}"
            table.add_row(
                title, f"{each['difference']:+.1%}", percentages(each["interval"], "+"), *only
            )
    yield from ("", styled("The second version less the first, game by game", "bold"), table, "")
    least, most = comparison["possible"]["left_open"]
    if least < most:
        yield styled(
            f"Time-outs leave possible open from {percentages([least, most], '+')}.", "yellow"
        )
    alike = comparison["shuffles_alike"]
    warning = " The interval holds, but is little narrower for the pairing."
    yield styled(
        f"The two shuffles of a seed match in {alike:.0%} of their places."
        + warning * (alike < _POORLY_PAIRED)
    )
