"""The names that some printings bear in place of their card's, from Forge's edition files."""

import re
from pathlib import Path

from apnap.core.files import read_text
from apnap.formats.forge.index import name_key

_FIELD = '"flavorName"'
_PRINTING = re.compile(rf'(?:\S+ )?[CURMLS] ([^@$]+).*{_FIELD}: *"((?:[^"\\]|\\.)*)"')


def flavor_names(res: Path) -> dict[str, str]:
    """Cards' names under the keys of their flavour names: those of both faces, and of each."""
    found: dict[str, str] = {}
    for path in sorted(res.glob("editions/[!.]*.txt")):
        text = read_text(path)
        for line in text.split("\n") if _FIELD in text else ():
            if printing := _PRINTING.match(line):
                flavor = printing[2].replace('\\"', '"')
                for name in (flavor, *flavor.split(" // ")):
                    found.setdefault(name_key(name), printing[1].strip())
    return found
