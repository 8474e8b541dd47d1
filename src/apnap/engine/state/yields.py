"""The ways in which a source can make mana."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from apnap.engine.state.mana_cost import ManaCost, total_of, types_in


@final
class Yield:
    """One way to use a source: the ability, the mana it adds, and what it costs to do so.

    Restricted mana can pay the cost in hand, but not another source's `price`. An `amount` beyond
    its mana pays only generic costs. `named` is what the ability is asked for, before replacements.
    Sources with the same abilities share their yields, which never change once they are in use.
    """

    def __init__(self, ability: i64, mana: i64, burden: i64) -> None:
        self.ability = ability
        self.mana = mana
        self.named = mana
        self.amount = total_of(mana)
        self.types = types_in(mana)
        self.has_rider = False
        self.burden = burden
        self.price: ManaCost | None = None
        self.is_restricted = False
