"""Keywords that are one bit in the engine, or that other lines see to."""

from apnap.engine.mechanics.keyword_abilities import Shorthand
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.formats.forge.translate.keywords.parts import Meaning
from apnap.formats.forge.translate.registry import keyword
from apnap.formats.forge.translate.scope import Scope

keyword.constants(
    {name.title(): [name] for name in KEYWORD_NAMES} | {"Split second": ["split second"]}
)


@keyword(r"Devoid")
def _devoid(scope: Scope) -> Meaning | None:
    """The card's colours, which are read with its other characteristics, do the rest."""
    is_colorless = not scope.is_granted or "SetColor$ Colorless" in str(scope.unit.face.lines)
    return [Shorthand("devoid")] if is_colorless else None
