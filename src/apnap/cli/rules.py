"""`apnap rules`."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from apnap.api.cards import Cards
from apnap.cli.ledger_text import show_clauses, show_parts
from apnap.cli.progress import progress_bar
from apnap.cli.terminal import say
from apnap.core.clauses import all_clauses
from apnap.core.errors import InvalidInput
from apnap.core.verdict import RULES_EDITION, Outcome, Verdict
from apnap.proof.ledger.citations import PACKAGE, citations_in, dangling
from apnap.proof.ledger.editions import changes, read_edition
from apnap.proof.ledger.standing import standing_verdict


def render(verdict: Verdict) -> None:
    result = verdict.result
    if result.get("parts"):
        show_parts(result["parts"])
    elif "clauses" in result:
        show_clauses(result["clauses"])
    for each in result.get("dangling", ()):
        say(f"{each['where']}: there is no {each['cited']}")
    for change in result.get("changes", ()):
        say(_change(change))
    say(verdict.reason, "bold")


def _change(change: Mapping[str, Any]) -> str:
    numbers = " -> ".join(dict.fromkeys(filter(None, [change["old"], change["new"]])))
    cited = "".join(f"\n    cited at {where}" for where in change["cited_at"])
    return f"{numbers}  {change['kind'].replace('_', ' ')}{cited}"


def run(
    cards: Cards,
    clause: str | None,
    edition: str | None,
    newer: str | None,
    folders: tuple[str, ...],
    jobs: int,
) -> Verdict:
    if edition is not None and clause is None:
        return _citations(edition, folders) if newer is None else _moves(edition, newer, folders)
    if newer is not None or folders:
        raise InvalidInput("--newer and --cited-in go with --edition, and with no CLAUSE")
    part = (clause or "").lower().removeprefix("cr").strip(" .")
    return standing_verdict(cards, part, edition, jobs, progress_bar)


def _citations(path: str, folders: tuple[str, ...]) -> Verdict:
    edition = read_edition(path)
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


def _moves(older: str, newer: str, folders: tuple[str, ...]) -> Verdict:
    old, new = read_edition(older), read_edition(newer)
    places: dict[str | None, list[str]] = defaultdict(list)
    for citation in citations_in(folders or [PACKAGE]):
        places[citation.cited].append(citation.where)
    found = [{**vars(each), "cited_at": places[each.old]} for each in changes(old, new)]
    cited = sum(bool(each["cited_at"]) for each in found)
    reason = f"{len(found):,} rules differ from {old.date} to {new.date}, and {cited:,} are cited"
    return Verdict(Outcome.SUPPORTED, reason, result={"changes": found})
