"""What a change has made of some characteristics."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from apnap.engine.state.traits import Traits

_MOST_KEPT: Final = 48


@final
class Outcomes:
    """The layers give the same objects the same characteristics again and again.

    Games share this through their cards. An entry holds for any game, since both of its ends are
    immutable.
    """

    def __init__(self) -> None:
        self._pairs = vec[Traits]()

    def after(self, before: Traits) -> Traits | None:
        """The latest that was kept."""
        if before.last_change is self:
            return before.last_outcome
        pairs = self._pairs
        index: i64 = len(pairs) - 2
        while index >= 0:
            if pairs[index] is before:
                return self._noted(before, pairs[index + 1])
            index -= 2
        return None

    def keep(self, before: Traits, after: Traits) -> Traits:
        """Returns `after`, or `before` if the change has made no difference."""
        after = before if after.is_same_as(before) else after
        pairs = self._pairs[_MOST_KEPT:] if len(self._pairs) >= 2 * _MOST_KEPT else self._pairs[:]
        self._pairs = append(append(pairs, before), after)
        return self._noted(before, after)

    def _noted(self, before: Traits, after: Traits) -> Traits:
        before.last_change = self
        before.last_outcome = after
        return after
