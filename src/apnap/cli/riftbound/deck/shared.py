"""The options and the text that `deck check` and `deck swap` share."""

import functools
from collections.abc import Mapping
from typing import Any

import click

from apnap.cli.common import Command
from apnap.cli.riftbound.common import require_cards, say, with_library
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.decks.bans import MODES, read_bans
from apnap.riftbound.decks.lists import read_deck


def with_deck(command: Command) -> Command:
    """Pass the `library`, the `deck` and its `bans`."""

    @click.argument("file")
    @click.option("--bans", metavar="FILE", help="The ban list. [default: in APNAP_RIFTBOUND]")
    @click.option("--mode", type=click.Choice(MODES), default=MODES[0], help="Whose bans apply.")
    @click.option(
        "--list", "number", metavar="N", type=click.IntRange(1), help="Which list of a JSON file."
    )
    @with_library
    @functools.wraps(command)
    def run(
        library: Library, file: str, bans: str | None, mode: str, number: int | None, **more: Any
    ) -> Verdict:
        deck = read_deck(file, number)
        require_cards(library)
        return command(library=library, deck=deck, bans=read_bans(bans, library, mode), **more)

    return run


def _cost(card: Mapping[str, Any]) -> str:
    if card["type"] in ("battlefield", "legend"):
        return str(card["type"])
    power = f" + {card['power']} power" * bool(card["power"])
    return f"{'/'.join(card['domains'])} {card['type']}, {card['energy']} energy{power}"


def show_swap(swap: Mapping[str, Any]) -> None:
    say(f"In place of {swap['name']} ({_cost(swap)})", "bold")
    if not swap["modelled"]:
        say("  It is not modelled, so no claim is made about it.")
        return
    for role, gainers in swap["roles"].items():
        say(f"  It gives {role} to {' or '.join(gainers)}.", "dim")
    for each in swap["substitutes"]:
        say(f"  up to {each['copies']}x {each['name']} ({_cost(each)}): {', '.join(each['roles'])}")
    if not swap["substitutes"]:
        say("  No modelled card that fits this deck does the same for the same players.")
    for each in swap["rejected"]:
        say(f"  not {each['name']}: {each['why']}", "yellow")
    say(f"  {swap['not_considered']} cards that are not modelled were not considered.", "dim")
