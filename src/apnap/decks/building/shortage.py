"""The error for a pool that cannot fill a deck."""

from typing import Any

from apnap.core.errors import InvalidInput


class ThinPool(InvalidInput):
    """`missing` has one of `colors` (no playable card), `spells` (copies short) and `commander`."""

    def __init__(self, message: str, colors: str, pool_size: int, missing: dict[str, Any]) -> None:
        super().__init__(message)
        self.colors, self.pool_size, self.missing = colors, pool_size, missing

    def distance(self) -> tuple[int, int]:
        """Smaller for a deck that came closer to being filled."""
        return len(self.missing.get("colors", "")), self.missing.get("spells", 0)

    def to_dict(self) -> dict[str, Any]:
        return {"colors": self.colors, "pool_size": self.pool_size, "missing": self.missing}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.colors, self.pool_size, self.missing)
