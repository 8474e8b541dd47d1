"""`apnap riftbound rules`."""

import click
from rich.table import Column, Table

from apnap.cli.riftbound.common import riftbound_answers, say
from apnap.cli.terminal import console
from apnap.core.errors import InvalidInput
from apnap.core.files import read_text
from apnap.core.ledger import Standing
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import outside_file
from apnap.riftbound.edition import EDITION, all_clauses, clause_texts
from apnap.riftbound.proof import rules_verdict

_COLUMNS = ("rules", *(each.value for each in Standing))


def _render(verdict: Verdict) -> None:
    result = verdict.result
    if result["parts"] and not click.get_current_context().params["every"]:
        columns = [
            Column(each.replace("_", " ").capitalize(), justify="right") for each in _COLUMNS
        ]
        table = Table("Part", *columns, box=None, pad_edge=False)
        for part in [*result["parts"], {"part": "All", **result["totals"]}]:
            table.add_row(part["part"], *(str(part[each]) for each in _COLUMNS))
        console().print(table)
    else:
        lines = []
        for each in result["clauses"]:
            status = each["status"].replace("_", " ") + f": {each['note']}" * bool(each["note"])
            lines += [
                f"{each['clause']}  {status}",
                *[f"    {each.get('text')}"] * ("text" in each),
            ]
            lines += [
                f"    {c['status']} {c['id']}: {c['title']} ({c['where']})" for c in each["cases"]
            ]
        say("\n".join(lines))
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


@click.command()
@click.argument("clause", required=False)
@click.option("--all", "every", is_flag=True, help="List every clause, not only the totals.")
@click.option(
    "--text", metavar="FILE", help="The Core Rules, to quote CLAUSE. [default: in APNAP_RIFTBOUND]"
)
@riftbound_answers(_render)
def rules(clause: str | None, every: bool, text: str | None) -> Verdict:
    """Run the cases, and give the status of each clause, or of those within CLAUSE."""
    return rules_verdict(clause, _texts(text) if clause else {})
