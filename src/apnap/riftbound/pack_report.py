"""The standing of each card, from its pack's tests."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from apnap.core.verdict import Outcome, Verdict
from apnap.riftbound.cards.library import Entry, Library
from apnap.riftbound.cards.packs import Status
from apnap.riftbound.edition import limits_of
from apnap.riftbound.scripts.cases import check_card


def _report(entry: Entry, library: Library) -> dict[str, Any]:
    behaviour = entry.behaviour
    results = check_card(entry, library) if behaviour and not entry.is_stale else []
    clauses = [
        {
            "program": each.line.text if each.ability else "",
            "where": each.line.where,
            "status": entry.status_of(each).value,
            "note": entry.gap_in(each),
            "tests": len(each.tests),
        }
        for each in (behaviour.clauses if behaviour else ())
    ]
    return {
        "name": entry.facts.name,
        "status": entry.status.value,
        "text_hash": entry.printed.text_hash if entry.printed else None,
        "reasons": [*entry.card.gaps, *entry.card.attached_gaps],
        "clauses": clauses,
        "tests": len(results),
        "failures": [each.reason for each in results if each.status != "passed"],
    }


def pack_verdict(library: Library, names: Sequence[str]) -> Verdict:
    """The cards named, or else every printed card and every invented one that has a test."""
    entries = [library.entry(each) for each in names] or [
        each
        for each in library.entries.values()
        if each.printed or (each.behaviour and any(c.tests for c in each.behaviour.clauses))
    ]
    cards = [_report(each, library) for each in entries]
    counts = Counter(each["status"] for each in cards)
    tests, failed = sum(c["tests"] for c in cards), sum(len(c["failures"]) for c in cards)
    statuses = ", ".join(f"{counts[each]} {each}" for each in Status)
    reason = f"{len(cards)} card{'s' * (len(cards) != 1)}: {statuses}."
    reason += f" {tests - failed} of {tests} tests pass."
    result = {
        "counts": {each.value: counts[each] for each in Status},
        "tests": tests,
        "cards": cards,
    }
    return Verdict(Outcome.SUPPORTED, reason, (), limits_of(library), result, failed > 0)
