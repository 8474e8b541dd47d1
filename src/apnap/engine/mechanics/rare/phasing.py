"""Phasing (CR 702.26)."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.permanents import tap
from apnap.engine.rules.phasing import HELD_OUT, phase, phased_out
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD
from apnap.engine.state.words import ANYTHING, Effect, Filter, Selector


@dataclass(eq=False)
class PhaseOut(Effect):
    """Permanents phase out, with all that is attached to them (CR 702.26b, 702.26g).

    If they are `held`, they phase in only by `phase_in` (CR 610.4).
    """

    what: Selector = SOURCE
    held: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        cards = self.what.present_in(state, ctx, BATTLEFIELD)
        for card in phase(state, cards, []):
            if card in cards:
                ctx.acted_on(state.ref(card))
                if self.held:
                    state.set_notes(card, state.notes(card).with_number(HELD_OUT, 1))


@dataclass(eq=False)
class PhaseIn(Effect):
    """Those of `what` that are phased out phase in, perhaps `tapped`, as `out` phase out.

    See CR 702.26c.
    """

    what: Selector
    tapped: bool = False
    out: Selector | None = None

    def resolve(self, state: State, ctx: Context) -> None:
        refs = self.what.refs(state, ctx)
        cards = [card for card in phased_out(state) if state.ref(card) in refs]
        leaving = [] if self.out is None else self.out.present_in(state, ctx, BATTLEFIELD)
        phase(state, leaving, cards)
        back = [card for card in cards if state.zone(card) == BATTLEFIELD]
        for card in cards:
            state.set_notes(card, state.notes(card).without(HELD_OUT))
        for card in back if self.tapped else []:
            tap(state, card)


@dataclass(eq=False)
class PhasedOut(Selector):
    """The phased-out permanents that match (CR 702.26b)."""

    filter: Filter = ANYTHING

    def refs(self, state: State, ctx: Context) -> list[int]:
        cards = phased_out(state)
        return [state.ref(card) for card in cards if self.filter.matches(state, ctx, card)]
