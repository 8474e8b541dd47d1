"""The effects that a `.pzl` position has resolved before play: `precast` and `ExecuteScript`."""

from dataclasses import dataclass

from apnap.api.cards import Cards, excerpt
from apnap.core.errors import Unsupported, not_modelled
from apnap.engine.rules.asking import Paused
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.resolution import follow_instructions
from apnap.engine.state.abilities import Resolvable
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.flags import TOKEN
from apnap.engine.state.state import State
from apnap.engine.state.terms import EXILE, NOBODY
from apnap.formats.pzl import Script


@dataclass(frozen=True)
class Prelude:
    """A script with its meaning. `source` is the card that it is taken from."""

    script: Script
    source: Card
    ability: Resolvable

    @classmethod
    def of(cls, script: Script, name: str, cards: Cards) -> "Prelude":
        source = cards.definition(name)
        ability = excerpt(cards, name, script.part)
        is_aimed = script.target_id is not None or script.target_seat is not None
        if ability.modal is not None or len(ability.targets) != is_aimed:
            raise _refusal(source, "with modes, or with other targets than it is given")
        return cls(script, source, ability)

    def as_card(self) -> Card:
        """For a game's settings to meet its needs."""
        return Card(self.source.name, abilities=(self.ability,))

    def resolve(self, state: State, seat: int, entity: int, ids: dict[int, int]) -> None:
        """With `entity` as NOBODY, its source is a card that is nowhere in the game."""
        source = state.create(self.source, seat, EXILE, TOKEN) if entity == NOBODY else entity
        ctx = Context(state.ref(source), seat, self.ability)
        script = self.script
        target = script.target_seat if script.target_id is None else ids[script.target_id]
        if target is not None:
            ctx.targets = ((state.ref(target),),)
        state.can_pause = False
        try:
            follow_instructions(state, ctx, self.ability)
        except Paused:
            raise _refusal(self.source, "that asks for a choice") from None
        state.can_pause = True
        if entity == NOBODY and state.find(ctx.source) != NOBODY:
            state.cease(source)
        refresh(state)


def _refusal(source: Card, kind: str) -> Unsupported:
    return not_modelled({source.name: [f"set-up script {kind}"]})
