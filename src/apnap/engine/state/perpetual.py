"""Changes that stay with a card in every zone, as on Magic's digital clients.

They are held among the card's own static abilities, so they go wherever it does, also in a redraw.
"""

from dataclasses import dataclass

from apnap.engine.state.abilities import Ability
from apnap.engine.state.frames import DOWN
from apnap.engine.state.kit import Kit
from apnap.engine.state.statics import Continuous
from apnap.engine.state.traits import Sides, Traits


@dataclass(eq=False)
class Perpetual(Continuous):
    """What `perpetually` leaves on a card, with the timestamp `since`.

    It is no ability, so it is neither lost nor copied. It does not apply while face down.
    """

    since: int = 0


def marks_on(values: Traits) -> tuple[Ability, ...]:
    return tuple([each for each in values.kit.continuous if isinstance(each, Perpetual)])


def remarked(abilities: tuple[Ability, ...], marks: tuple[Ability, ...]) -> tuple[Ability, ...]:
    return tuple([each for each in abilities if not isinstance(each, Perpetual)]) + marks


def with_marks(values: Traits, marks: tuple[Ability, ...]) -> Traits:
    """The same values with these marks and no others, on every face."""
    if values.face == DOWN or marks_on(values) == marks:
        return values
    sides = values.sides
    if sides is not None:
        first = with_marks(sides.first.alone(), marks)
        return Sides(sides.layout, first, with_marks(sides.second.alone(), marks)).shown(
            values.face
        )
    marked = values.copy()
    marked.kit = Kit(remarked(values.kit.abilities, marks))
    return marked
