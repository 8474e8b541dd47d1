"""Rare costs, permissions and restrictions of attacking, attaching and targeting."""

from __future__ import annotations

from dataclasses import dataclass

from apnap.engine.mechanics.filters import AllOf, IsSubtype
from apnap.engine.mechanics.looking_back import events_this_turn
from apnap.engine.mechanics.rare.combat_effects import becomes_blocked_by
from apnap.engine.mechanics.rare.councils import ThisCombat
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.permanents import is_held_back
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import emit_all
from apnap.engine.state.abilities import Resolvable
from apnap.engine.state.context import Context
from apnap.engine.state.event import BLOCK, Event
from apnap.engine.state.flags import BLOCKED, HAS_ATTACKERS
from apnap.engine.state.keywords import DEFENDER
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    ATTACKS_AS_IF_HASTY,
    CANT_ATTACH,
    CANT_ATTACK,
    IGNORES_DEFENDER,
    RuleChange,
)
from apnap.engine.state.terms import BATTLEFIELD, NOBODY
from apnap.engine.state.words import ANYTHING, Effect, Filter, Selector


@dataclass(eq=False)
class ExcusedOnlyAgainstSome(RuleChange):
    """Creatures with defender, or newly arrived, attack only what a rule excuses them against.

    It goes with an `ignores_defender` or `attacks_as_if_hasty` that names an `other` (CR 508.1c).
    """

    def answers(self) -> int:
        return CANT_ATTACK

    def applies(self, state: State, ctx: Context, subject: int, other: int) -> bool:
        if is_held_back(state, subject) and not applies(state, ATTACKS_AS_IF_HASTY, subject, other):
            return True
        has_defender = state.has_keyword(subject, DEFENDER)
        return has_defender and not applies(state, IGNORES_DEFENDER, subject, other)


@dataclass(eq=False)
class CantBecomeAttached(RuleChange):
    """A matching `attachment` cannot go on a matching `host`, but stays if there (CR 701.3)."""

    attachment: Filter
    host: Filter

    def answers(self) -> int:
        return CANT_ATTACH

    def applies(self, state: State, ctx: Context, subject: int, other: int) -> bool:
        if other == NOBODY or state.host(subject) == state.ref(other):
            return False
        return self.attachment.matches(state, ctx, subject) and self.host.matches(state, ctx, other)


@dataclass(eq=False)
class TargetsOnly(Filter):
    """It is a spell or ability whose every target must have this `subtype` (CR 115.1)."""

    subtype: str

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = state.proposal_of(entity)
        if play is None or not isinstance(play.ability, Resolvable):
            return False
        modal = play.ability.modal
        modes = () if modal is None else modal.modes
        targets = [*play.ability.targets, *(each for mode in modes for each in mode.targets)]
        return bool(targets) and all(self._is_implied(each.filter) for each in targets)

    def _is_implied(self, wanted: Filter) -> bool:
        if isinstance(wanted, AllOf):
            return any(map(self._is_implied, wanted.filters))
        return isinstance(wanted, IsSubtype) and wanted.subtype == self.subtype


@dataclass(eq=False)
class BeingDeclared(Filter):
    """It is being declared as an attacker at this moment (CR 508.1f)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.is_attacking(entity) and not state.has_step_flag(HAS_ATTACKERS)


@dataclass(eq=False)
class Unblock(Effect):
    """What no creature but this `blocker` has blocked this combat becomes unblocked (CR 509.1h)."""

    blocker: Selector

    def __post_init__(self) -> None:
        self.blocks = ThisCombat(becomes_blocked_by(ANYTHING))

    def remembers(self) -> int:
        return self.blocks.kinds() | self.blocks.remembers()

    def resolve(self, state: State, ctx: Context) -> None:
        blocks = events_this_turn(state, ctx, self.blocks)
        for card in self.blocker.present_in(state, ctx, BATTLEFIELD):
            for ref in state.foes(card) if state.is_blocking(card) else []:
                is_alone = all(each.card == state.ref(card) for each in blocks if each.other == ref)
                if is_alone and state.find(ref) != NOBODY:
                    state.clear_flag(state.find(ref), BLOCKED)
        refresh(state)


@dataclass(eq=False)
class BlockTheUnblocked(Effect):
    """A creature blocks those of some attackers that are unblocked (CR 509.3a, 509.3c)."""

    attackers: Selector
    blocker: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        events = []
        for card in self.blocker.present_in(state, ctx, BATTLEFIELD)[:1]:
            player = state.controller(card)
            for each in self.attackers.present_in(state, ctx, BATTLEFIELD):
                is_open = state.is_attacking(each) and not state.has_flag(each, BLOCKED)
                if is_open and state.defender(each) == player and state.can_fight(card):
                    state.set_blocking(card, each)
                    state.set_flag(each, BLOCKED)
                    events.append(Event(BLOCK, state.ref(card), state.ref(each), player, 1))
        refresh(state)
        emit_all(state, events)
