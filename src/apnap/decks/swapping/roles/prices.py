"""What it takes to cast a card, and what its other ways of being cast save."""

from collections.abc import Iterator
from typing import NamedTuple

from apnap.decks.swapping.roles import terms
from apnap.decks.swapping.roles.extents import needs_in, qualities_in, size_of
from apnap.decks.swapping.roles.frame import Frame
from apnap.decks.swapping.roles.role import Deed
from apnap.engine.mechanics.conditions import YourTurn
from apnap.engine.mechanics.cost_rules import CostChange
from apnap.engine.mechanics.easing_costs import PayInstead
from apnap.engine.state.abilities import Ability, Activated, CastOption, ExtraCost, Keyword
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.words import Number

_NEVER = 12.0  # the price of a card with no mana cost (CR 118.6)
# What these keywords cost besides their mana: a wait, a discard, or the permanent itself.
_SURCHARGES = {"spectacle": 0.25, "suspend": 0.2, "madness": 0.2, "miracle": 3.0, "surge": 0.8}
_FOR_A_WHILE = ("evoke", "dash", "blitz", "warp", "impending", "overload", "prototype")


class _Way(NamedTuple):
    name: str
    mana: float
    needs: tuple[str, ...] = ()


def casting(card: Card) -> Frame:
    """The terms of whatever the card does as soon as it is cast."""
    is_free = "land" in card.types
    printed = 0.0 if is_free else _NEVER if card.cost is None else terms.mana_in(card.cost)
    is_instant = "instant" in card.types or "flash" in card.keywords
    frame = Frame(Deed("", mana=printed, is_instant=is_instant))
    for ability in card.abilities:
        if isinstance(ability, ExtraCost) and not ability.name:
            ways = [terms.paying(cost, frame) for cost in (ability.cost, *ability.instead)]
            frame = min(ways, key=lambda way: way.terms.mana + len(way.terms.needs))
    ways_to_save = [way for ability in card.abilities for way in _ways(ability, card, printed)]
    best = min(ways_to_save, key=lambda way: way.mana, default=None)
    if best is None or best.mana >= printed:
        return frame
    frame = frame.hedged(1, f"cheaper by {best.name}")
    return frame.on_terms(saving=round(printed - best.mana, 2), saving_needs=best.needs)


def _ways(ability: Ability, card: Card, printed: float, keyword: str = "") -> Iterator[_Way]:
    free = Frame(Deed(""))
    colored = sum(symbol in "WUBRG" for symbol in card.cost or "")
    match ability:
        case Keyword() if ability.keyword() not in _FOR_A_WHILE:
            for part in ability.abilities:
                yield from _ways(part, card, printed, ability.keyword())
            if ability.keyword() == "madness":
                costs = [getattr(word, "cost", None) for word in words_within(ability)]
                for cost in filter(None, costs):
                    yield _Way("madness", terms.mana_in(cost.mana) + 0.2, ("discarding",))
        case CastOption() if ability.cost is not None and "hand" in ability.zones:
            paid = terms.paying(ability.cost, free).terms
            is_hedged = ability.condition is not None or ability.spell is not None
            more = _SURCHARGES.get(keyword, max(1.0, 0.8 * printed) if is_hedged else 0.1)
            if any(isinstance(word, YourTurn) for word in words_within(ability)):
                more = 0.3
            name = keyword or "its alternative cost"
            yield _Way(name, paid.mana + more, paid.needs)
        case Activated() if keyword == "suspend":
            counts = [getattr(word, "count", None) for word in words_within(ability)]
            turns = max((size_of(count) for count in counts if count), default=1)
            yield _Way(keyword, terms.mana_in(ability.cost.mana) + 0.36 * turns**1.7)
        case CostChange() if ability.own and not ability.more:
            needs = needs_in(ability, free)
            is_fixed = isinstance(ability.amount, Number)
            is_plentiful = keyword == "affinity" or any("instant" in need for need in needs)
            off = 0.4 * size_of(ability.amount) if is_fixed else 4.5 if is_plentiful else 1.0
            yield _Way(keyword or "its discount", max(printed - off, colored + 0.3), needs)
        case _:
            for word in words_within(ability):
                if isinstance(word, PayInstead):
                    off = 4.0 if word.zone == "graveyard" else 1.0
                    needs = qualities_in(word.filter) or ("instant|sorcery",)
                    yield _Way(word.name, max(printed - off, colored + 0.8), needs)
