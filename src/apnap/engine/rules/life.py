"""Gaining, losing and paying life (CR 119)."""

from mypy_extensions import i64

from apnap.engine.rules.layers import refresh
from apnap.engine.rules.questions import applies
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import ManaAbility
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, GAIN_LIFE, LOSE_LIFE, Event, named_action
from apnap.engine.state.flags import LIFE_GAINED, LIFE_LOST
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    CANT_GAIN_LIFE,
    CANT_LOSE_LIFE,
    CANT_PAY_LIFE,
    CANT_PAY_LIFE_FOR_MANA,
)
from apnap.engine.state.terms import NOBODY


def gain_life(state: State, player: i64, amount: i64, cause: str = "") -> i64:
    """Returns how much was gained."""
    if amount <= 0 or applies(state, CANT_GAIN_LIFE, player):
        return 0
    return _change_life(state, GAIN_LIFE, player, amount, cause)


def lose_life(state: State, player: i64, amount: i64, cause: str = "") -> i64:
    """Returns how much was lost. Paying life is losing it (CR 119.4)."""
    if amount <= 0 or applies(state, CANT_LOSE_LIFE, player):
        return 0
    return _change_life(state, LOSE_LIFE, player, amount, cause)


def pay_life(state: State, player: i64, amount: i64) -> None:
    """CR 119.4. It is an `action` event too, for the abilities that tell it from other loss."""
    if amount <= 0:
        return
    if state.is_replaced(ACTION):
        payment = named_action("pay life", NOBODY, NOBODY, player, amount)
        if not survives(state, payment):
            return
    lose_life(state, player, amount)
    if state.may_trigger(ACTION):
        announce(state, ACTION, NOBODY, NOBODY, player, amount, "pay life")


def can_pay_life(state: State, player: i64, amount: i64, play: Context | None) -> bool:
    """`play` is the spell or ability whose cost it is, if it is one's (CR 119.4, 119.8)."""
    if amount <= 0:
        return True
    if state.life(player) < amount or applies(state, CANT_LOSE_LIFE, player):
        return False
    if play is None or play.ability is None:
        return True
    is_for_mana = isinstance(play.ability, ManaAbility)
    return not applies(state, CANT_PAY_LIFE_FOR_MANA if is_for_mana else CANT_PAY_LIFE, player)


def set_life(state: State, player: i64, total: i64) -> None:
    """CR 119.5."""
    change = total - state.life(player)
    gain_life(state, player, change)
    lose_life(state, player, -change)


def _change_life(state: State, kind: i64, player: i64, amount: i64, cause: str = "") -> i64:
    if state.is_replaced(kind):
        event = Event(kind, NOBODY, NOBODY, player, amount)
        event.label = cause
        if not survives(state, event) or event.amount <= 0:
            return 0
        amount = event.amount
    state.set_life(player, state.life(player) + (amount if kind == GAIN_LIFE else -amount))
    state.add_to_tally(player, LIFE_GAINED if kind == GAIN_LIFE else LIFE_LOST, amount)
    refresh(state)
    announce(state, kind, NOBODY, NOBODY, player, amount, cause)
    return amount
