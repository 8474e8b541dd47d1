"""Forge's `AlterAttribute`, which gives a permanent a designation or takes it away."""

from collections.abc import Callable

from apnap.engine.mechanics.rare.preparing import Prepare
from apnap.engine.state.words import Effect, Selector
from apnap.formats.forge.translate.effects.common import optional
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect

# For each attribute, the effect on some permanents, given whether they lose it.
ATTRIBUTES: dict[str, Callable[[Selector, bool], Effect]] = {"Prepared": Prepare}


@effect("AlterAttribute")
def _alter_attribute(line: Line) -> Effect:
    name = line.choice("Attributes", ATTRIBUTES) or line.refuse("Attributes")
    is_lost = line.choice("Activate", ("True", "False")) == "False"
    return optional(line, ATTRIBUTES[name](line.objects(), is_lost))
