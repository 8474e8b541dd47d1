"""Finding cards in a pool, with no catalog."""

from collections.abc import Iterator

from apnap.api.cards import Cards
from apnap.api.printed import printed_text
from apnap.core.spelling import fold
from apnap.decks.facts.lookup import all_facts
from apnap.decks.facts.printed import Facts


def matching(
    cards: Cards, name: str = "", text: str = "", colors: str = "", mana_value: range | None = None
) -> Iterator[Facts]:
    """Those whose name has every word of `name`, and whose types or rules have those of `text`.

    They have no colour but those in `colors`, and are colourless only if it has C. Names that
    start as typed come first. Rules are read as the cards are taken.
    """
    typed, wanted = fold(name), fold(text).split()
    found = []
    for facts in all_facts(cards).values():
        if colors and (facts.colors or "C").strip(colors):
            continue
        if mana_value is None or facts.mana_value in mana_value:
            key = fold(" ".join(dict.fromkeys((facts.name, *facts.faces))))
            if all(word in key for word in typed.split()):
                found.append((not key.startswith(typed), key, facts))
    for *_, facts in sorted(found):
        types = fold(" ".join(facts.types + facts.subtypes))
        left = [word for word in wanted if word not in types]
        rules = fold(printed_text(cards, facts.name)) if left else ""
        if all(word in rules for word in left):
            yield facts
