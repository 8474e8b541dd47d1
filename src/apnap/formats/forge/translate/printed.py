"""A card's `Oracle:` line, for the questions that its script leaves open."""

import re

from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import Missing


def without_reminders(text: str) -> str:
    return re.sub(r" ?\([^)]*\)", "", text)


def says(line: Line, pattern: str) -> bool:
    """Whether the card's own text has a phrase. Ask only where the script does not settle it.

    Scripts often leave open whether a choice may be declined or a card is shown. With no text to
    decide it, the card is refused.
    """
    text = line.unit.oracle
    if not text:
        raise Missing(f"{line.name} with no Oracle line to settle its meaning")
    return re.search(pattern, without_reminders(text), re.IGNORECASE) is not None


def bare_svars(line: Line, names: str) -> set[str]:
    """The variables behind some names, less their descriptions, to be compared with an idiom."""
    texts = line.unit.texts_behind(names)
    return {re.sub(r" \| \w*Description\$[^|]*?(?= \||$)", "", text) for text in texts}


def paragraph_like(description: str, text: str) -> str:
    """The paragraph of a card's text that a description, perhaps outdated, stands for."""
    words = set(description.lower().split())
    paragraphs = re.split(r"\n|\\n", text)
    return max(paragraphs, key=lambda each: _likeness(words, set(each.lower().split())))


def _likeness(words: set[str], others: set[str]) -> float:
    return len(words & others) / (len(words | others) or 1)


def is_overruled(line: Line, phrase: str, unless: str | None = None) -> bool:
    """Whether the card has a text, with the first phrase in it and not the second."""
    if not line.unit.oracle:
        return False
    return says(line, phrase) and not (unless and says(line, unless))
