"""Forge's `AlterAttribute`, which gives a permanent a designation or takes it away."""

from collections.abc import Callable

from apnap.engine.mechanics.filters import Not
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.rare.designations import Designated
from apnap.engine.mechanics.rare.preparing import Prepare
from apnap.engine.mechanics.selectors import Those
from apnap.engine.state.words import Effect, Selector
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import AFFECTED, optional
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect

# For each attribute, the effect on some permanents, given whether they lose it.
ATTRIBUTES: dict[str, Callable[[Selector, bool], Effect]] = {"Prepared": Prepare}


@effect("AlterAttribute")
def _alter_attribute(line: Line) -> Effect:
    name = line.choice("Attributes", ATTRIBUTES) or line.refuse("Attributes")
    is_lost = line.choice("Activate", ("True", "False")) == "False"
    what = line.objects()
    altering = ATTRIBUTES[name](what, is_lost)
    if name == "Suspected" and not is_lost and line.flag("RememberAltered"):
        is_so = Designated("suspected")
        noting = line.scope.remembered.add(Those(AFFECTED, is_so))
        altering = Naming(Those(what, Not(is_so)), AFFECTED.name, in_sequence(altering, noting))
    return optional(line, altering)
