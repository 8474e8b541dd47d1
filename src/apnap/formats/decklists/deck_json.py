"""Our own form: `{"format": "apnap-deck", "version": 1, "main": {...}, ...}`.

In version 1, `cards` holds card JSON of version 1.
"""

from typing import Any

from apnap.formats.decklists.listing import Line, Listing, Tally, Zone
from apnap.formats.strict_json import Node, format_json

FORMAT = "apnap-deck"
VERSION = 1

_FIELDS = ("format", "version", "name", *map(str, Zone), "companion", "recipe", "cards")


def read(root: Node, source: str, most: int) -> Listing:
    if isinstance(root.value, dict) and root.value.get("format") == "apnap-cards":
        root.fail("is not deck JSON but card JSON: give it with --cards, beside a deck")
    root.check_format(FORMAT, VERSION, "deck JSON")
    root.only(_FIELDS)
    companion = root.get("companion", "").text()
    tally = Tally(most)
    for zone in Zone:
        for name, node in root.get(zone.value, {}).entries():
            is_companion = zone == Zone.SIDEBOARD and name == companion
            count = node.integer(0)
            tally.add(Line(count, name, zone, is_companion=is_companion, where=node.where))
    if companion and not any(line.is_companion for line in tally.lines):
        root["companion"].expected("the name of a card in the sideboard, spelled as it is there")
    recipe = root.get("recipe", None)
    return Listing(
        tally.lines,
        root.get("name", "").text(),
        source,
        is_exact=True,
        recipe=None if recipe.value is None else {k: node.value for k, node in recipe.entries()},
        own_cards=[node.value for node in root.get("cards", []).items()],
    )


def write(listing: Listing) -> str:
    document: dict[str, Any] = {"format": FORMAT, "version": VERSION, "name": listing.name}
    document |= {zone.value: counts for zone in Zone if (counts := listing.counts(zone))}
    if companions := [line.name for line in listing.lines if line.is_companion]:
        document["companion"] = companions[0]
    if listing.recipe is not None:
        document["recipe"] = listing.recipe
    if listing.own_cards:
        document["cards"] = listing.own_cards
    return format_json(document)
