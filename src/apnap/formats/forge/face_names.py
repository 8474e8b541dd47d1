"""The name and types of every face of every card, for games in which a player names a card."""

import json
import re
from contextlib import suppress

from apnap.core.errors import InvalidInput
from apnap.core.files import cache_folder, read_bytes, write_bytes
from apnap.engine.state.terms import TYPE_NAMES, bits_of
from apnap.formats.forge.cardsfolder import MAX_TOTAL_BYTES, CardsFolder

_VERSION = 1  # part of the cache file's name
_FACE = re.compile(r"^Name:(.*)\n(?:(?!Name:).*\n)*?Types:(.*)", re.MULTILINE)


def names_by_types(cards: CardsFolder, checksum: str) -> dict[int, list[str]]:
    """Reads every script, unless the result for scripts with that checksum is cached."""
    path = cache_folder() / f"forge-{checksum}.names{_VERSION}"
    with suppress(InvalidInput, ValueError, TypeError, AttributeError):
        cached = json.loads(read_bytes(path, MAX_TOTAL_BYTES))
        return {int(types): names.split("\n") for types, names in cached.items()}

    found: dict[int, list[str]] = {}
    for _, _, script in cards.scripts(cards.walk()[1]):
        for name, line in _FACE.findall(script):
            types = tuple(word for word in line.lower().split() if word in TYPE_NAMES)
            if types:
                found.setdefault(bits_of(types, TYPE_NAMES, "type"), []).append(name.strip())
    with suppress(OSError, InvalidInput):
        path.parent.mkdir(parents=True, exist_ok=True)
        joined = {types: "\n".join(names) for types, names in found.items()}
        write_bytes(path, json.dumps(joined).encode())
    return found
