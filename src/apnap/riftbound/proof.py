"""The standing of each clause, from the cases that cite it."""

from collections.abc import Mapping, Sequence

from apnap.core import ledger
from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.core.verdict import Outcome, Verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.edition import all_clauses, clauses_in, data_lines, limits_of
from apnap.riftbound.lines import DATA
from apnap.riftbound.scripts.cases import Case, run_case, shipped_cases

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
    return ledger.read_scope(DATA / "scope.txt", clauses_in)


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
