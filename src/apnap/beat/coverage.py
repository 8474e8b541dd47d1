"""How many cards can take the field, and how many of those lose nothing."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from apnap.api.cards import Cards
from apnap.beat.fielding import field
from apnap.core.errors import Unsupported, pieces_of
from apnap.decks.facts.lookup import facts_of

GROUPS = ("creatures", "instants_and_sorceries", "others")


class Standing(NamedTuple):
    name: str
    group: str
    is_fielded: bool
    losses: tuple[str, ...]


def standing_of(cards: Cards, name: str) -> Standing:
    types = facts_of(cards, name).types
    is_spell = "instant" in types or "sorcery" in types
    group = GROUPS[0 if "creature" in types else 1 if is_spell else 2]
    try:
        return Standing(name, group, True, field(cards, name).losses)
    except Unsupported as refusal:
        losses = tuple(pieces_of(refusal))
        return Standing(name, group, False, losses)


def summary(standings: Sequence[Standing]) -> dict[str, Any]:
    counts = {
        group: {
            "total": len(held := [each for each in standings if each.group == group]),
            "fielded": sum(each.is_fielded for each in held),
            "in_full": sum(not each.losses for each in held),
        }
        for group in GROUPS
    }
    reasons = Counter(reason for each in standings for reason in each.losses)
    return {
        **counts,
        "reasons": dict(reasons.most_common()),
        "losses": {each.name: each.losses for each in standings if each.is_fielded and each.losses},
        "refused": {each.name: each.losses for each in standings if not each.is_fielded},
    }
