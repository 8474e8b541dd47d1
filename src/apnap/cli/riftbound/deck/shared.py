"""What `deck check` and `deck swap` share."""

from collections.abc import Mapping
from typing import Any

from apnap.cli.riftbound.common import require_cards
from apnap.cli.terminal import say
from apnap.riftbound.cards.library import Library
from apnap.riftbound.decks.bans import Bans, read_bans
from apnap.riftbound.decks.lists import DeckList, read_deck


def deck_and_bans(
    library: Library, path: str, number: int | None, ban_file: str | None, format_: str
) -> tuple[DeckList, Bans | None]:
    deck = read_deck(path, number)
    require_cards(library)
    return deck, read_bans(ban_file, library, format_)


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
