"""The mana that an ability makes."""

from apnap.decks.facts import COLORS, color_letters
from apnap.decks.swapping.roles import role
from apnap.decks.swapping.roles.extents import needs_in, size_of
from apnap.decks.swapping.roles.frame import Frame
from apnap.decks.swapping.roles.role import Deed
from apnap.engine.mechanics.conditions import Depending
from apnap.engine.mechanics.rare.commanding import CommanderMana
from apnap.engine.mechanics.rare.mana_kinds import ManaIf, ManaInCombination
from apnap.engine.state.abilities import Mana, ManaOutput, SpendOnly
from apnap.engine.state.words import ONE, Number


def mana_made(output: ManaOutput, only: SpendOnly | None, party: str, frame: Frame) -> Deed:
    """Its `manner` is the types that it can be."""
    if only is not None:
        frame = frame.hedged(0.3, "its mana is restricted")
    if isinstance(output, ManaIf):
        return mana_made(output.mana, None, party, frame.hedged(0.4, "only on a condition"))
    amount = getattr(output, "amount", ONE)
    size, types = size_of(amount), COLORS
    if not isinstance(amount, (Number, Depending)):
        frame = frame.hedged(0.6, "the amount varies", needs_in(amount, frame))
    if isinstance(output, Mana):
        size *= max(map(len, output.options), default=0)
        types = "".join(output.options)
    elif isinstance(output, ManaInCombination):
        types = output.types
    elif not isinstance(output, CommanderMana):
        frame = frame.hedged(0.65, "its colours vary", needs_in(output, frame))
    else:
        frame = frame.hedged(1, needs=(f"{role.ONE}commander",))
    return frame.boon("mana", party, size=size, manner=color_letters(types, COLORS + "C"))
