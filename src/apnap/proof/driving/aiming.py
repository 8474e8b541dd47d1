"""Giving a move the targets that its script names."""

from __future__ import annotations

from dataclasses import dataclass, replace

from apnap.api.sight import Sight
from apnap.engine.state.abilities import Triggered
from apnap.engine.state.choice import Choice, card_of
from apnap.engine.state.mana_cost import types_in
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, STACK
from apnap.proof.driving.moves import Move
from apnap.proof.driving.references import Labels, everything, stand_in


@dataclass(frozen=True)
class Aim:
    """A move under way. `targets` has the entities that each may be, and `done` are behind."""

    move: Move
    source: int
    stack: frozenset[int]
    targets: tuple[tuple[int, ...], ...]
    done: int = 0

    @staticmethod
    def of(state: State, labels: Labels, move: Move, action: int) -> Aim:
        pool = everything(state) if move.targets else []
        return Aim(
            move,
            card_of(action),
            frozenset(map(state.ref, state.cards(0, STACK))),
            tuple(tuple(ref.among(state, labels, pool)) for ref in move.targets),
        )

    def is_asked_by(self, state: State, choice: Choice) -> bool:
        """Whether the move itself asks, and not an ability that it has triggered."""
        ctx = choice.ctx
        if ctx is None or isinstance(ctx.ability, Triggered):
            return False
        return state.entity_of(ctx.source) == self.source

    def dictated(self, state: State, choice: Choice) -> dict[int, int]:
        """The values that the move calls for, each with the object that it stands for."""
        if not self.is_asked_by(state, choice):
            return {}
        if choice.kind == "add_mana" and self.move.mana:
            wanted = types_in(self.move.mana)
            return {mana: NOBODY for mana in choice.values if types_in(mana) == wanted}
        found: dict[int, int] = {}
        if choice.kind == "target":
            for fit in self.targets[self.done :]:  # An earlier one may have been the only option.
                offered = {each: each for each in fit if each in choice.values}
                if not offered and len(fit) == 1:
                    offered = {stand_in(state, fit[0], choice.values): fit[0]}
                found |= {new: meant for new, meant in offered.items() if new not in found}
        found.pop(NOBODY, None)
        return found

    def is_lost(self, state: State, choice: Choice) -> bool:
        """For a choice that nothing dictates: whether it shows that a named target is no option."""
        is_open = choice.kind == "target" and self.is_asked_by(state, choice)
        if not is_open or choice.ctx is None:
            return False
        return max(self.done, sum(map(len, choice.ctx.targets))) < len(self.targets)

    def after(self, value: int, meant: int) -> Aim:
        """Once a dictated value has been taken."""
        if meant == NOBODY:
            return self
        trade = {value: meant, meant: value}
        targets = tuple(tuple(trade.get(each, each) for each in fit) for fit in self.targets)
        place = next(at for at in range(self.done, len(targets)) if value in targets[at])
        return replace(self, targets=targets, done=place + 1)

    def chosen(self, state: State) -> list[int]:
        """The targets of what the move has put on the stack."""
        for item in state.cards(0, STACK):
            play = state.play(item)
            if play is None or state.ref(item) in self.stack or isinstance(play.ability, Triggered):
                continue
            refs = [ref for slot in play.targets for ref in slot]
            return [state.entity_of(ref) for ref in refs if ref != NOBODY]
        return []

    def named(self, state: State) -> str:
        return ", ".join(map(Sight(state, 0).name, self.chosen(state))) or "none"

    def is_met(self, state: State) -> bool:
        """A choice with one option is never asked, so the result is what counts."""
        chosen = iter(self.chosen(state))
        return all(any(entity in fit for entity in chosen) for fit in self.targets)
