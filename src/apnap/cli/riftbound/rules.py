"""`apnap riftbound rules`."""

from apnap.cli.ledger_text import show_clauses, show_parts
from apnap.cli.terminal import say
from apnap.core.errors import InvalidInput
from apnap.core.files import read_text
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import outside_file
from apnap.riftbound.edition import EDITION, all_clauses, clause_texts
from apnap.riftbound.proof import rules_verdict


def render(verdict: Verdict, every: bool) -> None:
    result = verdict.result
    if result["parts"] and not every:
        show_parts([*result["parts"], {"part": "All", **result["total"]}])
    else:
        show_clauses(result["clauses"])
    for failure in result["failures"]:
        say(failure, "red")
    say(verdict.reason, "bold")


def _texts(given: str | None) -> dict[str, str]:
    """A later edition in the user's folder is passed over, since its numbers may have moved."""
    path = outside_file(given, "core_rules*2026-06-18.txt")
    texts = clause_texts(read_text(path)) if path else {}
    if path and tuple(texts) != all_clauses():
        raise InvalidInput(f"{path}: its clause numbers are not those of the {EDITION}")
    return texts


def run(clause: str | None, edition: str | None) -> Verdict:
    return rules_verdict(clause, _texts(edition) if clause else {})
