"""Forge's `AtEOT$`, with which an effect disposes of what it made or changed."""

from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.establishing import IT, Enact, Establish
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.noting import Forget, Noting
from apnap.engine.mechanics.patterns import Moves, StepBegins
from apnap.engine.mechanics.rewrites import GoInstead, Modify
from apnap.engine.mechanics.selectors import YOU, AsTheyAre, ControllerOf, Noted
from apnap.engine.mechanics.zone_changes import Destroy, Move, Sacrifice
from apnap.engine.state.abilities import FOREVER, Duration, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ONE, Effect, Selector
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.line import Line

_IT = Noted(IT)
_ON_BATTLEFIELD = ("battlefield",)
FATES: dict[str, Effect] = {
    "Sacrifice": Sacrifice(_IT),
    "SacrificeCtrl": Sacrifice(_IT, ControllerOf(_IT)),
    "Destroy": Destroy(_IT),
    "Exile": Move(_IT, "exile", _ON_BATTLEFIELD),
    "Hand": Move(_IT, "hand", _ON_BATTLEFIELD),
}
END_STEP = StepBegins(("end",))
_MOMENTS = {
    "{}": END_STEP,
    "Your{}": StepBegins(("end",), Among(YOU)),
    "Your{}Upkeep": StepBegins(("upkeep",), Among(YOU)),
    "{}Combat": StepBegins(("end_combat",)),
}
_VALUES = {form.format(fate): (when, fate) for form, when in _MOMENTS.items() for fate in FATES}
_RESULTS = "to dispose of"


def later(when: StepBegins, effect: Effect, about: Selector | None = None) -> Effect:
    """A delayed trigger for the next such step (CR 603.7). `about` is `it` in the effect."""
    return Establish(Triggered(when, effect=effect), FOREVER, ONE, about)


def bound_for_exile(permanents: Selector) -> Effect:
    """If one would leave the battlefield, it is exiled instead (CR 614.1a)."""
    leaves = Moves(Among(_IT), _ON_BATTLEFIELD, ("library", "hand", "graveyard", "command"))
    while_there = Duration(as_long_as=Exists(AsTheyAre(_IT)))
    return Enact((Replacement(leaves, Modify(GoInstead("exile"))),), while_there, permanents)


def with_end_of_turn(line: Line, effect: Effect, about: Selector | None = None) -> Effect:
    """The effect, and the line's `AtEOT` for `about`, or else for what the effect acts on."""
    value = line.choice("AtEOT", _VALUES)
    if value is None:
        return effect
    when, fate = _VALUES[value]
    if about is not None:
        return in_sequence(effect, later(when, FATES[fate], about))
    results = Noting(effect, _RESULTS)
    return in_sequence(results, later(when, FATES[fate], Noted(_RESULTS)), Forget(_RESULTS))
