"""A ledger of rules, Magic's or Riftbound's, as text."""

from collections.abc import Mapping, Sequence
from typing import Any

from apnap.cli.terminal import console, figures_table, say
from apnap.core.ledger import Standing, share_tested


def show_parts(parts: Sequence[dict[str, Any]]) -> None:
    standings = [s for s in Standing if s != Standing.NOT_RUN or any(part[s] for part in parts)]
    keys = ["rules", *standings]
    table = figures_table("Part", *(key.replace("_", " ").capitalize() for key in keys), "Share")
    for part in parts:
        table.add_row(part["part"], *(str(part[key]) for key in keys), share_tested(part))
    console().print(table, "")


def show_clauses(entries: Sequence[Mapping[str, Any]]) -> None:
    lines = []
    for entry in entries:
        status = ": ".join(filter(None, [entry["status"].replace("_", " "), entry["note"]]))
        lines.append(f"{entry['clause']}  {status}")
        if text := entry.get("text"):
            lines.append(f"    {text}")
        for case in entry["cases"]:
            lines.append(f"    {case['status']}  {case['id']}: {case['title']} ({case['where']})")
    say("\n".join(lines))
