"""A ban list, whose names are not always those printed on the cards."""

from dataclasses import dataclass
from typing import Any

from apnap.riftbound.cards.library import Library, outside_file
from apnap.riftbound.cards.outside import Json
from apnap.riftbound.names import key

MODES = ("1v1", "2v2")


@dataclass(frozen=True)
class Bans:
    """`names` are as printed, and `aliases` leads to them from the `key` of each as listed."""

    names: frozenset[str]
    aliases: dict[str, str]
    limits: dict[str, Any]


def read_bans(given: str | None, library: Library, mode: str = "1v1") -> Bans | None:
    path = outside_file(given, "banlist*.json")
    if path is None:
        return None
    document = Json.read(path)
    aliases, section = document.get("aliases", {}), document[f"constructed_{mode}"]
    listed = [name for each in section.entries().values() for name in each.names()]
    found = {
        name: library.find(aliases.get(name, name).text()) or library.find(name) for name in listed
    }
    limits: dict[str, Any] = {
        "bans": f"{path.name}, {mode}, {document.get('lastUpdated', 'undated').text()}"
    }
    if unmatched := [name for name, entry in found.items() if entry is None]:
        limits["bans_matching_no_card"] = unmatched
    printed = {key(name): entry.facts.name for name, entry in found.items() if entry}
    return Bans(frozenset(printed.values()), printed, limits)
