"""`apnap deck check`."""

from collections.abc import Mapping, Sequence
from typing import Any

from apnap.api.cards import Cards
from apnap.cli.terminal import console, say
from apnap.core.verdict import Verdict
from apnap.decks.finding import find_deck
from apnap.decks.legality.formats import format_named
from apnap.decks.legality.lists import NO_LIST
from apnap.decks.legality.verdict import legality_verdict

_WORDS = {True: ("legal", "green"), False: ("illegal", "red"), None: ("unknown", "yellow")}
_SHOWN_IN_A_SURVEY = 3


def render(verdict: Verdict, formats: tuple[str, ...]) -> None:
    screen, checked = console(), verdict.result["formats"]
    most = None if formats or len(checked) == 1 else _SHOWN_IN_A_SURVEY
    for name, found in checked.items():
        word, style = _WORDS[found["legal"]]
        screen.print(f"{name.title()}: {word}", style=f"bold {style}")
        for line in _details(found, most):
            say(f"  {line}")
        say(f"  {_provenance(found['list'])}", "dim")
    support = verdict.result["support"]
    screen.print(f"\nThe engine supports {_share(support)}", end="")
    sideboard = support["sideboard"]
    screen.print(f", and of the sideboard {_share(sideboard)}" if sideboard["total"] else "")
    for name, pieces in (support["unsupported"] | sideboard["unsupported"]).items():
        say(f"  {name}: {'; '.join(pieces)}")
    say(verdict.reason, "bold")


def _details(found: Mapping[str, Any], most: int | None) -> list[str]:
    def cited(findings: Sequence[Mapping[str, Any]]) -> list[str]:
        return [f"{each['message']} (CR {each['rule']})" for each in findings]

    lines = cited(found["problems"][:most])
    if more := len(found["problems"]) - len(lines):
        lines.append(f"and {more} more, which --format shows")
    if most and found["problems"]:
        return lines
    if found["unknown"] and found["list"]["source"] != NO_LIST:
        lines.append(f"unknown to this list: {'; '.join(found['unknown'])}")
    return lines + cited(found["notes"])


def _provenance(listing: Mapping[str, Any]) -> str:
    if listing["source"] == NO_LIST:
        return "no list, so bans and sets are not checked"
    return f"list: {listing['source']}, dated {listing['date'] or 'never'} ({listing['dated_by']})"


def _share(support: Mapping[str, Any]) -> str:
    share = "" if support["share"] is None else f" ({support['share']:.1%})"
    return f"{support['supported']} of {support['total']} cards{share}"


def run(
    cards: Cards, given: str, formats: tuple[str, ...], lists: str, catalog: str | None
) -> Verdict:
    named = [format_named(name) for name in formats]
    deck = find_deck(given, cards)
    return legality_verdict(deck, named or ["commander"] * bool(deck.commanders), lists, catalog)
