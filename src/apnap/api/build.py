"""Whether the engine is running as native code."""

from apnap.core import rng

COMPILED = not rng.__file__.endswith(".py")
