"""Forge's `AtEOT$`, with which an effect disposes of what it made or changed."""

from apnap.engine.mechanics.establishing import Enact, Establish
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.patterns import Moves, StepBegins
from apnap.engine.mechanics.rewrites import GoInstead, Modify
from apnap.engine.mechanics.selectors import YOU, ControllerOf
from apnap.engine.mechanics.zone_changes import Destroy, Move, Sacrifice
from apnap.engine.state.abilities import FOREVER, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ONE, Effect, Selector
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.stock import BATTLEFIELD, NOTED_IT, WHILE_IT_STAYS

FATES: dict[str, Effect] = {
    "Sacrifice": Sacrifice(NOTED_IT),
    "SacrificeCtrl": Sacrifice(NOTED_IT, ControllerOf(NOTED_IT)),
    "Destroy": Destroy(NOTED_IT),
    "Exile": Move(NOTED_IT, "exile", BATTLEFIELD),
    "Hand": Move(NOTED_IT, "hand", BATTLEFIELD),
}
END_STEP = StepBegins(("end",))
_MOMENTS = {
    "{}": END_STEP,
    "Your{}": StepBegins(("end",), Among(YOU)),
    "Your{}Upkeep": StepBegins(("upkeep",), Among(YOU)),
    "{}Combat": StepBegins(("end_combat",)),
}
_VALUES = {form.format(fate): (when, fate) for form, when in _MOMENTS.items() for fate in FATES}


def later(when: StepBegins, effect: Effect, about: Selector | None = None) -> Effect:
    """A delayed trigger for the next such step (CR 603.7). `about` is `it` in the effect."""
    return Establish(Triggered(when, effect=effect), FOREVER, ONE, about)


def bound_for_exile(permanents: Selector) -> Effect:
    """If one would leave the battlefield, it is exiled instead (CR 614.1a)."""
    leaves = Moves(Among(NOTED_IT), BATTLEFIELD, ("library", "hand", "graveyard", "command"))
    return Enact((Replacement(leaves, Modify(GoInstead("exile"))),), WHILE_IT_STAYS, permanents)


def then_disposed_of(line: Line, effect: Effect, about: Selector) -> Effect:
    """The effect, and the line's `AtEOT` for objects that are known beforehand."""
    value = line.choice("AtEOT", _VALUES)
    if value is None:
        return effect
    when, fate = _VALUES[value]
    return in_sequence(effect, later(when, FATES[fate], about))
