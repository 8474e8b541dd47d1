"""`apnap deck check`."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from apnap.api.cards import Cards
from apnap.cli.common import answers, with_cards
from apnap.cli.deck.list_options import list_options
from apnap.cli.terminal import console
from apnap.core.verdict import Verdict
from apnap.decks.finding import find_deck
from apnap.decks.legality.formats import FORMATS, format_named
from apnap.decks.legality.lists import NO_LIST
from apnap.decks.legality.verdict import legality_verdict

_WORDS = {True: ("legal", "green"), False: ("illegal", "red"), None: ("unknown", "yellow")}
_SHOWN_IN_A_SURVEY = 3


def _render(verdict: Verdict) -> None:
    screen, formats = console(), verdict.result["formats"]
    most = None if click.get_current_context().params["formats"] else _SHOWN_IN_A_SURVEY
    for name, found in formats.items():
        word, style = _WORDS[found["legal"]]
        screen.print(f"{name.title()}: {word}", style=f"bold {style}")
        for line in _details(found, most):
            screen.print(f"  {line}", soft_wrap=True)
        screen.print(f"  {_provenance(found['list'])}", style="dim", soft_wrap=True)
    support = verdict.result["support"]
    screen.print(f"\nThe engine supports {_share(support)}", end="")
    sideboard = support["sideboard"]
    screen.print(f", and of the sideboard {_share(sideboard)}" if sideboard["total"] else "")
    for name, pieces in (support["unsupported"] | sideboard["unsupported"]).items():
        screen.print(f"  {name}: {'; '.join(pieces)}", soft_wrap=True)
    screen.print(verdict.reason, style="bold", soft_wrap=True)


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


@click.command()
@click.argument("given", metavar="DECK")
@click.option(
    "--format",
    "formats",
    metavar="NAME",
    multiple=True,
    help=f"One of {', '.join(FORMATS)}. May be repeated. [default: all]",
)
@list_options
@answers(_render)
@with_cards
def check(
    cards: Cards, given: str, formats: tuple[str, ...], lists: str, catalog: str | None
) -> Verdict:
    """Say in which formats a deck is legal, and how much of it the engine supports.

    The verdict is `illegal` if the deck is illegal in a format that you name,
    or, with none named, in all. A card that is newer than a list is unknown
    to it, and not illegal.
    """
    named = [format_named(name) for name in formats]
    return legality_verdict(find_deck(given, cards), named, lists, catalog)
