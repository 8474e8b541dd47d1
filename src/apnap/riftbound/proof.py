"""The standing of each clause, from the cases; and of each card, from its pack's tests."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from apnap.core import ledger
from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.core.verdict import Outcome, Verdict
from apnap.riftbound.cards.library import Entry, Library
from apnap.riftbound.cards.packs import Status
from apnap.riftbound.edition import all_clauses, clauses_in, data_lines, limits_of
from apnap.riftbound.scripts.cases import Case, check_card, run_case, shipped_cases

_PARTS = {
    "Golden rules, decks, zones and objects": (0, 299),
    "The turn, chains and showdowns": (300, 348),
    "Playing cards and abilities": (349, 406),
    "Game actions": (407, 444),
    "Movement, combat and scoring": (445, 472),
    "Layers, modes and conceding": (473, 699),
    "Additional rules": (700, 799),
    "Keywords": (800, 999),
}


def timing_rules() -> list[str]:
    return " ".join(data_lines("timing.txt")).split()


def declarations() -> ledger.Declared:
    """`scope.txt` has headings, `[standing] note`, each followed by the clauses that it covers."""
    declared: dict[str, tuple[ledger.Standing, str]] = {}
    heading = (ledger.Standing.NOT_APPLICABLE, "")
    for line in data_lines("scope.txt"):
        if line.startswith("["):
            name, _, note = line[1:].partition("] ")
            heading = ledger.Standing(name.replace(" ", "_")), note
        else:
            for word in line.split():
                declared |= dict.fromkeys(clauses_in(word[:-1]) if "*" in word else [word], heading)
    return declared


def _timing_gaps(passed: Sequence[Case]) -> list[str]:
    cited = {(rule, case.is_near_miss) for case in passed for rule in case.rules}
    return [each for each in timing_rules() if not {(each, True), (each, False)} <= cited]


def rules_verdict(part: str | None, texts: Mapping[str, str]) -> Verdict:
    """Runs every case, on the practice cards. `texts` has the clauses' own words, if at hand."""
    part = part.rstrip(".") if part else None
    if part and not clauses_in(part):
        raise InvalidInput(f"there is no clause {quoted(part)}{did_you_mean(part, all_clauses())}")
    library, cases = Library(), shipped_cases()
    results = [run_case(each, library) for each in cases]
    evidence = [
        ledger.Evidence(
            "near miss" if case.is_near_miss else "case",
            case.title,
            case.heading.where,
            case.rules,
            result.status,
        )
        for case, result in zip(cases, results, strict=True)
    ]
    entries = ledger.entries(clauses_in(part) if part else all_clauses(), evidence, declarations())
    passed = [
        case for case, result in zip(cases, results, strict=True) if result.status == "passed"
    ]
    totals, gaps = ledger.totals(entries), _timing_gaps(passed)
    parts = [
        {"part": name, **ledger.totals([e for e in entries if low <= int(e.clause[:3]) <= high])}
        for name, (low, high) in _PARTS.items()
        if not part
    ]
    result = {
        "cases": len(cases),
        "failures": [each.reason for each in results if each.status != "passed"],
        "timing_rules": len(timing_rules()),
        "timing_rules_lacking_a_pair": gaps,
        "total": totals,
        "parts": parts,
        "clauses": [
            each.to_dict() | ({"text": texts[each.clause]} if each.clause in texts else {})
            for each in entries
        ],
    }
    reason = (
        f"{len(passed)} of {len(cases)} cases pass. {totals['tested']} of {totals['applicable']}"
        f" applicable clauses are tested. {len(timing_rules()) - len(gaps)} of"
        f" {len(timing_rules())} timing rules have a legal case and a near miss."
    )
    failed = len(passed) < len(cases)
    return Verdict(Outcome.SUPPORTED, reason, (), limits_of(library), result, failed)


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
