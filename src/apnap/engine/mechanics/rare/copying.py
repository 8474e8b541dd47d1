"""Permanents that become copies while they are on the battlefield."""

from dataclasses import dataclass

from apnap.engine.rules.layers import copiable_values
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.state import State
from apnap.engine.state.terms import COLOR_NAMES, TYPE_NAMES, names_in
from apnap.engine.state.traits import Traits, intrinsic_abilities
from apnap.engine.state.words import COPY_LAYER, Change, Selector


@dataclass(eq=False)
class CopyOfCard(Change):
    """Its copiable values are those of `card` (CR 613.1a, 707.2)."""

    card: Card

    def layer(self) -> int:
        return COPY_LAYER

    def copied_values(self) -> Traits | None:
        return self.card.traits

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        state.draft(entity)  # so that the layer system knows to restore it
        state.set_traits(entity, self.card.traits.copy())


@dataclass(eq=False)
class CopyOf(Change):
    """It becomes a copy of an object, as that is when the effect begins (CR 707.2, 707.4)."""

    of: Selector

    def layer(self) -> int:
        return COPY_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        return  # there was nothing to copy

    def locked_in(self, state: State, ctx: Context) -> Change:
        originals = self.of.last_known(state, ctx)
        return CopyOfCard(_as_card(copiable_values(state, originals[0]))) if originals else self


def _as_card(values: Traits) -> Card:
    intrinsic = intrinsic_abilities(values.subtypes)
    return Card(
        values.name,
        None if values.cost is None else values.cost.mana,
        tuple(names_in(values.types, TYPE_NAMES)),
        values.subtypes,
        tuple(names_in(values.colors, COLOR_NAMES)),
        values.power,
        values.toughness,
        values.loyalty,
        tuple(names_in(values.keywords, KEYWORD_NAMES)),
        tuple(each for each in values.kit.abilities if each not in intrinsic),
    )
