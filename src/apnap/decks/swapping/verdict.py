"""The suggested swaps as a verdict, whose reason names the best for each card."""

from collections.abc import Mapping, Sequence
from typing import Any

from apnap.api.deck import Deck, card_data
from apnap.core.verdict import Outcome, Verdict


def swaps_verdict(result: Mapping[str, Any], decks: Sequence[Deck]) -> Verdict:
    """`decks` are the one that was asked about, and any field that was given."""
    limits = card_data(decks) | {key: result[key] for key in ("list", "agent")}
    failed = any(each["baseline"] and each["baseline"]["errors"] for each in result["swaps"])
    return Verdict(Outcome.SUPPORTED, _summary(result), (), limits, result, failed)


def counted(counts: Mapping[str, int]) -> str:
    return " and ".join(f"{count} {name}" for name, count in counts.items())


def finding(trial: Mapping[str, Any]) -> str:
    if trial["deck"] in ("weaker", "broken"):
        return str(trial["deck"])
    return ", ".join(filter(None, (trial["deck"], trial["difference"])))


def _summary(result: Mapping[str, Any]) -> str:
    def answer(swap: Mapping[str, Any]) -> str:
        if not swap["substitutes"]:
            return f"For {swap['name']}: nothing fits"
        best = swap["substitutes"][0]
        found = f" ({finding(best['trial'])})" if best["trial"] else ""
        return f"For {swap['name']}: {counted(best['cards'])}{found}"

    nothing = "Nothing to replace: every card is supported. Name one with --ban"
    return ". ".join(map(answer, result["swaps"])) or nothing
