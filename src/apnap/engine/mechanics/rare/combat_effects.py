"""Effects and rules that change who attacks and blocks, and how."""

import functools
from dataclasses import dataclass
from itertools import cycle
from typing import Final

from apnap.engine.mechanics.naming import resolve_naming
from apnap.engine.mechanics.patterns import Either, On
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.attacking import attackable
from apnap.engine.rules.banding import with_bands
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.permanents import is_held_back
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import announce, emit_all
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, Event
from apnap.engine.state.flags import BLOCKED, BLOCKED_THIS_TURN, HAS_ATTACKERS
from apnap.engine.state.mana_cost import FREE, ManaCost, parse_cost
from apnap.engine.state.state import State
from apnap.engine.state.statics import ATTACK_COST, BLOCK_COST, GOADED, CombatCost
from apnap.engine.state.terms import (
    BATTLEFIELD,
    DECLARE_ATTACKERS,
    END_COMBAT,
    NOBODY,
    bounded,
)
from apnap.engine.state.words import ANYTHING, ONE, Amount, Effect, Filter, Pattern, Selector


@dataclass(eq=False)
class Toll(CombatCost):
    """Matching creatures cannot attack, or `block`, a matching `foe` unless `mana` is paid.

    For each of them it is due `times` over, with some `life` (CR 508.1d, 508.1h, 509.1c, 509.1d).
    """

    mana: str
    creature: Filter = ANYTHING
    foe: Filter = ANYTHING
    times: Amount = ONE
    block: bool = False
    life: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.unit = parse_cost(self.mana).plus(ManaCost(0, 0, self.life))
        if self.unit.x_count:
            raise ValueError("a cost to attack or block has no X: use `times`")

    def answers(self) -> int:
        return BLOCK_COST if self.block else ATTACK_COST

    def applies(self, state: State, ctx: Context, subject: int, other: int) -> bool:
        if not self.creature.matches(state, ctx, subject):
            return False
        return other == NOBODY or self.foe.matches(state, ctx, other)

    def price(self, state: State, ctx: Context) -> ManaCost:
        times = max(self.times.value(state, ctx), 0)
        if not (self.unit.pips or self.unit.flexible or self.life):
            return self.unit.with_generic(bounded(self.unit.generic * times))
        return functools.reduce(ManaCost.plus, [self.unit] * min(times, _MOST_SYMBOLS), FREE)


_MOST_SYMBOLS: Final = 100


@dataclass(eq=False)
class IsGoaded(Filter):
    """Some player has goaded it (CR 701.15b)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return applies(state, GOADED, entity)


@dataclass(eq=False)
class IsReady(Filter):
    """It is not held back by having come under its controller's control this turn (CR 302.6)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return not is_held_back(state, entity)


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
class ShareOut(Effect):
    """Deals some objects evenly among players, and follows an instruction for each (CR 608.2f).

    The object is noted as `name`, and its player as `player_name`.
    """

    what: Selector
    among: Selector
    name: str
    player_name: str
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        players = self.among.players(state, ctx)
        for ref, player in zip(self.what.refs(state, ctx), cycle(players)):
            ctx.notes = ctx.notes.with_refs(self.player_name, (player,))
            resolve_naming(state, ctx, self.name, [ref], self.effect)


@dataclass(eq=False)
class Engage(Effect):
    """The source does a named action to some objects: an `action` event for each (CR 702.154c)."""

    label: str
    what: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        for ref in self.what.refs(state, ctx):
            announce(state, ACTION, ctx.source, ref, ctx.controller, 0, self.label)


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
                events.append(Event(ACTION, NOBODY, state.ref(card), ctx.controller, 1))
                events[-1].label = _BECOMES_BLOCKED
        refresh(state)
        emit_all(state, events)


_ENTERS_BLOCKING: Final = "enters blocking"
_BECOMES_BLOCKED: Final = "becomes blocked"


def _events_of_joining(state: State, blocker: int, attacker: int) -> list[Event]:
    event = Event(ACTION, state.ref(blocker), state.ref(attacker), state.controller(blocker), 1)
    event.label = _ENTERS_BLOCKING
    if state.has_flag(attacker, BLOCKED):
        return [event]
    first = event.copy()
    first.label = _BECOMES_BLOCKED
    return [event, first]


def becomes_blocked(attacker: Filter, blocker: Filter = ANYTHING) -> Pattern:
    """By declared blockers, or by the first that enters blocking it (CR 509.3c)."""
    late = On(("action",), blocker, attacker, label=_BECOMES_BLOCKED)
    return Either(On(("block",), blocker, attacker), late)


def becomes_blocked_by(attacker: Filter, blocker: Filter = ANYTHING) -> Pattern:
    """By each creature that is declared, or that enters blocking it (CR 509.3d)."""
    late = On(("action",), blocker, attacker, label=_ENTERS_BLOCKING)
    return Either(On(("block",), blocker, attacker), late)
