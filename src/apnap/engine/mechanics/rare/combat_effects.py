"""Effects that change who is attacking, blocking or blocked (CR 506.4, 508.4, 509)."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.looking_back import events_this_turn
from apnap.engine.mechanics.patterns import Either, On
from apnap.engine.mechanics.rare.history import ThisCombat
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.mechanics.zone_changes import Arrival
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.attacking import attackable
from apnap.engine.rules.banding import with_bands
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.triggering import emit_all
from apnap.engine.state.context import Context
from apnap.engine.state.event import BLOCK, MOVE, Event, named_action
from apnap.engine.state.flags import BLOCKED, BLOCKED_THIS_TURN, HAS_ATTACKERS
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    DECLARE_ATTACKERS,
    END_COMBAT,
    NOBODY,
)
from apnap.engine.state.words import ANYTHING, Effect, Filter, Pattern, Selector


@dataclass(eq=False)
class RemoveFromCombat(Effect):
    """Creatures stop attacking or blocking. What they blocked stays blocked (CR 506.4, 509.1h)."""

    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present_in(state, ctx, BATTLEFIELD):
            state.remove_from_combat(card)
            ctx.acted_on(state.ref(card))
        refresh(state)


@dataclass(eq=False)
class BecomeAttacking(Effect):
    """Creatures of the attacking player's attack one of `foes`, chosen by you (CR 508.4, 508.7)."""

    what: Selector
    foes: Filter = ANYTHING

    def resolve(self, state: State, ctx: Context) -> None:
        player = state.active_player()
        if not DECLARE_ATTACKERS <= state.step() <= END_COMBAT:
            return
        foes = [each for each in attackable(state, player) if self.foes.matches(state, ctx, each)]
        for card in self.what.present_in(state, ctx, BATTLEFIELD) if foes else []:
            if state.controller(card) == player and state.can_fight(card):
                foe = ask_entity(state, ctx, ctx.controller, "attacked", foes)
                state.set_attacking(card, foe, False)
                state.set_step_flag(HAS_ATTACKERS, True)
        refresh(state)


@dataclass(eq=False)
class BecomeBlocking(Effect):
    """Creatures that have just entered block an attacker, which they never "blocked" (CR 509.4)."""

    what: Selector
    attacker: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        events = []
        for attacker in self.attacker.present_in(state, ctx, BATTLEFIELD)[:1]:
            for card in self.what.present_in(state, ctx, BATTLEFIELD):
                is_defending = state.defender(attacker) == state.controller(card)
                if state.is_attacking(attacker) and is_defending and state.can_fight(card):
                    events += _events_of_joining(state, card, attacker)
                    state.set_blocking(card, attacker)
                    state.clear_flag(card, BLOCKED_THIS_TURN)
                    state.set_flag(attacker, BLOCKED)
        refresh(state)
        emit_all(state, events)


@dataclass(eq=False)
class BecomeBlocked(Effect):
    """Attacking creatures become blocked, though nothing blocks them (CR 509.1h, 509.3c)."""

    what: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        events = []
        for card in with_bands(state, self.what.present_in(state, ctx, BATTLEFIELD)):
            if state.is_attacking(card) and not state.has_flag(card, BLOCKED):
                state.set_flag(card, BLOCKED)
                events.append(
                    named_action(_BECOMES_BLOCKED, NOBODY, state.ref(card), ctx.controller, 1)
                )
        refresh(state)
        emit_all(state, events)


_ENTERS_BLOCKING: Final = "enters blocking"
_BECOMES_BLOCKED: Final = "becomes blocked"


def _events_of_joining(state: State, blocker: int, attacker: int) -> list[Event]:
    labels = [_ENTERS_BLOCKING] + ([] if state.has_flag(attacker, BLOCKED) else [_BECOMES_BLOCKED])
    refs, player = (state.ref(blocker), state.ref(attacker)), state.controller(blocker)
    return [named_action(label, *refs, player, 1) for label in labels]


def becomes_blocked(attacker: Filter, blocker: Filter = ANYTHING) -> Pattern:
    """By declared blockers, or by the first that enters blocking it (CR 509.3c)."""
    late = On(("action",), blocker, attacker, label=_BECOMES_BLOCKED)
    return Either(On(("block",), blocker, attacker), late)


def becomes_blocked_by(attacker: Filter, blocker: Filter = ANYTHING) -> Pattern:
    """By each creature that is declared, or that enters blocking it (CR 509.3d)."""
    late = On(("action",), blocker, attacker, label=_ENTERS_BLOCKING)
    return Either(On(("block",), blocker, attacker), late)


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


@dataclass(eq=False)
class ArriveAttacking(Effect):
    """In an immediate trigger on entering: it is attacking one of `attacked` (CR 506.3, 508.4)."""

    attacked: Selector

    def __post_init__(self) -> None:
        self.arrival = Arrival(attacking=True, attacked=self.attacked)

    def resolve(self, state: State, ctx: Context) -> None:
        if ctx.event is not None and ctx.event.kind == MOVE:
            self.arrival.finish(state, ctx, [ctx.event])
