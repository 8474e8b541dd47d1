"""One sentence of a told line: a deed, and what came of it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from apnap.api.sight import listed

_NUMBER_OF_AN_OBJECT = re.compile(r" \(\d+\)| \[\d+]")
_PLAYERS = {"Player 0 (you)": "yourself", "Player 0": "you", "Player 1": "the opponent"}


def plain(label: str) -> str:
    """Without the numbers of objects and seats."""
    for seat, words in _PLAYERS.items():
        label = label.replace(seat, words)
    return _NUMBER_OF_AN_OBJECT.sub("", label)


@dataclass
class Deed:
    """`words` has a `{}` for the name, which deeds of one kind in a row share."""

    words: str
    name: str = ""
    entity: int | None = None


@dataclass
class Step:
    """It is about the card `source`. `kind` is that of the entry that shows it to have happened.

    `gloss` is told if nothing else is known of what it did.
    """

    turn: int
    head: str = ""
    source: str = ""
    kind: int | None = None
    has_happened: bool = True
    has_resolved: bool = False
    gloss: str = ""
    deeds: list[Deed] = field(default_factory=list)

    def __str__(self) -> str:
        deeds = [
            words.replace("{}", counted([deed.name for deed in alike]))
            for words, alike in groupby(self.deeds, lambda deed: deed.words)
        ]
        if not self.head:
            return " ".join(f"{deed[0].upper()}{deed[1:]}." for deed in deeds)
        if deeds:
            return f"{self.head}: {', '.join(deeds).rstrip('.')}."
        return f"{self.head} ({self.gloss.rstrip('.')})." if self.gloss else f"{self.head}."


def counted(names: list[str]) -> str:
    """Each name once, as in `Forest x3 and Sol Ring`, and with semicolons if one has a comma."""
    items = [name if count == 1 else f"{name} x{count}" for name, count in Counter(names).items()]
    return "; ".join(items) if len(items) > 1 and "," in "".join(items) else listed(items)


def sentences(steps: list[Step]) -> list[str]:
    """One that comes several times in a row is told once."""
    texts = [str(step) for step in steps if step.has_happened and (step.head or step.deeds)]
    runs = [(text, len(list(alike))) for text, alike in groupby(texts)]
    return [text if count == 1 else f"{text[:-1]} ({count} times)." for text, count in runs]
