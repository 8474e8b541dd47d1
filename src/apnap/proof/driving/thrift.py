"""A good first guess at a payment: the mana and the sources that later moves are least after."""

from collections.abc import Iterable

from apnap.engine.state.abilities import ManaAbility
from apnap.engine.state.choice import ACTIONS, MANA, Choice, card_of
from apnap.engine.state.mana_cost import count_in, parse_cost
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    EXILE,
    GRAVEYARD,
    HAND,
    LAND,
    MANA_TYPES,
    count_bits,
)
from apnap.engine.state.words import NO_BURDEN
from apnap.proof.driving.moves import Move, ability_of
from apnap.proof.driving.references import is_same_name

_PAYMENT_KINDS = ("pay_with", "add_mana", "spend_mana", "way_to_pay")


def is_payment(choice: Choice) -> bool:
    return choice.kind in _PAYMENT_KINDS


def by_thrift(state: State, choice: Choice, later: Iterable[Move]) -> list[int]:
    """The values of a choice about mana, the most promising first."""
    if choice.shape not in (ACTIONS, MANA):
        return choice.values
    moves = list(later)
    scarcity = _scarcity(state, choice.player, moves)
    if choice.shape == MANA:
        sign = 1 if choice.kind == "spend_mana" else -1
        return sorted(choice.values, key=lambda mana: sign * _worth(mana, scarcity))

    def regret(action: int) -> tuple[bool, bool, bool, float, int]:
        card, ability = card_of(action), ability_of(state, action)
        traits = state.traits(card)
        types = traits.kit.mana_types
        return (
            any(is_same_name(move.card, traits.name) for move in moves if move.verb != "cast"),
            not isinstance(ability, ManaAbility) or ability.burden != NO_BURDEN,
            not traits.types & LAND,
            sum(scarcity[kind] for kind in range(MANA_TYPES) if types >> kind & 1),
            count_bits(types),
        )

    return sorted(choice.values, key=regret)


def _worth(mana: int, scarcity: list[float]) -> float:
    return sum(int(count_in(mana, kind)) * scarcity[kind] for kind in range(MANA_TYPES))


def _scarcity(state: State, player: int, moves: list[Move]) -> list[float]:
    """For each type of mana, how much the moves need for each source that is left."""
    needs = [need for move in moves for need in _needs(state, player, move)]
    sources = [each for each in state.cards(player, BATTLEFIELD) if not state.is_tapped(each)]
    return [
        sum(int(count_in(need, kind)) for need in needs)
        / max(sum(state.traits(each).kit.mana_types >> kind & 1 for each in sources), 0.5)
        for kind in range(MANA_TYPES)
    ]


def _needs(state: State, player: int, move: Move) -> list[int]:
    if move.verb != "cast":
        try:
            return [move.mana, parse_cost((move.cost or "").partition(",")[0]).pips]
        except ValueError:  # It is a loyalty cost, or {T} alone.
            return [move.mana]
    for zone in (HAND, GRAVEYARD, EXILE):
        for card in state.cards(player, zone):
            traits = state.traits(card)
            if traits.cost is not None and is_same_name(move.card, traits.name):
                cost = traits.cost.mana_cost
                return [cost.pips, *(symbol[0].pips for symbol in cost.flexible)]
    return []
