"""Forming bands, and asking about them (CR 702.22)."""

from dataclasses import dataclass

from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.attacking import attackers
from apnap.engine.rules.banding import band_of, form_band, kinds_banded_with
from apnap.engine.rules.layers import refresh
from apnap.engine.state.banding import BANDING
from apnap.engine.state.context import Context
from apnap.engine.state.flags import BANDED
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import Effect, Filter


@dataclass(eq=False)
class FormBand(Effect):
    """As the source attacks, you choose the others of its band, if it has none (CR 702.22c-d)."""

    def resolve(self, state: State, ctx: Context) -> None:
        source = state.find(ctx.source)
        if source == NOBODY or not state.is_attacking(source) or state.has_flag(source, BANDED):
            return
        band = [source]
        while True:
            able = [
                card
                for card in attackers(state)
                if card not in band
                and not state.has_flag(card, BANDED)
                and state.foe(card) == state.foe(source)
                and _is_band(state, ctx, [*band, card])
            ]
            joining = ask_entity(state, ctx, ctx.controller, "band", able, True)
            if joining == NOBODY:
                break
            band.append(joining)
            form_band(state, band)
        refresh(state)


def _is_band(state: State, ctx: Context, cards: list[int]) -> bool:
    if sum(BANDING not in state.kit(card).keyword_names for card in cards) <= 1:
        return True
    kinds = kinds_banded_with(state, cards[0])
    return any(all(kind.matches(state, ctx, card) for card in cards) for kind in kinds)


@dataclass(eq=False)
class IsBandedWith(Filter):
    """It is another creature in the source's band (CR 702.22c)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        source = state.find(ctx.source)
        return source not in (NOBODY, entity) and entity in band_of(state, source)
