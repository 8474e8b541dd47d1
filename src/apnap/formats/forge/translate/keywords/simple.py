"""Keywords that are one bit in the engine."""

from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.formats.forge.translate.registry import keyword

keyword.constants(
    {name.title(): [name] for name in KEYWORD_NAMES} | {"Split second": ["split second"]}
)
