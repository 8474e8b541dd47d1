"""`apnap rules`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from apnap.cli.common import answers, with_cards
from apnap.cli.terminal import console, progress_bar
from apnap.core import ledger
from apnap.core.clauses import all_clauses, clauses_in
from apnap.core.errors import InvalidInput
from apnap.core.jobs import MAX_WORKERS, usable_cores
from apnap.core.spelling import did_you_mean, quoted
from apnap.core.verdict import RULES_EDITION, Outcome, Verdict

if TYPE_CHECKING:
    from apnap.api.cards import Cards

_COLUMNS = ("rules", *(standing.value for standing in ledger.Standing))
_CORE = "chapters 1 to 6 and sections 704 to 707"


def _share(counts: Mapping[str, Any]) -> str:
    return "-" if counts["share"] is None else f"{counts['share']:.1%}"


def _render(verdict: Verdict) -> None:
    from rich.table import Column, Table

    screen, result = console(), verdict.result
    if result.get("parts"):
        titles = [*(name.replace("_", " ").capitalize() for name in _COLUMNS), "Share"]
        columns = [Column(title, justify="right") for title in titles]
        table = Table("Part", *columns, box=None, pad_edge=False)
        for part in result["parts"]:
            table.add_row(part["part"], *(str(part[name]) for name in _COLUMNS), _share(part))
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
    return _standing(cards, part, text, jobs or usable_cores())


def _standing(cards: Cards, part: str, text: str | None, workers: int) -> Verdict:
    from apnap.proof.ledger.editions import read_edition
    from apnap.proof.ledger.evidence import gather, shipped_cases

    clauses = clauses_in(part) if part else all_clauses()
    if not clauses:
        hint = did_you_mean(part, all_clauses())
        raise InvalidInput(f"the {RULES_EDITION} have no {quoted(part)}{hint}")
    texts = {} if text is None else read_edition(text).texts
    cases = shipped_cases(set(clauses))
    with progress_bar("Running cases", len(cases)) as advance:
        evidence = gather(cases, cards, workers, advance)
    entries = ledger.entries(clauses, evidence)
    parts = dict.fromkeys(each[: 2 * len(part) + 1] for each in clauses) if len(part) < 3 else {}
    total = ledger.tally(entries, [part] if part else ledger.CORE)
    statuses = [each.status for each in evidence]
    result = {
        "total" if part else "core": total,
        "parts": [{"part": each, **ledger.tally(entries, [each])} for each in parts],
        "cases": {status: statuses.count(status) for status in ("passed", "failed", "unsupported")},
        "clauses": [
            each.to_dict() | ({"text": texts.get(each.clause, "")} if texts else {})
            for each in entries
        ],
    }
    reason = (
        f"{total['tested']:,} of the {total['applicable']:,} rules that apply in {part or _CORE}"
        f" are tested ({_share(total)})"
    )
    if "failed" in statuses:
        reason += f"; {statuses.count('failed'):,} of {len(statuses):,} cases fail"
    if "unsupported" in statuses:
        hint = " (`apnap cards fetch` brings Forge's cards)" if cards.forge is None else ""
        reason += f"; {statuses.count('unsupported'):,} cases cannot run on these cards{hint}"
    limits = {"card_data": cards.revision}
    return Verdict(Outcome.SUPPORTED, reason, (), limits, result, "failed" in statuses)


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
