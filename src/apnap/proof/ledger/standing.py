"""The ledger of the rules as a verdict, from running the cases that cite them."""

from apnap.api.cards import Cards
from apnap.core import ledger
from apnap.core.clauses import all_clauses, clauses_in
from apnap.core.errors import InvalidInput
from apnap.core.jobs import Stage
from apnap.core.spelling import did_you_mean, quoted
from apnap.core.verdict import RULES_EDITION, Outcome, Verdict
from apnap.proof.ledger.editions import read_edition
from apnap.proof.ledger.evidence import gather, shipped_cases

_CORE = "chapters 1 to 6 and sections 704 to 707"


def standing_verdict(
    cards: Cards, part: str, text: str | None, workers: int, stage: Stage
) -> Verdict:
    """Of one `part`, or with "" of all. `text` is the path of a copy of the rules to quote."""
    clauses = clauses_in(part) if part else all_clauses()
    if not clauses:
        hint = did_you_mean(part, all_clauses())
        raise InvalidInput(f"the {RULES_EDITION} have no {quoted(part)}{hint}")
    texts = {} if text is None else read_edition(text).texts
    cases = shipped_cases(set(clauses))
    with stage("Running cases", len(cases)) as advance:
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
        f" are tested ({ledger.share_tested(total)})"
    )
    if "failed" in statuses:
        reason += f"; {statuses.count('failed'):,} of {len(statuses):,} cases fail"
    if "unsupported" in statuses:
        hint = " (`apnap cards fetch` brings Forge's cards)" if cards.forge is None else ""
        reason += f"; {statuses.count('unsupported'):,} cases cannot run on these cards{hint}"
    limits = {"card_data": cards.revision}
    return Verdict(Outcome.SUPPORTED, reason, (), limits, result, "failed" in statuses)
