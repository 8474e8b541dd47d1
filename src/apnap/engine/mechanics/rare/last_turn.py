"""Words about turns that are over."""

from dataclasses import dataclass

from apnap.engine.mechanics.measures import Measure
from apnap.engine.rules import last_turn
from apnap.engine.rules.last_turn import LOOKS_AT_LAST_TURN, note_name
from apnap.engine.rules.turn import BUSINESS, WAS_BUSY
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.words import Amount, Filter


@dataclass(eq=False)
class LifeLostLastTurn(Measure):
    """How much life a player lost in the turn before this one (CR 119.3)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return state.notes(entity).number(note_name(last_turn.LOST_LIFE))

    def remembers(self) -> int:
        return LOOKS_AT_LAST_TURN


@dataclass(eq=False)
class CombatDamageSinceLastTurn(Measure):
    """How much combat damage a player has been dealt since their last turn ended (CR 510.2)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        before = state.notes(entity).number(note_name(last_turn.COMBAT_DAMAGE_SINCE))
        return before + last_turn.combat_damage_this_turn(state, entity)

    def remembers(self) -> int:
        return LOOKS_AT_LAST_TURN


@dataclass(eq=False)
class OtherCreaturesEnteredLastTurn(Amount):
    """How many creatures but the source entered under your control last turn (CR 608.2i)."""

    def value(self, state: State, ctx: Context) -> int:
        entered = state.notes(ctx.controller).refs_of(note_name(last_turn.CREATURES_ENTERED))
        return len([ref for ref in entered if ref != ctx.source])

    def remembers(self) -> int:
        return LOOKS_AT_LAST_TURN


@dataclass(eq=False)
class AttackedLastTurn(Filter):
    """A creature attacked, or a player attacked you, in that player's last turn (CR 508.1k)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        if state.is_player(entity):
            return ctx.controller in state.notes(entity).refs_of(note_name(last_turn.ATTACKED))
        attackers = state.notes(state.controller(entity)).refs_of(note_name(last_turn.ATTACKERS))
        return state.ref(entity) in attackers

    def remembers(self) -> int:
        return LOOKS_AT_LAST_TURN


@dataclass(eq=False)
class WasBusyLastTurn(Filter):
    """It is a player who cast a spell in their last turn, or had a card enter (CR 608.2i)."""

    def remembers(self) -> int:
        return BUSINESS

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.is_player(entity) and state.notes(entity).number(WAS_BUSY) != 0
