"""`apnap rules`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from apnap.cli.common import answers, with_cards
from apnap.cli.terminal import console, progress_bar
from apnap.core import ledger
from apnap.core.clauses import all_clauses
from apnap.core.errors import InvalidInput
from apnap.core.jobs import MAX_WORKERS, usable_cores
from apnap.core.verdict import RULES_EDITION, Outcome, Verdict

if TYPE_CHECKING:
    from apnap.api.cards import Cards

_COLUMNS = ("rules", *(standing.value for standing in ledger.Standing))


def _render(verdict: Verdict) -> None:
    from rich.table import Column, Table

    screen, result = console(), verdict.result
    if result.get("parts"):
        titles = [*(name.replace("_", " ").capitalize() for name in _COLUMNS), "Share"]
        columns = [Column(title, justify="right") for title in titles]
        table = Table("Part", *columns, box=None, pad_edge=False)
        for part in result["parts"]:
            table.add_row(
                part["part"], *(str(part[name]) for name in _COLUMNS), ledger.share_tested(part)
            )
        screen.print(table, "")
    lines = [] if result.get("parts") else [_lines(each) for each in result.get("clauses", ())]
    lines += [
        f"{each['where']}: there is no {each['cited']}" for each in result.get("dangling", ())
    ]
    lines += map(_change, result.get("changes", ()))
    for line in lines:
        screen.print(line, soft_wrap=True)
    screen.print(verdict.reason, style="bold", soft_wrap=True)


def _lines(entry: Mapping[str, Any]) -> str:
    status = ": ".join(filter(None, [entry["status"].replace("_", " "), entry["note"]]))
    lines = [
        f"{entry['clause']}  {status}",
        *(f"    {each}" for each in [entry.get("text")] if each),
    ]
    for case in entry["cases"]:
        lines.append(f"    {case['status']}  {case['id']}: {case['title']} ({case['where']})")
    return "\n".join(lines)


def _change(change: Mapping[str, Any]) -> str:
    numbers = " -> ".join(dict.fromkeys(filter(None, [change["old"], change["new"]])))
    cited = "".join(f"\n    cited at {where}" for where in change["cited_at"])
    return f"{numbers}  {change['kind'].replace('_', ' ')}{cited}"


@click.command()
@click.argument("clause", required=False)
@click.option(
    "--text",
    metavar="FILE",
    help="Your copy of the rules. With a CLAUSE its text is shown, and without one every citation"
    " is checked against it.",
)
@click.option("--newer", metavar="FILE", help="List what this edition has moved since --text.")
@click.option(
    "--cited-in",
    "folders",
    metavar="PATH",
    multiple=True,
    help="Where to look for citations. May be repeated. [default: apnap's source and cases]",
)
@click.option(
    "--jobs", type=click.IntRange(1, MAX_WORKERS), help="Worker processes. [default: one a core]"
)
@answers(_render)
@with_cards
def rules(
    cards: Cards,
    clause: str | None,
    text: str | None,
    newer: str | None,
    folders: tuple[str, ...],
    jobs: int | None,
) -> Verdict:
    """Show the standing of the Comprehensive Rules, by running the cases that cite them.

    CLAUSE is a chapter (6), a section (613), a rule (613.8) or a subrule (613.8a).
    """
    if text is not None and clause is None:
        return _citations(text, folders) if newer is None else _moves(text, newer, folders)
    if newer is not None or folders:
        raise InvalidInput("--newer and --cited-in go with --text, and with no CLAUSE")
    part = (clause or "").lower().removeprefix("cr").strip(" .")
    from apnap.proof.ledger.standing import standing_verdict

    return standing_verdict(cards, part, text, jobs or usable_cores(), progress_bar)


def _citations(text: str, folders: tuple[str, ...]) -> Verdict:
    from apnap.proof.ledger.citations import PACKAGE, citations_in, dangling
    from apnap.proof.ledger.editions import read_edition

    edition = read_edition(text)
    citations = citations_in(folders or [PACKAGE])
    wrong = dangling(citations, edition.texts)
    is_pinned = tuple(edition.texts) == all_clauses()
    reason = f"{len(wrong):,} of {len(citations):,} citations name no rule of {edition.date}"
    if not is_pinned:
        reason += f"; that edition is not numbered as the {RULES_EDITION} are: see --newer"
    result = {
        "edition": edition.date,
        "is_pinned": is_pinned,
        "citations": len(citations),
        "dangling": [each._asdict() for each in wrong],
    }
    return Verdict(Outcome.SUPPORTED, reason, result=result, failed=bool(wrong))


def _moves(text: str, newer: str, folders: tuple[str, ...]) -> Verdict:
    from apnap.proof.ledger.citations import PACKAGE, citations_in
    from apnap.proof.ledger.editions import changes, read_edition

    old, new = read_edition(text), read_edition(newer)
    places: dict[str | None, list[str]] = defaultdict(list)
    for citation in citations_in(folders or [PACKAGE]):
        places[citation.cited].append(citation.where)
    found = [{**vars(each), "cited_at": places[each.old]} for each in changes(old, new)]
    cited = sum(bool(each["cited_at"]) for each in found)
    reason = f"{len(found):,} rules differ from {old.date} to {new.date}, and {cited:,} are cited"
    return Verdict(Outcome.SUPPORTED, reason, result={"changes": found})
