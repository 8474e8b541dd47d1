"""The attackers that are interchangeable to a blocker, kept up as blocks are declared."""

from bisect import bisect_left, insort
from typing import final

from mypy_extensions import i64

from apnap.engine.rules.attacking import attackers
from apnap.engine.rules.twins import Twins, look_alike_but_for
from apnap.engine.state.choice import Scratch
from apnap.engine.state.context import NO_NOTES
from apnap.engine.state.flags import BLOCKED, BLOCKING
from apnap.engine.state.state import State


@final
class AttackerGroups(Scratch):
    """Two attackers are in one group if they are alike, and so are the creatures that block them.

    A crowd then gives a blocker a few options, however many blocks have been declared before it.
    """

    def __init__(self, state: State) -> None:
        self.attackers = attackers(state)
        self.demanding: list[int] = []  # those that need several blockers
        self._models: list[int] = []  # one creature of each kind that has been met
        self._singled_out: set[int] = set()
        # A group's key is its attackers' kind, and then the kinds of their blockers in order.
        self._keys: dict[int, tuple[int, ...]] = {}
        self._groups: dict[tuple[int, ...], list[int]] = {}  # of places in `attackers`, negated
        self._places: dict[int, int] = {}
        if len(self.attackers) > 1:
            self._sort(state)

    def _sort(self, state: State) -> None:
        twins = Twins(state, None)
        twins.counts_blocks = False
        self._singled_out = {card for card in state.permanents() if twins.is_singled_out(card)}
        for place in range(len(self.attackers) - 1, -1, -1):
            attacker = self.attackers[place]
            self._places[attacker] = -place
            self._join(attacker, (self._kind_of(state, attacker),))
        for blocker in state.flagged_permanents(BLOCKING):
            self.note_block(state, blocker, state.entity_of(state.foe(blocker)))

    def firsts(self) -> list[int]:
        """The first attacker of each group, in the order of the battlefield."""
        if len(self.attackers) < 2:
            return self.attackers
        places = sorted([-group[-1] for group in self._groups.values()])
        return [self.attackers[place] for place in places]

    def are_together(self, first: i64, second: i64) -> bool:
        return first in self._keys and self._keys[first] == self._keys.get(second)

    def note_block(self, state: State, blocker: i64, attacker: i64) -> None:
        key = self._keys.get(attacker)
        if key is not None:
            group = self._groups[key]
            group.pop(bisect_left(group, self._places[attacker]))
            if not group:
                del self._groups[key]
            self._join(attacker, (key[0], *sorted([*key[1:], self._kind_of(state, blocker)])))

    def _join(self, attacker: i64, key: tuple[int, ...]) -> None:
        self._keys[attacker] = key
        insort(self._groups.setdefault(key, []), self._places[attacker])

    def _kind_of(self, state: State, card: i64) -> int:
        if card in self._singled_out:
            return card
        for model in self._models:
            is_foe_alike = state.is_blocking(card) or state.foe(card) == state.foe(model)
            if is_foe_alike and state.may_look_alike(card, model):
                if look_alike_but_for(state, card, model, BLOCKED) and _cast_alike(
                    state, card, model
                ):
                    return model
        self._models.append(card)
        return card


def _cast_alike(state: State, first: i64, second: i64) -> bool:
    """Whether it can be blocked may depend on how it was cast."""
    one = state.play(first)
    other = state.play(second)
    if one is None or other is None:
        known = one or other
        return known is None or (known.x == 0 and known.notes is NO_NOTES)
    return one.x == other.x and one.notes.is_same_as(other.notes)
