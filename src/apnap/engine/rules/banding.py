"""Bands in combat (CR 702.22). A band is a note on each of its members."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.state.banding import BANDING, BandsWithOther
from apnap.engine.state.context import Context
from apnap.engine.state.flags import BANDED, BLOCKED, BLOCKING, HAS_BANDS
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import Filter

_BAND: Final = "band"


def form_band(state: State, members: list[int]) -> None:
    refs = tuple([state.ref(card) for card in members])
    for card in members:
        state.set_flag(card, BANDED)
        state.set_notes(card, state.notes(card).with_refs(_BAND, refs))
    state.set_step_flag(HAS_BANDS, True)


def band_of(state: State, card: i64) -> list[int]:
    """The creature, and those that are still in a band with it (CR 702.22e-f)."""
    if not state.has_flag(card, BANDED):
        return [card]
    found: list[int] = [state.find(ref) for ref in state.notes(card).refs_of(_BAND)]
    return [each for each in found if each != NOBODY and state.has_flag(each, BANDED)]


def with_bands(state: State, cards: list[int]) -> list[int]:
    """CR 702.22i."""
    return list(dict.fromkeys([each for card in cards for each in band_of(state, card)]))


def block_whole_bands(state: State) -> None:
    """CR 702.22h."""
    state.set_step_flag(HAS_BANDS, False)
    for blocker in state.flagged_permanents(BLOCKING):
        for attacker in with_bands(state, [state.entity_of(ref) for ref in state.foes(blocker)]):
            if state.ref(attacker) not in state.foes(blocker):
                state.set_blocking(blocker, attacker)
                state.set_flag(attacker, BLOCKED)


def kinds_banded_with(state: State, card: i64) -> list[Filter]:
    """Of its "bands with other" abilities, the kinds that it is of itself."""
    ctx = Context(state.ref(card), state.controller(card), None)
    return [
        each.kind
        for each in state.kit(card).abilities
        if isinstance(each, BandsWithOther) and each.kind.matches(state, ctx, card)
    ]


def takes_over_assigning(state: State, creatures: list[int]) -> bool:
    """Whether their controller divides the damage that is dealt to them (CR 702.22j-k)."""
    for card in creatures:
        if len(state.kit(card).keyword_names) == 0:
            continue
        if BANDING in state.kit(card).keyword_names:
            return True
        ctx = Context(state.ref(card), state.controller(card), None)
        for kind in kinds_banded_with(state, card):
            for other in creatures:
                if other != card and kind.matches(state, ctx, other):
                    return True
    return False
